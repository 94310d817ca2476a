//! What each name means in each scope. The table is cut into shards, so that threads can fill it side by side.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::name_filter::NameFilter;
use super::value::{Scope, Symbol};
use crate::base::{Name, Work};

const SHARDS: usize = 32;
/// Marks an absent part of a slot, which takes half the room that options would.
const NONE: u32 = u32::MAX;

/// Constructors are entered under this, so that their class's name always means the class.
pub const CONSTRUCTOR: Name = Name::constant("<constructor>");
/// A module's child scope for the names that it gives to its importers, and that its own code does not see.
pub const EXPORTS: Name = Name::constant("<exports>");

/// What a static method is entered under, where an instance method may have its name.
pub fn static_name(name: Name) -> Name {
    Name(name.0 ^ const { Name::constant("<static>").0 })
}

/// Has an entry for each name that any extension method bears, so that most calls need not look for one.
pub const EXTENSIONS: Scope = Scope::root("extensions");
/// A class's implicit conversions are listed under this.
pub const CONVERSION: Name = Name::constant("<conversion>");

/// All that one name means in one scope.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The first of its symbols.
    pub symbol: Option<Symbol>,
    pub import: Option<u32>,
    pub module: Option<Scope>,
}

/// What a file gives a name.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// One of its namesakes.
    Symbol(Symbol),
    /// A symbol that has its namesakes under another name. It counts only if it is the first.
    Alias(Symbol),
    /// It counts only if it is the first.
    Import(u32),
    Module(Scope),
    /// A symbol that has its namesakes under another name, and is one of a list here. The program keeps those lists.
    Listed(Symbol),
}

#[derive(Clone, Copy)]
struct Slot {
    first: u32,
    last: u32,
    import: u32,
    /// An index into the shard's modules.
    module: u32,
}

#[derive(Default)]
struct Shard {
    /// By `scope.child(name)`.
    slots: FxHashMap<Scope, Slot>,
    modules: Vec<Scope>,
}

pub struct Names {
    shards: [Shard; SHARDS],
    filter: NameFilter,
}

/// What some files give to names, in order, and sorted into the shards.
#[derive(Default)]
pub struct Additions {
    symbols: [Vec<(Scope, Symbol)>; SHARDS],
    others: [Vec<(Scope, Meaning)>; SHARDS],
}

impl Names {
    pub fn expecting(entries: usize) -> Self {
        Self { shards: Default::default(), filter: NameFilter::expecting(entries) }
    }

    /// Readies an entry, which counts once [`Self::extend`] is given these additions.
    pub fn prepare(&self, additions: &mut Additions, scope: Scope, name: Name, meaning: Meaning) {
        self.filter.add(scope, name);
        let key = scope.child(name);
        match meaning {
            Meaning::Symbol(symbol) => additions.symbols[key.shard(SHARDS)].push((key, symbol)),
            _ => additions.others[key.shard(SHARDS)].push((key, meaning)),
        }
    }

    #[inline(always)]
    pub fn get(&self, scope: Scope, name: Name) -> Option<Entry> {
        Work::LookUps.add(1);
        if self.filter.may_hold(scope, name) { self.slot(scope.child(name)) } else { None }
    }

    fn slot(&self, key: Scope) -> Option<Entry> {
        let shard = &self.shards[key.shard(SHARDS)];
        let slot = shard.slots.get(&key)?;
        Some(Entry {
            symbol: (slot.first != NONE).then_some(Symbol(slot.first)),
            import: (slot.import != NONE).then_some(slot.import),
            module: shard.modules.get(slot.module as usize).copied(),
        })
    }

    /// Enters the additions in order, and gives each symbol that has a namesake before it, after that namesake.
    pub fn extend(&mut self, additions: &[Additions]) -> Vec<(Symbol, Symbol)> {
        let fill = |(index, shard): (usize, &mut Shard)| {
            // Most of a package's files add the same modules, so those are not counted.
            let is_new = |(_, meaning): &&(Scope, Meaning)| !matches!(meaning, Meaning::Module(_));
            let count = |some: &Additions| some.symbols[index].len() + some.others[index].iter().filter(is_new).count();
            shard.slots.reserve(additions.iter().map(count).sum());
            let mut namesakes = Vec::new();
            for some in additions {
                some.others[index].iter().for_each(|&(key, meaning)| _ = shard.add(key, meaning));
                for &(key, symbol) in &some.symbols[index] {
                    namesakes.extend(shard.add(key, Meaning::Symbol(symbol)).map(|previous| (previous, symbol)));
                }
            }
            namesakes
        };
        self.shards.par_iter_mut().enumerate().flat_map_iter(fill).collect()
    }
}

impl Shard {
    /// Gives the namesake that a symbol comes after.
    #[inline]
    fn add(&mut self, key: Scope, meaning: Meaning) -> Option<Symbol> {
        let slot = self.slots.entry(key).or_insert(Slot { first: NONE, last: NONE, import: NONE, module: NONE });
        match meaning {
            Meaning::Symbol(symbol) | Meaning::Alias(symbol) if slot.first == NONE => {
                (slot.first, slot.last) = (symbol.0, symbol.0);
            }
            Meaning::Symbol(symbol) if slot.last != symbol.0 => {
                return Some(Symbol(std::mem::replace(&mut slot.last, symbol.0)));
            }
            Meaning::Import(import) if slot.import == NONE => slot.import = import,
            Meaning::Module(module) if slot.module == NONE => {
                slot.module = self.modules.len() as u32;
                self.modules.push(module);
            }
            Meaning::Module(module) => self.modules[slot.module as usize] = module,
            _ => {}
        }
        None
    }
}
