//! Doubts that come from the place of the use.

use super::Doubts;
use crate::analysis::omissions::undefined::Use;
use crate::analysis::omissions::undefined::text::Text;
use crate::analysis::omissions::undefined::words::Word;
use crate::base::{Name, Role, Traits, Usage};
use crate::index::resolve::Access;

/// Code in these folders is a test's input, and may be broken on purpose.
const DATA_FOLDERS: [&str; 7] =
    ["testdata", "test-data", "test_data", "fixtures", "__fixtures__", "resources", "corpus"];

impl Doubts<'_> {
    /// Whether the file or the sort of use is one that nothing sure can be said of.
    pub(super) fn is_unchecked(&self, it: &Use, text: &Text, word: Word) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let is_data = tree.path(it.file).split('/').any(|folder| DATA_FOLDERS.contains(&folder));
        let class = it.classes().next();
        let is_unsure = match it.absence.access {
            Access::Bare | Access::PathStart => self.may_be_bound(it, text, word),
            Access::Import | Access::ImportPath | Access::Export => false,
            Access::Qualified => self.may_be_other_qualifier(it, word),
            // A value that is named like a module.
            _ if class.is_none() => true,
            _ if rules.types_are_files && word.has_unseen_scope && !word.is_of_other_object() => true,
            Access::Inferred => rules.implicit_conversions,
            _ => false,
        };
        is_data
            || is_unsure
            || matches!(text.role, Role::Docs | Role::Vendored)
            || it.name.starts_with("__")
            // Scala's own spellings.
            || (rules.types_are_files && it.name.contains(['$', '`']))
            // A value of a variant has the methods of its enum.
            || (it.absence.usage == Usage::Call && class.is_some_and(|it| tree.has_trait(it, Traits::ENUM_MEMBER)))
            || (rules.modules_only && class.is_some())
    }

    /// Whether what was taken for a type or a module may be a value, as in `typeof(Order).Name`, or an outside namesake.
    fn may_be_other_qualifier(&self, it: &Use, word: Word) -> bool {
        let (tree, holder) = (self.tree, &it.absence.holders[0]);
        let has_path_operator = tree.grammar(it.file).resolution.relatives.is_some();
        match holder.classes.first() {
            Some(&class) => word.qualifier != Some(Name::of(tree.name(class))),
            None => has_path_operator && (word.follows_dot || word.is_rooted || holder.files[0] == it.file),
        }
    }

    /// Whether a bare name may mean something in a way that the resolver does not follow.
    fn may_be_bound(&self, it: &Use, text: &Text, word: Word) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let may_be_package = it.absence.access == Access::PathStart && !it.name.starts_with(char::is_uppercase);
        // Such as `module-info.java`.
        let has_no_type = rules.types_are_files && tree.graph.definitions_in(it.file).next().is_none();
        may_be_package
            || has_no_type
            || text.is_open
            || tree.probe.has_errors(it.file)
            || word.has_unseen_scope
            || word.is_member()
            || word.is_string
            // The `r` of `f"{value!r}"` is no name.
            || it.name.len() == 1
    }

    /// Whether the code makes the member by assigning to it, or expects that the name may be missing.
    pub(super) fn may_be_meant(&self, it: &Use, text: &Text, word: Word) -> bool {
        text.marks.expects_failure(word.line) || (self.tree.rules(it.file).assigned_members && word.is_assigned)
    }
}
