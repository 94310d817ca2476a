//! What the functions of C++'s standard library give, where the grammar file cannot say it.

use super::operators::{WRAPPER, dereferenced};
use super::types::{Types, WSTRING};
use crate::base::{Name, Reference};
use crate::index::resolve::value::{Value, ValueKind};
use crate::index::resolve::view::FileView;

const MOVE: Name = Name::constant("move");
const AS_CONST: Name = Name::constant("as_const");
const SUBSTR: Name = Name::constant("substr");
const SIZE: Name = Name::constant("size");
const DATA: Name = Name::constant("data");
/// The methods of a smart pointer that give the plain pointer.
const UNWRAPPING: [Name; 2] = [Name::constant("get"), Name::constant("release")];
const VALUE: Name = Name::constant("value");
const VALUE_OR: Name = Name::constant("value_or");
const EXCHANGE: Name = Name::constant("exchange");
const CONST_POSITIONS: [Name; 2] = [Name::constant("cbegin"), Name::constant("crbegin")];
const LOCK: Name = Name::constant("lock");

/// What `std::vector<T>(n)` or `std::max<T>(a, b)` gives.
pub fn template_result(view: &FileView<'_>, name: Name, type_arguments: &[Value]) -> Value {
    let library = &view.rules.library;
    if library.transparent.contains(&name) || library.tuples.contains(&name) || library.supertypes.contains_key(&name) {
        view.generics().instantiate(Value::of(ValueKind::Outside(name)), type_arguments).instance()
    } else if library.passing_functions.contains(&name) {
        type_arguments[0].clone().instance()
    } else {
        Value::EXTERNAL
    }
}

/// What a function of the standard library gives, where the marks of its result matter.
pub fn library_result(
    view: &FileView<'_>,
    callee: &Value,
    owner: &Value,
    name: Name,
    arguments: &[Value],
) -> Option<Value> {
    let library = &view.rules.library;
    if owner.kind == WRAPPER {
        let wrapper = owner.argument(0);
        return Some(match name {
            _ if UNWRAPPING.contains(&name) => wrapper.pointee().pointer(),
            VALUE => dereferenced(view, wrapper),
            VALUE_OR => wrapper.pointee().with_reference(Reference::Rvalue),
            LOCK => wrapper,
            _ => Value::EXTERNAL,
        });
    }
    if *callee == Value::EXTERNAL {
        let number = Value::of(ValueKind::Outside(name));
        return match arguments {
            [moved] if name == MOVE => Some(moved.clone().with_reference(Reference::Rvalue)),
            [old, _] if name == EXCHANGE => Some(old.clone().with_reference(Reference::Rvalue)),
            [object] if name == AS_CONST => Some(
                object.clone().with_reference(Reference::None).inside_const(true).with_reference(Reference::Lvalue),
            ),
            [_] if Types(view).number_of(&number).is_some() => Some(number),
            _ if name == SUBSTR => {
                Some(owner.clone().pointee().with_reference(Reference::Rvalue)).filter(Value::is_known)
            }
            _ if owner.kind == ValueKind::Outside(WSTRING) && name != SIZE => Some(Value::UNKNOWN),
            // A string's `find` is not the function that gives its first argument.
            _ if owner.kind == ValueKind::Outside(library.string) && !owner.is_type => match name {
                DATA => Some(Types(view).c_string()),
                _ => library.passing_functions.contains(&name).then_some(Value::UNKNOWN),
            },
            _ => None,
        };
    }
    let ValueKind::OutsideMethod(_) = callee.kind else { return None };
    let element = || view.calls().invoke(callee, arguments).1;
    match name {
        DATA => Some(element().pointer()),
        _ if library.positions.contains(&name) => {
            Some(element().inside_const(CONST_POSITIONS.contains(&name)).wrapped())
        }
        _ if library.element.contains(&name) => Some(element().with_reference(Reference::Lvalue)),
        _ => None,
    }
}
