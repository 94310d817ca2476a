//! The base's graph, ready for any number of candidates.

use std::sync::OnceLock;

use crate::index::graph::{Certainty, Direction, EdgeKind, Graph, Link, Neighbours, Vertex};

/// However small the repository is, a definition with no more neighbours than this is no hub.
const SMALLEST_HUB_LIMIT: usize = 12;

/// In a larger one, the limit is the square root of the number of definitions, divided by this. It grows slowly, since
/// most definitions have no more users in a large repository than in a small one.
const HUB_LIMIT_DIVISOR: usize = 4;
/// Bounds the walk from a definition to its file, since broken code can make a class its own member.
const DEEPEST_NESTING: usize = 32;

pub struct BaseGraph<'g> {
    pub(super) graph: &'g Graph,
    neighbours: Neighbours<'g>,
    hub_limit: usize,
    /// By vertex and direction, once asked for. The searches for one task's attempts pass much the same vertices.
    hubs: Vec<[OnceLock<bool>; 2]>,
}

impl<'g> BaseGraph<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        // An ambiguous prototype declares each of its targets in some build. An ambiguous call may point at an
        // unrelated definition of the same name.
        let neighbours =
            Neighbours::new(graph, |link| link.certainty == Certainty::Resolved || link.kind == EdgeKind::Declares);
        Self {
            graph,
            neighbours,
            hub_limit: SMALLEST_HUB_LIMIT.max(graph.definition_count().isqrt() / HUB_LIMIT_DIVISOR),
            hubs: vec![Default::default(); graph.vertices().len()],
        }
    }

    pub(super) fn links(&self, vertex: Vertex, direction: Direction) -> impl Iterator<Item = (&'g Link, Vertex)> {
        self.neighbours.of(vertex, direction)
    }

    /// The edges in both directions.
    pub(super) fn around(&self, vertex: Vertex) -> impl Iterator<Item = (&'g Link, Vertex)> {
        self.links(vertex, Direction::Forward).chain(self.links(vertex, Direction::Backward))
    }

    /// Whether it has so many users (backward), or uses so much (forward), that being next to it says nothing.
    pub(super) fn is_hub(&self, vertex: Vertex, direction: Direction) -> bool {
        *self.hubs[vertex.0 as usize][direction as usize].get_or_init(|| {
            let others = || self.links(vertex, direction).filter(|(link, _)| link.kind != EdgeKind::Contains);
            let mut seen = rustc_hash::FxHashSet::default();
            // Most vertices have too few links to need the set.
            others().nth(self.hub_limit).is_some()
                && others().filter(|(_, other)| seen.insert(*other)).nth(self.hub_limit).is_some()
        })
    }

    /// The vertex, its parent, and so on up to its file.
    pub(super) fn with_parents(&self, vertex: Vertex) -> Vec<Vertex> {
        let parent = |&inner: &Vertex| self.graph.container(inner);
        std::iter::successors(Some(vertex), parent).take(DEEPEST_NESTING).collect()
    }
}
