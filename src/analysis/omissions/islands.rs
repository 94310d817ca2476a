//! Code that is no part of the project, such as the samples that a tool is tried on. They may be broken on
//! purpose, whatever they are called.

use rustc_hash::{FxHashMap, FxHashSet};

use super::finding::{Omission, OmissionKind};
use crate::base::{Role, folder_of};
use crate::index::graph::{Certainty, Graph, Vertex};
use crate::syntax::language::{Language, role_of};

/// Takes back what is said of a missing name or an error of syntax on an island. That is a folder which has no
/// reference from or to the rest of the project, in another language than the project's main one. A test
/// that refers to no other file is an island too: it is input, such as a linter's.
pub fn excuse(findings: &mut Vec<Omission>, graph: &Graph) {
    let is_local = |it: &Omission| {
        let folder = folder_of(&it.path);
        matches!(it.kind, OmissionKind::Undefined | OmissionKind::Syntax)
            && folder != "."
            && it.wanted_in.as_deref().is_none_or(|wanted| is_inside(wanted, folder))
    };
    if !findings.iter().any(is_local) {
        return;
    }
    let roles: Vec<Role> = graph.paths.iter().map(|path| role_of(path, b"")).collect();
    let references = references(graph, &roles);
    let (sizes, connected) = (language_sizes(graph, &roles), connected_folders(&references));
    let users: FxHashSet<&str> = references.iter().map(|&(from, _)| from).collect();
    let largest = sizes.values().copied().max().unwrap_or(0);
    let is_minor = |path: &str| {
        Language::of_path(path).is_some_and(|language| sizes.get(language.name).copied().unwrap_or(0) < largest / 2)
    };
    let is_lone_test = |it: &Omission| {
        role_of(&it.path, b"") == Role::Test
            && !users.contains(&*it.path)
            && it.wanted_in.as_ref().is_none_or(|wanted| *wanted == it.path)
    };
    let is_on_island =
        |it: &Omission| is_lone_test(it) || (is_minor(&it.path) && !connected.contains(folder_of(&it.path)));
    findings.retain(|it| !(is_local(it) && is_on_island(it)));
}

/// The number of definitions in each language's source files.
fn language_sizes(graph: &Graph, roles: &[Role]) -> FxHashMap<&'static str, usize> {
    let mut sizes = FxHashMap::default();
    for ((file, path), role) in (0..).zip(&graph.paths).zip(roles) {
        if let (Role::Source, Some(language)) = (role, Language::of_path(path)) {
            *sizes.entry(language.name).or_default() += graph.definitions_in(Vertex(file)).count();
        }
    }
    sizes
}

/// Each file with one that it refers to. A vendored library does not count, since a sample may use one too.
fn references<'g>(graph: &'g Graph, roles: &[Role]) -> Vec<(&'g str, &'g str)> {
    let sure = graph.links().filter(|link| link.certainty == Certainty::Resolved);
    let mut pairs: FxHashSet<_> = sure.map(|link| (link.file as usize, graph.file_of(link.to).0 as usize)).collect();
    pairs.retain(|&(from, to)| from != to && roles[to] != Role::Vendored);
    pairs.into_iter().map(|(from, to)| (&*graph.paths[from], &*graph.paths[to])).collect()
}

/// The folders that a reference enters or leaves.
fn connected_folders<'g>(references: &[(&'g str, &'g str)]) -> FxHashSet<&'g str> {
    let mut connected = FxHashSet::default();
    for &(from, to) in references {
        for (path, other) in [(from, to), (to, from)] {
            let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            connected.extend(folders.filter(|folder| !is_inside(other, folder)));
        }
    }
    connected
}

fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}
