//! Where a language departs from the shared way of writing an outline.

use std::ops::Range;

use super::{Body, Mark, Marker, Outline, Writer};
use crate::syntax::language::{Frame, Language, OutlineRules};
use crate::syntax::token::Tokens;

#[derive(Clone, Copy)]
pub enum OutlineStyle {
    /// The shared writer copies the tokens, and empties the brackets that hold no definition.
    Braces(&'static dyn BraceHooks),
    /// The language's own function cuts each statement into its parts, and writes a stand-in for every part.
    StandIns(fn(&Tokens) -> Outline),
}

/// One way to read a file with braces: a language's parser, queries and outline rules, and the hooks to write for them.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub language: &'static Language,
    pub hooks: &'static dyn BraceHooks,
}

/// The steps of [`OutlineStyle::Braces`]: marking the brackets to keep, writing, and writing each member alone.
pub trait BraceHooks: Sync {
    /// One mark for each token. No language overrides this: as a method, it is compiled once for each language, so
    /// the hooks that it calls for every token are inlined.
    fn marks(&self, rules: &OutlineRules, tokens: &Tokens) -> Vec<Mark> {
        Marker::run(self, rules, tokens)
    }

    /// Marks a definition that no opening word announces. Returns the next token to visit, or `None` to leave this
    /// token to the marker too.
    fn mark_token(&self, _marker: &mut Marker, _at: usize) -> Option<usize> {
        None
    }

    /// Whether one of the grammar's `containers` or `markers` may open a definition at this place.
    fn may_open_definition(&self, _marker: &mut Marker, _word: usize) -> bool {
        true
    }

    /// Whether the next brace after one of the grammar's `containers` may hold its members.
    fn may_have_members(&self, _tokens: &Tokens, _word: usize) -> bool {
        true
    }

    /// A language whose statements parse alone overrides this to cut the outline between them.
    fn write_file(&self, writer: &mut Writer) {
        let mut at = 0;
        while at < writer.tokens.len() {
            at = writer.write(at);
        }
    }

    /// Writes something shorter, or something that the parser knows, for the syntax at a token. Returns the next token
    /// to write, or `None` to leave this one to the writer.
    fn stand_in(&self, _writer: &mut Writer, _at: usize) -> Option<usize> {
        None
    }

    /// What to write before a token that starts a line, where the outline keeps lines.
    fn line_break(&self, _tokens: &Tokens, _at: usize) -> &'static str {
        "\n"
    }

    /// Whether the code stays valid with nothing between the bracket at `open` and its mate.
    fn can_be_emptied(&self, writer: &Writer, open: usize) -> bool {
        writer.is_block_or_argument_list(open)
    }

    /// A group that cannot be emptied for good, but whose members can be parsed alone: its last token, and what must
    /// stand between its brackets meanwhile. A wrong guess costs only time.
    fn group_to_cut_out(&self, _writer: &Writer, _open: usize) -> Option<(usize, &'static str)> {
        None
    }

    /// The first token of a value that ends the member and parses alone, and the frame that it needs.
    fn value_to_cut_out(&self, _writer: &Writer, _member: &Range<usize>) -> Option<(usize, Frame<'static>)> {
        None
    }

    /// The end of the part at the start of `rest`, where that is not the end of the member.
    fn end_of_part(&self, _writer: &Writer, _rest: Range<usize>) -> Option<usize> {
        None
    }

    /// The token that names the container between `keyword` and `brace`.
    fn container_name(&self, _tokens: &Tokens, keyword: usize, _brace: usize) -> Option<usize> {
        Some(keyword + 1)
    }

    /// The members that a member holds without braces. The token before them opens them.
    fn members_without_braces<'a>(&self, _writer: &Writer<'a>, _member: &Range<usize>) -> Option<Body<'a>> {
        None
    }

    /// Whether the member, which ends in a semicolon, holds the rest of the file.
    fn holds_rest_of_file(&self, _tokens: &Tokens, _member: &Range<usize>) -> bool {
        false
    }
}
