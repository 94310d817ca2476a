//! Rust: several `impl` blocks may give one type methods of the same name.

mod cargo;
mod crates;

use crate::base::{DefinitionKind, Traits, Usage};
use crate::index::resolve::semantics::{MethodCall, Semantics};
use crate::index::resolve::value::{Candidates, Found, Symbol, Value, ValueKind};
use crate::index::resolve::view::{FileView, Values};
pub use cargo::parse as parse_manifest;
pub use crates::Crates;

pub fn is_manifest(name: &str) -> bool {
    name == "Cargo.toml"
}

pub struct Rust;

impl Semantics for Rust {
    /// A type's own method hides that of a trait. A call on a reference to a reference runs the trait's blanket
    /// implementation first, and references are not counted, so either may be meant.
    fn narrow_methods(
        &self,
        view: &FileView<'_>,
        mut methods: Candidates,
        callee: &Value,
        arguments: &[Value],
    ) -> Candidates {
        let ValueKind::Function { first, receiver: Some(class) } = callee.kind else { return methods };
        let of_trait = |method: Symbol| is_of_trait(view, method);
        if view.program.info(class).traits.has(Traits::INTERFACE) && takes_receiver(view, first, arguments) {
            // `Trait::method(value)` runs the value's own version.
            let implementer = arguments.first().and_then(Value::defined).filter(|&own| own != class);
            let found = implementer
                .and_then(|own| view.lookup().declared_in(own, view.program.info(first).name, Some(Usage::Call)));
            let versions: Candidates = found
                .and_then(Found::symbol)
                .into_iter()
                .flat_map(|it| view.program.namesakes(it))
                .filter(|&it| of_trait(it))
                .collect();
            let implements = implementer.is_some_and(|own| view.program.lineage(own).any(|it| it == class));
            return if implements && !versions.is_empty() { versions } else { methods };
        }
        if !methods.iter().all(|&method| of_trait(method)) {
            methods.retain(|method| !of_trait(*method));
        } else if callee.is_reference {
            let blocks = view.program.lineage(class).filter_map(|of| view.program.blankets.get(&of));
            let name = view.program.info(first).name;
            for found in blocks.filter_map(|&block| view.lookup().declared_in(block, name, Some(Usage::Call))) {
                methods.extend(Found::symbol(found));
            }
        }
        methods
    }

    /// `Display::fmt(value, out)` runs the value's own version of an outside trait's method.
    fn method_from_elsewhere(&self, view: &FileView<'_>, call: MethodCall<'_>) -> Option<(Value, Values)> {
        if !call.owner.is_type {
            return None;
        }
        let (receiver, others) = call.arguments.split_first()?;
        let implements = view.program.ancestors(receiver.defined()?).iter().any(|it| it.kind == call.owner.kind);
        let method = view.members().member_of_class(receiver, receiver.defined()?, call.name, Usage::Call)?;
        let ValueKind::Function { first, .. } = method.kind else { return None };
        // An inherent method of that name would be chosen first, and is not the one that is meant.
        (implements && view.program.namesakes(first).all(|it| is_of_trait(view, it))).then(|| (method, others.into()))
    }
}

/// Whether the call has one argument more than the method has parameters, which must be the receiver.
fn takes_receiver(view: &FileView<'_>, method: Symbol, arguments: &[Value]) -> bool {
    arguments.len() == view.program.parameters(method).0.len() + 1
}

/// Whether the method stands in an `impl Trait for Type`.
fn is_of_trait(view: &FileView<'_>, method: Symbol) -> bool {
    view.program.parent(method).is_some_and(|block| {
        view.program.info(block).kind == DefinitionKind::Extension
            && view.program.signature(block).supertypes.length > 0
    })
}
