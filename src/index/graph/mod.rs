//! Files and definitions, the edges between them, and walks along those. Nothing here points back into facts.

mod find;
mod neighbours;
mod roll_up;
mod walk;

use bitcode::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Definition, Id, Name};

pub use neighbours::{Direction, Neighbours};
pub use roll_up::{Dependency, Unit};
pub use walk::Walk;

/// What an edge says about its two ends.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    Encode,
    Decode,
    clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EdgeKind {
    Contains,
    Imports,
    Inherits,
    Calls,
    /// From a method to one that it overrides or implements.
    Overrides,
    /// To a type, a constant, a macro, or a function that is named and not called.
    Uses,
    /// From a prototype or an overload signature to its function.
    Declares,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Certainty {
    Resolved,
    /// One of several targets that fit equally well.
    Ambiguous,
}

/// A file or a definition: the files are numbered first, and then the definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Encode, Decode)]
pub struct Vertex(pub u32);

/// The order of the fields is the order of the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct Link {
    /// Where the reference stands.
    pub file: u32,
    pub line: u32,
    pub kind: EdgeKind,
    pub from: Vertex,
    pub to: Vertex,
    pub certainty: Certainty,
}

impl Link {
    /// Orders the edges of one file as the fields do, in a single comparison.
    #[inline]
    pub fn order_in_file(&self) -> u128 {
        let place = u64::from(self.line) << 8 | self.kind as u64;
        u128::from(place) << 72 | u128::from(self.from.0) << 40 | u128::from(self.to.0) << 8 | self.certainty as u128
    }
}

/// A call of a method on a value whose type is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnknownCall {
    pub file: u32,
    pub line: u32,
    pub from: Vertex,
    /// See [`Self::short`].
    pub name: u32,
}

impl UnknownCall {
    /// Enough of a method's name to tell it from the others.
    pub fn short(name: Name) -> u32 {
        name.0 as u32
    }
}

/// What one file adds to a graph.
pub struct Shard {
    pub path: String,
    pub definitions: Vec<Definition>,
    pub links: Vec<Link>,
    pub unknown_calls: Vec<UnknownCall>,
}

#[derive(Debug, Default)]
pub struct Graph {
    /// Sorted.
    pub paths: Vec<String>,
    /// Each with the index of its file. They stand by file, and then in source order.
    pub definitions: Vec<(u32, Definition)>,
    pub links: Vec<Link>,
    pub unknown_calls: Vec<UnknownCall>,
}

impl FromIterator<Shard> for Graph {
    fn from_iter<I: IntoIterator<Item = Shard>>(shards: I) -> Self {
        let shards: Vec<_> = shards.into_iter().collect();
        let mut graph = Self {
            paths: Vec::with_capacity(shards.len()),
            definitions: Vec::with_capacity(shards.iter().map(|shard| shard.definitions.len()).sum()),
            links: Vec::with_capacity(shards.iter().map(|shard| shard.links.len()).sum()),
            unknown_calls: Vec::new(),
        };
        for (index, shard) in (0..).zip(shards) {
            graph.paths.push(shard.path);
            graph.definitions.extend(shard.definitions.into_iter().map(|definition| (index, definition)));
            graph.links.extend(shard.links);
            graph.unknown_calls.extend(shard.unknown_calls);
        }
        graph
    }
}

impl Graph {
    /// A vertex's path and, unless it is a file, its definition.
    pub fn vertex(&self, vertex: Vertex) -> (&str, Option<&Definition>) {
        match (vertex.0 as usize).checked_sub(self.paths.len()) {
            None => (&self.paths[vertex.0 as usize], None),
            Some(index) => {
                let (file, definition) = &self.definitions[index];
                (&self.paths[*file as usize], Some(definition))
            }
        }
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + use<> {
        (0..(self.paths.len() + self.definitions.len()) as u32).map(Vertex)
    }

    pub fn id(&self, vertex: Vertex) -> String {
        match self.vertex(vertex) {
            (path, Some(definition)) => Id::of_symbol(path, &definition.id).to_string(),
            (path, None) => path.to_owned(),
        }
    }

    /// The file or symbol with exactly this id.
    pub fn with_id(&self, id: &str) -> Option<Vertex> {
        let file = |path: &str| {
            self.paths.binary_search_by(|other| other.as_str().cmp(path)).ok().map(|file| Vertex(file as u32))
        };
        let symbol = |id: Id| {
            let is_it = |&vertex: &Vertex| {
                self.vertex(vertex).1.is_some_and(|it| it.kind.is_symbol() && Some(&*it.id) == id.symbol)
            };
            self.definitions_in(file(id.path)?).find(is_it)
        };
        file(id).or_else(|| Id::readings(id).find_map(symbol))
    }

    pub fn definitions_in(&self, file: Vertex) -> impl Iterator<Item = Vertex> {
        let first_of = |file| self.definitions.partition_point(|&(other, _)| other < file);
        (first_of(file.0)..first_of(file.0 + 1)).map(|index| Vertex((self.paths.len() + index) as u32))
    }

    pub fn is_file(&self, vertex: Vertex) -> bool {
        (vertex.0 as usize) < self.paths.len()
    }

    /// The file that a definition stands in, or the file itself.
    pub fn file_of(&self, vertex: Vertex) -> Vertex {
        (vertex.0 as usize).checked_sub(self.paths.len()).map_or(vertex, |index| Vertex(self.definitions[index].0))
    }
}

impl EdgeKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Contains => "contains",
            Self::Imports => "imports",
            Self::Inherits => "inherits",
            Self::Calls => "calls",
            Self::Overrides => "overrides",
            Self::Uses => "uses",
            Self::Declares => "declares",
        }
    }
}
