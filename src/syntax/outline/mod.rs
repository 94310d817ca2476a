//! The outline: a file without the parts that cannot hold a definition, as valid code for the parser.

mod braces;
mod hooks;
mod isolation;
mod marks;
mod parts;

use std::ops::Range;

pub use braces::Writer;
pub use hooks::{BraceHooks, Dialect, OutlineStyle};
pub use isolation::{Body, Isolated};
pub use marks::{Mark, Marker};
pub use parts::{Unreadable, read_in_parts};

use super::token::Tokens;
use crate::syntax::language::Language;

/// Text to parse, with the way back from its offsets to the file's tokens.
#[derive(Default)]
pub struct Outline {
    pub text: String,
    /// Where the text may be cut into parts that parse on their own.
    pub cuts: Vec<usize>,
    pieces: Vec<Piece>,
    /// Where each frame's opening ends.
    frames: Vec<usize>,
}

/// A range of an outline that parses on its own.
pub struct Part<'o> {
    pub text: &'o str,
    /// Where it starts in the outline.
    pub offset: u32,
    /// So many bytes at its start only give the parser a context.
    pub frame: u32,
    pieces: &'o [Piece],
}

impl Part<'_> {
    /// The tokens that these bytes of the part stand for.
    #[inline]
    pub fn tokens_at(&self, bytes: &Range<u32>) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.bytes.end <= bytes.start + self.offset);
        let end = self.pieces.partition_point(|piece| piece.bytes.start < bytes.end + self.offset);
        if first < end {
            self.pieces[first].tokens.start as usize..self.pieces[end - 1].tokens.end as usize
        } else {
            0..0
        }
    }
}

/// A range of the outline, and the tokens that it stands for.
struct Piece {
    bytes: Range<u32>,
    tokens: Range<u32>,
}

impl Outline {
    pub fn of(language: &'static Language, tokens: &Tokens) -> Self {
        match language.definition_hooks.outline_style() {
            OutlineStyle::Braces(hooks) => Self::in_dialect(Dialect { language, hooks }, tokens),
            OutlineStyle::StandIns(outline) => outline(tokens),
        }
    }

    pub fn in_dialect(dialect: Dialect, tokens: &Tokens) -> Self {
        let mut writer = Writer::new(dialect, tokens);
        dialect.hooks.write_file(&mut writer);
        writer.out.fill("\n");
        writer.out
    }

    /// The whole file, in which each token stands for itself, if the parser can read that.
    pub fn whole(language: &'static Language, tokens: &Tokens) -> Self {
        if language.definition_hooks.parser_reads_only_outlines() {
            return Self::of(language, tokens);
        }
        let text = language.definition_hooks.whole_text(&language.grammar().outline, tokens);
        let pieces =
            tokens.list.iter().zip(0..).map(|(token, at)| Piece { bytes: token.start..token.end, tokens: at..at + 1 });
        Self { text, pieces: pieces.collect(), ..Self::default() }
    }

    /// All of the text, whatever its cuts.
    pub fn as_part(&self) -> Part<'_> {
        let frame = self.frames.first().map_or(0, |&end| end as u32);
        Part { text: &self.text, offset: 0, frame, pieces: &self.pieces }
    }

    /// The ranges between the cuts.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let (mut start, mut rest, mut frames) = (0, &self.pieces[..], self.frames.iter().peekable());
        self.cuts.iter().copied().chain([self.text.len()]).map(move |end| {
            let pieces;
            (pieces, rest) = rest.split_at(rest.iter().take_while(|piece| (piece.bytes.start as usize) < end).count());
            let frame = frames.next_if(|&&frame| frame < end).map_or(0, |frame| frame - start);
            let part = Part { text: &self.text[start..end], offset: start as u32, frame: frame as u32, pieces };
            start = end;
            part
        })
    }

    /// The tokens that these bytes stand for, or those just before them if they stand for none.
    pub fn tokens_near(&self, bytes: &Range<u32>) -> Range<usize> {
        let tokens = self.as_part().tokens_at(bytes);
        let before = self.pieces.partition_point(|piece| piece.bytes.end <= bytes.start);
        match self.pieces[..before].last() {
            Some(piece) if tokens.is_empty() => piece.tokens.start as usize..piece.tokens.end as usize,
            _ => tokens,
        }
    }

    #[inline]
    pub fn put(&mut self, text: &str, tokens: Range<usize>) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.pieces
            .push(Piece { bytes: start..self.text.len() as u32, tokens: tokens.start as u32..tokens.end as u32 });
    }

    #[inline]
    pub fn put_token(&mut self, text: &str, at: usize) {
        self.put(text, at..at + 1);
    }

    /// Adds a stand-in for tokens whose end is not yet known. [`Outline::end_piece`] takes the result.
    pub fn start_piece(&mut self, text: &str, start: usize) -> usize {
        self.put(text, start..start);
        self.pieces.len() - 1
    }

    pub fn end_piece(&mut self, piece: usize, end: usize) {
        self.pieces[piece].tokens.end = end as u32;
    }

    /// Removes what was written since the last cut for the tokens from `start` on.
    pub fn take_back(&mut self, start: usize) {
        let last_cut = self.cuts.last().copied().unwrap_or(0);
        let is_taken =
            |piece: &mut Piece| piece.tokens.start as usize >= start && piece.bytes.start as usize >= last_cut;
        while let Some(piece) = self.pieces.pop_if(is_taken) {
            self.text.truncate(piece.bytes.start as usize);
        }
    }

    /// Ends a statement that parses on its own.
    pub fn cut(&mut self) {
        self.fill("\n");
        self.cuts.push(self.text.len());
    }

    /// Starts a part with the context that it needs, such as `class a{`. What the query finds in that is dropped.
    pub fn open_frame(&mut self, text: &str) {
        self.fill(text);
        self.frames.push(self.text.len());
    }

    fn clear(&mut self) {
        self.text.clear();
        self.cuts.clear();
        self.pieces.clear();
        self.frames.clear();
    }

    /// Adds text that stands for no token.
    #[inline]
    pub fn fill(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds the brackets of the group at `open`, and nothing between them.
    pub fn put_emptied(&mut self, tokens: &Tokens, open: usize) {
        self.put_token(tokens.text(open), open);
        self.put_token(tokens.text(tokens.mate(open)), tokens.mate(open));
    }
}
