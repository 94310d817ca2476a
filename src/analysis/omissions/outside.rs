//! The files to which a change opens names from outside the repository, by an `#include` or an import of everything.

use rustc_hash::FxHashSet;

use super::side::Location;
use super::sides::Sides;
use crate::base::{Binding, Import, Name};
use crate::index::graph::{Direction, EdgeKind, Link, Vertex};

pub struct Outside<'s> {
    /// The paths of those files.
    opened: FxHashSet<&'s str>,
    /// Where classes are open, the names that the change may define for any of them.
    reopened: FxHashSet<Name>,
}

impl<'s> Outside<'s> {
    pub fn of(sides: &Sides<'s>) -> Self {
        let (after, mut opened) = (&sides.after, FxHashSet::default());
        for (old, file) in sides.edited_files() {
            let (old, Some(new)) = (old.and_then(|old| sides.before.file(old)), after.file(file)) else { continue };
            let had: FxHashSet<&str> = old.iter().flat_map(|old| &old.wildcards).map(|it| &*it.module).collect();
            let is_outside = |import: &Import| {
                !after.links_at(Location { file, line: import.line }).iter().any(|link| link.kind == EdgeKind::Imports)
            };
            // Where a name can be bound twice, the removed definition may have stood in for an import that stays.
            let counts = |import: &Import| new.grammar.omissions.late_binding || !had.contains(&*import.module);
            let Some(import) = new.wildcards.iter().find(|it| counts(it) && is_outside(it)) else { continue };
            // What a header includes, its own includers see too.
            let mut pending: Vec<Vertex> = vec![file];
            while let Some(file) = pending.pop() {
                if opened.insert(after.path(file)) && import.binding == Binding::File {
                    pending.extend(after.linked(file, EdgeKind::Imports, Direction::Backward));
                }
            }
        }
        Self { opened, reopened: reopened(sides) }
    }

    /// Whether the name that a reference of the base spells may come from outside now.
    pub fn may_supply(&self, sides: &Sides<'_>, link: &Link) -> bool {
        let (before, user) = (&sides.before, Vertex(link.file));
        let Some(removed) = before.declared(link.to) else { return false };
        if removed.rules().open_classes && self.reopened.contains(&Name::of(&removed.definition.name)) {
            return true;
        }
        let is_member = before.parent(link.to).is_some_and(|parent| !before.graph.is_file(parent));
        if is_member {
            return before.graph.file_of(link.to) == user && self.opened.contains(before.path(user));
        }
        // Where imports are no inclusions, a module can still hand on what it imports.
        self.opened.contains(before.path(user))
            || (!removed.file.grammar.syntax.preprocessor && self.opened.contains(before.path(link.to)))
    }
}

fn reopened(sides: &Sides<'_>) -> FxHashSet<Name> {
    let mut names: FxHashSet<_> = sides.added.iter().map(|&added| Name::of(sides.after.name(added))).collect();
    for (old, file) in sides.edited_files() {
        let (old, Some(new)) = (old.and_then(|old| sides.before.file(old)), sides.after.file(file)) else { continue };
        let had = |name| old.as_ref().and_then(|old| old.unseen.get(name)).copied().unwrap_or(0);
        names.extend(new.unseen.iter().filter(|&(name, &count)| count > had(name)).map(|(name, _)| name));
    }
    names
}
