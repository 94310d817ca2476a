//! What the edits so far say: their lines, their identifiers, and the definitions that they fall in.

use std::collections::BTreeMap;
use std::ops::Range;

use imara_diff::InternedInput;

use crate::analysis::footprint::diff::bounded_diff;
use crate::analysis::locate::corpus::{Corpus, file_vertex, without_extension};
use crate::base::text::decode;
use crate::base::{ChangedFile, Content, Role, Traits};
use crate::index::graph::{Graph, Vertex};
use crate::syntax::language::role_of;

#[derive(Default)]
pub struct Edits {
    /// The touched files that the corpus has, each with the weight 1.
    pub files: Vec<(usize, f32)>,
    /// All touched files, sorted by path.
    pub texts: Vec<EditedText>,
    /// Those of all touched files, a line each.
    pub paths: String,
    pub removed: String,
    pub added: String,
    /// The lines that are removed and added, of each hunk.
    pub hunks: Vec<[String; 2]>,
    /// The innermost definitions that hold edits. One that is edited at its name or on the next line weighs 1, and any other less.
    pub definitions: Vec<(Vertex, f32)>,
    /// For each of those, the places in `hunks` of its edits.
    pub hunks_in: BTreeMap<Vertex, Vec<usize>>,
}

pub struct EditedText {
    pub path: String,
    pub role: Role,
    pub is_new: bool,
    pub before: String,
    pub after: String,
    /// For each line after the change, whether the change wrote it.
    pub is_added: Vec<bool>,
}

impl Edits {
    pub fn of(changed: &[ChangedFile], corpus: &Corpus<'_>) -> Self {
        let (mut edits, mut definitions) = (Self::default(), BTreeMap::<Vertex, f32>::new());
        for file in changed {
            edits.files.extend(corpus.find(&file.path).map(|file| (file, 1.0)));
            edits.paths.extend([without_extension(&file.path), "\n"]);
            let [before, after] = [&file.before, &file.after].map(text);
            let input = InternedInput::new(before.as_str(), after.as_str());
            let (diff, first_hunk, mut places) = (bounded_diff(&input).0, edits.hunks.len(), Vec::new());
            for hunk in diff.hunks() {
                let removed: String = hunk.before.clone().map(|at| input.interner[input.before[at as usize]]).collect();
                let added: String = hunk.after.map(|at| input.interner[input.after[at as usize]]).collect();
                edits.removed.extend([&removed, "\n"]);
                edits.added.extend([&added, "\n"]);
                edits.hunks.push([removed, added]);
                places.push(hunk.before);
            }
            for (hunk, vertex, weight) in touched(corpus.graph, &file.path, &places) {
                let greatest = definitions.entry(vertex).or_default();
                *greatest = greatest.max(weight);
                edits.hunks_in.entry(vertex).or_default().push(first_hunk + hunk);
            }
            let is_added = (0..input.after.len() as u32).map(|line| diff.is_added(line)).collect();
            let (path, role, is_new) =
                (file.path.clone(), role_of(&file.path, after.as_bytes()), file.before.is_none());
            edits.texts.push(EditedText { path, role, is_new, before, after, is_added });
        }
        Self { definitions: definitions.into_iter().collect(), ..edits }
    }

    /// Only the files that are no tests and no docs.
    pub fn code(&self) -> impl Iterator<Item = &EditedText> {
        self.texts.iter().filter(|text| !matches!(text.role, Role::Test | Role::Docs))
    }
}

impl EditedText {
    /// Lines count from 1.
    pub fn adds(&self, line: u32) -> bool {
        self.is_added.get(line as usize - 1) == Some(&true)
    }
}

fn text(side: &Option<Content>) -> String {
    let Some(Content::Bytes(bytes)) = side else { return String::new() };
    decode(bytes).map(|decoded| decoded.text.replace("\r\n", "\n")).unwrap_or_default()
}

/// Each hunk's number with a definition that it touches, and the weight. The lines of `hunks` are in order, count from
/// 0, and are empty for an insertion.
fn touched(graph: &Graph, path: &str, hunks: &[Range<u32>]) -> Vec<(usize, Vertex, f32)> {
    const BODY_WEIGHT: f32 = 0.3;
    let vertices = file_vertex(graph, path).into_iter().flat_map(|file| graph.definitions_in(file));
    let (mut touched, mut around) = (Vec::new(), vec![None; hunks.len()]);
    for (vertex, definition) in vertices.filter_map(|vertex| Some((vertex, graph.vertex(vertex).1?))) {
        if definition.traits.has(Traits::LOCAL) || !definition.kind.is_symbol() {
            continue;
        }
        let first = hunks.partition_point(|lines| lines.end < definition.span.start_line);
        for (hunk, lines) in (first..).zip(&hunks[first..]).take_while(|(_, it)| it.start < definition.span.end_line) {
            if lines.start <= definition.line && definition.line <= lines.end {
                touched.push((hunk, vertex, 1.0));
            } else {
                around[hunk] = Some((hunk, vertex, BODY_WEIGHT));
            }
        }
    }
    touched.extend(around.into_iter().flatten());
    touched
}
