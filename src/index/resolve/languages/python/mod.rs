//! Python: nothing is truly private.

mod packages;

use crate::base::Definition;
use crate::index::resolve::semantics::Semantics;
pub use packages::Packages;

pub fn is_manifest(name: &str) -> bool {
    name == packages::PROJECT_FILE
}

pub struct Python;

impl Semantics for Python {
    /// Only `__name` is mangled with its class's name, which puts it out of a subclass's reach.
    fn can_be_overridden(&self, method: &Definition) -> bool {
        !method.name.starts_with("__") || method.name.ends_with("__")
    }
}
