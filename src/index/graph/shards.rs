//! What each file adds to a graph. It is decoded when it is first asked for, as most questions touch few files.

use std::sync::OnceLock;

use memchr::memmem::Finder;

use super::neighbours::Tables;
use super::{Direction, Graph, Link, UnknownCall, Vertex};
use crate::base::{Definition, Name, Work, map_in_pool};

/// Ends a chain in a [`NameTable`].
const END: u32 = u32::MAX;

/// The files of a graph, still encoded. Each is named by its number.
pub trait Shards: Send + Sync {
    fn definition_count(&self, file: usize) -> usize;

    /// The [short](UnknownCall::short) name of each definition.
    fn short_names(&self, file: usize) -> Vec<u32>;

    /// Whether the id of a definition may hold this text.
    fn may_spell(&self, file: usize, text: &Finder<'_>) -> bool;

    fn definitions(&self, file: usize) -> Vec<Definition>;

    /// Whether one of the unknown calls may have this name.
    fn may_call(&self, file: usize, name: Name) -> bool;

    /// The other files in which this one's links start (forward) or end (backward).
    fn reached(&self, file: usize, direction: Direction) -> Vec<u32>;

    /// Both lists are sorted. `graph` numbers the vertices.
    fn edges(&self, file: usize, graph: &Graph) -> (Vec<Link>, Vec<UnknownCall>);
}

#[derive(Default)]
pub(super) struct Shard {
    definitions: OnceLock<Vec<Definition>>,
    edges: OnceLock<(Vec<Link>, Vec<UnknownCall>)>,
    pub(super) tables: [Tables; 2],
}

/// A hash table with chains, of the definitions' indices.
pub(super) struct NameTable {
    heads: Vec<u32>,
    /// For each definition, its short name and the next in its chain.
    entries: Vec<(u32, u32)>,
}

impl Graph {
    /// `paths` are sorted.
    pub fn new(paths: Vec<String>, encoded: impl Shards + 'static) -> Self {
        let (mut firsts, mut homes) = (Vec::with_capacity(paths.len() + 1), Vec::new());
        for file in 0..paths.len() {
            firsts.push((paths.len() + homes.len()) as u32);
            homes.resize(homes.len() + encoded.definition_count(file), file as u32);
        }
        firsts.push((paths.len() + homes.len()) as u32);
        let shards = paths.iter().map(|_| Shard::default()).collect();
        let (names, users) = Default::default();
        Self { paths, firsts, homes, shards, encoded: Box::new(encoded), names, users }
    }

    #[inline]
    pub(super) fn definitions_of(&self, file: usize) -> &[Definition] {
        self.shards[file].definitions.get_or_init(|| self.encoded.definitions(file))
    }

    fn edges_of(&self, file: Vertex) -> &(Vec<Link>, Vec<UnknownCall>) {
        self.shards[file.0 as usize].edges.get_or_init(|| {
            Work::FilesLinked.add(1);
            self.encoded.edges(file.0 as usize, self)
        })
    }

    pub fn files(&self) -> impl Iterator<Item = Vertex> + use<> {
        (0..self.paths.len() as u32).map(Vertex)
    }

    /// The links whose references stand in one file, in order.
    pub fn links_in(&self, file: Vertex) -> &[Link] {
        &self.edges_of(file).0
    }

    /// All links, in order.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        map_in_pool(&Vec::from_iter(self.files()), |&file| self.links_in(file)).into_iter().flatten()
    }

    /// The other files in which a file's links end.
    pub fn files_used_by(&self, file: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        self.encoded.reached(file.0 as usize, Direction::Backward).into_iter().map(Vertex)
    }

    /// In order, the unknown calls of the files that may have one with any of these names.
    pub fn unknown_calls(&self, names: &[Name]) -> impl Iterator<Item = &UnknownCall> + use<'_> {
        let may_call = |file: &Vertex| names.iter().any(|&name| self.encoded.may_call(file.0 as usize, name));
        let files: Vec<_> = self.files().filter(may_call).collect();
        map_in_pool(&files, |&file| &self.edges_of(file).1).into_iter().flatten()
    }

    /// Decodes all definitions side by side, for a caller that will look at most of them.
    pub fn decode_definitions(&self) {
        self.definitions_spelling("");
    }

    /// In order, the definitions of the files in which an id may hold this text. The empty text is in all.
    pub fn definitions_spelling(&self, text: &str) -> Vec<Vertex> {
        let (finder, mut files) = (Finder::new(text), Vec::from_iter(self.files()));
        files.retain(|file| self.encoded.may_spell(file.0 as usize, &finder));
        map_in_pool(&files, |file| self.definitions_of(file.0 as usize).len());
        files.into_iter().flat_map(|file| self.definitions_in(file)).collect()
    }

    /// The definitions of one name, in order.
    pub fn named(&self, name: Name) -> impl Iterator<Item = (Vertex, &Definition)> {
        let (NameTable { heads, entries }, short) =
            (self.names.get_or_init(|| self.name_table()), UnknownCall::short(name));
        let link = |index: u32| (index != END).then_some(index as usize);
        let chain = std::iter::successors(link(heads[short as usize % heads.len()]), move |&at| link(entries[at].1));
        let alike = chain.filter(move |&at| entries[at].0 == short).map(|at| Vertex((self.paths.len() + at) as u32));
        alike.filter_map(|vertex| Some((vertex, self.vertex(vertex).1?))).filter(move |it| Name::of(&it.1.name) == name)
    }

    fn name_table(&self) -> NameTable {
        let mut entries = Vec::with_capacity(self.homes.len());
        for file in 0..self.paths.len() {
            entries.extend(self.encoded.short_names(file).into_iter().map(|short| (short, END)));
        }
        let mut heads = vec![END; (entries.len() / 4).next_power_of_two()];
        let mask = heads.len() - 1;
        for (index, (short, next)) in entries.iter_mut().enumerate().rev() {
            *next = std::mem::replace(&mut heads[*short as usize & mask], index as u32);
        }
        NameTable { heads, entries }
    }
}
