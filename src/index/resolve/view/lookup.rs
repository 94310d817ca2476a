//! Finds what a name means in a scope, and from a place in the code.

use std::rc::Rc;

use smallvec::SmallVec;

use super::FileView;
use crate::base::{DefinitionKind, Name, Node, Traits, Usage, Visibility};
use crate::index::resolve::limits::MOST_WILDCARD_MODULES;
use crate::index::resolve::modules::ModulePath;
use crate::index::resolve::names::{CONSTRUCTOR, EXPORTS, Entry};
use crate::index::resolve::value::{Found, Scope, Symbol};
use crate::syntax::language::ClassScope;

/// Bounds the walk outwards through classes that are defined apart from each other, which may go round in a circle.
const MOST_OUTER_CLASSES: usize = 16;

/// The state of a search through wildcard imports.
#[derive(Default)]
struct Search {
    visited: SmallVec<[Scope; 8]>,
    /// The first find that its module may be keeping to itself.
    doubtful: Option<Found>,
}

#[derive(Clone, Copy)]
pub struct Lookup<'a>(pub(super) &'a FileView<'a>);

impl Lookup<'_> {
    /// What a name means in the code of the definition `scope`. Inherited members come back as plain symbols.
    pub fn visible(&self, scope: u32, name: Name, usage: Option<Usage>) -> Found {
        self.enclosing(scope)
            .find_map(|symbol| self.in_definition(symbol, scope, name, usage))
            .unwrap_or_else(|| self.at_top_level(name, usage))
    }

    /// Looks among the names that `symbol` offers to the code of `scope`, which lies inside it.
    pub fn in_definition(&self, symbol: Symbol, scope: u32, name: Name, usage: Option<Usage>) -> Option<Found> {
        let info = self.program.info(symbol);
        let own = || if info.holds_names { self.in_scope(info.scope, name, usage) } else { None };
        match info.kind {
            DefinitionKind::Class => match self.rules.class_scope {
                ClassScope::Hidden => None,
                ClassScope::Methods => {
                    self.in_class(symbol, name, usage).or_else(|| self.in_distant_owner(symbol, name, usage))
                }
                ClassScope::Body => own().filter(|&found| self.is_seen_in_class_body(found, symbol, scope)),
                ClassScope::Constants => self.constant(symbol, scope, name, usage),
            },
            DefinitionKind::Extension => None,
            DefinitionKind::Namespace if info.traits.has(Traits::GROUP) => None,
            DefinitionKind::Namespace if self.rules.module_hides_outer_names => match usage {
                Some(Usage::Call | Usage::Value) => own().or(Some(Found::Outside(name))),
                // A path may start with a crate's name, or at the root in the 2015 edition.
                Some(Usage::Type) => own().or_else(|| Some(self.at_top_level(name, usage))),
                // A macro is seen wherever its text comes first.
                _ => own(),
            },
            DefinitionKind::Namespace if self.rules.dotted_namespaces => {
                own().or_else(|| self.in_leading_namespaces(symbol, name, usage))
            }
            _ if info.holds_names
                && self.rules.object_properties
                && matches!(info.kind, DefinitionKind::Variable | DefinitionKind::Function) =>
            {
                None
            }
            _ => own().or_else(|| self.in_distant_owner(symbol, name, usage)),
        }
    }

    /// The innermost class around `scope` answers for all of them, since its ancestors come after the outermost.
    fn constant(&self, class: Symbol, scope: u32, name: Name, usage: Option<Usage>) -> Option<Found> {
        let classes = || self.enclosing(scope).filter(|&outer| self.program.info(outer).kind == DefinitionKind::Class);
        if usage == Some(Usage::Call) || classes().next() != Some(class) {
            return None;
        }
        classes().find_map(|outer| self.declared_in(outer, name, usage)).or_else(|| self.in_class(class, name, usage))
    }

    /// Whether `scope` is the body of the class and none of its methods. A variable does not see itself.
    fn is_seen_in_class_body(&self, found: Found, class: Symbol, scope: u32) -> bool {
        let innermost = self.enclosing(scope).find(|&outer| self.program.info(outer).kind != DefinitionKind::Variable);
        innermost == Some(class) && found != Found::Symbol(self.program.symbol(self.file, scope))
    }

    /// A member that is defined outside its class or namespace sees that one and those around it.
    pub fn in_distant_owner(&self, member: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        let info = self.program.info(member);
        let owner = info.owner;
        if self.rules.class_scope != ClassScope::Methods || !info.is_adopted {
            return None;
        }
        if owner.is_none() {
            return self.in_written_namespaces(member, name, usage);
        }
        let mut classes =
            std::iter::successors(owner, |&class| self.program.info(class).owner).take(MOST_OUTER_CLASSES);
        classes.find_map(|class| self.in_class(class, name, usage).or_else(|| self.beside(class, name, usage)))
    }

    /// The innermost definition around `scope` whose code may see other names than its parent's does. Most methods add
    /// no names to their class's, so they can share its cached look-ups.
    #[inline]
    pub fn innermost_with_names(&self, scope: u32) -> u32 {
        if self.last_scope.get()[0] != scope {
            self.last_scope.set([scope, self.find_innermost_with_names(scope)]);
        }
        self.last_scope.get()[1]
    }

    fn find_innermost_with_names(&self, scope: u32) -> u32 {
        let Some(symbol) = self.enclosing(scope).next() else { return scope };
        let (info, definition) = (self.program.info(symbol), &self.facts.definitions[scope as usize]);
        let differs_from_parent = match self.rules.class_scope {
            ClassScope::Hidden | ClassScope::Constants => false,
            ClassScope::Methods => definition.is_qualified,
            ClassScope::Body => definition.parent().is_some(),
        };
        let adds_names = info.holds_names || info.kind == DefinitionKind::Class;
        if adds_names || differs_from_parent { scope } else { definition.parent().unwrap_or(Node::TOP_LEVEL) }
    }

    /// Looks in `A.B` and then in `A`, for `namespace A.B.C` or `namespace A::B::C`.
    fn in_leading_namespaces(&self, namespace: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        self.leading_namespaces(namespace).iter().find_map(|&scope| self.entered(scope, name, usage))
    }

    /// Those namespaces, the innermost first.
    pub fn leading_namespaces(&self, namespace: Symbol) -> Rc<[Scope]> {
        let find = || {
            let outer = self.program.outer_scope(namespace);
            let (qualifier, own) = self.facts.spelling(namespace.0 - self.own.first_symbol);
            let path: SmallVec<[&str; 8]> =
                qualifier.split('.').chain(own.split(['.', ':'])).filter(|it| !it.is_empty()).collect();
            (1..path.len()).rev().map(|end| outer.descend(path[..end].iter().copied())).collect()
        };
        self.leading.borrow_mut().entry(namespace).or_insert_with(find).clone()
    }

    /// Looks in `a::b` and then in `a`, for this file's `void a::b::f()`.
    fn in_written_namespaces(&self, member: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        let index = member.0 - self.own.first_symbol;
        let outer = self.facts.definitions[index as usize].parent().unwrap_or(Node::TOP_LEVEL);
        let mut paths =
            std::iter::successors(Some(self.facts.spelling(index).0), |path| Some(path.rsplit_once('.')?.0));
        paths.find_map(|path| match self.module(outer, path) {
            Found::Module(namespace) => self.in_scope(namespace, name, usage),
            _ => None,
        })
    }

    /// Looks in the namespaces around the class.
    fn beside(&self, class: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        let outwards = std::iter::successors(self.program.parent(class), |&inner| self.program.parent(inner));
        let mut namespaces =
            outwards.map(|it| self.program.info(it)).take_while(|it| it.kind == DefinitionKind::Namespace);
        namespaces.find_map(|namespace| self.in_scope(namespace.scope, name, usage))
    }

    pub fn at_top_level(&self, name: Name, usage: Option<Usage>) -> Found {
        let own = Scope::of_file(self.source.key);
        self.entered(own, name, usage)
            .or_else(|| self.at_home(name, usage))
            .or_else(|| self.through_wildcards(own, name, usage))
            .or_else(|| self.own.surroundings.iter().find_map(|&scope| self.in_scope(scope, name, usage)))
            .or_else(|| self.modules.root(self.source, name).map(Found::Module))
            .unwrap_or(Found::Outside(name))
    }

    /// Where files include each other, a global name that no included file declares does not hide an imported one.
    fn at_home(&self, name: Name, usage: Option<Usage>) -> Option<Found> {
        let found = self.in_scope(self.own.home, name, usage)?;
        match found {
            Found::Symbol(symbol) if self.rules.overloads && self.modules.includes_files() => {
                let own = Scope::of_file(self.source.key);
                let imported = self.through_wildcards(own, name, usage);
                let is_nearer = |other: Symbol| self.distance(other) < self.distance(symbol);
                if imported.and_then(Found::symbol).is_some_and(is_nearer) { imported } else { Some(found) }
            }
            _ => Some(found),
        }
    }

    /// A member of a module or a class.
    pub fn step(&self, owner: Found, name: Name, usage: Option<Usage>) -> Found {
        match owner {
            Found::Module(module) => {
                let missing = if self.rules.file_modules { Found::Unknown } else { Found::Outside(name) };
                self.exported(module, name, usage).or_else(|| self.in_scope(module, name, usage)).unwrap_or(missing)
            }
            Found::Symbol(first) => self.in_classes(first, name, usage).unwrap_or(Found::Unknown),
            Found::Outside(_) => Found::Outside(name),
            Found::Unknown => Found::Unknown,
        }
    }

    /// Looks in a class and in its namesakes, such as its companion object.
    fn in_classes(&self, first: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        self.program.namesakes(first).find_map(|class| self.in_class(class, name, usage))
    }

    pub fn in_class(&self, class: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        self.program.lineage(class).find_map(|class| self.declared_in(class, name, usage))
    }

    /// Looks among a class's own members. What it imports is seen only from inside it.
    pub fn declared_in(&self, class: Symbol, name: Name, usage: Option<Usage>) -> Option<Found> {
        let info = self.program.info(class);
        if info.file as usize == self.file && !self.facts.imports.is_empty() && self.rules.imports_in_classes {
            return self.in_scope(info.scope, name, usage);
        }
        match self.entered(info.scope, name, usage) {
            // C++'s `using Base::name` may name a constructor, or what the base itself inherits.
            Some(Found::Unknown | Found::Outside(_)) if self.rules.hides_inherited_overloads => None,
            found => found,
        }
    }

    fn in_scope(&self, scope: Scope, name: Name, usage: Option<Usage>) -> Option<Found> {
        self.entered(scope, name, usage).or_else(|| self.through_wildcards(scope, name, usage))
    }

    fn through_wildcards(&self, scope: Scope, name: Name, usage: Option<Usage>) -> Option<Found> {
        let mut search = Search::default();
        self.search_wildcards(scope, name, usage, &mut search).or(search.doubtful)
    }

    fn search_wildcards(&self, scope: Scope, name: Name, usage: Option<Usage>, search: &mut Search) -> Option<Found> {
        let wildcards = self.wildcards(scope)?;
        if search.visited.contains(&scope) {
            return None;
        }
        if search.visited.len() == MOST_WILDCARD_MODULES {
            self.has_met_limit.set(true);
            return None;
        }
        search.visited.push(scope);
        if let Some((mut sources, is_cut_short)) = self.wide_sources(scope, name) {
            let found = sources.find_map(|source| self.offered_by(source, name, usage, search));
            self.has_met_limit.set(self.has_met_limit.get() || (is_cut_short && found.is_none()));
            return found;
        }
        wildcards.iter().map(|&import| self.bound(import)).find_map(|source| {
            self.offered_by(source, name, usage, search).or_else(|| match source {
                Found::Module(module) => self.search_wildcards(module, name, usage, search),
                _ => None,
            })
        })
    }

    /// Looks among the names that a module or a class itself gives to a wildcard import.
    fn offered_by(&self, source: Found, name: Name, usage: Option<Usage>, search: &mut Search) -> Option<Found> {
        match source {
            Found::Module(module) => self.exported(module, name, usage).or_else(|| {
                let found = self.entered(module, name, usage)?;
                if self.rules.exports_locals && !self.is_declared_public(module, name) {
                    search.doubtful.get_or_insert(found);
                    return None;
                }
                Some(found)
            }),
            Found::Symbol(class) => {
                let mut classes = self.program.namesakes(class).flat_map(|class| self.program.lineage(class));
                classes.find_map(|class| self.entered(self.program.info(class).scope, name, usage))
            }
            _ => None,
        }
    }

    fn is_declared_public(&self, module: Scope, name: Name) -> bool {
        let symbol = self.entry(module, name).and_then(|entry| entry.symbol);
        symbol.is_some_and(|symbol| self.program.definition(symbol).visibility == Visibility::Public)
    }

    fn exported(&self, module: Scope, name: Name, usage: Option<Usage>) -> Option<Found> {
        if self.rules.exports_locals { self.entered(module.child(EXPORTS), name, usage) } else { None }
    }

    /// Most scopes lack the name, so that case is kept short enough to be inlined.
    #[inline(always)]
    fn entered(&self, scope: Scope, name: Name, usage: Option<Usage>) -> Option<Found> {
        self.meaning(self.entry(scope, name)?, usage)
    }

    fn meaning(&self, entry: Entry, usage: Option<Usage>) -> Option<Found> {
        let is_called = matches!(usage, Some(Usage::Call | Usage::Macro));
        let module = if is_called { None } else { entry.module.map(Found::Module) };
        let imported = || match self.bound(entry.import?) {
            Found::Symbol(first) => self.pick(first, usage),
            Found::Unknown if module.is_some() || !self.program.imports_settled => None,
            other => Some(other),
        };
        entry.symbol.and_then(|first| self.pick(first, usage)).or_else(imported).or(module)
    }

    /// The namesake that suits the usage best and, of those, is nearest. Overloads are left to the call's arguments.
    fn pick(&self, first: Symbol, usage: Option<Usage>) -> Option<Found> {
        let Some(usage) = usage else { return Some(Found::Symbol(first)) };
        let reachable = self.program.namesakes(first).filter(|&symbol| self.can_reach(symbol));
        let mut ranked = reachable.filter_map(|symbol| Some((self.rank(symbol, usage)?, symbol)));
        let ((mut best_rank, mut best), mut best_distance) = (ranked.next()?, None);
        for (rank, symbol) in ranked {
            let is_type = matches!(self.program.info(symbol).kind, DefinitionKind::Class | DefinitionKind::Type);
            let is_overload = !is_type && usage == Usage::Call;
            if rank < best_rank {
                (best_rank, best, best_distance) = (rank, symbol, None);
            } else if rank == best_rank && !is_overload {
                let distance = self.distance(symbol);
                let least = *best_distance.get_or_insert_with(|| self.distance(best));
                if distance < least || distance == least && self.semantics.is_likelier_variant(self, symbol, best) {
                    (best, best_distance) = (symbol, Some(distance));
                }
            }
        }
        Some(Found::Symbol(best))
    }

    /// What the module path of an import names.
    pub fn module(&self, scope: u32, path: &str) -> Found {
        let (start, rest) = match self.modules.locate(self.source, path) {
            ModulePath::Outside => return Found::Outside(Name::of(path)),
            ModulePath::Under(module, rest) => (Found::Module(module), rest),
            ModulePath::Lexical => {
                let (first, rest) = path.split_once('.').unwrap_or((path, ""));
                (self.visible(scope, Name::of(first), Some(Usage::Type)), rest)
            }
        };
        rest.split('.')
            .filter(|name| !name.is_empty())
            .map(Name::of)
            .fold(start, |owner, name| self.step_of_path(owner, name))
    }

    /// In the path of an import, a module comes before anything else of its name.
    pub fn step_of_path(&self, owner: Found, name: Name) -> Found {
        let entry = if let Found::Module(module) = owner { self.entry(module, name) } else { None };
        let submodule = entry.and_then(|entry| entry.module).map(Found::Module);
        submodule.unwrap_or_else(|| self.step(owner, name, Some(Usage::Type)))
    }

    /// The first of the symbols that share this one's name and scope.
    pub fn first_namesake(&self, symbol: Symbol) -> Symbol {
        let program = self.program;
        let info = program.info(symbol);
        let outer = info.owner.or_else(|| program.parent(symbol)).map(|outer| program.info(outer));
        let scope = outer.map_or(program.file_infos[info.file as usize].home, |outer| outer.scope);
        let is_constructor = self.rules.overloads && program.is_constructor(symbol);
        let entry = self.entry(scope, if is_constructor { CONSTRUCTOR } else { info.name });
        entry.and_then(|entry| entry.symbol).unwrap_or(symbol)
    }
}
