//! Reads from the cache only what one question needs.

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use super::assemble::{Extent, graph_of};
use super::snapshot::{EDGES, FileState, SYMBOLS, load, read_parts};
use crate::base::Name;
use crate::index::graph::Graph;
use crate::index::resolve::Reads;
use crate::index::store::Packs;

/// The one thing that an index will be asked. Its graph may then lack all else.
#[derive(Clone, Debug)]
pub enum Focus {
    /// The definitions whose names hold this text. The empty text is in all.
    Symbols(String),
    /// The edges that start or end at what [`Graph::find`] gives for this name, or at its members.
    Around(String),
    /// Something that may touch any part of the graph.
    Anywhere,
}

impl Focus {
    /// `None` if the cache has lost a part.
    pub(super) fn graph(&self, files: &mut [FileState], packs: Option<&Packs<'_>>) -> Option<Graph> {
        match self {
            Self::Symbols(text) => with_text(files, text, packs),
            Self::Around(name) => around(files, name, packs),
            Self::Anywhere => load(&mut *files, &[SYMBOLS, EDGES], packs).map(|()| graph_of(files, |_| Extent::Whole)),
        }
    }
}

/// The definitions of the files that may have one with this text in its id. Ids are stored as plain bytes.
fn with_text(files: &mut [FileState], text: &str, packs: Option<&Packs<'_>>) -> Option<Graph> {
    let finder = Finder::new(text);
    let parts = files.iter().map(|file| &file.symbols).enumerate();
    for (at, bytes) in read_parts(packs, parts, |_, bytes| Some(finder.find(bytes).map(|_| bytes.into())))? {
        files[at].symbols.bytes = bytes;
    }
    let extent = |at: usize| if files[at].symbols.bytes.is_some() { Extent::Definitions } else { Extent::Path };
    Some(graph_of(files, extent))
}

fn around(files: &mut [FileState], name: &str, packs: Option<&Packs<'_>>) -> Option<Graph> {
    load(&mut *files, &[SYMBOLS], packs)?;
    let (mut extents, mut known_members) = (vec![Extent::Definitions; files.len()], 0);
    let (mut graph, mut homes) = (graph_of(files, |at| extents[at]), FxHashSet::default());
    // Every round's graph numbers the vertices alike.
    let [start] = graph.find(name)[..] else { return Some(graph) };
    // Each round may find members in further files, as Go's methods and Rust's `impl` blocks can stand anywhere.
    loop {
        let (mut added, mut names) = (Vec::new(), Vec::new());
        for (path, definition) in graph.with_members(start).into_iter().map(|member| graph.vertex(member)) {
            names.extend(definition.map(|definition| Name::of(&definition.name)));
            let at = files.partition_point(|other| other.path.as_str() < path);
            if homes.insert(at) {
                extents[at] = Extent::Whole;
                added.push(files[at].key);
            }
        }
        if added.is_empty() && names.len() == known_members {
            return Some(graph);
        }
        known_members = names.len();
        mark_neighbours(files, &added, &names, &mut extents, packs)?;
        let with_edges = files.iter_mut().zip(&extents).filter(|(_, extent)| **extent == Extent::Whole);
        load(with_edges.map(|(file, _)| file), &[EDGES], packs)?;
        graph = graph_of(files, |at| extents[at]);
    }
}

/// Marks the files that may have an edge to one of `targets`, or call one of `names` on a value of unknown type.
fn mark_neighbours(
    files: &[FileState],
    targets: &[Name],
    names: &[Name],
    extents: &mut [Extent],
    packs: Option<&Packs<'_>>,
) -> Option<()> {
    let reads = files.iter().enumerate().filter_map(|(at, file)| Some((at, &file.outcome.as_ref()?.reads)));
    let may_reach = |_, bytes: &[u8]| {
        let reads = Reads(bytes);
        Some(targets.iter().any(|&it| reads.may_reach_file(it)) || names.iter().any(|&it| reads.may_call(it)))
    };
    for (at, _) in read_parts(packs, reads, may_reach)?.into_iter().filter(|&(_, may_reach)| may_reach) {
        extents[at] = Extent::Whole;
    }
    Some(())
}
