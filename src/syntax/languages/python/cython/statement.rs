//! Reads one line that declares something in the manner of C.

use std::ops::Range;

use super::declarator::{Declarator, base_type, declarator, is_name};
use crate::syntax::references::Cursor;
use crate::syntax::token::{Kind, Tokens};

pub const KEYWORDS: [&str; 3] = ["cdef", "cpdef", "ctypedef"];
const MODIFIERS: [&str; 6] = ["extern", "public", "readonly", "api", "inline", "packed"];

/// What the lines of a block are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Members {
    /// Python's statements, and those that start with a keyword such as `cdef`.
    #[default]
    Python,
    /// The same, and `property` blocks.
    OfExtensionType,
    /// Declarations that need no keyword.
    Declarations,
    EnumItems,
    /// The alternatives of a fused type.
    Types,
}

/// Each `colon` is the token before the body. A part that is absent is empty.
pub enum Statement {
    Python,
    /// It defines nothing: an alternative of a fused type, or a C++ constructor without a name.
    Empty,
    /// It is no Cython, and may be a piece of a template.
    Unreadable,
    /// `cdef:` or `cdef extern from "a.h":`
    Block {
        colon: usize,
    },
    /// An extension type, a struct, a union, a C++ class or an enum. Only an enum may lack a name.
    Class(Class),
    /// A `ctypedef`, or a class that is only announced.
    Alias {
        base: Range<usize>,
        name: Range<usize>,
    },
    Fused {
        name: usize,
    },
    Property {
        name: usize,
    },
    Function {
        base: Range<usize>,
        declarator: Declarator,
        colon: usize,
    },
    /// Variables and prototypes.
    Declarations {
        base: Range<usize>,
        declarators: Vec<Declarator>,
    },
    EnumItems,
    Include,
}

pub struct Class {
    pub name: Range<usize>,
    pub type_parameters: Range<usize>,
    pub supertypes: Range<usize>,
    pub colon: usize,
    pub members: Members,
}

/// Reads the line, which stands among such `members`.
pub fn read(tokens: &Tokens, line: Range<usize>, members: Members) -> Statement {
    let mut cursor = Cursor { tokens, at: line.start, end: line.end };
    let second = cursor.ahead(1);
    match (cursor.text(), members) {
        // Tempita's `{{for ...}}`. As an expression, it would be a set of sets, which cannot be made.
        ("{", _) if second == Kind::OpenBrace => Statement::Unreadable,
        ("pass" | "IF" | "ELIF" | "ELSE", _) => Statement::Python,
        _ if cursor.peek() == Kind::String => Statement::Python,
        ("DEF", _) if second == Kind::Name => {
            cursor.at += 1;
            declarations(&mut cursor)
        }
        ("include", _) if second == Kind::String => Statement::Include,
        ("property", Members::OfExtensionType) if second.is_word() && cursor.ahead(2) == Kind::Colon => {
            Statement::Property { name: line.start + 1 }
        }
        (_, Members::EnumItems) => Statement::EnumItems,
        (_, Members::Types) => Statement::Empty,
        (word, _) if members == Members::Declarations || KEYWORDS.contains(&word) => c_statement(&mut cursor),
        _ => Statement::Python,
    }
}

fn c_statement(cursor: &mut Cursor) -> Statement {
    let is_typedef = cursor.text() == "ctypedef";
    cursor.at += usize::from(KEYWORDS.contains(&cursor.text()));
    while MODIFIERS.contains(&cursor.text()) && !matches!(cursor.ahead(1), Kind::End | Kind::Comma | Kind::Assign) {
        cursor.at += 1;
    }
    let is_named = is_name(cursor, cursor.at + 1);
    match cursor.text() {
        ":" | "from" | "import" | "nogil" => {
            cursor.find_kind(Kind::Colon).map_or(Statement::Unreadable, |colon| Statement::Block { colon })
        }
        "class" => class(cursor, Members::OfExtensionType),
        "struct" | "union" | "cppclass" if is_named => class(cursor, Members::Declarations),
        "enum" => class(cursor, Members::EnumItems),
        "fused" if is_named && cursor.ahead(2) == Kind::Colon => Statement::Fused { name: cursor.at + 1 },
        _ if is_typedef => {
            let (base, declarator) = (base_type(cursor), declarator(cursor));
            if declarator.name.is_empty() || !is_at_end(cursor) {
                return Statement::Unreadable;
            }
            let is_function = declarator.is_nested || !declarator.parameters.is_empty();
            Statement::Alias { base: if is_function { 0..0 } else { base }, name: declarator.name }
        }
        _ => declarations(cursor),
    }
}

fn is_at_end(cursor: &mut Cursor) -> bool {
    cursor.eat(Kind::Semicolon);
    !cursor.has_more()
}

/// Reads from the word `class`, `struct` or the like on.
fn class(cursor: &mut Cursor, members: Members) -> Statement {
    let is_enum = members == Members::EnumItems;
    cursor.at += 1;
    cursor.at += usize::from(is_enum && matches!(cursor.text(), "class" | "struct"));
    // An outside type is named with its module, and may get another name here.
    while cursor.ahead(1) == Kind::Dot || cursor.tokens.text(cursor.at + 1) == "as" {
        cursor.at += 2;
    }
    let name = cursor.at..cursor.at + usize::from(is_name(cursor, cursor.at));
    cursor.at = name.end;
    cursor.eat(Kind::String);
    let mut group = |kind| {
        let start = cursor.at;
        if cursor.peek() == kind {
            cursor.skip();
        }
        start..cursor.at
    };
    // An extension type has its names in C between square brackets, and an enum its type of number between round ones.
    let type_parameters = if members == Members::Declarations { group(Kind::OpenSquare) } else { 0..0 };
    let bases = group(Kind::OpenParen);
    group(Kind::OpenSquare);
    cursor.at += usize::from(cursor.text() == "nogil");
    let supertypes = if is_enum { 0..0 } else { bases };
    if cursor.peek() == Kind::Colon && (is_enum || !name.is_empty()) {
        Statement::Class(Class { name, type_parameters, supertypes, colon: cursor.at, members })
    } else if is_at_end(cursor) && !name.is_empty() {
        Statement::Alias { base: 0..0, name }
    } else {
        Statement::Unreadable
    }
}

/// Reads a function, or `type a = 1, *b, c(int)`.
fn declarations(cursor: &mut Cursor) -> Statement {
    let (base, mut declarators) = (base_type(cursor), Vec::new());
    loop {
        let mut declarator = declarator(cursor);
        let is_function = !declarator.parameters.is_empty();
        if declarator.name.is_empty() {
            return if is_function && is_at_end(cursor) { Statement::Empty } else { Statement::Unreadable };
        }
        if is_function && declarators.is_empty() && cursor.peek() == Kind::Colon {
            return Statement::Function { base, declarator, colon: cursor.at };
        }
        if cursor.eat(Kind::Assign) {
            let Some(value) = cursor.tokens.split_at_commas(cursor.rest()).next() else { return Statement::Unreadable };
            cursor.at = value.end;
            declarator.value = value;
        }
        declarators.push(declarator);
        let has_comma = cursor.eat(Kind::Comma);
        if is_at_end(cursor) {
            return Statement::Declarations { base, declarators };
        }
        if !has_comma {
            return Statement::Unreadable;
        }
    }
}
