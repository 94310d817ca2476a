//! Walks along edges.

use rustc_hash::FxHashSet;

use super::{Direction, EdgeKind, Graph, Link, Neighbours, Vertex};

/// A question that a walk answers.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'w> {
    pub direction: Direction,
    pub kinds: &'w [EdgeKind],
    pub depth: u32,
    /// Whether a start stands for all that it contains. A file always does.
    pub with_members: bool,
}

/// Tells what a file or symbol contains, at any depth.
struct Contents<'g> {
    graph: &'g Graph,
    arrows: Neighbours<'g>,
}

impl<'g> Contents<'g> {
    fn new(graph: &'g Graph) -> Self {
        Self { graph, arrows: Neighbours::new(graph, |link| link.kind == EdgeKind::Contains) }
    }

    /// The vertex itself, too. A file holds what stands in it, even the members of a class that lies elsewhere.
    fn of(&self, vertex: Vertex) -> Vec<Vertex> {
        if self.graph.is_file(vertex) {
            return self.graph.definitions_in(vertex).chain([vertex]).collect();
        }
        let (mut all, mut seen, mut pending) = (Vec::new(), FxHashSet::from_iter([vertex]), vec![vertex]);
        while let Some(parent) = pending.pop() {
            all.push(parent);
            let members = self.arrows.of(parent, Direction::Forward).map(|(_, member)| member);
            pending.extend(members.filter(|&member| seen.insert(member)));
        }
        all
    }
}

impl Graph {
    /// A file or symbol with all its members, at any depth.
    pub fn with_members(&self, vertex: Vertex) -> Vec<Vertex> {
        Contents::new(self).of(vertex)
    }

    /// The links that the walk meets, each with the number of its step. The nearest come first.
    pub fn walk(&self, start: Vertex, walk: Walk<'_>) -> Vec<(u32, &Link)> {
        let kinds = walk.kinds.to_vec();
        let (arrows, contents) = (Neighbours::new(self, move |link| kinds.contains(&link.kind)), Contents::new(self));
        let mut seen = vec![false; self.vertices().len()];
        let mut is_new = |vertex: &Vertex| !std::mem::replace(&mut seen[vertex.0 as usize], true);
        let mut frontier = if walk.with_members || self.is_file(start) { contents.of(start) } else { vec![start] };
        frontier.retain(&mut is_new);
        let mut met = Vec::new();
        for step in 1..=walk.depth {
            let mut next = Vec::new();
            for (link, far) in frontier.iter().flat_map(|&vertex| arrows.of(vertex, walk.direction)) {
                met.push((step, link));
                if !is_new(&far) {
                    continue;
                }
                next.push(far);
                // An import leads to a symbol, but always from a file: a chain of them goes on from the whole file.
                match (walk.kinds, walk.direction) {
                    ([EdgeKind::Imports], Direction::Backward) => {
                        next.extend(contents.of(far).into_iter().filter(&mut is_new))
                    }
                    ([EdgeKind::Imports], Direction::Forward) => {
                        next.extend(Some(self.file_of(far)).filter(&mut is_new))
                    }
                    _ => {}
                }
            }
            if next.is_empty() {
                break;
            }
            frontier = next;
        }
        met.sort_unstable();
        met
    }

    /// The fewest links that lead from `start`, or something in it, to `goal` or something in that.
    pub fn shortest_path(&self, start: Vertex, goal: Vertex, kinds: &[EdgeKind]) -> Option<Vec<(u32, &Link)>> {
        let mut goals = Contents::new(self).of(goal);
        goals.sort_unstable();
        let met = self.walk(start, Walk { direction: Direction::Forward, kinds, depth: u32::MAX, with_members: true });
        let last = met.iter().position(|(_, link)| goals.binary_search(&link.to).is_ok())?;
        let mut path = vec![met[last]];
        for &(step, link) in met[..last].iter().rev() {
            let (next_step, next) = path[path.len() - 1];
            let arrival = if kinds == [EdgeKind::Imports] { self.file_of(link.to) } else { link.to };
            if step + 1 == next_step && arrival == next.from {
                path.push((step, link));
            }
        }
        path.reverse();
        Some(path)
    }
}
