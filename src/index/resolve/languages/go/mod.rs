//! Go: interfaces are implemented without being named, and a type is called to convert a value.

mod method_sets;
mod packages;

use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::Value;
pub use method_sets::Implementations;
pub use packages::{ModuleFile, Packages};

pub fn is_manifest(name: &str) -> bool {
    name == "go.mod" || name == "go.work"
}

pub struct Go;

impl Semantics for Go {
    /// In `value, ok := table[key]`, the first name gets the value.
    fn part_of(&self, whole: &Value, position: usize) -> Option<Value> {
        Some(if position == 0 { whole.clone() } else { Value::UNKNOWN })
    }
}
