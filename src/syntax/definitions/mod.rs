//! From a query's matches to a file's definitions.

mod candidates;
mod describe;
mod hooks;
mod ids;
mod nesting;
mod parameter_types;
mod spelling;

use std::ops::Range;

use super::Shape;
use super::outline::Outline;
use super::query::{Query, Tree};
use super::scan::Scan;
use super::token::Tokens;
use crate::base::Definition;
use crate::syntax::language::{Language, ParameterForm};
pub use candidates::{Candidate, Matched, Values};
pub use hooks::CandidateHooks;

#[derive(Default)]
pub struct Found {
    pub definitions: Vec<Definition>,
    pub shapes: Vec<Shape>,
    /// Each import statement, with the definition that holds it.
    pub imports: Vec<(Range<usize>, Option<u32>)>,
    pub packages: Vec<Range<usize>>,
    /// Of the parser.
    pub errors: u32,
    /// The tokens that the parser could not read.
    pub unread: Vec<Range<usize>>,
}

pub fn find(language: &'static Language, scan: &Scan, outline: &Outline, tree: &Tree) -> Found {
    let (grammar, hooks) = (language.grammar(), language.definition_hooks);
    let mut matched = Matched::collect(hooks, Query::of(language), tree, outline, &scan.tokens);
    let packages = std::mem::take(&mut matched.packages);
    let nested = nesting::nest(matched, &grammar.definitions, hooks, scan);
    let mut definitions = describe::describe(grammar, hooks, scan, &nested.placed);
    ids::assign(&grammar.definitions, hooks, scan, &nested.placed, &mut definitions);
    let misread = nested.placed.iter().filter(|placed| hooks.is_misread(&placed.candidate)).count();
    let shapes = nested.placed.into_iter().map(|placed| placed.candidate.shape).collect();
    let unread = tree.unread.iter().map(|bytes| outline.tokens_near(bytes)).collect();
    Found { definitions, shapes, imports: nested.imports, packages, errors: tree.errors + misread as u32, unread }
}

/// Such as `(String,int)`.
pub fn parameter_types(language: &Language, tokens: &Tokens, lists: Range<usize>, form: ParameterForm) -> String {
    let mut types = String::new();
    parameter_types::push(&mut types, language.definition_hooks, tokens, lists, form);
    types
}
