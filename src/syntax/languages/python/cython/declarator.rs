//! Reads `type name`, where either may be as involved as in C, and the type may be absent.

use std::ops::Range;

use crate::syntax::references::Cursor;
use crate::syntax::token::Kind;

const SIGNS_AND_LENGTHS: [&str; 4] = ["signed", "unsigned", "short", "long"];
const NUMBERS: [&str; 4] = ["char", "int", "float", "double"];
const QUALIFIERS: [&str; 2] = ["const", "volatile"];
const CALLING_CONVENTIONS: [&str; 3] = ["__stdcall", "__cdecl", "__fastcall"];

/// One of the names that a statement declares. A part that is absent is empty.
#[derive(Default)]
pub struct Declarator {
    pub name: Range<usize>,
    /// With their brackets. A pointer to a function has none.
    pub parameters: Range<usize>,
    /// Its name stands in brackets, as that of a pointer to a function does, so the type before it is not its own.
    pub is_nested: bool,
    pub value: Range<usize>,
}

/// Reads the type that a declaration starts with, and gives its tokens without qualifiers. They are none in `f(x)`.
pub fn base_type(cursor: &mut Cursor) -> Range<usize> {
    while QUALIFIERS.contains(&cursor.text()) && (cursor.ahead(1).is_word() || cursor.ahead(1) == Kind::OpenParen) {
        cursor.at += 1;
    }
    let start = cursor.at;
    while SIGNS_AND_LENGTHS.contains(&cursor.text()) {
        cursor.at += 1;
    }
    if NUMBERS.contains(&cursor.text()) {
        cursor.at += 1;
    }
    if cursor.at > start {
        cursor.at += usize::from(cursor.text() == "complex");
    } else if cursor.peek() == Kind::OpenParen || (cursor.peek() == Kind::Name && is_type_name(cursor)) {
        cursor.skip();
    } else {
        return start..start;
    }
    loop {
        match cursor.peek() {
            Kind::OpenSquare => cursor.skip(),
            Kind::Dot if cursor.ahead(1).is_word() => cursor.at += 2,
            _ => return start..cursor.at,
        }
    }
}

/// Whether more than a declarator follows the name at the cursor.
fn is_type_name(cursor: &Cursor) -> bool {
    let second = cursor.tokens.text(cursor.at + 2);
    match cursor.ahead(1) {
        _ if cursor.text() == "operator" => false,
        Kind::Dot | Kind::OpenSquare | Kind::Star | Kind::Ampersand | Kind::Logical => true,
        Kind::OpenParen => matches!(second, "*" | "&") || CALLING_CONVENTIONS.contains(&second),
        _ => is_name(cursor, cursor.at + 1),
    }
}

/// Cython reserves fewer words than Python.
pub fn is_name(cursor: &Cursor, at: usize) -> bool {
    match cursor.kind(at) {
        Kind::Keyword(_) => matches!(cursor.tokens.text(at), "None" | "True" | "False" | "async" | "await" | "as"),
        kind => kind == Kind::Name,
    }
}

/// Reads a declarator up to its `=`, `:` or `,`. A parameter's may lack a name.
pub fn declarator(cursor: &mut Cursor) -> Declarator {
    let mut declarator = Declarator::default();
    // Where the outermost brackets around the name end, and whether the innermost hold a `*` before it.
    let (mut after_brackets, mut is_pointer) = (None, false);
    loop {
        match cursor.peek() {
            Kind::Star | Kind::Ampersand | Kind::Logical => is_pointer = true,
            Kind::OpenParen if opens_declarator(cursor) => {
                after_brackets.get_or_insert(cursor.after_group());
                is_pointer = false;
            }
            Kind::Name if is_pointer && matches!(cursor.text(), "const" | "restrict") => {}
            Kind::Name if CALLING_CONVENTIONS.contains(&cursor.text()) => {}
            _ => break,
        }
        cursor.at += 1;
    }
    declarator.name = name(cursor);
    // The name that it has in C.
    cursor.eat(Kind::String);
    // The parameters of a template, or the size of an array.
    while cursor.peek() == Kind::OpenSquare {
        cursor.skip();
    }
    if after_brackets.is_some() && !is_pointer {
        cursor.eat(Kind::CloseParen);
    }
    if cursor.peek() == Kind::OpenParen {
        declarator.parameters = cursor.at..cursor.after_group();
    }
    declarator.is_nested = after_brackets.is_some();
    cursor.at = cursor.at.max(after_brackets.unwrap_or(0));
    skip_suffixes(cursor);
    declarator
}

/// Whether the bracket holds a declarator, and no parameters.
fn opens_declarator(cursor: &Cursor) -> bool {
    matches!(cursor.ahead(1), Kind::Star | Kind::Ampersand | Kind::Logical | Kind::OpenParen)
        || CALLING_CONVENTIONS.contains(&cursor.tokens.text(cursor.at + 1))
}

fn name(cursor: &mut Cursor) -> Range<usize> {
    let start = cursor.at;
    if !is_name(cursor, start) {
        return start..start;
    }
    cursor.at += 1;
    if cursor.tokens.text(start) == "operator" {
        cursor.at = end_of_operator(cursor).unwrap_or(cursor.at);
    }
    start..cursor.at
}

/// The end of the sign that starts at the cursor, if parameters or those of a template follow it. A sign such as `<<` or
/// `()` is two tokens.
fn end_of_operator(cursor: &Cursor) -> Option<usize> {
    let opens_list = |&end: &usize| matches!(cursor.kind(end), Kind::OpenParen | Kind::OpenSquare);
    if cursor.peek().is_opener() && !cursor.group().is_empty() {
        return None;
    }
    [cursor.at + 1, cursor.at + 2].into_iter().find(opens_list)
}

/// Steps over brackets, and over what a function says of exceptions and of the global interpreter lock.
fn skip_suffixes(cursor: &mut Cursor) {
    loop {
        match cursor.text() {
            "(" | "[" | "nogil" | "noexcept" | "const" => cursor.skip(),
            "with" if cursor.tokens.text(cursor.at + 1) == "gil" => cursor.at += 2,
            "except" | "->" => {
                let is_end = |_, kind| matches!(kind, Kind::Colon | Kind::Comma | Kind::Assign | Kind::Semicolon);
                cursor.at = cursor.find(is_end).unwrap_or(cursor.end);
            }
            _ => return,
        }
    }
}
