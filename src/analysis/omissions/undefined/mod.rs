//! Uses of names that a module or a type of the repository does not have: new uses, and old ones of a removed field.
//!
//! The resolver tells which names are absent, in every language alike. An absence becomes a finding only if nothing in
//! the text may supply the name (`doubts`), and if the base has no such absence (`precedents`): the base is taken to
//! work, so what is absent there is supplied by something that the graph does not see.

mod doubts;
mod marks;
mod openings;
mod place;
mod precedents;
mod questions;
mod text;
mod tree;
mod words;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::Edits;
use super::finding::{Omission, OmissionKind};
use crate::base::{ChangedFile, DefinitionKind, Id, Name, Result, Usage, on_a_pool};
use crate::index::build::Built;
use crate::index::graph::Vertex;
use crate::index::resolve::{Absence, Access};
use crate::syntax::language::Language;
use doubts::Doubts;
use text::Texts;
use tree::Tree;

/// An absence in the changed tree.
struct Use {
    file: Vertex,
    name: String,
    absence: Absence,
    /// If its line is old: the file from which the change removes the name.
    removed_from: Option<Vertex>,
}

/// What the change does to the files that it leaves in place or adds, by their vertices after it.
#[derive(Default)]
struct Change {
    kept_lines: FxHashMap<Vertex, FxHashSet<u32>>,
    /// Each name with the files that have lost a definition or a field of it.
    removed: FxHashMap<Name, FxHashSet<Vertex>>,
}

/// Leaves out the lines that `is_told` takes, given with their paths.
pub fn find(
    changed: &[ChangedFile],
    [before, after]: [&Built; 2],
    is_told: impl Fn(&str, u32) -> bool + Sync,
) -> Result<Vec<Omission>> {
    on_a_pool(|| {
        let (old_texts, new_texts) = (Texts::of(before), Texts::of(after));
        let change = Change::of(changed, &old_texts, &new_texts);
        if change.kept_lines.is_empty() {
            return Vec::new();
        }
        after.probe(|probe| {
            let tree = Tree::new(&new_texts, probe);
            let mut uses = change.uses(&tree);
            let is_news = |it: &Use| !is_told(tree.path(it.file), it.absence.line);
            if !uses.iter().any(is_news) {
                return Vec::new();
            }
            let doubts = Doubts::about(&tree, &change, &uses);
            uses.retain(|it| is_news(it) && !doubts.concern(it));
            if !uses.is_empty() {
                before.probe(|probe| precedents::remove_known(&mut uses, &Tree::new(&old_texts, probe), &tree));
            }
            let mut places = place::Places::new(&tree, &change);
            uses.iter().map(|it| finding(&tree, it, places.of(it))).collect()
        })
    })
}

impl Change {
    fn of(changed: &[ChangedFile], before: &Texts<'_>, after: &Texts<'_>) -> Self {
        let mut change = Self::default();
        for path in changed.iter().map(|file| &file.path) {
            let Some((file, new)) = after.at_path(path) else { continue };
            let kept = change.kept_lines.entry(file).or_default();
            let Some((_, old)) = before.at_path(path) else { continue };
            let edits = Edits::between(&old.text, &new.text);
            kept.extend((1..=old.text.lines().count() as u32).filter_map(|line| edits.new_number(line)));
            for &(_, name) in old.members.difference(&new.members) {
                change.removed.entry(name).or_default().insert(file);
            }
        }
        change
    }

    fn uses(&self, tree: &Tree<'_>) -> Vec<Use> {
        let mut files: Vec<Vertex> = self.kept_lines.keys().copied().collect();
        if !self.removed.is_empty() {
            files.extend(tree.probe.users(&self.removed.keys().copied().collect()).into_values().flatten());
        }
        files.sort_unstable();
        files.dedup();
        let mut uses = Vec::new();
        for file in files.into_iter().filter(|&file| tree.rules(file).is_checked) {
            let Some(text) = tree.texts.get(file) else { continue };
            let imports_are_aliases =
                Language::of_path(tree.path(file)).is_some_and(|it| it.grammar().omissions.imports_are_aliases);
            for absence in tree.absences(file).iter() {
                let Some(word) = text.word_of(absence) else { continue };
                let is_old = self.kept_lines.get(&file).is_none_or(|kept| kept.contains(&word.line));
                let is_idle_alias = imports_are_aliases && absence.access == Access::Import;
                let removed_from = if is_old && !is_idle_alias { self.lost_by(tree, absence) } else { None };
                if !is_old || removed_from.is_some() {
                    let mut absence = Absence { line: word.line, ..absence.clone() };
                    if absence.access == Access::Declared && word.is_member() && text.marks.narrows(word.line) {
                        absence.access = Access::Inferred;
                    }
                    uses.push(Use { file, name: text.spelling(word).to_owned(), absence, removed_from });
                }
            }
        }
        uses
    }

    /// The file of one of the holders, if the change removes the name from it.
    fn lost_by(&self, tree: &Tree<'_>, absence: &Absence) -> Option<Vertex> {
        let files = self.removed.get(&absence.name)?;
        let places = absence.holders.iter().flat_map(|holder| holder.classes.iter().chain(&holder.files));
        places.map(|&place| tree.graph.file_of(place)).find(|file| files.contains(file))
    }
}

fn finding(tree: &Tree<'_>, it: &Use, place: place::Place) -> Omission {
    let (name, absence) = (&it.name, &it.absence);
    let class = place.class.and_then(|class| tree.graph.vertex(class).1);
    let symbol = class.map_or_else(|| name.clone(), |class| format!("{}.{name}", class.id));
    let path = tree.path(it.file).to_owned();
    let cause = Id::of_symbol(place.path.as_deref().unwrap_or(&path), &symbol).to_string();
    let verb = match absence.access {
        Access::Import | Access::ImportPath => "imports",
        Access::Export => "exports",
        Access::Inherited if absence.usage == Usage::Call && !tree.follows_dot(it) => "overrides",
        _ => "uses",
    };
    if let Some(file) = it.removed_from {
        let evidence = format!("{verb} `{name}`, which the change removes from {}", tree.path(file));
        return Omission { path, line: absence.line, kind: OmissionKind::Removed, cause, evidence, wanted_in: None };
    }
    let holder = &absence.holders[0];
    let lack = match (absence.access, holder.classes.first()) {
        (Access::Bare | Access::PathStart | Access::Export, _) => "is neither defined nor imported".to_owned(),
        (Access::Inherited, _) => "no supertype has".to_owned(),
        (_, Some(&class)) => format!("`{}` does not have", tree.name(class)),
        (_, None) => match tree.probe.package(holder.files[0]) {
            "" => format!("{} does not have", tree.path(holder.files[0])),
            package => format!("the package `{}` does not have", package.replace(';', ".")),
        },
    };
    let evidence = format!("{verb} `{name}`, which {lack}");
    Omission { path, line: absence.line, kind: OmissionKind::Undefined, cause, evidence, wanted_in: place.path }
}

impl Use {
    /// The types in which the name was looked for.
    fn classes(&self) -> impl Iterator<Item = Vertex> {
        self.absence.holders.iter().flat_map(|holder| &holder.classes).copied()
    }

    fn is_bare(&self) -> bool {
        matches!(self.absence.access, Access::Bare | Access::PathStart)
    }

    /// Whether it would be a field or a variant, in a language where nothing can add those to a type.
    fn is_fixed_part(&self, tree: &Tree<'_>) -> bool {
        let Some(class) = self.classes().next() else { return false };
        let is_field = self.absence.usage == Usage::Value && self.name.starts_with(char::is_lowercase);
        let is_variant = self.name.starts_with(char::is_uppercase) && self.name.contains(char::is_lowercase);
        let is_of_value = matches!(self.absence.access, Access::Declared | Access::Inferred)
            || (self.absence.access == Access::Own && tree.follows_dot(self));
        tree.rules(self.file).fixed_fields
            && tree.kind(class) != Some(DefinitionKind::Type)
            && ((is_field && is_of_value) || (is_variant && tree.is_enum(class)))
    }
}
