//! Reads the operators and literals of C++ with the exact types that they give.

use std::ops::Range;

use crate::base::{Expression, Name, NodeId, Operator, Reference};
use crate::syntax::references::{Extractor, operands};
use crate::syntax::token::Kind;

/// Applies the operators among `prefixes` to the operand after them.
pub fn prefixed(ex: &mut Extractor, prefixes: Range<usize>, mut value: NodeId) -> NodeId {
    for at in prefixes.rev() {
        value = match ex.cursor.tokens.text(at) {
            "&" => ex.exactly(Operator::Address, value),
            "*" => ex.exactly(Operator::Dereference, value),
            "-" | "+" | "~" if !is_literal(ex, value) => ex.exactly(Operator::Sign, value),
            "sizeof" | "alignof" => ex.emit(Expression::Literal(const { Name::constant("size_t") })),
            "!" | "not" => ex.emit(Expression::Literal(ex.rules.literals.boolean)),
            "co_await" => ex.derive(value, Expression::Unwrap),
            "delete" | "throw" | "typeid" | "decltype" | "noexcept" | "co_yield" => NodeId::UNKNOWN,
            _ => value,
        };
    }
    value
}

/// Reads a binary operator and its right operand. A product binds more tightly than what stands before it.
pub fn binary(ex: &mut Extractor, left: NodeId) -> NodeId {
    let operator = match ex.cursor.text() {
        "+" => Some(Operator::Add),
        "-" => Some(Operator::Subtract),
        "*" => Some(Operator::Multiply),
        "/" => Some(Operator::Divide),
        "%" | "&" | "|" | "^" => Some(Operator::Bitwise),
        _ => None,
    };
    ex.cursor.at += 1;
    let mut right = operands::operand(ex);
    match operator {
        Some(Operator::Multiply | Operator::Divide) => {}
        Some(_) => {
            while matches!(ex.cursor.text(), "*" | "/") {
                right = binary(ex, right);
            }
        }
        None => return left,
    }
    match operator {
        Some(operator) if !(left == right && is_literal(ex, left)) => {
            ex.emit(Expression::Operator(operator, left, right))
        }
        _ => left,
    }
}

fn is_literal(ex: &Extractor, node: NodeId) -> bool {
    matches!(ex.facts.expression(node), Expression::Literal(_))
}

/// Reads a number, a character or a string whose prefix, suffix or size gives it another type than the usual one.
pub fn literal(ex: &mut Extractor) -> Option<NodeId> {
    let text = ex.cursor.text();
    let spelling = match ex.cursor.peek() {
        Kind::Integer | Kind::Float if text.contains('_') => return Some(ex.skip_unknown()),
        Kind::Integer => integer_type(text)?,
        Kind::Float if text.ends_with(['L', 'l']) => "long double",
        Kind::Char => wide_character(text)?,
        Kind::String => return string(ex),
        _ => return None,
    };
    Some(ex.token_as(Expression::Literal(Name::of(spelling))))
}

fn integer_type(text: &str) -> Option<&'static str> {
    const DIGITS_OF_SMALL_NUMBER: usize = 9;
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L', 'z', 'Z']);
    if digits.len() == text.len() && text.len() <= DIGITS_OF_SMALL_NUMBER {
        return None;
    }
    let suffix = &text[digits.len()..];
    let digits = digits.replace('\'', "").to_ascii_lowercase();
    let size = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
        (Some(digits), _) => u64::from_str_radix(digits, 16),
        (_, Some(digits)) => u64::from_str_radix(digits, 2),
        _ => u64::from_str_radix(&digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    let size = size.ok()?;
    let longs = suffix.matches(['l', 'L', 'z', 'Z']).count();
    // A number that is not decimal becomes unsigned before it becomes wider.
    let needs_top_bit = size.leading_zeros() == 0 || size.leading_zeros() == u32::BITS && longs == 0;
    let is_unsigned = suffix.contains(['u', 'U']) || digits.starts_with('0') && needs_top_bit;
    let most = if is_unsigned { u64::from(u32::MAX) } else { i32::MAX as u64 };
    Some(match (is_unsigned, longs) {
        (false, 0) if size <= most => "int",
        (true, 0) if size <= most => "unsigned",
        (false, 0 | 1) => "long",
        (true, 0 | 1) => "unsigned long",
        (false, _) => "long long",
        (true, _) => "unsigned long long",
    })
}

fn wide_character(literal: &str) -> Option<&'static str> {
    match literal.as_bytes() {
        [b'L', ..] => Some("wchar_t"),
        [b'u', b'8', ..] => None,
        [b'u', ..] => Some("char16_t"),
        [b'U', ..] => Some("char32_t"),
        _ => None,
    }
}

/// Reads `L"text"`, `"text"s` or `"text"sv`.
fn string(ex: &mut Extractor) -> Option<NodeId> {
    let next = ex.cursor.at + 1;
    if ex.cursor.kind(next) == Kind::Name && ex.cursor.tokens.touches_previous(next) {
        let class = match ex.cursor.tokens.text(next) {
            "s" => Some("string"),
            "sv" => Some("string_view"),
            suffix if suffix.starts_with('_') => None,
            _ => return None,
        };
        ex.cursor.at += 2;
        let class = class.map_or(NodeId::UNKNOWN, |class| ex.emit(Expression::Primitive(Name::of(class))));
        return Some(temporary(ex, class));
    }
    let of = ex.emit(Expression::Primitive(Name::of(wide_character(ex.cursor.text())?)));
    while ex.cursor.eat(Kind::String) {}
    let pointer = ex.emit(Expression::Qualified { of, is_const: true, pointers: 1, reference: Reference::None });
    Some(temporary(ex, pointer))
}

/// A new value of this type.
pub fn temporary(ex: &mut Extractor, of: NodeId) -> NodeId {
    let value = ex.derive(of, Expression::Instance);
    ex.exactly(Operator::Cast, value)
}
