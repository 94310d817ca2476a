//! Values that may be one of several things: the branches of a condition, unions, and what a type test leaves.

use smallvec::SmallVec;

use super::FileView;
use crate::index::resolve::value::{Value, ValueKind};

#[derive(Clone, Copy)]
pub struct Joins<'a>(pub(super) &'a FileView<'a>);

impl Joins<'_> {
    pub fn is_subtype(&self, of: &Value, base: &Value) -> bool {
        of.defined()
            .is_some_and(|class| self.program.ancestors(class).iter().any(|ancestor| ancestor.kind == base.kind))
    }

    /// What two branches have in common. A type may be read off one of them, but not which function is meant.
    pub fn either(&self, first: Value, second: Value) -> Value {
        let is_blank =
            |value: &Value| matches!(value.kind, ValueKind::Unknown | ValueKind::Null) || *value == Value::EXTERNAL;
        match (first.kind, second.kind) {
            (left, right) if left == right && second.tells_more_than(&first) => second,
            (left, right) if left == right => first,
            (ValueKind::Function { .. }, _) | (_, ValueKind::Function { .. }) => self.some_function([&first, &second]),
            _ if is_blank(&second) && first.kind != ValueKind::Null => first,
            _ if is_blank(&first) || self.is_subtype(&first, &second) => second,
            _ if self.is_subtype(&second, &first) || matches!(second.kind, ValueKind::Outside(_)) => first,
            (ValueKind::Union, _) | (_, ValueKind::Union) => Value::union([&first, &second]),
            _ if self.rules.computed_types => Value::union([&first, &second]),
            _ => Value::UNKNOWN,
        }
    }

    /// A variable's value where it has passed a test for a type.
    pub fn narrowed(&self, variable: Value, tested: Value) -> Value {
        if let Some(narrowed) = self.semantics.narrowed(self, &variable, &tested) {
            return narrowed;
        }
        let parts = variable.parts();
        // The variable's own type may be more precise, if only by its type arguments.
        let mut fitting = parts.iter().filter(|part| part.kind == tested.kind || self.is_subtype(part, &tested));
        match (fitting.next(), fitting.next(), tested.kind) {
            (Some(only), None, _) => only.clone(),
            (_, _, ValueKind::Defined(_) | ValueKind::Union) => tested,
            // Python's `isinstance` takes a tuple of classes.
            (_, _, ValueKind::Tuple) if !variable.is_known() => Value::union(tested.arguments()),
            (_, _, ValueKind::Outside(_)) if !variable.is_known() => tested,
            _ => variable,
        }
    }

    /// One of several functions has no target, but its shape still tells what a call of it gives.
    fn some_function<'v>(&self, functions: impl IntoIterator<Item = &'v Value>) -> Value {
        if !self.rules.computed_types {
            return Value::UNKNOWN;
        }
        Value::union(&functions.into_iter().map(|it| self.calls().type_of(it)).collect::<SmallVec<[Value; 4]>>())
    }

    /// A member of a union, from the members of its parts. Code that uses a member which only one part has must have
    /// made sure of that part.
    pub fn member(&self, members: impl Iterator<Item = Value>) -> Value {
        let is_own = |member: &Value| member.is_known() && *member != Value::EXTERNAL;
        let members: SmallVec<[Value; 4]> = members.filter(is_own).collect();
        let mut methods = members.iter().filter_map(|member| match member.kind {
            ValueKind::Function { first, .. } => Some((first, member)),
            _ => None,
        });
        match methods.next() {
            Some((first, method)) if methods.all(|(other, _)| other == first) => method.clone(),
            Some(_) => self.some_function(&members),
            None => Value::union(&members),
        }
    }
}
