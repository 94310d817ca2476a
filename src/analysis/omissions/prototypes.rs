//! Prototypes that no longer fit their definitions.

use super::finding::{Omission, OmissionKind};
use super::header::{Header, differ};
use super::side::Side;
use super::sides::Sides;
use crate::base::{DefinitionKind, Name};
use crate::index::graph::{Direction, EdgeKind, Vertex};

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let mut findings = Vec::new();
    for &changed in sides.counterparts.keys() {
        let prototypes = sides.before.linked(changed, EdgeKind::Declares, Direction::Backward);
        findings.extend(prototypes.filter_map(|prototype| compare(sides, prototype, changed)));
        let functions = sides.before.linked(changed, EdgeKind::Declares, Direction::Forward);
        findings.extend(functions.filter_map(|function| compare(sides, changed, function)));
    }
    findings
}

/// `prototype` declares `function` at the base.
fn compare(sides: &Sides<'_>, prototype: Vertex, function: Vertex) -> Option<Omission> {
    let (before, after) = (&sides.before, &sides.after);
    let (old_prototype, old_function) = (before.declared(prototype)?, before.declared(function)?);
    // The language has no rules by which to compare them.
    old_prototype.header().qualifiers.as_ref()?;
    let kept_prototype = sides.counterpart(prototype)?;
    let Some(kept_function) = sides.counterpart(function) else {
        return without_definition(sides, kept_prototype, function);
    };
    let (new_prototype, new_function) = (after.declared(kept_prototype)?, after.declared(kept_function)?);
    let has_other_prototype = after.linked(kept_function, EdgeKind::Declares, Direction::Backward).any(|other| {
        other != kept_prototype
            && after.graph.file_of(other) == after.graph.file_of(kept_prototype)
            && after.declared(other).is_some_and(|other| agree(other.header(), new_function.header()))
    });
    if !agree(old_prototype.header(), old_function.header())
        || agree(new_prototype.header(), new_function.header())
        || has_other_prototype
        || differ_by_aliases_only(after, new_prototype.header(), new_function.header())
    {
        return None;
    }
    // The one that the change left alone is the one to mend.
    let (stale, edited, cause, what) = if old_prototype.signature() == new_prototype.signature() {
        (kept_prototype, kept_function, function, "definition")
    } else {
        (kept_function, kept_prototype, prototype, "prototype")
    };
    let evidence = format!(
        "has `{}`, but the {what} in {} is now `{}`",
        after.declared(stale)?.signature(),
        after.path(edited),
        after.declared(edited)?.signature()
    );
    Some(sides.finding(after.location(stale), OmissionKind::Prototype, before.graph.id(cause), evidence))
}

/// A finding if the change keeps `prototype`, and nothing takes the place of the `removed` function.
fn without_definition(sides: &Sides<'_>, prototype: Vertex, removed: Vertex) -> Option<Omission> {
    let (before, after) = (&sides.before, &sides.after);
    let declared = after.declared(prototype)?;
    let is_defined = after.linked(prototype, EdgeKind::Declares, Direction::Forward).next().is_some();
    // A macro may write the definition now, and `= default`, `= delete` and `= 0` need none.
    let may_need_none =
        sides.binds_anew(before.path(removed), before.name(removed)) || declared.signature().contains('=');
    // A definition such as `A::~A() = default;` has no body, so it passes for a declaration.
    let is_defaulted = |&added: &Vertex| {
        after.definition(added).is_some_and(|it| it.kind == DefinitionKind::Declaration && !it.qualifier.is_empty())
    };
    if is_defined
        || may_need_none
        || sides.added_named(before.path(removed), before.name(removed)).iter().any(is_defaulted)
    {
        return None;
    }
    let evidence = format!("declares `{}`, whose definition the change removes", declared.signature());
    Some(sides.finding(after.location(prototype), OmissionKind::Prototype, before.graph.id(removed), evidence))
}

fn agree(prototype: &Header, function: &Header) -> bool {
    prototype.qualifiers == function.qualifiers
        && prototype.types == function.types
        && !differ(prototype.result, function.result)
}

/// Whether they differ only where one of them names an alias or a macro, which may stand for the other's type.
fn differ_by_aliases_only(side: &Side<'_>, prototype: &Header, function: &Header) -> bool {
    let is_alias = |name: Option<Name>| {
        name.is_some_and(|name| {
            side.has_macro(name) || side.types_named(name).iter().any(|&it| side.is_kind(it, DefinitionKind::Type))
        })
    };
    let pairs = prototype.types.iter().zip(&function.types).chain([(&prototype.result, &function.result)]);
    let different: Vec<_> = pairs.filter(|(one, other)| one != other).collect();
    prototype.types.len() == function.types.len()
        && !different.is_empty()
        && different.into_iter().all(|(&one, &other)| is_alias(one) != is_alias(other))
}
