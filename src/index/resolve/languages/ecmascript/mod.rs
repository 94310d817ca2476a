//! JavaScript and TypeScript: functions and variables are objects, whose members are properties.

mod files;
mod packages;
mod tsconfig;

use crate::base::{DefinitionKind, Name, Traits};
use crate::index::resolve::interface::Item;
use crate::index::resolve::program::SymbolInfo;
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::Value;
use crate::index::resolve::view::Rank;
pub use files::Files;
pub use tsconfig::{names_of_bases, parse as parse_json};

pub fn is_manifest(name: &str) -> bool {
    name == "package.json" || name == packages::PNPM_WORKSPACE || tsconfig::is_configuration(name)
}

pub struct Ecmascript;

impl Semantics for Ecmascript {
    fn is_block_scoped(&self, definition: &Item, parent: Option<DefinitionKind>) -> bool {
        let is_enclosed = definition.traits.has(Traits::ENCLOSED);
        match parent {
            Some(DefinitionKind::Function) => true,
            // `const table = freeze({ method() {} })`
            Some(DefinitionKind::Variable) => is_enclosed && definition.traits.has(Traits::LOCAL),
            _ => is_enclosed,
        }
    }

    /// The object in `module.exports = { ... }`.
    fn exports_its_members(&self, parent: &SymbolInfo) -> bool {
        parent.traits.has(Traits::GROUP) && parent.name == const { Name::constant("exports") }
    }

    /// Any function can be a constructor.
    fn rank_as_type(&self, kind: DefinitionKind) -> Option<Rank> {
        Some(if kind == DefinitionKind::Variable { Rank::Unusual } else { Rank::LastResort })
    }

    /// `map.forEach(value => ...)`
    fn visited_in_map(&self, map: &Value, position: usize) -> Option<Value> {
        (position == 0).then(|| map.last_argument())
    }
}
