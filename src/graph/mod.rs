//! Files and definitions, the edges between them, and walks along those. Nothing here points back into facts.

mod walk;

use serde::Serialize;

use crate::model::Definition;

pub use walk::Direction;

/// What an edge says about its two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EdgeKind {
    Contains,
    Imports,
    Inherits,
    Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Certainty {
    Resolved,
    /// One of several targets that fit equally well.
    Ambiguous,
}

/// A file or a definition: the files are numbered first, and then the definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Vertex(pub u32);

/// The order of the fields is the order of the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    /// Where the reference stands.
    pub file: u32,
    pub line: u32,
    pub kind: EdgeKind,
    pub from: Vertex,
    pub to: Vertex,
    pub certainty: Certainty,
}

#[derive(Debug, Default)]
pub struct Graph {
    /// Sorted.
    pub paths: Vec<String>,
    /// Each with the index of its file. They stand by file, and then in source order.
    pub definitions: Vec<(u32, Definition)>,
    pub links: Vec<Link>,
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

    /// The file or symbol with this id.
    pub fn find(&self, id: &str) -> Option<Vertex> {
        let is_named = |vertex: &Vertex| match self.vertex(*vertex) {
            (path, None) => path == id,
            (path, Some(definition)) => {
                let tail = id.strip_prefix(path).and_then(|rest| rest.strip_prefix("::"));
                definition.kind.is_symbol() && tail == Some(&definition.id)
            }
        };
        (0..(self.paths.len() + self.definitions.len()) as u32).map(Vertex).find(is_named)
    }
}

impl EdgeKind {
    pub(crate) const ALL: [Self; 4] = [Self::Contains, Self::Imports, Self::Inherits, Self::Calls];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Contains => "contains",
            Self::Imports => "imports",
            Self::Inherits => "inherits",
            Self::Calls => "calls",
        }
    }
}
