//! Overrides that a change writes with more parameters or fewer than any method of that name in their supertypes.

use super::finding::{Omission, OmissionKind};
use super::side::Side;
use super::sides::Sides;
use crate::base::{DefinitionKind, Traits};
use crate::index::graph::{Direction, EdgeKind, Vertex};

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let written = sides.altered().map(|(_, new)| new).chain(sides.added.iter().copied());
    written.filter_map(|method| misfit(sides, method)).collect()
}

fn misfit(sides: &Sides<'_>, method: Vertex) -> Option<Omission> {
    let (after, own) = (&sides.after, sides.after.declared(method)?);
    if own.definition.kind != DefinitionKind::Function || !own.must_override() || own.header().has_unsure_parameters {
        return None;
    }
    let bases = bases(after, method)?;
    let may_fit = |&base: &Vertex| {
        after.declared(base).is_none_or(|it| {
            it.definition.kind == DefinitionKind::Variable
                || it.header().types.len() == own.header().types.len()
                || it.header().has_unsure_parameters
                || it.hooks().may_miscount_parameters(&it)
        })
    };
    let (&base, location) = (bases.first()?, after.location(method));
    if bases.iter().any(may_fit) || own.hooks().may_miscount_parameters(&own) || sides.is_sample(location.file) {
        return None;
    }
    let evidence =
        format!("has `{}`, which does not override `{}`", own.signature(), after.declared(base)?.signature());
    Some(sides.finding_for(location, OmissionKind::Implementer, base, evidence))
}

/// The methods that it may be meant to override, unless some are out of sight or may take other parameters.
fn bases(side: &Side<'_>, method: Vertex) -> Option<Vec<Vertex>> {
    let (own, name, class) = (side.declared(method)?, side.name(method), side.parent(method)?);
    if own.rules().unmarked_overrides {
        return Some(side.linked(method, EdgeKind::Overrides, Direction::Forward).collect());
    }
    let ancestors = side.hierarchy(class, Direction::Forward);
    // A parameter of a class is a member too.
    let is_in_header = |&it: &Vertex| side.declared(it).is_none_or(|it| it.header().has_word(name));
    let is_unsure = !own.has_overloads()
        || own.definition.traits.has(Traits::LOCAL | Traits::ENCLOSED)
        || own.rules().root_methods.iter().any(|it| it == name)
        || side.may_hide_member(class, name)
        || ancestors.iter().any(is_in_header);
    if is_unsure {
        return None;
    }
    Some(ancestors.into_iter().filter(|&it| it != class).flat_map(|it| side.members_named(it, name)).collect())
}
