//! The namespaces and `using` directives that hold at a place, and the types and extension methods that they offer.

use smallvec::SmallVec;

use super::Site;
use super::library;
use super::members::{Reach, Tiers};
use super::methods::Method;
use super::types::{Substitution, outside};
use crate::base::{Binding, DefinitionKind, Import, Name, Traits, Usage};
use crate::index::resolve::names::EXTENSIONS;
use crate::index::resolve::value::{Found, Scope, Symbol, Value, ValueKind};

/// One of the places in which a name is looked for.
enum Level {
    Namespace(Scope),
    /// What the directives of one namespace bring in: namespaces, and the classes of `using static`.
    Usings(SmallVec<[Found; 8]>),
}

impl<'a> Site<'a> {
    /// From the innermost to the outermost.
    fn levels(&self) -> Vec<Level> {
        let mut levels = Vec::new();
        for namespace in
            self.enclosing(self.scope).filter(|&it| self.program.info(it).kind == DefinitionKind::Namespace)
        {
            let index = namespace.0 - self.own.first_symbol;
            levels.push(Level::Namespace(self.program.info(namespace).scope));
            levels.push(Level::Usings(self.usings_in(Some(index)).collect()));
            levels.extend(self.lookup().leading_namespaces(namespace).iter().copied().map(Level::Namespace));
        }
        levels.push(Level::Namespace(self.own.home));
        let global = self.own.surroundings.iter().filter_map(|&project| self.wildcards(project)).flatten();
        let implied = self.modules.implied_imports(self.source).iter().filter(|it| it.binding == Binding::Everything);
        let usings = self.usings_in(None).chain(global.map(|&import| self.bound(import)));
        levels.push(Level::Usings(usings.chain(implied.map(|import| self.implied(import))).collect()));
        levels
    }

    fn usings_in(&self, namespace: Option<u32>) -> impl Iterator<Item = Found> {
        let imports = (self.own.first_import..).zip(&self.facts.imports);
        let own =
            imports.filter(move |(_, it)| it.scope == namespace && it.binding == Binding::Everything && !it.exported);
        own.map(|(index, _)| self.bound(index))
    }

    /// What a `<Using>` item of the project names.
    fn implied(&self, import: &Import) -> Found {
        let start = Found::Module(self.own.home);
        import.module.split('.').fold(start, |owner, name| self.lookup().step_of_path(owner, Name::of(name)))
    }

    /// What a name means by the aliases and the static classes among the project's `<Using>` items.
    pub fn implied_name(&self, name: Name, usage: Usage) -> Option<Value> {
        self.modules.implied_imports(self.source).iter().find_map(|import| {
            let found = match &import.binding {
                Binding::Module { alias: Some(alias) } if Name::of(alias) == name => {
                    return Some(self.spelled(&import.module));
                }
                Binding::Everything if import.exported => {
                    self.lookup().in_class(self.implied(import).symbol()?, name, Some(usage))?
                }
                _ => return None,
            };
            Some(self.members().value_of(found, usage))
        })
    }

    /// The type or namespace that a name with so many type arguments means. Others of that name do not hide it.
    pub fn type_named(&self, name: Name, arity: usize) -> Value {
        let in_class = |class: Symbol| {
            self.program.lineage(class).find_map(|it| self.type_in(self.program.info(it).scope, name, arity))
        };
        let mut classes = self.enclosing(self.scope).filter(|&it| self.program.info(it).kind == DefinitionKind::Class);
        let in_level = |level: Level| match level {
            Level::Namespace(scope) => self.in_namespace(scope, name, arity),
            Level::Usings(usings) => usings.into_iter().find_map(|using| match using {
                Found::Module(scope) => self.type_in(scope, name, arity),
                found => in_class(found.symbol()?),
            }),
        };
        let found = classes.find_map(in_class).or_else(|| self.levels().into_iter().find_map(in_level));
        found.unwrap_or_else(|| outside(name).into_type())
    }

    pub fn in_namespace(&self, scope: Scope, name: Name, arity: usize) -> Option<Value> {
        self.type_in(scope, name, arity).or_else(|| {
            let namespace = self.entry(scope, name)?.module.filter(|_| arity == 0)?;
            Some(Value::of(ValueKind::Module(namespace)))
        })
    }

    pub fn type_in(&self, scope: Scope, name: Name, arity: usize) -> Option<Value> {
        let namesakes = self.program.namesakes(self.entry(scope, name)?.symbol?);
        let fitting = namesakes.filter(|&it| {
            let info = self.program.info(it);
            matches!(info.kind, DefinitionKind::Class | DefinitionKind::Type)
                && usize::from(info.type_parameters) == arity
        });
        let nearest = fitting.min_by_key(|&it| self.lookup().distance(it))?;
        Some(Value::of(ValueKind::Defined(nearest)).into_type())
    }

    /// The methods that `using static` brings in.
    pub fn static_methods(&self, name: Name) -> Vec<Method<'a>> {
        let mut all: Vec<Method<'a>> = Vec::new();
        for level in self.levels() {
            let Level::Usings(usings) = level else { continue };
            for using in usings {
                let class = match using {
                    Found::Symbol(class) => Value::of(ValueKind::Defined(class)),
                    Found::Outside(class) if library::named(class, 0).is_some() => outside(class),
                    _ => continue,
                };
                for method in self.methods(&class, name, Reach::Static).into_iter().flatten() {
                    if method.symbol.is_none() || all.iter().all(|known| known.symbol != method.symbol) {
                        all.push(method);
                    }
                }
            }
        }
        all
    }

    /// The extension methods of this name that are in sight. The library's are taken to be so everywhere.
    pub fn extensions(&self, name: Name) -> Tiers<'a> {
        let mut tiers = Tiers::new();
        if self.entry(EXTENSIONS, name).is_some() {
            for level in self.levels() {
                let mut symbols: Vec<Symbol> = match level {
                    Level::Namespace(scope) => self.listed(scope, name).to_vec(),
                    Level::Usings(usings) => usings.into_iter().flat_map(|it| self.extensions_from(it, name)).collect(),
                };
                symbols.sort_unstable();
                symbols.dedup();
                symbols.retain(|&it| {
                    self.is_accessible(it) && tiers.iter().flatten().all(|known| known.symbol != Some(it))
                });
                tiers.push(symbols.into_iter().map(|it| self.method(it, Substitution::default())).collect());
            }
        }
        let mut last = tiers.pop().unwrap_or_default();
        last.extend(library::extensions(name).iter().map(|member| Method::of_library(member, Substitution::default())));
        tiers.push(last);
        tiers.retain(|tier| !tier.is_empty());
        tiers
    }

    fn extensions_from(&self, using: Found, name: Name) -> Vec<Symbol> {
        match using {
            Found::Module(namespace) => self.listed(namespace, name).to_vec(),
            Found::Symbol(class) => {
                let first = self.lookup().declared_in(class, name, None).and_then(Found::symbol);
                let all = first.into_iter().flat_map(|first| self.program.namesakes(first));
                all.filter(|&it| self.program.info(it).traits.has(Traits::EXTENSION_METHOD)).collect()
            }
            _ => Vec::new(),
        }
    }
}
