//! Statements that Python 3 refuses, and that its tree-sitter grammar lets pass.

use std::ops::Range;

use crate::syntax::token::{Kind, Tokens};

/// These words stand only at the start of a statement. The grammar takes them for names anywhere else.
#[rustfmt::skip]
const STATEMENT_WORDS: &[&str] = &[
    "return", "pass", "break", "continue", "raise", "del", "assert", "global", "nonlocal", "while", "try", "except",
    "finally", "elif", "class",
];
/// No line ends in one of these. The grammar reads on in the next line.
const OPEN_WORDS: &[&str] = &["and", "or", "not", "in", "is", "if", "else", "as", "import", "lambda", "await"];

/// A token of each such statement.
pub fn statements(tokens: &Tokens) -> Vec<usize> {
    let mut errors = Vec::new();
    // For each open block, its column and the first word of its latest statement.
    let mut blocks: Vec<(usize, &str)> = Vec::new();
    for line in tokens.logical_lines() {
        let (column, word) = (tokens.column(line.start), tokens.text(line.start));
        let mut is_wrong = is_unfinished(tokens, line.end - 1) || is_python_2(tokens, &line);
        while let Some((_, last)) = blocks.pop_if(|(open, _)| *open > column) {
            is_wrong |= last == "try";
        }
        let previous = blocks.pop_if(|(open, _)| *open == column).map_or("", |(_, word)| word);
        blocks.push((column, word));
        if is_wrong || !may_follow(previous, word) {
            errors.push(line.start);
        }
    }
    if blocks.iter().any(|&(_, last)| last == "try") {
        errors.push(tokens.len() - 1);
    }
    errors.extend((0..tokens.len()).filter(|&at| is_misplaced_word(tokens, at) || misorders_arguments(tokens, at)));
    errors
}

fn may_follow(previous: &str, word: &str) -> bool {
    match word {
        "elif" => matches!(previous, "if" | "elif"),
        "else" => matches!(previous, "if" | "elif" | "for" | "async" | "while" | "except"),
        "except" => matches!(previous, "try" | "except"),
        "finally" => matches!(previous, "try" | "except" | "else"),
        _ => previous != "try",
    }
}

/// `last` ends a line.
fn is_unfinished(tokens: &Tokens, last: usize) -> bool {
    match tokens.kind(last) {
        Kind::Colon => last + 1 == tokens.len(),
        Kind::Star => tokens.text(last.wrapping_sub(1)) != "import",
        Kind::Assign | Kind::Operator | Kind::Comparison | Kind::Less | Kind::Greater => true,
        Kind::Dot | Kind::Pipe | Kind::Ampersand | Kind::At => true,
        _ => OPEN_WORDS.contains(&tokens.text(last)),
    }
}

fn is_python_2(tokens: &Tokens, line: &Range<usize>) -> bool {
    matches!(tokens.text(line.start), "print" | "exec")
        && line.len() > 1
        && matches!(tokens.kind(line.start + 1), Kind::Name | Kind::String | Kind::Integer | Kind::Float)
}

fn is_misplaced_word(tokens: &Tokens, at: usize) -> bool {
    let starts_statement = tokens.starts_line(at) || matches!(tokens.kind_before(at), Kind::Colon | Kind::Semicolon);
    !starts_statement && tokens.kind(at).is_word() && STATEMENT_WORDS.contains(&tokens.text(at))
}

/// Whether `open` starts a list in which a plain argument or parameter follows one with `=`.
fn misorders_arguments(tokens: &Tokens, open: usize) -> bool {
    if tokens.text(open) != "(" || tokens.kind_before(open) != Kind::Name {
        return false;
    }
    let has_value = |part: &Range<usize>| {
        tokens.text(part.start) != "lambda" && tokens.top_level(part.clone()).any(|at| tokens.kind(at) == Kind::Assign)
    };
    let before_star = tokens.split_at_commas(tokens.inside(open)).take_while(|it| tokens.kind(it.start) != Kind::Star);
    before_star.skip_while(|part| !has_value(part)).any(|part| !has_value(&part) && tokens.text(part.start) != "/")
}
