//! The full level: what to edit, what that affects, and in which order.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::implementers::Implementers;
use super::options::GuideOptions;
use super::types::{Affected, Guide};
use crate::analysis::footprint::substance::may_change_code;
use crate::analysis::footprint::{Edit, Footprint, TouchedFile};
use crate::base::{ChangedFile, Content, DefinitionKind, Role, Traits};
use crate::index::graph::{Certainty, Direction, EdgeKind, Graph, Neighbours};
use crate::syntax::language::{Language, is_parsed, is_unparsed_code, role_of};

impl Guide {
    pub(crate) fn plan(
        &mut self,
        changed: &[ChangedFile],
        footprint: &Footprint,
        [before, after]: [&Graph; 2],
        options: &GuideOptions,
    ) {
        let listed: BTreeSet<_> = self.tree.iter().map(|file| file.path.as_str()).collect();
        let edited = footprint.functions.iter().filter(|row| row.status == Edit::Modified && !row.cosmetic);
        let edited = edited
            .filter(|row| listed.contains(row.path.as_str()) && (!row.in_test || options.roles.contains(&Role::Test)));
        self.edits = edited.map(|row| row.id.clone()).collect();
        self.affected = self.affected_in(footprint, [before, after], options);
        let idle = idle_files(changed, footprint);
        let steps = self.tree.iter().filter(|file| is_written(file) && !idle.contains(file.path.as_str()));
        self.order = self.order_in(steps.map(|file| file.path.as_str()).collect(), after);
    }

    fn affected_in(&self, footprint: &Footprint, [graph, after]: [&Graph; 2], options: &GuideOptions) -> Vec<Affected> {
        let bound_types = Implementers::new(graph, after);
        let neighbours =
            Neighbours::new(graph, |link| link.kind != EdgeKind::Contains && link.certainty == Certainty::Resolved);
        let gone = footprint
            .functions
            .iter()
            .chain(&footprint.classes)
            .filter(|row| row.status == Edit::Deleted && row.moved_to.is_none());
        let gone: BTreeSet<_> = gone.map(|row| row.id.as_str()).collect();
        let remains = |&vertex: &_| {
            let (path, definition) = graph.vertex(vertex);
            let is_test = definition.is_some_and(|definition| definition.traits.has(Traits::TEST));
            options.roles.contains(&if is_test { Role::Test } else { role_of(path, b"") })
                && !gone.contains(&*graph.id(vertex))
        };
        let affected = self.apis.iter().filter_map(|api| {
            if api.status == Edit::Added && api.detail.is_abstract {
                let implementers: Vec<_> =
                    bound_types.of(api).into_iter().filter(remains).map(|it| graph.id(it)).collect();
                return (!implementers.is_empty()).then(|| Affected {
                    id: api.id.clone(),
                    callers: Vec::new(),
                    implementers,
                });
            }
            let vertex = graph.with_id(api.detail.base_id.as_ref()?)?;
            // The graph's calls lead to a function, and not to its prototype.
            let bodies = neighbours.of(vertex, Direction::Forward).filter(|(link, _)| link.kind == EdgeKind::Declares);
            let targets: Vec<_> = bodies.map(|(_, body)| body).chain([vertex]).collect();
            let sources = |kinds: &[EdgeKind]| {
                let links = targets.iter().flat_map(|&target| neighbours.of(target, Direction::Backward));
                let sources =
                    links.filter(|(link, from)| kinds.contains(&link.kind) && !targets.contains(from)).map(|it| it.1);
                sources
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .filter(remains)
                    .map(|from| graph.id(from))
                    .collect::<Vec<_>>()
            };
            let callers = match api.status {
                Edit::Modified if api.kind == DefinitionKind::Class => sources(&[EdgeKind::Calls]),
                _ => sources(&[EdgeKind::Calls, EdgeKind::Uses]),
            };
            let implementers = sources(&[EdgeKind::Overrides, EdgeKind::Inherits]);
            (callers.len() + implementers.len() > 0).then(|| Affected { id: api.id.clone(), callers, implementers })
        });
        affected.collect()
    }

    /// Schemas come first, because code is generated from them. Among files that depend on each other, only the uses of
    /// listed declarations decide.
    fn order_in(&self, paths: Vec<&str>, graph: &Graph) -> Vec<String> {
        let (code, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| graph.with_id(path).is_some());
        let (schemas, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|path| Language::of_schema(path).is_some());
        let declared: BTreeSet<_> = self.apis.iter().filter_map(|api| graph.with_id(&api.id)).collect();
        let mut dependencies = BTreeMap::new();
        for link in
            graph.links().filter(|link| link.certainty == Certainty::Resolved && link.kind != EdgeKind::Contains)
        {
            let mut ends = [&*graph.paths[link.file as usize], graph.path_of(link.to)];
            // A function depends on its prototype, though the edge points the other way.
            if link.kind == EdgeKind::Declares {
                ends.reverse();
            }
            if let [Ok(from), Ok(to)] = ends.map(|path| code.binary_search(&path)) {
                *dependencies.entry((from, to)).or_default() |= declared.contains(&link.to);
            }
        }
        let groups = in_order(&(0..code.len()).collect::<Vec<_>>(), dependencies.keys());
        let needs = || dependencies.iter().filter(|(_, is_declared)| **is_declared).map(|(ends, _)| ends);
        let files = groups.iter().flat_map(|group| in_order(group, needs()).concat());
        schemas.into_iter().chain(files.map(|file| code[file])).chain(others).map(str::to_owned).collect()
    }
}

/// False for the old path of a renamed file, and for what a tool writes and is no code, such as a lock file.
fn is_written(file: &TouchedFile) -> bool {
    let is_code = is_parsed(&file.path) || is_unparsed_code(&file.path);
    file.status != Edit::Renamed && (file.role != Role::Generated || is_code)
}

/// The files in which only comments or layout change.
fn idle_files<'c>(changed: &'c [ChangedFile], footprint: &'c Footprint) -> BTreeSet<&'c str> {
    let cosmetic = footprint.files.iter().filter(|file| file.status == Edit::Modified && file.cosmetic);
    let is_edited_text = |file: &&ChangedFile| match (&file.before, &file.after) {
        (Some(Content::Bytes(old)), Some(Content::Bytes(new))) => old != new && str::from_utf8(new).is_ok(),
        _ => false,
    };
    let unparsed = changed.iter().filter(is_edited_text).filter(|file| !may_change_code(file));
    cosmetic.map(|file| file.path.as_str()).chain(unparsed.map(|file| file.path.as_str())).collect()
}

/// The groups of `files` that depend on each other, each after those that it depends on. `files` are sorted.
fn in_order<'d>(files: &[usize], dependencies: impl Iterator<Item = &'d (usize, usize)>) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<usize, ()>::new();
    // Backwards, so that files which are free to go anywhere keep the order of their paths.
    for &file in files.iter().rev() {
        graph.add_node(file);
    }
    let node = |file| Some(NodeIndex::new(files.len() - 1 - files.binary_search(file).ok()?));
    graph.extend_with_edges(dependencies.filter_map(|(from, to)| node(from).zip(node(to))));
    let group = |nodes: Vec<NodeIndex>| {
        nodes.into_iter().map(|node| graph[node]).collect::<BTreeSet<_>>().into_iter().collect()
    };
    kosaraju_scc(&graph).into_iter().map(group).collect()
}
