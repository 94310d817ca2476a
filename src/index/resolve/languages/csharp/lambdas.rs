//! What a lambda's body tells: it must compile with the types that an overload gives to its parameters.

use super::Site;
use super::members::Reach;
use super::methods::{Argument, Fit};
use super::types::{ASYNC, SOMETHING, TASK, VOID, applied, constant, is, outside};
use crate::base::{Expression, List, Name, NodeId, Operation, Usage};
use crate::index::resolve::value::{Value, ValueKind};
use crate::index::resolve::view::Evaluator;

/// How many of the nodes of a call's arguments are searched for uses of a lambda's parameters.
const MOST_NODES: usize = 128;

/// A member of the lambda's parameter at `position`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Use {
    position: usize,
    name: Name,
    usage: Usage,
}

pub fn add_uses(evaluator: &Evaluator<'_>, callee: NodeId, list: List, arguments: &mut [Argument]) {
    if arguments.iter().all(|argument| argument.value.kind != ValueKind::Signature) {
        return;
    }
    let last = list.of(&evaluator.code.operands).iter().map(|argument| argument.0).max().unwrap_or(0);
    for node in (callee.0..last).take(MOST_NODES).map(|index| evaluator.node(NodeId(index))) {
        if let Expression::Member(owner, name, usage) = node.expression
            && let Some((lambda, position)) = parameter_of(evaluator, owner, callee)
            && let Some(Argument { uses, .. }) = arguments.get_mut(lambda)
            && !uses.contains(&Use { position, name, usage })
        {
            uses.push(Use { position, name, usage });
        }
    }
}

/// If the node is a parameter of a lambda that is handed to `callee`: the positions of the lambda and of the parameter.
fn parameter_of(evaluator: &Evaluator<'_>, node: NodeId, callee: NodeId) -> Option<(usize, usize)> {
    let node = match evaluator.node(node).expression {
        Expression::Operation(Operation::Present, only) => only.of(&evaluator.code.operands)[0],
        _ => node,
    };
    let Expression::LambdaParameter { callee: lambda, argument: Expression::ASSIGNED, position } =
        evaluator.node(node).expression
    else {
        return None;
    };
    match evaluator.node(lambda).expression {
        Expression::LambdaParameter { callee: own, argument, position: Expression::WHOLE } if own == callee => {
            Some((argument.into(), position.into()))
        }
        _ => None,
    }
}

impl Site<'_> {
    pub fn lacks_used_property(&self, fit: &Fit<'_>, arguments: &[Argument]) -> bool {
        fit.passings.iter().zip(arguments).any(|(passing, argument)| {
            let mut properties = argument.uses.iter().filter(|it| it.usage == Usage::Value);
            properties.any(|&used| self.allows(&passing.wanted, used) == Some(false))
        })
    }

    /// A method that is not found may be another library's extension, so its lack counts only beside a find.
    pub fn keep_those_with_called_methods(&self, fits: &mut Vec<Fit<'_>>, arguments: &[Argument]) {
        for (position, argument) in arguments.iter().enumerate() {
            for &used in &argument.uses {
                let allows = |fit: &Fit<'_>| self.allows(fit.wanted(position, arguments.len())?, used);
                if fits.len() > 1 && fits.iter().any(|fit| allows(fit) == Some(true)) {
                    fits.retain(|fit| allows(fit) != Some(false));
                }
            }
        }
    }

    fn allows(&self, delegate: &Value, used: Use) -> Option<bool> {
        self.has_member(self.signature_of(delegate)?.get(used.position)?, used.name, used.usage)
    }

    /// The `Func` or `Action` that a lambda, or a method without overloads, is where no delegate is asked for. Any
    /// other value stays as it is.
    pub fn with_natural_type(&self, mut value: Value) -> Value {
        if let [tier] = &self.methods_of_group(&value)[..]
            && let [only] = &tier[..]
            && only.variables.is_empty()
        {
            let parts = only.types.iter().chain([only.result]).map(|part| self.substitute(part, &only.outer));
            value = Value::generic(ValueKind::Signature, parts);
        }
        let (ValueKind::Signature, Some((result, parameters))) = (value.kind, value.arguments().split_last()) else {
            return value;
        };
        let result = match result.kind {
            ValueKind::Outside(VOID | Expression::NEVER) => {
                return applied(const { Name::constant("Action") }, parameters);
            }
            ValueKind::Outside(ASYNC) if is(&result.argument(0), VOID) => outside(TASK),
            ValueKind::Outside(ASYNC) => applied(TASK, result.arguments()),
            ValueKind::Outside(SOMETHING) => Value::UNKNOWN,
            _ if self.is_blind(result) => return Value::UNKNOWN,
            _ => constant(result.clone(), false),
        };
        applied(const { Name::constant("Func") }, &[parameters, &[result]].concat())
    }

    /// `None` if that cannot be told.
    fn has_member(&self, owner: &Value, name: Name, usage: Usage) -> Option<bool> {
        if self.is_blind(owner) {
            return None;
        }
        let is_extended = || {
            let mut methods = self.extensions(name, &owner.clone().instance()).into_iter().flatten();
            methods.any(|method| {
                method.types.first().is_some_and(|first| {
                    !self.viewed_as(owner, first).is_empty() || method.variables.contains(&first.kind)
                })
            })
        };
        let is_found = self.property(owner, name).is_some()
            || (usage == Usage::Call && (!self.methods(owner, name, Reach::Instance).is_empty() || is_extended()));
        (is_found || !self.is_open(owner)).then_some(is_found)
    }
}
