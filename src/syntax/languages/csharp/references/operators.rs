//! Reads C#'s operators by their precedence, since each operand's type can choose an overload.

use super::operands::unary;
use super::{constants, construction, literal, operation, patterns};
use crate::base::{Constant, Expression, NodeId, Operation};
use crate::syntax::language::Keyword;
use crate::syntax::references::{Cursor, Extractor, expressions, types};
use crate::syntax::token::Kind;

/// How tightly an operator binds. The loosest stands first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Assignment,
    Conditional,
    Coalescing,
    Logical,
    Bitwise,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    /// `switch`, `with` and `..`
    Suffix,
}

pub fn expression(ex: &mut Extractor) -> NodeId {
    tighter_than(ex, None)
}

/// Reads what a pattern compares with.
pub fn constant(ex: &mut Extractor) -> NodeId {
    tighter_than(ex, Some(Level::Relational))
}

fn tighter_than(ex: &mut Extractor, outer: Option<Level>) -> NodeId {
    let mut value = unary(ex);
    while let Some(level) = level(&ex.cursor).filter(|&level| Some(level) > outer) {
        value = binary(ex, value, level);
    }
    value
}

/// The level of the operator at the cursor, if one stands there.
fn level(cursor: &Cursor) -> Option<Level> {
    Some(match cursor.peek() {
        Kind::Assign => Level::Assignment,
        Kind::Question => Level::Conditional,
        Kind::Logical => Level::Logical,
        Kind::Ampersand | Kind::Pipe => Level::Bitwise,
        Kind::Comparison if matches!(cursor.text(), "==" | "!=") => Level::Equality,
        // A shift is two or three tokens.
        Kind::Less | Kind::Greater if matches!(cursor.ahead(1), Kind::Less | Kind::Greater | Kind::Comparison) => {
            Level::Shift
        }
        Kind::Comparison | Kind::Less | Kind::Greater | Kind::LeftArrow => Level::Relational,
        Kind::Keyword(Keyword::Instanceof | Keyword::As) => Level::Relational,
        Kind::Star => Level::Multiplicative,
        Kind::Keyword(Keyword::Switch) if cursor.ahead(1) == Kind::OpenBrace => Level::Suffix,
        Kind::Name if cursor.ahead(1) == Kind::OpenBrace && cursor.text() == "with" => Level::Suffix,
        Kind::Operator => match cursor.text() {
            "??" => Level::Coalescing,
            "^" => Level::Bitwise,
            "+" | "-" => Level::Additive,
            "/" | "%" => Level::Multiplicative,
            ".." => Level::Suffix,
            _ => Level::Assignment,
        },
        _ => return None,
    })
}

fn binary(ex: &mut Extractor, left: NodeId, level: Level) -> NodeId {
    let operator = ex.cursor.text();
    let right = |ex: &mut Extractor| ex.expecting(left, |ex| ex.nested(|ex| tighter_than(ex, Some(level))));
    ex.cursor.at += 1;
    match (level, operator) {
        (Level::Assignment, _) => {
            ex.expecting(left, expressions::expression);
            left
        }
        (Level::Conditional, _) => {
            let first = expressions::expression(ex);
            let second = if ex.cursor.eat(Kind::Colon) { expressions::expression(ex) } else { NodeId::UNKNOWN };
            ex.emit(Expression::Either(first, second))
        }
        (Level::Coalescing, _) => {
            let right = right(ex);
            operation(ex, Operation::Coalesce, &[left, right])
        }
        (_, "is") => {
            patterns::pattern(ex, left);
            literal(ex, "bool")
        }
        (_, "as") => {
            let target = types::single_type(ex);
            ex.derive(target, Expression::Instance)
        }
        (Level::Logical | Level::Equality | Level::Relational, _) => {
            right(ex);
            literal(ex, "bool")
        }
        (Level::Shift, _) => {
            while matches!(ex.cursor.peek(), Kind::Less | Kind::Greater | Kind::Comparison) {
                ex.cursor.at += 1;
            }
            let right = right(ex);
            operation(ex, Operation::Shift, &[left, right])
        }
        (_, "switch") => switch_arms(ex, left),
        (_, "with") => {
            construction::initializer(ex, left);
            left
        }
        (_, "..") => {
            right(ex);
            literal(ex, "Range")
        }
        _ => {
            let right = right(ex);
            let is_number = |node| constants::of(ex, node).is_some_and(|it| it != Constant::INTERPOLATED);
            if is_number(left) && is_number(right) {
                return constants::emit(ex, Constant::COMPUTED);
            } else if left == right && ex.facts.expression(left) == Expression::Literal(ex.rules.literals.string) {
                return left;
            }
            operation(ex, Operation::Arithmetic(operator.as_bytes()[0]), &[left, right])
        }
    }
}

/// `{ pattern => value, ... }`
fn switch_arms(ex: &mut Extractor, subject: NodeId) -> NodeId {
    let expected = ex.context.argument;
    ex.inside(|ex| {
        let mut value = None;
        while let Some(arrow) = ex.cursor.find_kind(Kind::FatArrow) {
            let arm = ex.scoped(|ex| {
                ex.within(ex.cursor.at..arrow, |ex| patterns::guarded(ex, subject));
                (ex.cursor.at, ex.context.argument) = (arrow + 1, expected);
                expressions::expression(ex)
            });
            value = Some(value.map_or(arm, |earlier| ex.emit(Expression::Either(earlier, arm))));
            expressions::expressions_until(ex, Kind::Comma);
            ex.cursor.at += 1;
        }
        value.unwrap_or_default()
    })
}
