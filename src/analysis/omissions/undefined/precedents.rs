//! The absences that the base has already.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Use;
use super::text::Text;
use super::tree::{Tree, stem};
use crate::base::{Name, folder_of};
use crate::index::graph::Vertex;
use crate::index::resolve::{Absence, Access, Holder};

/// How many of the files that use a name are looked at, spread over all of them.
const MOST_WITNESSES: usize = 16;

/// Drops the uses whose names are absent in the base too, and those whose holders lack other names that the base uses.
pub fn remove_known(uses: &mut Vec<Use>, before: &Tree<'_>, after: &Tree<'_>) {
    let holders = uses.iter().flat_map(|it| &it.absence.holders);
    let names = holders.map(|it| name_of(after, it)).chain(uses.iter().map(|it| it.absence.name)).collect();
    let users = before.probe.users(&names);
    let witnesses = |name: Name| spread(users.get(&name).map_or(&[], Vec::as_slice));
    let in_base = |vertex: Vertex| before.graph.with_id(after.path(vertex));
    let (mut by_name, mut by_holder) = (FxHashMap::default(), FxHashMap::default());
    uses.retain(|it| {
        let (name, rules) = (it.absence.name, after.rules(it.file));
        let is_same = |old: &Absence| {
            let is_open = old.holders.iter().any(|holder| holder.has_outside_supertype);
            let is_of_same_holder = old.holders[0].key == it.absence.holders[0].key;
            let is_alike = (old.access == Access::Bare) == (it.absence.access == Access::Bare);
            old.name == name && (is_of_same_holder || (is_alike && (!is_open || rules.extension_methods)))
        };
        let is_known = *by_name.entry((name, it.file, it.absence.holders[0].key)).or_insert_with(|| {
            let mut files = witnesses(name).chain(in_base(it.file));
            files.any(|file| named(&before.absences(file), name).iter().any(is_same))
        });
        // A wrongly inferred receiver is most often one from outside, whose members the base is likely to use.
        let is_doubtful = it.absence.access == Access::Inferred && users.contains_key(&name);
        let is_generated = |holder: &Holder| {
            let own = spread(&holder.files[..holder.own_files]).chain(holder.classes.first().copied());
            let files: FxHashSet<Vertex> = own.filter_map(in_base).chain(witnesses(name_of(after, holder))).collect();
            let home = holder
                .classes
                .first()
                .or(holder.files.first())
                .and_then(|&it| after.texts.get(after.graph.file_of(it)));
            files.into_iter().any(|file| lacks_used_name(before, file, holder, home.as_deref()))
        };
        let mut holders = it.absence.holders.iter().filter(|holder| may_be_generated(it, after, holder));
        let is_leaky = holders.any(|holder| *by_holder.entry(holder.key).or_insert_with(|| is_generated(holder)));
        !is_known && !is_doubtful && !is_leaky
    });
}

/// Whether a build or a macro can add such a name to the holder, from a source that the graph does not have.
fn may_be_generated(it: &Use, after: &Tree<'_>, holder: &Holder) -> bool {
    let (rules, grammar) = (after.rules(it.file), after.grammar(it.file));
    if holder.classes.is_empty() {
        let is_type = it.name.starts_with(char::is_uppercase) && it.name.contains(char::is_lowercase);
        let has_macros = !rules.plain_macros.is_empty();
        (has_macros || !grammar.resolution.file_modules) && (!rules.types_are_files || is_type || !it.is_bare())
    } else {
        !rules.types_are_files && !it.is_fixed_part(after)
    }
}

/// Whether the file looks in vain for a name in the holder, and nothing in the file itself or in the holder's `home`
/// may be what it means.
fn lacks_used_name(before: &Tree<'_>, file: Vertex, holder: &Holder, home: Option<&Text>) -> bool {
    let Some(text) = before.texts.get(file) else { return false };
    let is_plain_use = |old: &Absence| match old.access {
        Access::Inferred | Access::PathStart => false,
        // A local that the resolver missed stands in more places.
        Access::Bare if before.grammar(file).resolution.file_modules => false,
        Access::Bare => {
            let uses = named(&before.absences(file), old.name).len();
            let words = text.words(old.name);
            old.holders.iter().all(|it| !it.has_outside_supertype)
                && words.len() <= uses
                && !words.iter().any(|word| word.is_declared)
        }
        _ if home.is_some_and(|home| home.words(old.name).iter().any(|word| word.is_declared)) => false,
        Access::Own => true,
        _ => !before.rules(file).members_of_subtypes,
    };
    let absences = before.absences(file);
    absences.iter().any(|old| old.holders.last().is_some_and(|it| it.key == holder.key) && is_plain_use(old))
}

fn named(absences: &[Absence], name: Name) -> &[Absence] {
    &absences[absences.partition_point(|it| it.name < name)..absences.partition_point(|it| it.name <= name)]
}

/// What other files call the holder: a type's name, or the last name of a package.
fn name_of(tree: &Tree<'_>, holder: &Holder) -> Name {
    Name::of(match holder.classes.first() {
        Some(&class) => tree.name(class),
        None if tree.probe.package(holder.files[0]).is_empty() => {
            let path = tree.path(holder.files[0]);
            if stem(path) == "mod" { stem(folder_of(path)) } else { stem(path) }
        }
        None => tree.probe.package(holder.files[0]).rsplit(['.', ';']).next().unwrap_or_default(),
    })
}

fn spread(files: &[Vertex]) -> impl Iterator<Item = Vertex> {
    files.iter().copied().step_by(files.len().div_ceil(MOST_WITNESSES).max(1))
}
