//! One tree, before the change or after it, with the absences of the files that were asked about.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Use;
use super::text::Texts;
use crate::base::{DefinitionKind, Traits, file_name};
use crate::index::build::Probe;
use crate::index::graph::{Graph, Vertex};
use crate::index::resolve::Absence;
use crate::syntax::language::{Grammar, Language, UndefinedRules};

pub struct Tree<'t> {
    pub texts: &'t Texts<'t>,
    pub graph: &'t Graph,
    pub probe: &'t Probe<'t>,
    absences: RefCell<FxHashMap<Vertex, Rc<[Absence]>>>,
}

impl<'t> Tree<'t> {
    pub fn new(texts: &'t Texts<'t>, probe: &'t Probe<'t>) -> Self {
        Self { texts, graph: texts.index.graph(), probe, absences: RefCell::default() }
    }

    /// Sorted by name and line.
    pub fn absences(&self, file: Vertex) -> Rc<[Absence]> {
        let find = || {
            let text = self.texts.get(file);
            let mut absences = self.probe.absences(file, text.as_ref().map_or(&[], |text| &text.questions));
            absences.sort_by_key(|it| (it.name, it.line));
            absences.into()
        };
        self.absences.borrow_mut().entry(file).or_insert_with(find).clone()
    }

    pub fn path(&self, vertex: Vertex) -> &'t str {
        self.graph.path_of(vertex)
    }

    /// A file has the empty name.
    pub fn name(&self, vertex: Vertex) -> &'t str {
        self.graph.vertex(vertex).1.map_or("", |definition| &definition.name)
    }

    pub fn kind(&self, vertex: Vertex) -> Option<DefinitionKind> {
        self.graph.vertex(vertex).1.map(|definition| definition.kind)
    }

    pub fn grammar(&self, vertex: Vertex) -> &'static Grammar {
        Language::of_path(self.path(vertex)).expect("a file of the graph has a language").grammar()
    }

    pub fn rules(&self, vertex: Vertex) -> &'static UndefinedRules {
        &self.grammar(vertex).omissions.undefined
    }

    pub fn parent(&self, vertex: Vertex) -> Option<Vertex> {
        let first = self.graph.definitions_in(self.graph.file_of(vertex)).next()?;
        Some(Vertex(first.0 + self.graph.vertex(vertex).1?.parent?))
    }

    pub fn has_trait(&self, vertex: Vertex, traits: Traits) -> bool {
        self.graph.vertex(vertex).1.is_some_and(|definition| definition.traits.has(traits))
    }

    /// A type's first member follows it.
    pub fn is_enum(&self, class: Vertex) -> bool {
        let next = Vertex(class.0 + 1);
        (next.0 as usize) < self.graph.vertices().len()
            && self.parent(next) == Some(class)
            && self.has_trait(next, Traits::ENUM_MEMBER)
    }

    pub fn follows_dot(&self, it: &Use) -> bool {
        self.texts.get(it.file).is_some_and(|text| text.word_of(&it.absence).is_some_and(|word| word.follows_dot))
    }
}

/// A file's name up to the first dot.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.split('.').next().unwrap_or(name)
}
