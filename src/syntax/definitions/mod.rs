//! From a query's matches to a file's definitions.

mod candidates;
mod describe;
mod hooks;
mod ids;
mod nesting;
mod parameter_types;
pub(super) mod spelling;

use std::ops::Range;

use super::outline::{Dialect, Outline, Part, Unreadable, read_in_parts};
use super::query::{Reading, Tree};
use super::scan::Scan;
use super::token::Tokens;
use super::work::BUDGET;
use super::{Refusal, Shape};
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
    /// The indices of the outline's parts that hold those tokens.
    pub unread_parts: Vec<usize>,
}

/// Parses the outline between its cuts.
pub fn find(language: &'static Language, scan: &Scan, outline: &Outline) -> Result<Found, Refusal> {
    // Most parts of an outline are one definition.
    let mut matched = Matched::with_capacity(outline.cuts.len());
    let (mut found, mut work) = (Found::default(), 0);
    for (index, part) in outline.parts().enumerate() {
        work += Reading::with(language, part.text, |reading| {
            matched.add(language.definition_hooks, reading, &part, &scan.tokens);
            found.add_errors(reading, outline, &part);
            found.unread_parts.extend((!reading.unread.is_empty()).then_some(index));
            reading.work
        })?;
        if work > BUDGET {
            return Err(Refusal::Work);
        }
    }
    Ok(place(language, scan, matched, found))
}

/// `tree` is that of the whole file.
pub fn find_in_tree(language: &'static Language, scan: &Scan, tree: &Tree) -> Found {
    let outline = Outline::whole(language, &scan.tokens);
    let (reading, part) = (Reading::of(language, &outline.text, tree), outline.as_part());
    let (mut matched, mut found) = (Matched::default(), Found::default());
    matched.add(language.definition_hooks, &reading, &part, &scan.tokens);
    found.add_errors(&reading, &outline, &part);
    place(language, scan, matched, found)
}

/// Parses each shape of statement, member or list item alone, and only once.
pub fn find_in_parts(dialect: Dialect, scan: &Scan) -> Result<Found, Unreadable> {
    let (language, tokens) = (dialect.language, &scan.tokens);
    let mut matched = Matched::default();
    read_in_parts(dialect, tokens, |reading, part| matched.add(language.definition_hooks, reading, part, tokens))?;
    Ok(place(language, scan, matched, Found::default()))
}

impl Found {
    fn add_errors(&mut self, reading: &Reading, outline: &Outline, part: &Part) {
        self.errors += reading.errors;
        let in_outline = |bytes: &Range<u32>| bytes.start + part.offset..bytes.end + part.offset;
        self.unread.extend(reading.unread.iter().map(|bytes| outline.tokens_near(&in_outline(bytes))));
    }
}

/// Adds the definitions to `found`, which holds the parser's errors.
fn place(language: &'static Language, scan: &Scan, mut matched: Matched, found: Found) -> Found {
    let (grammar, hooks) = (language.grammar(), language.definition_hooks);
    matched.complete(hooks, &scan.tokens);
    let packages = std::mem::take(&mut matched.packages);
    let nested = nesting::nest(matched, &grammar.definitions, hooks, scan);
    let mut definitions = describe::describe(grammar, hooks, scan, &nested.placed);
    ids::assign(&grammar.definitions, hooks, scan, &nested.placed, &mut definitions);
    let misread = nested.placed.iter().filter(|placed| hooks.is_misread(&placed.candidate)).count();
    let shapes = nested.placed.into_iter().map(|placed| placed.candidate.shape).collect();
    Found { definitions, shapes, imports: nested.imports, packages, errors: found.errors + misread as u32, ..found }
}

/// Such as `(String,int)`.
pub fn parameter_types(language: &Language, tokens: &Tokens, lists: Range<usize>, form: ParameterForm) -> String {
    let mut types = String::new();
    parameter_types::push(&mut types, language.definition_hooks, tokens, lists, form);
    types
}
