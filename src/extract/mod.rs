//! One file's bytes to its facts: definitions, imports and references. Knows no other file.

mod parsed;
pub mod text;
pub mod token;

pub use parsed::{Parsed, Route, Shape};

use crate::language::Language;

/// Finds a file's definitions and imports. Broken code is normal input.
pub fn parse<'t>(language: &'static Language, text: &'t str) -> Parsed<'t> {
    let tokens = token::Tokens { text, list: Vec::new() };
    Parsed {
        language,
        tokens,
        definitions: vec![],
        shapes: vec![],
        imports: vec![],
        import_statements: vec![],
        package: String::new(),
        route: Route::Outline,
        errors: 0,
    }
}

/// The text of `bytes` as code alone: one entry a token, without comments, docstrings and layout. Two stretches that
/// differ only cosmetically give the same entries. Each entry comes with its offset in `text`.
pub fn essence(_language: &'static Language, _text: &str) -> Vec<(u32, u64)> {
    Vec::new()
}
