//! What is particular to reading Java.

mod definitions;
mod outline;
mod references;
mod stand_ins;

use crate::syntax::fingerprint::Layout;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::outline::OutlineStyle;

pub struct Java;

impl DefinitionHooks for Java {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }
}

impl Layout for Java {}
