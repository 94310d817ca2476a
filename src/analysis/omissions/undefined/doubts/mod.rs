//! What may supply a name that the resolver does not find.

mod elsewhere;
mod holders;
mod site;

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Tree;
use super::{Change, Use};
use crate::base::{Name, folder_of};
use crate::index::graph::Vertex;

/// A name that stands more often in a file, or that more files use, is not followed up.
const MOST_PLACES: usize = 256;
/// Nor is one that more definitions have.
const MOST_NAMESAKES: usize = 2048;

pub struct Doubts<'t> {
    tree: &'t Tree<'t>,
    names: FxHashSet<Name>,
    /// The definitions, anywhere, that have one of the names.
    namesakes: FxHashMap<Name, Vec<Vertex>>,
    /// The names of the members in the changed files, with the fields that are no definitions.
    changed_members: FxHashSet<Name>,
    /// The folders with a file that could not be read.
    folders_with_gaps: FxHashSet<&'t str>,
    /// What the setter is called on with a name that is computed, and the names that it is given as strings.
    patched: OnceCell<FxHashSet<Name>>,
    /// For each package, whether it lacks its generated code.
    unbuilt: RefCell<FxHashMap<u64, bool>>,
    users: OnceCell<FxHashMap<Name, Vec<Vertex>>>,
    /// The names of the files that the graph does not have or that git ignores, up to the first dot.
    other_files: OnceCell<FxHashSet<Name>>,
}

impl<'t> Doubts<'t> {
    pub fn about(tree: &'t Tree<'t>, change: &Change, uses: &[Use]) -> Self {
        let names: FxHashSet<Name> = uses.iter().map(|it| it.absence.name).collect();
        let defined = names.iter().map(|&name| (name, tree.graph.named(name).map(|it| it.0).collect::<Vec<_>>()));
        let namesakes = defined.filter(|(_, vertices)| !vertices.is_empty()).collect();
        let folders_with_gaps = tree.texts.index.gaps().map(|gap| folder_of(&gap.path)).collect();
        let mut changed_members = FxHashSet::default();
        for text in change.kept_lines.keys().filter_map(|&file| tree.texts.get(file)) {
            changed_members.extend(text.members.iter().map(|&(_, name)| name));
        }
        Self {
            tree,
            names,
            namesakes,
            changed_members,
            folders_with_gaps,
            patched: OnceCell::new(),
            unbuilt: RefCell::default(),
            users: OnceCell::new(),
            other_files: OnceCell::new(),
        }
    }

    pub fn concern(&self, it: &Use) -> bool {
        let Some(text) = self.tree.texts.get(it.file) else { return true };
        let Some(word) = text.word_of(&it.absence) else { return true };
        self.is_unchecked(it, &text, word)
            || self.may_be_meant(it, &text, word)
            || self.has_open_type(it)
            || self.may_be_key_of_element(it)
            || self.has_open_module(it)
            || (it.is_bare() && self.stands_in(it, it.file, None))
            || self.is_defined_elsewhere(it)
            || self.may_be_extension(it, &text)
            || self.is_set_elsewhere(it)
            || self.is_patched(it)
    }
}
