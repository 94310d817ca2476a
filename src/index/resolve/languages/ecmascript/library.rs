//! The utility types and the generic functions of the standard library that `[resolution.library]` cannot describe.

use super::shapes;
use crate::base::{Expression, Name};
use crate::index::resolve::semantics::Call;
use crate::index::resolve::value::{ARRAY, Value, ValueKind};
use crate::index::resolve::view::FileView;

macro_rules! names {
    ($($constant:ident = $spelling:literal),+ $(,)?) => { $(const $constant: Name = Name::constant($spelling);)+ };
}

names!(AWAITED = "Awaited", EXTRACT = "Extract", INSTANCE_TYPE = "InstanceType", PARAMETERS = "Parameters");
names!(RETURN_TYPE = "ReturnType", MAP = "Map", PROMISE = "Promise", PROXY = "Proxy", SET = "Set");
names!(ADD = "add", ALL = "all", ASSIGN = "assign", ENTRIES = "entries", FILTER = "filter", FIND = "find");
names!(FLAT = "flat", FLAT_MAP = "flatMap", FROM = "from", PUSH = "push", REDUCE = "reduce", RESOLVE = "resolve");
names!(REDUCE_RIGHT = "reduceRight", SET_ENTRY = "set", SORT = "sort", THEN = "then", TO_SORTED = "toSorted");
names!(NEXT = "next", VALUE = "value", FC = "FC", FUNCTION_COMPONENT = "FunctionComponent");
names!(MAP_EACH = "map", UNSHIFT = "unshift", VALUES = "values", RACE = "race", WEAK_REF = "WeakRef");

/// The generic types whose first argument is what a loop over them yields.
const ITERABLES: [Name; 7] = [
    ARRAY,
    Name::constant("Array"),
    Name::constant("ArrayLike"),
    Name::constant("Iterable"),
    Name::constant("ReadonlyArray"),
    Name::constant("ReadonlySet"),
    SET,
];

pub fn is_iterable(name: Name) -> bool {
    ITERABLES.contains(&name)
}

pub fn is_promise(view: &FileView<'_>, value: &Value) -> bool {
    matches!(value.kind, ValueKind::Outside(name) if view.rules.library.promises.contains(&name))
}

/// Whether both are promises, or both maps.
pub fn are_alike(view: &FileView<'_>, one: &Value, other: &Value) -> bool {
    [one, other].iter().all(|it| is_promise(view, it)) || [one, other].iter().all(|it| view.containers().is_map(it))
}

pub fn utility_type(view: &FileView<'_>, name: Name, arguments: &[Value]) -> Option<Value> {
    let first = arguments.first()?;
    Some(match name {
        AWAITED => view.containers().content(first),
        EXTRACT => view.joins().narrowed(first.clone(), arguments.get(1)?.clone().instance()),
        // React's type of a component, which takes its properties.
        FC | FUNCTION_COMPONENT => taking([first.clone()]),
        // A class stands for its objects.
        INSTANCE_TYPE if matches!(first.kind, ValueKind::Parameter { .. }) => first.clone(),
        INSTANCE_TYPE => {
            shapes::signatures(view, first, Expression::CONSTRUCTED).pop().unwrap_or(first.clone().constructed())
        }
        PARAMETERS => {
            let signature = shapes::signatures(view, first, Expression::CALLED).pop().unwrap_or_default();
            let parameters = signature.arguments().split_last().map(|(_, parameters)| parameters.iter().cloned());
            parameters.map_or(Value::UNKNOWN, |parameters| Value::generic(ValueKind::Tuple, parameters))
        }
        // Each call of a function says anew what its type parameter is.
        RETURN_TYPE if matches!(first.kind, ValueKind::Parameter { owner, .. } if view.program.is_function(owner)) => {
            return None;
        }
        RETURN_TYPE => shapes::returned(view, first),
        _ => return None,
    })
}

/// A call's result, with each `ReturnType<F>` that waited for the call's arguments worked out.
pub fn settled(view: &FileView<'_>, result: &Value) -> Value {
    match result.kind {
        ValueKind::Outside(RETURN_TYPE) => shapes::returned(view, &result.argument(0)),
        ValueKind::Outside(PROMISE) => promise(view, &settled(view, &result.argument(0))),
        _ => result.clone(),
    }
}

fn promise(view: &FileView<'_>, content: &Value) -> Value {
    Value::generic(ValueKind::Outside(PROMISE), [view.containers().content(content)])
}

pub fn method_result(view: &FileView<'_>, method: Name, call: Call<'_>) -> Option<Value> {
    let (container, containers) = (call.callee.argument(0), view.containers());
    let returned = || call.arguments.first().map(|it| shapes::returned(view, it)).filter(Value::is_known);
    let guarded = || returned().map(|it| shapes::property(view, &it, Expression::GUARDED)).filter(Value::is_known);
    let flattened = |value: Value| Some(containers.element(&value)).filter(Value::is_known).unwrap_or(value);
    match method {
        ENTRIES if !containers.is_map(&container) => {
            Some(Value::array(Value::generic(ValueKind::Tuple, [Value::EXTERNAL, containers.element(&container)])))
        }
        FILTER => Some(Value::array(view.joins().narrowed(containers.element(&container), guarded()?))),
        FIND => Some(view.joins().narrowed(containers.element(&container), guarded()?)),
        FLAT => Some(Value::array(flattened(containers.element(&container)))),
        FLAT_MAP => Some(Value::array(flattened(returned()?))),
        MAP_EACH => Some(Value::array(returned()?)),
        NEXT => Some(Value::generic(ValueKind::Field(VALUE), [containers.element(&container)])),
        REDUCE | REDUCE_RIGHT => Some(accumulator(view, call)),
        THEN => Some(promise(view, &returned()?)),
        _ => None,
    }
}

fn accumulator(view: &FileView<'_>, call: Call<'_>) -> Value {
    let given = call.type_arguments.first().or(call.arguments.get(1)).cloned();
    given.map_or_else(|| view.containers().element(&call.callee.argument(0)), Value::instance)
}

pub fn function_result(view: &FileView<'_>, call: Call<'_>) -> Option<Value> {
    let (first, containers) = (call.arguments.first()?, view.containers());
    let entry = || Some(shapes::entry(view, first)).filter(Value::is_known);
    match call.name? {
        ALL if first.kind == ValueKind::Tuple => {
            let contents = first.arguments().iter().map(|part| containers.content(part));
            Some(promise(view, &Value::generic(ValueKind::Tuple, contents)))
        }
        ALL => Some(promise(view, &Value::array(containers.content(&containers.element(first))))),
        ASSIGN => {
            let parts: Vec<_> = call.arguments.iter().filter(|it| it.tells_type()).cloned().collect();
            if parts.len() > 1 { Some(Value::generic(ValueKind::Intersection, parts)) } else { parts.first().cloned() }
        }
        ENTRIES => Some(Value::array(Value::generic(ValueKind::Tuple, [Value::EXTERNAL, entry()?]))),
        FROM => match call.arguments.get(1) {
            Some(mapper) if mapper.kind != ValueKind::Outside(view.rules.library.string) => {
                Some(Value::array(shapes::returned(view, mapper)))
            }
            _ => Some(containers.element(first)).filter(Value::is_known).map(Value::array),
        },
        // A method of a list or a promise whose content is not known.
        method @ (FLAT_MAP | MAP_EACH | THEN) if first.kind == ValueKind::Signature => {
            method_result(view, method, call)
        }
        RACE => Some(promise(view, &containers.element(first))),
        RESOLVE if !matches!(first.kind, ValueKind::Outside(_) | ValueKind::Unknown) => Some(promise(view, first)),
        VALUES => Some(Value::array(entry()?)),
        _ => None,
    }
}

/// `new Set(items)`, `new Map(entries)`, `new WeakRef(target)` and `new Proxy(target, handler)`
pub fn constructed(view: &FileView<'_>, class: Name, first: &Value) -> Option<Value> {
    let element = || view.containers().element(first);
    match class {
        MAP => Some(element()).filter(|it| it.kind == ValueKind::Tuple).map(|it| it.with_kind(ValueKind::Outside(MAP))),
        PROXY if first.defined().is_some() => Some(first.clone()),
        WEAK_REF => Some(Value::generic(ValueKind::Outside(WEAK_REF), [first.clone()])),
        SET => Some(Value::generic(ValueKind::Outside(SET), [element()])),
        _ => None,
    }
}

fn taking(parameters: impl IntoIterator<Item = Value>) -> Value {
    Value::generic(ValueKind::Signature, parameters.into_iter().chain([Value::UNKNOWN]))
}

pub fn next_argument(view: &FileView<'_>, method: Name, call: Call<'_>) -> Value {
    let container = call.callee.argument(0);
    let element = || view.containers().element(&container);
    match (method, call.arguments.len()) {
        (ADD | PUSH | UNSHIFT, _) | (SET_ENTRY, 1) => container.last_argument(),
        // The first parameter has the type of the initial value, which is still to come.
        (REDUCE | REDUCE_RIGHT, 0) => taking([call.type_arguments.first().cloned().unwrap_or_default(), element()]),
        (SORT | TO_SORTED, 0) => taking([element(), element()]),
        (_, 0) => taking((0..2).map(|position| view.containers().visited(method, &container, position))),
        _ => Value::UNKNOWN,
    }
}

/// The entries of `new Map<Key, Value>(entries)`, or the items of `new Set<Item>(items)`.
pub fn argument_of_constructor(class: &Value) -> Option<Value> {
    match class.kind {
        ValueKind::Outside(MAP) => Some(Value::array(class.with_kind(ValueKind::Tuple).instance())),
        ValueKind::Outside(SET) => Some(Value::array(class.argument(0))),
        _ => None,
    }
}

/// `Array.from(items, item => ...)`
pub fn next_argument_of_function(view: &FileView<'_>, call: Call<'_>) -> Value {
    match (call.name, call.arguments) {
        (Some(FROM), [items]) => taking([view.containers().element(items)]),
        _ => Value::UNKNOWN,
    }
}
