//! Statements that Cython refuses. No parser reads its bodies, so only these errors are found in them.

use std::ops::Range;

use super::lines::{Line, lines};
use super::statement::Statement;
use crate::syntax::faults::lacks_operand;
use crate::syntax::languages::python::malformed;
use crate::syntax::token::{Kind, Tokens};

/// Words that are not reserved, and yet stand beside a name.
const SOFT_KEYWORDS: [&str; 6] = ["new", "by", "match", "case", "type", "lazy"];

/// A token of each such statement.
pub fn statements(tokens: &Tokens) -> Vec<usize> {
    let plain: Vec<_> = lines(tokens).filter(|line| is_plain(tokens, line)).map(|line| line.tokens).collect();
    let mut errors = malformed::statements(tokens);
    errors.retain(|at| plain.get(plain.partition_point(|line| line.end <= *at)).is_some_and(|line| line.contains(at)));
    // `f"{size=}"` prints the expression.
    let is_unfinished = |&at: &usize| lacks_operand(tokens, at) && tokens.text(at + 1) != "}";
    for line in plain {
        errors.extend(line.clone().find(is_unfinished).or_else(|| lacks_operator(tokens, line)));
    }
    errors
}

/// Whether Python's rules hold for the line. Cython still has the `print` and `exec` of Python 2.
fn is_plain(tokens: &Tokens, line: &Line) -> bool {
    // As in the cast `<int (*)(int) except -1>`.
    let is_in_type = |at| tokens.text(at) == "except" && !tokens.starts_line(at);
    let is_own = |at| matches!(tokens.text(at), "cimport" | "print" | "exec") && tokens.kind(at + 1) != Kind::OpenParen;
    matches!(line.statement, Statement::Python) && !line.tokens.clone().any(|at| is_in_type(at) || is_own(at))
}

/// The second of two names in a row. Brackets, casts and the parameters of a lambda may hold a type of several words.
fn lacks_operator(tokens: &Tokens, line: Range<usize>) -> Option<usize> {
    let is_name = |at| tokens.kind(at) == Kind::Name && !SOFT_KEYWORDS.contains(&tokens.text(at));
    let untyped = tokens.top_level(line).take_while(|&at| !matches!(tokens.text(at), "<" | "lambda"));
    untyped.skip(1).find(|&at| is_name(at - 1) && is_name(at))
}
