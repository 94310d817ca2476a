//! What is particular to reading Scala.

mod fingerprint;
mod references;

use std::ops::Range;

use crate::syntax::definitions::CandidateHooks;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::language::Keyword;
use crate::syntax::outline::{Body, BraceHooks, OutlineStyle, Writer};
use crate::syntax::token::{Kind, Tokens};

pub struct Scala;

impl DefinitionHooks for Scala {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }
}

impl CandidateHooks for Scala {
    /// `private[pkg]` opens a definition to that package, but `private[this]` opens it to nothing.
    fn restricts_visibility(&self, tokens: &Tokens, word: usize) -> bool {
        tokens.text(word) == "private"
            && tokens.kind(word + 1) == Kind::OpenSquare
            && tokens.touches_previous(word + 1)
            && tokens.text(word + 2) != "this"
    }
}

impl BraceHooks for Scala {
    /// The selectors of `import a.{B, C}` and the generators of `for { ... }` cannot be empty.
    fn can_be_emptied(&self, writer: &Writer, open: usize) -> bool {
        !matches!(writer.tokens.kind_before(open), Kind::Dot | Kind::Keyword(Keyword::For))
            && writer.is_block_or_argument_list(open)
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
