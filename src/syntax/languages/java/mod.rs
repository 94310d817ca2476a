//! What is particular to reading Java.

mod outline;
mod references;

use std::ops::Range;

use crate::syntax::definitions::CandidateHooks;
use crate::syntax::fingerprint::Layout;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};

pub struct Java;

impl DefinitionHooks for Java {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }
}

impl Layout for Java {}

impl CandidateHooks for Java {
    /// `final`, and annotations such as `@a.b.Named("c")`.
    fn skip_in_parameter(&self, tokens: &Tokens, _parameter: &Range<usize>, at: usize) -> Option<usize> {
        if tokens.kind(at) != Kind::At {
            return (tokens.bytes(at) == b"final").then_some(at + 1);
        }
        let mut end = at + 2;
        while tokens.kind(end) == Kind::Dot {
            end += 2;
        }
        Some(if tokens.kind(end) == Kind::OpenParen { tokens.after(end) } else { end })
    }
}
