//! What is particular to reading Scala.

mod definitions;
mod fingerprint;
mod outline;
mod references;

use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::outline::OutlineStyle;

pub struct Scala;

impl DefinitionHooks for Scala {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }
}
