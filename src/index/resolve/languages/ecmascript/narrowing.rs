//! What is left of a type that has passed or failed a test.

use crate::base::{Expression, Name, Usage};
use crate::index::resolve::value::{Value, ValueKind};
use crate::index::resolve::view::{FileView, Values};

/// `None` if the usual rules hold.
pub fn narrowed(view: &FileView<'_>, variable: &Value, tested: &Value) -> Option<Value> {
    match tested.kind {
        ValueKind::Unknown => Some(variable.clone()),
        ValueKind::Field(Expression::EXCLUDED) => {
            let excluded = tested.argument(0);
            Some(filtered(variable, |part| !excluded.parts().iter().any(|it| is_surely(view, part, it))))
        }
        ValueKind::Field(field) if let Some(wanted) = tag(&tested.argument(0)) => {
            let may_match =
                |own: Value| own.kind == wanted.kind || own.arguments().iter().any(|it| it.kind == wanted.kind);
            Some(filtered(variable, |part| tag_in(view, part, field).is_none_or(may_match)))
        }
        ValueKind::Union => Some(one_of_several(view, variable, tested.arguments())),
        ValueKind::Defined(_) | ValueKind::Intersection => with_shape(view, variable, tested),
        _ => None,
    }
}

/// The parts of a union that are kept. Code that none of them reaches tells nothing.
fn filtered(variable: &Value, keeps: impl Fn(&Value) -> bool) -> Value {
    let parts = variable.parts();
    let kept: Values =
        if parts.len() > 1 { parts.iter().filter(|it| keeps(it)).cloned().collect() } else { Values::new() };
    if kept.is_empty() || kept.len() == parts.len() { variable.clone() } else { Value::union(&kept) }
}

fn is_surely(view: &FileView<'_>, part: &Value, tested: &Value) -> bool {
    match tested.kind {
        ValueKind::Defined(_) => part.kind == tested.kind || view.joins().is_subtype(part, tested),
        ValueKind::Field(field) => {
            tag(&tested.argument(0)).is_some_and(|it| tag_in(view, part, field).is_some_and(|own| own.kind == it.kind))
        }
        _ => false,
    }
}

/// The string that a field must hold, or the tuple of those that it may.
fn tag(value: &Value) -> Option<Value> {
    (value.kind == ValueKind::Field(Expression::TAG)).then(|| value.argument(0))
}

fn tag_in(view: &FileView<'_>, object: &Value, field: Name) -> Option<Value> {
    tag(&view.members().member(object, field, Usage::Value))
}

/// Of the types that are tested for, those count that are related to the variable's, if any is.
fn one_of_several(view: &FileView<'_>, variable: &Value, tested: &[Value]) -> Value {
    // The members of a type from outside are not known, so it may have any method that the others have.
    if tested.iter().any(|it| matches!(it.kind, ValueKind::Unknown | ValueKind::Outside(_))) {
        return variable.clone();
    }
    let joins = view.joins();
    let is_related =
        |it: &Value| variable.parts().iter().any(|own| is_surely(view, own, it) || is_surely(view, it, own));
    let has_related = tested.iter().any(|it| it.defined().is_some() && is_related(it));
    let possible = tested.iter().filter(|it| !has_related || it.defined().is_none() || is_related(it));
    Value::union(&possible.map(|it| joins.narrowed(variable.clone(), it.clone())).collect::<Values>())
}

fn with_shape(view: &FileView<'_>, variable: &Value, tested: &Value) -> Option<Value> {
    let joins = view.joins();
    let fits = |part: &&Value| part.kind == tested.kind || joins.is_subtype(part, tested);
    let fitting: Values = variable.parts().iter().filter(fits).cloned().collect();
    let has_own_shape =
        matches!(variable.kind, ValueKind::Defined(_) | ValueKind::Intersection | ValueKind::Parameter { .. });
    match fitting.len() {
        // A guard may test for a shape, which the variable then has besides its own.
        0 if has_own_shape && !joins.is_subtype(tested, variable) => {
            Some(Value::generic(ValueKind::Intersection, [tested.clone(), variable.clone()]))
        }
        0 => Some(tested.clone()),
        _ => tested.defined().map(|_| Value::union(&fitting)),
    }
}
