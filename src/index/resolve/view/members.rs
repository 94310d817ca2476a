//! Turns symbols and members into values.

use super::FileView;
use crate::base::{DefinitionKind, Name, Traits, Usage};
use crate::index::resolve::names::static_name;
use crate::index::resolve::value::{Found, Symbol, Value, ValueKind};
use crate::syntax::language::ClassScope;

/// Bounds the way through type parameters and dereferences, which may go round in a circle.
const MOST_STEPS: u32 = 4;
/// How many later assignments to a variable are compared with its first.
const MOST_ASSIGNMENTS: usize = 16;

#[derive(Clone, Copy)]
pub struct Members<'a>(pub(super) &'a FileView<'a>);

impl Members<'_> {
    /// The value of a bare name in the code of the definition `scope`.
    pub fn bare_name(&self, scope: u32, name: Name, usage: Usage) -> Value {
        let nested = self.enclosing(scope).find_map(|symbol| self.name_in(symbol, scope, name, usage));
        nested.unwrap_or_else(|| self.value_of(self.lookup().at_top_level(name, Some(usage)), usage))
    }

    fn name_in(&self, symbol: Symbol, scope: u32, name: Name, usage: Usage) -> Option<Value> {
        let info = self.program.info(symbol);
        if self.rules.class_scope == ClassScope::Methods && info.kind == DefinitionKind::Class {
            let distant = || Some(self.value_of(self.lookup().in_distant_owner(symbol, name, Some(usage))?, usage));
            return self.member_of_class(&self.program.own_value(symbol), symbol, name, usage).or_else(distant);
        }
        Some(self.value_of(self.lookup().in_definition(symbol, scope, name, Some(usage))?, usage))
    }

    pub fn value_of(&self, found: Found, usage: Usage) -> Value {
        match found {
            Found::Symbol(symbol) => self.symbol_value(symbol, usage, None),
            Found::Module(scope) => Value::of(ValueKind::Module(scope)),
            Found::Outside(name) if usage == Usage::Type => Value::of(ValueKind::Outside(name)).into_type(),
            Found::Outside(name) if self.rules.library.wrappers.contains(&name) => {
                Value::of(ValueKind::OutsideMethod(name))
            }
            Found::Outside(_) => Value::EXTERNAL,
            Found::Unknown => Value::UNKNOWN,
        }
    }

    fn symbol_value(&self, symbol: Symbol, usage: Usage, receiver: Option<&Value>) -> Value {
        let info = self.program.info(symbol);
        let declared = self.program.type_of(symbol);
        match info.kind {
            DefinitionKind::Class if info.traits.has(Traits::SINGLETON) => Value::of(ValueKind::Defined(symbol)),
            DefinitionKind::Class => Value::of(ValueKind::Defined(symbol)).into_type(),
            DefinitionKind::Variable if self.is_rebound(symbol) => Value::UNKNOWN,
            DefinitionKind::Type if self.rules.delegates => Value::of(ValueKind::Defined(symbol)).into_type(),
            // TypeScript's `type Name = { ... }`
            DefinitionKind::Type if info.holds_names && !declared.is_known() => {
                Value::of(ValueKind::Defined(symbol)).into_type()
            }
            DefinitionKind::Type => self.seen_through(receiver, symbol, declared).into_type(),
            DefinitionKind::Variable if info.traits.has(Traits::ENUM_MEMBER) && usage == Usage::Type => {
                Value::of(ValueKind::Defined(symbol)).into_type()
            }
            DefinitionKind::Variable if !(info.traits.has(Traits::ENUM_MEMBER) && usage == Usage::Call) => {
                if info.holds_names && !matches!(declared.kind, ValueKind::Defined(_)) {
                    return Value::of(ValueKind::Defined(symbol));
                }
                self.seen_through(receiver, symbol, declared)
            }
            _ if info.traits.has(Traits::GETTER) => self.seen_through(receiver, symbol, declared),
            _ => {
                let kind = ValueKind::Function { first: symbol, receiver: receiver.and_then(Value::defined) };
                receiver.map_or(Value::of(kind), |receiver| receiver.with_kind(kind))
            }
        }
    }

    /// Whether a later assignment gives an untyped variable something else from the repository.
    fn is_rebound(&self, variable: Symbol) -> bool {
        let kind = |symbol: Symbol| self.program.type_of(symbol).kind;
        let differs = |later| {
            matches!(kind(later), ValueKind::Defined(_) | ValueKind::Function { .. }) && kind(later) != kind(variable)
        };
        self.rules.later_definition_wins
            && self.program.namesakes(variable).skip(1).take(MOST_ASSIGNMENTS).any(differs)
            && self.program.signature(variable).declared.known().is_none()
    }

    pub fn member(&self, owner: &Value, name: Name, usage: Usage) -> Value {
        self.bounded_member(owner, name, usage, MOST_STEPS)
    }

    fn bounded_member(&self, owner: &Value, name: Name, usage: Usage, steps: u32) -> Value {
        match owner.kind {
            _ if steps == 0 => Value::UNKNOWN,
            ValueKind::Module(module) => {
                self.value_of(self.lookup().step(Found::Module(module), name, Some(usage)), usage)
            }
            ValueKind::Defined(class) if usage == Usage::Call && self.rules.separate_static_methods => {
                self.static_or_instance_method(owner, class, name)
            }
            ValueKind::Defined(class) => self
                .member_of_class(owner, class, name, usage)
                .filter(|member| member.is_known() || !self.rules.computed_types)
                .or_else(|| self.member_of_target(owner, name, usage, steps))
                .or_else(|| self.merged_member(owner, name, usage, steps))
                .or_else(|| self.semantics.undeclared_member(self, owner, class, name, usage))
                .unwrap_or_else(|| self.missing_member(owner, name, usage)),
            ValueKind::Function { first, .. } => {
                let own = self.value_of(self.lookup().step(Found::Symbol(first), name, Some(usage)), usage);
                if own.is_known() { own } else { self.merged_member(owner, name, usage, steps).unwrap_or(own) }
            }
            ValueKind::Parameter { owner, position } => {
                let bound = self.program.bounds(owner).get(position as usize);
                bound.map_or(Value::UNKNOWN, |bound| self.bounded_member(bound, name, usage, steps - 1))
            }
            ValueKind::Intersection => {
                let members = owner.arguments().iter().map(|part| self.bounded_member(part, name, usage, steps - 1));
                let is_bare = |it: &Value| matches!(it.kind, ValueKind::Outside(_)) && it.arguments().is_empty();
                members.min_by_key(|it| (!it.is_known(), *it == Value::EXTERNAL, is_bare(it))).unwrap_or_default()
            }
            ValueKind::Union => self
                .joins()
                .member(owner.arguments().iter().map(|part| self.bounded_member(part, name, usage, steps - 1))),
            ValueKind::Field(field) if field == name => owner.argument(0),
            ValueKind::Outside(_) if usage == Usage::Type => self.containers().outside_type(owner, name),
            ValueKind::Outside(_) | ValueKind::Tuple => self.containers().outside_member(owner, name, usage),
            _ => Value::UNKNOWN,
        }
    }

    fn merged_member(&self, owner: &Value, name: Name, usage: Usage, steps: u32) -> Option<Value> {
        let merged = self.semantics.merged_with(self, owner);
        merged.iter().map(|other| self.bounded_member(other, name, usage, steps - 1)).find(Value::is_known)
    }

    /// A class that is its own single instance has the methods of both sorts.
    fn static_or_instance_method(&self, owner: &Value, class: Symbol, name: Name) -> Value {
        let (own, other) = if owner.is_type { (static_name(name), name) } else { (name, static_name(name)) };
        let prepended = self.prepended_method(owner, class, name, own);
        let mut method = prepended.or_else(|| self.member_of_class(owner, class, own, Usage::Call));
        if method.is_none() && self.program.info(class).traits.contains(Traits::SINGLETON) {
            method = self.member_of_class(owner, class, other, Usage::Call);
        }
        method.unwrap_or_else(|| self.missing_member(owner, name, Usage::Call))
    }

    /// The method of a module that is prepended to the class, or to an ancestor as far as the one that declares `own`.
    fn prepended_method(&self, owner: &Value, class: Symbol, name: Name, own: Name) -> Option<Value> {
        if self.program.prepended.is_empty() {
            return None;
        }
        for declaring in self.program.lineage(class) {
            let mut modules = self.program.prepended(declaring, owner.is_type);
            let method = modules.find_map(|module| self.member_of_class(owner, module, name, Usage::Call));
            if method.is_some() || self.lookup().declared_in(declaring, own, Some(Usage::Call)).is_some() {
                return method;
            }
        }
        None
    }

    pub fn member_of_class(&self, receiver: &Value, class: Symbol, name: Name, usage: Usage) -> Option<Value> {
        let has_fields = !self.program.fields.is_empty() && usage != Usage::Type;
        let mut untyped = None;
        for declaring in self.program.lineage(class) {
            let value = match self.lookup().declared_in(declaring, name, Some(usage)) {
                Some(Found::Symbol(symbol)) => {
                    let symbol = self.reached_from(receiver, class, self.twin_for(receiver, symbol));
                    Some(symbol.map_or(Value::UNKNOWN, |symbol| self.symbol_value(symbol, usage, Some(receiver))))
                }
                other => other.map(|found| self.value_of(found, usage)),
            };
            if value.as_ref().is_some_and(|value| !matches!(value.kind, ValueKind::Unknown | ValueKind::Null)) {
                return value;
            }
            let field = if has_fields { self.field(self.program.info(declaring).scope, name) } else { None };
            if let Some(field) = field.filter(|field| field.is_known()) {
                let value = self.generics().bindings_of(receiver, declaring).apply(field);
                return Some(if usage == Usage::Call { self.semantics.called_field(value) } else { value });
            }
            if value.is_some() || field.is_some() {
                untyped = Some(Value::UNKNOWN);
                if !self.rules.inherits_member_types {
                    break;
                }
            }
        }
        untyped
    }

    /// The member that the receiver has in place of the first of its name in the class's lineage. `implements` gives a
    /// class no methods, and a static method does not hide from objects the one that they inherit.
    fn reached_from(&self, receiver: &Value, class: Symbol, member: Symbol) -> Option<Symbol> {
        if !self.rules.keeps_static_members_apart {
            return Some(member);
        }
        let (program, info) = (self.program, self.program.info(member));
        let is_interface = |it: Symbol| program.info(it).traits.has(Traits::INTERFACE);
        if info.kind == DefinitionKind::Function && info.owner.is_some_and(is_interface) && !is_interface(class) {
            return None;
        }
        let is_static = |member: &Symbol| program.info(*member).traits.has(Traits::STATIC);
        if receiver.is_type || receiver.is_class_object || !is_static(&member) {
            return Some(member);
        }
        let declared = |class| self.lookup().declared_in(class, info.name, Some(Usage::Call))?.symbol();
        let inherited = program.lineage(class).filter_map(declared).find(|it| !is_static(it));
        // A class that has been handed on is not always told from its objects.
        inherited.or_else(|| program.ancestors(class).iter().all(|it| it.defined().is_some()).then_some(member))
    }

    /// Of a static and an instance member with one name, the one that suits the receiver.
    fn twin_for(&self, receiver: &Value, member: Symbol) -> Symbol {
        let info = self.program.info(member);
        if info.next.is_none() || !self.rules.keeps_static_members_apart {
            return member;
        }
        let suits = |&other: &Symbol| {
            self.program.info(other).kind == info.kind
                && self.program.info(other).traits.has(Traits::STATIC) == (receiver.is_type || receiver.is_class_object)
        };
        self.program.namesakes(member).find(suits).unwrap_or(member)
    }

    /// A member of what the receiver dereferences to, or of it as an iterator. Methods that any type may derive, such
    /// as `clone`, are the receiver's own.
    fn member_of_target(&self, receiver: &Value, name: Name, usage: Usage, steps: u32) -> Option<Value> {
        let library = &self.rules.library;
        let is_own = receiver.is_type || library.identity.contains(&name);
        let method = if is_own { None } else { library.dereference };
        let target = self
            .containers()
            .implicit_result(receiver, method)
            .or_else(|| self.containers().item(receiver).map(Value::array))?;
        Some(self.bounded_member(&target, name, usage, steps - 1)).filter(Value::is_known)
    }

    fn missing_member(&self, owner: &Value, name: Name, usage: Usage) -> Value {
        if self.rules.library.identity.contains(&name) {
            return Value::generic(ValueKind::Signature, [owner.clone()]);
        }
        match self.outside_base(owner) {
            Some(base) if usage == Usage::Type && !base.arguments().is_empty() && self.rules.indexes_pointers => {
                self.containers().outside_type(&base, name)
            }
            Some(base) => self.containers().outside_member(&base, name, Usage::Call),
            None => Value::UNKNOWN,
        }
    }

    /// The nearest ancestor of an object's class that lies outside the repository, such as a standard container.
    pub fn outside_base(&self, object: &Value) -> Option<Value> {
        let class = object.defined()?;
        let base = self.program.ancestors(class).iter().find(|it| matches!(it.kind, ValueKind::Outside(_)))?;
        Some(self.generics().bindings_of(object, class).apply(base))
    }

    /// A member's type, with the receiver's type arguments in place of its class's parameters.
    fn seen_through(&self, receiver: Option<&Value>, member: Symbol, declared: &Value) -> Value {
        match receiver {
            Some(receiver) if declared.has_parameters() => {
                self.generics().bindings_for_member(receiver, member).apply(declared)
            }
            _ => declared.clone(),
        }
    }

    /// `Self::Name`, where several blocks of one type may each have their own.
    pub fn own_associated_type(&self, scope: u32, name: Name) -> Option<Value> {
        let block = self.enclosing(scope).find(|&outer| self.program.info(outer).kind == DefinitionKind::Extension)?;
        let declaring = self.program.info(block).owner.unwrap_or(block);
        let Found::Symbol(first) = self.lookup().declared_in(declaring, name, None)? else { return None };
        let own = self.program.namesakes(first).find(|&alias| self.program.parent(alias) == Some(block))?;
        Some(self.value_of(Found::Symbol(own), Usage::Type))
    }

    /// The receiver in the code of the definition `scope`.
    pub fn this(&self, scope: u32) -> Value {
        let receiver = |symbol: Symbol| {
            let info = self.program.info(symbol);
            let parent = self.program.parent(symbol).map(|parent| (parent, self.program.info(parent).kind));
            match (info.kind, parent) {
                (DefinitionKind::Class, _) => Some(self.program.own_value(symbol)),
                (DefinitionKind::Extension, _) => Some(self.extended(symbol)),
                (_, Some((_, DefinitionKind::Extension))) => None,
                _ if info.traits.has(Traits::ARROW) => None,
                // A method of an object literal.
                (DefinitionKind::Function, Some((object, DefinitionKind::Variable)))
                    if self.rules.object_properties =>
                {
                    Some(Value::of(ValueKind::Defined(object)))
                }
                (DefinitionKind::Function, Some((object, _)))
                    if self.program.info(object).traits.has(Traits::GROUP) =>
                {
                    Some(Value::of(ValueKind::Module(self.program.info(object).scope)))
                }
                _ => info.owner.map(|owner| self.program.own_value(owner)),
            }
        };
        self.enclosing(scope).find_map(receiver).unwrap_or_default()
    }

    fn extended(&self, extension: Symbol) -> Value {
        match (self.program.type_of(extension), self.program.info(extension).owner) {
            (declared, Some(_)) if declared.is_known() => declared.clone(),
            // In `impl<T: Trait> Trait for &T`, a call on the receiver is handed on to the `T`.
            (declared, None) if matches!(declared.kind, ValueKind::Parameter { .. }) => {
                Value::generic(ValueKind::Intersection, [declared.clone(), Value::of(ValueKind::Defined(extension))])
            }
            (_, owner) => Value::of(ValueKind::Defined(owner.unwrap_or(extension))),
        }
    }

    /// The receiver as a value of its direct supertypes.
    pub fn base(&self, scope: u32) -> Value {
        let ancestors = self.this(scope).defined().map_or(&[][..], |class| self.program.ancestors(class));
        match ancestors {
            [] => Value::EXTERNAL,
            [first, ..] if ancestors.len() == 1 || self.rules.super_is_first_supertype => first.clone(),
            _ => Value::generic(ValueKind::Intersection, ancestors.iter().cloned()),
        }
    }
}
