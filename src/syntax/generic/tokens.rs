//! Tokens from the leaves of a syntax tree.

use std::ops::Range;

use super::Prepared;
use super::kinds::NodeKind;
use crate::syntax::language::{Keyword, Language};
use crate::syntax::query::Tree;
use crate::syntax::token::{Kind, Token, Tokens};
use crate::syntax::{Refusal, limits, scan};

/// Every character that is neither white space nor part of a comment ends up in a token.
pub fn read<'t>(language: &'static Language, tree: &Tree, text: &'t str) -> Result<Tokens<'t>, Refusal> {
    let kinds = &Prepared::of(language).kinds;
    let mut collector = Collector::new(text, tree.nodes.len() / 2);
    // The root is never a token, even where it has no children.
    let mut index = 1;
    while let Some(node) = tree.nodes.get(index) {
        let (kind, after) = (kinds.get(node.kind), node.end as usize);
        if !(kind.is_comment || kind.is_literal || after == index + 1) {
            index += 1;
            continue;
        }
        let bytes = node.bytes.start as usize..node.bytes.end as usize;
        collector.push_hidden_text(bytes.start);
        if !kind.is_comment {
            collector.push(bytes.clone(), token_kind(language, kind, node.is_named, tree.text(index, text)));
        }
        collector.covered = collector.covered.max(bytes.end);
        index = after;
    }
    collector.push_hidden_text(text.len());
    let mut tokens = Tokens { text, list: collector.list, deepest: 0, has_angle_brackets: false };
    limits::check_lexed(tokens.len(), 0)?;
    // The parser has already counted the brackets that lack a mate among its errors.
    scan::pair_brackets(&mut tokens);
    if tokens.deepest > limits::DEEPEST { Err(Refusal::Brackets) } else { Ok(tokens) }
}

struct Collector<'t> {
    text: &'t str,
    list: Vec<Token>,
    /// The end of the last token or comment.
    covered: usize,
    /// The end of the last token.
    counted: usize,
    /// The line that has been reached, and where it ends.
    line: u32,
    line_end: usize,
}

impl<'t> Collector<'t> {
    fn new(text: &'t str, expected: usize) -> Self {
        let line_end = end_of_line(text, 0);
        Self { text, list: Vec::with_capacity(expected), covered: 0, counted: 0, line: 1, line_end }
    }

    /// A parser may consume a word without making a node of it, as Ruby's does with `__END__`.
    fn push_hidden_text(&mut self, end: usize) {
        // A backslash between tokens joins two lines.
        let is_layout = |character: char| character.is_ascii_whitespace() || character == '\\';
        let bytes = self.text.as_bytes().get(self.covered..end).unwrap_or_default();
        if bytes.iter().all(u8::is_ascii_whitespace) {
            return;
        }
        let gap = self.text.get(self.covered..end).unwrap_or("");
        let start = end - gap.trim_start_matches(is_layout).len();
        self.push(start..start + gap.trim_matches(is_layout).len(), Kind::Operator);
    }

    #[inline]
    fn push(&mut self, bytes: Range<usize>, kind: Kind) {
        if bytes.is_empty() || bytes.start < self.counted || self.text.get(bytes.clone()).is_none() {
            return;
        }
        let previous_line = self.line;
        let line = self.line_at(bytes.start);
        self.list.push(Token {
            start: bytes.start as u32,
            end: bytes.end as u32,
            line,
            mate: self.list.len() as u32,
            kind,
            starts_line: self.list.is_empty() || line > previous_line,
        });
        self.line_at(bytes.end);
        self.counted = bytes.end;
    }

    #[inline]
    fn line_at(&mut self, offset: usize) -> u32 {
        while self.line_end < offset {
            self.line += 1;
            self.line_end = end_of_line(self.text, self.line_end + 1);
        }
        self.line
    }
}

fn end_of_line(text: &str, from: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[from..]).map_or(text.len(), |length| from + length)
}

fn token_kind(language: &Language, node: &NodeKind, is_named: bool, text: &str) -> Kind {
    if node.is_literal {
        Kind::String
    } else if text.starts_with(|first: char| first.is_ascii_digit()) {
        if text.contains('.') { Kind::Float } else { Kind::Integer }
    } else if is_named {
        Kind::Name
    } else if text.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        Kind::Keyword(language.keywords().get(text.as_bytes()).unwrap_or(Keyword::Other))
    } else {
        node.sign.unwrap_or(Kind::Operator)
    }
}
