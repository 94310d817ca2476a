//! What is particular to reading Rust.

mod definitions;
mod imports;
mod outline;
mod references;
mod stand_ins;
mod wrapper_macros;

use std::ops::Range;

use crate::syntax::fingerprint::Layout;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::language::OutlineRules;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::Tokens;

pub struct Rust;

impl DefinitionHooks for Rust {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        imports::read(reader, statement);
    }

    fn whole_text(&self, rules: &OutlineRules, tokens: &Tokens) -> String {
        outline::without_wrapper_macros(rules, tokens)
    }
}

impl Layout for Rust {}
