//! C and C++ prototypes that no longer fit their definitions.

use super::sides::{Declared, Sides};
use super::{Omission, OmissionKind};
use crate::graph::{Direction, EdgeKind, Vertex};
use crate::language::Family;

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let before = &sides.before;
    let pairs = sides.fates.keys().flat_map(|&vertex| {
        let prototypes =
            before.linked(vertex, EdgeKind::Declares, Direction::Backward).map(move |prototype| (prototype, vertex));
        prototypes.chain(
            before.linked(vertex, EdgeKind::Declares, Direction::Forward).map(move |function| (vertex, function)),
        )
    });
    pairs.filter_map(|(prototype, function)| compare(sides, prototype, function)).collect()
}

fn agree(prototype: &Declared<'_>, function: &Declared<'_>) -> bool {
    let [prototype, function] = [prototype, function].map(Declared::header);
    // A parameter's own `const` is no part of the function's type.
    let types = |written: &str| written.replace("const", "").replace("[]", "*").replace(' ', "");
    let results_differ = prototype.result.zip(function.result).is_some_and(|(a, b)| a != b);
    (types(&prototype.written_types) == types(&function.written_types)
        || prototype.types == function.types && stars(prototype) == stars(function))
        && !results_differ
}

fn stars(header: &super::file::Header) -> usize {
    header.written_types.matches(['*', '&', '[']).count()
}

fn compare(sides: &Sides<'_>, prototype: Vertex, function: Vertex) -> Option<Omission> {
    let (before, after) = (&sides.before, &sides.after);
    let (old_prototype, old_function) = (before.declared(prototype)?, before.declared(function)?);
    let kept = sides.later(prototype).filter(|_| old_prototype.file.family() == Family::C)?;
    let new_prototype = after.declared(kept)?;
    let mut bodies = after.linked(kept, EdgeKind::Declares, Direction::Forward);
    let Some(defined) = sides.later(function) else {
        let is_generated = sides.adds_word(before.graph.vertex(function).0, before.name(function))
            || new_prototype.header().signature.contains('=');
        let evidence = format!("declares `{}`, whose definition the change removes", new_prototype.header().signature);
        return (bodies.next().is_none() && !is_generated).then(|| {
            sides.finding(sides.place_of(kept), OmissionKind::Prototype, before.graph.id(function), evidence)
        });
    };
    let new_function = after.declared(defined)?;
    let has_own_prototype = after.linked(defined, EdgeKind::Declares, Direction::Backward).any(|other| {
        other != kept
            && after.graph.file_of(other) == after.graph.file_of(kept)
            && after.declared(other).is_some_and(|it| agree(&it, &new_function))
    });
    if !agree(&old_prototype, &old_function) || agree(&new_prototype, &new_function) || has_own_prototype {
        return None;
    }
    // The side that the change left alone is the one to mend.
    let prototype_changed = old_prototype.header().signature != new_prototype.header().signature;
    let ((stale, own), (cause, other)) = match prototype_changed {
        true => ((defined, &new_function), (prototype, &new_prototype)),
        false => ((kept, &new_prototype), (function, &new_function)),
    };
    let (what, place) =
        (if prototype_changed { "prototype" } else { "definition" }, after.graph.vertex(sides.later(cause)?).0);
    let evidence =
        format!("has `{}`, but the {what} in {place} is now `{}`", own.header().signature, other.header().signature);
    Some(sides.finding(sides.place_of(stale), OmissionKind::Prototype, before.graph.id(cause), evidence))
}
