//! Uses of what a change removed, renamed or moved.

use rustc_hash::FxHashMap;

use super::finding::{Omission, OmissionKind};
use super::header::words;
use super::outside::Outside;
use super::side::{Declared, Location};
use super::sides::Sides;
use crate::base::{DefinitionKind, Name, Traits, Visibility};
use crate::index::graph::{EdgeKind, Link, Vertex};

/// Many languages reserve names that start like this, and provide some of them by themselves.
const RESERVED_PREFIX: &str = "__";

pub fn find(sides: &Sides<'_>) -> Vec<Omission> {
    let (successors, outside) = (Successors::of(sides), Outside::of(sides));
    let mut findings = Vec::new();
    for removed in sides.removed().filter(|&vertex| !may_be_replaced(sides, vertex)) {
        let fate = successors.describe_removal(sides, removed);
        let uses = sides.before.references(removed).filter(|link| !outside.may_supply(sides, link));
        findings.extend(uses.filter_map(|link| broken_use(sides, link, &fate)));
    }
    findings
}

/// A finding if this reference to something removed is still written, and now leads nowhere.
fn broken_use(sides: &Sides<'_>, link: &Link, fate: &str) -> Option<Omission> {
    let before = &sides.before;
    let verb = match link.kind {
        // These are the matter of `implementers` and `prototypes`.
        EdgeKind::Overrides | EdgeKind::Declares => return None,
        EdgeKind::Imports if before.declared(link.to).is_some_and(|it| it.rules().imports_are_aliases) => return None,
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
    let evidence = format!("{verb} `{}`, which {fate}", before.name(link.to));
    Some(sides.finding(location, OmissionKind::Removed, before.graph.id(link.to), evidence))
}

/// Whether something that the graph does not see may take the place of the removed definition.
fn may_be_replaced(sides: &Sides<'_>, vertex: Vertex) -> bool {
    let Some(removed) = sides.before.declared(vertex) else { return false };
    let (name, traits) = (&*removed.definition.name, removed.definition.traits);
    let may_be_inherited = removed.hooks().may_uncover_inherited(&removed);
    // A macro, an assignment or an import may give the name a meaning.
    let is_written_anew = sides.binds_anew(sides.before.path(vertex), name)
        && sides.added_named(sides.before.path(vertex), name).is_empty();
    has_changed_parent(sides, vertex)
        || may_be_inherited
        || was_fallback(sides, vertex, &removed)
        || may_be_hidden_member(sides, vertex, &removed)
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

/// Whether the definition only stood in for something that is still there: an import, a function of the language, or
/// something of its name that the line above it tests for.
fn was_fallback(sides: &Sides<'_>, vertex: Vertex, removed: &Declared<'_>) -> bool {
    let (name, span) = (&*removed.definition.name, removed.definition.span);
    if removed.definition.parent.is_some() || !removed.definition.qualifier.is_empty() {
        return false;
    }
    let file = sides.counterpart(sides.before.graph.file_of(vertex)).and_then(|file| sides.after.file(file));
    let is_guard = |line: &str| {
        line.trim_start_matches([' ', '\t', '#']).starts_with("if") && words(line).any(|word| word == name)
    };
    let is_guarded = removed.file.line(span.start_line - 1).is_some_and(is_guard);
    is_guarded
        || file.is_some_and(|file| file.imported.contains(&Name::of(name)) && removed.rules().late_binding)
        || removed.rules().built_in_functions.iter().any(|it| it == name)
}

/// Whether its class may still have a member of that name, such as the one that it overrode in a library's class.
fn may_be_hidden_member(sides: &Sides<'_>, vertex: Vertex, removed: &Declared<'_>) -> bool {
    let class = sides.before.parent(vertex).and_then(|parent| sides.counterpart(parent));
    // A compiler lets no private member take the place of an inherited one.
    let may_override = removed.rules().late_binding || removed.definition.visibility != Visibility::Private;
    class.is_some_and(|class| {
        may_override
            && !removed.rules().unmarked_overrides
            && sides.after.is_kind(class, DefinitionKind::Class)
            && sides.after.may_hide_member(class, &removed.definition.name)
    })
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
        let links = after.links_to_name(location.file, Name::of(name));
        let from_user = &links[links.partition_point(|link| link.from < user)..];
        from_user.iter().take_while(|link| link.from == user).any(|link| link.kind == EdgeKind::Uses)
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

/// The added definitions by their signatures apart from their names. Each stands under its path and under its name.
struct Successors<'s>(FxHashMap<(&'s str, String), Vec<Vertex>>);

impl<'s> Successors<'s> {
    fn of(sides: &Sides<'s>) -> Self {
        let mut all: FxHashMap<_, Vec<Vertex>> = FxHashMap::default();
        for &added in &sides.added {
            let Some(declared) = sides.after.declared(added) else { continue };
            for key in [sides.after.path(added), sides.after.name(added)] {
                all.entry((key, without_name(&declared))).or_default().push(added);
            }
        }
        Self(all)
    }

    /// Names the successor, if exactly one new definition has the same signature apart from its name, and either the
    /// same name or the same file.
    fn describe_removal(&self, sides: &Sides<'s>, vertex: Vertex) -> String {
        let Some(removed) = sides.before.declared(vertex) else { return "the change removes".to_owned() };
        let (path, name) = (sides.before.path(vertex), sides.before.name(vertex));
        let alike = [path, name].into_iter().filter_map(|key| self.0.get(&(key, without_name(&removed))));
        let mut successors: Vec<_> = alike.flat_map(|all| all.iter().take(2)).collect();
        successors.dedup();
        match successors[..] {
            [&only] => format!("the change removes from {path}; it may now be {}", sides.after.graph.id(only)),
            _ => format!("the change removes from {path}"),
        }
    }
}

fn without_name(declared: &Declared<'_>) -> String {
    words(declared.signature()).filter(|&word| word != &*declared.definition.name).collect::<Vec<_>>().join(" ")
}
