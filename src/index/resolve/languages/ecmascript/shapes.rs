//! What a type offers by its shape: properties, and signatures for calls, constructions and indices.

use crate::base::{DefinitionKind, Expression, Name, Traits, Usage};
use crate::index::resolve::value::{Symbol, Value, ValueKind};
use crate::index::resolve::view::{FileView, Values};

/// Bounds the way through bounds, unions and declared types, which may go round in a circle.
const MOST_STEPS: u32 = 5;
/// How many declarations of one name are taken to be merged.
const MOST_MERGED: usize = 8;

/// The values whose members this one has besides its own. TypeScript merges the declarations of one name.
pub fn merged_with(view: &FileView<'_>, owner: &Value) -> Values {
    let program = view.program;
    let mut merged = Values::new();
    match owner.kind {
        ValueKind::Defined(variable) if program.info(variable).kind == DefinitionKind::Variable => {
            merged.push(program.type_of(variable).clone());
        }
        ValueKind::Defined(class) => {
            for declaring in program.lineage(class) {
                let seen = view.generics().viewed_as(owner, declaring);
                merged.extend(twins(view, declaring).map(|twin| seen.with_kind(ValueKind::Defined(twin))));
            }
            let unnamed = program.ancestors(class).iter().filter(|it| it.kind == ValueKind::Intersection);
            merged.extend(unnamed.map(|base| view.generics().bindings_of(owner, class).apply(base)));
            merged.extend(owner.is_type.then(|| namespace(view, class)));
        }
        ValueKind::Function { first, .. } => {
            merged.extend(annotation(view, owner));
            merged.push(namespace(view, first));
            merged.extend(function_methods(view.calls().type_of(owner)));
        }
        _ => {}
    }
    merged.truncate(MOST_MERGED);
    merged
}

/// The other classes and interfaces of this name in its scope.
fn twins(view: &FileView<'_>, class: Symbol) -> impl Iterator<Item = Symbol> {
    let all = view.program.namesakes(view.lookup().first_namesake(class)).take(MOST_MERGED);
    let is_open = |symbol: Symbol| view.program.info(symbol).traits.has(Traits::INTERFACE);
    let is_local = view.program.info(class).entered_in == 0;
    all.filter(move |&twin| {
        let is_class = view.program.info(twin).kind == DefinitionKind::Class;
        twin != class && is_class && !is_local && (is_open(twin) || is_open(class))
    })
}

/// The namespace that would share the symbol's name.
fn namespace(view: &FileView<'_>, symbol: Symbol) -> Value {
    let info = view.program.info(symbol);
    let scope = view.program.outer_scope(symbol).child(info.name);
    if info.entered_in == 0 { Value::UNKNOWN } else { Value::of(ValueKind::Module(scope)) }
}

/// `call` and `apply` give the function's result, and `bind` a function with that result.
fn function_methods(signature: Value) -> [Value; 3] {
    let giving = |result| Value::generic(ValueKind::Signature, [result]);
    let method = |name, result| Value::generic(ValueKind::Field(Name::of(name)), [giving(result)]);
    let result = signature.last_argument();
    [method("call", result.clone()), method("apply", result.clone()), method("bind", giving(result))]
}

/// The type of the variable or field that a function is bound to, if that is written or a wrapping call gives it.
pub fn annotation(view: &FileView<'_>, function: &Value) -> Option<Value> {
    let ValueKind::Function { first, .. } = function.kind else { return None };
    let written = view.field(view.program.info(first).scope, Expression::ANNOTATION).filter(|it| it.is_known())?;
    Some(view.calls().bindings_of_callee(function, first).apply(written))
}

/// The signatures of one sort that a type has: those for calls, for constructions or for indices.
pub fn signatures(view: &FileView<'_>, of: &Value, sort: Name) -> Values {
    let mut found = Values::new();
    add_signatures(view, of, sort, MOST_STEPS, &mut found);
    found
}

fn add_signatures(view: &FileView<'_>, of: &Value, sort: Name, steps: u32, found: &mut Values) {
    let Some(steps) = steps.checked_sub(1) else { return };
    let is_call = sort == Expression::CALLED;
    match of.kind {
        ValueKind::Signature if is_call => found.push(of.clone()),
        ValueKind::Function { .. } if is_call => match annotation(view, of) {
            Some(written) => add_signatures(view, &written, sort, steps, found),
            None => found.push(view.calls().type_of(of)),
        },
        ValueKind::Function { first, .. } if sort == Expression::RECEIVER => {
            let written = view.field(view.program.info(first).scope, sort);
            found.extend(written.map(|it| view.calls().bindings_of_callee(of, first).apply(it)));
        }
        ValueKind::Field(name) if name == sort => found.push(of.argument(0)),
        ValueKind::Outside(_) if sort == Expression::INDEXED => found.push(view.containers().indexed(of)),
        ValueKind::Union | ValueKind::Intersection => {
            of.arguments().iter().for_each(|part| add_signatures(view, part, sort, steps, found));
        }
        ValueKind::Parameter { .. } => add_signatures(view, &bound(view, of), sort, steps, found),
        ValueKind::Defined(class) => match view.members().member_of_class(of, class, sort, Usage::Value) {
            Some(own) if is_call => add_signatures(view, &own, sort, steps, found),
            Some(own) => found.push(own),
            None => foundations(view, of, class).for_each(|base| add_signatures(view, &base, sort, steps, found)),
        },
        _ => {}
    }
}

/// A variable's type, and the supertypes that are no classes of the repository.
pub fn foundations(view: &FileView<'_>, object: &Value, class: Symbol) -> impl Iterator<Item = Value> {
    let others = view.program.ancestors(class).iter().filter(|base| base.defined().is_none());
    let is_variable = view.program.info(class).kind == DefinitionKind::Variable;
    let all = others.chain(is_variable.then(|| view.program.type_of(class))).filter(|it| it.is_known());
    all.map(move |base| view.generics().bindings_of(object, class).apply(base))
}

pub fn bound(view: &FileView<'_>, parameter: &Value) -> Value {
    let ValueKind::Parameter { owner, position } = parameter.kind else { return parameter.clone() };
    view.program.bounds(owner).get(position as usize).cloned().unwrap_or_default()
}

/// One of these types. Those that tell nothing are left out.
pub fn one_of(values: impl IntoIterator<Item = Value>) -> Value {
    let telling: Values = values.into_iter().filter(Value::tells_type).collect();
    Value::union(&telling)
}

/// What calling a value of this type gives.
pub fn returned(view: &FileView<'_>, function: &Value) -> Value {
    one_of(signatures(view, function, Expression::CALLED).iter().map(Value::last_argument))
}

pub fn parameter(view: &FileView<'_>, function: &Value, position: usize) -> Value {
    let all = signatures(view, &view.containers().content(function), Expression::CALLED);
    one_of(all.iter().filter(|it| position + 1 < it.arguments().len()).map(|it| it.argument(position)))
}

pub fn property(view: &FileView<'_>, owner: &Value, name: Name) -> Value {
    if Expression::GUARDS.contains(&name) {
        return if owner.kind == ValueKind::Field(name) { owner.argument(0) } else { Value::UNKNOWN };
    }
    // An asynchronous function returns the content of the promise that is expected of it.
    let owner = view.containers().content(owner);
    match name {
        Expression::RETURNED => returned(view, &owner),
        Expression::RECEIVER => one_of(signatures(view, &owner, name)),
        _ => view.members().member(&owner, name, Usage::Value),
    }
}

/// `object[key]`, for any key.
pub fn entry(view: &FileView<'_>, object: &Value) -> Value {
    let declared = one_of(signatures(view, object, Expression::INDEXED));
    if declared.is_known() {
        return declared;
    }
    let fields = view.containers().underlying(object);
    let fields = if fields.kind == ValueKind::Intersection { fields.arguments() } else { &[] };
    let values = fields.iter().filter(|it| matches!(it.kind, ValueKind::Field(_))).map(|it| it.argument(0));
    one_of(values.map(|value| view.calls().type_of(&value)))
}

/// What a loop yields from something that is no array, set or map itself.
pub fn element(view: &FileView<'_>, object: &Value) -> Value {
    let object = bound(view, object);
    let containers: Values = match object.kind {
        ValueKind::Defined(class) => {
            let iterator = view.containers().implicit_result(&object, Some(Name::of("[Symbol.iterator]")));
            iterator.into_iter().chain(foundations(view, &object, class)).collect()
        }
        ValueKind::Intersection | ValueKind::Union => object.arguments().into(),
        _ => Values::from_elem(object, 1),
    };
    let standard = containers.iter().filter(|it| matches!(it.kind, ValueKind::Outside(_) | ValueKind::Tuple));
    standard.map(|container| view.containers().element(container)).find(Value::is_known).unwrap_or_default()
}
