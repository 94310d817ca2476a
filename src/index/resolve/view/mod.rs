//! One file's view of the program's tables, and the questions that can be asked from there.
//!
//! | Part | Question |
//! |---|---|
//! | [`Lookup`] | Which symbol or module does a name mean? |
//! | [`Members`] | What value is that symbol, or that member of a value? |
//! | [`Overloads`], [`ArgumentFit`] | Which of several functions do these arguments choose? |
//! | [`Calls`] | What runs when a value is called, and what does it give? |
//! | [`Generics`], [`Containers`] | What do type arguments and the standard containers pass on? |
//! | [`Joins`] | What is a value that may be one of several things? |
//!
//! The parts hold no state. An [`Evaluator`] asks them for the value of each node of the file, and remembers it.

mod calls;
mod containers;
mod evaluator;
mod fit;
mod generics;
mod joins;
mod lookup;
mod members;
mod overloads;
mod rank;

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::SourceFile;
use super::changes::{ANY_SCOPE, ReadLog};
use super::inclusions::Included;
use super::interface::{Interface, Item};
use super::modules::Modules;
use super::names::Entry;
use super::program::{FileInfo, Program, WILDCARD};
use super::semantics::Semantics;
use super::value::{Candidates, Found, Scope, Symbol, Value};
use crate::base::{Field, Name, Node, Signature};
use crate::syntax::language::ResolutionRules;
pub use calls::{Calls, Target};
pub use containers::Containers;
pub use evaluator::{Evaluator, Values};
pub use fit::ArgumentFit;
pub use generics::{Bindings, Generics};
pub use joins::Joins;
pub use lookup::Lookup;
pub use members::Members;
pub use overloads::Overloads;
pub use rank::{Distance, Rank};

pub struct FileView<'a> {
    pub program: &'a Program<'a>,
    pub file: usize,
    pub source: &'a SourceFile,
    pub facts: &'a Interface,
    pub own: &'a FileInfo<'a>,
    pub rules: &'static ResolutionRules,
    pub semantics: &'static dyn Semantics,
    pub modules: &'a dyn Modules,
    /// Takes in every look-up, while the file's edges are found.
    pub reads: Option<&'a ReadLog>,
    /// A look-up has met an import that is not yet bound to anything in the repository.
    pub has_met_open_import: Cell<bool>,
    /// A search through wildcard imports was cut short and found nothing, or a call had too many overloads.
    pub has_met_limit: Cell<bool>,
    included: OnceCell<Included>,
    /// A file calls the same functions again and again. By the first of them, and the receiver.
    overloads: RefCell<FxHashMap<(Symbol, Option<Symbol>), Candidates>>,
    /// What [`Lookup::leading_namespaces`] has answered.
    leading: RefCell<FxHashMap<Symbol, Rc<[Scope]>>>,
    /// The last definition that [`Lookup::innermost_with_names`] was asked about, and its answer.
    last_scope: Cell<[u32; 2]>,
    /// What the file's language keeps from one look-up to the next.
    memory: OnceCell<Box<dyn Any>>,
}

/// Gives each part a method of the view that makes it, and lets it read the view's fields.
macro_rules! parts {
    ($($method:ident: $part:ident),+) => {$(
        impl<'a> FileView<'a> {
            pub fn $method(&'a self) -> $part<'a> {
                $part(self)
            }
        }

        impl<'a> std::ops::Deref for $part<'a> {
            type Target = FileView<'a>;

            fn deref(&self) -> &Self::Target {
                self.0
            }
        }
    )+};
}

parts!(lookup: Lookup, members: Members, overloads: Overloads, argument_fit: ArgumentFit);
parts!(calls: Calls, generics: Generics, containers: Containers, joins: Joins);

impl<'a> FileView<'a> {
    pub fn new(program: &'a Program<'a>, file: usize) -> Self {
        let source = &program.files[file];
        let (rules, semantics, modules) = (program.rules(file), program.semantics(file), program.modules(file));
        Self {
            program,
            file,
            source,
            facts: &source.facts,
            own: &program.file_infos[file],
            rules,
            semantics,
            modules,
            reads: None,
            has_met_open_import: Cell::new(false),
            has_met_limit: Cell::new(false),
            included: OnceCell::new(),
            overloads: RefCell::default(),
            leading: RefCell::default(),
            last_scope: Cell::new([Node::TOP_LEVEL; 2]),
            memory: OnceCell::new(),
        }
    }

    /// A language must always ask for the same type.
    pub fn memory<T: Any + Default>(&self) -> &T {
        self.memory.get_or_init(|| Box::new(T::default())).downcast_ref().expect("one type for each language")
    }

    pub fn logging_to(self, reads: &'a ReadLog) -> Self {
        Self { reads: Some(reads), ..self }
    }

    /// The tables that are keyed by names must be read only through the methods that call this, or else a change to
    /// them would leave stale edges.
    #[inline]
    fn log(&self, scope: Scope, name: Name) {
        if let Some(reads) = self.reads {
            reads.add(scope.short());
            reads.add(name.0 as u32);
        }
    }

    /// All that a name means in one scope.
    #[inline(always)]
    pub fn entry(&self, scope: Scope, name: Name) -> Option<Entry> {
        self.log(scope, name);
        self.program.names.get(scope, name)
    }

    /// The symbols that are listed under a name.
    pub fn listed(&self, scope: Scope, name: Name) -> &'a [Symbol] {
        self.log(scope, name);
        self.program.listed.get(&scope.child(name)).map_or(&[], Vec::as_slice)
    }

    /// The imports that bring everything into a scope.
    pub fn wildcards(&self, scope: Scope) -> Option<&'a [u32]> {
        self.log(scope, WILDCARD);
        self.program.wildcards.imports.get(&scope).map(Vec::as_slice)
    }

    /// For a scope with many wildcard imports: the modules and classes, among all that they lead to, that may have the
    /// name, and whether there are more than were followed.
    pub fn wide_sources(&self, scope: Scope, name: Name) -> Option<(impl Iterator<Item = Found>, bool)> {
        let wide = self.program.wildcards.wide(scope)?;
        self.log(ANY_SCOPE, name);
        self.has_met_open_import.set(self.has_met_open_import.get() || wide.has_open_import);
        Some((self.program.wildcards.sources_with(wide, name), wide.is_cut_short))
    }

    /// The value of a field that is no definition.
    pub fn field(&self, scope: Scope, name: Name) -> Option<&'a Value> {
        self.log(scope, name);
        self.program.fields.get(&scope.child(name))
    }

    /// The scope of one of this file's fields.
    pub fn field_scope(&self, field: &Field) -> Scope {
        let class = self.program.info(self.program.symbol(self.file, field.class));
        if self.rules.reopened_classes { class.scope } else { Scope::of_symbol(self.source.key, class.key) }
    }

    /// What an import that a look-up met binds.
    pub fn bound(&self, import: u32) -> Found {
        let found = self.program.imports[import as usize];
        if matches!(found, Found::Unknown | Found::Outside(_)) {
            self.has_met_open_import.set(true);
        }
        found
    }

    pub fn definitions(&self) -> impl Iterator<Item = (Symbol, &'a Item, &'a Signature)> + use<'a> {
        let facts = self.facts;
        let numbered = (self.own.first_symbol..).zip(&facts.definitions);
        numbered
            .map(|(index, definition)| (Symbol(index), definition, &facts.signatures[definition.signature as usize]))
    }

    /// Those of the definitions that have these indices.
    pub fn among(&self, indices: &'a [u32]) -> impl Iterator<Item = (Symbol, &'a Item, &'a Signature)> + use<'a> {
        let (facts, first) = (self.facts, self.own.first_symbol);
        indices.iter().map(move |&index| {
            let definition = &facts.definitions[index as usize];
            (Symbol(first + index), definition, &facts.signatures[definition.signature as usize])
        })
    }

    /// The definition `scope` and those around it.
    pub fn enclosing(&self, scope: u32) -> impl Iterator<Item = Symbol> {
        let own = Some(scope).filter(|&scope| scope != Node::TOP_LEVEL);
        let indices = std::iter::successors(own, |&index| self.facts.definitions[index as usize].parent());
        indices.map(|index| self.program.symbol(self.file, index))
    }

    /// Whether this file includes that one, directly or not.
    pub fn includes(&self, file: u32) -> bool {
        let inclusions = &self.program.inclusions;
        inclusions.holds(|| self.included.get_or_init(|| inclusions.through(&self.own.includes)), file)
    }
}
