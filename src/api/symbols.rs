//! Lists an index's definitions: filtered, with their signatures, or as an outline.

use globset::{GlobBuilder, GlobMatcher};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Index, Repository, Symbol};
use crate::analysis::guide::Signatures;
use crate::base::{Definition, DefinitionKind, Error, Result, Roles, text, with_room};
use crate::index::build::{Focus, Want};
use crate::index::graph::Vertex;
use crate::syntax;
use crate::syntax::language::{Language, role_of};

#[derive(Clone, Default, clap::Args, serde::Deserialize)]
#[serde(default)]
pub struct SymbolsRequest {
    /// List only those whose own name matches, such as 'parse_*'
    #[arg(long, value_name = "GLOB", value_parser = |glob: &str| globset::Glob::new(glob).map(|_| glob.to_owned()))]
    name: Option<String>,

    /// Let --name and --path match in any case
    #[arg(long, short)]
    ignore_case: bool,

    /// List only those of these kinds
    #[arg(long, value_delimiter = ',')]
    kind: Vec<DefinitionKind>,

    /// List only those in this folder, or in files that match. May be repeated
    #[arg(long, value_name = "GLOB")]
    path: Vec<String>,

    /// List only those in files of these roles, such as 'source' or 'test'
    #[arg(long, visible_alias = "role", value_name = "ROLES")]
    roles: Option<Roles>,

    /// Show each one's signature
    #[arg(long)]
    signatures: bool,

    /// Show the signatures of all that one file or class holds, indented
    #[arg(long, value_name = "NAME")]
    pub outline: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Symbol")]
pub struct ListedSymbol<'i> {
    #[serde(flatten)]
    pub symbol: Symbol<'i>,
    /// How many symbols of its file stand around it.
    #[serde(skip)]
    pub depth: usize,
    /// `None` unless it was asked for and the file could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
}

impl SymbolsRequest {
    /// It may lack all that this request does not ask for.
    pub fn index_of(&self, repository: &Repository) -> Result<Index> {
        let focus = self.outline.clone().map_or_else(|| Focus::Symbols(self.literal().to_owned()), Focus::Around);
        repository.index_for(Want::Graph, Some(&focus))
    }

    /// For a request that listed nothing: a name that would have matched in another case.
    pub fn match_in_any_case(&self, repository: &Repository) -> Result<Option<String>> {
        let lenient = Self { ignore_case: true, signatures: false, ..self.clone() };
        Ok(lenient.index_of(repository)?.list_symbols(&lenient)?.first().map(|it| it.symbol.name.to_owned()))
    }

    /// Text that the name of every definition holds which passes.
    fn literal(&self) -> &str {
        let pattern = if self.ignore_case { "" } else { self.name.as_deref().unwrap_or_default() };
        let before_choices = pattern.split(['[', '{', '\\']).next().unwrap_or_default();
        before_choices.split(['*', '?', '/']).max_by_key(|piece| piece.len()).unwrap_or_default()
    }

    fn matcher(&self, pattern: &str) -> Result<GlobMatcher> {
        let glob = GlobBuilder::new(pattern).case_insensitive(self.ignore_case).build();
        Ok(glob.map_err(|error| Error::argument(pattern, error.kind(), "Mend the pattern."))?.compile_matcher())
    }
}

impl Index {
    /// By path, and then in source order.
    pub(crate) fn list_symbols(&self, filter: &SymbolsRequest) -> Result<Vec<ListedSymbol<'_>>> {
        let (with_signatures, roles) = (filter.signatures || filter.outline.is_some(), Roles::or(&filter.roles, &[]));
        let graph = self.graph();
        let name = filter.name.as_deref().map(|pattern| filter.matcher(pattern)).transpose()?;
        let paths = filter.path.iter().map(|path| path.trim_start_matches("./").trim_end_matches('/'));
        let paths = paths.flat_map(|path| [path.to_owned(), format!("{path}/**")]);
        let paths: Vec<_> = paths.map(|pattern| filter.matcher(&pattern)).collect::<Result<_>>()?;
        let mut vertices = match &filter.outline {
            Some(outer) => graph.with_members(self.find(outer)?),
            None => graph.definitions_spelling(filter.literal()),
        };
        vertices.retain(|&vertex| {
            self.symbol(vertex).is_some_and(|symbol| {
                (filter.kind.is_empty() || filter.kind.contains(&symbol.kind))
                    && name.as_ref().is_none_or(|pattern| pattern.is_match(symbol.name))
            })
        });
        vertices.sort_unstable();
        let mut listed = Vec::new();
        for in_file in vertices.chunk_by(|&a, &b| graph.file_of(a) == graph.file_of(b)) {
            let path = graph.vertex(in_file[0]).0;
            if !paths.is_empty() && !paths.iter().any(|pattern| pattern.is_match(path)) {
                continue;
            }
            let bytes = if with_signatures || !roles.is_empty() { self.read(path) } else { None };
            if roles.is_empty() || roles.contains(&role_of(path, bytes.as_deref().unwrap_or_default())) {
                listed.extend(self.listed(in_file, if with_signatures { bytes.as_deref() } else { None }));
            }
        }
        Ok(listed)
    }

    /// `vertices` are symbols of one file. With its bytes, they get their signatures.
    fn listed(&self, vertices: &[Vertex], bytes: Option<&[u8]>) -> Vec<ListedSymbol<'_>> {
        let graph = self.graph();
        let all: Vec<_> = graph.definitions_in(graph.file_of(vertices[0])).collect();
        let place = |vertex: Vertex| (vertex.0 - all[0].0) as usize;
        let indexed: Vec<_> = all.iter().filter_map(|&vertex| graph.vertex(vertex).1).collect();
        let signatures = bytes.and_then(|bytes| with_room(|| signatures(graph.vertex(all[0]).0, bytes, &indexed)));
        let parent = |vertex: &Vertex| Some(all[graph.vertex(*vertex).1?.parent? as usize]);
        let each = vertices.iter().filter_map(|&vertex| {
            let depth = std::iter::successors(parent(&vertex), parent).filter(|&it| self.symbol(it).is_some()).count();
            let signature = signatures.as_ref().map(|all| all[place(vertex)].clone());
            Some(ListedSymbol { symbol: self.symbol(vertex)?, depth, signature })
        });
        each.collect()
    }
}

/// One for each definition, on one line. `None` if an edit has moved or renamed any since they were `indexed`.
fn signatures(path: &str, bytes: &[u8], indexed: &[&Definition]) -> Option<Vec<String>> {
    let text = text::decode(bytes)?.text;
    let parsed = syntax::parse(Language::of_file(path, &text)?, &text).ok()?;
    let signatures = Signatures::of(&parsed);
    let is_as_indexed =
        parsed.definitions.iter().map(|it| (&it.name, it.line)).eq(indexed.iter().map(|it| (&it.name, it.line)));
    is_as_indexed.then(|| (0..indexed.len()).map(|at| signatures.spell(at).replace('\n', " ")).collect())
}
