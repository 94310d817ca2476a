//! Where a missing name should be defined.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Tree, stem};
use super::{Change, Use};
use crate::analysis::locate::{Term, each_term};
use crate::base::{Name, Role, folder_of};
use crate::index::graph::{EdgeKind, Vertex};
use crate::index::resolve::{Access, Holder};
use crate::syntax::language::role_of;

/// The lines around a use, and the most edges in them, that tell which file it belongs with.
const NEARBY_LINES: u32 = 8;
const MOST_LINKS: usize = 64;

#[derive(Clone, Default)]
pub struct Place {
    pub path: Option<String>,
    /// The type that it should be a member of.
    pub class: Option<Vertex>,
}

pub struct Places<'t> {
    tree: &'t Tree<'t>,
    change: &'t Change,
    /// By the name and its holder, so that all uses of one name agree.
    chosen: FxHashMap<(Name, u64), Place>,
    terms: FxHashMap<Vertex, Terms>,
}

/// The words in the names of one file's definitions.
struct Terms {
    of_file_name: FxHashSet<Term>,
    /// Each with the definitions that have it, and how many words those have.
    of_definitions: FxHashMap<Term, Vec<(Vertex, usize)>>,
}

impl<'t> Places<'t> {
    pub fn new(tree: &'t Tree<'t>, change: &'t Change) -> Self {
        Self { tree, change, chosen: FxHashMap::default(), terms: FxHashMap::default() }
    }

    pub fn of(&mut self, it: &Use) -> Place {
        let key = (it.absence.name, it.absence.holders[0].key);
        if !self.chosen.contains_key(&key) {
            let place = self.choose(it);
            self.chosen.insert(key, place);
        }
        self.chosen[&key].clone()
    }

    fn choose(&mut self, it: &Use) -> Place {
        let (tree, holder) = (self.tree, &it.absence.holders[0]);
        if let Some(file) = it.removed_from {
            let class = it.classes().find(|&class| tree.graph.file_of(class) == file);
            return Place { path: Some(tree.path(file).to_owned()), class };
        }
        let is_type = it.name.starts_with(char::is_uppercase) && it.name.contains(char::is_lowercase);
        if holder.classes.is_empty() {
            Place { path: self.in_module(it, holder), class: None }
        } else if it.is_bare() && is_type {
            // Its import may be all that is missing.
            Place::default()
        } else {
            let class = self.in_type(it, holder);
            Place { path: Some(tree.path(class).to_owned()), class: Some(class) }
        }
    }

    /// The type itself, unless its own code looks for the name, which it then likely expects to inherit.
    fn in_type(&mut self, it: &Use, holder: &Holder) -> Vertex {
        let (tree, own) = (self.tree, holder.classes[0]);
        let is_inherited = match it.absence.access {
            Access::Inherited => true,
            Access::Qualified | Access::Import => false,
            _ => self.is_changed(tree.graph.file_of(own)) && !it.is_fixed_part(tree) && !tree.rules(own).fixed_fields,
        };
        if !is_inherited {
            return own;
        }
        let files: Vec<Vertex> = holder.classes.iter().map(|&class| tree.graph.file_of(class)).collect();
        let untouched: Vec<Vertex> = files.iter().copied().filter(|&file| !self.is_changed(file)).collect();
        let best = self.most_alike(it, &untouched).or(untouched.first().copied());
        files.iter().position(|&file| Some(file) == best).map_or(own, |at| holder.classes[at])
    }

    fn in_module(&mut self, it: &Use, holder: &Holder) -> Option<String> {
        let (tree, first) = (self.tree, holder.files[0]);
        let (own, grammar) = (tree.path(first), tree.grammar(it.file));
        if tree.rules(it.file).types_are_files || (it.absence.access == Access::ImportPath && stem(own) == "__init__") {
            let folder = own.rfind('/').map_or("", |slash| &own[..=slash]);
            let is_file = it.absence.access == Access::ImportPath || it.name.starts_with(char::is_uppercase);
            return is_file.then(|| format!("{folder}{}.{}", it.name, own.rsplit('.').next().unwrap_or_default()));
        }
        if grammar.resolution.file_modules {
            let passed_on = &holder.files[holder.own_files..];
            let untouched: Vec<Vertex> = passed_on.iter().copied().filter(|&file| !self.is_changed(file)).collect();
            let is_unlisted = self.change.kept_lines.keys().any(|&file| self.defines(file, it.absence.name));
            let source = if is_unlisted { None } else { self.most_alike(it, &untouched) };
            return source.or((!it.is_bare()).then_some(first)).map(|file| tree.path(file).to_owned());
        }
        self.in_package(it, &holder.files[..holder.own_files]).map(|file| tree.path(file).to_owned())
    }

    fn in_package(&mut self, it: &Use, files: &[Vertex]) -> Option<Vertex> {
        let (tree, user) = (self.tree, self.tree.path(it.file));
        let is_source = |&file: &Vertex| role_of(tree.path(file), b"") != Role::Test;
        let sources: Vec<Vertex> = files.iter().copied().filter(is_source).collect();
        let untouched: Vec<Vertex> = sources.iter().copied().filter(|&file| !self.is_changed(file)).collect();
        let candidates = if untouched.is_empty() { sources } else { untouched };
        let with_stem = |wanted: &str| candidates.iter().copied().find(|&file| stem(tree.path(file)) == wanted);
        let tested = stem(user).strip_suffix("_test").and_then(with_stem);
        tested
            .filter(|&file| folder_of(tree.path(file)) == folder_of(user))
            .or_else(|| self.most_alike(it, &candidates))
            .or_else(|| with_stem(tree.probe.package(files[0])))
            .or(candidates.first().copied().filter(|_| candidates.len() == 1))
    }

    /// The file whose name, and whose best definition, share the most words with the name, and that the lines around the
    /// use refer to.
    fn most_alike(&mut self, it: &Use, files: &[Vertex]) -> Option<Vertex> {
        let (tree, wanted) = (self.tree, terms(&it.name));
        let (links, line) = (tree.graph.links_in(it.file), it.absence.line);
        let start_of = |line: u32| links.partition_point(|link| link.line < line);
        let nearby = &links[start_of(line.saturating_sub(NEARBY_LINES))..start_of(line + NEARBY_LINES)];
        let mut uses: FxHashMap<Vertex, usize> = FxHashMap::default();
        for link in nearby.iter().take(MOST_LINKS).filter(|link| link.kind != EdgeKind::Imports) {
            *uses.entry(tree.graph.file_of(link.to)).or_default() += 1;
        }
        let mut likeness = |file: Vertex| {
            let terms = self.terms.entry(file).or_insert_with(|| Terms::of(tree, file));
            let mut shared: FxHashMap<(Vertex, usize), usize> = FxHashMap::default();
            for &definition in wanted.iter().filter_map(|term| terms.of_definitions.get(term)).flatten() {
                *shared.entry(definition).or_default() += 1;
            }
            let best = shared.iter().map(|(&(_, words), &count)| 200 * count / (words + wanted.len())).max();
            let in_name = terms.of_file_name.intersection(&wanted).count();
            best.unwrap_or(0)
                + 100 * in_name / (terms.of_file_name.len() + wanted.len()).max(1)
                + shared.len().min(10)
                + 8 * uses.get(&file).map_or(0, |&count| count.min(5))
        };
        let best = files.iter().rev().map(|&file| (likeness(file), file)).max_by_key(|&(likeness, _)| likeness);
        best.filter(|&(likeness, _)| likeness > 0).map(|(_, file)| file)
    }

    fn is_changed(&self, file: Vertex) -> bool {
        self.change.kept_lines.contains_key(&file)
    }

    fn defines(&self, file: Vertex, name: Name) -> bool {
        self.tree.texts.get(file).is_some_and(|text| text.members.contains(&(Name::default(), name)))
    }
}

impl Terms {
    /// Only so many definitions count for one word, which bounds the work for each name.
    const MOST_DEFINITIONS: usize = 64;

    fn of(tree: &Tree<'_>, file: Vertex) -> Self {
        let mut of_definitions: FxHashMap<Term, Vec<(Vertex, usize)>> = FxHashMap::default();
        for definition in tree.graph.definitions_in(file) {
            let own = terms(tree.name(definition));
            for &term in &own {
                let definitions = of_definitions.entry(term).or_default();
                if definitions.len() < Self::MOST_DEFINITIONS {
                    definitions.push((definition, own.len()));
                }
            }
        }
        Self { of_file_name: terms(stem(tree.path(file))), of_definitions }
    }
}

fn terms(name: &str) -> FxHashSet<Term> {
    let mut terms = FxHashSet::default();
    each_term(name, |term, _| _ = terms.insert(term));
    terms
}
