//! TypeScript takes the first overload that fits. Types fit by their structure, so only their broad sorts are compared.

use super::inference::parameter_type;
use super::shapes;
use crate::base::{DefinitionKind, Expression, Name, Traits};
use crate::index::resolve::value::{ARRAY, Candidates, Symbol, Value, ValueKind, keep_if_any};
use crate::index::resolve::view::FileView;

const PRIMITIVES: [Name; 3] = [Name::constant("string"), Name::constant("number"), Name::constant("boolean")];
const ARRAYS: [Name; 3] = [ARRAY, Name::constant("Array"), Name::constant("ReadonlyArray")];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Primitive(Name),
    /// A type such as `"open"`, which some values of a primitive type fit.
    Literal,
    Array,
    Function,
    Object,
}

/// The signatures that callers see. Those of overloads hide that of their implementation.
pub fn public(view: &FileView<'_>, first: Symbol, receiver: Option<Symbol>) -> Candidates {
    if view.program.info(first).next.is_none() {
        return Candidates::from_elem(first, 1);
    }
    let mut all = view.overloads().candidates(first, receiver);
    keep_if_any(&mut all, |function| view.program.info(function).kind == DefinitionKind::Declaration);
    all
}

pub fn chosen(view: &FileView<'_>, first: Symbol, receiver: Option<Symbol>, arguments: &[Value]) -> Candidates {
    let mut all = public(view, first, receiver);
    if all.len() > 1 {
        all.retain(|function| view.overloads().takes(*function, arguments.len()));
    }
    narrow(view, all, arguments)
}

/// Leaves out the signatures that cannot fit, and those after one that surely does.
pub fn narrow(view: &FileView<'_>, functions: Candidates, arguments: &[Value]) -> Candidates {
    let is_signature = |&function: &Symbol| {
        let info = view.program.info(function);
        info.kind == DefinitionKind::Declaration || info.traits.has(Traits::ABSTRACT)
    };
    if functions.len() < 2 || !functions.iter().all(is_signature) {
        return functions;
    }
    let mut fitting: Candidates = functions.iter().copied().filter(|&it| may_take(view, it, arguments)).collect();
    let surely_fits = |&function: &Symbol| {
        arguments.iter().enumerate().all(|(position, argument)| {
            let is_plain = argument.arguments().is_empty() && argument.tells_type();
            is_plain && parameter_type(view, function, position).kind == argument.kind
        })
    };
    fitting.truncate(fitting.iter().position(surely_fits).map_or(usize::MAX, |sure| sure + 1));
    if fitting.is_empty() { functions } else { fitting }
}

pub fn may_take(view: &FileView<'_>, function: Symbol, arguments: &[Value]) -> bool {
    view.program.info(view.lookup().first_namesake(function)).next.is_none()
        || arguments.iter().enumerate().all(|(position, argument)| {
            let Some(given) = sort(view, argument) else { return true };
            let wanted = shapes::bound(view, &parameter_type(view, function, position));
            let parts = wanted.parts();
            parts.is_empty() || parts.iter().any(|part| sort(view, part).is_none_or(|wanted| may_fit(wanted, given)))
        })
}

fn may_fit(wanted: Sort, given: Sort) -> bool {
    match (wanted, given) {
        (Sort::Literal, Sort::Primitive(_)) | (Sort::Primitive(_), Sort::Literal) => true,
        _ => wanted == given,
    }
}

fn is_property(part: &Value) -> bool {
    matches!(part.kind, ValueKind::Field(name) if name != Expression::CONSTRUCTED)
}

fn sort(view: &FileView<'_>, value: &Value) -> Option<Sort> {
    match value.kind {
        ValueKind::Outside(Expression::LITERAL_TYPE) | ValueKind::Field(Expression::TAG) => Some(Sort::Literal),
        ValueKind::Outside(name) if PRIMITIVES.contains(&name) => Some(Sort::Primitive(name)),
        ValueKind::Outside(name) if ARRAYS.contains(&name) => Some(Sort::Array),
        ValueKind::Tuple => Some(Sort::Array),
        ValueKind::Signature | ValueKind::Function { .. } => Some(Sort::Function),
        ValueKind::Defined(_) if !shapes::signatures(view, value, Expression::CALLED).is_empty() => {
            Some(Sort::Function)
        }
        ValueKind::Intersection => value.arguments().iter().all(is_property).then_some(Sort::Object),
        // A class itself, an enum and a subclass of `Array` are of other sorts than they seem.
        ValueKind::Defined(class) => {
            let is_interface = view.program.info(class).traits.has(Traits::INTERFACE);
            (is_interface && shapes::foundations(view, value, class).next().is_none()).then_some(Sort::Object)
        }
        _ => None,
    }
}
