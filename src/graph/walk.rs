//! Walks along edges.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Bfs, Walker};

use super::{Graph, Link, Vertex};

/// Which way a walk follows edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From a caller to what it calls.
    Forward,
    Backward,
}

impl Graph {
    /// Marks the vertices that can be reached from `start`, itself included, along the links that `follow` accepts.
    pub fn reachable(&self, start: Vertex, direction: Direction, follow: impl Fn(&Link) -> bool) -> Vec<bool> {
        let arrow = |link: &Link| match direction {
            Direction::Forward => (link.from.0, link.to.0),
            Direction::Backward => (link.to.0, link.from.0),
        };
        let arrows = self.links.iter().filter(|link| follow(link)).map(arrow);
        // The loop makes sure that a start without edges is in the graph.
        let arrows = DiGraph::<(), ()>::from_edges(arrows.chain([(start.0, start.0)]));
        let mut reached = vec![false; self.paths.len() + self.definitions.len()];
        for vertex in Bfs::new(&arrows, NodeIndex::from(start.0)).iter(&arrows) {
            reached[vertex.index()] = true;
        }
        reached
    }
}
