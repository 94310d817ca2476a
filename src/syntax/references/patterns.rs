//! Reads patterns, and binds each name in one to its part of a value.

use std::ops::Range;

use super::expressions::{assigned_value, expression, expressions};
use super::{Extractor, types};
use crate::base::{Expression, Name, NodeId, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// Binds the pattern in `range`. A lone name whose type was written keeps that type through later assignments.
pub fn bind(ex: &mut Extractor, range: Range<usize>, value: NodeId, is_typed: bool) {
    match range.len() {
        1 if ex.cursor.tokens.kind(range.start) != Kind::Name => {}
        1 if is_typed => ex.locals.declare(ex.cursor.name_at(range.start), value),
        1 => ex.locals.bind(ex.cursor.name_at(range.start), value),
        _ => ex.within(range, |ex| pattern_or_tuple(ex, value)),
    }
}

/// Binds the pattern in `range`, in which even a lone name may be a constant.
pub fn bind_all(ex: &mut Extractor, range: Range<usize>, value: NodeId) {
    ex.within(range, |ex| pattern(ex, value));
}

/// Reads `(a, b) = value` or `[a, b] = value` from the bracket at `open`, and says whether that stands there.
pub fn declaration_of_parts(ex: &mut Extractor, open: usize) -> bool {
    let assign = ex.cursor.tokens.after(open);
    if ex.cursor.kind(assign) != Kind::Assign {
        return false;
    }
    ex.cursor.at = assign + 1;
    let value = expression(ex);
    bind(ex, open..assign, value, false);
    true
}

/// Reads `pattern if guard =>` against the subject of the match. `arrow` is the position of the `=>`.
pub fn guarded_pattern(ex: &mut Extractor, arrow: usize) {
    let guard = ex.cursor.find(|at, kind| at == arrow || kind == Kind::Keyword(Keyword::If)).unwrap_or(arrow);
    let subject = ex.context.subject;
    ex.within(ex.cursor.at..guard, |ex| pattern(ex, subject));
    ex.within(guard + 1..arrow, expressions);
    ex.cursor.at = arrow + 1;
}

/// Reads one pattern, or several between commas that take a tuple apart.
fn pattern_or_tuple(ex: &mut Extractor, value: NodeId) {
    if ex.cursor.find_kind(Kind::Comma).is_some() { positional_parts(ex, value) } else { pattern(ex, value) }
}

fn positional_parts(ex: &mut Extractor, whole: NodeId) {
    for (position, part) in (0..).zip(ex.cursor.tokens.split_at_commas(ex.cursor.rest())) {
        let value = ex.derive(whole, |whole| Expression::Part(whole, position));
        ex.within(part, |ex| pattern(ex, value));
    }
}

fn pattern(ex: &mut Extractor, mut value: NodeId) {
    while ex.cursor.has_more() {
        let next = ex.cursor.ahead(1);
        match ex.cursor.peek() {
            Kind::OpenParen => ex.inside(|ex| pattern_or_tuple(ex, value)),
            Kind::OpenSquare => ex.inside(|ex| positional_parts(ex, value)),
            Kind::OpenBrace => ex.inside(|ex| field_patterns(ex, value)),
            Kind::Name if matches!(next, Kind::OpenParen | Kind::OpenBrace | Kind::Scope | Kind::Dot) => {
                constructor_pattern(ex, value);
            }
            Kind::Name if next == Kind::Colon => {
                let name = ex.cursor.name();
                ex.cursor.at += 2;
                let declared = types::single_type(ex);
                let value = ex.derive(declared, Expression::Instance);
                ex.locals.declare(name, value);
            }
            Kind::Name => {
                let is_constant = ex.rules.constant_patterns && ex.cursor.text().starts_with(char::is_uppercase);
                if is_constant {
                    ex.token_as(Expression::Name(ex.cursor.name(), Usage::Value));
                } else {
                    ex.locals.bind(ex.cursor.name(), value);
                    ex.cursor.at += 1;
                }
            }
            Kind::Assign => {
                ex.cursor.at += 1;
                assigned_value(ex, value);
            }
            Kind::Ellipsis | Kind::Star => value = ex.skip_unknown(),
            _ => ex.cursor.skip(),
        }
    }
}

/// Reads `Some(x)`, `a::B(x, y)` or `B { x, y: z }`.
fn constructor_pattern(ex: &mut Extractor, value: NodeId) {
    if ex.rules.wrappers.contains(&ex.cursor.name()) && ex.cursor.ahead(1) == Kind::OpenParen {
        ex.cursor.at += 1;
        let content = ex.derive(value, Expression::Unwrap);
        return ex.inside(|ex| pattern_or_tuple(ex, content));
    }
    if ex.rules.error_wrapper == Some(ex.cursor.name()) && ex.cursor.ahead(1) == Kind::OpenParen {
        ex.cursor.at += 1;
        let error = ex.derive(value, |result| Expression::Member(result, Expression::ERROR, Usage::Value));
        return ex.inside(|ex| pattern_or_tuple(ex, error));
    }
    let mut constructor = NodeId::UNKNOWN;
    while ex.cursor.peek() == Kind::Name {
        let name = ex.cursor.name();
        let usage = match ex.cursor.ahead(1) {
            Kind::OpenParen => Usage::Call,
            Kind::Scope | Kind::OpenBrace => Usage::Type,
            _ => Usage::Value,
        };
        if let (None, Some(local)) = (constructor.known(), ex.locals.get(name))
            && ex.cursor.ahead(1) == Kind::Dot
        {
            (constructor, ex.cursor.at) = (local.value, ex.cursor.at + 2);
            if constructor.known().is_none() {
                return ex.cursor.at = ex.cursor.end;
            }
            continue;
        }
        constructor = ex.token_as(match constructor.known() {
            Some(owner) => Expression::Member(owner, name, usage),
            None if ex.rules.own_type == Some(name) => Expression::OwnType,
            None => Expression::Name(name, usage),
        });
        if !ex.cursor.eat(Kind::Scope) && !ex.cursor.eat(Kind::Dot) {
            break;
        }
    }
    match ex.cursor.peek() {
        Kind::OpenParen => ex.inside(|ex| positional_parts(ex, constructor)),
        Kind::OpenBrace => {
            let object = ex.emit(Expression::Instance(constructor));
            ex.inside(|ex| field_patterns(ex, object));
        }
        _ => {}
    }
}

/// Reads `a, b: pattern, c = default, ...rest`.
fn field_patterns(ex: &mut Extractor, object: NodeId) {
    for part in ex.cursor.tokens.split_at_commas(ex.cursor.rest()) {
        ex.within(part, |ex| {
            while ex.cursor.eat_keyword(Keyword::Modifier) {}
            if ex.cursor.eat(Kind::Ellipsis) {
                return pattern(ex, object);
            }
            let name = ex.cursor.tokens.plain_string(ex.cursor.at).map_or_else(|| ex.cursor.name(), Name::of);
            let value = ex.derive(object, |object| Expression::Member(object, name, Usage::Value));
            if ex.cursor.ahead(1) == Kind::Colon {
                ex.cursor.at += 2;
            }
            pattern(ex, value);
        });
    }
}
