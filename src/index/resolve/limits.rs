//! The bounds that keep resolution near linear on any code, and the warning that each gives when it is met.

use crate::base::{Diagnostic, Problem};

/// More than real classes have. It also ends circles.
pub const MOST_ANCESTORS: usize = 96;
/// Each round of binding imports follows re-exports one step further.
pub const MOST_RE_EXPORTS: usize = 16;
/// How many modules' wildcard imports one look-up follows.
pub const MOST_WILDCARD_MODULES: usize = 256;
/// Past this many overloads of C#, none is weighed and the call stays unknown.
pub const MOST_OVERLOADS: usize = 256;
/// How many pairs of a Go interface and a type are compared for having one method's name in common.
pub const MOST_INTERFACE_PAIRS: usize = 65_536;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Ancestors,
    ReExports,
    Search,
    InterfacePairs,
}

impl Limit {
    pub fn warning(self, path: &str) -> Diagnostic {
        let message = match self {
            Self::Ancestors => {
                format!("has a class with {MOST_ANCESTORS} or more ancestors, so no further ones are seen")
            }
            Self::ReExports => {
                format!("imports through {MOST_RE_EXPORTS} or more re-exports, so its importers may lack edges")
            }
            Self::Search => format!(
                "sees over {MOST_WILDCARD_MODULES} modules through chains of wildcard imports, or calls a name with over \
                 {MOST_OVERLOADS} overloads, so it may lack edges"
            ),
            Self::InterfacePairs => format!(
                "has an interface among over {MOST_INTERFACE_PAIRS} like pairs of interfaces and types, so it is matched only \
                 with the types of its own package and of those tied to it by an import"
            ),
        };
        Diagnostic::new(path, Problem::Limit, message)
    }
}
