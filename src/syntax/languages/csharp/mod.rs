//! What is particular to reading C#.

mod definitions;
mod imports;
mod outline;
mod references;
mod stand_ins;

use std::ops::Range;

use crate::syntax::fingerprint::Layout;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::language::OutlineRules;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};
pub use stand_ins::block_of_extension;

pub struct CSharp;

impl DefinitionHooks for CSharp {
    /// An `#if` may part a member's header from its body or value, which the parser cannot follow.
    fn branch_continues_member(&self, tokens: &Tokens, first: usize) -> bool {
        matches!(tokens.kind(first), Kind::Semicolon | Kind::FatArrow)
            || matches!(tokens.kind_before(first), Kind::Assign | Kind::FatArrow)
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        imports::read(reader, statement);
    }

    fn whole_text(&self, _rules: &OutlineRules, tokens: &Tokens) -> String {
        outline::only_tokens(tokens)
    }
}

impl Layout for CSharp {}
