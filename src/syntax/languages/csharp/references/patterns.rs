//! Reads C#'s patterns, and gives each name in one its type.

use super::{declarations, is_connecting_word, literal, operation, operators};
use crate::base::{Expression, NodeId, Operation, Usage};
use crate::syntax::references::expressions::expressions;
use crate::syntax::references::typed_declarations::end_of_type;
use crate::syntax::references::{Extractor, types};
use crate::syntax::token::Kind;

/// Reads `pattern when test`, up to the end of the range.
pub fn guarded(ex: &mut Extractor, subject: NodeId) {
    pattern(ex, subject);
    if ex.cursor.text() == "when" {
        ex.cursor.at += 1;
    }
    expressions(ex);
}

pub fn pattern(ex: &mut Extractor, subject: NodeId) {
    let mut narrowed = single(ex, subject);
    while let word @ ("and" | "or") = ex.cursor.text() {
        ex.cursor.at += 1;
        narrowed = single(ex, if word == "and" { narrowed } else { subject });
    }
}

/// Reads a pattern without `and` or `or`, and gives the subject as it is known where that matches.
fn single(ex: &mut Extractor, subject: NodeId) -> NodeId {
    let is_type_test = matches!(ex.cursor.tokens.text(ex.cursor.at - 1), "is" | "not") || ex.cursor.text() == "not";
    while ex.cursor.text() == "not" {
        ex.cursor.at += 1;
    }
    let mut matched = subject;
    match ex.cursor.peek() {
        Kind::Name if ex.cursor.text() == "var" => {
            let end = ex.cursor.tokens.after(ex.cursor.at + 1);
            ex.within(ex.cursor.at..end, |ex| declarations::bind_parts(ex, subject, false));
            ex.cursor.at = end;
            return subject;
        }
        Kind::OpenParen if is_cast(ex) => return constant(ex, subject),
        Kind::OpenParen | Kind::OpenBrace => {}
        Kind::OpenSquare => {
            let [element, slice] = ["int", "Range"].map(|key| {
                let key = literal(ex, key);
                ex.derive(subject, |subject| Expression::Index(subject, key))
            });
            ex.each_part(ex.cursor.group(), |ex| {
                let is_slice = ex.cursor.text() == "..";
                ex.cursor.at += usize::from(is_slice);
                guarded(ex, if is_slice { slice } else { element });
                NodeId::UNKNOWN
            });
            ex.cursor.skip();
        }
        Kind::Less | Kind::Greater | Kind::Comparison => {
            ex.cursor.at += 1;
            return constant(ex, subject);
        }
        _ => match type_before_parts(ex, is_type_test) {
            Some(tested) => matched = ex.derive(tested, Expression::Instance),
            None => return constant(ex, subject),
        },
    }
    parts(ex, matched);
    if is_designation(ex, ex.cursor.at) {
        let value = if matched == subject { operation(ex, Operation::Present, &[subject]) } else { matched };
        ex.locals.declare(ex.cursor.name(), value);
        ex.cursor.at += 1;
    }
    matched
}

/// `(int)Kind.First`
fn is_cast(ex: &Extractor) -> bool {
    let next = ex.cursor.after_group();
    end_of_type(ex, ex.cursor.at + 1) == Some(next - 1)
        && (is_designation(ex, next) || matches!(ex.cursor.kind(next), Kind::Integer | Kind::Char))
}

fn is_designation(ex: &Extractor, at: usize) -> bool {
    ex.cursor.kind(at) == Kind::Name && !is_connecting_word(&ex.cursor, at)
}

/// Reads the type that starts a pattern, unless the name may as well be that of a constant.
fn type_before_parts(ex: &mut Extractor, is_type_test: bool) -> Option<NodeId> {
    let end = end_of_type(ex, ex.cursor.at)?;
    let has_more = is_designation(ex, end) || matches!(ex.cursor.kind(end), Kind::OpenParen | Kind::OpenBrace);
    let is_lone_name = end == ex.cursor.at + 1;
    if !has_more && ex.cursor.tokens.kind_before(end) == Kind::Name && !(is_type_test && is_lone_name) {
        return None;
    }
    let tested = ex.within(ex.cursor.at..end, types::single_type);
    ex.cursor.at = end;
    Some(tested)
}

fn constant(ex: &mut Extractor, subject: NodeId) -> NodeId {
    ex.nested(operators::constant);
    subject
}

/// Reads `(a, b)` and `{ Member: a }`, where they stand.
fn parts(ex: &mut Extractor, whole: NodeId) {
    if ex.cursor.peek() == Kind::OpenParen {
        let has_type = ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::Greater
            || (ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::Name
                && !matches!(ex.cursor.tokens.text(ex.cursor.at - 1), "not" | "and" | "or"));
        if has_type || ex.cursor.tokens.split_at_commas(ex.cursor.group()).nth(1).is_some() {
            declarations::each_part(ex, whole, |ex, part| {
                if ex.cursor.ahead(1) == Kind::Colon {
                    ex.cursor.at += 2;
                }
                guarded(ex, part);
            });
        } else {
            ex.inside(|ex| guarded(ex, whole));
        }
    }
    if ex.cursor.peek() == Kind::OpenBrace {
        ex.inside(|ex| properties(ex, whole));
    }
}

/// `A: pattern, B.C: pattern`
fn properties(ex: &mut Extractor, whole: NodeId) {
    let mut member = whole;
    while ex.cursor.has_more() {
        let name = ex.cursor.name();
        ex.cursor.skip();
        member = ex.derive(member, |owner| Expression::Member(owner, name, Usage::Value));
        if !ex.cursor.eat(Kind::Dot) {
            ex.cursor.eat(Kind::Colon);
            pattern(ex, member);
            ex.cursor.eat(Kind::Comma);
            member = whole;
        }
    }
}
