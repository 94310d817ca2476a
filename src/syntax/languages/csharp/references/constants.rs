//! Reads C#'s numbers and constants, whose values decide their types and the types that they convert to.

use super::literal;
use crate::base::{Constant, Expression, NodeId, Reference};
use crate::syntax::references::{Extractor, typed_declarations};
use crate::syntax::token::Kind;

pub fn emit(ex: &mut Extractor, constant: Constant) -> NodeId {
    ex.emit(Expression::Literal(constant.name()))
}

pub fn of(ex: &Extractor, node: NodeId) -> Option<Constant> {
    if let Expression::Literal(name) = ex.facts.expression(node) { Constant::named(name) } else { None }
}

/// Reads a number. With `is_negative`, a minus stood before it.
pub fn number(ex: &mut Extractor, is_negative: bool) -> NodeId {
    let (text, is_float) = (ex.cursor.text(), ex.cursor.peek() == Kind::Float);
    ex.cursor.at += 1;
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [.., b'f' | b'F'] => return literal(ex, "float"),
        [.., b'm' | b'M'] => return literal(ex, "decimal"),
        [.., b'd' | b'D'] => return literal(ex, "double"),
        _ if is_float => return literal(ex, "double"),
        digits => (10, digits),
    };
    let (mut value, mut is_unsigned, mut is_long) = (0_i128, false, false);
    for &byte in digits {
        match char::from(byte).to_digit(radix) {
            Some(digit) => value = value.saturating_mul(radix.into()).saturating_add(digit.into()),
            None if byte.eq_ignore_ascii_case(&b'u') => is_unsigned = true,
            None => is_long |= byte.eq_ignore_ascii_case(&b'l'),
        }
    }
    let value = if is_negative { -value } else { value };
    match i32::try_from(value) {
        Ok(value) if !is_unsigned && !is_long => emit(ex, Constant::of(value)),
        _ if !is_long && u32::try_from(value).is_ok() => literal(ex, "uint"),
        _ if is_negative || (!is_unsigned && i64::try_from(value).is_ok()) => literal(ex, "long"),
        _ => literal(ex, "ulong"),
    }
}

/// The type of a `const int`.
pub fn marked(ex: &mut Extractor, int: NodeId) -> NodeId {
    ex.emit(Expression::Qualified { of: int, is_const: true, pointers: 0, reference: Reference::None })
}

/// Reads `const int a = 1, b = 2`, and says whether that starts here.
pub fn declaration(ex: &mut Extractor) -> bool {
    if ex.cursor.text() != "const" || ex.cursor.tokens.text(ex.cursor.at + 1) != "int" {
        return false;
    }
    ex.cursor.at += 1;
    let int = ex.token_as(Expression::Primitive(ex.cursor.name()));
    let declared = marked(ex, int);
    while ex.cursor.peek() == Kind::Name {
        let name = ex.cursor.name();
        ex.cursor.at += 1;
        typed_declarations::variable(ex, name, declared);
        ex.cursor.eat(Kind::Comma);
    }
    true
}
