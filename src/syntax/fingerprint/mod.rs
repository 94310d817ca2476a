//! A file's token fingerprint: its code without whatever cannot change its behaviour.
//!
//! Comments, docstrings and layout are dropped, unless the language gives them a meaning. Each language that does so
//! says how in its room, by implementing [`Layout`].

mod builder;
pub mod commas;
#[cfg(test)]
mod tests;

use super::Refusal;
use super::parse::scan_exactly;
use super::query::{Capture, Query, Tree};
use super::scan::scan_with_directives;
use super::token::{Token, Tokens};
use crate::syntax::language::Language;
pub use builder::{Builder, Spacing, TokenNote};

/// One token, or one line of a token that spans several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Where it starts in the text.
    pub offset: u32,
    /// How many blocks that indentation delimits stand around it.
    pub depth: u32,
    pub hash: u64,
}

/// What a language reads from comments and white space. By default it reads nothing.
pub trait Layout {
    /// Whether the comma at `at`, which a closing bracket follows, could be left out.
    fn is_optional_comma(&self, tokens: &Tokens, at: usize) -> bool {
        commas::is_optional(tokens, at)
    }

    /// Records the line ends, indentation and spaces that have a meaning.
    fn mark(&self, _builder: &mut Builder) {}
}

/// The marks in order. Two ranges of text that differ only cosmetically give the same depths and hashes.
pub fn fingerprint(language: &'static Language, text: &str) -> Result<Vec<Mark>, Refusal> {
    let (tokens, tree) = every_token(language, text)?;
    let mut builder = Builder::new(&tokens);
    if let Some(tree) = tree {
        Query::of(language).for_each_match(&tree, |found| {
            for (capture, bytes) in found.captures {
                if matches!(capture, Capture::Text) {
                    builder.markup_texts.push(bytes.start as usize..bytes.end as usize);
                }
            }
        });
    }
    Ok(builder.finish(&language.grammar().syntax, language.definition_hooks))
}

/// The tokens in order, without those that the language takes for documentation.
pub fn code_tokens(language: &'static Language, text: &str) -> Result<Vec<Token>, Refusal> {
    let (tokens, _) = every_token(language, text)?;
    let mut builder = Builder::new(&tokens);
    language.definition_hooks.mark(&mut builder);
    Ok(tokens.list.iter().zip(&builder.notes).filter(|(_, note)| !note.is_ignored).map(|(token, _)| *token).collect())
}

/// With those of directives, and with the file's tree if the scan needed one.
fn every_token<'t>(language: &'static Language, text: &'t str) -> Result<(Tokens<'t>, Option<Tree>), Refusal> {
    if language.grammar().syntax.preprocessor {
        return Ok((scan_with_directives(language, text), None));
    }
    scan_exactly(language, text).map(|(scan, tree)| (scan.tokens, tree))
}
