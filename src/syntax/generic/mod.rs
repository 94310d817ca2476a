//! The generic tier: a whole tree-sitter parse, read through a language's queries and its `[tree]` table.
//!
//! Nothing here knows a language. Nothing here recurses over the tree either, so no nesting can overflow the stack.

mod candidates;
mod captures;
mod definitions;
mod fingerprint;
mod heredocs;
mod ids;
mod imports;
mod kinds;
mod matches;
mod references;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;
use std::sync::OnceLock;

use super::front_end::FrontEnd;
use super::hooks::Plain;
use super::language::Language;
use super::query::{Query, Tree};
use super::references::ReferenceHooks;
use super::token::Token;
use super::{Mark, Parsed, Refusal, Route, limits, unclear};
use crate::base::{Conditions, Facts};
use captures::{DefinitionCapture, ReferenceCapture};
use kinds::Kinds;
use matches::Source;
pub use references::name_of_namespace;

pub struct Generic {
    /// Builds the same tree as tree-sitter, but faster. It gives `None` for a text that it cannot read without error.
    pub direct_parser: fn(&str) -> Option<Tree>,
}

impl Generic {
    fn tree(&self, language: &Language, text: &str) -> Result<Tree, Refusal> {
        limits::check_text(text)?;
        (self.direct_parser)(text).map_or_else(|| parse_tree(language, text), Ok)
    }
}

// The fast tier's hooks are never asked about a language of this tier.
impl ReferenceHooks for Plain {}

impl FrontEnd for Generic {
    fn parse<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        limits::check_text(text)?;
        match (self.direct_parser)(text) {
            Some(tree) => read(language, text, tree, Route::Outline),
            None => self.parse_whole(language, text),
        }
    }

    fn parse_whole<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        read(language, text, parse_tree(language, text)?, Route::WholeFile)
    }

    fn fingerprint(&self, language: &'static Language, text: &str) -> Result<Vec<Mark>, Refusal> {
        let tree = self.tree(language, text)?;
        let tokens = tokens::read(language, &tree, text)?;
        Ok(fingerprint::marks(Source { language, tree: &tree, tokens: &tokens }))
    }

    fn code_tokens(&self, language: &'static Language, text: &str) -> Result<Vec<Token>, Refusal> {
        Ok(tokens::read(language, &self.tree(language, text)?, text)?.list)
    }

    fn facts(&self, parsed: Parsed<'_>) -> Facts {
        references::read(parsed)
    }
}

fn read<'t>(language: &'static Language, text: &'t str, tree: Tree, route: Route) -> Result<Parsed<'t>, Refusal> {
    let tokens = tokens::read(language, &tree, text)?;
    let source = Source { language, tree: &tree, tokens: &tokens };
    let matches = source.matches(&Prepared::of(language).definitions);
    let (definitions, shapes) = definitions::find(source, &matches)?;
    let (imports, import_statements) = imports::find(source, &matches);
    Ok(Parsed {
        language,
        tokens,
        definitions,
        shapes,
        imports,
        import_statements,
        package: String::new(),
        conditions: Conditions::default(),
        route,
        errors: tree.errors,
        unclear: unclear_bytes(&tree),
        tree: Some(tree),
    })
}

fn parse_tree(language: &Language, text: &str) -> Result<Tree, Refusal> {
    limits::check_text(text)?;
    match &language.grammar().tree.heredoc_opener {
        Some(opener) => Tree::parse(language, &heredocs::without_overlong_names(text, opener)),
        None => Tree::parse(language, text),
    }
}

fn unclear_bytes(tree: &Tree) -> Vec<Range<usize>> {
    let ranges = tree.unread.iter().filter(|bytes| !bytes.is_empty());
    unclear::merged(ranges.map(|bytes| bytes.start as usize..bytes.end as usize).collect())
}

/// What is worked out once for each language.
struct Prepared {
    kinds: Kinds,
    definitions: Query<DefinitionCapture>,
    references: Query<ReferenceCapture>,
}

impl Prepared {
    fn of(language: &'static Language) -> &'static Self {
        const TESTED: &str = "a test reads every embedded query and grammar";
        static ALL: OnceLock<Vec<OnceLock<Prepared>>> = OnceLock::new();
        let all = ALL.get_or_init(|| Language::all().iter().map(|_| OnceLock::new()).collect());
        all[language.index()].get_or_init(|| {
            let parser = language.parser();
            Self {
                kinds: Kinds::new(&parser, &language.grammar().tree).expect(TESTED),
                definitions: Query::read(&parser, &language.queries.concat()).expect(TESTED),
                references: Query::read(&parser, language.reference_query.unwrap_or("")).expect(TESTED),
            }
        })
    }
}
