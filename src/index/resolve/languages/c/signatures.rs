//! Which declarations and definitions are the same C++ function.

use super::types::Types;
use crate::base::{DefinitionKind, Traits};
use crate::index::resolve::value::{Candidates, Symbol, Value, keep_if_any};
use crate::index::resolve::view::FileView;

/// What tells a method from a twin with the same parameters.
const RECEIVER_MARKS: Traits = Traits::CONST_METHOD.union(Traits::LVALUE_METHOD).union(Traits::RVALUE_METHOD);

/// The definitions of the chosen functions. Of several with one signature, the nearest is meant.
pub fn bodies(view: &FileView<'_>, chosen: &[Symbol], all: &[Symbol]) -> Candidates {
    let mut bodies: Candidates = chosen.iter().flat_map(|&it| view.overloads().definitions_of(it, all)).collect();
    // A pure virtual method may have a body all the same.
    for &method in chosen.iter().filter(|&&it| view.program.info(it).traits.has(Traits::ABSTRACT)) {
        bodies.extend(all.iter().copied().filter(|&it| it != method && have_same_signature(view, it, method)));
    }
    if bodies.len() > 1 {
        bodies.sort_unstable();
        bodies.dedup();
        let mut found: Vec<_> = bodies.iter().map(|&it| (view.lookup().distance(it), it)).collect();
        found.sort_unstable();
        bodies.retain(|it| {
            let distance = view.lookup().distance(*it);
            let mut nearer = found.iter().take_while(|(other, _)| *other < distance);
            !nearer.any(|&(_, other)| have_same_signature(view, other, *it))
        });
    }
    bodies
}

/// Keeps the bodies that define what is declared. If none plainly does, an unknown alias may hide the agreement.
pub fn keep_definitions(view: &FileView<'_>, declaration: Symbol, bodies: &mut Candidates, all: &[Symbol]) {
    if bodies.iter().any(|&body| have_same_signature(view, body, declaration)) {
        bodies.retain(|body| have_same_signature(view, *body, declaration));
        return keep_if_any(bodies, |body| is_template(view, body) == is_template(view, declaration));
    }
    let is_taken = |body: Symbol| {
        let mut declarations = all.iter().filter(|&&it| view.program.info(it).kind == DefinitionKind::Declaration);
        declarations.any(|&other| have_same_signature(view, body, other))
    };
    let types = Types(view);
    let may_agree =
        |one: &Value, other: &Value| types.have_same_base(&types.plain(one), &types.plain(other)) != Some(false);
    bodies.retain(|body| {
        shape(view, *body) == shape(view, declaration)
            && parameters_agree(view, *body, declaration, may_agree)
            && !is_taken(*body)
    });
}

/// A method that is defined apart from its class repeats that class's type parameters, which do not count.
pub fn is_template(view: &FileView<'_>, function: Symbol) -> bool {
    let (program, info) = (view.program, view.program.info(function));
    let repeating = info.owner.filter(|_| program.definition(function).is_qualified);
    info.type_parameters > repeating.map_or(0, |class| program.info(class).type_parameters)
}

pub fn lacks_body(view: &FileView<'_>, function: Symbol) -> bool {
    let info = view.program.info(function);
    info.kind == DefinitionKind::Declaration || info.traits.has(Traits::ABSTRACT)
}

fn shape(view: &FileView<'_>, function: Symbol) -> (bool, Traits) {
    let is_variadic = view.program.parameters(function).0.last().is_some_and(|last| last.variadic);
    (is_variadic, view.program.info(function).traits & RECEIVER_MARKS)
}

pub fn have_same_signature(view: &FileView<'_>, one: Symbol, other: Symbol) -> bool {
    shape(view, one) == shape(view, other)
        && parameters_agree(view, one, other, |one, other| Types(view).is_same_parameter(one, other))
}

/// The twins of a method may differ in the `const` of a parameter too.
pub fn have_same_parameters(view: &FileView<'_>, one: Symbol, other: Symbol) -> bool {
    parameters_agree(view, one, other, |one, other| Types(view).have_same_base(one, other) != Some(false))
}

fn parameters_agree(view: &FileView<'_>, one: Symbol, other: Symbol, agree: impl Fn(&Value, &Value) -> bool) -> bool {
    let (own, theirs) = (view.program.parameters(one).1, view.program.parameters(other).1);
    own.len() == theirs.len() && own.iter().zip(theirs).all(|(own, theirs)| agree(own, theirs))
}
