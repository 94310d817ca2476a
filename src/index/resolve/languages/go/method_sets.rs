//! Go's implicit interfaces: a type implements those whose methods it has.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{DefinitionKind, Name, Traits, Visibility, Work};
use crate::index::graph::Certainty;
use crate::index::resolve::limits::{Limit, MOST_INTERFACE_PAIRS};
use crate::index::resolve::program::Program;
use crate::index::resolve::value::{Found, Scope, Symbol, Value, ValueKind};

/// For each method, the interface methods that it implements.
pub type Implementations = FxHashMap<Symbol, Vec<(Symbol, Certainty)>>;

/// A type has fewer methods than this in common with many interfaces by chance.
const TELLING_METHODS: usize = 3;

type MethodSet = FxHashMap<Name, Symbol>;

struct MethodSets<'m> {
    program: &'m Program<'m>,
    /// With the methods that embedding promotes.
    sets: FxHashMap<Symbol, MethodSet>,
    /// The types, other than interfaces, that have a method of each name.
    types_with: FxHashMap<Name, Vec<Symbol>>,
    /// The same, for each package.
    types_in_package_with: FxHashMap<(Scope, Name), Vec<Symbol>>,
    /// For each package: itself, those that it imports, and those that import it.
    acquaintances: FxHashMap<Scope, FxHashSet<Scope>>,
}

impl Program<'_> {
    pub fn implicit_implementations(&mut self) -> Implementations {
        let index = MethodSets::new(self);
        // Only the types that have an interface's rarest method are tried.
        let mut by_rarest: FxHashMap<Name, Vec<Symbol>> = FxHashMap::default();
        for (&interface, set) in index.sets.iter().filter(|(class, _)| index.is_interface(**class)) {
            if let Some(&rarest) = set.keys().min_by_key(|&&name| (index.types_with(name).len(), name.0)) {
                by_rarest.entry(rarest).or_default().push(interface);
            }
        }
        let (mut searches, mut limited) = (Vec::new(), Vec::new());
        for (rarest, interfaces) in by_rarest {
            let (telling, others): (Vec<_>, Vec<_>) = interfaces.into_iter().partition(|&it| index.is_telling(it));
            let tries_all = telling.len() * index.types_with(rarest).len() <= MOST_INTERFACE_PAIRS;
            if !tries_all {
                limited.extend(telling.iter().map(|&interface| (self.info(interface).file, Limit::InterfacePairs)));
            }
            searches.extend(telling.into_iter().map(|interface| (interface, rarest, tries_all)));
            searches.extend(others.into_iter().map(|interface| (interface, rarest, false)));
        }
        let search = |(interface, rarest, tries_all)| {
            if tries_all {
                index.implementers(interface, index.types_with(rarest))
            } else {
                index.implementers(interface, &index.acquainted_types(interface, rarest))
            }
        };
        let mut pairs: Vec<_> = searches.into_par_iter().flat_map_iter(search).collect();
        self.limits_met.extend(limited);
        pairs.par_sort_unstable();
        pairs.dedup_by_key(|&mut (method, wanted, _)| (method, wanted));
        let mut implementations = Implementations::default();
        for (method, wanted, certainty) in pairs {
            implementations.entry(method).or_default().push((wanted, certainty));
        }
        implementations
    }
}

impl<'m> MethodSets<'m> {
    fn new(program: &'m Program<'m>) -> Self {
        let mut index = Self {
            program,
            sets: <_>::default(),
            types_with: <_>::default(),
            types_in_package_with: <_>::default(),
            acquaintances: <_>::default(),
        };
        let (mut own, mut classes) = (FxHashMap::<Symbol, Vec<Symbol>>::default(), Vec::new());
        let files = program.files.iter().zip(&program.file_infos);
        for (file, unit) in files.filter(|(file, _)| file.language.name == "go") {
            for symbol in (unit.first_symbol..).take(file.facts.definitions.len()).map(Symbol) {
                let info = program.info(symbol);
                match (info.kind, info.owner) {
                    (DefinitionKind::Class, _) => classes.push(symbol),
                    (DefinitionKind::Function | DefinitionKind::Declaration, Some(owner)) => {
                        own.entry(owner).or_default().push(symbol);
                    }
                    _ => {}
                }
            }
            index.acquaintances.entry(unit.home).or_default().insert(unit.home);
            for import in &program.imports[unit.first_import as usize..][..file.facts.imports.len()] {
                if let Found::Module(package) = import {
                    index.acquaintances.entry(unit.home).or_default().insert(*package);
                    index.acquaintances.entry(*package).or_default().insert(unit.home);
                }
            }
        }
        for class in classes {
            let mut set = MethodSet::default();
            for &method in program.lineage(class).filter_map(|declaring| own.get(&declaring)).flatten() {
                set.entry(program.info(method).name).or_insert(method);
            }
            if !index.is_interface(class) {
                for &name in set.keys() {
                    index.types_with.entry(name).or_default().push(class);
                    index.types_in_package_with.entry((index.package(class), name)).or_default().push(class);
                }
            }
            index.sets.insert(class, set);
        }
        index
    }

    fn is_interface(&self, class: Symbol) -> bool {
        self.program.info(class).traits.has(Traits::INTERFACE)
    }

    fn package(&self, symbol: Symbol) -> Scope {
        self.program.file_infos[self.program.info(symbol).file as usize].home
    }

    fn types_with(&self, method: Name) -> &[Symbol] {
        self.types_with.get(&method).map_or(&[], Vec::as_slice)
    }

    /// Whether a type that has the interface's methods is unlikely to have them by chance.
    fn is_telling(&self, interface: Symbol) -> bool {
        let wanted = &self.sets[&interface];
        wanted.len() >= TELLING_METHODS || wanted.values().any(|&method| self.names_own_type(method))
    }

    /// The types with this method in the acquaintances of the interface's package. It goes through the shorter list.
    fn acquainted_types(&self, interface: Symbol, method: Name) -> Vec<Symbol> {
        let (all, packages) = (self.types_with(method), &self.acquaintances[&self.package(interface)]);
        if all.len() < packages.len() {
            return all.iter().copied().filter(|&class| packages.contains(&self.package(class))).collect();
        }
        packages
            .iter()
            .filter_map(|&package| self.types_in_package_with.get(&(package, method)))
            .flatten()
            .copied()
            .collect()
    }

    /// Each method of these types that implements one of the interface's.
    fn implementers(&self, interface: Symbol, types: &[Symbol]) -> Vec<(Symbol, Symbol, Certainty)> {
        Work::InterfacePairs.add(types.len());
        let wanted = &self.sets[&interface];
        // An embedded interface from outside asks for methods that cannot be checked.
        let is_whole = self.program.ancestors(interface).iter().all(|embedded| embedded.defined().is_some());
        let certainty = if is_whole { Certainty::Resolved } else { Certainty::Ambiguous };
        let mut pairs = Vec::new();
        for &class in types {
            let matched = wanted.iter().map(|(name, &wanted)| {
                let method = *self.sets[&class].get(name)?;
                self.fits(method, wanted).then_some((method, wanted, certainty))
            });
            pairs.extend(matched.collect::<Option<Vec<_>>>().unwrap_or_default());
        }
        // A struct that embeds an interface lends that interface's methods, which implement nothing.
        pairs.retain(|&(method, ..)| !self.program.info(method).owner.is_some_and(|owner| self.is_interface(owner)));
        pairs
    }

    /// The types of the parameters, and then that of the result.
    fn types(&self, method: Symbol) -> impl Iterator<Item = &Value> {
        self.program.parameters(method).1.iter().chain([self.program.type_of(method)])
    }

    /// Whether the signature has a type of the method's own package, which no unrelated type has by chance.
    fn names_own_type(&self, method: Symbol) -> bool {
        let parts = self.types(method).flat_map(|value| std::iter::once(value).chain(value.arguments()));
        parts.filter_map(Value::defined).any(|class| self.package(class) == self.package(method))
    }

    fn fits(&self, method: Symbol, wanted: Symbol) -> bool {
        let program = self.program;
        let shape = |symbol| (program.parameters(symbol).0.len(), program.signature(symbol).declared.known().is_some());
        let is_exported = program.definition(wanted).visibility == Visibility::Public;
        shape(method) == shape(wanted)
            && (is_exported || self.package(method) == self.package(wanted))
            && self.types(method).zip(self.types(wanted)).all(|(own, wanted)| is_same_type(own, wanted))
    }
}

fn is_same_type(own: &Value, wanted: &Value) -> bool {
    // `interface{}` is read as unknown.
    let is_any =
        |value: &Value| value.kind == ValueKind::Unknown || value.kind == ValueKind::Outside(Name::constant("any"));
    let (parts, wanted_parts) = (own.arguments(), wanted.arguments());
    let has_same_parts = || {
        parts.len() == wanted_parts.len() && parts.iter().zip(wanted_parts).all(|(own, other)| is_same_type(own, other))
    };
    matches!(wanted.kind, ValueKind::Parameter { .. })
        || (is_any(own) && is_any(wanted))
        || (own.kind == wanted.kind && has_same_parts())
}
