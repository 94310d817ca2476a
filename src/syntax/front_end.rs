//! The one way into both tiers of languages. Callers cannot tell which tier read a file.

use super::broken::stray_backticks;
use super::language::Language;
use super::token::Token;
use super::{Mark, Parsed, Refusal};
use crate::base::Facts;

/// Reads the files of a language. Broken code is normal input; only a file past a limit is refused.
pub trait FrontEnd: Sync {
    fn parse<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal>;

    /// The same without shortcuts. Where this meets no error, `parse` must agree with it.
    fn parse_whole<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        self.parse(language, text)
    }

    /// The same as `parse`, with the errors in markup too.
    fn parse_checking_markup<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        self.parse(language, text)
    }

    fn fingerprint(&self, language: &'static Language, text: &str) -> Result<Vec<Mark>, Refusal>;

    /// All tokens in order, but those that are documentation.
    fn code_tokens(&self, language: &'static Language, text: &str) -> Result<Vec<Token>, Refusal>;

    fn facts(&self, parsed: Parsed<'_>) -> Facts;
}

/// The fast tier: a token scan, a parse of the outline, and references read from the tokens.
pub struct Fast;

impl FrontEnd for Fast {
    fn parse<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        super::parse::parse(language, text)
    }

    fn parse_whole<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        super::parse::parse_whole(language, text)
    }

    fn parse_checking_markup<'t>(&self, language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
        super::parse::parse_checking_markup(language, text)
    }

    fn fingerprint(&self, language: &'static Language, text: &str) -> Result<Vec<Mark>, Refusal> {
        super::fingerprint::fingerprint(language, text)
    }

    fn code_tokens(&self, language: &'static Language, text: &str) -> Result<Vec<Token>, Refusal> {
        super::fingerprint::code_tokens(language, text)
    }

    fn facts(&self, parsed: Parsed<'_>) -> Facts {
        super::references::read(parsed)
    }
}

/// Finds a file's tokens, definitions and imports.
pub fn parse<'t>(language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
    language.front_end.parse(language, text)
}

/// The same as [`parse`], from a parse of the whole text.
pub fn parse_whole<'t>(language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
    language.front_end.parse_whole(language, text)
}

/// The same as [`parse`], but a file with markup is parsed whole. That tells whether a change broke an element.
pub fn parse_checking_markup<'t>(language: &'static Language, text: &'t str) -> Result<Parsed<'t>, Refusal> {
    language.front_end.parse_checking_markup(language, text)
}

/// The file's token fingerprint. Two ranges of text that differ only cosmetically give the same depths and hashes.
pub fn fingerprint(language: &'static Language, text: &str) -> Result<Vec<Mark>, Refusal> {
    language.front_end.fingerprint(language, text)
}

/// Completes a parsed file with its references. Scoring needs none, and skips this step.
pub fn facts(parsed: Parsed<'_>) -> Facts {
    parsed.language.front_end.facts(parsed)
}

/// Errors that extraction reads past without counting them, though a compiler would stop there. They tell whether a
/// change broke a file.
pub fn tolerated_errors(parsed: &Parsed) -> u32 {
    let tokens = &parsed.tokens;
    (stray_backticks(tokens).count() + parsed.language.definition_hooks.tolerated_errors(tokens).len()) as u32
}
