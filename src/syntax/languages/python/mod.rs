//! What is particular to reading Python.

mod definitions;
mod fingerprint;
mod imports;
mod indentation;
mod outline;
mod references;

use std::ops::Range;

use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::Tokens;

pub struct Python;

impl DefinitionHooks for Python {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::StandIns(outline::outline)
    }

    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        imports::read(reader, statement);
    }

    fn tolerated_errors(&self, tokens: &Tokens) -> u32 {
        indentation::errors(tokens)
    }
}
