//! Names that a macro makes, as in `struct FN(Table)` or `int FN(count) = 0`. The whole call is the name.

use std::ops::Range;

use memchr::memmem;

use super::declarator::{is_builtin_attribute, is_macro_like};
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

/// How many bytes before and after a call are searched for another use of its macro.
const NEARBY: usize = 16 * 1024;
/// A macro stands for an attribute if a word of its name ends in one of these.
const ATTRIBUTE_WORDS: [&str; 12] = [
    "ALIGN",
    "ALIGNED",
    "ALIGNAS",
    "ALIGNMENT",
    "PACK",
    "PACKED",
    "ATTR",
    "ATTRS",
    "ATTRIBUTE",
    "DEPRECATED",
    "SECTION",
    "DECLSPEC",
];

/// Whether a call that could make a name stands at `at`. It is no attribute, and each argument is a single word or
/// another call.
pub fn may_make_name(tokens: &Tokens, at: usize) -> bool {
    let is_attribute = || {
        let (name, capitals) = (tokens.text(at), tokens.text(at).to_ascii_uppercase());
        let mut words = capitals.split(|letter: char| !letter.is_ascii_alphabetic());
        name.starts_with("__")
            || is_builtin_attribute(name)
            || words.any(|word| ATTRIBUTE_WORDS.iter().any(|it| word.ends_with(it)))
    };
    let is_part = |argument: Range<usize>| {
        let is_call = tokens.kind(argument.start + 1) == Kind::OpenParen && is_macro_like(tokens.text(argument.start));
        argument.len() == 1 || is_call && tokens.after(argument.start + 1) == argument.end
    };
    (tokens.kind(at), tokens.kind(at + 1)) == (Kind::Name, Kind::OpenParen)
        && matches!(tokens.kind(at + 2), Kind::Name | Kind::Keyword(Keyword::Primitive))
        && tokens.text(at + 2) != "void"
        && tokens.split_at_commas(tokens.inside(at + 1)).all(is_part)
        && !is_attribute()
}

/// Whether the call at `at` is the name of a variable or a type, and not a function with its parameters. The
/// declaration starts at `start`.
pub fn names_object(tokens: &Tokens, start: usize, at: usize) -> bool {
    let follows_members = tokens.kind_before(at) == Kind::CloseBrace && at > start;
    // As in `typedef struct name(Node) name(Node);`
    let repeats_tag = tokens.kind_before(at) == Kind::CloseParen
        && tokens.text(tokens.mate(at - 1).saturating_sub(1)) == tokens.text(at);
    if !(follows_members || repeats_tag || is_macro_like(tokens.text(at))) || !may_make_name(tokens, at) {
        return false;
    }
    let next = tokens.after(at + 1);
    match tokens.kind(next) {
        Kind::OpenSquare => tokens.kind(next + 1) != Kind::OpenSquare,
        Kind::Assign => {
            !matches!(tokens.text(next + 1), "default" | "delete") && (start..at).all(|at| tokens.text(at) != "virtual")
        }
        // `int GET(Key);` may as well be a prototype.
        Kind::Semicolon | Kind::Comma | Kind::CloseParen => follows_members || makes_names_nearby(tokens, at),
        _ => false,
    }
}

/// Whether the text around the token `at` defines that macro, or names a class or a function with it.
fn makes_names_nearby(tokens: &Tokens, at: usize) -> bool {
    let (text, name, offset) = (tokens.text.as_bytes(), tokens.bytes(at), tokens.list[at].start as usize);
    let nearby = &text[offset.saturating_sub(NEARBY)..text.len().min(offset + NEARBY)];
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    memmem::find_iter(nearby, name).any(|found| {
        let (before, after) = (&nearby[..found], &nearby[found + name.len()..]);
        let Some(arguments) = after.strip_prefix(b"(") else { return false };
        let length = arguments.iter().take_while(|byte| is_word(byte) || b", ".contains(byte)).count();
        let follows = |word: &str| before.trim_ascii_end().ends_with(word.as_bytes());
        !before.last().is_some_and(is_word)
            && (["define", "struct", "union", "enum"].into_iter().any(follows)
                || arguments[length..].starts_with(b")("))
    })
}
