//! Finds the extension methods that are in sight and may take a receiver.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::members::Tiers;
use super::methods::Method;
use super::scopes::Sight;
use super::types::{OBJECT, Substitution};
use super::{Site, library};
use crate::base::{Name, Traits};
use crate::index::resolve::limits::MOST_OVERLOADS;
use crate::index::resolve::names::EXTENSIONS;
use crate::index::resolve::value::{Scope, Symbol, Value};

/// Up to this many methods are all tried, which is cheaper than listing the receiver's supertypes.
const FEW: usize = 16;
/// Each file that calls a name sorts the repository's extension methods of that name, unless they are more than this.
const MOST_NAMESAKES: usize = 4096;

/// The extension methods of one name that compete with each other.
#[derive(Default)]
pub struct Shelf {
    for_any_receiver: Vec<Symbol>,
    /// By the name of the receiver's type.
    by_receiver: FxHashMap<Name, Vec<Symbol>>,
}

impl Shelf {
    fn all(&self) -> impl Iterator<Item = Symbol> {
        self.for_any_receiver.iter().chain(self.by_receiver.values().flatten()).copied()
    }
}

/// Whether .NET's own library has an extension method of this name.
pub fn is_dotnet_extension(name: Name) -> bool {
    !library::extensions(name).is_empty()
}

impl<'a> Site<'a> {
    /// The library's are taken to be in sight everywhere. A receiver that is a type has those of `extension` blocks
    /// that are static.
    pub fn extensions(&self, name: Name, receiver: &Value) -> Tiers<'a> {
        let mut tiers = Tiers::new();
        let mut last = Vec::new();
        for shelf in self.shelves(name).iter().flat_map(|shelves| shelves.iter()) {
            let types = if shelf.by_receiver.is_empty() { Default::default() } else { self.above(receiver, &|_| true) };
            let mut names: Vec<Name> = types.iter().filter_map(|it| self.name_of(it)).collect();
            names.sort_unstable_by_key(|name| name.0);
            names.dedup();
            let own = names.iter().filter_map(|name| shelf.by_receiver.get(name)).flatten();
            let symbols = shelf.for_any_receiver.iter().chain(own).copied();
            let fitting = symbols.filter(|&it| self.extends_type(it) == receiver.is_type && self.is_accessible(it));
            let methods = fitting
                .take(MOST_OVERLOADS + 1)
                .map(|it| self.method_with_receiver(it, Substitution::default()))
                .collect();
            tiers.extend(Some(std::mem::replace(&mut last, methods)).filter(|tier| !tier.is_empty()));
        }
        let of_library = library::extensions(name).iter().filter(|_| !receiver.is_type);
        last.extend(of_library.map(|member| Method::of_library(member, Substitution::default())));
        tiers.extend(Some(last).filter(|tier| !tier.is_empty()));
        tiers
    }

    pub fn has_extensions(&self, name: Name) -> bool {
        is_dotnet_extension(name) || self.any_extended_type(name).is_some()
    }

    /// The type that all of the repository's extension methods of this name take.
    pub fn sole_extended_type(&self, name: Name) -> Option<&'a Value> {
        let (first, shelves) = (self.any_extended_type(name)?, self.shelves(name)?);
        let mut all = shelves.iter().flat_map(Shelf::all).take(MOST_OVERLOADS + 1);
        all.all(|method| self.extended_type(method) == Some(first)).then_some(first)
    }

    fn any_extended_type(&self, name: Name) -> Option<&'a Value> {
        self.extended_type(self.shelves(name)?.iter().flat_map(Shelf::all).next()?)
    }

    fn extended_type(&self, method: Symbol) -> Option<&'a Value> {
        self.view.program.parameters(method).1.first()
    }

    /// Whether it is a static member of an `extension` block.
    pub fn extends_type(&self, method: Symbol) -> bool {
        self.program.info(method).traits.has(Traits::EXTENSION_METHOD)
            && self.program.parameters(method).0.first().is_some_and(|receiver| receiver.label == 0)
    }

    fn shelves(&self, name: Name) -> Option<Rc<[Shelf]>> {
        self.entry(EXTENSIONS, name)?;
        let sight = self.sights().next()?;
        Some(sight.extensions.borrow_mut().entry(name).or_insert_with(|| self.sort_by_level(name)).clone())
    }

    /// The last shelf is that of the outermost `using` directives, even if it is empty.
    fn sort_by_level(&self, name: Name) -> Rc<[Shelf]> {
        let (program, namesakes) = (self.program, self.listed(EXTENSIONS, name));
        if namesakes.len() > MOST_NAMESAKES {
            self.has_met_limit.set(true);
            return Rc::new([]);
        }
        let sights: Vec<Rc<Sight>> = self.sights().collect();
        let level_of =
            |holder: Scope| sights.iter().enumerate().find_map(|(at, it)| Some((at, *it.depths.get(&holder)?)));
        let outermost = sights.len() - 1;
        let mut levels = BTreeMap::from([((outermost, sights[outermost].last_depth()), Vec::new())]);
        for &method in namesakes.iter().filter(|&&it| !program.info(it).traits.has(Traits::GETTER)) {
            let Some(class) = program.info(method).owner else { continue };
            let holders = [program.outer_scope(class), program.info(class).scope];
            if let Some(level) = holders.into_iter().filter_map(level_of).min() {
                levels.entry(level).or_default().push(method);
            }
        }
        levels.into_values().map(|methods| self.shelve(methods)).collect()
    }

    fn shelve(&self, mut methods: Vec<Symbol>) -> Shelf {
        methods.sort_unstable();
        let (mut shelf, is_crowded) = (Shelf::default(), methods.len() > FEW);
        for method in methods {
            match self.extended_type(method).and_then(|receiver| self.name_of(receiver)) {
                Some(name) if is_crowded && name != OBJECT => shelf.by_receiver.entry(name).or_default().push(method),
                _ => shelf.for_any_receiver.push(method),
            }
        }
        shelf
    }
}
