//! Java: records, iterables and the members of Scala objects.

use crate::base::{Name, Traits, Usage};
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Symbol, Value, ValueKind};
use crate::index::resolve::view::FileView;

pub struct Java;

impl Semantics for Java {
    /// Java sees the members of a Scala object as static members of the class of the same name.
    fn undeclared_member(
        &self,
        view: &FileView<'_>,
        owner: &Value,
        class: Symbol,
        name: Name,
        usage: Usage,
    ) -> Option<Value> {
        let program = view.program;
        if !owner.is_type || program.parent(class).is_some() {
            return None;
        }
        let first = view.entry(program.outer_scope(class), program.info(class).name)?.symbol?;
        let object = program.namesakes(first).find(|&other| program.info(other).traits.has(Traits::SINGLETON))?;
        view.members().member_of_class(&Value::of(ValueKind::Defined(object)), object, name, usage)
    }

    /// A record's component is read by calling it.
    fn called_field(&self, field: Value) -> Value {
        Value::generic(ValueKind::Signature, [field])
    }

    /// `map.forEach((key, value) -> ...)`
    fn visited_in_map(&self, map: &Value, position: usize) -> Option<Value> {
        Some(map.argument(position))
    }

    /// A class with one type argument is taken for an `Iterable` of it.
    fn element_of_object(&self, _: &FileView<'_>, object: &Value) -> Option<Value> {
        (object.defined().is_some() && object.arguments().len() == 1).then(|| object.argument(0))
    }
}
