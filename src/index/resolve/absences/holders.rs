//! A module or a type, with all that passes names on to it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Access;
use crate::base::{DefinitionKind, Name, Traits, Usage};
use crate::index::graph::Vertex;
use crate::index::resolve::limits::{MOST_ANCESTORS, MOST_WILDCARD_MODULES};
use crate::index::resolve::names::EXPORTS;
use crate::index::resolve::program::Program;
use crate::index::resolve::value::{Found, Scope, Symbol, ValueKind};
use crate::index::resolve::view::FileView;
use crate::syntax::language::UndefinedRules;

#[derive(Default)]
pub struct Holder {
    /// The same in every revision.
    pub key: u64,
    /// The type, its namesakes and their ancestors. Empty for a module.
    pub classes: Vec<Vertex>,
    /// The files of a module, and then those of the modules that it takes everything from.
    pub files: Vec<Vertex>,
    /// How many of the files are the module's own.
    pub own_files: usize,
    /// It has a supertype from outside the repository, whose members are not known.
    pub has_outside_supertype: bool,
    /// So has one of its subtypes.
    pub has_open_subtype: bool,
    scopes: Vec<Scope>,
    /// The members of the well-known supertypes from outside.
    supplied: Vec<Name>,
    /// Those of the subtypes and of their other ancestors, where a value may have their members too.
    scopes_below: Vec<Scope>,
}

impl Holder {
    pub(super) fn may_have(&self, view: &FileView<'_>, name: Name, usage: Usage, access: Access) -> bool {
        let below = if matches!(access, Access::Qualified | Access::Import) { &[][..] } else { &self.scopes_below };
        self.supplied.contains(&name) || self.scopes.iter().chain(below).any(|&scope| has(view, scope, name, usage))
    }
}

fn has(view: &FileView<'_>, scope: Scope, name: Name, usage: Usage) -> bool {
    let is_mere_field = |symbol| {
        let info = view.program.info(symbol);
        info.kind == DefinitionKind::Variable
            && info.owner.is_some()
            && !info.traits.has(Traits::ENUM_MEMBER)
            && view.program.rules(info.file as usize).separate_methods
    };
    let suits = |first| usage != Usage::Call || !view.program.namesakes(first).all(is_mere_field);
    let entry = view.entry(scope, name);
    entry.is_some_and(|entry| entry.import.is_some() || entry.module.is_some() || entry.symbol.is_some_and(suits))
        || view.entry(scope.child(EXPORTS), name).is_some()
        || view.field(scope, name).is_some()
}

type Made<Key> = RefCell<FxHashMap<Key, Option<Rc<Holder>>>>;

/// Makes each holder once. `None` stands for one of which the tables cannot tell all names.
pub struct Holders<'p> {
    pub(super) program: &'p Program<'p>,
    modules: Made<Scope>,
    /// By the class, and whether its own members count.
    classes: Made<(Symbol, bool)>,
    subtypes: OnceCell<FxHashMap<Symbol, Vec<Symbol>>>,
    /// The file of each module that is written inside one.
    inline_modules: OnceCell<FxHashMap<Scope, u32>>,
}

impl<'p> Holders<'p> {
    pub(super) fn new(program: &'p Program<'p>) -> Self {
        let (modules, classes, subtypes, inline_modules) = Default::default();
        Self { program, modules, classes, subtypes, inline_modules }
    }

    pub(super) fn module(&self, view: &FileView<'_>, module: Scope) -> Option<Rc<Holder>> {
        if !view.rules.file_modules && !view.source.language.grammar().omissions.undefined.closed_packages {
            return None;
        }
        let make = || self.with_wildcards(view, module).filter(|it| it.own_files > 0).map(Rc::new);
        self.modules.borrow_mut().entry(module).or_insert_with(make).clone()
    }

    /// Where modules are not files, a file's imports are in a scope of its own.
    pub(super) fn imports_may_bring(&self, view: &FileView<'_>, name: Name, usage: Usage) -> bool {
        let own = Scope::of_file(view.source.key);
        let make = || self.with_wildcards(view, own).map(Rc::new);
        let imported = self.modules.borrow_mut().entry(own).or_insert_with(make).clone();
        imported.is_none_or(|it| it.may_have(view, name, usage, Access::Bare))
    }

    fn with_wildcards(&self, view: &FileView<'_>, module: Scope) -> Option<Holder> {
        let mut holder = Holder { key: module.bits(), scopes: vec![module], ..Holder::default() };
        holder.files.extend(self.files_of(module));
        holder.own_files = holder.files.len();
        let (mut seen, mut at) = (FxHashSet::from_iter([module]), 0);
        while let Some(&scope) = holder.scopes.get(at) {
            for &import in view.wildcards(scope).unwrap_or_default() {
                match self.program.imports[import as usize] {
                    Found::Module(source) if !seen.insert(source) => {}
                    Found::Module(source) => {
                        let files = self.files_of(source);
                        if files.is_empty() || seen.len() > MOST_WILDCARD_MODULES {
                            return None;
                        }
                        holder.files.extend(files);
                        holder.scopes.push(source);
                    }
                    Found::Symbol(class) => {
                        let class = self.class(class).filter(|it| !it.has_outside_supertype)?;
                        holder.scopes.extend(class.scopes.iter().filter(|&&scope| seen.insert(scope)));
                    }
                    _ => return None,
                }
            }
            at += 1;
        }
        Some(holder)
    }

    fn files_of(&self, module: Scope) -> Vec<Vertex> {
        if let Some(files) = self.program.module_files.get(&module) {
            return files.iter().copied().map(Vertex).collect();
        }
        let inline = self.inline_modules.get_or_init(|| {
            let namespaces = self.program.symbols.iter().filter(|info| info.kind == DefinitionKind::Namespace);
            let closed = namespaces.filter(|info| self.program.rules(info.file as usize).module_hides_outer_names);
            closed.map(|info| (info.scope, info.file)).collect()
        });
        inline.get(&module).copied().map(Vertex).into_iter().collect()
    }

    pub(super) fn class(&self, class: Symbol) -> Option<Rc<Holder>> {
        self.of_class(class, true)
    }

    pub(super) fn supertypes(&self, class: Symbol) -> Option<Rc<Holder>> {
        self.of_class(class, false)
    }

    fn of_class(&self, class: Symbol, with_own: bool) -> Option<Rc<Holder>> {
        let make = || self.with_ancestors(class, with_own).map(Rc::new);
        self.classes.borrow_mut().entry((class, with_own)).or_insert_with(make).clone()
    }

    fn with_ancestors(&self, class: Symbol, with_own: bool) -> Option<Holder> {
        let (program, info) = (self.program, self.program.info(class));
        let view = FileView::new(program, info.file as usize);
        let mut holder = Holder { key: info.scope.bits() ^ u64::from(with_own), ..Holder::default() };
        // A companion object, or an interface that is declared twice.
        let namesakes = program.namesakes(view.lookup().first_namesake(class));
        let namesakes = namesakes.filter(|&other| with_own && other != class);
        for part in std::iter::once(class).chain(namesakes.take(MOST_ANCESTORS)) {
            let is_other_build = (info.kind, program.info(part).kind) == (DefinitionKind::Class, DefinitionKind::Type);
            if program.info(part).kind != info.kind
                && (!is_other_build || program.type_of(part).defined() == Some(class))
            {
                holder.scopes.extend(program.lineage(part).map(|it| program.info(it).scope));
                continue;
            }
            if !program.lineage(part).all(|it| self.lists_its_members(it)) {
                return None;
            }
            holder.has_outside_supertype |= self.has_outside_supertype(part);
            holder.supplied.extend(self.supplied_to(part));
            for symbol in program.lineage(part).skip(usize::from(!with_own)) {
                holder.classes.push(Vertex(program.files.len() as u32 + symbol.0));
                holder.scopes.push(program.info(symbol).scope);
            }
        }
        // A namespace may add to the class of its name.
        holder.scopes.push(program.outer_scope(class).child(info.name));
        if view.source.language.grammar().omissions.undefined.members_of_subtypes {
            let mut seen = FxHashSet::from_iter([class]);
            for &subtype in self.subtypes().get(&class).into_iter().flatten() {
                holder.has_open_subtype |=
                    self.has_outside_supertype(subtype) || self.supplied_to(subtype).next().is_some();
                // What `super` reaches may come from a class that a subtype mixes in.
                let others =
                    program.lineage(subtype).filter(|&it| with_own || program.lineage(it).all(|up| up != class));
                holder.scopes_below.extend(others.filter(|&it| seen.insert(it)).map(|it| program.info(it).scope));
            }
        }
        (!holder.classes.is_empty()).then_some(holder)
    }

    /// A type that is made from another, as in Go's `type A B`, may have that one's members.
    fn lists_its_members(&self, class: Symbol) -> bool {
        let (info, signature) = (self.program.info(class), self.program.signature(class));
        let library = &self.program.rules(info.file as usize).library;
        let is_plain = match self.program.type_of(class).kind {
            ValueKind::Outside(name) => self.is_plain_supertype(class, name) || name == library.string,
            _ => signature.declared.known().is_none(),
        };
        match info.kind {
            DefinitionKind::Class => is_plain && self.program.ancestors(class).len() < MOST_ANCESTORS,
            DefinitionKind::Type => info.holds_names && !self.program.type_of(class).is_known(),
            DefinitionKind::Variable => info.holds_names || info.traits.has(Traits::ENUM_MEMBER),
            _ => false,
        }
    }

    fn has_outside_supertype(&self, class: Symbol) -> bool {
        self.program.ancestors(class).iter().any(|ancestor| match ancestor.kind {
            ValueKind::Defined(_) => false,
            ValueKind::Outside(name) => {
                !self.is_plain_supertype(class, name) && self.known_members(class, name).is_none()
            }
            _ => true,
        })
    }

    fn is_plain_supertype(&self, class: Symbol, name: Name) -> bool {
        self.rules(class).plain_types.contains(&name)
    }

    fn known_members(&self, class: Symbol, supertype: Name) -> Option<&'static [Name]> {
        let known = self.rules(class).known_supertypes.iter().find(|known| known.names.contains(&supertype))?;
        Some(&known.members)
    }

    fn supplied_to(&self, class: Symbol) -> impl Iterator<Item = &Name> {
        let members = self.program.ancestors(class).iter().filter_map(move |ancestor| match ancestor.kind {
            ValueKind::Outside(name) => self.known_members(class, name),
            _ => None,
        });
        members.flatten()
    }

    fn rules(&self, class: Symbol) -> &'static UndefinedRules {
        &self.program.files[self.program.info(class).file as usize].language.grammar().omissions.undefined
    }

    fn subtypes(&self) -> &FxHashMap<Symbol, Vec<Symbol>> {
        self.subtypes.get_or_init(|| {
            let mut subtypes: FxHashMap<Symbol, Vec<Symbol>> = FxHashMap::default();
            for &class in self.program.hierarchy.keys() {
                self.program.lineage(class).skip(1).for_each(|base| subtypes.entry(base).or_default().push(class));
            }
            subtypes
        })
    }
}
