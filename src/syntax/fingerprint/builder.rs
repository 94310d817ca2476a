//! Collects what a language says about each token and about the text between tokens, and hashes it.

use std::ops::Range;

use memchr::{memchr, memmem, memrchr};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Layout, Mark};
use crate::syntax::language::Syntax;
use crate::syntax::token::{Kind, Tokens};

/// What the white space around a token means. It becomes part of the token's hash.
#[derive(Clone, Copy, Default)]
pub enum Spacing {
    #[default]
    Free,
    /// A line end before it ends the previous statement.
    StartsStatement,
    /// It stands in a directive, which the line's end closes.
    InDirective,
    /// It must touch the token before it.
    Attached,
}

#[derive(Clone, Copy, Default)]
pub struct TokenNote {
    pub spacing: Spacing,
    pub depth: u32,
    /// It is documentation, like a comment.
    pub is_ignored: bool,
}

pub struct Builder<'a> {
    pub tokens: &'a Tokens<'a>,
    /// One for each token.
    pub notes: Vec<TokenNote>,
    /// The bytes of the text between markup's tags.
    pub markup_texts: Vec<Range<usize>>,
    marks: Vec<Mark>,
}

impl<'a> Builder<'a> {
    pub fn new(tokens: &'a Tokens<'a>) -> Self {
        let notes = vec![TokenNote::default(); tokens.len()];
        Self { tokens, notes, markup_texts: Vec::new(), marks: Vec::with_capacity(tokens.len()) }
    }

    /// The comments and white space before the token at `at`, or after the last token.
    pub fn gap_before(&self, at: usize) -> Range<usize> {
        let list = &self.tokens.list;
        let start = at.checked_sub(1).map_or(0, |previous| list[previous].end as usize);
        start..list.get(at).map_or(self.tokens.text.len(), |token| token.start as usize).max(start)
    }

    /// Counts text that is no token as code.
    pub fn keep(&mut self, offset: usize, text: &str) {
        self.push(offset, text, TokenNote::default());
    }

    /// Counts each line of the comments in `bytes` as code, without its indentation.
    pub fn keep_lines(&mut self, bytes: Range<usize>) {
        let mut offset = bytes.start;
        for line in self.tokens.text.get(bytes).unwrap_or("").split_inclusive('\n') {
            if !line.trim().is_empty() {
                self.keep(offset, line.trim());
            }
            offset += line.len();
        }
    }

    /// For each line of comment that holds `needle`: its bytes, and the token that follows the comments.
    pub fn comments_with(&self, needle: &str) -> Vec<(Range<usize>, usize)> {
        let bytes = self.tokens.text.as_bytes();
        let mut lines: Vec<(Range<usize>, usize)> = Vec::new();
        for found in memmem::find_iter(bytes, needle) {
            let next = self.tokens.list.partition_point(|token| token.end as usize <= found);
            let gap = self.gap_before(next);
            if !gap.contains(&found) || lines.last().is_some_and(|(line, _)| line.contains(&found)) {
                continue;
            }
            let start = memrchr(b'\n', &bytes[gap.start..found]).map_or(gap.start, |at| gap.start + at + 1);
            let end = memchr(b'\n', &bytes[found..gap.end]).map_or(gap.end, |at| found + at);
            lines.push((start..end, next));
        }
        lines
    }

    pub fn finish(mut self, syntax: &Syntax, layout: &dyn Layout) -> Vec<Mark> {
        if syntax.preprocessor {
            self.mark_directives();
        }
        layout.mark(&mut self);
        self.keep_shebang();
        for needle in &syntax.compiler_comments {
            for (line, _) in self.comments_with(needle) {
                self.keep_lines(line);
            }
        }
        let tokens = self.tokens;
        for at in 0..tokens.len() {
            let is_last_comma = tokens.kind(at) == Kind::Comma && tokens.kind(at + 1).is_closer();
            if !(self.notes[at].is_ignored || is_last_comma && layout.is_optional_comma(tokens, at)) {
                self.push_token(at, syntax.strings_keep_line_ends);
            }
        }
        self.marks.sort_by_key(|mark| mark.offset);
        self.marks
    }

    /// A preprocessor reads lines, and one space.
    fn mark_directives(&mut self) {
        let tokens = self.tokens;
        // The `#` of the directive on the current line.
        let mut directive = None;
        for at in 0..tokens.len() {
            if tokens.starts_line(at) {
                directive = (tokens.kind(at) == Kind::Hash).then_some(at);
            }
            let Some(hash) = directive else { continue };
            // `#define F(x)` takes an argument, and `#define F (x)` does not.
            let opens_parameters = at == hash + 3 && tokens.text(hash + 1) == "define" && tokens.text(at) == "(";
            self.notes[at].spacing = match opens_parameters && tokens.touches_previous(at) {
                true => Spacing::Attached,
                false if at == hash => Spacing::StartsStatement,
                false => Spacing::InDirective,
            };
        }
    }

    /// The kernel reads a shebang, and takes a carriage return for part of it.
    fn keep_shebang(&mut self) {
        let text = self.tokens.text;
        if text.starts_with("#!") && !self.gap_before(0).is_empty() {
            self.keep(0, text.split('\n').next().unwrap_or(text));
        }
    }

    /// Each line of a long string gets a mark of its own, so that an edit in the middle of it is seen on that line.
    fn push_token(&mut self, at: usize, keeps_line_ends: bool) {
        let mut offset = self.tokens.list[at].start as usize;
        for line in self.tokens.text(at).split_inclusive('\n') {
            let without_end = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
            self.push(offset, if keeps_line_ends { line } else { without_end }, self.notes[at]);
            if line.len() > without_end.len() {
                self.push(offset + without_end.len(), "\n", self.notes[at]);
            }
            offset += line.len();
        }
    }

    fn push(&mut self, offset: usize, text: &str, note: TokenNote) {
        let hash = xxh3_64_with_seed(text.as_bytes(), note.spacing as u64);
        self.marks.push(Mark { offset: offset as u32, depth: note.depth, hash });
    }
}
