//! The first phase: entering every definition and import under its name.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::WorkLists;
use crate::base::{Binding, DefinitionKind, Import, Name, Traits};
use crate::index::resolve::interface::Item;
use crate::index::resolve::languages::Languages;
use crate::index::resolve::modules::{Manifest, Modules};
use crate::index::resolve::names::{Additions, CONVERSION, EXPORTS, EXTENSIONS, Meaning, Names};
use crate::index::resolve::program::{FileInfo, Program, SymbolInfo, WILDCARD};
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Found, Scope, Symbol, Value};
use crate::index::resolve::{SourceFile, blame};
use crate::syntax::language::ResolutionRules;

const DEFAULT_EXPORT: Name = Name::constant("default");
/// Files are declared in batches, each of which sorts its names into the shards of the table.
const BATCH: usize = 128;

/// Where a file's symbols, imports and types start in the program's tables.
#[derive(Clone, Copy, Default)]
struct Starts {
    symbol: u32,
    import: u32,
    signature: u32,
}

impl<'p> Program<'p> {
    pub fn new(files: &'p [SourceFile], manifests: &'p [Manifest]) -> Self {
        let languages = Languages::new(files, manifests);
        // Type 0 stays unknown, and serves every symbol without a signature.
        let mut starts = vec![Starts { signature: 1, ..Starts::default() }];
        for (facts, at) in files.iter().map(|file| &file.facts).zip(0..) {
            let Starts { symbol, import, signature } = starts[at];
            starts.push(Starts {
                symbol: symbol + facts.definitions.len() as u32,
                import: import + facts.imports.len() as u32,
                signature: signature + facts.signatures.len() as u32,
            });
        }
        let totals = starts[files.len()];
        let mut symbols: Vec<_> = rayon::iter::repeat_n(SymbolInfo::BLANK, totals.symbol as usize).collect();
        let (mut rest, mut batches) = (&mut symbols[..], Vec::new());
        for first in (0..files.len()).step_by(BATCH) {
            let end = files.len().min(first + BATCH);
            let count = (starts[end].symbol - starts[first].symbol) as usize;
            batches.push((first..end, rest.split_off_mut(..count).expect("the starts add up to the total")));
        }
        let names = Names::expecting((totals.symbol + totals.import) as usize);
        let declare_batch = |(batch, mut rest): (std::ops::Range<usize>, &mut [SymbolInfo])| {
            let mut additions = Additions::default();
            let declare = |file: usize| {
                let source = &files[file];
                let (modules, semantics) = languages.hooks(source.language);
                let rules = &source.language.grammar().resolution;
                let symbols = rest.split_off_mut(..source.facts.definitions.len()).expect("each file has its symbols");
                let (starts, names, additions, entries) = (starts[file], &names, &mut additions, Vec::new());
                let declarer =
                    Declarer { file, source, modules, semantics, rules, starts, symbols, names, additions, entries };
                blame::on_file(file, || declarer.declare_file())
            };
            (batch.map(declare).collect::<Vec<_>>(), additions)
        };
        let (infos, additions): (Vec<_>, Vec<_>) = batches.into_par_iter().with_max_len(1).map(declare_batch).unzip();
        let mut program = Self {
            files,
            languages,
            file_infos: infos.into_iter().flatten().collect(),
            symbols,
            names,
            wildcards: Default::default(),
            inclusions: Default::default(),
            limits_met: Default::default(),
            imports: vec![Found::Unknown; totals.import as usize],
            imports_settled: false,
            module_files: FxHashMap::default(),
            types: rayon::iter::repeat_n(Value::UNKNOWN, totals.signature as usize).collect(),
            bounds: FxHashMap::default(),
            hierarchy: FxHashMap::default(),
            blankets: FxHashMap::default(),
            listed: FxHashMap::default(),
            prepended: FxHashMap::default(),
            fields: FxHashMap::default(),
        };
        program.enter(&additions);
        for (file, info) in (0..).zip(&program.file_infos) {
            program.module_files.entry(info.home).or_default().push(file);
            for &(scope, import) in &info.wildcards {
                program.wildcards.imports.entry(scope).or_default().push(import);
            }
            for &(scope, name, meaning) in &info.entries {
                if let Meaning::Listed(symbol) = meaning {
                    program.listed.entry(scope.child(name)).or_default().push(symbol);
                }
            }
        }
        program
    }

    pub(super) fn enter(&mut self, additions: &[Additions]) {
        for (previous, symbol) in self.names.extend(additions) {
            self.symbols[previous.index()].next = Some(symbol);
        }
    }
}

/// Declares what one file holds.
struct Declarer<'d, 'p> {
    file: usize,
    source: &'p SourceFile,
    modules: &'d dyn Modules,
    semantics: &'static dyn Semantics,
    rules: &'static ResolutionRules,
    starts: Starts,
    /// The file's own part of the program's symbols.
    symbols: &'d mut [SymbolInfo],
    names: &'d Names,
    additions: &'d mut Additions,
    entries: Vec<(Scope, Name, Meaning)>,
}

impl<'p> Declarer<'_, 'p> {
    fn declare_file(mut self) -> FileInfo<'p> {
        let (source, modules) = (self.source, self.modules);
        let (root, path) = modules.home(source);
        let home = path.into_iter().fold(root, |parent, name| self.declare_module(parent, name));
        if let Some((parent, name)) = modules.declared_as(source) {
            self.declare_module(parent, name);
        }
        if let Some((own, _)) = self.rules.relatives {
            self.add(home, own, Meaning::Module(home));
        }
        (0..).zip(&source.facts.definitions).for_each(|(index, definition)| self.declare(home, index, definition));
        let mut wildcards = Vec::new();
        // A name keeps its first import. A module is also known as a module, so one that shares its name with an item, as
        // in Rust's `mod parse; pub use parse::parse;`, comes last.
        let imports = (self.starts.import..).zip(&source.facts.imports);
        let has_relatives = self.rules.relatives.is_some();
        let is_submodule = |import: &Import| has_relatives && matches!(import.binding, Binding::Module { .. });
        for (index, import) in
            imports.clone().filter(|it| !is_submodule(it.1)).chain(imports.filter(|it| is_submodule(it.1)))
        {
            wildcards.extend(self.declare_import(home, index, import).map(|scope| (scope, index)));
        }
        FileInfo {
            first_symbol: self.starts.symbol,
            first_import: self.starts.import,
            home,
            surroundings: modules.surroundings(source),
            entries: self.entries,
            wildcards,
            work: WorkLists::of(&source.facts),
            written_parameters: &source.facts.parameters,
            parameters: Vec::new(),
            includes: Vec::new(),
        }
    }

    /// Gives a name a meaning other than a symbol's own.
    fn add(&mut self, scope: Scope, name: Name, meaning: Meaning) {
        self.names.prepare(self.additions, scope, name, meaning);
        if scope != Scope::of_file(self.source.key) {
            self.entries.push((scope, name, meaning));
        }
    }

    fn declare_module(&mut self, parent: Scope, name: &str) -> Scope {
        let name = Name::of(name);
        let module = parent.child(name);
        self.add(parent, name, Meaning::Module(module));
        if let Some((own, above)) = self.rules.relatives {
            self.add(module, own, Meaning::Module(module));
            self.add(module, above, Meaning::Module(parent));
        }
        module
    }

    fn declare(&mut self, home: Scope, index: u32, definition: &Item) {
        let symbol = Symbol(self.starts.symbol + index);
        let parent = definition.parent().map(|parent| {
            self.symbols[parent as usize].holds_names = true;
            self.symbols[parent as usize]
        });
        let outer = parent.map_or(home, |parent| parent.scope);
        let class = parent.filter(|parent| parent.kind == DefinitionKind::Class);
        let signature = &self.source.facts.signatures[definition.signature as usize];
        let mut info = SymbolInfo {
            file: self.file as u32,
            key: definition.key,
            name: definition.name,
            kind: definition.kind,
            traits: definition.traits,
            scope: self.declare_scope(index, definition, outer),
            holds_names: definition.kind == DefinitionKind::Namespace || definition.traits.contains(Traits::PARTIAL),
            is_file_bound: self.semantics.is_file_bound(definition),
            owner: class.and(definition.parent()).map(|parent| Symbol(self.starts.symbol + parent)),
            type_index: if definition.signature == 0 { 0 } else { self.starts.signature + definition.signature },
            first_parameter: signature.parameters.start,
            parameters: signature.parameters.length.try_into().unwrap_or(u16::MAX),
            type_parameters: signature.bounds.length.try_into().unwrap_or(u16::MAX),
            ..SymbolInfo::BLANK
        };
        self.export(home, symbol, definition, parent.as_ref());
        self.share_with_outer_scope(home, symbol, definition);
        if definition.traits.contains(Traits::IMPLICIT_CONVERSION) {
            self.entries.push((outer, CONVERSION, Meaning::Listed(symbol)));
        }
        if let Some(scope) = self.scope_of_name(home, definition, parent.map(|parent| parent.kind), outer) {
            info.entered_in = scope.short();
            let name = info.entered_name(class.map(|class| class.name), &self.source.language.grammar().resolution);
            self.names.prepare(self.additions, scope, name, Meaning::Symbol(symbol));
        }
        self.symbols[index as usize] = info;
    }

    /// The scope of the definition's members.
    fn declare_scope(&mut self, index: u32, definition: &Item, outer: Scope) -> Scope {
        let source = self.source;
        if definition.kind == DefinitionKind::Namespace || self.modules.opens_module(source, definition) {
            let (qualifier, name) = source.facts.spelling(index);
            let path = qualifier.split('.').chain(name.split(['.', ':']));
            path.filter(|name| !name.is_empty()).fold(outer, |parent, name| self.declare_module(parent, name))
        } else if definition.traits.contains(Traits::PARTIAL) {
            // All parts of a partial class enter their members in one scope.
            let arity = source.facts.signatures[definition.signature as usize].bounds.length;
            let project = self.modules.project(source);
            let inside =
                |outer: Scope, name: Name, arity: u32| outer.child(name).child(Name(arity.into())).child(project);
            // `class A::B` is the class that `module A; class B` is.
            let owners = source.facts.spelling(index).0.split_terminator('.');
            inside(owners.fold(outer, |outer, owner| inside(outer, Name::of(owner), 0)), definition.name, arity)
        } else {
            Scope::of_symbol(source.key, definition.key)
        }
    }

    /// Enters the symbol under the further names by which importers know it.
    fn export(&mut self, home: Scope, symbol: Symbol, definition: &Item, parent: Option<&SymbolInfo>) {
        if definition.traits.contains(Traits::DEFAULT_EXPORT) && definition.name != DEFAULT_EXPORT {
            self.add(home, DEFAULT_EXPORT, Meaning::Alias(symbol));
        }
        let is_exported = parent.is_some_and(|parent| self.semantics.exports_its_members(parent));
        if is_exported && !definition.traits.contains(Traits::LOCAL) {
            self.add(home.child(EXPORTS), definition.name, Meaning::Alias(symbol));
        }
    }

    /// An extension method is also known among all of its name, and a constant of an unscoped enum in the scope around it.
    fn share_with_outer_scope(&mut self, home: Scope, symbol: Symbol, definition: &Item) {
        let Some(class) = definition.parent().map(|parent| &self.source.facts.definitions[parent as usize]) else {
            return;
        };
        let around = class.parent().map_or(home, |outer| self.symbols[outer as usize].scope);
        if definition.traits.contains(Traits::EXTENSION_METHOD) {
            self.add(EXTENSIONS, definition.name, Meaning::Alias(symbol));
            self.entries.push((EXTENSIONS, definition.name, Meaning::Listed(symbol)));
        } else if class.traits.contains(Traits::UNSCOPED_ENUM) {
            self.add(around, definition.name, Meaning::Alias(symbol));
        }
    }

    /// The scope in which the definition's own name is known. A member that names its owner is entered later.
    fn scope_of_name(
        &self,
        home: Scope,
        definition: &Item,
        parent: Option<DefinitionKind>,
        outer: Scope,
    ) -> Option<Scope> {
        if definition.is_qualified {
            return None;
        }
        if definition.traits.contains(Traits::EXPORTED_PROPERTY) && definition.kind != DefinitionKind::Namespace {
            return Some(home.child(EXPORTS));
        }
        let has_name = definition.kind.is_symbol() && !definition.traits.contains(Traits::MACRO_HEADED);
        if !has_name || parent == Some(DefinitionKind::Extension) {
            return None;
        }
        if self.semantics.is_block_scoped(definition, parent) { None } else { Some(outer) }
    }

    /// For an import that brings in everything, gives the scope that it brings it into.
    fn declare_import(&mut self, home: Scope, index: u32, import: &Import) -> Option<Scope> {
        let (source, modules, private) = (self.source, self.modules, Scope::of_file(self.source.key));
        let scope = match import.scope {
            Some(parent) => {
                let parent = &mut self.symbols[parent as usize];
                parent.holds_names |= import.binding != Binding::File;
                parent.scope
            }
            None if self.rules.file_modules => home,
            None => private,
        };
        let scope = modules.import_scope(source, private, import).unwrap_or(scope);
        let alias = match &import.binding {
            Binding::File => return None,
            Binding::Everything => {
                self.entries.push((scope, WILDCARD, Meaning::Import(index)));
                return Some(scope);
            }
            Binding::Member { name, alias }
                if import.module.is_empty() && name == alias && self.rules.exports_locals =>
            {
                return None;
            }
            Binding::Member { alias, .. } | Binding::Module { alias: Some(alias) } => Name::of(alias),
            Binding::Module { alias: None } => modules.implicit_binding(source, &import.module).0,
        };
        let is_export = import.exported && import.scope.is_none() && self.rules.exports_locals;
        self.add(if is_export { scope.child(EXPORTS) } else { scope }, alias, Meaning::Import(index));
        None
    }
}
