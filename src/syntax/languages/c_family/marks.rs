//! What tells apart the types of C and C++ that have the same members: `const`, pointers, references and widths.

use std::ops::Range;

use crate::base::{DefinitionKind, Expression, Name, NodeId, Reference};
use crate::syntax::language::Keyword;
use crate::syntax::references::Extractor;
use crate::syntax::token::Kind;

/// Reads the `const`, `*` and `&` after a type, and adds them to it with the `const` among its prefixes.
pub fn marked_type(ex: &mut Extractor, of: NodeId, prefixes: Range<usize>) -> NodeId {
    let tokens = ex.cursor.tokens;
    let is_const_word = |at: usize| matches!(tokens.bytes(at), b"const" | b"constexpr");
    // After a macro, as in `API const T`, the `const` has been read as that macro's.
    let mut is_const = (prefixes.start.saturating_sub(1)..prefixes.end).any(is_const_word);
    // A `mutable` field stays writable in a `const` object, as what a reference names does.
    let is_mutable = (prefixes.start.saturating_sub(1)..prefixes.end).any(|at| tokens.bytes(at) == b"mutable");
    let (mut pointers, mut reference) = (0u8, if is_mutable { Reference::Lvalue } else { Reference::None });
    loop {
        match ex.cursor.peek() {
            Kind::Keyword(Keyword::Modifier) => is_const |= pointers == 0 && is_const_word(ex.cursor.at),
            Kind::Star => pointers = pointers.saturating_add(1),
            Kind::Ampersand => reference = Reference::Lvalue,
            Kind::Logical => reference = Reference::Rvalue,
            _ => break,
        }
        ex.cursor.at += 1;
    }
    if is_const || pointers > 0 || reference != Reference::None {
        ex.derive(of, |of| Expression::Qualified { of, is_const, pointers, reference })
    } else {
        of
    }
}

/// Whether the cursor is in the body of a function, which no other file sees.
pub fn is_in_body(ex: &Extractor) -> bool {
    ex.facts.definition().map(|index| index as usize).is_some_and(|index| {
        ex.parsed.definitions[index].kind == DefinitionKind::Function
            && ex.parsed.shapes[index].body.contains(&ex.cursor.at)
    })
}

/// Reads the words of a built-in type, and gives its usual spelling: `unsigned long` for `long unsigned int`.
pub fn built_in_type(ex: &mut Extractor) -> NodeId {
    let (mut sign, mut longs, mut base) = ("", 0, "int");
    while ex.cursor.peek() == Kind::Keyword(Keyword::Primitive) || ex.cursor.text() == "__int64" {
        match ex.cursor.text() {
            word @ ("signed" | "unsigned") => sign = word,
            "long" => longs += 1,
            "int" => {}
            word => base = word,
        }
        ex.cursor.at += 1;
    }
    let spelling = match (sign, longs, base) {
        ("signed", _, "char") => "signed char",
        ("unsigned", _, "char") => "unsigned char",
        ("unsigned", _, "short") => "unsigned short",
        ("unsigned", _, "__int64") => "uint64_t",
        ("unsigned", 0, _) => "unsigned",
        ("unsigned", 1, _) => "unsigned long",
        ("unsigned", ..) => "unsigned long long",
        (_, 1, "double") => "long double",
        (_, 0, _) => base,
        (_, 1, _) => "long",
        _ => "long long",
    };
    ex.emit(Expression::Primitive(Name::of(spelling)))
}
