//! What a call gives and what it expects of an argument, with the type arguments that it names or implies.

use super::{library, overloads, shapes};
use crate::base::{Expression, Usage};
use crate::index::resolve::semantics::Call;
use crate::index::resolve::value::{NAMELESS, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Bindings, FileView};

/// How deep a parameter's type is searched for type parameters. Interfaces may mention each other without end.
const DEEPEST: u32 = 4;

/// `None` if nothing can be added to the declared result.
pub fn result(view: &FileView<'_>, call: Call<'_>) -> Option<Value> {
    let found = match call.callee.kind {
        ValueKind::Function { first, receiver } => {
            let chosen = overloads::chosen(view, first, receiver, call.arguments);
            let mut results = chosen.iter().map(|&function| result_of(view, call, function));
            let result = results.next()?;
            results.all(|other| other.kind == result.kind).then_some(result)?
        }
        ValueKind::OutsideMethod(method) => library::method_result(view, method, call)?,
        ValueKind::Outside(NAMELESS) => library::function_result(view, call)?,
        ValueKind::Unknown | ValueKind::Signature => return None,
        _ => shapes::returned(view, call.callee),
    };
    found.is_known().then_some(found)
}

fn result_of(view: &FileView<'_>, call: Call<'_>, function: Symbol) -> Value {
    let (program, info) = (view.program, view.program.info(function));
    let declared = program.type_of(function);
    if let ValueKind::Function { receiver: Some(receiver), .. } = call.callee.kind
        && declared.defined().is_some_and(|class| class != receiver)
        && view.field(info.scope, Expression::RETURNS_THIS).is_some()
    {
        return call.callee.with_kind(ValueKind::Defined(receiver));
    }
    if program.signature(function).declared.known().is_none()
        && let Some(written) = shapes::annotation(view, call.callee).map(|it| shapes::returned(view, &it))
        && written.tells_type()
    {
        return written;
    }
    if declared.has_parameters() {
        library::settled(view, &bindings(view, call, function, function).apply(declared))
    } else {
        declared.clone()
    }
}

/// What `new` gives, if that is more than an object of the callee.
pub fn constructed(view: &FileView<'_>, call: Call<'_>) -> Option<Value> {
    let callee = call.callee;
    let declared = shapes::one_of(shapes::signatures(view, callee, Expression::CONSTRUCTED));
    match callee.kind {
        _ if declared.is_known() => Some(declared),
        _ if !callee.arguments().is_empty() => None,
        ValueKind::Defined(class) if view.program.info(class).type_parameters > 0 => {
            let constructor = *view.calls().constructors(class).first()?;
            Some(bindings(view, call, constructor, class).apply(&view.program.own_value(class)))
        }
        ValueKind::Outside(class) => library::constructed(view, class, call.arguments.first()?),
        _ => None,
    }
}

/// The type that is expected of the argument after those of the call.
pub fn next_argument(view: &FileView<'_>, call: Call<'_>) -> Value {
    let (callee, position) = (call.callee, call.arguments.len());
    let (functions, class) = match callee.kind {
        ValueKind::OutsideMethod(method) => return library::next_argument(view, method, call),
        ValueKind::Outside(NAMELESS) => return library::next_argument_of_function(view, call),
        ValueKind::Function { first, receiver } => (overloads::public(view, first, receiver), None),
        ValueKind::Defined(class) if callee.is_type => (view.calls().constructors(class), Some(class)),
        // `super(...)`
        ValueKind::Defined(class) if shapes::signatures(view, callee, Expression::CALLED).is_empty() => {
            (view.calls().constructors(class), Some(class))
        }
        _ => {
            return library::argument_of_constructor(callee)
                .unwrap_or_else(|| shapes::parameter(view, callee, position));
        }
    };
    let fitting = functions.into_iter().filter(|&function| overloads::may_take(view, function, call.arguments));
    let expected = shapes::one_of(fitting.map(|function| {
        let declared = parameter_type(view, function, position);
        let declared = match declared.kind {
            ValueKind::Parameter { owner, .. }
                if owner == class.unwrap_or(function) && call.type_arguments.is_empty() =>
            {
                shapes::bound(view, &declared)
            }
            _ => declared,
        };
        if !declared.has_parameters() {
            return declared;
        }
        bindings(view, call, function, class.unwrap_or(function)).apply(&declared)
    }));
    match shapes::annotation(view, callee) {
        Some(written) if !expected.is_known() => shapes::parameter(view, &written, position),
        _ => expected,
    }
}

/// The type of the parameter that takes the argument at this position.
pub fn parameter_type(view: &FileView<'_>, function: Symbol, position: usize) -> Value {
    let (parameters, types) = view.program.parameters(function);
    match (parameters.last(), types.last()) {
        (Some(last), Some(rest)) if last.variadic && position + 1 >= types.len() => {
            view.containers().part(rest.clone(), position + 1 - types.len())
        }
        _ => types.get(position).cloned().unwrap_or_default(),
    }
}

/// What the receiver says of its class's type parameters, and the call of those of `generic`.
fn bindings(view: &FileView<'_>, call: Call<'_>, function: Symbol, generic: Symbol) -> Bindings {
    let mut learner = Learner { view, generic, bindings: view.calls().bindings_of_callee(call.callee, function) };
    if view.program.info(generic).type_parameters == 0 {
        return learner.bindings;
    }
    for (position, written) in (0..).zip(call.type_arguments) {
        learner.bindings.learn(&Value::of(ValueKind::Parameter { owner: generic, position }), written);
    }
    for (position, argument) in call.arguments.iter().enumerate() {
        learner.learn(&parameter_type(view, function, position), argument, DEEPEST);
    }
    learner.bindings
}

struct Learner<'a> {
    view: &'a FileView<'a>,
    /// The function or class whose type parameters are sought.
    generic: Symbol,
    bindings: Bindings,
}

impl Learner<'_> {
    fn learn(&mut self, pattern: &Value, actual: &Value, depth: u32) {
        let (view, Some(depth)) = (self.view, depth.checked_sub(1)) else { return };
        if !actual.tells_type() || !pattern.has_parameters() {
            return;
        }
        match pattern.kind {
            ValueKind::Parameter { owner, .. } if owner == self.generic => {
                self.bindings.learn(pattern, &view.calls().type_of(actual));
            }
            ValueKind::Signature => {
                let Some(given) = shapes::signatures(view, actual, Expression::CALLED).pop() else { return };
                self.learn(&pattern.last_argument(), &given.last_argument(), depth);
                let count = pattern.arguments().len().min(given.arguments().len()).saturating_sub(1);
                self.learn_each(&pattern.arguments()[..count], given.arguments(), depth);
            }
            // A class stands for its objects, unless it is an interface that says what it makes.
            ValueKind::Field(Expression::CONSTRUCTED) => {
                let made = shapes::signatures(view, actual, Expression::CONSTRUCTED).pop();
                if made.is_some() || actual.defined().is_some() {
                    self.learn(&pattern.argument(0), &made.unwrap_or(actual.clone().constructed()), depth);
                }
            }
            ValueKind::Field(name) => {
                self.learn(&pattern.argument(0), &view.members().member(actual, name, Usage::Value), depth);
            }
            // In `T | T[]`, the bare parameter takes only what the other parts do not.
            ValueKind::Union | ValueKind::Intersection => {
                let is_bare = |part: &&Value| matches!(part.kind, ValueKind::Parameter { .. });
                let (bare, others): (Vec<_>, Vec<_>) = pattern.arguments().iter().partition(is_bare);
                others.into_iter().chain(bare).for_each(|part| self.learn(part, actual, depth));
            }
            ValueKind::Defined(class) => self.learn_from_object(pattern, class, actual, depth),
            _ if pattern.kind == actual.kind => self.learn_each(pattern.arguments(), actual.arguments(), depth),
            ValueKind::Outside(name) if library::is_iterable(name) && !library::is_promise(view, actual) => {
                self.learn(&pattern.argument(0), &view.containers().element(actual), depth);
            }
            ValueKind::Outside(_) if view.containers().is_record(pattern) => {
                self.learn(&pattern.last_argument(), &shapes::entry(view, actual), depth);
            }
            ValueKind::Outside(_) if library::are_alike(view, pattern, actual) => {
                self.learn_each(pattern.arguments(), actual.arguments(), depth);
            }
            _ => {}
        }
    }

    fn learn_each(&mut self, patterns: &[Value], actual: &[Value], depth: u32) {
        patterns.iter().zip(actual).for_each(|(pattern, actual)| self.learn(pattern, actual, depth));
    }

    /// From an object of the class, or from anything else of its shape.
    fn learn_from_object(&mut self, pattern: &Value, class: Symbol, actual: &Value, depth: u32) {
        let view = self.view;
        let seen = view.generics().viewed_as(actual, class);
        if seen.kind == pattern.kind {
            return self.learn_each(pattern.arguments(), seen.arguments(), depth);
        }
        for made in shapes::signatures(view, pattern, Expression::CONSTRUCTED) {
            self.learn(&Value::generic(ValueKind::Field(Expression::CONSTRUCTED), [made]), actual, depth);
        }
        for signature in shapes::signatures(view, pattern, Expression::CALLED) {
            self.learn(&signature, actual, depth);
        }
        for entry in shapes::signatures(view, pattern, Expression::INDEXED) {
            self.learn(&entry, &shapes::entry(view, actual), depth);
        }
        for field in if actual.kind == ValueKind::Intersection { actual.arguments() } else { &[] } {
            if let ValueKind::Field(name) = field.kind {
                let wanted = view.calls().type_of(&view.members().member(pattern, name, Usage::Value));
                self.learn(&wanted, &field.argument(0), depth);
            }
        }
    }
}
