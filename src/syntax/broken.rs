//! Tells the errors of syntax that are sure. That the parser stumbles is no proof, as the code may be newer than it.

use super::query::Tree;
use super::token::{Kind, Tokens};
use super::{Parsed, Route};

pub struct SureError {
    pub line: u32,
    /// What is wrong, as a clause.
    pub fault: String,
}

/// The first error that no version of the language allows.
pub fn sure_error(parsed: &Parsed) -> Option<SureError> {
    let tokens = &parsed.tokens;
    if let Some(error) = unpaired(parsed) {
        // The scan may misread a rare literal, so the parser must fail too.
        let parser_fails = match &parsed.tree {
            Some(tree) => tree.errors > 0,
            None => Tree::parse(parsed.language, tokens.text).is_ok_and(|tree| tree.errors > 0),
        };
        // Of the branches of an `#if`, each may open or close the same block.
        let has_branches = parsed.language.grammar().syntax.preprocessor && has_branches(tokens.text);
        return (parser_fails && !has_branches).then_some(error);
    }
    let &at = parsed.language.definition_hooks.tolerated_errors(tokens).first()?;
    let fault = "the indentation does not fit the line above, or that line lacks its `:`".to_owned();
    Some(SureError { line: tokens.line(at), fault })
}

/// A backtick that opens no string or name is a token of no language.
pub fn stray_backticks<'t>(tokens: &'t Tokens) -> impl Iterator<Item = usize> + 't {
    (0..tokens.len()).filter(|&at| tokens.kind(at) == Kind::Operator && tokens.text(at) == "`")
}

pub fn lacks_mate(tokens: &Tokens, at: usize) -> bool {
    (tokens.kind(at).is_opener() || tokens.kind(at).is_closer()) && tokens.mate(at) == at
}

/// A bracket, a quote or a comment without its other end.
fn unpaired(parsed: &Parsed) -> Option<SureError> {
    let tokens = &parsed.tokens;
    let bracket = (0..tokens.len()).find(|&at| lacks_mate(tokens, at));
    if let Some(at) = bracket.or_else(|| stray_backticks(tokens).next()) {
        return Some(SureError { line: tokens.line(at), fault: format!("a `{}` has no mate", tokens.text(at)) });
    }
    if parsed.route != Route::Unbalanced {
        return None;
    }
    let before = tokens.text.get(..parsed.unclear.first()?.start)?;
    let fault = "a string, a comment or a bracket has no end".to_owned();
    Some(SureError { line: before.matches('\n').count() as u32 + 1, fault })
}

fn has_branches(text: &str) -> bool {
    let mut directives = text.lines().filter_map(|line| line.trim_start().strip_prefix('#')).map(str::trim_start);
    let is_unbalanced_macro = |it: &str| it.starts_with("define") && it.matches('{').count() != it.matches('}').count();
    directives.any(|it| it.starts_with("el") || is_unbalanced_macro(it))
}
