//! String, character and regular expression literals, and the code embedded in strings.

use memchr::{memchr, memchr2, memchr3, memmem};

use super::lexer::Lexer;
use super::runs::is_word_byte;
use crate::syntax::language::{Fence, StringRule};
use crate::syntax::token::Kind;

pub struct Interpolation {
    rule: &'static StringRule,
    /// Brackets that the embedded code has open.
    pub depth: u32,
    /// The byte where the embedded code opens.
    pub start: usize,
    raw: Option<RawMarks>,
}

/// For C#'s `$$"""`: how many quotes end the text, and how many braces open code in it.
#[derive(Clone, Copy)]
struct RawMarks {
    quotes: usize,
    braces: usize,
}

impl Interpolation {
    /// `{value:>8}`: a bare brace opens the code, two braces are text, and a colon starts the format.
    pub fn has_format(&self) -> bool {
        self.rule.interpolation.as_deref() == Some("{")
    }
}

impl Lexer<'_> {
    /// Reads what a quote without a prefix opens.
    pub fn quote(&mut self) {
        let quote = self.peek(0);
        if quote == b'\'' && self.syntax.labels && !self.is_character() {
            return self.push(Kind::Label, self.end_of(self.at + 1, is_word_byte));
        }
        if !self.string(self.at) {
            let name = self.syntax.backtick_names.then(|| self.end_of_quote_on_line(quote)).flatten();
            self.push(if name.is_some() { Kind::Name } else { Kind::Operator }, name.unwrap_or(self.at + 1));
        }
    }

    fn is_character(&self) -> bool {
        let width = self.peek(1).leading_ones().max(1) as usize;
        self.peek(1) == b'\\' || self.peek(1 + width) == b'\''
    }

    /// Reads a literal whose prefix, which may be empty, runs from here to `open`.
    pub fn string(&mut self, open: usize) -> bool {
        let (prefix, rest) = (&self.bytes[self.at..open], &self.bytes[open..]);
        let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
        let fits = |rule: &&StringRule| {
            rest[hashes..].starts_with(rule.quote.as_bytes())
                && (hashes == 0 || rule.fence == Some(Fence::Hashes))
                && rule.takes_prefix(prefix)
        };
        let Some(rule) = self.syntax.strings.iter().find(fits) else { return false };
        let content = open + hashes + rule.quote.len();
        match rule.fence {
            Some(Fence::Hashes) => self.fenced(content, &[b"\"", &rest[..hashes]].concat()),
            Some(Fence::Tag) => {
                let tag = &self.bytes[content..self.end_of(content, |byte| byte != b'(' && byte > b' ')];
                self.fenced(content, &[b")", tag, b"\""].concat());
            }
            Some(Fence::Quotes) => {
                let content = self.end_of(content, |byte| byte == b'"');
                if rule.interpolation.is_some() && prefix.starts_with(b"$") {
                    self.raw_text(rule, content, RawMarks { quotes: content - open, braces: prefix.len() });
                } else {
                    self.fenced(content, &rest[..content - open]);
                }
            }
            None => self.string_text(rule, content),
        }
        true
    }

    fn fenced(&mut self, content: usize, fence: &[u8]) {
        let end = memmem::find(&self.bytes[content..], fence).map(|length| content + length + fence.len());
        if end.is_none() {
            self.out.unended.push(self.at..self.bytes.len());
        }
        self.push_lines(Kind::String, end.unwrap_or(self.bytes.len()));
    }

    /// Reads a raw string's text from `at` to its closing quotes or to embedded code.
    fn raw_text(&mut self, rule: &'static StringRule, mut at: usize, marks: RawMarks) {
        while let Some(length) = memchr2(b'"', b'{', &self.bytes[at..]) {
            let (start, mark) = (at + length, self.bytes[at + length]);
            at = self.end_of(start, |byte| byte == mark);
            if mark == b'"' && at - start >= marks.quotes {
                return self.push_lines(Kind::String, at);
            } else if mark == b'{' && at - start >= marks.braces {
                // Only the last brace is the bracket, so that it pairs with the first of those that close the code.
                self.push_lines(Kind::String, at - 1);
                self.push(Kind::OpenParen, at);
                return self.interpolations.push(Interpolation { rule, depth: 0, start: at - 1, raw: Some(marks) });
            }
        }
        self.out.unended.push(self.at..self.bytes.len());
        self.push_lines(Kind::String, self.bytes.len());
    }

    /// Reads text from `at` to the closing quote or to embedded code.
    fn string_text(&mut self, rule: &'static StringRule, mut at: usize) {
        let quote = rule.quote.as_bytes();
        let embeds = rule.interpolation.as_deref().map(str::as_bytes);
        let kind = if rule.character { Kind::Char } else { Kind::String };
        let mut line_end = if rule.multiline { self.bytes.len() } else { at };
        while let Some(rest) = self.bytes.get(at..) {
            let third = embeds.map_or(if rule.multiline { b'\\' } else { b'\n' }, |opener| opener[0]);
            let Some(length) = memchr3(quote[0], b'\\', third, rest) else { break };
            if !rule.multiline
                && let Some(newline) = memchr(b'\n', &rest[..=length])
            {
                line_end = at + newline;
                break;
            }
            at += length;
            match (&self.bytes[at..], embeds) {
                ([b'\\', b'{', ..], Some(b"{")) => at += 1,
                ([b'\\', b'\r', b'\n', ..], _) if !rule.raw => at += 3,
                ([b'\\', ..], _) if !rule.raw => at += 2,
                ([b'{', b'{', ..], Some(b"{")) => at += 2,
                ([first, second, ..], _) if rule.doubled_quotes && [*first, *second] == [quote[0]; 2] => at += 2,
                (rest, Some(opener)) if rest.starts_with(opener) => {
                    self.push_lines(kind, at);
                    self.push(Kind::OpenParen, at + opener.len());
                    return self.interpolations.push(Interpolation { rule, depth: 0, start: at, raw: None });
                }
                (rest, _) if rest.starts_with(quote) => {
                    // Nothing can escape a quote in a raw block, so quotes before its last three are text.
                    let end = if rule.raw && quote.len() > 1 {
                        self.end_of(at, |byte| byte == quote[0])
                    } else {
                        at + quote.len()
                    };
                    return self.push_lines(kind, end);
                }
                _ => at += 1,
            }
        }
        // Prose between `#if 0` and `#endif` has apostrophes, and is no error.
        if !(rule.character && self.syntax.preprocessor) {
            self.out.unended.push(self.at..line_end.min(self.bytes.len()));
        }
        self.push_lines(kind, line_end.min(self.bytes.len()));
    }

    /// Reads the `}` that ends embedded code, and the text after it.
    pub fn resume_string(&mut self) {
        self.push(Kind::CloseParen, self.at + 1);
        match self.interpolations.pop() {
            Some(Interpolation { rule, raw: Some(marks), .. }) => self.raw_text(rule, self.at, marks),
            Some(Interpolation { rule, .. }) => self.string_text(rule, self.at),
            None => {}
        }
    }

    /// Reads a format such as `:>{width}`, up to the brace that ends the embedded code.
    pub fn format_specification(&mut self) {
        let mut depth = 0;
        let length = self.bytes[self.at..].iter().position(|&byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth < 0 || byte == b'\n'
        });
        self.push(Kind::String, length.map_or(self.bytes.len(), |length| self.at + length));
    }

    /// The end of the quoted text that opens here, if it closes on this line.
    pub fn end_of_quote_on_line(&self, quote: u8) -> Option<usize> {
        let mut at = self.at + 1;
        loop {
            at += memchr3(quote, b'\\', b'\n', self.bytes.get(at..)?)?;
            match self.bytes[at..] {
                [b'\n', ..] | [b'\\', b'\n', ..] => return None,
                [b'\\', ..] => at += 2,
                _ => return Some(at + 1),
            }
        }
    }

    /// The end of the regular expression that opens here, if it closes soon and on this line.
    pub fn end_of_regex(&self) -> Option<usize> {
        // Bounds the search, which many unclosed classes on one line would make quadratic.
        const LONGEST: usize = 1 << 15;
        let (mut length, mut in_class) = (1, false);
        while length < LONGEST {
            match self.peek(length) {
                0 | b'\n' => return None,
                b'\\' if self.peek(length + 1) != b'\n' => length += 1,
                b'[' => in_class = true,
                b']' => in_class = false,
                b'/' if !in_class => return Some(self.end_of(self.at + length + 1, is_word_byte)),
                _ => {}
            }
            length += 1;
        }
        None
    }
}
