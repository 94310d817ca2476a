//! JavaScript and TypeScript: functions and variables are objects, whose members are properties.

mod files;
mod inference;
mod library;
mod narrowing;
mod overloads;
mod packages;
mod shapes;
mod tsconfig;

use crate::base::{DefinitionKind, Expression, Name, Traits, Usage};
use crate::index::resolve::interface::Item;
use crate::index::resolve::program::SymbolInfo;
use crate::index::resolve::semantics::{Call, Semantics};
use crate::index::resolve::value::{Candidates, Symbol, Value};
use crate::index::resolve::view::{FileView, Rank, Values};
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
        Some(if position == 0 { map.last_argument() } else { map.argument(0) })
    }

    fn merged_with(&self, view: &FileView<'_>, owner: &Value) -> Values {
        shapes::merged_with(view, owner)
    }

    /// `[key: string]: Type`
    fn undeclared_member(
        &self,
        view: &FileView<'_>,
        owner: &Value,
        class: Symbol,
        _: Name,
        usage: Usage,
    ) -> Option<Value> {
        view.members().member_of_class(owner, class, Expression::INDEXED, usage)
    }

    fn element_of_object(&self, view: &FileView<'_>, object: &Value) -> Option<Value> {
        Some(shapes::element(view, object))
    }

    fn entry_of_object(&self, view: &FileView<'_>, object: &Value) -> Value {
        shapes::entry(view, object)
    }

    fn narrow_methods(&self, view: &FileView<'_>, methods: Candidates, _: &Value, arguments: &[Value]) -> Candidates {
        overloads::narrow(view, methods, arguments)
    }

    fn property(&self, view: &FileView<'_>, owner: &Value, name: Name) -> Value {
        shapes::property(view, owner, name)
    }

    fn narrowed(&self, view: &FileView<'_>, variable: &Value, tested: &Value) -> Option<Value> {
        narrowing::narrowed(view, variable, tested)
    }

    fn parameter_of_shape(&self, view: &FileView<'_>, function: &Value, position: usize) -> Option<Value> {
        Some(shapes::parameter(view, function, position))
    }

    fn next_argument(&self, view: &FileView<'_>, call: Call<'_>) -> Value {
        inference::next_argument(view, call)
    }

    fn computed_result(&self, view: &FileView<'_>, call: Call<'_>) -> Option<Value> {
        inference::result(view, call)
    }

    fn computed_object(&self, view: &FileView<'_>, call: Call<'_>) -> Option<Value> {
        inference::constructed(view, call)
    }

    fn computed_type(&self, view: &FileView<'_>, generic: Name, arguments: &[Value]) -> Option<Value> {
        library::utility_type(view, generic, arguments)
    }
}
