//! Doubts that come from the module or the type in which the name was looked for.

use rustc_hash::FxHashSet;

use super::{Doubts, MOST_PLACES};
use crate::analysis::omissions::undefined::Use;
use crate::analysis::omissions::undefined::text::Text;
use crate::analysis::omissions::undefined::tree::stem;
use crate::analysis::omissions::undefined::words::Word;
use crate::base::{DefinitionKind, Name, Role, folder_of};
use crate::index::graph::Vertex;
use crate::index::resolve::{Access, Holder};
use crate::syntax::language::role_of;

/// A build may put the module that it compiles from such a file into any package.
fn is_extension_module(path: &str) -> bool {
    path.ends_with(".c") || path.ends_with(".pyx")
}

impl Doubts<'_> {
    pub(super) fn has_open_type(&self, it: &Use) -> bool {
        let (tree, is_fixed) = (self.tree, it.is_fixed_part(self.tree));
        let has_outside_part = it.absence.holders.iter().any(|holder| {
            let may_be_mixin = matches!(it.absence.access, Access::Own | Access::Inherited);
            holder.has_outside_supertype
                || (may_be_mixin && holder.has_open_subtype && tree.rules(it.file).assigned_members)
        });
        let is_open = |class: Vertex| {
            let file = tree.graph.file_of(class);
            let (Some(text), Some(first)) = (tree.texts.get(file), tree.graph.definitions_in(file).next()) else {
                return true;
            };
            let rules = tree.rules(file);
            let is_listed = rules.declared_members && tree.kind(class) == Some(DefinitionKind::Class);
            // A struct of C may be known by the name of a typedef beside it.
            let scope = if tree.grammar(file).syntax.preprocessor { None } else { Some(class) };
            let is_generated = text.openings.types.contains(&(class.0 - first.0))
                || text.openings.given_to_macros.contains(&Name::of(tree.name(class)))
                || (text.is_open && !rules.assigned_members);
            let is_in_macro =
                |word: &Word| word.has_unseen_scope && !word.is_member() && (word.is_declared || word.is_assigned);
            let is_made = rules.fixed_fields && text.words(it.absence.name).iter().take(MOST_PLACES).any(is_in_macro);
            self.may_be_lost(it, file)
                || ((is_made || is_generated) && !is_fixed)
                || (!is_listed && self.stands_in(it, file, scope))
        };
        let is_given_to_macro = tree.texts.get(it.file).is_some_and(|text| {
            it.classes().any(|class| text.openings.given_to_macros.contains(&Name::of(tree.name(class))))
        });
        ((has_outside_part || is_given_to_macro) && !is_fixed) || it.classes().any(is_open)
    }

    /// In the literal of a named map or array, what looks like a field's name is a value. Such a type has no fields.
    pub(super) fn may_be_key_of_element(&self, it: &Use) -> bool {
        let tree = self.tree;
        let has_fields = |class: Vertex| {
            let mut definitions = tree.graph.definitions_in(tree.graph.file_of(class));
            definitions.any(|it| tree.parent(it) == Some(class) && tree.kind(it) == Some(DefinitionKind::Variable))
        };
        let is_key = it.absence.access == Access::Declared && !tree.follows_dot(it);
        is_key && tree.rules(it.file).closed_packages && !it.classes().any(has_fields)
    }

    pub(super) fn has_open_module(&self, it: &Use) -> bool {
        let tree = self.tree;
        let Some(module) = it.absence.holders.iter().find(|holder| holder.classes.is_empty()) else { return false };
        let is_open = |&file: &Vertex| {
            let is_open = || {
                tree.texts.get(file).is_none_or(|text| {
                    text.is_open || text.openings.calls_macros || self.may_be_derived(it, file, &text)
                })
            };
            self.may_be_lost(it, file)
                || (tree.grammar(file).resolution.file_modules && (is_open() || self.stands_in(it, file, None)))
        };
        module.files.iter().any(is_open)
            || self.may_be_generated_type(it, &module.files)
            || self.is_unbuilt(module)
            || self.is_other_file(it)
    }

    fn is_unbuilt(&self, package: &Holder) -> bool {
        let Some(directive) = &self.tree.rules(package.files[0]).generator_directive else { return false };
        *self.unbuilt.borrow_mut().entry(package.key).or_insert_with(|| {
            let texts: Vec<_> = package.files.iter().filter_map(|&file| self.tree.texts.get(file)).collect();
            texts.iter().any(|it| it.text.contains(directive)) && texts.iter().all(|it| it.role != Role::Generated)
        })
    }

    /// A derive may add a type beside its own, and name it after that: `OrderBuilder`, `ArchivedOrder`.
    fn may_be_derived(&self, it: &Use, file: Vertex, text: &Text) -> bool {
        let Some(first) = self.tree.graph.definitions_in(file).next() else { return false };
        let mut names = text.openings.types.iter().map(|index| self.tree.name(Vertex(first.0 + index)));
        !self.tree.rules(file).plain_macros.is_empty()
            && names.any(|name| it.name.starts_with(name) || it.name.ends_with(name))
    }

    /// Where a type is a file, a build may add some to a package: `AutoValue_Order`, `OrderImpl`, or all but its tests.
    fn may_be_generated_type(&self, it: &Use, package: &[Vertex]) -> bool {
        let tree = self.tree;
        if !tree.rules(it.file).types_are_files || it.name.starts_with(char::is_lowercase) {
            return false;
        }
        let is_affixed = |&file: &Vertex| {
            let stem = stem(tree.path(file));
            it.name.starts_with(stem) || it.name.ends_with(stem)
        };
        let is_test = |&file: &Vertex| role_of(tree.path(file), b"") == Role::Test;
        let is_constant = it.is_bare() && !it.name.contains(char::is_lowercase) && it.name.len() > 1;
        !is_constant && (it.name.len() == 1 || package.iter().any(is_affixed) || package.iter().all(is_test))
    }

    /// A module or a type may be made from a file of another language, or from a schema.
    fn is_other_file(&self, it: &Use) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let list = || {
            let source = &tree.texts.index.source;
            let mut names = FxHashSet::default();
            for file in source.list().map(|listing| listing.files).unwrap_or_default() {
                if file.path.ends_with(".gitignore") {
                    let ignored = source.read(&file).unwrap_or_default();
                    names.extend(String::from_utf8_lossy(&ignored).lines().map(|line| Name::of(stem(line.trim()))));
                } else if tree.graph.with_id(&file.path).is_none() || is_extension_module(&file.path) {
                    names.insert(Name::of(stem(&file.path)));
                }
            }
            names
        };
        let extension = tree.path(it.file).rsplit('.').next().unwrap_or_default();
        let may_be_file = rules.types_are_files || (rules.assigned_members && !it.is_bare());
        may_be_file
            && (role_of(&format!("{}.{extension}", it.name), b"") == Role::Generated
                || self.other_files.get_or_init(list).contains(&it.absence.name))
    }

    /// Whether the definition may be in a part of the file, or in a file beside it, that could not be read.
    fn may_be_lost(&self, it: &Use, file: Vertex) -> bool {
        let is_in_text = || self.tree.texts.get(file).is_none_or(|text| text.text.contains(&it.name));
        (self.tree.probe.has_errors(file) && is_in_text())
            || self.folders_with_gaps.contains(folder_of(self.tree.path(file)))
    }

    /// Whether the name stands in the file, or in this class of it, in a way that may define it: anywhere but after a
    /// dot, and in the uses that are absent themselves.
    pub(super) fn stands_in(&self, it: &Use, file: Vertex, class: Option<Vertex>) -> bool {
        let Some(text) = self.tree.texts.get(file) else { return true };
        let span = class.and_then(|class| self.tree.graph.vertex(class).1).map(|class| class.span);
        let is_inside = |word: &&Word| span.is_none_or(|span| (span.start_byte..span.end_byte).contains(&word.start));
        let all = text.words(it.absence.name);
        if all.len() > MOST_PLACES {
            return true;
        }
        let assigns = self.tree.rules(file).assigned_members;
        let mut words: Vec<&Word> = all.iter().filter(is_inside).collect();
        words.retain(|word| !word.is_member() || (assigns && word.is_assigned));
        if words.is_empty() {
            return false;
        }
        let absences = self.tree.absences(file);
        let named = &absences[absences.partition_point(|other| other.name < it.absence.name)..];
        for other in named.iter().take_while(|other| other.name == it.absence.name) {
            let word = text.word_of(other).filter(|word| !word.is_member());
            if let Some(at) = word.and_then(|own| {
                words.iter().position(|word| word.line == own.line && !word.is_declared && !word.is_assigned)
            }) {
                words.swap_remove(at);
            }
        }
        !words.is_empty()
    }
}
