//! Tells where a keyword is only a name, as in `type.Slot`, `[symbol: T]` and `let using`. The parsers know many such
//! places, but not all.

use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

/// Whether the token is a keyword that the parser may get as a plain name instead.
pub fn is_name(tokens: &Tokens, at: usize) -> bool {
    if !tokens.kind(at).is_word() || tokens.kind_before(at) == Kind::Dot {
        return false;
    }
    let next = tokens.kind(at + 1);
    let opens_declaration =
        || (next.is_word() || next == Kind::String) && !tokens.starts_line(at + 1) && !is_operator_word(tokens, at + 1);
    match tokens.bytes(at) {
        b"symbol" => tokens.bytes(at.wrapping_sub(1)) != b"unique",
        b"any" | b"boolean" | b"never" | b"number" | b"object" | b"string" | b"unknown" => true,
        // These are keywords only before the name of what they declare.
        b"using" | b"interface" | b"namespace" | b"module" => !opens_declaration() || stands_as_name(tokens, at),
        b"type" if matches!(next, Kind::Less | Kind::OpenSquare | Kind::Pipe | Kind::Ampersand) => true,
        b"abstract" if matches!(next, Kind::Operator | Kind::OpenParen) || tokens.starts_line(at + 1) => true,
        b"abstract" | b"asserts" if next == Kind::Less || tokens.kind(at + 2) == Kind::CloseSquare => true,
        b"abstract" | b"declare" if next == Kind::OpenSquare => tokens.mate(at + 1) == at + 3 && is_indexed(tokens, at),
        b"abstract" | b"accessor" | b"as" | b"asserts" | b"async" | b"declare" | b"from" | b"get" | b"implements"
        | b"infer" | b"is" | b"keyof" | b"of" | b"override" | b"private" | b"protected" | b"public" | b"readonly"
        | b"satisfies" | b"set" | b"static" | b"type" | b"unique" => stands_as_name(tokens, at),
        b"await" | b"let" | b"undefined" | b"yield" => {
            matches!(next, Kind::Dot | Kind::FatArrow)
                || is_label(tokens, at)
                || is_declared(tokens, at)
                || is_guarded(tokens, at)
        }
        // `a in (b)` is an operation, so only a field can be told.
        b"in" | b"instanceof" => is_label(tokens, at) || matches!(next, Kind::Assign | Kind::Semicolon),
        // A method. The type `import("file")` always holds a string.
        b"import" if next == Kind::OpenParen => {
            matches!(tokens.kind(tokens.after(at + 1)), Kind::OpenBrace | Kind::Colon)
                && tokens.kind(at + 2) != Kind::String
        }
        b"import" if next == Kind::Less => true,
        b"const" | b"false" | b"function" | b"import" | b"new" | b"null" | b"this" | b"true" | b"typeof" | b"void" => {
            matches!(tokens.kind_before(at), Kind::OpenSquare | Kind::Comma | Kind::Ellipsis) && is_label(tokens, at)
        }
        _ => false,
    }
}

/// The text with a plain name of the same length in the place of each such keyword.
pub fn with_plain_names(tokens: &Tokens) -> String {
    let (mut text, mut copied) = (String::with_capacity(tokens.text.len()), 0);
    for token in (0..tokens.len()).filter(|&at| is_name(tokens, at)).map(|at| &tokens.list[at]) {
        text.extend([&tokens.text[copied..token.start as usize], "_"]);
        copied = token.start as usize + 1;
    }
    text + &tokens.text[copied..]
}

fn stands_as_name(tokens: &Tokens, at: usize) -> bool {
    let ends_operand = match tokens.kind(at + 1) {
        Kind::Dot | Kind::Comma | Kind::Semicolon | Kind::Colon | Kind::Question | Kind::Assign | Kind::FatArrow => {
            true
        }
        Kind::Greater | Kind::Comparison | Kind::Logical | Kind::End => true,
        next => next.is_closer(),
    };
    // `import type from from "file"` and `for (of of all)`
    let is_repeated = || match tokens.bytes(at) {
        b"from" => tokens.bytes(at + 1) == b"from" && tokens.kind(at + 2) == Kind::String,
        _ => tokens.kind_before(at) == Kind::OpenParen && tokens.bytes(at + 1) == b"of",
    };
    // `as` and `satisfies` follow an operand, and are names where one must start.
    let starts_operand = || {
        matches!(tokens.bytes(at), b"as" | b"satisfies")
            && matches!(tokens.kind_before(at), Kind::OpenParen | Kind::Assign | Kind::Ellipsis)
    };
    ends_operand || is_declared(tokens, at) || is_guarded(tokens, at) || is_repeated() || starts_operand()
}

/// `name:`, `name?:` or `name!:`
fn is_label(tokens: &Tokens, at: usize) -> bool {
    let marks = usize::from(matches!(tokens.kind(at + 1), Kind::Question | Kind::Bang));
    tokens.kind(at + 1 + marks) == Kind::Colon
}

/// `name[0] =`, which is no member with a computed name.
fn is_indexed(tokens: &Tokens, at: usize) -> bool {
    tokens.touches_previous(at + 1) && tokens.kind(at + 4) == Kind::Assign
}

/// Whether the word before it declares a name.
fn is_declared(tokens: &Tokens, at: usize) -> bool {
    let (keyword, next) = (at.wrapping_sub(1), tokens.kind(at + 1));
    // There the word before it is itself a name, or the `const` of a cast or of a type parameter.
    let before = tokens.bytes(keyword.wrapping_sub(1));
    let follows_name =
        matches!(before, b"." | b"as" | b"<" | b"," | b":" | b"import" | b"type" | b"const" | b"asserts");
    if follows_name && !(before == b"const" && tokens.bytes(keyword) == b"enum") || tokens.starts_line(at) {
        return false;
    }
    match tokens.bytes(keyword) {
        // `import { class as name }`
        _ if tokens.bytes(at) == b"as"
            && next.is_word()
            && matches!(tokens.kind(at + 2), Kind::Comma | Kind::CloseBrace) =>
        {
            false
        }
        b"const" | b"enum" | b"function" | b"var" => true,
        b"let" => before != b"=",
        b"class" => tokens.bytes(at) != b"implements" || next == Kind::OpenBrace,
        // Not `module as {}`.
        b"interface" | b"module" | b"namespace" | b"type" => {
            let starts_statement = tokens.starts_line(keyword) || matches!(before, b"export" | b"declare");
            starts_statement && matches!(next, Kind::OpenBrace | Kind::Less | Kind::Dot)
        }
        _ => false,
    }
}

/// The subject of `name is Type`.
fn is_guarded(tokens: &Tokens, at: usize) -> bool {
    tokens.bytes(at + 1) == b"is"
        && tokens.bytes(at + 2) != b"is"
        && matches!(tokens.bytes(at.wrapping_sub(1)), b":" | b"=>" | b"asserts")
}

fn is_operator_word(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        Kind::Keyword(Keyword::In | Keyword::Instanceof) => true,
        _ => matches!(tokens.bytes(at), b"as" | b"of" | b"satisfies" | b"is") && !is_declared(tokens, at),
    }
}
