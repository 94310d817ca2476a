//! Uses of what a change removed, renamed or moved.

use super::finding::{Omission, OmissionKind};
use super::side::{Declared, Location};
use super::sides::Sides;
use crate::base::{DefinitionKind, Traits};
use crate::index::graph::{Direction, EdgeKind, Link, Vertex};

/// Many languages reserve names that start like this, and provide some of them by themselves.
const RESERVED_PREFIX: &str = "__";

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let removed = sides.removed().filter(|&vertex| !may_be_replaced(sides, vertex));
    removed.flat_map(|vertex| sides.before.references(vertex)).filter_map(|link| broken_use(sides, link)).collect()
}

/// A finding if this reference to something removed is still written, and now leads nowhere.
fn broken_use(sides: &Sides<'_>, link: &Link) -> Option<Omission> {
    let before = &sides.before;
    let verb = match link.kind {
        // These are the matter of `implementers` and `prototypes`.
        EdgeKind::Overrides | EdgeKind::Declares => return None,
        EdgeKind::Imports => "imports",
        _ if !before.file(before.graph.file_of(link.to))?.grammar.omissions.removed_uses => return None,
        EdgeKind::Calls => "calls",
        EdgeKind::Inherits => "extends",
        _ => "uses",
    };
    let location = sides.unedited_reference(link).or_else(|| sides.edited_call(link))?;
    if still_resolves(sides, link, location) {
        return None;
    }
    let evidence = format!("{verb} `{}`, which {}", before.name(link.to), describe_removal(sides, link.to));
    Some(sides.finding(location, OmissionKind::Removed, before.graph.id(link.to), evidence))
}

/// Whether something that the graph does not see may take the place of the removed definition.
fn may_be_replaced(sides: &Sides<'_>, vertex: Vertex) -> bool {
    let Some(removed) = sides.before.declared(vertex) else { return false };
    let (name, traits) = (&*removed.definition.name, removed.definition.traits);
    let may_be_inherited = removed.hooks().may_uncover_inherited(&removed);
    // A macro, an assignment or an import may give the name a meaning.
    let is_written_anew = sides.binds_anew(sides.before.path(vertex), name) && !has_new_namesake(sides, vertex);
    has_changed_parent(sides, vertex)
        || may_be_inherited
        || is_written_anew
        || name.starts_with(RESERVED_PREFIX)
        || traits.has(Traits::CONSTRUCTOR)
        || traits.has(Traits::LOCAL)
}

/// If the parent is removed too, its own uses are reported. If its supertypes change, it may inherit the member now.
fn has_changed_parent(sides: &Sides<'_>, vertex: Vertex) -> bool {
    let Some(parent) = sides.before.parent(vertex) else { return false };
    let Some(old) = sides.before.declared(parent) else { return false };
    let new = sides.counterpart(parent).and_then(|new| sides.after.declared(new));
    new.is_none_or(|new| header_after_name(&new) != header_after_name(&old))
}

fn header_after_name<'d>(class: &'d Declared<'_>) -> Option<&'d str> {
    class.signature().split_once(&*class.definition.name).map(|(_, rest)| rest)
}

/// Whether the change adds a definition of the same name to the same file.
fn has_new_namesake(sides: &Sides<'_>, removed: Vertex) -> bool {
    let (before, after) = (&sides.before, &sides.after);
    sides.added.iter().any(|&new| after.name(new) == before.name(removed) && after.path(new) == before.path(removed))
}

/// Whether the name that `link` refers to may still mean something at `location`.
fn still_resolves(sides: &Sides<'_>, link: &Link, location: Location) -> bool {
    let (before, after, name) = (&sides.before, &sides.after, sides.before.name(link.to));
    let is_new_target = |target: Vertex| {
        before.links_at(Location::of(link)).iter().all(|old| before.name(old.to) != after.name(target))
    };
    let is_replacement = |new: &Link| match new.kind {
        _ if before.definition(link.to).is_none() => new.kind == EdgeKind::Imports,
        EdgeKind::Contains => false,
        _ if after.name(new.to) == name => true,
        // An import of a lost name leads to its module, which does not replace it.
        EdgeKind::Imports => after.definition(new.to).is_some() && is_new_target(new.to),
        _ => is_new_target(new.to),
    };
    if after.links_at(location).iter().any(is_replacement) {
        return true;
    }
    // The graph keeps one `uses` edge for all the lines of a definition, so the edge may stand on another line.
    let is_used_on_other_line = sides.counterpart(link.from).is_some_and(|user| {
        after.linked(user, EdgeKind::Uses, Direction::Forward).any(|used| after.name(used) == name)
    });
    // Whether a call fits the overloads that stay is the matter of `calls`.
    let parent = before.parent(link.to).and_then(|parent| sides.counterpart(parent));
    let has_overload = before.is_kind(link.to, DefinitionKind::Function)
        && parent.is_some_and(|parent| !after.members_named(parent, name).is_empty());
    let is_from_other_file = Vertex(link.file) != before.graph.file_of(link.to);
    // A new local of that name leaves no reference on the line.
    let is_local_now = link.kind != EdgeKind::Imports
        && before.file(Vertex(link.file)).is_some_and(|file| file.refers_to(link.line, name))
        && after.file(location.file).is_some_and(|file| !file.refers_to(location.line, name));
    is_used_on_other_line
        || has_overload
        || is_local_now
        || is_from_other_file && sides.binds_anew(after.path(location.file), name)
}

/// Names the successor, if exactly one new definition has the same signature apart from its name, and either the same
/// name or the same file.
fn describe_removal(sides: &Sides<'_>, vertex: Vertex) -> String {
    let Some(removed) = sides.before.declared(vertex) else { return "the change removes".to_owned() };
    let (path, name) = (sides.before.path(vertex), &*removed.definition.name);
    let is_successor = |&new: &Vertex| {
        let new_name = sides.after.name(new);
        (sides.after.path(new) == path || new_name == name)
            && sides.after.declared(new).is_some_and(|it| it.signature().replace(new_name, name) == removed.signature())
    };
    match sides.added.iter().copied().filter(is_successor).collect::<Vec<_>>()[..] {
        [successor] => format!("the change removes from {path}; it may now be {}", sides.after.graph.id(successor)),
        _ => format!("the change removes from {path}"),
    }
}
