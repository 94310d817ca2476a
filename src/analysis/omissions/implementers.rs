//! Classes that lack a new abstract method, and methods that no longer fit the one that they overrode.

use std::collections::{BTreeMap, BTreeSet};

use super::finding::{Omission, OmissionKind};
use super::header::{Override, differ};
use super::side::{Declared, Location, Side};
use super::sides::Sides;
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, EdgeKind, Vertex};
use crate::syntax::language::Implementers;

/// So many interfaces of libraries declare these that a method of such a name may still override one.
const LIBRARY_METHODS: [&str; 1] = ["close"];

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let mut findings = Vec::new();
    for &method in &sides.added {
        findings.extend(classes_that_lack(sides, method).unwrap_or_default());
    }
    for (&old, &new) in &sides.counterparts {
        // A method that loses its body binds subtypes as a new one does.
        if let Some(new) = new
            && sides.before.declared(old).is_some_and(|old| !is_abstract(&old))
        {
            findings.extend(classes_that_lack(sides, new).unwrap_or_default());
        }
        if let Some(new) = new {
            for method in newly_inherited(sides, old, new) {
                findings.extend(subtypes_that_lack(sides, method, new, old).unwrap_or_default());
            }
        }
        let overrides = sides.before.references_of_kind(old, EdgeKind::Overrides);
        findings.extend(overrides.filter_map(|link| outdated_override(sides, link.from, old)));
    }
    findings
}

fn is_abstract(method: &Declared<'_>) -> bool {
    method.definition.kind == DefinitionKind::Function
        && method.hooks().is_abstract_method(method.definition, method.header())
        && !method.header().has_any_word(&method.rules().native_words)
}

/// The members of the supertypes that a type gains, as an interface does by embedding another.
fn newly_inherited(sides: &Sides<'_>, old: Vertex, new: Vertex) -> Vec<Vertex> {
    if !sides.after.is_kind(new, DefinitionKind::Class) {
        return Vec::new();
    }
    let had = sides.before.hierarchy(old, Direction::Forward);
    let had_names: BTreeSet<_> =
        had.iter().flat_map(|&it| sides.before.members(it)).map(|it| sides.before.name(it)).collect();
    let had: BTreeSet<_> = had.into_iter().filter_map(|ancestor| sides.counterpart(ancestor)).collect();
    let gained = sides.after.hierarchy(new, Direction::Forward).into_iter().filter(|ancestor| !had.contains(ancestor));
    let members = gained.flat_map(|ancestor| sides.after.members(ancestor));
    members.filter(|&member| !had_names.contains(sides.after.name(member))).collect()
}

/// The result is `None` unless `method` is an abstract method of a type that the base has too.
fn classes_that_lack(sides: &Sides<'_>, method: Vertex) -> Option<Vec<Omission>> {
    let owner = sides.after.parent(method)?;
    if !is_abstract(&sides.after.declared(method)?) {
        return None;
    }
    subtypes_that_lack(sides, method, owner, sides.origin(owner)?)
}

/// The subtypes of `owner` that lack a method which it declares or inherits.
fn subtypes_that_lack(
    sides: &Sides<'_>,
    method: Vertex,
    owner: Vertex,
    owner_at_base: Vertex,
) -> Option<Vec<Omission>> {
    let (after, name) = (&sides.after, sides.after.name(method));
    let required = after.declared(method)?;
    let rules = required.rules();
    if !is_abstract(&required) || rules.root_methods.iter().any(|it| it == name) {
        return None;
    }
    let subtypes = match rules.implementers {
        // A Rust supertrait is implemented in a block of its own, which may be a blanket one or a macro's.
        Implementers::Direct if after.parent(method) != Some(owner) => return None,
        Implementers::Unknown => return None,
        Implementers::Descendants => after.hierarchy(owner, Direction::Backward),
        Implementers::Direct => after.linked(owner, EdgeKind::Inherits, Direction::Backward).collect(),
        Implementers::Structural => structural_implementers(sides, owner_at_base, &rules.common_methods),
    };

    let mut inheritances = BTreeMap::new();
    for link in after.references_of_kind(owner, EdgeKind::Inherits) {
        inheritances.entry(link.from).or_insert(link);
    }
    let mut findings = Vec::new();
    for class in subtypes {
        let Some(declared) = after.declared(class) else { continue };
        if class == owner || !is_concrete(after, class, &declared) || may_have(after, class, &required) {
            continue;
        }
        let inheritance = inheritances.get(&class).copied();
        let location = inheritance.map_or(after.location(class), Location::of);
        // A macro, an assignment or a parameter in the class's header may supply the method. With overloads, a line
        // that adds the name proves nothing.
        let is_written_anew = sides.binds_anew(after.path(location.file), name)
            && location.file != after.graph.file_of(method)
            && !required.has_overloads();
        if !is_written_anew && !declared.header().has_word(name) {
            let (class, owner) = (after.name(class), after.name(owner));
            let evidence = format!("`{class}` lacks `{}`, which `{owner}` now requires", required.signature());
            findings.push(sides.finding(location, OmissionKind::Implementer, after.graph.id(method), evidence));
        }
    }
    Some(findings)
}

/// The types that had all of the interface's methods at the base.
fn structural_implementers(sides: &Sides<'_>, interface: Vertex, common_methods: &[String]) -> BTreeSet<Vertex> {
    let before = &sides.before;
    let implementers = |interface: Vertex| -> BTreeSet<Vertex> {
        let overrides = before.members(interface).flat_map(|it| before.references_of_kind(it, EdgeKind::Overrides));
        let mut types: BTreeSet<Vertex> = overrides.filter_map(|link| before.parent(link.from)).collect();
        // A type that is there to be embedded supplies only some of the methods.
        types.retain(|&it| {
            let parts = before.hierarchy(it, Direction::Forward);
            let has = |method| parts.iter().any(|&part| !before.members_named(part, before.name(method)).is_empty());
            before.members(interface).all(has)
        });
        types.into_iter().filter_map(|it| sides.counterpart(it)).collect()
    };
    let parts = before.hierarchy(interface, Direction::Forward);
    let mut methods = parts.iter().flat_map(|&part| before.members(part));
    if !before.is_interface(interface)
        || methods.all(|method| common_methods.iter().any(|it| it == before.name(method)))
    {
        return BTreeSet::new();
    } else if before.members(interface).next().is_some() {
        return implementers(interface);
    }
    // An interface that only embeds others is implemented by the types that implement them all.
    let with_methods = parts.into_iter().filter(|&part| before.members(part).next().is_some());
    with_methods.map(implementers).reduce(|all, more| &all & &more).unwrap_or_default()
}

fn is_concrete(side: &Side<'_>, class: Vertex, declared: &Declared<'_>) -> bool {
    let says_abstract = |part: &Declared<'_>| part.header().has_any_word(&part.rules().abstract_class_words);
    let has_abstract_part = || {
        let parts = side.types_named(Name::of(&declared.definition.name));
        parts.iter().filter_map(|&part| side.declared(part)).any(|part| says_abstract(&part))
    };
    let is_partial = declared.definition.traits.has(Traits::PARTIAL);
    if side.is_interface(class) || says_abstract(declared) || (is_partial && has_abstract_part()) {
        return false;
    }
    if !declared.rules().unmarked_abstract_classes {
        return true;
    }
    let has_subclasses = side.linked(class, EdgeKind::Inherits, Direction::Backward).next().is_some();
    !has_subclasses && !side.members(class).filter_map(|member| side.declared(member)).any(|it| is_abstract(&it))
}

/// Whether the class or one of its ancestors supplies the method, or may do so out of sight.
fn may_have(side: &Side<'_>, class: Vertex, required: &Declared<'_>) -> bool {
    side.lineage(class).into_iter().any(|ancestor| {
        let namesakes = side.members_named(ancestor, &required.definition.name).into_iter();
        namesakes.filter_map(|member| side.declared(member)).any(|member| supplies(&member, required))
            || extends_library_class(side, ancestor)
            || side.declared(ancestor).is_some_and(|it| it.file.sure_error.is_some() || it.file.has_generated_members)
            || (required.rules().late_binding && side.may_hide_member(ancestor, &required.definition.name))
    })
}

fn supplies(member: &Declared<'_>, required: &Declared<'_>) -> bool {
    let (own_types, required_types) = (&member.header().types, &required.header().types);
    let has_other_parameters = own_types.len() != required_types.len()
        || own_types.iter().zip(required_types).any(|(&own, &required)| differ(own, required));
    if required.has_overloads() && member.definition.kind == DefinitionKind::Function && has_other_parameters {
        return false;
    }
    // Where types fit by their structure, a type inherits from an interface by embedding a value that has its methods.
    required.rules().implementers == Implementers::Structural || !is_abstract(member)
}

/// A class whose superclass lies outside the repository may have any method.
fn extends_library_class(side: &Side<'_>, class: Vertex) -> bool {
    let is_class = |supertype| side.definition(supertype).is_some() && !side.is_interface(supertype);
    side.declared(class).is_some_and(|declared| declared.hooks().names_superclass(declared.header()))
        && !side.linked(class, EdgeKind::Inherits, Direction::Forward).any(is_class)
}

/// A finding if `method`, which overrides `base` before the change, is left as it is and no longer fits.
fn outdated_override(sides: &Sides<'_>, method: Vertex, base: Vertex) -> Option<Omission> {
    let (before, after) = (&sides.before, &sides.after);
    let kept = sides.counterpart(method)?;
    let (own, was) = (after.declared(kept)?, before.declared(base)?);
    let old_owner = before.parent(base)?;
    let new_owner = after.declared(sides.counterpart(old_owner)?)?;
    if own.signature() != before.declared(method)?.signature() {
        return None;
    }
    let (rules, name) = (own.rules(), before.name(base));
    let mut overridden = after.linked(kept, EdgeKind::Overrides, Direction::Forward);
    let evidence = if let Some(new_base) = sides.counterpart(base) {
        let now = after.declared(new_base)?;
        let is_outdated = rules.implementers != Implementers::Unknown
            && own.hooks().is_outdated(Override { own: own.header(), old_base: was.header(), new_base: now.header() });
        let has_replacement = after
            .references_of_kind(new_base, EdgeKind::Overrides)
            .any(|link| link.from != kept && after.parent(link.from) == after.parent(kept));
        if !is_outdated || has_replacement || overridden.any(|other| other != new_base) {
            return None;
        }
        format!("overrides `{}`, which is now `{}`", was.signature(), now.signature())
    } else {
        // An owner whose header changes may have gained a supertype that declares the method.
        let may_override_another = overridden.next().is_some()
            || new_owner.signature() != before.declared(old_owner)?.signature()
            || rules.root_methods.iter().any(|it| it == name)
            || LIBRARY_METHODS.contains(&name);
        if !own.must_override() || may_override_another {
            return None;
        }
        format!("overrides `{}`, which the change removes", was.signature())
    };
    Some(sides.finding(after.location(kept), OmissionKind::Implementer, before.graph.id(base), evidence))
}
