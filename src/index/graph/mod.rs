//! Files and definitions, the edges between them, and walks along those. Nothing here points back into facts.

mod find;
mod neighbours;
mod roll_up;
mod shards;
mod walk;

use std::sync::OnceLock;

use bitcode::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Definition, Id, Name};

pub use neighbours::{Direction, Neighbours};
pub use roll_up::{Dependency, Unit};
pub use shards::Shards;
use shards::{NameTable, Shard};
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

pub struct Graph {
    /// Sorted.
    pub paths: Vec<String>,
    /// For each file the vertex of its first definition, and then the number of vertices. Definitions stand by file,
    /// and then in source order.
    firsts: Vec<u32>,
    /// For each definition, its file.
    homes: Vec<u32>,
    shards: Vec<Shard>,
    encoded: Box<dyn Shards>,
    names: OnceLock<NameTable>,
    /// For each direction and each file, the files with a link that a walk can leave one of its vertices by.
    users: [OnceLock<Vec<Vec<u32>>>; 2],
}

impl Graph {
    /// A vertex's path and, unless it is a file, its definition.
    #[inline]
    pub fn vertex(&self, vertex: Vertex) -> (&str, Option<&Definition>) {
        let file = self.file_of(vertex).0 as usize;
        let index = vertex.0.checked_sub(self.firsts[file]);
        (&self.paths[file], index.map(|index| &self.definitions_of(file)[index as usize]))
    }

    pub fn path_of(&self, vertex: Vertex) -> &str {
        &self.paths[self.file_of(vertex).0 as usize]
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + use<> {
        (0..self.firsts[self.paths.len()]).map(Vertex)
    }

    pub fn definition_count(&self) -> usize {
        self.homes.len()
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

    pub fn definitions_in(&self, file: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        let ends = if self.is_file(file) { &self.firsts[file.0 as usize..] } else { &[0, 0][..] };
        (ends[0]..ends[1]).map(Vertex)
    }

    /// The definition with this index in its file.
    pub fn definition_at(&self, file: Vertex, index: u32) -> Vertex {
        Vertex(self.firsts[file.0 as usize] + index)
    }

    pub fn is_file(&self, vertex: Vertex) -> bool {
        (vertex.0 as usize) < self.paths.len()
    }

    /// The file that a definition stands in, or the file itself.
    pub fn file_of(&self, vertex: Vertex) -> Vertex {
        (vertex.0 as usize).checked_sub(self.paths.len()).map_or(vertex, |index| Vertex(self.homes[index]))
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
