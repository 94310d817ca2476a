//! Finds the properties and methods of a value, in the repository and in the library.

use super::Site;
use super::library::{self, Sort};
use super::methods::{Argument, Arguments, Call, Method};
use super::overloads::Choice;
use super::types::{OBJECT, Types, not_null, outside, unnamed};
use crate::base::{Name, Traits, Usage, Visibility};
use crate::index::resolve::limits::MOST_OVERLOADS;
use crate::index::resolve::names::CONSTRUCTOR;
use crate::index::resolve::value::{Found, Symbol, Value, ValueKind};

pub const INDEXER: Name = Name::constant("this");

/// Which methods a call can reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Static,
    Instance,
    Both,
}

impl Reach {
    fn covers(self, is_static: bool) -> bool {
        self == Self::Both || is_static == (self == Self::Static)
    }
}

/// Methods that compete with each other. One that applies hides those of all later tiers.
pub type Tiers<'a> = Vec<Vec<Method<'a>>>;

impl<'a> Site<'a> {
    /// `owner.name`, where that is not called.
    pub fn property(&self, owner: &Value, name: Name) -> Option<Value> {
        const VALUE: Name = Name::constant("Value");
        const HAS_VALUE: Name = Name::constant("HasValue");
        if owner.may_be_null() && matches!(name, VALUE | HAS_VALUE) && self.is_nullable(owner) {
            return Some(if name == VALUE {
                not_null(owner.clone())
            } else {
                outside(const { Name::constant("bool") })
            });
        }
        match owner.kind {
            ValueKind::Tuple => part_named(owner, name),
            ValueKind::Defined(class) => self.members().member_of_class(owner, class, name, Usage::Value),
            ValueKind::Parameter { .. } => {
                let classes = self.above(owner, &|it| it.defined().is_some());
                classes.iter().find_map(|it| self.members().member_of_class(it, it.defined()?, name, Usage::Value))
            }
            _ if owner.is_type && self.sort(owner) == Some(Sort::Enum) => Some(owner.clone().instance()),
            _ => None,
        }
        .or_else(|| self.property_of_library(owner, name))
    }

    pub fn property_of_library(&self, owner: &Value, name: Name) -> Option<Value> {
        let member = |holder: &Value| library::type_of(holder)?.members(name).next();
        let holder = self.above(owner, &|it| member(it).is_some()).into_iter().next()?;
        Some(match member(&holder)? {
            method if method.is_method => Value::generic(ValueKind::OutsideMethod(name), [owner.clone()]),
            property => self.substitute(&property.result, &self.arguments_of(&holder)),
        })
    }

    /// The methods of this name that the owner has, those of subtypes before those of their supertypes.
    pub fn methods(&self, owner: &Value, name: Name, reach: Reach) -> Tiers<'a> {
        let has_name = |holder: &Value| match holder.defined() {
            Some(class) => self.entry(self.program.info(class).scope, name).is_some(),
            None => library::type_of(holder).is_some_and(|known| known.members(name).next().is_some()),
        };
        // A class does not inherit the members of its interfaces.
        let sees_interfaces = matches!(self.sort(owner), None | Some(Sort::Interface));
        let mut holders =
            self.above(owner, &|it| has_name(it) && (sees_interfaces || self.sort(it) != Some(Sort::Interface)));
        holders.extend(Some(outside(OBJECT)).filter(|root| has_name(root) && !holders.contains(root)));
        if let [only] = &holders[..] {
            let all = self.declared_methods(only, name, reach);
            return if all.is_empty() { Tiers::new() } else { vec![all] };
        }
        // An override counts as a method of the class that first declared it.
        let mut found: Vec<(usize, Method<'a>)> = Vec::new();
        for (place, holder) in holders.iter().enumerate() {
            let nearer = found.len();
            for method in self.declared_methods(holder, name, reach) {
                let mut overrides =
                    found[..nearer].iter_mut().filter(|(_, own)| self.has_same_signature(own, &method)).peekable();
                if overrides.peek().is_some() {
                    overrides.for_each(|(declared, _)| *declared = place);
                } else {
                    found.push((place, method));
                }
            }
        }
        let subtypes = |holder: &Value| {
            let is_below =
                |other: &&Value| holder.kind == ValueKind::Outside(OBJECT) || !self.viewed_as(other, holder).is_empty();
            holders.iter().filter(|&other| other != holder).filter(is_below).count()
        };
        let mut tiers: Tiers<'a> = vec![Vec::new(); holders.len()];
        let depths: Vec<usize> = holders.iter().map(subtypes).collect();
        found.into_iter().for_each(|(place, method)| tiers[depths[place]].push(method));
        tiers.retain(|tier| !tier.is_empty());
        tiers
    }

    fn declared_methods(&self, holder: &Value, name: Name, reach: Reach) -> Vec<Method<'a>> {
        let Some(class) = holder.defined() else {
            let outer = self.arguments_of(holder);
            let members = library::type_of(holder).into_iter().flat_map(|known| known.members(name));
            let reached = members.filter(|member| member.is_method && reach.covers(member.is_static));
            return reached.map(|member| Method::of_library(member, outer.clone())).collect();
        };
        let first = self.entry(self.program.info(class).scope, name).and_then(|entry| entry.symbol);
        let is_reached = |&method: &Symbol| {
            let traits = self.program.info(method).traits;
            self.program.is_function(method)
                && (name == INDEXER || !traits.has(Traits::GETTER))
                && reach.covers(traits.has(Traits::STATIC | Traits::EXTENSION_METHOD))
                && self.is_accessible(method)
        };
        let method = |method: Symbol| {
            // Each part of a partial class has type parameters of its own.
            let part = ValueKind::Defined(self.program.info(method).owner.unwrap_or(class));
            self.method(method, self.arguments_of(&holder.with_kind(part)))
        };
        let all = first.into_iter().flat_map(|first| self.program.namesakes(first));
        all.take(MOST_OVERLOADS + 1).filter(is_reached).map(method).collect()
    }

    pub fn is_accessible(&self, member: Symbol) -> bool {
        let Some(class) = self.program.info(member).owner else { return true };
        // The visibility is that of the first modifier, so a `private` member may be `private protected`.
        let is_open = match self.program.definition(member).visibility {
            Visibility::Private => false,
            Visibility::Protected => self.program.info(member).traits.has(Traits::ALSO_INTERNAL),
            Visibility::Internal | Visibility::Public => true,
        };
        is_open || self.is_inside(class) || self.inherits(class)
    }

    fn inherits(&self, class: Symbol) -> bool {
        self.enclosing(self.scope).any(|outer| self.program.lineage(outer).any(|it| self.program.is_same(it, class)))
    }

    pub fn constructors(&self, object: &Value) -> Vec<Method<'a>> {
        let Some(class) = object.defined() else {
            return self.declared_methods(object, const { Name::constant("new") }, Reach::Both);
        };
        let mut all = self.declared_methods(object, CONSTRUCTOR, Reach::Instance);
        if self.program.info(class).parameters > 0 {
            let primary = self.method(class, self.arguments_of(object));
            all.push(Method { variables: Default::default(), ..primary });
        }
        all
    }

    pub fn choose(&self, tiers: &[Vec<Method<'a>>], call: Call<'_>) -> Choice<'a> {
        let mut choice = Choice::default();
        tiers.iter().for_each(|tier| self.weigh(&mut choice, tier, call));
        choice
    }

    /// What the method gives for arguments of these types, if it takes them.
    pub fn result_of(&self, tiers: &[Vec<Method<'a>>], types: &[Value]) -> Option<Value> {
        let arguments: Arguments = types.iter().cloned().map(Argument::of).collect();
        let best = self.choose(tiers, Call { type_arguments: &[], arguments: &arguments }).best;
        (!best.is_empty()).then(|| self.agreed(best.into_iter().map(|fit| fit.result)))
    }

    /// What a method's name stands for without a call.
    pub fn methods_of_group(&self, group: &Value) -> Tiers<'a> {
        match group.kind {
            ValueKind::OutsideMethod(name) => self.methods(&group.argument(0), name, Reach::Both),
            ValueKind::Function { first, receiver: Some(class) } => {
                self.methods(&group.with_kind(ValueKind::Defined(class)), self.program.info(first).name, Reach::Both)
            }
            ValueKind::Function { first, .. } => vec![self.functions_from(first)],
            _ => Tiers::new(),
        }
    }

    /// What one of those gives for arguments of these types. What cannot be told is unknown.
    pub fn result_of_group(&self, group: &Value, types: &Types) -> Option<Value> {
        let tiers = self.methods_of_group(group);
        // Its type arguments may be written out, and a delegate's parameters may be `out`.
        let is_vague = |method: &Method<'_>| {
            method.parameters.len() == types.len()
                && (!method.variables.is_empty() || method.parameters.iter().any(|it| it.is_reference))
        };
        let vague = || (tiers.is_empty() || tiers.iter().flatten().any(is_vague)).then_some(Value::UNKNOWN);
        self.result_of(&tiers, types).or_else(vague)
    }

    /// A local function, and its namesakes in other blocks.
    pub fn functions_from(&self, first: Symbol) -> Vec<Method<'a>> {
        let all = self.program.namesakes(first).take(MOST_OVERLOADS + 1);
        all.filter(|&it| self.program.is_function(it)).map(|it| self.method(it, Default::default())).collect()
    }

    pub fn local_function(&self, around: Symbol, name: Name) -> Option<Symbol> {
        let found = self.lookup().in_definition(around, self.scope, name, Some(Usage::Call));
        found.and_then(Found::symbol).filter(|&function| self.program.is_function(function))
    }
}

/// `pair.Left` or `pair.Item1`
fn part_named(tuple: &Value, name: Name) -> Option<Value> {
    let parts = tuple.arguments();
    let named = parts.iter().find(|part| part.kind == ValueKind::Field(name));
    let numbered = || (1..).zip(parts).find(|(number, _)| Name::of(&format!("Item{number}")) == name).map(|it| it.1);
    named.or_else(numbered).map(unnamed).cloned()
}
