//! Outlines of JavaScript and TypeScript, where a function is often a value.

use super::function_values::{is_argument_arrow, is_function_value_opener, is_method_body};
use super::keywords;
use crate::syntax::language::Keyword;
use crate::syntax::outline::{BraceHooks, Marker, Writer};
use crate::syntax::token::{Kind, Tokens};

/// The dialects differ only in the syntax that needs a stand-in.
pub struct EcmascriptBraces {
    pub stand_in: fn(&mut Writer, usize) -> Option<usize>,
}

impl BraceHooks for EcmascriptBraces {
    #[inline]
    fn mark_token(&self, marker: &mut Marker, at: usize) -> Option<usize> {
        let may_be_definition = match marker.tokens.kind(at) {
            Kind::OpenBrace => marker.tokens.mate(at) > at && is_method_body(marker, at),
            Kind::FatArrow => !is_argument_arrow(marker, at),
            _ => false,
        };
        if may_be_definition {
            marker.keep_enclosing();
        }
        None
    }

    fn may_open_definition(&self, marker: &mut Marker, word: usize) -> bool {
        !is_function_value_opener(marker, word)
    }

    fn stand_in(&self, writer: &mut Writer, at: usize) -> Option<usize> {
        (self.stand_in)(writer, at).or_else(|| keyword_as_name(writer, at))
    }

    fn line_break(&self, tokens: &Tokens, at: usize) -> &'static str {
        if starts_generic_signature(tokens, at) { ";\n" } else { "\n" }
    }

    fn can_be_emptied(&self, writer: &Writer, open: usize) -> bool {
        let tokens = writer.tokens;
        let is_before_arrow = || tokens.bytes(open) == b"(" && tokens.kind(tokens.after(open)) == Kind::FatArrow;
        match (tokens.kind_before(open), tokens.kind(open)) {
            // An array literal.
            (Kind::Assign | Kind::OpenParen, Kind::OpenSquare) => true,
            // `import("file")` needs its argument.
            (Kind::Keyword(Keyword::Import), Kind::OpenParen) => false,
            (Kind::Name, Kind::OpenParen) if is_import_by_require(tokens, open) => false,
            (Kind::Greater, Kind::OpenParen) if is_operand_of_cast(tokens, open) => false,
            (Kind::Name | Kind::Greater | Kind::CloseSquare, _) => writer.is_block_or_argument_list(open),
            _ => writer.is_block_or_argument_list(open) || is_before_arrow(),
        }
    }

    /// Type arguments and parameters, tuples and arrays, and the lists that no name stands before.
    fn group_to_cut_out(&self, writer: &Writer, open: usize) -> Option<(usize, &'static str)> {
        let tokens = writer.tokens;
        let (previous, close) = (tokens.kind_before(open), tokens.mate(open));
        match tokens.bytes(open) {
            b"<" if previous == Kind::Name && tokens.touches_previous(open) || opens_signature(tokens, open) => {
                Some((tokens.after_angles(open)? - 1, "a"))
            }
            b"(" if previous == Kind::CloseParen && tokens.touches_previous(open) => Some((close, "")),
            b"(" if tokens.kind(close + 1) == Kind::Colon
                && !matches!(previous, Kind::Question | Kind::FatArrow | Kind::Pipe) =>
            {
                Some((close, ""))
            }
            b"[" if matches!(previous, Kind::Colon | Kind::FatArrow) => Some((close, "")),
            _ => None,
        }
    }
}

/// `import name = require("file")`
fn is_import_by_require(tokens: &Tokens, open: usize) -> bool {
    tokens.bytes(open - 1) == b"require" && matches!(tokens.bytes(open.wrapping_sub(4)), b"import" | b"type")
}

/// `<Type>(value)`, as against `call<Type>(value)` and `<T>(parameter: T) => result`.
fn is_operand_of_cast(tokens: &Tokens, open: usize) -> bool {
    // Bounds the search back over the type, in tokens outside brackets.
    const LONGEST: usize = 40;
    if matches!(tokens.kind(tokens.after(open)), Kind::FatArrow | Kind::Colon) {
        return false;
    }
    let mut depth = 0;
    let backwards = std::iter::successors(Some(open - 1), |&at| tokens.mate(at).min(at).checked_sub(1));
    let less = backwards.take(LONGEST).find(|&at| {
        depth += i32::from(tokens.kind(at) == Kind::Greater) - i32::from(tokens.kind(at) == Kind::Less);
        depth == 0
    });
    less.is_some_and(|less| {
        matches!(
            tokens.kind_before(less),
            Kind::Assign
                | Kind::OpenParen
                | Kind::OpenSquare
                | Kind::Comma
                | Kind::Colon
                | Kind::FatArrow
                | Kind::Logical
                | Kind::Keyword(Keyword::Return)
        )
    })
}

/// Without a semicolon, the parser takes the `<T>` of `<T>(x: T): T` for arguments of the type on the line above.
fn starts_generic_signature(tokens: &Tokens, at: usize) -> bool {
    let follows_type = || match tokens.kind_before(at) {
        Kind::Greater | Kind::CloseSquare | Kind::CloseBrace | Kind::String => true,
        Kind::Name | Kind::Keyword(_) => {
            matches!(
                tokens.kind_before(at - 1),
                Kind::Colon | Kind::Dot | Kind::Pipe | Kind::Ampersand | Kind::FatArrow
            ) || matches!(tokens.bytes(at.wrapping_sub(2)), b"is" | b"keyof" | b"typeof")
        }
        _ => false,
    };
    tokens.kind(at) == Kind::Less && follows_type() && opens_signature(tokens, at)
}

/// `<T>(`
fn opens_signature(tokens: &Tokens, less: usize) -> bool {
    tokens.after_angles(less).is_some_and(|end| tokens.kind(end) == Kind::OpenParen)
}

/// The parser cannot read every keyword that is a name, nor `import("file").Type[]`.
fn keyword_as_name(writer: &mut Writer, at: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let is_import = tokens.kind(at + 1) == Kind::OpenParen && tokens.bytes(at) == b"import";
    let end = if keywords::is_name(tokens, at) {
        at + 1
    } else if is_import && !writer.holds_definition(at + 1) {
        tokens.after(at + 1)
    } else {
        return None;
    };
    writer.out.put("a", at..end);
    Some(end)
}
