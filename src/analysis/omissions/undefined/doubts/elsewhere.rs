//! Doubts that come from other code, which may give the name to the holder.

use rustc_hash::FxHashSet;

use super::{Doubts, MOST_NAMESAKES, MOST_PLACES};
use crate::analysis::omissions::undefined::Use;
use crate::analysis::omissions::undefined::text::Text;
use crate::analysis::omissions::undefined::tree::stem;
use crate::analysis::omissions::undefined::words::Word;
use crate::base::{DefinitionKind, Name, Traits, Usage};
use crate::index::graph::Vertex;
use crate::index::resolve::Access;

impl Doubts<'_> {
    /// Whether a definition that the resolver did not reach may be the one that is meant.
    pub(super) fn is_defined_elsewhere(&self, it: &Use) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let namesakes = self.namesakes.get(&it.absence.name).map_or(&[][..], Vec::as_slice);
        if it.absence.access == Access::Inferred {
            return !namesakes.is_empty() || self.changed_members.contains(&it.absence.name);
        }
        let is_of_type = it.classes().next().is_some();
        let may_extend = rules.extension_methods && is_of_type && !it.is_fixed_part(tree);
        let is_meant = |&other: &Vertex| {
            let (parent, kind) = (tree.parent(other), tree.kind(other));
            // A field of the type itself is known, and is not what a call means.
            let is_of_namesake =
                parent.filter(|&parent| it.classes().all(|class| class != parent)).is_some_and(|parent| {
                    (!rules.declared_members || rules.extension_methods)
                        && it.classes().any(|class| tree.name(class) == tree.name(parent))
                });
            let is_extension = tree.has_trait(other, Traits::EXTENSION_METHOD)
                || parent.is_some_and(|it| tree.has_trait(it, Traits::INTERFACE) || rules.implicit_conversions);
            let is_local =
                tree.graph.file_of(other) == it.file && tree.has_trait(other, Traits::LOCAL | Traits::ENCLOSED);
            // As in TypeScript's `declare module`.
            let is_added_to_module = parent.is_some_and(|it| tree.kind(it) == Some(DefinitionKind::Namespace))
                && tree.texts.get(tree.graph.file_of(other)).is_some_and(|text| text.is_open);
            match it.absence.access {
                Access::Inherited => false,
                _ if !is_of_type && is_added_to_module => true,
                _ if kind == Some(DefinitionKind::Macro) => true,
                _ => is_local || is_of_namesake || (may_extend && is_extension),
            }
        };
        namesakes.len() > MOST_NAMESAKES || namesakes.iter().any(is_meant)
    }

    /// Whether the file imports something from outside that may give methods to any type. A trait that is imported for
    /// its methods is named nowhere else.
    pub(super) fn may_be_extension(&self, it: &Use, text: &Text) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let is_method = it.absence.usage == Usage::Call || rules.implicit_conversions;
        if !rules.extension_methods || !is_method || it.classes().next().is_none() || it.is_fixed_part(tree) {
            return false;
        }
        let is_extended = match it.absence.access {
            Access::Inherited | Access::Import => false,
            Access::Qualified => rules.fixed_fields,
            _ => true,
        };
        let may_bring = |&(module, name): &(&str, Option<&str>)| {
            let is_plain = |name: &str| rules.plain_imports.contains(&Name::of(name));
            let is_unused = |name: &str| text.words(Name::of(name)).len() == 1 && !is_plain(name);
            !module.split('.').next().is_some_and(is_plain) && name.is_none_or(is_unused)
        };
        is_extended && tree.probe.outside_imports(it.file).iter().any(may_bring)
    }

    /// Whether any code sets members of the holder through the setter, or sets one of this name.
    pub(super) fn is_patched(&self, it: &Use) -> bool {
        let tree = self.tree;
        let Some(setter) = tree.rules(it.file).setter else { return false };
        let patched = self.patched.get_or_init(|| {
            let files = tree.probe.users(&FxHashSet::from_iter([setter])).into_values().flatten();
            files.filter_map(|file| tree.texts.get(file)).flat_map(|text| text.openings.patched.clone()).collect()
        });
        let modules = it.absence.holders.iter().filter_map(|holder| holder.files.first());
        let mut owners = it.classes().map(|class| tree.name(class)).chain(modules.map(|&file| stem(tree.path(file))));
        !it.is_bare() && (patched.contains(&it.absence.name) || owners.any(|owner| patched.contains(&Name::of(owner))))
    }

    /// Whether any code assigns to a member of that name from outside its class, or spells it as a string.
    pub(super) fn is_set_elsewhere(&self, it: &Use) -> bool {
        let tree = self.tree;
        if !tree.rules(it.file).assigned_members || it.is_bare() || it.absence.access == Access::Export {
            return false;
        }
        let users = self.users.get_or_init(|| tree.probe.users(&self.names)).get(&it.absence.name);
        let users = users.map_or(&[][..], Vec::as_slice);
        let is_import = matches!(it.absence.access, Access::Import | Access::ImportPath);
        let sets = |&file: &Vertex| {
            let may_set =
                |word: &Word| (word.is_assigned && word.is_of_other_object()) || (word.is_string && !is_import);
            tree.texts.get(file).is_some_and(|text| text.words(it.absence.name).iter().any(may_set))
        };
        users.len() > MOST_PLACES || users.iter().any(sets)
    }
}
