//! The scan's main loop: white space, comments, words, numbers and directives.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

use super::preprocessor::RawDirective;
use super::runs::{end_of_indentation, end_of_word, is_word_byte};
use super::strings::Interpolation;
use super::symbols::PUNCTUATION;
use crate::syntax::language::{Keyword, Language, Syntax, Words};
use crate::syntax::token::{Kind, Token};

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub directives: Vec<RawDirective>,
    /// The bytes of the literals and comments that have no end.
    pub unended: Vec<Range<usize>>,
    pub met_markup: bool,
}

pub struct Lexer<'a> {
    pub syntax: &'static Syntax,
    keywords: &'static Words<Keyword>,
    pub bytes: &'a [u8],
    pub at: usize,
    pub line: u32,
    starts_line: bool,
    reads_directives: bool,
    /// The known literals that still lie ahead.
    pub literals: Option<&'a [Range<usize>]>,
    /// The strings whose embedded code is being read, innermost last.
    pub interpolations: Vec<Interpolation>,
    /// Whether to read JSX, and not to stop at it.
    pub reads_markup: bool,
    /// The elements whose embedded code is being read.
    pub open_elements: usize,
    /// The lexer stops once it has more tokens than this.
    pub most_tokens: usize,
    pub out: Lexed,
}

impl<'a> Lexer<'a> {
    pub fn new(
        language: &'static Language,
        text: &'a str,
        literals: Option<&'a [Range<usize>]>,
        reads_directives: bool,
    ) -> Self {
        Self {
            syntax: &language.grammar().syntax,
            keywords: language.keywords(),
            bytes: text.as_bytes(),
            at: 0,
            line: 1,
            starts_line: true,
            reads_directives,
            literals,
            interpolations: Vec::new(),
            reads_markup: false,
            open_elements: 0,
            most_tokens: usize::MAX,
            out: Lexed { tokens: Vec::with_capacity(text.len() / 6), ..Lexed::default() },
        }
    }

    pub fn run(mut self) -> Lexed {
        // A shebang is no code, but the attribute `#![...]` is.
        if self.bytes.starts_with(b"#!") && self.peek(2) != b'[' {
            self.skip_line();
        }
        while let Some(&byte) = self.bytes.get(self.at) {
            self.step(byte);
            // Half of all tokens are followed by one space. A branch on that would often be mispredicted.
            self.at += usize::from(self.peek(0) == b' ');
        }
        self.out.unended.extend(self.interpolations.iter().map(|open| open.start..self.bytes.len()));
        self.out
    }

    /// Reads what starts with `byte`, the next one.
    #[inline(always)]
    pub fn step(&mut self, byte: u8) {
        match byte {
            _ if self.out.tokens.len() > self.most_tokens => self.at = self.bytes.len(),
            _ if self.literals.is_some() && byte > b' ' && self.known_literal() => {}
            // The commonest come first, and the brackets and separators share one branch.
            _ if self.interpolations.is_empty()
                && let Some(kind) = PUNCTUATION[usize::from(byte)] =>
            {
                self.push(kind, self.at + 1)
            }
            _ if is_word_byte(byte) && !byte.is_ascii_digit() => self.word(),
            b'\n' => {
                self.line += 1;
                self.starts_line = true;
                self.at = end_of_indentation(self.bytes, self.at + 1);
            }
            0..=b' ' => self.at = end_of_indentation(self.bytes, self.at + 1),
            b'0'..=b'9' => self.number(),
            b'.' if self.peek(1).is_ascii_digit() && !self.syntax.numbered_fields && !self.touches_value() => {
                self.number()
            }
            b'/' if !self.syntax.hash_comments && self.peek(1) == b'/' => self.skip_line(),
            b'/' if !self.syntax.hash_comments && self.peek(1) == b'*' => self.skip_block_comment(),
            b'#' if self.syntax.hash_comments => self.skip_line(),
            b'#' if self.reads_directives && self.starts_line => self.directive(),
            b'#' if self.syntax.hash_names && is_word_byte(self.peek(1)) => self.word(),
            b'@' if self.syntax.at_names => self.word(),
            b'\\' if self.skip_continuation() => {}
            b'"' | b'\'' | b'`' => self.quote(),
            _ => self.symbol(byte),
        }
    }

    /// Zero past the end.
    #[inline]
    pub fn peek(&self, ahead: usize) -> u8 {
        self.bytes.get(self.at + ahead).copied().unwrap_or(0)
    }

    #[inline]
    pub fn end_of(&self, from: usize, belongs: impl Fn(u8) -> bool) -> usize {
        let rest = self.bytes.get(from..).unwrap_or_default();
        from + rest.iter().position(|&byte| !belongs(byte)).unwrap_or(rest.len())
    }

    /// Adds the token from here to `end`, which lies on this line.
    #[inline]
    pub fn push(&mut self, kind: Kind, end: usize) {
        let (start, mate) = (self.at as u32, self.out.tokens.len() as u32);
        self.out.tokens.push(Token {
            start,
            end: end as u32,
            line: self.line,
            mate,
            kind,
            starts_line: self.starts_line,
        });
        self.starts_line = false;
        self.at = end;
    }

    pub fn push_lines(&mut self, kind: Kind, end: usize) {
        let breaks = self.breaks_before(end);
        self.push(kind, end);
        self.line += breaks;
    }

    fn breaks_before(&self, end: usize) -> u32 {
        memchr_iter(b'\n', &self.bytes[self.at..end]).count() as u32
    }

    pub fn last_kind(&self) -> Kind {
        self.out.tokens.last().map_or(Kind::End, |token| token.kind)
    }

    fn touches_value(&self) -> bool {
        self.at > 0 && (is_word_byte(self.bytes[self.at - 1]) || matches!(self.bytes[self.at - 1], b')' | b']'))
    }

    #[inline(always)]
    fn word(&mut self) {
        let mut end = end_of_word(self.bytes, self.at + 1);
        let word = &self.bytes[self.at..end];
        match self.bytes.get(end) {
            Some(b'"' | b'\'' | b'#') if self.keywords.get(word).is_none() && self.string(end) => return,
            Some(b'@') if self.syntax.at_names && self.keywords.get(word).is_none() && self.string(end + 1) => return,
            Some(b'#') if word == b"r" && self.syntax.raw_names => end = self.end_of(end + 1, is_word_byte),
            _ if self.syntax.operator_names && word.len() > 1 && word.ends_with(b"_") => {
                end = self.end_of_operator(end)
            }
            _ => {}
        }
        let keyword = self.keywords.get_in(self.bytes, self.at..end);
        // Both are evaluated, as either alone is hard to predict and the two together are rare.
        if keyword.is_some() & (self.last_kind() == Kind::Dot)
            && !keyword.is_some_and(|it| self.is_reserved_after_dot(it))
        {
            return self.push(Kind::Name, end);
        }
        self.push(keyword.map_or(Kind::Name, Kind::Keyword), end);
    }

    /// After a dot, most reserved words are only the names of members.
    #[cold]
    fn is_reserved_after_dot(&self, keyword: Keyword) -> bool {
        matches!(keyword, Keyword::Await | Keyword::This | Keyword::Super)
            || self.syntax.reserved_after_dot.contains(&keyword)
    }

    fn number(&mut self) {
        let is_hex = matches!(self.peek(1), b'x' | b'X');
        // In `pair.0.1`, each number is a field.
        let is_field = self.last_kind() == Kind::Dot;
        let (mut length, mut kind) = (0, Kind::Integer);
        loop {
            let (byte, next) = (self.peek(length), self.peek(length + 1));
            match byte {
                b'e' | b'E' if !is_hex && (next.is_ascii_digit() || matches!(next, b'+' | b'-')) => {
                    kind = Kind::Float;
                    length += 1;
                }
                b'.' if kind == Kind::Integer && !is_field && next != b'.' => {
                    if is_word_byte(next) && !next.is_ascii_digit() && is_word_byte(self.peek(length + 2)) {
                        break;
                    }
                    kind = Kind::Float;
                }
                b'\'' if self.syntax.digit_quotes && next.is_ascii_hexdigit() => {}
                _ if is_word_byte(byte) => {}
                _ => break,
            }
            length += 1;
        }
        self.push(kind, self.at + length.max(1));
    }

    fn known_literal(&mut self) -> bool {
        let mut ahead = self.literals.unwrap_or_default();
        while ahead.first().is_some_and(|literal| literal.end <= self.at) {
            ahead = &ahead[1..];
        }
        self.literals = Some(ahead);
        let Some(literal) = ahead.first().filter(|literal| literal.start <= self.at) else { return false };
        self.push_lines(Kind::String, literal.end.min(self.bytes.len()));
        true
    }

    fn skip_line(&mut self) {
        self.at = memchr(b'\n', &self.bytes[self.at..]).map_or(self.bytes.len(), |length| self.at + length);
    }

    fn skip_continuation(&mut self) -> bool {
        let end = self.end_of(self.at + 1, |byte| matches!(byte, b'\r' | b' ' | b'\t'));
        let continues = self.bytes.get(end) == Some(&b'\n');
        if continues {
            self.at = end + 1;
            self.line += 1;
        }
        continues
    }

    fn skip_block_comment(&mut self) {
        let end = self.end_of_block_comment().unwrap_or_else(|| {
            self.out.unended.push(self.at..self.bytes.len());
            self.bytes.len()
        });
        let breaks = self.breaks_before(end);
        self.line += breaks;
        self.starts_line |= breaks > 0;
        self.at = end;
    }

    fn end_of_block_comment(&self) -> Option<usize> {
        let mut at = self.at + 2;
        if !self.syntax.nested_comments {
            // A slash is rarer in a comment than a star.
            let mut slashes = memchr_iter(b'/', self.bytes.get(at + 1..)?).map(|offset| at + 1 + offset);
            return slashes.find(|&slash| self.bytes[slash - 1] == b'*').map(|slash| slash + 1);
        }
        let mut depth = 1;
        while depth > 0 {
            let close = at + memmem::find(&self.bytes[at..], b"*/")?;
            depth += memmem::find_iter(&self.bytes[at..close], b"/*").count();
            depth -= 1;
            at = close + 2;
        }
        Some(at)
    }

    fn directive(&mut self) {
        let (start, line) = (self.at, self.line);
        let (mut end, mut end_line) = (self.at, self.line);
        while let Some(&byte) = self.bytes.get(self.at) {
            match byte {
                b'\n' => break,
                b'\\' if self.skip_continuation() => {}
                b'/' if self.peek(1) == b'*' => self.skip_block_comment(),
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                0..=b' ' => self.at += 1,
                _ => {
                    let closed = matches!(byte, b'"' | b'\'').then(|| self.end_of_quote_on_line(byte)).flatten();
                    self.at = closed.unwrap_or_else(|| end_of_word(self.bytes, self.at + 1));
                    (end, end_line) = (self.at, self.line);
                }
            }
        }
        if self.out.directives.len() >= self.most_tokens {
            self.at = self.bytes.len();
        }
        let next_token = self.out.tokens.len();
        self.out.directives.push(RawDirective { bytes: start..end, line, end_line, next_token });
    }
}
