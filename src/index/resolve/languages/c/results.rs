//! The type that a call in C++ gives, with the type arguments that are written or deduced.

use std::borrow::Cow;

use super::overloads::Overloading;
use crate::base::Reference;
use crate::index::resolve::value::{Symbol, Value};
use crate::index::resolve::view::{FileView, Values};

/// What a call of these functions gives, if they agree on it.
pub fn result(call: Overloading<'_>, functions: &[Symbol]) -> Value {
    let view = call.view;
    let result_of = |&function: &Symbol| {
        let declared = &*with_outer_arguments(view, view.program.type_of(function));
        if !declared.has_parameters() {
            return declared.clone();
        }
        let mut bindings = call.bindings(function);
        for (parameter, argument) in view.program.parameters(function).1.iter().zip(call.arguments) {
            let seen = parameter.defined().map_or(argument.clone(), |class| view.generics().viewed_as(argument, class));
            bindings.learn(parameter, &deduced(parameter, seen));
        }
        bindings.apply(declared)
    };
    let results: Values = functions.iter().map(result_of).collect();
    let Some(mut result) = results.first().cloned() else { return Value::UNKNOWN };
    result.is_const &= results.iter().all(|other| other.is_const);
    if results.iter().all(|other| other.kind == result.kind) { result } else { Value::UNKNOWN }
}

/// The template that a plain class is nested in, as an iterator is in its container.
pub fn generic_outer_class(view: &FileView<'_>, class: Symbol) -> Option<Symbol> {
    let info = view.program.info(class);
    info.owner.filter(|&outer| info.type_parameters == 0 && view.program.info(outer).type_parameters > 0)
}

/// A value of such a nested class carries the type arguments of the template.
fn with_outer_arguments<'v>(view: &FileView<'_>, value: &'v Value) -> Cow<'v, Value> {
    match value.defined().and_then(|class| generic_outer_class(view, class)) {
        Some(outer) if value.arguments().is_empty() => {
            let arguments = view.program.own_value(outer).arguments().to_vec();
            Cow::Owned(Value::generic(value.kind, arguments).with_marks_of(value))
        }
        _ => Cow::Borrowed(value),
    }
}

/// The argument's type, less what the parameter adds to its type parameter.
fn deduced(parameter: &Value, argument: Value) -> Value {
    let mut deduced = (0..parameter.pointers).fold(argument, |value, _| value.pointee());
    let is_copied = parameter.pointers == 0 && parameter.reference == Reference::None;
    if deduced.pointers == 0 && (parameter.is_const || is_copied) {
        deduced.is_const = false;
    }
    deduced.reference = Reference::None;
    deduced
}
