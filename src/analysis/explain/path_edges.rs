//! The kind and the direction of each step of a path.

use rustc_hash::FxHashMap;

use super::base_graph::BaseGraph;
use super::relation::{PathEdge, Reason};
use crate::index::graph::{Certainty, EdgeKind, Graph, Link, Vertex};

/// The edges along `via`, or none if one of them cannot be found.
pub fn path_edges(base: &BaseGraph<'_>, after: Option<&NewLinks<'_>>, via: &[String], reason: Reason) -> Vec<PathEdge> {
    let step = |(index, ends): (usize, &[String])| {
        let mut edges = in_base(base, &ends[0], &ends[1]).unwrap_or_default();
        // Only the first step can be an edge that the candidate made.
        if index == 0 {
            edges.extend(after.and_then(|after| after.between(&ends[0], &ends[1])).unwrap_or_default());
        }
        edges.into_iter().min_by_key(|edge| (!gives(*edge, reason), edge.kind, edge.is_forward))
    };
    via.windows(2).enumerate().map(step).collect::<Option<_>>().unwrap_or_default()
}

/// Two functions may call each other. The edge that gave the reason is then the one to report.
fn gives(edge: PathEdge, reason: Reason) -> bool {
    match edge.kind {
        EdgeKind::Calls | EdgeKind::Uses => reason == if edge.is_forward { Reason::Callee } else { Reason::Caller },
        EdgeKind::Overrides => reason == Reason::Override,
        EdgeKind::Declares => reason == Reason::Declaration,
        EdgeKind::Imports => reason == Reason::Importer && !edge.is_forward,
        EdgeKind::Contains => matches!(reason, Reason::SameClass | Reason::SameFile),
        EdgeKind::Inherits => false,
    }
}

fn edge(link: &Link, near: Vertex) -> PathEdge {
    PathEdge { kind: link.kind, is_forward: link.from == near }
}

fn in_base(base: &BaseGraph<'_>, near: &str, far: &str) -> Option<Vec<PathEdge>> {
    let (near, far) = (base.graph.with_id(near)?, base.graph.with_id(far)?);
    Some(base.around(near).filter(|(_, other)| *other == far).map(|(link, _)| edge(link, near)).collect())
}

/// The edges of the changed tree at the starts of some paths.
pub struct NewLinks<'g> {
    graph: &'g Graph,
    by_start: FxHashMap<Vertex, Vec<&'g Link>>,
}

impl<'g> NewLinks<'g> {
    pub fn at<'s>(graph: &'g Graph, starts: impl Iterator<Item = &'s String>) -> Self {
        let mut by_start: FxHashMap<_, _> = starts.filter_map(|id| Some((graph.with_id(id)?, Vec::new()))).collect();
        for link in graph.links().filter(|link| link.certainty == Certainty::Resolved) {
            for end in [link.from, link.to] {
                by_start.entry(end).and_modify(|links| links.push(link));
            }
        }
        Self { graph, by_start }
    }

    fn between(&self, near: &str, far: &str) -> Option<Vec<PathEdge>> {
        let (near, far) = (self.graph.with_id(near)?, self.graph.with_id(far)?);
        let links = self.by_start.get(&near)?.iter().filter(|link| link.from == far || link.to == far);
        Some(links.map(|link| edge(link, near)).collect())
    }
}
