//! How far the type of a receiver can be trusted.

use super::Access;
use crate::base::{Expression, NodeId, Operation, Operator, Usage};
use crate::index::resolve::value::{Symbol, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};

/// The type at the end of a longer chain of members and calls counts as inferred.
const LONGEST_CHAIN: u32 = 24;

pub fn access(evaluator: &mut Evaluator<'_>, receiver: NodeId) -> Access {
    if evaluator.node(receiver).expression.is_receiver() {
        Access::Own
    } else if is_path(evaluator, receiver) {
        Access::Qualified
    } else if is_written(evaluator, receiver, LONGEST_CHAIN) {
        Access::Declared
    } else {
        Access::Inferred
    }
}

/// Whether the node names a module, a type or a named object.
fn is_path(evaluator: &mut Evaluator<'_>, node: NodeId) -> bool {
    let (Expression::Name(name, _) | Expression::Member(_, name, _)) = evaluator.node(node).expression else {
        return false;
    };
    let value = evaluator.value(node);
    let is_so_named = value.defined().is_some_and(|it| evaluator.view.program.info(it).name == name);
    value.is_type || is_so_named || matches!(value.kind, ValueKind::Module(_))
}

/// Whether each step to the node's type is written in a declaration.
fn is_written(evaluator: &mut Evaluator<'_>, node: NodeId, steps: u32) -> bool {
    let (view, Some(steps)) = (evaluator.view, steps.checked_sub(1)) else { return false };
    if is_path(evaluator, node) {
        return true;
    }
    match evaluator.node(node).expression {
        Expression::This | Expression::OwnType | Expression::Instance(_) | Expression::Initialize(..) => true,
        Expression::New(class, _) => evaluator.value(class).is_type,
        Expression::Name(name, usage) => {
            let symbol = view.lookup().visible(evaluator.node(node).scope, name, Some(usage)).symbol();
            symbol.is_some_and(|symbol| has_written_type(view, symbol))
        }
        Expression::Member(owner, name, usage) => {
            let symbol = match evaluator.value(owner).kind {
                ValueKind::Defined(class) => view.lookup().in_class(class, name, Some(usage)),
                ValueKind::Module(module) => Some(view.lookup().step(super::Found::Module(module), name, Some(usage))),
                _ => None,
            };
            symbol.and_then(|it| it.symbol()).is_some_and(|symbol| has_written_type(view, symbol))
                && usage != Usage::Macro
                && is_written(evaluator, owner, steps)
        }
        Expression::Call(inner, _) | Expression::Unwrap(inner) | Expression::Element(inner) => {
            is_written(evaluator, inner, steps)
        }
        Expression::Operator(operator, inner, second) if second.known().is_none() && operator != Operator::Index => {
            is_written(evaluator, inner, steps)
        }
        Expression::Operation(Operation::Present | Operation::Lifted, only) => {
            is_written(evaluator, only.of(&evaluator.code.operands)[0], steps)
        }
        Expression::Part(whole, _) => {
            evaluator.value(whole).kind == ValueKind::Tuple && is_written(evaluator, whole, steps)
        }
        _ => false,
    }
}

/// Whether the variable, or the function with all its overloads, declares one type that depends on no type argument.
fn has_written_type(view: &FileView<'_>, symbol: Symbol) -> bool {
    let (program, declared) = (view.program, view.program.type_of(symbol));
    let is_alike = |other| program.info(other).kind != program.info(symbol).kind || program.type_of(other) == declared;
    program.signature(symbol).declared.known().is_some()
        && !matches!(declared.kind, ValueKind::Parameter { .. })
        && program.namesakes(symbol).all(is_alike)
}
