//! Finds the next token of code. What stands in a string or outside the tags is read in `strings.rs`.

use memchr::{memchr_iter, memchr2, memchr3};

use super::{Lexeme, Token};
use crate::syntax::direct::{end_of, end_of_digits, end_of_exponent, end_of_name, is_space, sign, starts_name};

pub fn next(text: &[u8], from: usize) -> Lexeme {
    let start = end_of(text, from, is_space);
    let (token, end) = match text[start..] {
        [] => (Token::End, start),
        [b'$', first, ..] if starts_name(first) => (Token::Variable, end_of_name(text, start + 1)),
        [b'b' | b'B', b'\'' | b'"', ..] => (Token::Unknown, start),
        [first, ..] if starts_name(first) => word(text, start),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(text, start),
        [b'\'', ..] => single_quoted(text, start),
        [b'/', b'*', ..] => block_comment(text, start),
        [b'#', b'[', ..] => (Token::OpenAttribute, start + 2),
        [b'#', b'?', ..] => (Token::Unknown, start),
        [b'/', b'/', ..] | [b'#', ..] => (Token::Comment, end_of_line_comment(text, start)),
        _ => sign(text, start, Token::spelled).unwrap_or((Token::Unknown, start)),
    };
    Lexeme { token, start, end }
}

fn word(text: &[u8], start: usize) -> (Token, usize) {
    const FROM: &[u8] = b" from";
    let end = end_of_name(text, start);
    let mut room = [0; "require_once".len()];
    let Some(lower) = room.get_mut(..end - start) else { return (Token::Name, end) };
    lower.iter_mut().zip(&text[start..end]).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    let token = Token::spelled(lower).unwrap_or(Token::Name);
    if token == Token::Yield && end < text.len() && text[end..end_of_name(text, end + 1)].eq_ignore_ascii_case(FROM) {
        return (Token::YieldFrom, end + FROM.len());
    }
    (token, end)
}

fn number(text: &[u8], start: usize) -> (Token, usize) {
    let digits = |at: usize, radix: u32| end_of_digits(text, at, radix);
    let integer_end = match text[start..] {
        [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => digits(start + 2, 16),
        [b'0', b'b' | b'B', b'0' | b'1', ..] => digits(start + 2, 2),
        [b'0', b'o' | b'O', ..] => digits(start + 2, 8),
        [b'0', ..] => digits(start, 8),
        _ => digits(start, 10),
    };
    let whole_end = digits(start, 10);
    let end = if text.get(whole_end) == Some(&b'.') { digits(whole_end + 1, 10) } else { whole_end };
    let end = end_of_exponent(text, end);
    if end > whole_end { (Token::Fraction, end) } else { (Token::Integer, integer_end) }
}

fn single_quoted(text: &[u8], start: usize) -> (Token, usize) {
    let mut at = start + 1;
    while let Some(length) = text.get(at..).and_then(|rest| memchr2(b'\'', b'\\', rest)) {
        if text[at + length] == b'\'' {
            return (Token::SingleQuoted, at + length + 1);
        }
        at += length + 2;
    }
    (Token::Unknown, start)
}

fn block_comment(text: &[u8], start: usize) -> (Token, usize) {
    let mut slashes = memchr_iter(b'/', &text[start..]).map(|offset| start + offset);
    let close = slashes.find(|&slash| slash > start + 2 && text[slash - 1] == b'*');
    close.map_or((Token::Unknown, start), |slash| (Token::Comment, slash + 1))
}

/// An end tag ends it too. A line end after a question mark is part of it.
fn end_of_line_comment(text: &[u8], mut at: usize) -> usize {
    while let Some(length) = memchr3(b'\n', b'\r', b'?', &text[at..]) {
        at += length;
        match text[at..] {
            [b'?', b'\n', ..] => return at + 2,
            [b'?', b'\r', b'\n', ..] => return at + 3,
            [b'?', next, ..] if next != b'>' && next != b'\r' => at += 2,
            _ => return at,
        }
    }
    text.len()
}
