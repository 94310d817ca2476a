//! Text that holds code: strings with interpolation, heredocs, and the output around the tags.

use std::ops::Range;

use memchr::{memchr2, memmem, memrchr};

use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::{end_of, end_of_name, is_space, starts_name};

impl Parser<'_> {
    pub fn program(&mut self) -> Option<()> {
        let first = end_of(self.text, 0, is_space);
        let (start, tag) = (self.open_at(first), self.tag_after(0));
        let output_end = self.end_of_output(first..tag.start)?;
        if first < output_end {
            self.add_leaf(Kind::text, first..output_end);
        }
        if !tag.is_empty() {
            self.add_leaf(Kind::php_tag, tag.clone());
        }
        self.resume(tag.end);
        self.statements(&[Token::End])?;
        self.close_file(start, Kind::program);
        Some(())
    }

    /// Passes over each end tag that is next, with the output after it.
    pub fn skip_output(&mut self) -> Option<()> {
        while self.at(Token::EndTag) {
            let tag = self.tag_after(self.next.end);
            let output_end = self.end_of_output(self.next.end..tag.start)?;
            self.skip(Kind::text_interpolation, self.next.start..if tag.is_empty() { output_end } else { tag.end });
            self.resume(tag.end);
        }
        Some(())
    }

    /// The next opening tag, or else the end of the file.
    fn tag_after(&self, from: usize) -> Range<usize> {
        let Some(length) = memmem::find(&self.text[from..], b"<?") else { return self.text.len()..self.text.len() };
        let start = from + length;
        match self.text[start + 2..] {
            [b'p' | b'P', b'h' | b'H', b'p' | b'P', ..] => start..start + "<?php".len(),
            [b'=', ..] => start..start + "<?=".len(),
            _ => start..start + "<?".len(),
        }
    }

    /// tree-sitter reads output in pieces that start after a `<`, and leaves out a last one that is blank.
    fn end_of_output(&self, bytes: Range<usize>) -> Option<usize> {
        let piece = memrchr(b'<', &self.text[bytes.clone()]).map_or(bytes.start, |sign| bytes.start + sign + 1);
        match self.text[end_of(self.text, piece, is_space)..bytes.end] {
            [] => Some(piece),
            // It may take these for a comment, and for white space beyond ASCII.
            [b'/', b'/', ..] | [0xc2 | 0xe2 | 0xef, ..] => None,
            _ => Some(bytes.end),
        }
    }

    /// A string in double quotes, or a command in backticks.
    pub fn quoted(&mut self, kind: Kind) -> Option<()> {
        let (start, quote, mut at) = (self.open(), self.text[self.next.start], self.next.end);
        while *self.text.get(at)? != quote {
            at = self.interpolated(at)?;
        }
        self.end = at + 1;
        self.close(start, kind);
        self.resume(self.end);
        Some(())
    }

    /// Or a nowdoc.
    pub fn heredoc(&mut self) -> Option<()> {
        let (start, text) = (self.open(), self.text);
        let opener = end_of(text, self.next.end, |byte| byte == b' ');
        let quote = text.get(opener).filter(|quote| b"'\"".contains(quote));
        let name_start = opener + usize::from(quote.is_some());
        let name = &text[name_start..end_of_name(text, name_start)];
        let mut at = name_start + name.len();
        if name.is_empty() || (quote.is_some() && text.get(at) != quote) {
            return None;
        }
        at += usize::from(quote.is_some());
        let (is_nowdoc, is_line_end) = (quote == Some(&b'\''), |byte: u8| byte == b'\n' || byte == b'\r');
        is_line_end(*text.get(at)?).then_some(())?;
        loop {
            at = end_of(text, at, is_space);
            if text[at..end_of_name(text, at)] == *name {
                break;
            }
            if is_nowdoc {
                at += memchr2(b'\n', b'\r', &text[at..])?;
            }
            while !is_line_end(*text.get(at)?) {
                at = self.interpolated(at)?;
            }
        }
        self.end = at + name.len();
        self.close(start, if is_nowdoc { Kind::nowdoc } else { Kind::heredoc });
        self.resume(self.end);
        Some(())
    }

    /// Reads a byte, an escape or a piece of code in a string, and gives its end.
    #[inline]
    fn interpolated(&mut self, at: usize) -> Option<usize> {
        match self.text[at..] {
            [b'\\', next, ..] if next != b'\n' && next != b'\r' => Some(at + 2),
            [b'{', b'$', ..] => self.code_before_brace(at + 1),
            [b'$', b'{', ..] => {
                let start = self.open_at(at);
                self.add_token(Token::Dollar, at..at + 1);
                self.add_token(Token::OpenBrace, at + 1..at + 2);
                let end = self.code_before_brace(at + 2)?;
                self.add_token(Token::CloseBrace, end - 1..end);
                self.close(start, Kind::dynamic_variable_name);
                Some(end)
            }
            [b'$', first, ..] if starts_name(first) => self.simple_interpolation(at),
            [b'$', 0x80..=0xff, ..] => None,
            _ => Some(at + 1),
        }
    }

    fn code_before_brace(&mut self, from: usize) -> Option<usize> {
        self.resume(from);
        self.expression()?;
        self.open();
        self.at(Token::CloseBrace).then_some(self.next.end)
    }

    /// `$name`, `$name->field` or `$name[key]`.
    fn simple_interpolation(&mut self, at: usize) -> Option<usize> {
        let (start, text) = (self.open_at(at), self.text);
        self.add_variable(at..end_of_name(text, at + 1));
        let after = self.end;
        match text[after..] {
            [b'-', b'>', first, ..] if starts_name(first) => {
                self.label(Field::object);
                self.add_token(Token::Arrow, after..after + 2);
                self.add_leaf(Kind::name, after + 2..end_of_name(text, after + 2));
                self.label(Field::name);
                self.close(start, Kind::member_access_expression);
            }
            [b'-', b'>', b'0'..=b'9' | 0x80..=0xff, ..] => return None,
            [b'[', ..] => {
                self.add_token(Token::OpenSquare, after..after + 1);
                let key = super::lexer::next(text, after + 1);
                match key.token {
                    Token::Variable => self.add_variable(key.start..key.end),
                    Token::Integer => self.add_leaf(Kind::integer, key.start..key.end),
                    word if word.is_unreserved() => self.add_leaf(Kind::name, key.start..key.end),
                    _ => return None,
                }
                (text.get(key.end) == Some(&b']')).then(|| self.add_token(Token::CloseSquare, key.end..key.end + 1))?;
                self.close(start, Kind::subscript_expression);
            }
            _ => {}
        }
        // The name may go on beyond ASCII.
        text.get(self.end)?.is_ascii().then_some(self.end)
    }
}
