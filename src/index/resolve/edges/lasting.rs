//! A file's edges in a form that stays true when other files change: an end in another file is named by that file's
//! path and the definition's key, and not by a number.

use bitcode::{Decode, Encode};
use rustc_hash::FxHashMap;

use crate::base::Name;
use crate::index::graph::{Certainty, Direction, EdgeKind, Link, UnknownCall, Vertex};
use crate::index::resolve::changes::Offer;
use crate::index::resolve::interface::FILE_KEY;
use crate::index::resolve::value::Symbol;
use crate::index::resolve::view::FileView;

#[derive(Default, Encode, Decode)]
pub struct Edges {
    /// The hashes of the paths of the other files that the edges reach.
    pub files: Vec<Name>,
    /// An index into `files`, and a key in that file.
    pub ends: Vec<(u32, u32)>,
    /// The number of the first of `ends`.
    first_end: u32,
    pub links: Vec<LastingLink>,
    /// Each one's line, the number of its caller, and its name.
    unknown_calls: Vec<(u32, u32, u32)>,
    pub offers: Vec<Offer>,
}

/// Its ends are numbered: first the file itself, then its definitions, and then [`Edges::ends`].
#[derive(Encode, Decode)]
pub struct LastingLink {
    line: u32,
    kind: EdgeKind,
    from: u32,
    to: u32,
    certainty: Certainty,
}

impl LastingLink {
    pub fn in_graph(&self, file: u32, ends: &[Vertex]) -> Link {
        let Self { line, kind, from, to, certainty } = *self;
        Link { file, line, kind, from: ends[from as usize], to: ends[to as usize], certainty }
    }
}

impl Edges {
    /// The index in `files` of the file in which an end lies, unless that is this one.
    fn file_of(&self, end: u32) -> Option<usize> {
        Some(self.ends[end.checked_sub(self.first_end)? as usize].0 as usize)
    }

    /// Tells, with repeats, the index of each other file in which a link starts (forward) or ends (backward).
    pub fn each_reached_file(&self, mut visit: impl FnMut(usize, Direction)) {
        for link in &self.links {
            self.file_of(link.from).into_iter().for_each(|file| visit(file, Direction::Forward));
            self.file_of(link.to).into_iter().for_each(|file| visit(file, Direction::Backward));
        }
    }

    /// `ends` gives the vertex for each number.
    pub fn unknown_calls(&self, file: u32, ends: &[Vertex]) -> Vec<UnknownCall> {
        self.unknown_calls
            .iter()
            .map(|&(line, from, name)| UnknownCall { file, line, from: ends[from as usize], name })
            .collect()
    }

    pub(super) fn of(view: &FileView<'_>, links: &[Link], unknown: &[UnknownCall], offers: Vec<Offer>) -> Self {
        let program = view.program;
        let (own_count, first_own) =
            (view.facts.definitions.len() as u32, program.files.len() as u32 + view.own.first_symbol);
        let (mut files, mut ends) = (Vec::new(), Vec::new());
        let mut file_numbers = FxHashMap::default();
        let mut end_numbers = FxHashMap::with_capacity_and_hasher(links.len() / 2, Default::default());
        let mut number = |Vertex(vertex): Vertex| {
            if vertex == view.file as u32 {
                return 0;
            } else if vertex.wrapping_sub(first_own) < own_count {
                return 1 + vertex - first_own;
            }
            *end_numbers.entry(vertex).or_insert_with(|| {
                let symbol = vertex.checked_sub(program.files.len() as u32).map(|symbol| program.info(Symbol(symbol)));
                let (file, key) = symbol.map_or((vertex, FILE_KEY), |info| (info.file, info.key));
                let file = *file_numbers.entry(file).or_insert_with(|| {
                    files.push(program.files[file as usize].key);
                    files.len() as u32 - 1
                });
                ends.push((file, key));
                own_count + ends.len() as u32
            })
        };
        let lasting = |&Link { line, kind, from, to, certainty, .. }: &Link| LastingLink {
            line,
            kind,
            from: number(from),
            to: number(to),
            certainty,
        };
        let links = links.iter().map(lasting).collect();
        let unknown_calls = unknown.iter().map(|call| (call.line, number(call.from), call.name)).collect();
        Self { files, ends, first_end: own_count + 1, links, unknown_calls, offers }
    }
}
