//! The types that C++'s operators give, whether they are built in or overloaded.

use super::calls::function_beside;
use super::operands::{decayed, operand};
use super::overloads::Overloading;
use super::results;
use super::types::Types;
use crate::base::{Name, NodeId, Operator, Reference, Usage};
use crate::index::resolve::value::{ARRAY, Candidates, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};

/// The type of a smart pointer or an optional itself. Its argument is the value that stands for it elsewhere.
pub const WRAPPER: ValueKind = ValueKind::Outside(Name::constant("<wrapper>"));
pub const ARROW: Name = Name::constant("operator->");
const STAR: Name = Name::constant("operator*");

pub fn evaluate(evaluator: &mut Evaluator<'_>, scope: u32, operator: Operator, [first, second]: [NodeId; 2]) -> Value {
    let view = evaluator.view;
    if matches!(operator, Operator::Cast | Operator::Alias) {
        let value = evaluator.value(first);
        return if operator == Operator::Alias { value.into_type() } else { value };
    }
    let mut value = operand(evaluator, first);
    let binary = |evaluator: &mut Evaluator<'_>, value: &Value, name: &str, second: NodeId| {
        let operands = [value.clone(), operand(evaluator, second)];
        let overloaded = overloaded(view, scope, Name::of(name), &operands);
        overloaded.unwrap_or_else(|| arithmetic(view, operator, operands))
    };
    match operator {
        Operator::Add => return binary(evaluator, &value, "operator+", second),
        Operator::Subtract => return binary(evaluator, &value, "operator-", second),
        Operator::Multiply => return binary(evaluator, &value, "operator*", second),
        Operator::Divide => return binary(evaluator, &value, "operator/", second),
        Operator::Bitwise => return arithmetic(view, operator, [value, operand(evaluator, second)]),
        Operator::Index => return indexed(view, value, operand(evaluator, second)),
        Operator::Dereference => return dereferenced(view, value),
        Operator::Dot if value.is_wrapped() => return Value::generic(WRAPPER, [value]),
        Operator::Dot | Operator::Listed => return value,
        Operator::Assign => return value.with_reference(Reference::Lvalue),
        _ => value.reference = Reference::None,
    }
    match operator {
        Operator::Sign | Operator::Shift => match number_in(view, &value) {
            Some(number) => temporary(Value::of(ValueKind::Outside(Types(view).promoted(number)))),
            None => value,
        },
        Operator::Address => value.pointer(),
        Operator::Wrap => value.wrapped(),
        Operator::Arrow if value.pointers == 0 => method_result(view, ARROW, &value, &[]).unwrap_or(value),
        Operator::ConstAuto => value.inside_const(true),
        Operator::ConstAutoPointer if value.pointers == 1 => value.pointee().inside_const(true).pointer(),
        Operator::Auto if value.kind == ValueKind::Outside(ARRAY) => decayed(view, value),
        Operator::Auto if value.pointers == 0 => {
            value.is_const = false;
            value
        }
        _ => value,
    }
}

/// `*value`
pub fn dereferenced(view: &FileView<'_>, value: Value) -> Value {
    if let Some(result) = method_result(view, STAR, &value, &[]) {
        return result;
    }
    let reference = if value.is_optional { value.reference } else { Reference::Lvalue };
    let pointer = if value.pointers > 0 { value } else { Types(view).plain(&value) };
    pointer.pointee().with_reference(reference)
}

fn indexed(view: &FileView<'_>, container: Value, key: Value) -> Value {
    let library = &view.rules.library;
    let holds_array = container.kind == ValueKind::Outside(ARRAY) && container.is_wrapped();
    if container.pointers > 0 && !holds_array {
        return dereferenced(view, container);
    }
    if let Some(result) = method_result(view, const { Name::constant("operator[]") }, &container, &[key]) {
        return result;
    }
    let element = match container.kind {
        ValueKind::Outside(name) if name == library.string => Value::of(ValueKind::Outside(library.character)),
        _ => view.containers().indexed(view.members().outside_base(&container).as_ref().unwrap_or(&container)),
    };
    element.inside_const(container.is_const).with_reference(Reference::Lvalue)
}

/// The result of a method that the language calls by itself, such as an operator.
pub fn method_result(view: &FileView<'_>, name: Name, receiver: &Value, arguments: &[Value]) -> Option<Value> {
    let call = Overloading { receiver, ..Overloading::new(view, arguments) };
    let best = call.best(&members_named(view, receiver, name));
    (!best.is_empty()).then(|| results::result(call, &best))
}

fn class_of(object: &Value) -> Option<Symbol> {
    if object.pointers == 0 { object.defined() } else { None }
}

fn members_named(view: &FileView<'_>, object: &Value, name: Name) -> Candidates {
    let first = class_of(object).and_then(|class| view.lookup().in_class(class, name, Some(Usage::Call))?.symbol());
    first.map_or_else(Candidates::new, |first| view.overloads().candidates(first, None))
}

/// The result of a binary operator that is a method of the left operand, a friend of either, or a function near them.
fn overloaded(view: &FileView<'_>, scope: u32, name: Name, operands: &[Value; 2]) -> Option<Value> {
    let class = operands.iter().find_map(class_of)?;
    let as_method = Overloading { receiver: &operands[0], ..Overloading::new(view, &operands[1..]) };
    let as_function = Overloading::new(view, operands);
    let result = |call: Overloading<'_>, all: &[Symbol]| {
        let best = call.best_fitting(all);
        (!best.is_empty()).then(|| results::result(call, &best))
    };
    let near = || {
        let first = function_beside(view, class, name);
        let first = first.or_else(|| view.lookup().visible(scope, name, Some(Usage::Call)).symbol())?;
        result(as_function, &view.overloads().candidates(first, None))
    };
    result(as_method, &members_named(view, &operands[0], name))
        .or_else(|| operands.iter().find_map(|it| result(as_function, &members_named(view, it, name))))
        .or_else(near)
}

/// What a built-in operator gives. One that a class overloads out of sight is taken to give that class.
fn arithmetic(view: &FileView<'_>, operator: Operator, [left, right]: [Value; 2]) -> Value {
    let types = Types(view);
    let of = |name| Value::of(ValueKind::Outside(name));
    let string = of(view.rules.library.string);
    let is_string = |it: &Value| it.kind == string.kind && it.pointers == 0;
    let (plain_left, plain_right) = (types.plain(&left), types.plain(&right));
    let result = match (number_in(view, &left), number_in(view, &right)) {
        (Some(left), Some(right)) => of(types.wider(types.promoted(left), types.promoted(right))),
        _ if operator == Operator::Add && (is_string(&left) || is_string(&right)) => string,
        _ if plain_left.pointers > 0 && plain_right.pointers > 0 => of(const { Name::constant("ptrdiff_t") }),
        (None, Some(_)) if plain_left.pointers > 0 => plain_left,
        // What is added to a C string may be a number or a `string`.
        _ if plain_left.kind == types.c_string().kind && plain_left.is_const => Value::UNKNOWN,
        (None, _) if plain_left.is_known() => left,
        _ if right.defined().is_some() && number_in(view, &right).is_none() => right,
        _ => Value::UNKNOWN,
    };
    temporary(result)
}

fn temporary(mut value: Value) -> Value {
    value.is_const &= value.pointers > 0;
    value.with_reference(Reference::Rvalue)
}

/// The number that a value is in arithmetic.
fn number_in(view: &FileView<'_>, value: &Value) -> Option<Name> {
    Types(view).number_of(value).or_else(|| Types(view).number_of(&Types(view).underlying(value)?))
}
