//! Each vertex's links, both ways.

use std::ops::Range;
use std::sync::OnceLock;

use super::{EdgeKind, Graph, Link, Vertex};

/// Which way a walk follows edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From a caller to what it calls.
    Forward,
    Backward,
}

impl Direction {
    /// The end that a walk leaves a link by, and the one that it arrives at.
    fn ends(self, link: &Link) -> (Vertex, Vertex) {
        if self == Self::Forward { (link.from, link.to) } else { (link.to, link.from) }
    }
}

/// A graph with only some of its links.
pub struct Neighbours<'g> {
    graph: &'g Graph,
    is_wanted: Box<dyn Fn(&Link) -> bool + Send + Sync + 'g>,
}

/// One file's tables for one direction. Each is made when it is first needed.
#[derive(Default)]
pub(super) struct Tables {
    /// The file's own links, each as the vertex that it leaves and its index. Sorted.
    own: OnceLock<Vec<(Vertex, u32)>>,
    /// The links that leave the file's vertices, each as that vertex, the link's file and its index there. Sorted.
    leaving: OnceLock<Vec<(Vertex, Vertex, u32)>>,
}

impl<'g> Neighbours<'g> {
    pub fn new(graph: &'g Graph, is_wanted: impl Fn(&Link) -> bool + Send + Sync + 'g) -> Self {
        Self { graph, is_wanted: Box::new(is_wanted) }
    }

    /// Each link with its other end, in the graph's order.
    pub fn of(&self, vertex: Vertex, direction: Direction) -> impl Iterator<Item = (&'g Link, Vertex)> {
        let graph = self.graph;
        let leaving = within(graph.leaving(graph.file_of(vertex), direction), vertex.0..vertex.0 + 1, |it| it.0);
        let links = leaving.iter().map(move |&(_, file, index)| &graph.links_in(file)[index as usize]);
        links.filter(|link| (self.is_wanted)(link)).map(move |link| (link, direction.ends(link).1))
    }
}

impl Graph {
    /// The file or symbol that contains a symbol. That link stands in the symbol's own file, so no other is read.
    pub fn container(&self, vertex: Vertex) -> Option<Vertex> {
        let file = self.file_of(vertex);
        let arriving = within(self.own_links(file, Direction::Backward), vertex.0..vertex.0 + 1, |it| it.0);
        let mut links = arriving.iter().map(|&(_, index)| &self.links_in(file)[index as usize]);
        links.find(|link| link.kind == EdgeKind::Contains).map(|link| link.from)
    }

    fn tables(&self, file: Vertex, direction: Direction) -> &Tables {
        &self.shards[file.0 as usize].tables[direction as usize]
    }

    fn own_links(&self, file: Vertex, direction: Direction) -> &[(Vertex, u32)] {
        self.tables(file, direction).own.get_or_init(|| {
            let mut own: Vec<_> = self.links_in(file).iter().map(|link| direction.ends(link).0).zip(0..).collect();
            own.sort_unstable_by_key(|&(vertex, index)| u64::from(vertex.0) << 32 | u64::from(index));
            own
        })
    }

    fn leaving(&self, file: Vertex, direction: Direction) -> &[(Vertex, Vertex, u32)] {
        self.tables(file, direction).leaving.get_or_init(|| {
            let (at, mut leaving) = (file.0 as usize, Vec::new());
            for user in self.users(direction)[at].iter().copied().map(Vertex) {
                for vertices in [file.0..file.0 + 1, self.firsts[at]..self.firsts[at + 1]] {
                    let links = within(self.own_links(user, direction), vertices, |it| it.0);
                    leaving.extend(links.iter().map(|&(vertex, index)| (vertex, user, index)));
                }
            }
            // The sort is stable, which keeps the graph's order.
            leaving.sort_by_key(|&(vertex, ..)| vertex);
            leaving
        })
    }

    /// Each list is sorted, and holds the file itself.
    fn users(&self, direction: Direction) -> &[Vec<u32>] {
        self.users[direction as usize].get_or_init(|| {
            let mut users = vec![Vec::new(); self.paths.len()];
            for Vertex(user) in self.files() {
                users[user as usize].push(user);
                self.encoded.reached(user as usize, direction).into_iter().for_each(|it| users[it as usize].push(user));
            }
            users
        })
    }
}

/// The entries of a table, sorted by `vertex`, that are of one of these vertices.
fn within<T>(table: &[T], vertices: Range<u32>, vertex: impl Fn(&T) -> Vertex) -> &[T] {
    let rest = &table[table.partition_point(|entry| vertex(entry).0 < vertices.start)..];
    &rest[..rest.partition_point(|entry| vertex(entry).0 < vertices.end)]
}
