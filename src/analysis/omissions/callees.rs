//! All that a call may mean, whether its arguments fit or not. Where some of it is out of sight, there is no answer.

use super::calls::is_callable;
use super::file::File;
use super::header::{Call, Receiver};
use super::side::{Location, Side};
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, EdgeKind, Vertex};

pub enum Callee {
    /// The likeliest first. A class stands for its primary constructor.
    Functions(Vec<Vertex>),
    /// A class that has only the constructor which the language gives it.
    Implied(Vertex),
}

/// The callees of one file's calls.
pub struct Callees<'c, 's> {
    pub side: &'c Side<'s>,
    pub file: Vertex,
    pub read: &'c File,
}

impl Callees<'_, '_> {
    pub fn of(&self, call: &Call) -> Option<Callee> {
        let side = self.side;
        if self.read.grammar.syntax.preprocessor && call.callee.is_some_and(|name| side.has_macro(name)) {
            return None;
        }
        let linked = self.called(call.line, call.callee);
        if call.is_new {
            return self.constructed(call);
        }
        if linked.is_empty() {
            return self.constructed(call).or_else(|| self.unlinked(call));
        }
        if linked.iter().any(|&it| self.class_of_constructor(it).is_some())
            && call.callee.is_some_and(|name| !side.types_named(name).is_empty())
        {
            return self.constructed(call);
        }
        let mut functions = linked.clone();
        for function in linked {
            functions.extend(self.overloads(side.parent(function)?, side.name(function))?);
        }
        self.all_plain(functions)
    }

    fn calls_at(&self, line: u32) -> impl Iterator<Item = Vertex> {
        let links = self.side.links_at(Location { file: self.file, line });
        links.iter().filter(|link| link.kind == EdgeKind::Calls).map(|link| link.to)
    }

    /// What the line calls by that name.
    pub fn called(&self, line: u32, name: Option<Name>) -> Vec<Vertex> {
        self.calls_at(line).filter(|&it| Some(Name::of(self.side.name(it))) == name).collect()
    }

    /// The members of that name, with those that a call on the parent may run in their place.
    fn overloads(&self, parent: Vertex, name: &str) -> Option<Vec<Vertex>> {
        let (side, grammar) = (self.side, self.read.grammar);
        let mut owners = vec![parent];
        if let Some(class) = side.declared(parent).filter(|it| it.definition.kind == DefinitionKind::Class) {
            if grammar.resolution.overloads {
                // A record has a method for each parameter, and a tool may write another part of a class.
                let may_have_more = side.may_hide_member(parent, name)
                    || class.header().has_word(name)
                    || class.definition.traits.has(Traits::PARTIAL)
                    || class.hooks().implies_method(class.header(), name)
                    || class.rules().root_methods.iter().any(|it| it == name);
                if may_have_more {
                    return None;
                }
                owners.extend(side.hierarchy(parent, Direction::Forward));
            }
            if grammar.omissions.late_binding && !grammar.definitions.constructors.iter().any(|it| it == name) {
                // A subclass may get the method from another of its supertypes, too.
                let subclasses = side.hierarchy(parent, Direction::Backward).into_iter().filter(|&it| it != parent);
                let ancestors = side.hierarchy(parent, Direction::Forward);
                owners.extend(
                    subclasses
                        .flat_map(|it| side.hierarchy(it, Direction::Forward))
                        .filter(|it| !ancestors.contains(it)),
                );
            }
        }
        Some(owners.into_iter().flat_map(|owner| side.members_named(owner, name)).collect())
    }

    /// No answer if one of them is no function, or may have been replaced.
    fn all_plain(&self, functions: Vec<Vertex>) -> Option<Callee> {
        let is_plain = |&function: &Vertex| {
            self.side.declared(function).is_some_and(|it| {
                let may_be_rebound =
                    it.rules().late_binding && it.file.unseen.contains_key(&Name::of(&it.definition.name));
                let is_accessor = it.definition.traits.has(Traits::GETTER | Traits::SETTER | Traits::MACRO_HEADED);
                is_callable(&it) && it.rules().argument_counts && !is_accessor && !may_be_rebound
            })
        };
        (!functions.is_empty() && functions.iter().all(is_plain)).then_some(Callee::Functions(functions))
    }

    fn class_of_constructor(&self, vertex: Vertex) -> Option<Vertex> {
        match self.side.definition(vertex)? {
            class if class.kind == DefinitionKind::Class => Some(vertex),
            function if function.traits.has(Traits::CONSTRUCTOR) => self.side.parent(vertex),
            _ => None,
        }
    }

    /// The constructors of the class that the call names, or that it delegates to.
    fn constructed(&self, call: &Call) -> Option<Callee> {
        let side = self.side;
        let mut owners: Vec<_> = self.calls_at(call.line).filter_map(|it| self.class_of_constructor(it)).collect();
        owners.dedup();
        let class = match call.callee {
            Some(name) => side.class_known_to(self.file, name).or_else(|| {
                // An inherited constructor leaves no edge to the class that is named.
                let [only] = side.types_named(name)[..] else { return None };
                Some(only)
            })?,
            None if owners.len() == 1 && self.read.calls_on(call.line).count() == 1 => owners[0],
            None => return None,
        };
        let (declared, ancestors) = (side.declared(class)?, side.hierarchy(class, Direction::Forward));
        let (rules, hooks) = (declared.rules(), declared.hooks());
        let is_open = (declared.definition.traits.has(Traits::PARTIAL) && !rules.open_classes)
            || declared.file.has_generated_members
            || side.types_named(Name::of(side.name(class))).iter().any(|&it| hooks.has_factory(side, it));
        if !owners.iter().any(|owner| ancestors.contains(owner)) || !rules.argument_counts || is_open {
            return None;
        }
        if hooks.may_take_other_arguments(&declared, call) {
            return None;
        }
        let constructors = |class: Vertex| {
            let names = declared.file.grammar.definitions.constructors.iter().map(|it| &**it).chain([side.name(class)]);
            let namesakes = names.flat_map(move |name| side.members_named(class, name));
            namesakes.filter(|&it| side.definition(it).is_some_and(|it| it.traits.has(Traits::CONSTRUCTOR)))
        };
        let mut own = Vec::from_iter(declared.header().has_parameters.then_some(class));
        own.extend(constructors(class));
        if !own.is_empty() {
            // Where the body of a class is its constructor, that one stays beside the others.
            let has_bare_primary = self.read.grammar.resolution.primary_constructors && call.arguments.is_empty();
            return (!has_bare_primary || declared.header().has_parameters).then_some(Callee::Functions(own));
        }
        if declared.has_overloads() {
            return rules.default_constructor.then_some(Callee::Implied(class));
        }
        // The class inherits its constructor, if it has one.
        let is_opaque = |&it: &Vertex| side.declared(it).is_none_or(|it| hooks.may_take_other_arguments(&it, call));
        if !rules.default_constructor || side.may_hide_member(class, "") || ancestors.iter().any(is_opaque) {
            return None;
        }
        let takes_fields = |&it: &Vertex| side.declared(it).is_some_and(|it| hooks.takes_its_fields(it.header()));
        let inherited: Vec<_> = self
            .calls_at(call.line)
            .filter(|&it| ancestors.iter().any(|&class| constructors(class).any(|other| other == it)))
            .collect();
        match (inherited.is_empty(), ancestors.iter().any(takes_fields)) {
            (true, _) => {
                ancestors.iter().all(|&it| constructors(it).next().is_none()).then_some(Callee::Implied(class))
            }
            (false, false) => self.all_plain(inherited),
            (false, true) => None,
        }
    }

    /// Where methods have overloads, a call that fits none of them has no edge, so its receiver must tell the class.
    fn unlinked(&self, call: &Call) -> Option<Callee> {
        let (side, name) = (self.side, call.callee?);
        if !self.read.grammar.resolution.overloads || self.read.grammar.resolution.bare_calls {
            return None;
        }
        let classes = match call.receiver {
            Receiver::Absent => self.classes_around(call).chain(self.imported_from(name)).collect(),
            Receiver::This => Vec::from_iter(self.classes_around(call).next()),
            Receiver::Typed(class) | Receiver::Named(class) => vec![side.class_known_to(self.file, class)?],
            Receiver::ResultOf(line, function) => {
                let &[function] = &self.called(line, Some(function))[..] else { return None };
                match self.class_of_constructor(function) {
                    Some(class) => vec![class],
                    None => vec![
                        side.class_known_to(side.graph.file_of(function), side.declared(function)?.header().result?)?,
                    ],
                }
            }
            Receiver::Value | Receiver::Unknown => return None,
        };
        let spelling = self.read.spelling(call.line, name)?;
        for class in classes {
            let functions = self.overloads(class, spelling)?;
            if !functions.is_empty() {
                return self.all_plain(functions);
            }
        }
        None
    }

    /// From the innermost outwards.
    fn classes_around(&self, call: &Call) -> impl Iterator<Item = Vertex> {
        let first = self.side.graph.definitions_in(self.file).next();
        let is_in_definition = (call.scope as usize) < self.read.headers.len();
        let scope = if is_in_definition { first.map(|first| Vertex(first.0 + call.scope)) } else { None };
        let around = std::iter::successors(scope, |&inner| self.side.parent(inner));
        around.filter(|&it| self.side.is_kind(it, DefinitionKind::Class))
    }

    /// The class from which the file imports a member of that name, if there is just one.
    fn imported_from(&self, name: Name) -> Option<Vertex> {
        if self.read.unseen.get(&name) != Some(&1) {
            return None;
        }
        let links = self.side.links_to_name(self.file, name);
        self.side.parent(links.iter().find(|link| link.kind == EdgeKind::Imports)?.to)
    }
}
