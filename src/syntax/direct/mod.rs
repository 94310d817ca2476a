//! What direct parsers share. A direct parser builds the tree that tree-sitter would, many times faster.
//!
//! It reads valid code only, by recursive descent, and declines a file at the first thing that it does not know. The
//! generic tier then asks tree-sitter, which also recovers from errors. So every rule gives `None` to decline, and
//! follows the rule of tree-sitter's grammar whose node it builds.
//!
//! A literal has no children here but the code that is interpolated in it. Apart from that, the trees differ only where
//! tree-sitter rejects or misreads valid code, as when it takes PHP's constant `E1` for a number.

mod parser;
mod rules;
mod vocabulary;

pub use parser::{Parser, Start};
pub use rules::Rule;
pub use vocabulary::Numbers;
pub(super) use vocabulary::{named_as_in_queries, tokens};

/// A language's vocabulary and lexer. A value holds what its parser must remember.
pub trait Grammar: Default {
    type Token: Copy + PartialEq + Into<usize>;
    type Kind: Copy + Into<usize>;
    type Field: Copy + Into<usize>;

    /// A token that no rule takes.
    const UNKNOWN: Self::Token;

    fn numbers() -> &'static Numbers;

    /// The first token of code from this byte on. `after` is the sign or keyword that ends there, if one does.
    fn advance(parser: &mut Parser<Self>, from: usize, after: Option<Self::Token>) -> Lexeme<Self::Token>;
}

#[derive(Clone, Copy)]
pub struct Lexeme<T> {
    pub token: T,
    pub start: usize,
    pub end: usize,
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Names beyond ASCII are left to tree-sitter.
pub fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub fn end_of_name(text: &[u8], from: usize) -> usize {
    end_of(text, from, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub fn end_of(text: &[u8], from: usize, belongs: impl Fn(u8) -> bool) -> usize {
    text[from..].iter().position(|&byte| !belongs(byte)).map_or(text.len(), |length| from + length)
}

/// One underscore may stand between two digits.
pub fn end_of_digits(text: &[u8], mut at: usize, radix: u32) -> usize {
    let is_digit = |at: usize| text.get(at).is_some_and(|&byte| char::from(byte).is_digit(radix));
    while is_digit(at) {
        at += if text.get(at + 1) == Some(&b'_') && is_digit(at + 2) { 2 } else { 1 };
    }
    at
}

/// The end of the exponent that starts here, if one does.
pub fn end_of_exponent(text: &[u8], at: usize) -> usize {
    match text[at..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end_of_digits(text, at + 1, 10),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end_of_digits(text, at + 2, 10),
        _ => at,
    }
}

/// The longest operator or bracket that starts here, and its end.
#[inline]
pub fn sign<T>(text: &[u8], start: usize, spelled: impl Fn(&[u8]) -> Option<T>) -> Option<(T, usize)> {
    let can_continue = |byte: &&u8| matches!(byte, b'<'..=b'?' | b'+' | b'-' | b'*' | b'.' | b':' | b'&' | b'|' | b'~');
    let longest = 1 + text[start + 1..].iter().take(2).take_while(can_continue).count();
    (start + 1..=start + longest).rev().find_map(|end| Some((spelled(&text[start..end])?, end)))
}
