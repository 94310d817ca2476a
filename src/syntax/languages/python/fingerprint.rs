//! Python ends statements at line ends, and delimits blocks by indentation.

use super::{Python, cython};
use crate::syntax::fingerprint::{Builder, Layout, Spacing, TokenNote, commas};
use crate::syntax::token::{Kind, Tokens};

impl Layout for Python {
    /// `table[one,]` and `version>(3,)` hold tuples too.
    fn is_optional_comma(&self, tokens: &Tokens, at: usize) -> bool {
        let open = tokens.mate(at + 1);
        let may_make_tuple = matches!(
            (tokens.kind_before(open), tokens.kind(open)),
            (Kind::Name | Kind::CloseParen | Kind::CloseSquare, Kind::OpenSquare) | (Kind::Greater, Kind::OpenParen)
        );
        commas::is_optional(tokens, at) && (!may_make_tuple || commas::holds_several(tokens, open))
    }

    fn mark(&self, builder: &mut Builder) {
        mark_blocks(builder);
        keep_encoding_declaration(builder);
        keep_echoed_expressions(builder);
        if *self == Self::Cython {
            cython::mark_orders_to_compiler(builder);
        }
    }
}

fn mark_blocks(builder: &mut Builder) {
    let tokens = builder.tokens;
    // The column of each statement that the current one is indented under.
    let mut columns: Vec<usize> = Vec::new();
    for line in tokens.logical_lines() {
        let column = tokens.column(line.start);
        while columns.pop_if(|outer| *outer >= column).is_some() {}
        let is_docstring = line.clone().all(|at| tokens.kind(at) == Kind::String);
        let note = TokenNote { depth: columns.len() as u32, is_ignored: is_docstring, ..TokenNote::default() };
        builder.notes[line.clone()].fill(note);
        builder.notes[line.start].spacing = Spacing::StartsStatement;
        columns.push(column);
    }
}

/// A comment such as `# coding: latin-1` counts on the first two lines.
fn keep_encoding_declaration(builder: &mut Builder) {
    let end_of_second_line: usize = builder.tokens.text.split_inclusive('\n').take(2).map(str::len).sum();
    for needle in ["coding:", "coding="] {
        for (line, _) in builder.comments_with(needle) {
            if line.start < end_of_second_line {
                builder.keep_lines(line);
            }
        }
    }
}

/// `f"{a + b = }"` prints the expression with its spaces.
fn keep_echoed_expressions(builder: &mut Builder) {
    let tokens = builder.tokens;
    for open in (0..tokens.len()).filter(|&at| tokens.kind(at) == Kind::OpenParen && tokens.text(at) == "{") {
        let Some(equals) = tokens.top_level(tokens.inside(open)).find(|&at| tokens.kind(at) == Kind::Assign) else {
            continue;
        };
        let bytes = tokens.list[open].end as usize..builder.gap_before(equals + 1).end;
        builder.keep(bytes.start, &tokens.text[bytes]);
    }
}
