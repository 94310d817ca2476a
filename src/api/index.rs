use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::{DefinitionKind, Diagnostic, Id, Visibility};
use crate::index::Resources;
use crate::index::build::{Built, IndexSummary};
use crate::index::graph::{Certainty, EdgeKind, Graph, Link, Vertex};

/// A repository's definitions, and the graph of what contains and refers to what.
///
/// ```
/// use locscope::{EdgeKind, Index, IndexOptions};
///
/// let index = Index::build("fixtures/example/repo", &IndexOptions::default())?;
/// let call = index.edges().find(|edge| edge.kind == EdgeKind::Calls).unwrap();
/// assert_eq!(call.to.to_string(), "billing/invoice.go::Line.Amount");
/// # Ok::<(), locscope::Error>(())
/// ```
pub struct Index(pub(super) Arc<Built>);

/// How a repository is opened and indexed.
#[derive(Default)]
pub struct IndexOptions {
    pub(super) revision: Option<String>,
    pub(super) resources: Resources,
}

impl IndexOptions {
    /// Reads this git revision, and not the folder's files as they stand.
    pub fn revision(self, revision: impl Into<String>) -> Self {
        Self { revision: Some(revision.into()), ..self }
    }

    /// The default is one for each core. The result does not depend on it.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.resources.threads = Some(threads);
        self
    }

    /// Keeps facts and graphs in this folder for later runs. The default is `None`: no cache is read or written.
    pub fn cache(mut self, folder: Option<PathBuf>) -> Self {
        self.resources.cache = folder;
        self
    }

    /// After each source file, `report` is told how many have been read and how many there are.
    pub fn progress(mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.resources.progress = Some(Arc::new(report));
        self
    }

    /// As the command and the Python package name them.
    pub(crate) fn of(revision: Option<String>, threads: Option<NonZeroUsize>, cache: Option<PathBuf>) -> Self {
        let mut options = Self { revision, ..Self::default() }.cache(cache);
        options.resources.threads = threads;
        options
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Symbol<'i> {
    pub id: Id<'i>,
    pub path: &'i str,
    pub kind: DefinitionKind,
    pub name: &'i str,
    /// The line of the name.
    pub line: u32,
    pub start: u32,
    pub end: u32,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Edge<'i> {
    pub kind: EdgeKind,
    pub from: Id<'i>,
    pub to: Id<'i>,
    /// Where the reference stands.
    pub path: &'i str,
    pub line: u32,
    pub to_path: &'i str,
    /// The line of the target's name, or 1 for a file.
    pub to_line: u32,
    pub certainty: Certainty,
}

impl Index {
    pub fn summary(&self) -> &IndexSummary {
        &self.0.summary
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// What kept the cache from being read or written in full. The results are the same as with a sound one.
    pub fn cache_warning(&self) -> Option<&str> {
        self.0.cache_warning.as_deref()
    }

    /// By path, and then in source order.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.graph().definitions_spelling("").into_iter().filter_map(|vertex| self.symbol(vertex))
    }

    pub(super) fn symbol(&self, vertex: Vertex) -> Option<Symbol<'_>> {
        let (path, definition) = self.graph().vertex(vertex);
        definition.filter(|definition| definition.kind.is_symbol()).map(|definition| Symbol {
            id: Id::of_symbol(path, &definition.id),
            path,
            kind: definition.kind,
            name: &definition.name,
            line: definition.line,
            start: definition.span.start_line,
            end: definition.span.end_line,
            visibility: definition.visibility,
        })
    }

    /// The bytes of one of its files, as they are now.
    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.source.read(&self.0.source.find(path).ok()??).ok()
    }

    /// The top of the working tree, if what was indexed is only a folder inside one.
    pub(crate) fn enclosing_tree(&self) -> Option<PathBuf> {
        self.0.source.enclosing_tree()
    }

    /// By path and line.
    pub fn edges(&self) -> impl Iterator<Item = Edge<'_>> {
        self.graph().decode_definitions();
        self.graph().links().map(|link| self.edge(link))
    }

    pub(super) fn graph(&self) -> &Graph {
        self.0.graph()
    }

    pub(super) fn id(&self, vertex: Vertex) -> Id<'_> {
        let (path, definition) = self.graph().vertex(vertex);
        Id { path, symbol: definition.map(|definition| &*definition.id) }
    }

    pub(super) fn edge(&self, link: &Link) -> Edge<'_> {
        let graph = self.graph();
        let (to_path, target) = graph.vertex(link.to);
        Edge {
            kind: link.kind,
            from: self.id(link.from),
            to: self.id(link.to),
            path: &graph.paths[link.file as usize],
            line: link.line,
            to_path,
            to_line: target.map_or(1, |target| target.line),
            certainty: link.certainty,
        }
    }
}
