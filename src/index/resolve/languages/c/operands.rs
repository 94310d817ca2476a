//! The exact type of an operand or an argument in C++, and whether it is a temporary.

use super::operators::ARROW;
use super::types::Types;
use crate::base::{Expression, Name, NodeId, Operator, Reference, Traits, Usage};
use crate::index::resolve::value::{ARRAY, Found, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};

/// How many `?:` or fields inside each other are looked into.
const DEEPEST: u32 = 4;

/// A node's value as an operand or an argument. Its `reference` says whether it is a temporary, where that is known.
pub fn operand(evaluator: &mut Evaluator<'_>, node: NodeId) -> Value {
    bounded_operand(evaluator, node, DEEPEST)
}

fn bounded_operand(evaluator: &mut Evaluator<'_>, id: NodeId, depth: u32) -> Value {
    use Operator::{Address, Auto, AutoReference, Cast, ConstAuto, ConstAutoPointer, Wrap};
    use Reference::{Lvalue, Rvalue};
    let (view, node, value) = (evaluator.view, evaluator.node(id), evaluator.value(id));
    let reference = match node.expression {
        Expression::Literal(name) if name == view.rules.library.string => {
            return Value::array(Types(view).c_string().pointee()).with_reference(Rvalue);
        }
        Expression::This | Expression::New(..) => return value.pointer().with_reference(Rvalue),
        Expression::Either(first, second) if depth > 0 => {
            let [first, second] = [first, second].map(|it| bounded_operand(evaluator, it, depth - 1));
            let [first, second] = [first, second].map(|it| decayed(view, it));
            return either(view, value, first, second);
        }
        Expression::Unknown | Expression::Either(..) => Reference::None,
        Expression::Literal(_) | Expression::Null | Expression::Initialize(..) | Expression::Function(_) => Rvalue,
        Expression::Name(name, _) if value.defined().is_some() => {
            let symbol = is_enum(view, &value).then(|| view.lookup().visible(node.scope, name, Some(Usage::Value)));
            let symbol = symbol.and_then(Found::symbol);
            if symbol.is_some_and(|it| view.program.info(it).traits.has(Traits::ENUM_MEMBER)) { Rvalue } else { Lvalue }
        }
        // It may be a macro.
        Expression::Name(..) if !Types(view).plain(&value).is_known() => Reference::None,
        // A constant of an enum.
        Expression::Member(owner, ..) if evaluator.value(owner).is_type && value.defined().is_some() => {
            if is_enum(view, &value) || evaluator.value(owner).kind == value.kind { Rvalue } else { Lvalue }
        }
        Expression::Member(owner, ..) if depth > 0 && value.reference == Reference::None => {
            let owner = bounded_operand(evaluator, owner, depth - 1);
            if owner.reference == Rvalue && holds_its_fields(view, &owner) { Rvalue } else { Lvalue }
        }
        Expression::Operator(Auto | AutoReference | ConstAuto | ConstAutoPointer, ..) => Lvalue,
        Expression::Operator(Address | Wrap, ..) => Rvalue,
        Expression::Operator(Cast, ..) if value.reference == Reference::None => Rvalue,
        Expression::Call(..) | Expression::Operator(..) => match value.reference {
            Reference::None if Types(view).plain(&value).is_known() => Rvalue,
            declared => declared,
        },
        _ => Lvalue,
    };
    value.with_reference(reference)
}

/// Whether a field that is named after it lies in the object itself, and not in one that it points to.
fn holds_its_fields(view: &FileView<'_>, object: &Value) -> bool {
    let has_arrow = |class| view.lookup().in_class(class, ARROW, Some(Usage::Call)).is_some();
    object.pointers == 0 && (object.kind == ValueKind::Tuple || object.defined().is_some_and(|it| !has_arrow(it)))
}

/// `name`, in a `const` method. That makes only the fields of its own object `const`.
pub fn name_in_const_method(evaluator: &mut Evaluator<'_>, scope: u32, name: Name) -> Value {
    let (view, value) = (evaluator.view, evaluator.name(scope, name, Usage::Value));
    let is_shared =
        |symbol| view.program.info(symbol).owner.is_none() || view.program.info(symbol).traits.has(Traits::STATIC);
    let is_object =
        value.pointers == 0 && !value.is_const && (value.defined().is_some() || !value.arguments().is_empty());
    let stays_writable =
        is_object && view.lookup().visible(scope, name, Some(Usage::Value)).symbol().is_some_and(is_shared);
    value.inside_const(!stays_writable)
}

/// An array as the pointer that it turns into.
pub fn decayed(view: &FileView<'_>, value: Value) -> Value {
    if value.kind == ValueKind::Outside(ARRAY) { Types(view).plain(&value) } else { value }
}

fn is_enum(view: &FileView<'_>, value: &Value) -> bool {
    value.defined().is_some_and(|class| view.program.info(class).traits.has(Traits::UNSCOPED_ENUM))
}

/// `test ? first : second`, of which `common` is what the two have in common.
fn either(view: &FileView<'_>, common: Value, first: Value, second: Value) -> Value {
    let types = Types(view);
    let is_same = first.kind == second.kind && first.pointers == second.pointers;
    let reference = match (first.reference, second.reference) {
        (Reference::Rvalue, _) | (_, Reference::Rvalue) => Reference::Rvalue,
        (Reference::Lvalue, Reference::Lvalue) if is_same => Reference::Lvalue,
        _ => Reference::None,
    };
    let is_c_string =
        |it: &Value| types.is_same_parameter(&it.clone().with_reference(Reference::None), &types.c_string());
    let value = match (types.number_of(&first), types.number_of(&second)) {
        _ if is_same => first,
        (Some(first), Some(second)) => Value::of(ValueKind::Outside(types.wider(first, second))),
        _ if first.kind == ValueKind::Null || is_c_string(&first) => second,
        _ if second.kind == ValueKind::Null || is_c_string(&second) || first.kind == common.kind => first,
        _ if second.kind == common.kind => second,
        _ => common,
    };
    value.with_reference(reference)
}
