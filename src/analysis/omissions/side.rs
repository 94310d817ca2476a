//! One tree, before a change or after it: its graph, and those of its files that have been read.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::file::File;
use super::header::Header;
use super::hooks::OmissionHooks;
use crate::base::text::decode;
use crate::base::{Definition, DefinitionKind, Name, Traits, Work};
use crate::index::graph::{Certainty, Direction, EdgeKind, Graph, Link, Neighbours, Vertex};
use crate::syntax::language::OmissionRules;
use crate::tree::source::Source;

pub struct Side<'s> {
    source: &'s Source,
    pub graph: &'s Graph,
    neighbours: Neighbours<'s>,
    files: RefCell<FxHashMap<Vertex, Option<Rc<File>>>>,
    /// The members of each parent that was asked about, sorted by name.
    sorted_members: RefCell<FxHashMap<Vertex, Vec<Vertex>>>,
    types: RefCell<FxHashMap<Name, Rc<[Vertex]>>>,
    known_classes: RefCell<FxHashMap<(Vertex, Name), Option<Vertex>>>,
    macros: RefCell<FxHashMap<Name, bool>>,
    /// The symbols of each file that was asked about, by their ids.
    ids: RefCell<FxHashMap<Vertex, FxHashMap<&'s str, Vertex>>>,
    /// For each file that was asked about, the edges that it makes, by the name that they lead to.
    links_by_name: RefCell<FxHashMap<Vertex, LinksByName<'s>>>,
}

type LinksByName<'s> = FxHashMap<Name, Rc<Vec<&'s Link>>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: Vertex,
    pub line: u32,
}

impl Location {
    pub fn of(link: &Link) -> Self {
        Self { file: Vertex(link.file), line: link.line }
    }
}

/// A definition together with its file.
pub struct Declared<'s> {
    pub definition: &'s Definition,
    pub file: Rc<File>,
    index: usize,
}

impl Declared<'_> {
    pub fn header(&self) -> &Header {
        &self.file.headers[self.index]
    }

    pub fn signature(&self) -> &str {
        &self.header().signature
    }

    pub fn parent_header(&self) -> Option<&Header> {
        self.file.headers.get(self.definition.parent? as usize)
    }

    pub fn hooks(&self) -> &'static dyn OmissionHooks {
        self.file.hooks
    }

    pub fn rules(&self) -> &'static OmissionRules {
        &self.file.grammar.omissions
    }

    pub fn has_overloads(&self) -> bool {
        self.file.grammar.resolution.overloads
    }

    /// Whether the method is an error unless it overrides another.
    pub fn must_override(&self) -> bool {
        self.rules().unmarked_overrides || self.header().has_any_word(&self.rules().override_words)
    }
}

impl<'s> Side<'s> {
    pub fn new((source, graph): (&'s Source, &'s Graph)) -> Self {
        Self {
            source,
            graph,
            neighbours: Neighbours::new(graph, |_| true),
            files: RefCell::default(),
            sorted_members: RefCell::default(),
            types: RefCell::default(),
            known_classes: RefCell::default(),
            macros: RefCell::default(),
            ids: RefCell::default(),
            links_by_name: RefCell::default(),
        }
    }

    /// Reads and parses the file on first use.
    pub fn file(&self, file: Vertex) -> Option<Rc<File>> {
        let read = || {
            let path = self.graph.vertex(file).0;
            let bytes = self.source.read(&self.source.find(path).ok()??).ok()?;
            File::read(path, decode(&bytes)?.text.into_owned()).map(Rc::new)
        };
        self.files.borrow_mut().entry(file).or_insert_with(read).clone()
    }

    /// The result is `None` for a file, and for a definition whose file cannot be read.
    pub fn declared(&self, vertex: Vertex) -> Option<Declared<'s>> {
        let (definition, file) = (self.definition(vertex)?, self.graph.file_of(vertex));
        let index = (vertex.0 - self.graph.definitions_in(file).next()?.0) as usize;
        let file = self.file(file)?;
        (index < file.headers.len()).then_some(Declared { definition, file, index })
    }

    pub fn definition(&self, vertex: Vertex) -> Option<&'s Definition> {
        Work::Comparisons.add(1);
        self.graph.vertex(vertex).1
    }

    pub fn path(&self, vertex: Vertex) -> &'s str {
        self.graph.path_of(vertex)
    }

    /// A file's name is its path.
    pub fn name(&self, vertex: Vertex) -> &'s str {
        self.definition(vertex).map_or(self.path(vertex), |definition| &definition.name)
    }

    pub fn is_kind(&self, vertex: Vertex, kind: DefinitionKind) -> bool {
        self.definition(vertex).is_some_and(|definition| definition.kind == kind)
    }

    pub fn is_interface(&self, vertex: Vertex) -> bool {
        self.definition(vertex).is_some_and(|definition| definition.traits.has(Traits::INTERFACE))
    }

    pub fn location(&self, vertex: Vertex) -> Location {
        Location { file: self.graph.file_of(vertex), line: self.definition(vertex).map_or(1, |it| it.line) }
    }

    /// The other ends of a vertex's edges of one kind.
    pub fn linked(&self, vertex: Vertex, kind: EdgeKind, direction: Direction) -> impl Iterator<Item = Vertex> {
        self.neighbours.of(vertex, direction).filter(move |(link, _)| link.kind == kind).map(|(_, far)| far)
    }

    /// The resolved edges that lead to a vertex, apart from the one from its parent.
    pub fn references(&self, vertex: Vertex) -> impl Iterator<Item = &'s Link> {
        let links = self.neighbours.of(vertex, Direction::Backward).map(|(link, _)| link);
        links.filter(|link| link.kind != EdgeKind::Contains && link.certainty == Certainty::Resolved)
    }

    pub fn references_of_kind(&self, vertex: Vertex, kind: EdgeKind) -> impl Iterator<Item = &'s Link> {
        self.references(vertex).filter(move |link| link.kind == kind)
    }

    /// The edges that one line makes.
    pub fn links_at(&self, location: Location) -> &'s [Link] {
        let links = self.links_in(location.file);
        let start = links.partition_point(|link| Location::of(link) < location);
        &links[start..links.partition_point(|link| Location::of(link) <= location)]
    }

    /// The class with all its ancestors (forward) or all its descendants (backward).
    pub fn hierarchy(&self, class: Vertex, direction: Direction) -> BTreeSet<Vertex> {
        let (mut all, mut pending) = (BTreeSet::from([class]), vec![class]);
        while let Some(class) = pending.pop() {
            pending.extend(self.linked(class, EdgeKind::Inherits, direction).filter(|&next| all.insert(next)));
        }
        all
    }

    /// The class with all its ancestors, and with every part of those that are partial.
    pub fn lineage(&self, class: Vertex) -> BTreeSet<Vertex> {
        let (mut all, mut pending, mut completed) = (BTreeSet::from([class]), vec![class], BTreeSet::new());
        let partial = |it| self.definition(it).filter(|it| it.traits.has(Traits::PARTIAL));
        while let Some(class) = pending.pop() {
            pending.extend(self.linked(class, EdgeKind::Inherits, Direction::Forward).filter(|&next| all.insert(next)));
            if let Some(part) = partial(class).filter(|part| completed.insert(&*part.name)) {
                let namesakes = self.types_named(Name::of(&part.name));
                pending.extend(namesakes.iter().filter(|&&it| partial(it).is_some() && all.insert(it)));
            }
        }
        all
    }

    pub fn members(&self, parent: Vertex) -> impl Iterator<Item = Vertex> {
        self.linked(parent, EdgeKind::Contains, Direction::Forward)
    }

    pub fn members_named(&self, parent: Vertex, name: &str) -> Vec<Vertex> {
        let mut sorted = self.sorted_members.borrow_mut();
        let members = sorted.entry(parent).or_insert_with(|| {
            let mut members: Vec<_> = self.members(parent).collect();
            members.sort_by_key(|&member| self.name(member));
            members
        });
        let from_name = &members[members.partition_point(|&member| self.name(member) < name)..];
        from_name.iter().copied().take_while(|&member| self.name(member) == name).collect()
    }

    /// The classes and aliases of that name.
    pub fn types_named(&self, name: Name) -> Rc<[Vertex]> {
        let is_type = |(_, it): &(Vertex, &Definition)| matches!(it.kind, DefinitionKind::Class | DefinitionKind::Type);
        let find = || self.graph.named(name).filter(is_type).map(|(vertex, _)| vertex).collect();
        self.types.borrow_mut().entry(name).or_insert_with(find).clone()
    }

    pub fn has_macro(&self, name: Name) -> bool {
        let find = || self.graph.named(name).any(|(_, it)| it.kind == DefinitionKind::Macro);
        *self.macros.borrow_mut().entry(name).or_insert_with(find)
    }

    /// `id` is what follows the file's path.
    pub fn symbol_with_id(&self, file: Vertex, id: &str) -> Option<Vertex> {
        let symbols = || {
            let mut symbols = FxHashMap::default();
            for vertex in self.graph.definitions_in(file) {
                if let Some(symbol) = self.definition(vertex).filter(|it| it.kind.is_symbol()) {
                    symbols.entry(&*symbol.id).or_insert(vertex);
                }
            }
            symbols
        };
        self.ids.borrow_mut().entry(file).or_insert_with(symbols).get(id).copied()
    }

    /// The edges that a file makes.
    pub fn links_in(&self, file: Vertex) -> &'s [Link] {
        self.graph.links_in(file)
    }

    /// The edges that a file makes to anything of that name, sorted by where they start.
    pub fn links_to_name(&self, file: Vertex, name: Name) -> Rc<Vec<&'s Link>> {
        let by_name = || {
            let (mut links, mut by_name) = (Vec::from_iter(self.links_in(file)), LinksByName::default());
            links.sort_by_key(|link| link.from);
            for link in links {
                Rc::make_mut(by_name.entry(Name::of(self.name(link.to))).or_default()).push(link);
            }
            by_name
        };
        self.links_by_name.borrow_mut().entry(file).or_insert_with(by_name).get(&name).cloned().unwrap_or_default()
    }

    /// The one class of that name which a file defines, refers to or constructs.
    pub fn class_known_to(&self, file: Vertex, name: Name) -> Option<Vertex> {
        let find = || {
            let links = self.links_to_name(file, name);
            let class = |link: &&Link| match self.definition(link.to)? {
                it if it.traits.has(Traits::CONSTRUCTOR) => self.parent(link.to),
                it if matches!(it.kind, DefinitionKind::Class | DefinitionKind::Type) => Some(link.to),
                _ => None,
            };
            let classes: BTreeSet<_> = links.iter().filter_map(class).collect();
            classes.first().copied().filter(|&class| classes.len() == 1 && self.is_kind(class, DefinitionKind::Class))
        };
        *self.known_classes.borrow_mut().entry((file, name)).or_insert_with(find)
    }

    /// Whether the class may have a member of that name which the graph does not show: one of a supertype outside the
    /// repository, one that is generated, or one that is answered at run time.
    pub fn may_hide_member(&self, class: Vertex, name: &str) -> bool {
        self.hierarchy(class, Direction::Forward).into_iter().any(|ancestor| {
            let Some(declared) = self.declared(ancestor) else { return true };
            let rules = declared.rules();
            let known = self.linked(ancestor, EdgeKind::Inherits, Direction::Forward).count();
            let is_plain = |supertype: &&Option<Name>| {
                let methods = rules.plain_supertypes.iter().find(|(plain, _)| **supertype == Some(Name::of(plain)));
                methods.is_some_and(|(_, methods)| !methods.iter().any(|it| it == name))
            };
            declared.header().supertypes.iter().filter(|it| !is_plain(it)).count() > known
                || declared.file.has_generated_members
                || rules.catch_all_methods.iter().any(|it| !self.members_named(ancestor, it).is_empty())
        })
    }

    pub fn parent(&self, vertex: Vertex) -> Option<Vertex> {
        self.graph.container(vertex)
    }
}
