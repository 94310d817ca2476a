//! What is particular to reading Scala.

mod fingerprint;
mod outline;
mod references;

use crate::syntax::definitions::CandidateHooks;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::outline::OutlineStyle;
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
