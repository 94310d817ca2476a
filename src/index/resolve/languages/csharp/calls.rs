//! Tells what a call or a `new` runs, and which type each of its arguments is to have.

use super::binding::{Binding, Question};
use super::library::Sort;
use super::members::Reach;
use super::methods::{Argument, Arguments, Call};
use super::types::{ANY, DYNAMIC, applied, is, not_null, outside};
use super::{Site, lambdas};
use crate::base::{Constant, Expression, List, Node, NodeId, Operation, Usage};
use crate::index::resolve::languages::c;
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Candidates, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, Target, Values};

/// The call is weighed anew for each argument that asks for its type, so a longer one tells them nothing.
const MOST_ARGUMENTS: u32 = 64;

pub fn call<'a>(evaluator: &mut Evaluator<'a>, node: &'a Node, callee: NodeId, list: List) -> Value {
    let site = Site::of(evaluator, node);
    let arguments = arguments(evaluator, callee, list, usize::MAX);
    let object = constructed(evaluator, node, callee);
    let (target, result) = match bind(evaluator, site, callee, object.as_ref(), &arguments, Question::Callee) {
        Binding::Plain(Some(method), result) => (Target::Symbols(Candidates::from_elem(method, 1)), result),
        Binding::Plain(None, result) => (Target::External, result),
        Binding::Presumed(fits) => (Target::Unknown, site.agreed(fits.into_iter().map(|fit| fit.result))),
        Binding::Methods(mut fits) => {
            site.keep_those_with_called_methods(&mut fits, &arguments);
            let mut symbols: Candidates = fits.iter().filter_map(|fit| fit.method.symbol).collect();
            symbols.sort_unstable();
            symbols.dedup();
            let target = match symbols.len() {
                0 => Target::External,
                // It may as well be the library's method.
                1 if fits.iter().any(|fit| fit.method.symbol.is_none()) => Target::Unknown,
                _ => Target::Symbols(c::C.narrow_by_line(site.view, node.line, symbols)),
            };
            (target, site.agreed(fits.into_iter().map(|fit| fit.result)))
        }
        Binding::Delegate(delegate) => {
            let result = site.signature_of(&delegate).and_then(|mut parts| parts.pop());
            let is_outside = matches!(delegate.kind, ValueKind::Outside(_));
            (if is_outside { Target::External } else { Target::Unknown }, result.unwrap_or_default())
        }
        Binding::Missing(owner) => match owner.kind {
            ValueKind::Defined(class) if object.is_some() => {
                (Target::Symbols(Candidates::from_elem(class, 1)), Value::UNKNOWN)
            }
            ValueKind::Outside(DYNAMIC) => (Target::External, owner),
            ValueKind::Outside(_) => (Target::External, Value::EXTERNAL),
            ValueKind::Defined(_) if site.is_open(&owner) => (Target::External, Value::EXTERNAL),
            _ => (Target::Unknown, Value::UNKNOWN),
        },
    };
    if !matches!(evaluator.node(callee).expression, Expression::Property(..)) {
        evaluator.record_call(node, target);
    }
    // With a `dynamic` argument the call is bound as it runs, so its result is `dynamic` too.
    let is_late = arguments.iter().any(|argument| is(&argument.value, DYNAMIC));
    object.unwrap_or(if is_late { outside(DYNAMIC) } else { result })
}

/// The type of the parameter that an argument of `callee` goes to. For a lambda it is a signature, which holds what all
/// the delegates that it may become have in common.
pub fn expected<'a>(evaluator: &mut Evaluator<'a>, callee: NodeId, position: usize) -> Value {
    let Some(node) = evaluator.user_of(callee) else { return Value::UNKNOWN };
    let (Expression::Call(_, list) | Expression::New(_, list)) = node.expression else { return Value::UNKNOWN };
    if list.length > MOST_ARGUMENTS {
        return Value::UNKNOWN;
    }
    let (site, object) = (Site::of(evaluator, node), constructed(evaluator, node, callee));
    if object.is_none() && method_name(evaluator, callee).is_none() {
        let parts = site.signature_of(&evaluator.value(callee));
        return parts.and_then(|parts| parts.get(position).cloned()).unwrap_or_default();
    }
    let arguments = arguments(evaluator, callee, list, position);
    let is_lambda = arguments.get(position).is_some_and(|argument| argument.value.kind == ValueKind::Signature);
    let seen = |wanted: Value| match site.signature_of(&wanted) {
        Some(parts) if is_lambda => Value::generic(ValueKind::Signature, parts),
        _ => wanted,
    };
    match bind(evaluator, site, callee, object.as_ref(), &arguments, Question::Parameters) {
        // `new Handler(x => ...)`
        _ if let Some(delegate) = object.as_ref().filter(|it| site.sort(it) == Some(Sort::Delegate)) => {
            seen(delegate.clone())
        }
        Binding::Methods(mut fits) | Binding::Presumed(mut fits) => {
            site.keep_those_with_called_methods(&mut fits, &arguments);
            let mut all: Vec<Value> =
                fits.iter().filter_map(|fit| fit.wanted(position, arguments.len())).cloned().map(seen).collect();
            // Few types of other libraries are delegates.
            if all.iter().any(|wanted| wanted.kind == ValueKind::Signature) {
                all.retain(|wanted| wanted.kind == ValueKind::Signature);
            }
            site.agreed(all.into_iter())
        }
        Binding::Delegate(delegate) => {
            site.signature_of(&delegate).and_then(|parts| parts.get(position).cloned()).unwrap_or_default()
        }
        Binding::Plain(..) | Binding::Missing(_) => Value::UNKNOWN,
    }
}

/// The arguments from `pending` on are not yet evaluated. Of the one there, and of the later lambdas, only the shape is
/// taken, since their types depend on the answer.
fn arguments(evaluator: &mut Evaluator<'_>, callee: NodeId, list: List, pending: usize) -> Arguments {
    let operands = &evaluator.code.operands;
    let argument = |(position, &(mut node)): (usize, &NodeId)| {
        let mut argument = Argument::default();
        if let Expression::Field(label, inner) = evaluator.node(node).expression {
            (argument.label, node) = (Some(label), inner);
        }
        if let Expression::Operation(Operation::Reference, inner) = evaluator.node(node).expression {
            (argument.is_reference, node) = (true, inner.of(operands)[0]);
        }
        let is_target =
            |class: NodeId| matches!(evaluator.node(class).expression, Expression::Operation(Operation::Target, _));
        argument.value = match evaluator.node(node).expression {
            Expression::Unknown if argument.is_reference => outside(ANY),
            Expression::New(class, _) if is_target(class) => outside(ANY),
            Expression::Function(parts) if position >= pending => {
                let parameters = List { length: parts.length - 1, ..parts };
                Value::generic(ValueKind::Signature, evaluator.values(parameters).into_iter().chain([Value::UNKNOWN]))
            }
            Expression::Operation(Operation::Collection, elements) if position >= pending && elements.length > 0 => {
                applied(super::types::COLLECTION, &[Value::UNKNOWN])
            }
            _ if position == pending => Value::UNKNOWN,
            expression => {
                if let Expression::Literal(name) = expression {
                    argument.constant = Constant::named(name);
                }
                evaluator.value(node)
            }
        };
        argument
    };
    let mut arguments: Arguments = list.of(operands).iter().enumerate().map(argument).collect();
    lambdas::add_uses(evaluator, callee, list, &mut arguments);
    arguments
}

/// The object that `new`, `this(...)` or `base(...)` makes.
fn constructed(evaluator: &mut Evaluator<'_>, node: &Node, callee: NodeId) -> Option<Value> {
    let delegates = matches!(evaluator.node(callee).expression, Expression::This | Expression::Super);
    (delegates || matches!(node.expression, Expression::New(..))).then(|| not_null(evaluator.value(callee).instance()))
}

/// For `name<T>` or `owner.name<T>` before a call: the name's own node, and the type arguments.
fn method_name(evaluator: &Evaluator<'_>, callee: NodeId) -> Option<(NodeId, List)> {
    let (named, type_arguments) = match evaluator.node(callee).expression {
        Expression::Apply(generic, type_arguments) => (generic, type_arguments),
        _ => (callee, List::default()),
    };
    let is_called = matches!(
        evaluator.node(named).expression,
        Expression::Name(_, Usage::Call) | Expression::Member(_, _, Usage::Call) | Expression::Property(..)
    );
    is_called.then_some((named, type_arguments))
}

fn bind<'a>(
    evaluator: &mut Evaluator<'a>,
    site: Site<'a>,
    callee: NodeId,
    object: Option<&Value>,
    arguments: &[Argument],
    question: Question,
) -> Binding<'a> {
    if let Some(object) = object {
        let call = Call { type_arguments: &[], arguments };
        return site.bind_among(&[site.constructors(object)], object, call, question, object.defined().is_some());
    }
    let Some((named, type_arguments)) = method_name(evaluator, callee) else {
        return Binding::Delegate(site.with_natural_type(evaluator.value(callee)));
    };
    let type_arguments: Values = evaluator.values(type_arguments);
    let call = Call { type_arguments: &type_arguments, arguments };
    match evaluator.node(named).expression {
        Expression::Member(owner, name, _) => {
            let value = site.with_natural_type(evaluator.value(owner));
            let reach = match evaluator.node(owner).expression {
                // A property may bear the name of its type, and the name then stands for both.
                Expression::Name(own, _) if !value.is_type && site.name_of(&value) == Some(own) => Reach::Both,
                _ if value.is_type => Reach::Static,
                _ => Reach::Instance,
            };
            site.bind_member(&value, name, reach, call, question)
        }
        Expression::Property(owner, name) => {
            site.bind_member(&evaluator.value(owner), name, Reach::Instance, call, question)
        }
        Expression::Name(name, _) => site.bind_name(name, call, question, || evaluator.value(named)),
        _ => Binding::Missing(Value::UNKNOWN),
    }
}
