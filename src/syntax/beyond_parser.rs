//! Tells where code may be valid though the parser could not read it.

use std::ops::Range;

use super::language::Language;
use super::token::{Kind, Tokens};

/// How many tokens around the unread ones are looked at. Without a bound, one long line would take quadratic time.
const FARTHEST: usize = 64;

pub fn may_be_valid(language: &Language, tokens: &Tokens, unread: Range<usize>) -> bool {
    let syntax = &language.grammar().syntax;
    let start = (0..=unread.start).rev().take(FARTHEST).find(|&at| tokens.starts_line(at)).unwrap_or(unread.start);
    let end = (unread.end..).take(FARTHEST).find(|&at| tokens.starts_line(at)).unwrap_or(unread.end);
    let is_at = |word: &str, at: usize| match word.strip_suffix("ANY") {
        Some(start) => tokens.text(at).starts_with(start),
        None => word == tokens.text(at),
    };
    let stands_at = |run: &str, at: usize| run.split(' ').zip(at..).all(|(word, at)| is_at(word, at));
    // The parser takes each `&` in markup for the start of an entity.
    let is_ampersand = |at: usize| tokens.kind(at) == Kind::String && tokens.text(at).contains('&');
    (start..end).any(|at| syntax.beyond_parser.iter().any(|run| stands_at(run, at)))
        || (syntax.markup && unread.clone().any(is_ampersand))
        || (syntax.preprocessor && (start..=end).any(|at| follows_directive(tokens, at)))
        || (syntax.indented_blocks && (start..=end).any(|at| is_outdented_in_brackets(tokens, at)))
        || (syntax.macros && may_be_macro(tokens, unread))
}

/// Indentation means nothing between brackets, but the parser ends the block at a line that goes on too far to the left.
fn is_outdented_in_brackets(tokens: &Tokens, at: usize) -> bool {
    let opener = (0..at).rev().take(FARTHEST).find(|&open| tokens.mate(open) >= at);
    let first_of_line = opener.and_then(|open| (0..=open).rev().take(FARTHEST).find(|&it| tokens.starts_line(it)));
    first_of_line.is_some_and(|first| tokens.starts_line(at) && tokens.column(at) < tokens.column(first))
}

/// The parser knows directives only between statements.
fn follows_directive(tokens: &Tokens, at: usize) -> bool {
    let (Some(previous), Some(token)) = (tokens.list.get(at.wrapping_sub(1)), tokens.list.get(at)) else {
        return false;
    };
    let gap = tokens.text.get(previous.end as usize..token.start as usize).unwrap_or("");
    gap.lines()
        .filter_map(|line| line.trim_start().strip_prefix('#'))
        .any(|directive| ["if", "el", "endif"].iter().any(|word| directive.trim_start().starts_with(word)))
}

/// A macro may stand for anything and take anything. These are the forms that macros have by custom: a name in
/// capitals, a call that takes a type, and a call that opens a block.
fn may_be_macro(tokens: &Tokens, unread: Range<usize>) -> bool {
    let is_boundary = |at: usize| matches!(tokens.kind(at), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace);
    let start = (0..unread.start).rev().take(FARTHEST).take_while(|&at| !is_boundary(at)).last();
    (start.unwrap_or(unread.start)..=unread.end).filter(|&at| tokens.kind(at) == Kind::Name).any(|at| {
        let (name, after_call) = (tokens.text(at), tokens.after(at + 1));
        let is_capitals = name.len() > 1 && !name.contains(char::is_lowercase);
        let is_call = tokens.kind(at + 1) == Kind::OpenParen;
        let is_near = at + 1 >= unread.start || (is_call && after_call >= unread.start);
        let holds_fault = at < unread.start && unread.end < after_call;
        (is_near && (is_capitals || name.starts_with("__") || name.contains("for_each") || name.contains("foreach")))
            || (is_call && (holds_fault || tokens.kind(after_call) == Kind::OpenBrace))
    })
}
