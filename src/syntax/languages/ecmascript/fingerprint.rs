//! JavaScript and TypeScript insert semicolons at some line ends, and JSX renders some spaces.

use std::ops::Range;

use super::Ecmascript;
use crate::syntax::fingerprint::{Builder, Layout, Spacing};
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

impl Layout for Ecmascript {
    fn mark(&self, builder: &mut Builder) {
        let texts = joined(std::mem::take(&mut builder.markup_texts));
        mark_statements(builder, &texts);
        for text in texts {
            keep_rendered_spaces(builder, text);
        }
    }
}

fn mark_statements(builder: &mut Builder, texts: &[Range<usize>]) {
    let tokens = builder.tokens;
    let is_text = |at: usize| {
        let offset = tokens.list[at].start as usize;
        texts.get(texts.partition_point(|text| text.end <= offset)).is_some_and(|text| text.contains(&offset))
    };
    // The first token of the previous line, not counting lines inside brackets that have closed since.
    let mut line_start = 0;
    let mut outer_line_starts = Vec::new();
    for at in 0..tokens.len() {
        if tokens.kind(at).is_closer() {
            line_start = outer_line_starts.pop().unwrap_or(line_start);
        } else if at > 0 && tokens.starts_line(at) {
            let follows_decorator = tokens.kind(line_start) == Kind::At;
            if !follows_decorator && !is_text(at) && !is_attribute(tokens, at) && starts_statement(tokens, at) {
                builder.notes[at].spacing = Spacing::StartsStatement;
            }
            line_start = at;
        }
        if tokens.kind(at).is_opener() {
            outer_line_starts.push(line_start);
        }
    }
}

/// Whether the line end before the token at `at` ends a statement that would go on without it.
fn starts_statement(tokens: &Tokens, at: usize) -> bool {
    let (previous, next) = (tokens.text(at - 1), tokens.text(at));
    if tokens.kind_before(at - 1) != Kind::Dot && ["return", "throw", "break", "continue", "yield"].contains(&previous)
    {
        return next != ";";
    }
    let starts_operand = tokens.kind(at).is_word() || is_literal(tokens.kind(at)) || next == "++" || next == "--";
    let continuing_words = ["in", "instanceof", "as", "satisfies", "of", "extends", "implements", "from"];
    ends_operand(tokens, at - 1) && starts_operand && !continuing_words.contains(&next) && !next.starts_with('`')
}

fn ends_operand(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        // The brackets of `if (...)` end no statement.
        Kind::CloseParen => !matches!(tokens.kind_before(tokens.mate(at)), Kind::Keyword(Keyword::If | Keyword::For)),
        Kind::Name | Kind::CloseSquare => true,
        Kind::Keyword(keyword) => matches!(keyword, Keyword::This | Keyword::Null | Keyword::Boolean),
        kind => is_literal(kind) || matches!(tokens.text(at), "++" | "--" | "async"),
    }
}

fn is_literal(kind: Kind) -> bool {
    matches!(kind, Kind::Integer | Kind::Float | Kind::String)
}

/// Whether the token stands in a JSX tag, after its name: line ends there end nothing.
fn is_attribute(tokens: &Tokens, at: usize) -> bool {
    /// Bounds the search, which a long run of statements without semicolons would make quadratic.
    const MOST_TOKENS: usize = 200;
    let mut earlier = at;
    for _ in 0..MOST_TOKENS {
        earlier = earlier.wrapping_sub(1);
        match tokens.kind(earlier) {
            Kind::CloseBrace => earlier = tokens.mate(earlier),
            Kind::Less => {
                return tokens.touches_previous(earlier + 1) && !ends_operand(tokens, earlier.wrapping_sub(1));
            }
            Kind::Name | Kind::Keyword(_) | Kind::String | Kind::Assign | Kind::Dot | Kind::Colon => {}
            Kind::Operator if tokens.text(earlier) == "-" => {}
            _ => return false,
        }
    }
    false
}

/// The parser gives an entity such as `&amp;` apart from the text around it.
fn joined(mut texts: Vec<Range<usize>>) -> Vec<Range<usize>> {
    texts.sort_unstable_by_key(|text| text.start);
    let mut joined: Vec<Range<usize>> = Vec::new();
    for text in texts {
        match joined.last_mut() {
            Some(last) if last.end >= text.start => last.end = last.end.max(text.end),
            _ => joined.push(text),
        }
    }
    joined
}

/// JSX keeps the spaces within a line. It drops a line break at either end of a text, and makes any other a space.
fn keep_rendered_spaces(builder: &mut Builder, text: Range<usize>) {
    let source = builder.tokens.text;
    let mut offset = text.start;
    let bytes = source.as_bytes().get(text.clone()).unwrap_or_default();
    for run in bytes.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
        let end = offset + run.len();
        if run[0].is_ascii_whitespace() && !run.contains(&b'\n') {
            builder.keep(offset, &source[offset..end]);
        } else if run[0].is_ascii_whitespace() && offset > text.start && end < text.end {
            builder.keep(offset, " ");
        }
        offset = end;
    }
}
