//! Tells what a call runs, and what it gives.

use super::{Bindings, FileView};
use crate::base::{Name, Traits, Usage};
use crate::index::resolve::names::CONSTRUCTOR;
use crate::index::resolve::value::{Candidates, Found, Symbol, Value, ValueKind};

/// What a call runs.
pub enum Target {
    /// One, or several that fit equally well.
    Symbols(Candidates),
    External,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Calls<'a>(pub(super) &'a FileView<'a>);

impl Calls<'_> {
    /// The function that runs when a value is called.
    pub fn callable(&self, value: Value) -> Value {
        let Some(class) = value.defined() else { return value };
        let method =
            self.rules.call_method.and_then(|name| self.members().member_of_class(&value, class, name, Usage::Call));
        if method.is_none() && self.program.info(class).traits.has(Traits::SINGLETON) {
            return self.companion(class).unwrap_or_default();
        }
        method.unwrap_or_else(|| self.containers().underlying(&value))
    }

    /// The class that shares an object's name.
    fn companion(&self, object: Symbol) -> Option<Value> {
        let class = self.lookup().step(
            Found::Module(self.program.outer_scope(object)),
            self.program.info(object).name,
            Some(Usage::Type),
        );
        Some(self.members().value_of(class, Usage::Type)).filter(|class| class.is_type)
    }

    pub fn invoke(&self, callee: &Value, arguments: &[Value]) -> (Target, Value) {
        match callee.kind {
            ValueKind::Function { first, receiver } => {
                let chosen = self.overloads().choose(self.overloads().candidates(first, receiver), arguments);
                let chosen = self.semantics.narrow_methods(self, chosen, callee, arguments);
                let mut results = chosen.iter().map(|&function| self.result(callee, function, arguments));
                let Some(result) = results.next() else { return (Target::Unknown, Value::UNKNOWN) };
                let result = if results.all(|other| other.kind == result.kind) { result } else { Value::UNKNOWN };
                (Target::Symbols(chosen), result)
            }
            ValueKind::Defined(class) if callee.is_type => {
                (self.constructor(class, arguments), callee.clone().instance())
            }
            ValueKind::Signature => (Target::Unknown, callee.last_argument()),
            ValueKind::OutsideMethod(wrapper) if callee.arguments().is_empty() => (
                Target::External,
                arguments
                    .first()
                    .cloned()
                    .map_or(Value::EXTERNAL, |content| self.containers().wrapped(wrapper, content)),
            ),
            ValueKind::OutsideMethod(method) => {
                let result = self.containers().outside_result(method, &callee.argument(0), arguments);
                (Target::External, result.inside_const(callee.is_const))
            }
            // A conversion, such as `[]T(x)`.
            ValueKind::Outside(_) if callee.is_type || self.rules.outside_call_may_convert => {
                (Target::External, callee.clone().instance())
            }
            ValueKind::Outside(_) => (Target::External, Value::EXTERNAL),
            _ => (Target::Unknown, Value::UNKNOWN),
        }
    }

    pub fn result_of_bare_call(&self, callee: &Value) -> Value {
        self.invoke(callee, &[]).1
    }

    pub fn constructors(&self, class: Symbol) -> Candidates {
        let found = if self.rules.overloads {
            self.lookup().declared_in(class, CONSTRUCTOR, Some(Usage::Call))
        } else {
            let names = &self.source.language.grammar().definitions.constructors;
            names.iter().find_map(|name| self.lookup().in_class(class, Name::of(name), Some(Usage::Call)))
        };
        found.and_then(Found::symbol).map_or_else(Candidates::new, |first| self.overloads().candidates(first, None))
    }

    /// The constructor that fits, else the class.
    pub fn constructor(&self, class: Symbol, arguments: &[Value]) -> Target {
        let mut chosen = self.constructors(class);
        if !chosen.is_empty() {
            chosen.extend(self.rules.primary_constructors.then_some(class));
            chosen = self.overloads().choose(chosen, arguments);
        }
        Target::Symbols(if chosen.is_empty() { Candidates::from_elem(class, 1) } else { chosen })
    }

    fn result(&self, callee: &Value, function: Symbol, arguments: &[Value]) -> Value {
        let declared = self.program.type_of(function);
        if !declared.has_parameters() {
            return declared.clone();
        }
        let mut bindings = self.bindings_of_callee(callee, function);
        for (parameter, argument) in self.program.parameters(function).1.iter().zip(arguments) {
            match parameter.defined() {
                Some(class) => bindings.learn(parameter, &self.generics().viewed_as(argument, class)),
                None => bindings.learn(parameter, argument),
            }
        }
        bindings.apply(declared)
    }

    /// A value of a function's type may be any function of that shape.
    pub fn type_of(&self, value: &Value) -> Value {
        let ValueKind::Function { first, .. } = value.kind else { return value.clone() };
        let parts = self.program.parameters(first).1.iter().chain([self.program.type_of(first)]);
        self.bindings_of_callee(value, first).apply(&Value::generic(ValueKind::Signature, parts.cloned()))
    }

    pub fn bindings_of_callee(&self, callee: &Value, function: Symbol) -> Bindings {
        match callee.kind {
            ValueKind::Function { receiver: Some(class), .. } => {
                self.generics().bindings_for_member(&callee.with_kind(ValueKind::Defined(class)), function)
            }
            ValueKind::Defined(_) => self.generics().bindings_for_member(callee, function),
            _ => Bindings::default(),
        }
    }

    /// The type of a lambda's parameter, from the function that the lambda is handed to.
    pub fn lambda_parameter(&self, callee: &Value, argument: usize, position: usize) -> Value {
        let candidates = match callee.kind {
            ValueKind::OutsideMethod(method) => {
                return self.containers().visited(method, &callee.argument(0), position);
            }
            ValueKind::Function { first, receiver } => self.overloads().candidates(first, receiver),
            ValueKind::Defined(class) if callee.is_type => self.constructors(class),
            _ => return Value::UNKNOWN,
        };
        let mut types = candidates.iter().filter_map(|&function| {
            let expected = self.program.parameters(function).1.get(argument)?;
            let bindings = self.bindings_of_callee(callee, function);
            let parameter = match expected.kind {
                ValueKind::Parameter { owner, .. } if owner == function => {
                    bindings.apply(&self.parameter_of_function_type(expected, position))
                }
                _ => self.parameter_of_function_type(&bindings.apply(expected), position),
            };
            Some(parameter).filter(Value::is_known)
        });
        let first = types.next().unwrap_or_default();
        if types.all(|other| other == first) { first } else { Value::UNKNOWN }
    }

    pub fn parameter_of_function_type(&self, function: &Value, position: usize) -> Value {
        match function.kind {
            ValueKind::Signature if position + 1 < function.arguments().len() => function.argument(position),
            ValueKind::Outside(_) if self.rules.functional_interfaces => function.argument(position),
            ValueKind::Union | ValueKind::Intersection => {
                let mut parts = function.arguments().iter().map(|part| self.parameter_of_function_type(part, position));
                parts.find(Value::is_known).unwrap_or_default()
            }
            // Rust's `F: Fn(A)`
            ValueKind::Parameter { owner, position: index } => match self.program.bounds(owner).get(index as usize) {
                Some(bound) if bound.kind == ValueKind::Signature => self.parameter_of_function_type(bound, position),
                Some(bound) => bound
                    .arguments()
                    .iter()
                    .find(|part| part.kind == ValueKind::Signature)
                    .map_or(Value::UNKNOWN, |part| self.parameter_of_function_type(part, position)),
                None => Value::UNKNOWN,
            },
            ValueKind::Defined(interface) => {
                self.program.sole_abstract_method(interface).map_or(Value::UNKNOWN, |method| {
                    let declared = self.program.parameters(method).1.get(position).cloned().unwrap_or_default();
                    self.generics().bindings_for_member(function, method).apply(&declared)
                })
            }
            _ => Value::UNKNOWN,
        }
    }
}
