//! The files to which a change opens names from outside the repository, by an `#include` or an import of everything.

use rustc_hash::FxHashSet;

use super::side::Location;
use super::sides::Sides;
use crate::base::{Binding, Import, Name, Traits, file_name, folder_of};
use crate::index::graph::{Direction, EdgeKind, Link, Vertex};

pub struct Outside<'s> {
    /// The paths of those files.
    opened: FxHashSet<&'s str>,
    /// Where classes are open, the names that the change may define for any of them.
    reopened: FxHashSet<Name>,
    /// The names of the properties that the change adds to `extension` blocks, to whose uses no edge leads.
    extension_properties: FxHashSet<&'s str>,
    /// Each file's path with the parts of the paths that it now imports from outside. Such a package may replace one of
    /// the repository's that has the same name.
    packages: FxHashSet<(&'s str, Name)>,
}

impl<'s> Outside<'s> {
    pub fn of(sides: &Sides<'s>) -> Self {
        let (after, mut opened, mut packages) = (&sides.after, FxHashSet::default(), FxHashSet::default());
        for (old, file) in sides.edited_files() {
            let (old, Some(new)) = (old.and_then(|old| sides.before.file(old)), after.file(file)) else { continue };
            let had: FxHashSet<&str> = old.iter().flat_map(|old| &old.wildcards).map(|it| &*it.module).collect();
            let is_outside = |import: &Import| {
                !after.links_at(Location { file, line: import.line }).iter().any(|link| link.kind == EdgeKind::Imports)
            };
            let known: FxHashSet<&str> = old.iter().flat_map(|old| &old.imports).map(|it| &*it.module).collect();
            for import in new.imports.iter().filter(|it| !known.contains(&*it.module) && is_outside(it)) {
                packages.extend(import.module.split(['/', '.']).map(|part| (after.path(file), Name::of(part))));
            }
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
        let added = sides.added.iter().filter_map(|&added| after.definition(added));
        let extension_properties = added
            .filter(|it| it.traits.contains(Traits::EXTENSION_METHOD | Traits::GETTER))
            .map(|it| &*it.name)
            .collect();
        Self { opened, reopened: reopened(sides), extension_properties, packages }
    }

    /// Whether the name that a reference of the base spells may come from outside now.
    pub fn may_supply(&self, sides: &Sides<'_>, link: &Link) -> bool {
        let (before, user) = (&sides.before, Vertex(link.file));
        let Some(removed) = before.declared(link.to) else { return false };
        if removed.rules().open_classes && self.reopened.contains(&Name::of(&removed.definition.name)) {
            return true;
        }
        if link.kind == EdgeKind::Uses && self.extension_properties.contains(&*removed.definition.name) {
            return true;
        } else if removed.definition.traits.has(Traits::EXTENSION_METHOD) {
            return self.opened.contains(before.path(user));
        }
        let is_member = before.parent(link.to).is_some_and(|parent| !before.graph.is_file(parent));
        if is_member {
            return before.graph.file_of(link.to) == user && self.opened.contains(before.path(user));
        }
        let (package, own_folder) = (folder_of(before.path(link.to)), folder_of(before.path(user)));
        if package != own_folder && self.packages.contains(&(before.path(user), Name::of(file_name(package)))) {
            return true;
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
