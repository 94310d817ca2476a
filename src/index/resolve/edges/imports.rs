//! `imports` edges: from a file to the symbols and files that it brings in.

use super::EdgeList;
use crate::base::{Binding, Import, Node};
use crate::index::graph::{Certainty, EdgeKind, Vertex};
use crate::index::resolve::ReferenceCounts;
use crate::index::resolve::value::{Found, Symbol};
use crate::index::resolve::view::FileView;

/// What an import's edges lead to.
pub enum Imported<'a> {
    Symbol(Symbol),
    File(u32),
    /// The files of a module, which may include the importer.
    Files(&'a [u32]),
}

pub(super) fn write(edges: &mut EdgeList<'_>) -> ReferenceCounts {
    let (view, mut counts) = (edges.view, ReferenceCounts::default());
    let own = Vertex(view.file as u32);
    for (import, &bound) in view.facts.imports.iter().zip(&view.program.imports[view.own.first_import as usize..]) {
        let count_before = edges.links.len();
        let add =
            |edges: &mut EdgeList<'_>, to| edges.add(EdgeKind::Imports, own, to, import.line, Certainty::Resolved);
        match imported(view, import, bound) {
            Imported::Symbol(symbol) => add(edges, edges.vertex(symbol)),
            Imported::File(file) => add(edges, Vertex(file)),
            Imported::Files(files) => {
                files.iter().filter(|&&file| file != own.0).for_each(|&file| add(edges, Vertex(file)))
            }
        }
        if matches!(bound, Found::Symbol(_) | Found::Module(_)) || edges.links.len() > count_before {
            counts.resolved += 1;
        } else if bound == Found::Unknown && import.binding != Binding::File {
            counts.unknown += 1;
        } else {
            counts.external += 1;
        }
    }
    counts
}

/// The symbol that an import names, else the files of its module.
pub fn imported<'a>(view: &FileView<'a>, import: &Import, bound: Found) -> Imported<'a> {
    const NOTHING: Imported<'_> = Imported::Files(&[]);
    if import.binding == Binding::File && view.modules.includes_files() {
        return view.modules.included_file(view.source, &import.module).map_or(NOTHING, Imported::File);
    }
    let module = || view.lookup().module(import.scope.unwrap_or(Node::TOP_LEVEL), &import.module);
    let found = match (&import.binding, bound) {
        (Binding::Member { .. }, _) if import.module.is_empty() => return NOTHING,
        (Binding::Module { alias: None }, _) | (Binding::Member { .. }, Found::Unknown) => module(),
        _ => bound,
    };
    match found {
        Found::Symbol(symbol) => Imported::Symbol(symbol),
        Found::Module(module) if view.rules.imports_files => {
            view.program.module_files.get(&module).map_or(NOTHING, |files| Imported::Files(files))
        }
        _ => NOTHING,
    }
}
