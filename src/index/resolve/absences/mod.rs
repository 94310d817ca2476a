//! The names that a file looks for in a module or a type of the repository, and that are not there. The graph keeps no
//! trace of them, so they are found on request, for one file at a time.
//!
//! An absence is what the tables say. Whether a macro or a dynamic feature supplies the name is for the caller to judge.

mod holders;
mod receivers;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Resolution;
use super::bodies::Bodies;
use super::modules::ModulePath;
use super::value::{Found, Symbol, Value, ValueKind};
use super::view::{Evaluator, FileView};
use crate::base::{Binding, DefinitionKind, Expression, Import, Name, Node, NodeId, Traits, Usage};
use crate::syntax::language::{ClassScope, Overriding};
pub use holders::{Holder, Holders};

#[derive(Clone)]
pub struct Absence {
    /// For an import, this may be where its statement starts.
    pub line: u32,
    pub name: Name,
    pub usage: Usage,
    pub access: Access,
    /// Where it was looked for, the innermost first. Only a bare name has several.
    pub holders: Vec<Rc<Holder>>,
}

/// How a name is reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Bare,
    /// A bare name that a member follows, so it may be that of a package.
    PathStart,
    Import,
    /// In the list of what the file exports.
    Export,
    /// A module along the path of an import.
    ImportPath,
    /// Through the name of a module or a type.
    Qualified,
    /// Through `this` or `self`.
    Own,
    /// Through `super`, or by a method that says that it overrides.
    Inherited,
    /// Through a value whose type is written down.
    Declared,
    /// Through a value whose type is inferred, and may be wrong.
    Inferred,
}

/// A use that leaves no node, which the caller has read off the tokens.
pub enum Question {
    /// A key in a literal of the type that has this line and name.
    Key { line: u32, name: Name, literal: (u32, Name) },
    /// A name that the file's module is said to have.
    Export { line: u32, name: Name },
    /// A method that must override another, by its index among the file's definitions.
    Override(u32),
}

impl Resolution<'_> {
    pub fn holders(&self) -> Holders<'_> {
        Holders::new(&self.program)
    }
}

impl<'p> Holders<'p> {
    pub fn outside_imports(&self, file: usize) -> impl Iterator<Item = &'p Import> {
        let bound = &self.program.imports[self.program.file_infos[file].first_import as usize..];
        let imports = self.program.files[file].facts.imports.iter().zip(bound);
        imports.filter(|(_, found)| matches!(found, Found::Outside(_))).map(|(import, _)| import)
    }

    pub fn absences(&self, file: usize, bodies: &Bodies, questions: &[Question]) -> Vec<Absence> {
        let view = &FileView::new(self.program, file);
        let mut search =
            Search { holders: self, view, evaluator: Evaluator::of(view, &bodies.code), found: Vec::new() };
        view.facts.imports.iter().for_each(|import| search.import(import));
        let mut starts_path = vec![false; bodies.code.nodes.len()];
        for node in &bodies.code.nodes {
            if let Expression::Member(owner, ..) = node.expression {
                starts_path[owner.0 as usize] = true;
            }
        }
        let mut types = FxHashMap::default();
        for (index, node) in bodies.code.nodes.iter().enumerate() {
            let id = NodeId(index as u32);
            search.node(id, starts_path[index]);
            match node.expression {
                Expression::Name(name, Usage::Type) | Expression::Member(_, name, Usage::Type) => {
                    // Two different types of one name on a line cannot be told apart.
                    let known = types.entry((node.line, name)).or_insert(id);
                    if search.evaluator.value(*known).kind != search.evaluator.value(id).kind {
                        *known = NodeId::UNKNOWN;
                    }
                }
                Expression::OwnType => {
                    types
                        .extend(view.source.language.grammar().references.own_type.map(|name| ((node.line, name), id)));
                }
                _ => {}
            }
        }
        questions.iter().for_each(|question| search.answer(question, &types));
        search.found
    }
}

struct Search<'a> {
    holders: &'a Holders<'a>,
    view: &'a FileView<'a>,
    evaluator: Evaluator<'a>,
    found: Vec<Absence>,
}

impl Search<'_> {
    /// Notes an absence, unless one of the holders may have the name. `None` stands for one that cannot be seen into.
    fn require(&mut self, (line, name, usage): (u32, Name, Usage), access: Access, holders: Vec<Option<Rc<Holder>>>) {
        let Some(holders) = holders.into_iter().collect::<Option<Vec<_>>>() else { return };
        let rules = &self.view.source.language.grammar().omissions.undefined;
        let is_supplied = rules.supplied_members.contains(&name) && holders.iter().any(|it| !it.classes.is_empty());
        if !is_supplied && !holders.iter().any(|holder| holder.may_have(self.view, name, usage, access)) {
            self.found.push(Absence { line, name, usage, access, holders });
        }
    }

    fn holder(&self, found: Found) -> Option<Rc<Holder>> {
        match found {
            Found::Module(module) => self.holders.module(self.view, module),
            Found::Symbol(class) => self.holders.class(class),
            _ => None,
        }
    }

    fn import(&mut self, import: &Import) {
        let (view, scope) = (self.view, import.scope.unwrap_or(Node::TOP_LEVEL));
        let member = match &import.binding {
            Binding::File => return,
            Binding::Member { name, alias } if &**name != "default" && &**alias != Import::WHOLE_MODULE => Some(name),
            _ => None,
        };
        if import.module.is_empty() {
            if let Some(name) = member.filter(|_| view.rules.exports_locals) {
                let own = self.holder(Found::Module(view.own.home));
                self.require((import.line, Name::of(name), Usage::Value), Access::Export, vec![own]);
            }
            return;
        }
        let (mut owner, rest) = match view.modules.locate(view.source, &import.module) {
            ModulePath::Outside => return,
            ModulePath::Under(module, rest) => (Found::Module(module), rest),
            ModulePath::Lexical => {
                let (first, rest) = import.module.split_once('.').unwrap_or((&import.module, ""));
                (view.lookup().visible(scope, Name::of(first), Some(Usage::Type)), rest)
            }
        };
        for name in rest.split('.').filter(|name| !name.is_empty()).map(Name::of) {
            let next = view.lookup().step_of_path(owner, name);
            if view.rules.file_modules && next == Found::Unknown {
                self.require((import.line, name, Usage::Type), Access::ImportPath, vec![self.holder(owner)]);
            }
            owner = next;
        }
        if let Some(name) = member.filter(|name| &***name != "self") {
            self.require((import.line, Name::of(name), Usage::Value), Access::Import, vec![self.holder(owner)]);
        }
    }

    fn node(&mut self, id: NodeId, starts_path: bool) {
        let node = self.evaluator.node(id);
        // Evaluating from first to last keeps the recursion shallow.
        let kind = self.evaluator.own_value(id).kind;
        if matches!(kind, ValueKind::Defined(_) | ValueKind::Function { .. } | ValueKind::Module(_)) {
            return;
        }
        match node.expression {
            Expression::Name(_, Usage::Macro) | Expression::Member(_, _, Usage::Macro) => {}
            Expression::Name(name, usage) => {
                self.bare(node, name, usage, if starts_path { Access::PathStart } else { Access::Bare });
            }
            Expression::Member(owner, name, usage) => self.member(owner, (node.line, name, usage)),
            Expression::Label(subject, name)
                if self.view.lookup().visible(node.scope, name, None).symbol().is_none() =>
            {
                self.member(subject, (node.line, name, Usage::Value));
            }
            _ => {}
        }
    }

    fn bare(&mut self, node: &Node, name: Name, usage: Usage, access: Access) {
        let view = self.view;
        let built_ins = &view.source.language.grammar().omissions.undefined.built_ins;
        if built_ins.is_empty() || built_ins.contains(&name) {
            return;
        }
        let is_import = |scope| view.entry(scope, name).is_some();
        let mut holders = Vec::new();
        let mut home = view.own.home;
        for outer in view.enclosing(node.scope) {
            let info = view.program.info(outer);
            match info.kind {
                DefinitionKind::Class if view.rules.class_scope == ClassScope::Methods => {
                    holders.push(self.holders.class(outer));
                }
                DefinitionKind::Namespace if view.rules.module_hides_outer_names => {
                    home = info.scope;
                    break;
                }
                _ if is_import(info.scope) || view.wildcards(info.scope).is_some() => return,
                _ => {}
            }
        }
        // Where methods are separate and classes are scopes, a package holds nothing that can be called.
        if holders.is_empty() || usage != Usage::Call {
            holders.push(self.holders.module(view, home));
        }
        let is_imported = self.holders.imports_may_bring(view, name, usage);
        if !is_imported && view.lookup().visible(node.scope, name, Some(usage)) == Found::Outside(name) {
            self.require((node.line, name, usage), access, holders);
        }
    }

    fn member(&mut self, owner: NodeId, wanted: (u32, Name, Usage)) {
        let (view, node) = (self.view, self.evaluator.node(owner));
        if node.expression == Expression::Super {
            let class = view.members().this(node.scope).defined();
            return self.require(wanted, Access::Inherited, vec![class.and_then(|it| self.holders.supertypes(it))]);
        }
        let value = self.evaluator.value(owner);
        let access = receivers::access(&mut self.evaluator, owner);
        match value.kind {
            ValueKind::Module(module) => self.require(wanted, access, vec![self.holders.module(view, module)]),
            ValueKind::Defined(class) if !self.dereferences(&value, class) => {
                self.require(wanted, access, vec![self.holders.class(class)]);
            }
            _ => {}
        }
    }

    fn dereferences(&self, value: &Value, class: Symbol) -> bool {
        let method = self.view.rules.library.dereference;
        !value.is_type && method.is_some_and(|name| self.view.lookup().in_class(class, name, None).is_some())
    }

    fn answer(&mut self, question: &Question, types: &FxHashMap<(u32, Name), NodeId>) {
        let (view, program) = (self.view, self.view.program);
        match *question {
            Question::Key { line, name, literal } => {
                let class = types.get(&literal).and_then(|&node| self.evaluator.value(node).defined());
                let holder = class.and_then(|class| self.holders.class(class));
                self.require((line, name, Usage::Value), Access::Declared, vec![holder]);
            }
            Question::Export { line, name } => {
                self.require(
                    (line, name, Usage::Value),
                    Access::Export,
                    vec![self.holders.module(view, view.own.home)],
                );
            }
            Question::Override(index) => {
                let method = program.symbol(view.file, index);
                let Some(parent) = program.parent(method) else { return };
                let holder = match program.info(parent).kind {
                    _ if program.info(method).traits.has(Traits::ENCLOSED) => None,
                    DefinitionKind::Class if view.rules.overriding == Overriding::Inheritance => {
                        self.holders.supertypes(parent)
                    }
                    DefinitionKind::Extension => {
                        let implemented = Evaluator::new(view).values(program.signature(parent).supertypes);
                        implemented.first().and_then(Value::defined).and_then(|it| self.holders.class(it))
                    }
                    _ => None,
                };
                let item = program.definition(method);
                // A record's component has an accessor that can be overridden.
                if view.field(program.info(parent).scope, item.name).is_none() {
                    self.require((item.line, item.name, Usage::Call), Access::Inherited, vec![holder]);
                }
            }
        }
    }
}
