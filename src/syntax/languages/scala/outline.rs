//! Where Scala's outline can be emptied and cut.

use std::ops::Range;

use super::Scala;
use crate::syntax::language::{Frame, Keyword};
use crate::syntax::outline::{Body, BraceHooks, Writer};
use crate::syntax::token::Kind;

impl BraceHooks for Scala {
    /// The selectors of `import a.{B, C}` and the generators of `for { ... }` cannot be empty.
    fn can_be_emptied(&self, writer: &Writer, open: usize) -> bool {
        !matches!(writer.tokens.kind_before(open), Kind::Dot | Kind::Keyword(Keyword::For))
            && writer.is_block_or_argument_list(open)
    }

    /// Type arguments and parameters, the lists that follow a first one, conditions and operands.
    fn group_to_cut_out(&self, writer: &Writer, open: usize) -> Option<(usize, &'static str)> {
        let tokens = writer.tokens;
        match (tokens.kind_before(open), tokens.bytes(open)) {
            (Kind::Name, b"[") => Some((tokens.mate(open), "a")),
            (Kind::Keyword(Keyword::For), _) => None,
            (Kind::CloseParen | Kind::CloseSquare, b"(") => Some((tokens.mate(open), "")),
            (_, b"(") if tokens.kind_before(open.wrapping_sub(1)) == Kind::Keyword(Keyword::Function) => {
                Some((tokens.mate(open), ""))
            }
            (_, b"(") => Some((tokens.mate(open), "a")),
            _ => None,
        }
    }

    /// The `self =>` or `parameter =>` that opens a block stands in no column with the members below it. Nor does
    /// anything else that starts on the line of the brace.
    fn end_of_part(&self, writer: &Writer, rest: Range<usize>) -> Option<usize> {
        let tokens = writer.tokens;
        if tokens.kind_before(rest.start) == Kind::OpenBrace
            && matches!(tokens.kind(rest.start), Kind::Name | Kind::OpenParen | Kind::Keyword(Keyword::This))
            && let Some(next_line) = tokens.top_level(rest.clone()).skip(1).find(|&at| tokens.starts_line(at))
            && tokens.kind_before(next_line) == Kind::FatArrow
            && !tokens.top_level(rest.start..next_line).any(|at| is_definition_keyword(tokens.kind(at)))
        {
            return Some(next_line);
        }
        (!tokens.starts_line(rest.start)).then_some(rest.end)
    }

    /// A value that fills the rest of the member and has no line break, semicolon or comma outside its brackets.
    fn value_to_cut_out(&self, writer: &Writer, member: &Range<usize>) -> Option<(usize, Frame<'static>)> {
        let tokens = writer.tokens;
        let mut rest = tokens.top_level(member.clone());
        rest.find(|&at| is_definition_keyword(tokens.kind(at)))?;
        let may_end_statement =
            |at: usize| tokens.starts_line(at) || matches!(tokens.kind(at), Kind::Semicolon | Kind::Comma);
        rest.find(|&at| tokens.kind(at) == Kind::Assign || may_end_statement(at))
            .filter(|&at| tokens.kind(at) == Kind::Assign)?;
        let (value, second) = (rest.next()?, rest.next()?);
        let frame = Frame { before: "def a=", after: "", is_list: false };
        (!may_end_statement(second) && !rest.any(may_end_statement)).then_some((value, frame))
    }

    /// The members under `class Name:`, without the `end Name` that may follow them.
    fn members_without_braces<'a>(&self, writer: &Writer<'a>, member: &Range<usize>) -> Option<Body<'a>> {
        let tokens = writer.tokens;
        let header = || tokens.top_level(member.clone()).take_while(|&at| tokens.kind(at) != Kind::Assign);
        let colon = header().find(|&at| tokens.kind(at) == Kind::Colon && tokens.starts_line(at + 1))?;
        let frame =
            header().take_while(|&at| at < colon).find_map(|at| writer.rules.member_frames.get(tokens.text(at)))?;
        let marker = member.end.saturating_sub(2);
        let has_marker = tokens.text(marker) == "end" && tokens.column(marker) <= tokens.column(member.start);
        Some(Body { brace: None, range: colon + 1..if has_marker { marker } else { member.end }, frame })
    }
}

/// `def`, `val` and `var`.
fn is_definition_keyword(kind: Kind) -> bool {
    matches!(kind, Kind::Keyword(Keyword::Function | Keyword::Let))
}
