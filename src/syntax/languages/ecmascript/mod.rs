//! What is particular to reading JavaScript and TypeScript.

mod definitions;
mod fingerprint;
mod flow;
mod function_values;
mod imports;
mod outline;
mod references;
mod stand_ins;
mod wrapped;

use std::ops::Range;

use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::language::Language;
use crate::syntax::outline::{Dialect, OutlineStyle};
use outline::EcmascriptBraces;

#[derive(PartialEq)]
pub enum Ecmascript {
    JavaScript,
    TypeScript,
}

impl DefinitionHooks for Ecmascript {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&EcmascriptBraces { stand_in: stand_ins::stand_in })
    }

    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        imports::read(reader, statement);
    }

    /// A `.js` file may hold Flow's types, which are rewritten for TypeScript's parser.
    fn fallback_dialect(&self) -> Option<Dialect> {
        let hooks = &EcmascriptBraces { stand_in: flow::stand_in };
        if *self == Self::JavaScript { Some(Dialect { language: Language::of_path(".tsx")?, hooks }) } else { None }
    }
}
