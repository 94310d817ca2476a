//! Finds the next token. A sign that may open a literal, such as `/`, is read again by the rule that expects a value.

use memchr::{memchr, memmem};

use super::{Kind, Lexeme, Parser, Token};
use crate::syntax::direct::{end_of, end_of_digits, end_of_exponent, end_of_name, is_space, sign, starts_name};

impl Parser<'_> {
    /// The first token after white space, comments and the bodies of heredocs. Where a line may end, that is the last
    /// line end before the next code, unless that code continues the line.
    pub fn after_layout(&mut self, mut at: usize, may_end_line: bool) -> Option<Lexeme> {
        let text = self.text;
        loop {
            at = end_of(text, at, |byte| byte == b' ' || byte == b'\t');
            match text[at..] {
                [b'\r' | b'\n', ..] if !self.state.heredocs.is_empty() => at = self.heredoc_body(at)?,
                [b'\r', b'\n', ..] => at += 1,
                [b'\n', ..] => {
                    let code = end_of(text, at, |byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
                    match text[code..] {
                        [b'#', ..] | [b'&', b'&' | b'.', ..] => {}
                        [b'|', b'|', ..] | [b'a', b'n', b'd', b' ', ..] | [b'o', b'r', b' ', ..] => {}
                        [b';' | b'\\' | b',', ..] => return None,
                        [b'&', ..] if may_end_line => return None,
                        [b'.', next, ..] if next != b'.' => {}
                        _ if may_end_line => return Some(Lexeme { token: Token::LineBreak, start: at, end: at }),
                        _ => {}
                    }
                    at = code;
                }
                [b'\\', b'\n', ..] if self.state.heredocs.is_empty() => at += 2,
                [b'\\', b'\r', b'\n', ..] if self.state.heredocs.is_empty() => at += 3,
                [b'#', b'{', ..] => return None,
                [b'#', ..] => at = self.comment(at, at),
                [b'=', b'b', ..] if text[at..].starts_with(b"=begin") => {
                    let close = at + memmem::find(&text[at..], b"=end")?;
                    at = (starts_line(text, at) && starts_line(text, close)).then(|| self.comment(at, close))?;
                }
                _ => return token(text, at).map(|(token, end)| Lexeme { token, start: at, end }),
            }
        }
    }

    /// Skips one that ends with the line of the byte `last`.
    fn comment(&mut self, start: usize, last: usize) -> usize {
        let end = memchr(b'\n', &self.text[last..]).map_or(self.text.len(), |length| last + length);
        self.skip(Kind::comment, start..end);
        end
    }

    /// The token after the next one, where no heredoc lies between them.
    pub fn peek(&self) -> Option<Token> {
        let mut at = end_of(self.text, self.next.end, is_space);
        while self.byte(at) == b'#' {
            at = end_of(self.text, end_of(self.text, at, |byte| byte != b'\n'), is_space);
        }
        token(self.text, at).map(|(token, _)| token)
    }

    /// Whether the next token is followed by white space.
    pub fn stands_apart(&self) -> bool {
        is_space(self.byte(self.next.end))
    }
}

pub fn token(text: &[u8], start: usize) -> Option<(Token, usize)> {
    Some(match text[start..] {
        [] => (Token::EndOfFile, start),
        [first, ..] if starts_name(first) => word(text, start)?,
        [b'0'..=b'9', ..] => number(text, start)?,
        [b'@', b'@', first, ..] if starts_name(first) => (Token::ClassVariable, end_of_name(text, start + 2)),
        [b'@', first, ..] if starts_name(first) => (Token::InstanceVariable, end_of_name(text, start + 1)),
        [b'$', first, ..] if starts_name(first) => (Token::GlobalVariable, end_of_name(text, start + 1)),
        [b'$', b'0'..=b'9', ..] => (Token::GlobalVariable, end_of(text, start + 1, |byte| byte.is_ascii_digit())),
        [b'$', b'-', letter, ..] if starts_name(letter) => (Token::GlobalVariable, start + 3),
        [b'$', sign, ..] if b"!@&`'+~=/\\,;.<>*$?:\"".contains(&sign) => (Token::GlobalVariable, start + 2),
        _ => sign(text, start, Token::spelled)?,
    })
}

fn starts_line(text: &[u8], at: usize) -> bool {
    at == 0 || text[at - 1] == b'\n'
}

fn word(text: &[u8], start: usize) -> Option<(Token, usize)> {
    let end = end_of_name(text, start);
    let (plain, end) = match text[end..] {
        [b'!', b'=', ..] => (None, end),
        [b'?' | b'!', ..] => (Some(Token::MethodName), end + 1),
        _ => (None, end),
    };
    let token = match &text[start..end] {
        b"__END__" if starts_line(text, start) && matches!(text[end..], [] | [b'\r' | b'\n', ..]) => Token::EndOfFile,
        b"__END__" | b"BEGIN" | b"END" if starts_line(text, start) => return None,
        [b'A'..=b'Z', ..] => plain.unwrap_or(Token::Constant),
        word => Token::spelled(word).or(plain).unwrap_or(Token::Identifier),
    };
    Some((token, end))
}

fn number(text: &[u8], start: usize) -> Option<(Token, usize)> {
    let (token, end) = match text[start..] {
        [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => {
            (Token::Integer, end_of_digits(text, start + 2, 16))
        }
        [b'0', b'b' | b'B', b'0' | b'1', ..] => (Token::Integer, end_of_digits(text, start + 2, 2)),
        [b'0', b'o' | b'O', b'0'..=b'7', ..] => (Token::Integer, end_of_digits(text, start + 2, 8)),
        _ => {
            let whole_end = end_of_digits(text, start, 10);
            let has_fraction = matches!(text[whole_end..], [b'.', b'0'..=b'9', ..]);
            let end =
                end_of_exponent(text, if has_fraction { end_of_digits(text, whole_end + 1, 10) } else { whole_end });
            (if end > whole_end { Token::Fraction } else { Token::Integer }, end)
        }
    };
    (end_of_name(text, end) == end).then_some((token, end))
}
