//! A tree before a change and after it, and which of their definitions and lines are the same.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::Edits;
use super::finding::{Omission, OmissionKind};
use super::side::{Location, Side};
use crate::analysis::footprint::pairing::{Identity, pair};
use crate::base::{ChangedFile, DefinitionKind, Name, Role, folder_of};
use crate::index::graph::{EdgeKind, Graph, Link, Vertex};
use crate::syntax::language::{is_unparsed_code, role_of};
use crate::tree::source::Source;

/// So many lines of one hunk that spell a name are compared with a line that the hunk replaces.
const MOST_NAMESAKES: usize = 32;

const SAMPLE_FOLDERS: [&str; 14] = [
    "cases",
    "corpus",
    "data",
    "fixture",
    "fixtures",
    "inputs",
    "invalid",
    "resources",
    "samples",
    "snapshots",
    "template",
    "templates",
    "test_data",
    "testdata",
];

pub struct Sides<'s> {
    pub before: Side<'s>,
    pub after: Side<'s>,
    /// Maps each changed file of the base, and each definition in it, to what it is after the change, if anything.
    pub counterparts: BTreeMap<Vertex, Option<Vertex>>,
    /// The definitions that the change adds.
    pub added: Vec<Vertex>,
    /// The reverse of `counterparts`.
    origins: FxHashMap<Vertex, Vertex>,
    added_by_name: FxHashMap<(&'s str, &'s str), Vec<Vertex>>,
    edits: FxHashMap<&'s str, Edits>,
    /// The names of the definitions that are added or removed, or whose types or result types change.
    changed_names: FxHashSet<Name>,
}

impl<'s> Sides<'s> {
    pub fn new(changed: &'s [ChangedFile], trees: [(&'s Source, &'s Graph); 2]) -> Self {
        let [before, after] = trees.map(Side::new);
        let mut sides = Self {
            before,
            after,
            counterparts: BTreeMap::new(),
            added: Vec::new(),
            origins: FxHashMap::default(),
            added_by_name: FxHashMap::default(),
            edits: FxHashMap::default(),
            changed_names: FxHashSet::default(),
        };
        // A file that becomes a template, as `a.pyx` becomes `a.pyx.in`, has not lost its definitions.
        let templates = changed.iter().filter(|file| file.after.is_some() && is_unparsed_code(&file.path));
        let generated: FxHashSet<_> = templates.filter_map(|file| Some(file.path.rsplit_once('.')?.0)).collect();
        for file in changed.iter().filter(|file| file.after.is_some() || !generated.contains(&*file.path)) {
            sides.compare(file);
        }
        sides.origins = sides.counterparts.iter().filter_map(|(&old, &new)| Some((new?, old))).collect();
        let is_retyped = |&(old, new): &(Vertex, Vertex)| {
            let (Some(old), Some(new)) = (sides.before.declared(old), sides.after.declared(new)) else { return true };
            let (is_function, old, new) = (old.definition.kind == DefinitionKind::Function, old.header(), new.header());
            !is_function || old.result.is_none() || (old.result, &old.result_parts) != (new.result, &new.result_parts)
        };
        let in_base = sides.removed().chain(sides.altered().filter(is_retyped).map(|(old, _)| old));
        let names = in_base.map(|it| sides.before.name(it)).chain(sides.added.iter().map(|&it| sides.after.name(it)));
        let changed_names = names.map(Name::of).collect();
        Self { changed_names, ..sides }
    }

    fn compare(&mut self, changed: &'s ChangedFile) {
        let [old, new] = [&self.before, &self.after].map(|side| side.graph.with_id(&changed.path));
        let [old_file, new_file] = [old.and_then(|it| self.before.file(it)), new.and_then(|it| self.after.file(it))];
        // A file that can no longer be read has not lost its definitions.
        if new_file.is_none() && changed.after.is_some() {
            return;
        }
        let [old_text, new_text] = [&old_file, &new_file].map(|file| file.as_ref().map_or("", |file| &file.text));
        self.edits.insert(&changed.path, Edits::between(old_text, new_text));

        let (old_symbols, old_identities) = symbols(&self.before, old);
        let (new_symbols, new_identities) = symbols(&self.after, new);
        let pairing = pair(&Vec::from_iter(&old_identities), &Vec::from_iter(&new_identities));
        if let Some(old) = old {
            self.counterparts.insert(old, new);
        }
        for (&symbol, partner) in old_symbols.iter().zip(pairing.after_of) {
            self.counterparts.insert(symbol, partner.map(|index| new_symbols[index]));
        }
        for (&symbol, partner) in new_symbols.iter().zip(pairing.before_of) {
            if partner.is_none() {
                self.added.push(symbol);
                self.added_by_name.entry((&changed.path, self.after.name(symbol))).or_default().push(symbol);
            }
        }
    }

    /// What a file or a definition of the base is after the change.
    pub fn counterpart(&self, vertex: Vertex) -> Option<Vertex> {
        match self.counterparts.get(&vertex) {
            Some(&counterpart) => counterpart,
            None => {
                let file = self.after.graph.with_id(self.before.path(vertex))?;
                self.before.definition(vertex).map_or(Some(file), |it| self.after.symbol_with_id(file, &it.id))
            }
        }
    }

    /// What a changed file, or a definition in one, was at the base.
    pub fn origin(&self, vertex: Vertex) -> Option<Vertex> {
        self.origins.get(&vertex).copied()
    }

    /// The definitions of that name which the change adds to that file.
    pub fn added_named(&self, path: &'s str, name: &'s str) -> &[Vertex] {
        self.added_by_name.get(&(path, name)).map_or(&[], Vec::as_slice)
    }

    /// The files that the change edits or adds, each at the base and after it.
    pub fn edited_files(&self) -> impl Iterator<Item = (Option<Vertex>, Vertex)> {
        self.edits.keys().filter_map(|path| Some((self.before.graph.with_id(path), self.after.graph.with_id(path)?)))
    }

    pub fn edits_of(&self, path: &str) -> Option<&Edits> {
        self.edits.get(path)
    }

    /// Whether a file may be input for a test or an example in the docs, whose code can be wrong on purpose.
    pub fn is_sample(&self, file: Vertex) -> bool {
        let (path, Some(read)) = (self.after.path(file), self.after.file(file)) else { return true };
        let is_in_sample_folder = folder_of(path).split('/').any(|folder| {
            let folder = folder.trim_matches('_').to_lowercase();
            SAMPLE_FOLDERS.contains(&&*folder)
        });
        let leaves_file = |link: &Link| self.after.graph.file_of(link.to) != file;
        let stands_alone = || !self.after.links_in(file).iter().any(leaves_file);
        match role_of(path, read.text.as_bytes()) {
            Role::Source | Role::Generated | Role::Config => is_in_sample_folder && stands_alone(),
            Role::Test => is_in_sample_folder || stands_alone(),
            Role::Docs | Role::Vendored => true,
        }
    }

    /// The files and definitions of the base that the change removes.
    pub fn removed(&self) -> impl Iterator<Item = Vertex> {
        self.counterparts.iter().filter(|(_, new)| new.is_none()).map(|(&old, _)| old)
    }

    /// The definitions whose signatures change, each before and after.
    pub fn altered(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        self.counterparts.iter().filter_map(|(&old, &new)| {
            let new = new?;
            (self.before.declared(old)?.signature() != self.after.declared(new)?.signature()).then_some((old, new))
        })
    }

    /// Where a reference of the base stands after the change, if its line is left as it was.
    pub fn unedited_reference(&self, link: &Link) -> Option<Location> {
        let path = self.before.path(Vertex(link.file));
        let line = match self.edits.get(path) {
            Some(edits) => edits.new_number(link.line)?,
            None => link.line,
        };
        Some(Location { file: self.after.graph.with_id(path)?, line })
    }

    /// Where a call of the base stands after the change, if its line is edited and still spells the callee as it did.
    pub fn edited_call(&self, link: &Link) -> Option<Location> {
        if link.kind != EdgeKind::Calls {
            return None;
        }
        let (path, name) = (self.before.path(Vertex(link.file)), self.before.name(link.to));
        let replacements = self.edits.get(path)?.replacements(link.line)?;
        let file = self.after.graph.with_id(path)?;
        let (old, new) = (self.before.file(Vertex(link.file))?, self.after.file(file)?);
        let qualifier = qualifier_of_call(old.line(link.line)?, name)?;
        // The receiver starts on an earlier line or is the result of a call, so it may have changed unseen.
        if qualifier.starts_with(['.', ')']) {
            return None;
        }
        let is_alike = |&line: &u32| new.line(line).and_then(|text| qualifier_of_call(text, name)) == Some(qualifier);
        let line = new.lines_with(name, replacements).take(MOST_NAMESAKES).find(is_alike)?;
        Some(Location { file, line })
    }

    /// Whether the change gives the name a meaning in that file which the graph does not show.
    pub fn binds_anew(&self, path: &str, name: &str) -> bool {
        let count = |side: &Side<'_>| {
            let file = side.graph.with_id(path).and_then(|file| side.file(file));
            file.and_then(|file| file.unseen.get(&Name::of(name)).copied()).unwrap_or(0)
        };
        self.edits.contains_key(path) && count(&self.after) > count(&self.before)
    }

    pub fn is_changed_name(&self, name: Name) -> bool {
        self.changed_names.contains(&name)
    }

    /// A finding about code that does not fit `cause`, a definition after the change. If the change leaves that
    /// definition's file alone, the edit is probably wanted there.
    pub fn finding_for(&self, location: Location, kind: OmissionKind, cause: Vertex, evidence: String) -> Omission {
        let path = self.after.path(cause);
        let wanted_in = (!self.edits.contains_key(path)).then(|| path.to_owned());
        Omission { wanted_in, ..self.finding(location, kind, self.after.graph.id(cause), evidence) }
    }

    pub fn finding(&self, location: Location, kind: OmissionKind, cause: String, evidence: String) -> Omission {
        Omission {
            path: self.after.graph.id(location.file),
            line: location.line,
            kind,
            cause,
            evidence,
            wanted_in: None,
        }
    }
}

/// The symbols of a file, and what each is recognized by.
fn symbols(side: &Side<'_>, file: Option<Vertex>) -> (Vec<Vertex>, Vec<Identity>) {
    let with_identity = |vertex| {
        let declared = side.declared(vertex)?;
        let (kind, id) = (declared.definition.kind, declared.definition.id.to_string());
        let identity =
            Identity { kind, id, chain: declared.header().chain.clone(), text: declared.signature().to_owned() };
        kind.is_symbol().then_some((vertex, identity))
    };
    file.into_iter().flat_map(|file| side.graph.definitions_in(file)).filter_map(with_identity).unzip()
}

/// What is written before the name in the line's first call of it, such as `self.shop.` in `self.shop.open(1)`.
fn qualifier_of_call<'l>(line: &'l str, name: &str) -> Option<&'l str> {
    let (before, _) = line.split_once(&format!("{name}("))?;
    let is_in_qualifier = |character: char| character.is_alphanumeric() || "_.:->)".contains(character);
    Some(&before[before.trim_end_matches(is_in_qualifier).len()..])
}
