//! What may supply a name that the resolver does not find.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Use;
use super::text::{Text, Word};
use super::tree::Tree;
use crate::base::{DefinitionKind, Name, Role, Traits, Usage, folder_of};
use crate::index::graph::Vertex;
use crate::index::resolve::Access;

/// Code in these folders is a test's input, and may be broken on purpose.
const DATA_FOLDERS: [&str; 7] =
    ["testdata", "test-data", "test_data", "fixtures", "__fixtures__", "resources", "corpus"];
/// A name that stands more often in a file, or that more files use, is not followed up.
const MOST_PLACES: usize = 256;
/// How far from a use outside all definitions a line may stand that expects it to fail.
const NEARBY_LINES: u32 = 6;

pub struct Doubts<'t> {
    tree: &'t Tree<'t>,
    names: FxHashSet<Name>,
    /// The definitions, anywhere, that have one of the names.
    namesakes: FxHashMap<Name, Vec<Vertex>>,
    /// The folders with a file that could not be read.
    folders_with_gaps: FxHashSet<&'t str>,
    users: OnceCell<FxHashMap<Name, Vec<Vertex>>>,
    /// The names of the files that the graph does not have, up to the first dot.
    other_files: OnceCell<FxHashSet<Name>>,
}

impl<'t> Doubts<'t> {
    pub fn about(tree: &'t Tree<'t>, uses: &[Use]) -> Self {
        let names: FxHashSet<Name> = uses.iter().map(|it| it.absence.name).collect();
        let mut namesakes: FxHashMap<Name, Vec<Vertex>> = FxHashMap::default();
        for (vertex, name) in tree.graph.vertices().map(|vertex| (vertex, Name::of(tree.name(vertex)))) {
            if names.contains(&name) {
                namesakes.entry(name).or_default().push(vertex);
            }
        }
        let folders_with_gaps = tree.texts.index.gaps().map(|gap| folder_of(&gap.path)).collect();
        Self { tree, names, namesakes, folders_with_gaps, users: OnceCell::new(), other_files: OnceCell::new() }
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
        let may_be_package = it.absence.access == Access::PathStart && !it.name.starts_with(char::is_uppercase);
        is_data
            || matches!(text.role, Role::Docs | Role::Vendored)
            || (it.is_bare() && tree.probe.has_errors(it.file))
            || it.name.starts_with("__")
            || (rules.modules_only && it.classes().next().is_some())
            || (it.is_bare() && (word.is_in_macro || word.is_member || may_be_package || text.is_open))
    }

    /// Whether the code makes the member by assigning to it, or expects that the name may be missing.
    fn may_be_meant(&self, it: &Use, text: &Text, word: Word) -> bool {
        let (tree, line) = (self.tree, word.line);
        let is_silenced = [line - 1, line].iter().any(|line| text.silencing_lines.binary_search(line).is_ok());
        if is_silenced || (tree.rules(it.file).assigned_members && word.is_assigned) {
            return true;
        }
        if text.doubting_lines.is_empty() {
            return false;
        }
        let definitions = tree.graph.definitions_in(it.file).filter_map(|it| tree.graph.vertex(it).1);
        let mut functions = definitions.filter(|it| it.kind != DefinitionKind::Class).map(|it| it.span);
        let around = functions.find(|span| (span.start_line..=span.end_line).contains(&line));
        let nearby = (line.saturating_sub(NEARBY_LINES), line + NEARBY_LINES);
        let (first, last) = around.map_or(nearby, |span| (span.start_line, span.end_line));
        let next = text.doubting_lines.get(text.doubting_lines.partition_point(|&it| it < first));
        let is_indented_import = it.absence.access == Access::Import && around.is_none() && is_in_branch(text, word);
        next.is_some_and(|&it| it <= last || is_indented_import)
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
            let is_generated = text.open_types.contains(&(class.0 - first.0))
                || text.calls_macros
                || (text.is_open && !rules.assigned_members);
            self.may_be_lost(it, file)
                || (is_generated && !is_fixed)
                || (!is_listed && self.stands_in(it, file, Some(class)))
        };
        (has_outside_part && !is_fixed) || it.classes().any(is_open)
    }

    fn has_open_module(&self, it: &Use) -> bool {
        let tree = self.tree;
        let Some(module) = it.absence.holders.iter().find(|holder| holder.classes.is_empty()) else { return false };
        let is_open = |&file: &Vertex| {
            let is_open = || tree.texts.get(file).is_none_or(|text| text.is_open || text.calls_macros);
            self.may_be_lost(it, file)
                || (tree.grammar(file).resolution.file_modules && (is_open() || self.stands_in(it, file, None)))
        };
        module.files.iter().any(is_open) || self.may_be_generated_type(it, &module.files) || self.is_other_file(it)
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
        let is_test = |&file: &Vertex| crate::syntax::language::role_of(tree.path(file), b"") == Role::Test;
        let is_constant = it.is_bare() && !it.name.contains(char::is_lowercase) && it.name.len() > 1;
        !is_constant && (it.name.len() == 1 || package.iter().any(is_affixed) || package.iter().all(is_test))
    }

    /// A module or a type may be made from a file of another language, or from a schema.
    fn is_other_file(&self, it: &Use) -> bool {
        let (tree, rules) = (self.tree, self.tree.rules(it.file));
        let list = || {
            let files = tree.texts.index.source.list().map(|listing| listing.files).unwrap_or_default();
            let others =
                files.iter().filter(|file| tree.graph.with_id(&file.path).is_none() || file.path.ends_with(".c"));
            others.map(|file| Name::of(stem(&file.path))).collect()
        };
        (rules.types_are_files || rules.assigned_members)
            && self.other_files.get_or_init(list).contains(&it.absence.name)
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
        words.retain(|word| !word.is_member || (assigns && word.is_assigned));
        if words.is_empty() {
            return false;
        }
        let absences = self.tree.absences(file);
        let named = &absences[absences.partition_point(|other| other.name < it.absence.name)..];
        for other in named.iter().take_while(|other| other.name == it.absence.name) {
            let word = text.word_of(other).filter(|word| !word.is_member);
            if let Some(at) =
                word.and_then(|own| words.iter().position(|word| word.line == own.line && !word.is_declared))
            {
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
            return !namesakes.is_empty();
        }
        let is_of_type = it.classes().next().is_some();
        let may_extend = rules.extension_methods && is_of_type && !it.is_fixed_part(tree);
        let is_meant = |&other: &Vertex| {
            let (parent, kind) = (tree.parent(other), tree.kind(other));
            let is_of_namesake = parent.is_some_and(|parent| {
                (!rules.declared_members
                    || (tree.kind(parent), kind) == (Some(DefinitionKind::Extension), Some(DefinitionKind::Function)))
                    && it.classes().any(|class| tree.name(class) == tree.name(parent))
            });
            let is_extension = tree.has_trait(other, Traits::EXTENSION_METHOD)
                || parent.is_some_and(|it| tree.has_trait(it, Traits::INTERFACE) || rules.implicit_conversions);
            let is_local =
                tree.graph.file_of(other) == it.file && tree.has_trait(other, Traits::LOCAL | Traits::ENCLOSED);
            match it.absence.access {
                Access::Inherited => false,
                _ if kind == Some(DefinitionKind::Macro) => true,
                _ => is_local || (is_of_namesake && !it.is_fixed_part(tree)) || (may_extend && is_extension),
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
        if !tree.rules(it.file).assigned_members || it.is_bare() {
            return false;
        }
        let users = self.users.get_or_init(|| tree.probe.users(&self.names)).get(&it.absence.name);
        let users = users.map_or(&[][..], Vec::as_slice);
        let is_import = matches!(it.absence.access, Access::Import | Access::ImportPath);
        let sets = |&file: &Vertex| {
            let may_set = |word: &Word| word.is_set_from_outside || (word.is_string && !is_import);
            tree.texts.get(file).is_some_and(|text| text.words(it.absence.name).iter().any(may_set))
        };
        users.len() > MOST_PLACES || users.iter().any(sets)
    }
}

/// Whether the import that holds the word is indented, as in a `try`.
fn is_in_branch(text: &Text, word: Word) -> bool {
    let mut lines = text.text[..word.start as usize].rsplit('\n');
    lines.find(|line| line.contains("import")).is_some_and(|line| line.starts_with([' ', '\t']))
}

/// A file's name up to the first dot.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('.').next().unwrap_or(name)
}
