//! Literals with delimiters, and heredocs.

use std::ops::Range;

use memchr::memchr;

use super::{Kind, Parser, Token, lexer};
use crate::syntax::direct::{end_of, end_of_name, is_space};

/// tree-sitter holds only so many heredocs, and names of only such a length.
const MOST_HEREDOCS: usize = 4;
const LONGEST_NAME: usize = 50;

pub struct Heredoc {
    name: Range<usize>,
    may_indent_end: bool,
    interpolates: bool,
}

/// How a literal is written.
#[derive(Clone, Copy)]
pub struct Quoting {
    pub kind: Kind,
    interpolates: bool,
    /// Where its opening delimiter stands.
    opener: usize,
}

impl Parser<'_> {
    /// The literal that starts at the next token, if a value is expected there.
    pub fn quoting(&self) -> Option<Quoting> {
        let (kind, interpolates, offset) = match self.text[self.next.start..] {
            [b'"', ..] => (Kind::string, true, 0),
            [b'\'', ..] => (Kind::string, false, 0),
            [b'`', ..] => (Kind::subshell, true, 0),
            [b'/', ..] => (Kind::regex, true, 0),
            [b':', quote @ (b'"' | b'\''), ..] => (Kind::delimited_symbol, quote == b'"', 1),
            [b'%', letter @ (b'q' | b'Q'), ..] => (Kind::string, letter == b'Q', 2),
            [b'%', letter @ (b'w' | b'W'), ..] => (Kind::string_array, letter == b'W', 2),
            [b'%', letter @ (b'i' | b'I'), ..] => (Kind::symbol_array, letter == b'I', 2),
            [b'%', b'r', ..] => (Kind::regex, true, 2),
            [b'%', b'x', ..] => (Kind::subshell, true, 2),
            [b'%', b's', ..] => (Kind::delimited_symbol, false, 2),
            [b'%', ..] => (Kind::string, true, 1),
            _ => return None,
        };
        let opener = self.next.start + offset;
        (self.byte(opener).is_ascii_punctuation() && self.byte(opener) != b'=').then_some(Quoting {
            kind,
            interpolates,
            opener,
        })
    }

    pub fn quoted(&mut self, quoting: Quoting) -> Option<()> {
        let (start, mut at, mut depth) = (self.open(), quoting.opener + 1, 0);
        let array = match quoting.kind {
            Kind::string_array => Some((Token::OpenStrings, Kind::bare_string)),
            Kind::symbol_array => Some((Token::OpenSymbols, Kind::bare_symbol)),
            _ => None,
        };
        if let Some((opener, element)) = array {
            self.add_token(opener, self.next.start..at);
            loop {
                let first = end_of(self.text, at, is_space);
                // tree-sitter would join this word to the one before it.
                if first > at && self.byte(first) == b'\\' {
                    return None;
                }
                let start = self.open_at(first);
                at = self.content(first, quoting, &mut depth, true)?;
                if at == first {
                    break;
                }
                self.end = at;
                self.close(start, element);
            }
            self.add_token(Token::CloseParen, at..at + 1);
        } else {
            self.end = self.content(at, quoting, &mut depth, false)? + 1;
        }
        if quoting.kind == Kind::regex {
            self.end = end_of(self.text, self.end, |byte| byte.is_ascii_lowercase());
        }
        self.close(start, quoting.kind);
        self.resume(self.end);
        Some(())
    }

    /// Reads as far as the closing delimiter, or one word. `depth` counts the delimiters that are open in the text.
    fn content(&mut self, mut at: usize, quoting: Quoting, depth: &mut usize, is_word: bool) -> Option<usize> {
        let open = self.text[quoting.opener];
        let close = b"([{<".iter().position(|&bracket| bracket == open).map_or(open, |index| b")]}>"[index]);
        loop {
            match *self.text.get(at)? {
                byte if (byte == close && *depth == 0) || (is_word && is_space(byte)) => return Some(at),
                byte if byte == close => *depth -= 1,
                byte if byte == open => *depth += 1,
                b'\\' | b'#' if quoting.interpolates => at = self.escape_or_interpolation(at)? - 1,
                b'\\' => at += 1,
                _ => {}
            }
            at += 1;
        }
    }

    /// Reads what starts with a `\` or a `#`, and gives its end.
    fn escape_or_interpolation(&mut self, at: usize) -> Option<usize> {
        let start = self.open_at(at);
        match self.text[at..] {
            [b'\\', b'x', next, ..] if !next.is_ascii_hexdigit() => return None,
            [b'\\', b'u', b'{', ..] => {
                let close = end_of(self.text, at + 3, |byte| byte.is_ascii_hexdigit() || byte == b' ');
                return (close > at + 3 && self.byte(close) == b'}').then_some(close + 1);
            }
            [b'\\', b'u', ..] if !self.text.get(at + 2..at + 6)?.iter().all(u8::is_ascii_hexdigit) => return None,
            [b'\\', _, ..] => return Some(at + 2),
            [b'#', b'{', ..] => {
                self.add_token(Token::OpenInterpolation, at..at + 2);
                self.resume_after(at + 2, Some(Token::OpenInterpolation));
                self.nested(Self::statements)?;
                self.open();
                self.at(Token::CloseBrace)
                    .then(|| self.add_token(Token::CloseBrace, self.next.start..self.next.end))?;
            }
            [b'#', b'@' | b'$', ..] => {
                let (token, end) = lexer::token(self.text, at + 1).filter(|&(_, end)| self.byte(end).is_ascii())?;
                self.add_leaf(super::literals::kind_of_variable(token)?, at + 1..end);
            }
            _ => return Some(at + 1),
        }
        self.close(start, Kind::interpolation);
        Some(self.end)
    }

    /// The heredoc that the next token opens if a value is expected there, and the end of its opener.
    pub fn heredoc(&self) -> Option<(Heredoc, usize)> {
        let may_indent_end = matches!(self.byte(self.next.end), b'-' | b'~');
        let at = self.next.end + usize::from(may_indent_end);
        let (name, end) = match self.byte(at) {
            quote @ (b'\'' | b'"' | b'`') => {
                let close = at + 1 + memchr(quote, &self.text[at + 1..])?;
                (at + 1..close, close + 1)
            }
            _ => (at..end_of_name(self.text, at), end_of_name(self.text, at)),
        };
        (!name.is_empty()).then(|| (Heredoc { name, may_indent_end, interpolates: self.byte(at) != b'\'' }, end))
    }

    pub fn heredoc_beginning(&mut self) -> Option<()> {
        let (heredoc, end) = self.heredoc()?;
        let is_plain = heredoc.name.len() <= LONGEST_NAME && self.text[heredoc.name.clone()].is_ascii();
        (is_plain && self.state.heredocs.len() < MOST_HEREDOCS).then(|| {
            self.state.heredocs.push(heredoc);
            self.take_until(end, Kind::heredoc_beginning);
        })
    }

    /// Skips the body of the first heredoc that waits, from the line end before it, and gives its end.
    pub fn heredoc_body(&mut self, from: usize) -> Option<usize> {
        let mut waiting = std::mem::take(&mut self.state.heredocs);
        let heredoc = waiting.remove(0);
        let end = self.nested(|it| it.skip_parent(Kind::heredoc_body, from, |it| it.heredoc_lines(from, &heredoc)))?;
        // A heredoc that opens in this one has its body in it too.
        std::mem::replace(&mut self.state.heredocs, waiting).is_empty().then_some(end)
    }

    fn heredoc_lines(&mut self, mut at: usize, heredoc: &Heredoc) -> Option<usize> {
        let (text, is_blank) = (self.text, |byte| byte == b' ' || byte == b'\t');
        let name = &text[heredoc.name.clone()];
        let is_end = |at: usize| {
            let Some(rest) = text[at..].strip_prefix(name) else { return false };
            rest.is_empty() || matches!(rest[end_of(rest, 0, is_blank)..], [b'\n' | b'\r', ..])
        };
        loop {
            match *text.get(at)? {
                b'\\' | b'#' if heredoc.interpolates => at = self.escape_or_interpolation(at)?,
                // An interpolation on this line has opened a heredoc, whose body comes first.
                b'\r' | b'\n' if !self.state.heredocs.is_empty() => {
                    at = self.heredoc_body(at)?;
                    self.open();
                }
                b'\n' => {
                    at = if heredoc.may_indent_end { end_of(text, at + 1, is_blank) } else { at + 1 };
                    if is_end(at) {
                        return Some(at + name.len());
                    }
                }
                _ => at += 1,
            }
        }
    }
}
