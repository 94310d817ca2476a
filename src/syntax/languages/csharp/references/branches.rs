//! Reads `if`, `while` and `switch` to their ends, since a name that their headers declare has a scope of its own.

use super::construction;
use crate::syntax::references::{Extractor, control, statements};
use crate::syntax::token::Kind;

/// Also reads `lock` and `fixed`. What the header of an `if` or a `lock` declares outlives the statement.
pub fn conditional(ex: &mut Extractor) {
    match ex.cursor.text() {
        "if" => if_and_else(ex),
        "lock" => header_and_body(ex),
        _ => ex.scoped(header_and_body),
    }
}

fn if_and_else(ex: &mut Extractor) {
    header_and_body(ex);
    ex.scoped(|ex| {
        while ex.cursor.text() == "else" {
            ex.cursor.at += 1;
            if ex.cursor.text() != "if" {
                return body(ex);
            }
            header_and_body(ex);
        }
    });
}

fn header_and_body(ex: &mut Extractor) {
    control::condition_only(ex);
    body(ex);
}

/// The shared reader takes a word such as `throw` or `try` for a statement of its own, so it may have to go on.
fn body(ex: &mut Extractor) {
    if ex.cursor.peek() == Kind::OpenBrace {
        statements::block(ex);
        return;
    }
    while ex.cursor.has_more() {
        let start = ex.cursor.at;
        ex.nested(statements::statement);
        ex.cursor.ensure_progress(start);
        let has_ended = matches!(ex.cursor.tokens.kind_before(ex.cursor.at), Kind::Semicolon | Kind::CloseBrace);
        if ex.cursor.eat(Kind::Semicolon) || (has_ended && !matches!(ex.cursor.text(), "catch" | "finally")) {
            return;
        }
    }
}

/// Reads `switch (a, b) { ... }`, whose brackets are those of a tuple, and says whether that starts here.
pub fn switch_on_tuple(ex: &mut Extractor) -> bool {
    let (tokens, open) = (ex.cursor.tokens, ex.cursor.at + 1);
    let is_tuple =
        ex.cursor.ahead(1) == Kind::OpenParen && tokens.split_at_commas(tokens.inside(open)).nth(1).is_some();
    if is_tuple {
        ex.cursor.at = open;
        let subject = construction::named_values(ex, Kind::Colon);
        control::cases(ex, subject);
    }
    is_tuple
}
