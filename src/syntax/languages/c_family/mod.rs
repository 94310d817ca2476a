//! What C and C++ share. They differ only in their grammar files, their queries and how references are read.

pub mod declarator;
mod definitions;
mod fingerprint;
mod header;
mod imports;
pub mod outline;
pub(super) mod references;

use std::ops::Range;

use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::language::Language;
use crate::syntax::outline::OutlineStyle;

pub struct CFamily;

impl DefinitionHooks for CFamily {
    /// A `.h` file is C++ if its text shows it.
    fn other_language(&self, path: &str, text: &str) -> Option<&'static Language> {
        if path.ends_with(".h") && header::is_cpp(text) { Language::of_path(".hpp") } else { None }
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::StandIns(outline::outline)
    }

    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        imports::read(reader, statement);
    }
}
