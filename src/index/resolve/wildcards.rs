//! The imports that bring everything into a scope, with an index for the scopes that have many.
//!
//! A look-up tries a scope's wildcard imports one after another. A crate's root or a barrel file can have thousands, so
//! for such a *wide* scope all that it sees is listed once, and a look-up tries only the modules that have its name.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::limits::MOST_WILDCARD_MODULES;
use super::names::EXPORTS;
use super::program::Program;
use super::value::{Found, Scope, Symbol};
use crate::base::Name;

/// A scope with this many wildcard imports is wide.
const WIDE: usize = 64;
/// How many further wildcard imports are followed for each one of a wide scope's own.
const FOLLOWED_FOR_EACH: usize = 16;

#[derive(Default)]
pub struct Wildcards {
    /// Indices into the program's imports.
    pub imports: FxHashMap<Scope, Vec<u32>>,
    wide: FxHashMap<Scope, WideScope>,
    /// For each name, the short forms of the scopes that have it, among those that a wide scope sees.
    scopes_with: FxHashMap<Name, SmallVec<[u32; 2]>>,
}

#[derive(Default)]
pub struct WideScope {
    /// The modules and classes that it sees, in the order in which a look-up tries them.
    sources: Vec<Found>,
    /// By the short form of a module's scope, its place among the sources.
    places: FxHashMap<u32, u32>,
    /// The places of classes, and of modules whose short form is taken.
    always_tried: Vec<u32>,
    pub has_open_import: bool,
    pub is_cut_short: bool,
}

impl Wildcards {
    pub fn wide(&self, scope: Scope) -> Option<&WideScope> {
        self.wide.get(&scope)
    }

    /// The sources that may have the name, in order.
    pub fn sources_with<'w>(&self, wide: &'w WideScope, name: Name) -> impl Iterator<Item = Found> + use<'w> {
        let scopes = self.scopes_with.get(&name).into_iter().flatten();
        let mut places: SmallVec<[u32; 4]> = scopes.filter_map(|scope| wide.places.get(scope).copied()).collect();
        places.extend_from_slice(&wide.always_tried);
        places.sort_unstable();
        places.into_iter().map(|place| wide.sources[place as usize])
    }
}

impl Program<'_> {
    /// Must follow every change to what imports bind, or to the names of modules.
    pub fn index_wide_scopes(&mut self) {
        let wide = self.wildcards.imports.iter().filter(|(_, imports)| imports.len() >= WIDE);
        let wide: FxHashMap<_, _> = wide.map(|(&scope, imports)| (scope, self.wide_scope(scope, imports))).collect();
        let seen: FxHashSet<u32> = wide.values().flat_map(|scope| scope.places.keys().copied()).collect();
        let mut scopes_with: FxHashMap<Name, SmallVec<[u32; 2]>> = FxHashMap::default();
        if !seen.is_empty() {
            let symbols = (0..).map(Symbol).zip(&self.symbols).filter(|(_, info)| seen.contains(&info.entered_in));
            let of_symbols = symbols.map(|(symbol, info)| (self.entered_name(symbol), info.entered_in));
            let others = self.file_infos.iter().flat_map(|file| &file.entries).map(|it| (it.1, it.0.short()));
            for (name, scope) in of_symbols.chain(others.filter(|(_, scope)| seen.contains(scope))) {
                scopes_with.entry(name).or_default().push(scope);
            }
        }
        (self.wildcards.wide, self.wildcards.scopes_with) = (wide, scopes_with);
    }

    /// Lists the sources depth first.
    fn wide_scope(&self, scope: Scope, imports: &[u32]) -> WideScope {
        let mut wide = WideScope::default();
        let mut room = MOST_WILDCARD_MODULES + FOLLOWED_FOR_EACH * imports.len();
        let mut seen = FxHashSet::default();
        let mut pending: Vec<u32> = imports.iter().rev().copied().collect();
        while let Some(import) = pending.pop() {
            let (source, place) = (self.imports[import as usize], wide.sources.len() as u32);
            match source {
                Found::Unknown | Found::Outside(_) => wide.has_open_import = true,
                Found::Symbol(_) => wide.always_tried.push(place),
                Found::Module(module) if seen.insert(module) => {
                    for short in [module.short(), module.child(EXPORTS).short()] {
                        if *wide.places.entry(short).or_insert(place) != place {
                            wide.always_tried.push(place);
                        }
                    }
                    let further = if module == scope { None } else { self.wildcards.imports.get(&module) };
                    match further {
                        Some(further) if further.len() > room => wide.is_cut_short = true,
                        Some(further) => {
                            room -= further.len();
                            pending.extend(further.iter().rev());
                        }
                        None => {}
                    }
                }
                Found::Module(_) => {}
            }
            wide.sources.push(source);
        }
        wide
    }
}
