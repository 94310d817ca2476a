//! Python: nothing is truly private.

mod packages;

use crate::base::{Definition, Traits};
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Candidates, Symbol, Value};
use crate::index::resolve::view::{Distance, FileView};
pub use packages::Packages;

pub fn is_manifest(name: &str) -> bool {
    packages::PROJECT_FILES.contains(&name)
}

pub struct Python;

impl Semantics for Python {
    /// Of the two parts of an extension type, the one with the code is meant.
    fn distance(&self, view: &FileView<'_>, symbol: Symbol) -> Option<Distance> {
        let file = &view.program.files[view.program.info(symbol).file as usize];
        file.path.ends_with(".pxd").then_some(Distance::Remote)
    }

    /// In Python code, a name that `import *` seems to take from a `cdef` function means something else.
    fn narrow_methods(&self, view: &FileView<'_>, mut functions: Candidates, _: &Value, _: &[Value]) -> Candidates {
        let is_hidden = |function: Symbol| view.program.info(function).traits.has(Traits::HIDDEN_FROM_PYTHON);
        functions.retain(|function| !is_hidden(*function) || view.source.language.name == "cython");
        functions
    }

    /// Only `__name` is mangled with its class's name, which puts it out of a subclass's reach.
    fn can_be_overridden(&self, method: &Definition) -> bool {
        !method.name.starts_with("__") || method.name.ends_with("__")
    }
}
