//! What is particular to reading Go.

mod build_tags;
mod definitions;
mod fingerprint;
mod imports;
mod outline;
mod references;
mod stand_ins;

use std::ops::Range;

use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::outline::OutlineStyle;

pub struct Go;

impl DefinitionHooks for Go {
    fn is_opt_in(&self, text: &str) -> bool {
        build_tags::is_opt_in(text)
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        imports::read(reader, statement);
    }
}
