//! The tables that the phases fill.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::SourceFile;
use super::inclusions::Inclusions;
use super::interface::Item;
use super::languages::Languages;
use super::limits::Limit;
use super::modules::Modules;
use super::names::{CONSTRUCTOR, Meaning, Names};
use super::phases::WorkLists;
use super::semantics::Semantics;
use super::value::{Found, Scope, Symbol, Value, ValueKind};
use super::view::FileView;
use super::wildcards::Wildcards;
use crate::base::{DefinitionKind, List, Name, Parameter, Signature, Traits};
use crate::syntax::language::ResolutionRules;

/// Few enough to keep all threads busy to the end, and enough to make handing out a job cheap beside it.
const FILES_IN_A_JOB: usize = 32;

/// The name under which a scope's wildcard imports count as one of its entries.
pub const WILDCARD: Name = Name::constant("<wildcard>");

pub struct Program<'p> {
    pub files: &'p [SourceFile],
    pub languages: Languages<'p>,
    pub file_infos: Vec<FileInfo<'p>>,
    pub symbols: Vec<SymbolInfo>,
    pub names: Names,
    pub wildcards: Wildcards,
    pub inclusions: Inclusions,
    /// What each import binds, across all files.
    pub imports: Vec<Found>,
    /// Until they are, an import that is not resolved hides no other name.
    pub imports_settled: bool,
    /// The files that make up each module.
    pub module_files: FxHashMap<Scope, Vec<u32>>,
    /// For each signature: a variable's value, a function's result, or what an alias stands for.
    pub types: Vec<Value>,
    /// The bounds of each symbol's type parameters.
    pub bounds: FxHashMap<Symbol, Box<[Value]>>,
    pub hierarchy: FxHashMap<Symbol, Box<[Value]>>,
    /// For a trait, the block that implements it for a type parameter.
    pub blankets: FxHashMap<Symbol, Symbol>,
    /// The modules whose methods come before a class's own, by its scope and whether that goes for its static methods.
    pub prepended: FxHashMap<(Scope, bool), Vec<Symbol>>,
    /// The extension methods of a namespace and the implicit conversions of a class, by `scope.child(name)`.
    pub listed: FxHashMap<Scope, Vec<Symbol>>,
    /// The fields that are no definitions, by `scope.child(name)`.
    pub fields: FxHashMap<Scope, Value>,
    /// Each after the file that met it.
    pub limits_met: BTreeSet<(u32, Limit)>,
}

/// What is known of one file beyond its facts.
pub struct FileInfo<'p> {
    pub first_symbol: u32,
    pub first_import: u32,
    /// Where its top-level definitions go.
    pub home: Scope,
    /// The scopes that it sees without importing them.
    pub surroundings: Vec<Scope>,
    /// What it adds to the scopes that others can see, besides its symbols' own names.
    pub entries: Vec<(Scope, Name, Meaning)>,
    /// Its imports that bring in everything, each after the scope that it brings it into.
    pub wildcards: Vec<(Scope, u32)>,
    pub work: WorkLists,
    /// Its facts' parameters, and their types.
    pub written_parameters: &'p [Parameter],
    pub parameters: Vec<Value>,
    /// The files that it includes directly.
    pub includes: Vec<u32>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct SymbolInfo {
    pub file: u32,
    /// See [`Item::key`].
    pub key: u32,
    pub name: Name,
    pub kind: DefinitionKind,
    pub traits: Traits,
    /// The scope of its members.
    pub scope: Scope,
    /// Whether anything is entered in that scope.
    pub holds_names: bool,
    /// Only its own file and those that include that file see it.
    pub is_file_bound: bool,
    /// The next symbol of the same name in the same scope.
    pub next: Option<Symbol>,
    /// The class that it is a member of, or that it extends.
    pub owner: Option<Symbol>,
    /// It stands outside its owner, and has been entered there.
    pub is_adopted: bool,
    /// The short form of the scope that its name is entered in, or zero.
    pub entered_in: u32,
    /// Its place among the program's types.
    pub type_index: u32,
    /// These repeat its signature, which lies three reads of memory away. With them it fills one line of the cache.
    pub first_parameter: u32,
    pub parameters: u16,
    pub type_parameters: u16,
}

impl SymbolInfo {
    pub const BLANK: Self = Self {
        file: 0,
        key: 0,
        name: Name(0),
        kind: DefinitionKind::Variable,
        traits: Traits::empty(),
        scope: Scope::root(""),
        holds_names: false,
        is_file_bound: false,
        next: None,
        owner: None,
        is_adopted: false,
        entered_in: 0,
        type_index: 0,
        first_parameter: 0,
        parameters: 0,
        type_parameters: 0,
    };

    /// The name under which it is entered in its scope, given the name of its class.
    pub fn entered_name(&self, class: Option<Name>, rules: &ResolutionRules) -> Name {
        let is_function = matches!(self.kind, DefinitionKind::Function | DefinitionKind::Declaration);
        let is_constructor = self.traits.contains(Traits::CONSTRUCTOR) || class == Some(self.name);
        if rules.overloads && is_function && is_constructor { CONSTRUCTOR } else { self.name }
    }
}

impl<'p> Program<'p> {
    /// Runs one phase.
    pub fn each_file<T: Send>(&self, work: impl Fn(&FileView<'_>) -> T + Sync) -> Vec<T> {
        let work = |file| super::blame::on_file(file, || work(&FileView::new(self, file)));
        (0..self.files.len()).into_par_iter().with_max_len(FILES_IN_A_JOB).map(work).collect()
    }

    pub fn modules(&self, file: usize) -> &dyn Modules {
        self.languages.hooks(self.files[file].language).0
    }

    pub fn semantics(&self, file: usize) -> &'static dyn Semantics {
        self.languages.hooks(self.files[file].language).1
    }

    pub fn rules(&self, file: usize) -> &'static ResolutionRules {
        &self.files[file].language.grammar().resolution
    }

    pub fn symbol(&self, file: usize, definition: u32) -> Symbol {
        Symbol(self.file_infos[file].first_symbol + definition)
    }

    pub fn info(&self, symbol: Symbol) -> &SymbolInfo {
        &self.symbols[symbol.index()]
    }

    /// The symbol's file, and its index there.
    fn position(&self, symbol: Symbol) -> (usize, usize) {
        let file = self.info(symbol).file as usize;
        (file, (symbol.0 - self.file_infos[file].first_symbol) as usize)
    }

    pub fn definition(&self, symbol: Symbol) -> &'p Item {
        let (file, index) = self.position(symbol);
        &self.files[file].facts.definitions[index]
    }

    pub fn signature(&self, symbol: Symbol) -> &'p Signature {
        let (file, index) = self.position(symbol);
        let facts = &self.files[file].facts;
        &facts.signatures[facts.definitions[index].signature as usize]
    }

    /// A variable's value, a function's result, or what an alias stands for.
    pub fn type_of(&self, symbol: Symbol) -> &Value {
        &self.types[self.info(symbol).type_index as usize]
    }

    pub fn bounds(&self, symbol: Symbol) -> &[Value] {
        self.bounds.get(&symbol).map_or(&[], |bounds| bounds)
    }

    pub fn symbols_of(&self, file: usize) -> impl Iterator<Item = Symbol> + use<> {
        (self.file_infos[file].first_symbol..).take(self.files[file].facts.definitions.len()).map(Symbol)
    }

    pub fn parent(&self, symbol: Symbol) -> Option<Symbol> {
        self.definition(symbol).parent().map(|parent| self.symbol(self.info(symbol).file as usize, parent))
    }

    /// The symbol's parameters, and their types once those are resolved.
    pub fn parameters(&self, symbol: Symbol) -> (&'p [Parameter], &[Value]) {
        let info = self.info(symbol);
        let file = &self.file_infos[info.file as usize];
        let list = List { start: info.first_parameter, length: info.parameters.into() };
        (list.of(file.written_parameters), if file.parameters.is_empty() { &[] } else { list.of(&file.parameters) })
    }

    /// The symbol and those after it that share its name and scope.
    pub fn namesakes(&self, first: Symbol) -> impl Iterator<Item = Symbol> {
        std::iter::successors(Some(first), |&symbol| self.info(symbol).next)
    }

    /// A value of the class as its own code sees it, with its type parameters for arguments.
    pub fn own_value(&self, class: Symbol) -> Value {
        let positions = 0..u32::from(self.info(class).type_parameters);
        Value::generic(
            ValueKind::Defined(class),
            positions.map(|position| Value::of(ValueKind::Parameter { owner: class, position })),
        )
    }

    /// Whether both are one definition, or parts of one class.
    pub fn is_same(&self, one: Symbol, other: Symbol) -> bool {
        one == other || (self.info(one).traits.has(Traits::PARTIAL) && self.info(one).scope == self.info(other).scope)
    }

    pub fn ancestors(&self, class: Symbol) -> &[Value] {
        self.hierarchy.get(&class).map_or(&[], |ancestors| ancestors)
    }

    /// In the order in which methods are looked up.
    pub fn prepended(&self, class: Symbol, is_static: bool) -> impl Iterator<Item = Symbol> {
        self.prepended.get(&(self.info(class).scope, is_static)).into_iter().flatten().rev().copied()
    }

    /// The class, and then its ancestors in the repository.
    pub fn lineage(&self, class: Symbol) -> impl Iterator<Item = Symbol> {
        let ancestors = std::iter::once(class).flat_map(|class| self.ancestors(class));
        std::iter::once(class).chain(ancestors.filter_map(Value::defined))
    }

    /// The scope that holds the symbol, by where it is written.
    pub fn outer_scope(&self, symbol: Symbol) -> Scope {
        self.parent(symbol)
            .map_or(self.file_infos[self.info(symbol).file as usize].home, |parent| self.info(parent).scope)
    }

    pub fn is_function(&self, symbol: Symbol) -> bool {
        matches!(self.info(symbol).kind, DefinitionKind::Function | DefinitionKind::Declaration)
    }

    /// The name under which the symbol is entered in its scope.
    pub fn entered_name(&self, symbol: Symbol) -> Name {
        let info = self.info(symbol);
        if !self.is_function(symbol) {
            return info.name;
        }
        info.entered_name(info.owner.map(|owner| self.info(owner).name), self.rules(info.file as usize))
    }

    pub fn is_constructor(&self, function: Symbol) -> bool {
        let info = self.info(function);
        let is_named_as_class = info.owner.is_some_and(|owner| self.info(owner).name == info.name);
        info.traits.has(Traits::CONSTRUCTOR) || (is_named_as_class && self.rules(info.file as usize).overloads)
    }

    /// The method that a lambda stands for where an interface is expected.
    pub fn sole_abstract_method(&self, interface: Symbol) -> Option<Symbol> {
        let mut interfaces =
            self.lineage(interface).filter(|&class| self.info(class).traits.contains(Traits::INTERFACE));
        interfaces.find_map(|class| self.own_abstract_method(class))
    }

    /// The first abstract method that the class itself declares.
    pub fn own_abstract_method(&self, class: Symbol) -> Option<Symbol> {
        let following = (class.0 + 1..self.symbols.len() as u32).map(Symbol);
        let mut members = following.take_while(|&symbol| self.parent(symbol).is_some_and(|parent| parent >= class));
        members.find(|&member| {
            let info = self.info(member);
            info.owner == Some(class) && info.kind == DefinitionKind::Function && info.traits.contains(Traits::ABSTRACT)
        })
    }
}
