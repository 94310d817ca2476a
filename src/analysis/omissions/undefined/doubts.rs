//! What may supply a name that the resolver does not find.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::text::Text;
use super::tree::Tree;
use super::words::Word;
use super::{Change, Use};
use crate::base::{DefinitionKind, Name, Role, Traits, Usage, folder_of};
use crate::index::graph::Vertex;
use crate::index::resolve::Access;
use crate::syntax::language::role_of;

/// Code in these folders is a test's input, and may be broken on purpose.
const DATA_FOLDERS: [&str; 7] =
    ["testdata", "test-data", "test_data", "fixtures", "__fixtures__", "resources", "corpus"];
/// A name that stands more often in a file, or that more files use, is not followed up.
const MOST_PLACES: usize = 256;

pub struct Doubts<'t> {
    tree: &'t Tree<'t>,
    names: FxHashSet<Name>,
    /// The definitions, anywhere, that have one of the names.
    namesakes: FxHashMap<Name, Vec<Vertex>>,
    /// The names of the members in the changed files, with the fields that are no definitions.
    changed_members: FxHashSet<Name>,
    /// The folders with a file that could not be read.
    folders_with_gaps: FxHashSet<&'t str>,
    users: OnceCell<FxHashMap<Name, Vec<Vertex>>>,
    /// The names of the files that the graph does not have or that git ignores, up to the first dot.
    other_files: OnceCell<FxHashSet<Name>>,
}

impl<'t> Doubts<'t> {
    pub fn about(tree: &'t Tree<'t>, change: &Change, uses: &[Use]) -> Self {
        let names: FxHashSet<Name> = uses.iter().map(|it| it.absence.name).collect();
        let mut namesakes: FxHashMap<Name, Vec<Vertex>> = FxHashMap::default();
        for (vertex, name) in tree.graph.vertices().map(|vertex| (vertex, Name::of(tree.name(vertex)))) {
            if names.contains(&name) {
                namesakes.entry(name).or_default().push(vertex);
            }
        }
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
            || self.has_open_module(it)
            || (it.is_bare() && self.stands_in(it, it.file, None))
            || self.is_defined_elsewhere(it)
            || self.may_be_extension(it, &text)
            || self.is_set_elsewhere(it)
    }

    /// Whether the file or the sort of use is one that nothing sure can be said of.
    fn is_unchecked(&self, it: &Use, text: &Text, word: Word) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let is_data = tree.path(it.file).split('/').any(|folder| DATA_FOLDERS.contains(&folder));
        let class = it.classes().next();
        let is_unsure = match it.absence.access {
            Access::Bare | Access::PathStart => self.may_be_bound(it, text, word),
            Access::Qualified => self.may_be_other_qualifier(it, word),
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
    fn may_be_meant(&self, it: &Use, text: &Text, word: Word) -> bool {
        text.marks.expects_failure(word.line) || (self.tree.rules(it.file).assigned_members && word.is_assigned)
    }

    fn has_open_type(&self, it: &Use) -> bool {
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
        (has_outside_part && !is_fixed) || it.classes().any(is_open)
    }

    fn has_open_module(&self, it: &Use) -> bool {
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
        module.files.iter().any(is_open) || self.may_be_generated_type(it, &module.files) || self.is_other_file(it)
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
                } else if tree.graph.with_id(&file.path).is_none() || file.path.ends_with(".c") {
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
    fn stands_in(&self, it: &Use, file: Vertex, class: Option<Vertex>) -> bool {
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

    /// Whether a definition that the resolver did not reach may be the one that is meant.
    fn is_defined_elsewhere(&self, it: &Use) -> bool {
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
            match it.absence.access {
                Access::Inherited => false,
                _ if kind == Some(DefinitionKind::Macro) => true,
                _ => is_local || is_of_namesake || (may_extend && is_extension),
            }
        };
        namesakes.iter().any(is_meant)
    }

    /// Whether the file imports something from outside that may give methods to any type. A trait that is imported for
    /// its methods is named nowhere else.
    fn may_be_extension(&self, it: &Use, text: &Text) -> bool {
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

    /// Whether any code assigns to a member of that name from outside its class, or spells it as a string.
    fn is_set_elsewhere(&self, it: &Use) -> bool {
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

/// A file's name up to the first dot.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}
