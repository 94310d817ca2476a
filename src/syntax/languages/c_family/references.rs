//! The declarations that C and C++ share.

use crate::base::{DefinitionKind, Expression, NodeId, Signature};
use crate::syntax::references::{Cursor, Extractor};
use crate::syntax::token::Kind;

/// A type holds `::` and the marks of pointers and references, and never a dot.
pub fn continues_type(cursor: &Cursor, at: usize) -> bool {
    matches!(cursor.kind(at), Kind::Scope | Kind::Star | Kind::Ampersand | Kind::Logical)
}

/// Adds the brackets of an array, which follow a definition's name, to its type.
pub fn add_array_brackets(ex: &mut Extractor, index: usize, signature: &mut Signature) {
    if matches!(ex.parsed.definitions[index].kind, DefinitionKind::Variable | DefinitionKind::Type) {
        let (tokens, mut at) = (ex.cursor.tokens, ex.parsed.shapes[index].name.end);
        while tokens.kind(at) == Kind::OpenSquare && tokens.kind(at + 1) != Kind::OpenSquare {
            signature.declared = ex.derive(signature.declared, Expression::Array);
            at = tokens.after(at);
        }
    }
}

/// Reads `Type (*name)(parameters)`, whose type ends at `open`, and says whether that stands there.
pub fn function_pointer(ex: &mut Extractor, open: usize) -> bool {
    use Kind::{CloseParen, Name, OpenParen, Star};
    let found =
        (open..).zip([OpenParen, Star, Name, CloseParen, OpenParen]).all(|(at, kind)| ex.cursor.kind(at) == kind);
    if found {
        ex.locals.declare(ex.cursor.name_at(open + 2), NodeId::UNKNOWN);
        ex.cursor.at = ex.cursor.tokens.after(open + 4);
    }
    found
}
