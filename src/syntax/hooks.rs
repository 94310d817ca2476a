//! Where a language departs from the shared way from text to definitions.

use std::ops::Range;

use super::Shape;
use super::definitions::CandidateHooks;
use super::fingerprint::Layout;
use super::imports::ImportReader;
use super::language::{Language, OutlineRules};
use super::outline::{BraceHooks, Dialect, OutlineStyle};
use super::token::Tokens;
use crate::base::Definition;

/// Every method has a plain default. The larger steps have a small trait each.
pub trait DefinitionHooks: CandidateHooks + Layout {
    /// The language of a file whose extension this language shares with another, if it is that other one.
    fn other_language(&self, _path: &str, _text: &str) -> Option<&'static Language> {
        None
    }

    /// Adds what only the place of a definition among the others tells.
    fn finish_definitions(&self, _tokens: &Tokens, _definitions: &mut [Definition], _shapes: &mut [Shape]) {}

    /// Whether the file takes part in no build unless someone asks for it.
    fn is_opt_in(&self, _text: &str) -> bool {
        false
    }

    /// Whether an `#if` branch that starts at this token continues the member before it, and so cannot stand beside
    /// the other branches.
    fn branch_continues_member(&self, _tokens: &Tokens, _first: usize) -> bool {
        false
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Plain)
    }

    /// What a file may be written in when the language's own parser cannot read it.
    fn fallback_dialect(&self) -> Option<Dialect> {
        None
    }

    /// Whether the parser is another language's, and can read no text but the outline.
    fn parser_reads_only_outlines(&self) -> bool {
        false
    }

    /// The text that the parser gets in place of an outline. Every token must keep its offset.
    fn whole_text(&self, _rules: &OutlineRules, tokens: &Tokens) -> String {
        tokens.text.to_owned()
    }

    /// Reads one import statement, which comes without its semicolon.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        reader.read_paths_after_keyword(statement);
    }

    /// The tokens at the errors that the language's parser lets pass and its compiler would not.
    fn tolerated_errors(&self, _tokens: &Tokens) -> Vec<usize> {
        Vec::new()
    }

    /// A token of each statement that the parser lets pass and a compiler does not, though it misplaces no definition.
    fn malformed_statements(&self, _tokens: &Tokens) -> Vec<usize> {
        Vec::new()
    }
}

/// The defaults of every trait.
pub struct Plain;

impl DefinitionHooks for Plain {}
impl BraceHooks for Plain {}
impl CandidateHooks for Plain {}
impl Layout for Plain {}
