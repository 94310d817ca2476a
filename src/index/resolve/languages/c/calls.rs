//! Which functions a call in C++ may mean, and on which object.

use super::library::{library_result, template_result};
use super::operands::operand;
use super::overloads::Overloading;
use super::{results, signatures};
use crate::base::{DefinitionKind, Expression, Name, NodeId, Reference, Usage};
use crate::index::resolve::value::{Candidates, Found, NAMELESS, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView, Target, Values};

/// How many `using namespace` beside a function are searched for its overloads.
const MOST_USINGS: usize = 8;

/// What the call of the node `callee`, whose value is `function`, runs and gives. `None` leaves it to the shared rules.
pub fn invoke(
    evaluator: &mut Evaluator<'_>,
    mut callee: NodeId,
    function: &Value,
    arguments: &[Value],
) -> Option<(Target, Value)> {
    let view = evaluator.view;
    let mut type_arguments = Values::new();
    if let Expression::Apply(generic, written) = evaluator.node(callee).expression {
        (callee, type_arguments) = (generic, evaluator.values(written));
    }
    let node = evaluator.node(callee);
    let (owner, name) = match node.expression {
        Expression::Member(owner, name, _) => (Some(owner), name),
        Expression::Name(name, _) => (None, name),
        _ => return None,
    };
    let ValueKind::Function { first, receiver: class } = function.kind else {
        let owner = owner.map(|owner| evaluator.value(owner)).unwrap_or_default();
        if matches!(function.kind, ValueKind::Outside(NAMELESS)) && !type_arguments.is_empty() {
            return Some((Target::External, template_result(view, name, &type_arguments)));
        }
        return library_result(view, function, &owner, name, arguments).map(|result| (Target::External, result));
    };
    let all = candidates(view, first, class, if owner.is_none() { arguments } else { &[] });
    if all.iter().any(|&it| view.program.info(it).kind == DefinitionKind::Macro) {
        return None;
    }
    let mut receiver = class.map_or(Value::UNKNOWN, |class| function.with_kind(ValueKind::Defined(class)));
    receiver.reference = Reference::Lvalue;
    match owner.filter(|&owner| !evaluator.value(owner).is_type) {
        Some(object) if receiver.pointers == 0 => receiver.reference = operand(evaluator, object).reference,
        Some(_) => {}
        // `method()` and `Base::method()` are called on `this`.
        None => {
            if class.is_none() {
                receiver = view.members().this(node.scope).with_reference(Reference::Lvalue);
            }
            receiver.is_const = evaluator.is_in_const_method(node.scope);
        }
    }
    let call = Overloading { view, receiver: &receiver, type_arguments: &type_arguments, arguments };
    let best = call.best(&all);
    if best.is_empty() {
        return Some((Target::Unknown, Value::UNKNOWN));
    }
    Some((Target::Symbols(signatures::bodies(view, &best, &all)), results::result(call, &best)))
}

/// The overloads from `first` on, those that a `using` puts beside them, and those beside the classes of `arguments`.
fn candidates(view: &FileView<'_>, first: Symbol, receiver: Option<Symbol>, arguments: &[Value]) -> Candidates {
    let (mut all, info) = (view.overloads().candidates(first, receiver), view.program.info(first));
    let mut add = |other: Symbol| {
        if !all.is_empty() && !all.contains(&other) && is_function(view, other) {
            all.extend(view.overloads().candidates(other, None));
        }
    };
    match info.owner {
        Some(class) => {
            let has_using = |class: Symbol| {
                view.entry(view.program.info(class).scope, info.name).is_some_and(|entry| entry.import.is_some())
            };
            let mut is_open = has_using(class);
            for base in view.program.lineage(class).skip(1) {
                if is_open
                    && let Some(Found::Symbol(inherited)) =
                        view.lookup().declared_in(base, info.name, Some(Usage::Call))
                {
                    add(inherited);
                    is_open = has_using(base);
                }
            }
        }
        None => {
            // A macro may have opened the same namespace, or a `using namespace` may bring more into it.
            let imports = view.program.parent(first).and_then(|outer| view.wildcards(view.program.info(outer).scope));
            let sources = imports.unwrap_or_default().iter().take(MOST_USINGS).map(|&import| view.bound(import));
            sources
                .filter_map(|source| view.lookup().step(source, info.name, Some(Usage::Call)).symbol())
                .for_each(&mut add);
            let classes = arguments.iter().filter_map(Value::defined);
            classes.filter_map(|class| function_beside(view, class, info.name)).for_each(&mut add);
        }
    }
    all
}

/// The function of this name in the namespace of a class.
pub fn function_beside(view: &FileView<'_>, class: Symbol, name: Name) -> Option<Symbol> {
    let outer = view.program.info(view.program.parent(class)?);
    if outer.kind != DefinitionKind::Namespace {
        return None;
    }
    let first = view.lookup().step(Found::Module(outer.scope), name, Some(Usage::Call)).symbol()?;
    is_function(view, first).then_some(first)
}

fn is_function(view: &FileView<'_>, symbol: Symbol) -> bool {
    matches!(view.program.info(symbol).kind, DefinitionKind::Function | DefinitionKind::Declaration)
}
