//! Errors of syntax anywhere in a file. An outline skips bodies, so this takes a parse of the whole text.

use std::ops::Range;

use super::beyond_parser::may_be_valid;
use super::broken::{lacks_mate, stray_backticks};
use super::language::Language;
use super::token::{Kind, Tokens};
use super::{Parsed, parse, parse_whole};

/// How many of the tokens that the parser could not read make a fault's shape.
const TOKENS_IN_SHAPE: usize = 3;

/// A place that is wrong, or that holds syntax which the parser does not know.
pub struct Fault {
    pub lines: Range<u32>,
    /// Two uses of the same unknown syntax have the same shape, whatever their names and literals.
    pub shape: String,
    /// No version of the language allows it. Its shape is then its very line.
    pub is_sure: bool,
}

/// Whether the text is free of faults, given that only the lines `changed` can have any. This is quick, because it
/// leaves out the definitions that lie apart from those lines. If it says no, only [`faults`] can tell.
pub fn is_sound_around(language: &'static Language, text: &str, changed: &[Range<u32>]) -> bool {
    let Ok(parsed) = parse(language, text) else { return false };
    if parsed.errors > 0 || !passed_by_parser(&parsed).is_empty() {
        return false;
    }
    // The generic tier has read the bodies too.
    if parsed.tree.is_some() {
        return true;
    }
    let (mut excerpt, mut copied) = (String::new(), 0);
    for span in parsed.definitions.iter().filter(|it| it.kind.is_symbol()).map(|it| it.span) {
        let next = changed.partition_point(|lines| lines.end < span.start_line);
        let is_apart = changed.get(next).is_none_or(|lines| lines.start > span.end_line + 1);
        if is_apart && let Some(between) = text.get(copied..span.start_byte as usize) {
            excerpt.push_str(between);
            copied = span.end_byte as usize;
        }
    }
    excerpt.push_str(&text[copied..]);
    parse_whole(language, &excerpt).is_ok_and(|parsed| parsed.errors == 0)
}

pub fn faults(language: &'static Language, text: &str) -> Vec<Fault> {
    let everywhere = |shape: &str| Fault { lines: 1..u32::MAX, shape: shape.to_owned(), is_sure: false };
    let Ok(parsed) = parse_whole(language, text) else { return vec![everywhere("past a limit")] };
    let tokens = &parsed.tokens;
    let lines: Vec<&str> = text.lines().collect();
    let sure = |at: usize| {
        let line = tokens.line(at);
        let shape = lines.get(line as usize - 1).map_or("", |line| line.trim_end()).to_owned();
        Fault { lines: line..line + 1, shape, is_sure: true }
    };
    let mut faults: Vec<_> = passed_by_parser(&parsed).into_iter().map(sure).collect();
    faults.extend((0..tokens.len()).filter(|&at| parsed.errors > 0 && lacks_mate(tokens, at)).map(sure));
    for bytes in &parsed.unclear {
        let first = tokens.list.partition_point(|token| token.end as usize <= bytes.start);
        let end = tokens.list.partition_point(|token| (token.start as usize) < bytes.end).max(first + 1);
        faults.extend((first.saturating_sub(1)..=end).filter(|&at| lacks_operand(tokens, at)).map(sure));
        if !may_be_valid(language, tokens, first..end) {
            let shape: Vec<_> = (first..end).take(TOKENS_IN_SHAPE).map(|at| shape_of(tokens, at)).collect();
            let lines = tokens.line(first)..tokens.end_line(end - 1) + 1;
            faults.push(Fault { lines, shape: shape.join(" "), is_sure: false });
        }
    }
    if parsed.errors > 0 && parsed.unclear.is_empty() {
        faults.push(everywhere("in no one place"));
    }
    faults
}

/// The tokens at which a compiler stops, though the parser does not.
fn passed_by_parser(parsed: &Parsed) -> Vec<usize> {
    let (hooks, tokens) = (parsed.language.definition_hooks, &parsed.tokens);
    stray_backticks(tokens).chain(hooks.tolerated_errors(tokens)).chain(hooks.malformed_statements(tokens)).collect()
}

pub(super) fn lacks_operand(tokens: &Tokens, at: usize) -> bool {
    let is_binary = match tokens.kind(at) {
        Kind::Assign | Kind::Logical | Kind::Comparison => true,
        Kind::Operator => matches!(tokens.text(at), "+" | "-" | "/" | "%" | "+=" | "-="),
        _ => false,
    };
    // An operator alone may be a macro's argument, or a name in C++. There `&&` may also end a type.
    let is_operation = !matches!(tokens.text(at.wrapping_sub(1)), "(" | "," | "operator") && tokens.text(at) != "&&";
    is_binary && is_operation && matches!(tokens.kind(at + 1), Kind::Assign | Kind::Semicolon | Kind::CloseParen)
}

fn shape_of<'t>(tokens: &Tokens<'t>, at: usize) -> &'t str {
    match tokens.kind(at) {
        Kind::Name | Kind::Integer | Kind::Float | Kind::String | Kind::Char | Kind::Label => "a",
        _ => tokens.text(at),
    }
}
