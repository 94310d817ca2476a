//! Puts type arguments in the place of type parameters.

use smallvec::SmallVec;

use super::FileView;
use crate::base::DefinitionKind;
use crate::index::resolve::value::{Symbol, Value, ValueKind};

#[derive(Default)]
pub struct Bindings(SmallVec<[(ValueKind, Value); 4]>);

impl Bindings {
    /// Binds the parameters of `owner` by position.
    pub fn positional(owner: Symbol, arguments: &[Value]) -> Self {
        let parameters = (0..).map(|position| ValueKind::Parameter { owner, position });
        Self(parameters.zip(arguments.iter().cloned()).filter(|(_, value)| value.is_known()).collect())
    }

    /// Learns the parameters in `pattern` from a value that fits it. The first binding of each stays.
    pub fn learn(&mut self, pattern: &Value, actual: &Value) {
        if matches!(actual.kind, ValueKind::Unknown | ValueKind::Null) {
            return;
        }
        if matches!(pattern.kind, ValueKind::Parameter { .. }) {
            self.0.push((pattern.kind, actual.clone().instance()));
        } else if pattern.kind == actual.kind && pattern.arguments().len() == actual.arguments().len() {
            pattern
                .arguments()
                .iter()
                .zip(actual.arguments())
                .for_each(|(pattern, actual)| self.learn(pattern, actual));
        }
    }

    pub fn apply(&self, value: &Value) -> Value {
        if self.0.is_empty() || !value.has_parameters() {
            return value.clone();
        }
        match self.0.iter().find(|(parameter, _)| *parameter == value.kind) {
            Some((_, bound)) => bound.clone().with_marks_of(value),
            None => Value::generic(value.kind, value.arguments().iter().map(|argument| self.apply(argument)))
                .with_marks_of(value),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Generics<'a>(pub(super) &'a FileView<'a>);

impl Generics<'_> {
    /// The receiver as a value of `class`, which is its own class or an ancestor.
    pub fn viewed_as(&self, receiver: &Value, class: Symbol) -> Value {
        let Some(own) = receiver.defined().filter(|&own| !self.program.is_same(own, class)) else {
            return receiver.clone();
        };
        let ancestor = self
            .program
            .ancestors(own)
            .iter()
            .find(|it| it.defined().is_some_and(|it| self.program.is_same(it, class)));
        ancestor.map_or(Value::UNKNOWN, |ancestor| Bindings::positional(own, receiver.arguments()).apply(ancestor))
    }

    pub fn bindings_of(&self, receiver: &Value, class: Symbol) -> Bindings {
        Bindings::positional(class, self.viewed_as(receiver, class).arguments())
    }

    /// What the receiver says about the parameters of the class or extension that holds `member`.
    pub fn bindings_for_member(&self, receiver: &Value, member: Symbol) -> Bindings {
        // TypeScript's `type Name<T> = { ... }` has members too.
        let alias = || self.program.parent(member).filter(|&it| self.program.info(it).kind == DefinitionKind::Type);
        let Some(class) = self.program.info(member).owner.or_else(alias) else { return Bindings::default() };
        match self.program.parent(member).filter(|&parent| self.program.info(parent).kind == DefinitionKind::Extension)
        {
            Some(extension) => {
                let mut bindings = Bindings::default();
                bindings.learn(self.program.type_of(extension), &self.viewed_as(receiver, class));
                bindings
            }
            None => self.bindings_of(receiver, class),
        }
    }

    /// A part of `whole`, by its position among the parameters of its constructor.
    pub fn held_by(&self, whole: &Value, constructor: Symbol, position: usize) -> Value {
        let (parameters, types) = self.program.parameters(constructor);
        let Some(declared) = types.get(position) else { return Value::UNKNOWN };
        let mut part = Bindings::positional(constructor, whole.arguments()).apply(declared);
        part.is_reference = parameters[position].is_reference && part.defined().is_some();
        part
    }

    /// `generic<arguments>`
    pub fn instantiate(&self, generic: Value, arguments: &[Value]) -> Value {
        let library = &self.rules.library;
        let applied = match generic.kind {
            ValueKind::Outside(name) if library.transparent.contains(&name) => {
                let inner = arguments[0].clone();
                let mut outer = if self.rules.indexes_pointers { inner.wrapped() } else { inner };
                outer.is_optional = library.optional == Some(name);
                outer
            }
            ValueKind::Outside(name) if let Some(computed) = self.semantics.computed_type(self, name, arguments) => {
                computed
            }
            ValueKind::Outside(name) if library.unions.contains(&name) => Value::union(arguments),
            ValueKind::Outside(name) if library.tuples.contains(&name) => {
                Value::generic(ValueKind::Tuple, arguments.iter().cloned())
            }
            ValueKind::Defined(_) | ValueKind::Outside(_) if generic.arguments().is_empty() => {
                Value::generic(generic.kind, arguments.iter().cloned())
            }
            ValueKind::Function { .. } => return generic,
            // An alias, which stands for a type that holds the alias's parameters.
            _ => first_parameter_owner(&generic)
                .map_or(generic.clone(), |alias| Bindings::positional(alias, arguments).apply(&generic)),
        };
        applied.into_type()
    }
}

fn first_parameter_owner(value: &Value) -> Option<Symbol> {
    match value.kind {
        ValueKind::Parameter { owner, .. } => Some(owner),
        _ => value.arguments().iter().find_map(first_parameter_owner),
    }
}
