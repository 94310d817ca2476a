//! The namespaces and `using` directives that hold at a place, and the types and methods that they offer.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Site;
use super::extensions::Shelf;
use super::library;
use super::members::Reach;
use super::methods::Method;
use super::types::outside;
use crate::base::{Binding, DefinitionKind, Import, Name, Usage};
use crate::index::resolve::value::{Found, Scope, Symbol, Value, ValueKind};

/// One of the places in which a name is looked for.
enum Level {
    Namespace(Scope),
    /// What the directives of one namespace bring in: namespaces, and the classes of `using static`.
    Usings(Usings),
}

type Usings = SmallVec<[Found; 8]>;

/// What one namespace of a file, or the file's top level, brings into sight.
#[derive(Default)]
pub struct Sight {
    /// From the innermost to the outermost.
    levels: Vec<Level>,
    /// For each namespace and each class of a `using static`, the first level that has it.
    pub depths: FxHashMap<Scope, usize>,
    /// Those of `using static`.
    classes: Vec<Value>,
    /// For each name that the code right in here has called, its extension methods, the innermost first.
    pub extensions: RefCell<FxHashMap<Name, Rc<[Shelf]>>>,
}

impl Sight {
    pub fn last_depth(&self) -> usize {
        self.levels.len() - 1
    }
}

/// A file's tables, by the index of a namespace among its definitions.
#[derive(Default)]
struct Memory {
    sights: RefCell<FxHashMap<Option<u32>, Rc<Sight>>>,
    usings: OnceCell<FxHashMap<Option<u32>, Usings>>,
}

impl<'a> Site<'a> {
    /// Those of the namespaces around the site from the innermost on, and then that of the top level.
    pub fn sights(&self) -> impl Iterator<Item = Rc<Sight>> {
        let namespaces =
            self.enclosing(self.scope).filter(|&it| self.program.info(it).kind == DefinitionKind::Namespace);
        namespaces.map(Some).chain([None]).map(|namespace| {
            let index = namespace.map(|it| it.0 - self.own.first_symbol);
            let mut sights = self.memory::<Memory>().sights.borrow_mut();
            sights.entry(index).or_insert_with(|| Rc::new(self.sight_of(self.levels(namespace)))).clone()
        })
    }

    fn sight_of(&self, levels: Vec<Level>) -> Sight {
        let mut sight = Sight { levels, ..Sight::default() };
        for (depth, level) in sight.levels.iter().enumerate() {
            let sources = match level {
                Level::Namespace(scope) => &[Found::Module(*scope)][..],
                Level::Usings(usings) => usings,
            };
            for &source in sources {
                match source {
                    Found::Module(namespace) => _ = sight.depths.entry(namespace).or_insert(depth),
                    Found::Symbol(class) => {
                        sight.depths.entry(self.program.info(class).scope).or_insert(depth);
                        sight.classes.push(Value::of(ValueKind::Defined(class)));
                    }
                    Found::Outside(class) if library::named(class, 0).is_some() => sight.classes.push(outside(class)),
                    _ => {}
                }
            }
        }
        sight
    }

    fn levels(&self, namespace: Option<Symbol>) -> Vec<Level> {
        let mut usings = self.usings_in(namespace.map(|it| it.0 - self.own.first_symbol));
        if let Some(namespace) = namespace {
            let mut levels = vec![Level::Namespace(self.program.info(namespace).scope), Level::Usings(usings)];
            levels.extend(self.lookup().leading_namespaces(namespace).iter().copied().map(Level::Namespace));
            return levels;
        }
        let global = self.own.surroundings.iter().filter_map(|&project| self.wildcards(project)).flatten();
        let implied = self.modules.implied_imports(self.source).iter().filter(|it| it.binding == Binding::Everything);
        usings.extend(global.map(|&import| self.bound(import)).chain(implied.map(|import| self.implied(import))));
        vec![Level::Namespace(self.own.home), Level::Usings(usings)]
    }

    fn usings_in(&self, namespace: Option<u32>) -> Usings {
        let all = self.memory::<Memory>().usings.get_or_init(|| {
            let mut all = FxHashMap::<_, Usings>::default();
            for (index, import) in (self.own.first_import..).zip(&self.facts.imports) {
                if import.binding == Binding::Everything && !import.exported {
                    all.entry(import.scope).or_default().push(self.bound(index));
                }
            }
            all
        });
        all.get(&namespace).cloned().unwrap_or_default()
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
        let in_level = |level: &Level| match level {
            Level::Namespace(scope) => self.in_namespace(*scope, name, arity),
            Level::Usings(usings) => usings.iter().find_map(|&using| match using {
                Found::Module(scope) => self.type_in(scope, name, arity),
                found => in_class(found.symbol()?),
            }),
        };
        let found = classes
            .find_map(in_class)
            .or_else(|| self.sights().find_map(|sight| sight.levels.iter().find_map(in_level)));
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
        for sight in self.sights() {
            for method in sight.classes.iter().flat_map(|class| self.methods(class, name, Reach::Static)).flatten() {
                if method.symbol.is_none() || all.iter().all(|known| known.symbol != method.symbol) {
                    all.push(method);
                }
            }
        }
        all
    }
}
