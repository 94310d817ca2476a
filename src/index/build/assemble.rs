//! How a file's symbols and edges are encoded, and the graph that decodes them as it needs them.

use std::sync::{Arc, OnceLock};

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use super::snapshot::{FileState, Part, decode, encode, encode_after, sections};
use crate::base::{Definition, Name};
use crate::index::graph::{Direction, Graph, Link, Shards, UnknownCall, Vertex};
use crate::index::resolve::{Edges, FILE_KEY, Interface, Offer, Reads};

/// Three sections: the definitions' short names, the keys by which edges point to them, and the definitions.
pub fn encode_symbols(definitions: &Vec<Definition>, interface: &Interface) -> Arc<[u8]> {
    let names: Vec<_> = definitions.iter().map(|it| UnknownCall::short(Name::of(&it.name)).to_le_bytes()).collect();
    let keys: Vec<_> = interface.definitions.iter().map(|it| it.key.to_le_bytes()).collect();
    encode_after(&[names.as_flattened(), keys.as_flattened()], definitions)
}

/// Four sections: the other files that the edges reach, how they reach each, the file's offers, and the edges.
pub fn encode_edges(mut edges: Edges) -> Arc<[u8]> {
    let mut ways = vec![0; edges.files.len()];
    edges.each_reached_file(|file, direction| ways[file] |= bit_of(direction));
    let files: Vec<_> = std::mem::take(&mut edges.files).into_iter().map(|key| key.0.to_le_bytes()).collect();
    let offers = encode(&std::mem::take(&mut edges.offers));
    encode_after(&[files.as_flattened(), &ways, &offers], &edges)
}

pub fn decode_offers(edges: &[u8]) -> Option<Vec<Offer>> {
    let [_, _, offers, _] = sections(edges);
    decode(offers)
}

fn bit_of(direction: Direction) -> u8 {
    1 << direction as u8
}

/// How much of a file a graph holds. Every path is in every graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Path,
    Definitions,
    /// Also its edges. The graph must then hold the definitions that they lead to.
    Whole,
}

/// `extent` is asked with each file's place. The parts that it asks for must be in memory.
pub fn graph_of(files: &[FileState], extent: impl Fn(usize) -> Extent) -> Graph {
    let loaded = |part: &Part| part.bytes.clone().expect("the part was loaded");
    let (mut paths, mut all) = (Vec::with_capacity(files.len()), Encoded::default());
    all.numbers.reserve(files.len());
    for (at, file) in files.iter().enumerate() {
        // A file that is left out is no vertex, so the graph's numbers are not the snapshot's places.
        let Some(outcome) = &file.outcome else { continue };
        all.numbers.insert(file.key, paths.len() as u32);
        paths.push(file.path.clone());
        all.files.push(EncodedFile {
            symbols: (extent(at) >= Extent::Definitions).then(|| loaded(&file.symbols)),
            edges: (extent(at) == Extent::Whole).then(|| loaded(&outcome.edges)),
            reads: outcome.reads.bytes.clone(),
            by_key: OnceLock::new(),
        });
    }
    Graph::new(paths, all)
}

#[derive(Default)]
struct Encoded {
    files: Vec<EncodedFile>,
    /// By the hashes of their paths.
    numbers: FxHashMap<Name, u32>,
}

struct EncodedFile {
    symbols: Option<Arc<[u8]>>,
    edges: Option<Arc<[u8]>>,
    reads: Option<Arc<[u8]>>,
    /// Each definition's key and index, sorted.
    by_key: OnceLock<Vec<(u32, u32)>>,
}

impl EncodedFile {
    fn symbols(&self) -> [&[u8]; 3] {
        sections(self.symbols.as_deref().unwrap_or_default())
    }

    fn edges(&self) -> [&[u8]; 4] {
        sections(self.edges.as_deref().unwrap_or_default())
    }

    fn index_of(&self, key: u32) -> u32 {
        let by_key = self.by_key.get_or_init(|| {
            let [_, keys, _] = self.symbols();
            let mut by_key: Vec<_> = numbers_in(keys).zip(0..).collect();
            by_key.sort_unstable();
            by_key
        });
        let found = by_key.binary_search_by_key(&key, |&(key, _)| key);
        by_key[found.expect("an edge is found anew once its target is gone")].1
    }
}

impl Encoded {
    fn number_of(&self, key: &[u8; 8]) -> u32 {
        self.numbers[&Name(u64::from_le_bytes(*key))]
    }
}

fn numbers_in(bytes: &[u8]) -> impl ExactSizeIterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

/// A part that the graph does not hold gives the default.
fn decoded<T: bitcode::DecodeOwned + Default>(section: &[u8]) -> T {
    if section.is_empty() {
        T::default()
    } else {
        decode(section).expect("its checksum shows that this build wrote it")
    }
}

impl Shards for Encoded {
    fn definition_count(&self, file: usize) -> usize {
        let [names, ..] = self.files[file].symbols();
        numbers_in(names).len()
    }

    fn short_names(&self, file: usize) -> Vec<u32> {
        let [names, ..] = self.files[file].symbols();
        numbers_in(names).collect()
    }

    /// Ids are stored as plain bytes.
    fn may_spell(&self, file: usize, text: &Finder<'_>) -> bool {
        let [.., definitions] = self.files[file].symbols();
        text.find(definitions).is_some()
    }

    fn definitions(&self, file: usize) -> Vec<Definition> {
        let [.., definitions] = self.files[file].symbols();
        decoded(definitions)
    }

    fn may_call(&self, file: usize, name: Name) -> bool {
        let EncodedFile { edges, reads, .. } = &self.files[file];
        edges.is_some() && reads.as_ref().is_none_or(|reads| Reads(reads).may_call(name))
    }

    fn reached(&self, file: usize, direction: Direction) -> Vec<u32> {
        let [files, ways, ..] = self.files[file].edges();
        let reached = files.as_chunks().0.iter().zip(ways).filter(|(_, way)| *way & bit_of(direction) != 0);
        reached.map(|(key, _)| self.number_of(key)).collect()
    }

    fn edges(&self, file: usize, graph: &Graph) -> (Vec<Link>, Vec<UnknownCall>) {
        let [files, .., edges] = self.files[file].edges();
        let (targets, edges, file) = (
            Vec::from_iter(files.as_chunks().0.iter().map(|key| self.number_of(key))),
            decoded::<Edges>(edges),
            Vertex(file as u32),
        );
        let far_end = |&(target, key): &(u32, u32)| {
            let target = Vertex(targets[target as usize]);
            if key == FILE_KEY {
                target
            } else {
                graph.definition_at(target, self.files[target.0 as usize].index_of(key))
            }
        };
        let own = std::iter::once(file).chain(graph.definitions_in(file));
        let ends: Vec<Vertex> = own.chain(edges.ends.iter().map(far_end)).collect();
        let mut links: Vec<Link> = edges.links.iter().map(|link| link.in_graph(file.0, &ends)).collect();
        // Definitions of other files may have changed places since the edges were stored.
        if !links.is_sorted() {
            links.sort_unstable();
        }
        (links, edges.unknown_calls(file.0, &ends))
    }
}
