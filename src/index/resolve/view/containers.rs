//! Follows the repository's types through containers whose code is not at hand.

use super::{FileView, Values};
use crate::base::{Expression, Name, Usage};
use crate::index::resolve::value::{ARRAY, Found, MAP, Value, ValueKind};

#[derive(Clone, Copy)]
pub struct Containers<'a>(pub(super) &'a FileView<'a>);

impl Containers<'_> {
    pub fn outside_member(&self, owner: &Value, name: Name, usage: Usage) -> Value {
        if let ValueKind::Outside(pointer) = owner.kind
            && self.rules.library.pointer_constructors.contains(&name)
            && self.rules.library.transparent.contains(&pointer)
        {
            return Value::of(ValueKind::OutsideMethod(pointer));
        }
        if name == Expression::ERROR {
            return owner.argument(1);
        }
        if self.is_record(owner) {
            return owner.last_argument();
        }
        if owner.kind == ValueKind::Tuple && self.rules.computed_types {
            return self.outside_member(&Value::array(self.element(owner)), name, usage);
        }
        if owner.kind == ValueKind::Tuple
            && let Some(position) = self.rules.library.parts.iter().position(|&part| part == name)
        {
            return owner.argument(position);
        }
        if owner.kind == ValueKind::Outside(ARRAY)
            && usage == Usage::Value
            && !self.rules.bare_calls
            && let Some(&known) = self.rules.library.results.get(&name)
        {
            return Value::of(ValueKind::Outside(known));
        }
        if owner.arguments().is_empty() || (usage != Usage::Call && !self.rules.bare_calls) {
            return Value::EXTERNAL;
        }
        Value::generic(ValueKind::OutsideMethod(name), [owner.clone()])
    }

    /// What `Some(content)` or `Box::new(content)` gives.
    pub fn wrapped(&self, wrapper: Name, content: Value) -> Value {
        if self.rules.library.transparent.contains(&wrapper) { content } else { Value::array(content) }
    }

    /// A member type of an outside container.
    pub fn outside_type(&self, owner: &Value, name: Name) -> Value {
        if self.rules.library.position_types.contains(&name) && !owner.arguments().is_empty() {
            return self.element(owner).wrapped().into_type();
        }
        let is_element = self.rules.library.element_types.contains(&name) && !owner.arguments().is_empty();
        if is_element { self.element(owner) } else { Value::of(ValueKind::Outside(name)) }.into_type()
    }

    /// What an outside function such as `sorted` or `move` gives of its first argument.
    pub fn passed_on(&self, function: Name, arguments: &[Value]) -> Option<Value> {
        let (library, first) = (&self.rules.library, arguments.first().filter(|first| first.is_known())?);
        if library.passing_functions.contains(&function) {
            Some(first.clone())
        } else if library.element_functions.contains(&function) && arguments.len() <= 2 && first.defined().is_none() {
            Some(self.element(first)).filter(Value::is_known)
        } else {
            let of_map =
                self.is_map(first) && (library.values.contains(&function) || library.entries.contains(&function));
            (of_map || library.numbered.contains(&function)).then(|| self.outside_result(function, first, &[]))
        }
    }

    /// What a method of an outside container returns.
    pub fn outside_result(&self, method: Name, container: &Value, arguments: &[Value]) -> Value {
        let library = &self.rules.library;
        let returned = || match arguments.last() {
            Some(lambda) if lambda.kind == ValueKind::Signature => lambda.last_argument(),
            Some(&Value { kind: ValueKind::Function { first, .. }, .. }) if self.program.info(first).next.is_none() => {
                self.program.type_of(first).clone()
            }
            _ => Value::UNKNOWN,
        };
        match method {
            _ if library.mappers.contains(&method) => {
                Some(returned()).filter(Value::is_known).map_or(Value::EXTERNAL, Value::array)
            }
            _ if library.flat_mappers.contains(&method) => {
                Some(returned()).filter(|it| matches!(it.kind, ValueKind::Outside(_))).unwrap_or(Value::EXTERNAL)
            }
            _ if library.positions.contains(&method) => self.element(container),
            _ if library.first.contains(&method) => container.argument(0),
            _ if library.numbered.contains(&method) => {
                Value::array(Value::generic(ValueKind::Tuple, [Value::EXTERNAL, self.element(container)]))
            }
            _ if library.entries.contains(&method) && self.is_map(container) => {
                Value::array(container.with_kind(ValueKind::Tuple))
            }
            _ if library.values.contains(&method) => Value::array(container.last_argument()),
            _ if library.same.contains(&method) || library.identity.contains(&method) => container.clone(),
            _ if library.element.contains(&method) => container.last_argument(),
            _ if library.keys.contains(&method) => Value::array(container.argument(0)),
            _ if library.entries.contains(&method) => Value::array(container.with_kind(ValueKind::Tuple)),
            _ => Value::EXTERNAL,
        }
    }

    /// What a method of an outside container hands to its lambda.
    pub fn visited(&self, method: Name, container: &Value, position: usize) -> Value {
        if self.rules.library.error_visitors.contains(&method) && !self.is_map(container) {
            return container.argument(1);
        } else if !self.rules.library.visitors.contains(&method) {
            return Value::UNKNOWN;
        }
        let of_map = if self.is_map(container) { self.semantics.visited_in_map(container, position) } else { None };
        of_map.unwrap_or_else(|| if position == 0 { self.element(container) } else { Value::UNKNOWN })
    }

    /// Whether it is a map whose entries are its members.
    pub fn is_record(&self, value: &Value) -> bool {
        matches!(value.kind, ValueKind::Outside(name) if self.rules.library.records.contains(&name))
    }

    pub fn is_map(&self, value: &Value) -> bool {
        matches!(value.kind, ValueKind::Outside(name) if name == MAP || self.rules.library.maps.contains(&name))
    }

    /// The type that a named type is made from, as in Go's `type List []Item`.
    pub fn underlying(&self, value: &Value) -> Value {
        let declared = value.defined().map(|class| (class, self.program.type_of(class)));
        match declared.filter(|(_, declared)| declared.is_known()) {
            Some((class, declared)) => self.generics().bindings_of(value, class).apply(declared),
            None => value.clone(),
        }
    }

    /// `container[key]`
    pub fn indexed(&self, container: &Value) -> Value {
        let library = &self.rules.library;
        if let Some(element) = self.implicit_result(container, library.index) {
            return element;
        }
        match container.kind {
            _ if !self.rules.computed_types => {}
            ValueKind::Outside(_) | ValueKind::Union | ValueKind::Unknown => {}
            ValueKind::Tuple => return self.element(container),
            _ => return self.semantics.entry_of_object(self, container),
        }
        let container =
            self.implicit_result(container, library.dereference).unwrap_or_else(|| self.underlying(container));
        match container.kind {
            ValueKind::Outside(_) if self.is_map(&container) => container.argument(1),
            // A container that names the type of its keys names it first.
            ValueKind::Outside(_) if library.index.is_some() => container.last_argument(),
            ValueKind::Outside(_) => container.argument(0),
            ValueKind::Union => self.joins().member(container.arguments().iter().map(|part| self.indexed(part))),
            ValueKind::Defined(_) if self.rules.indexes_pointers => container,
            _ => Value::UNKNOWN,
        }
    }

    /// What a loop over the container yields.
    pub fn element(&self, container: &Value) -> Value {
        match container.kind {
            _ if self.is_map(container) && !self.rules.library.loops_over_keys => container.with_kind(ValueKind::Tuple),
            ValueKind::Tuple if self.rules.computed_types => Value::union(container.arguments()),
            ValueKind::Outside(_) | ValueKind::Tuple => container.argument(0),
            ValueKind::Union => self.joins().member(container.arguments().iter().map(|part| self.element(part))),
            _ => {
                let iterator =
                    self.rules.library.iterate.iter().find_map(|&name| self.implicit_result(container, Some(name)));
                let iterated = iterator.filter(|it| matches!(it.kind, ValueKind::Outside(_))).map(|it| it.argument(0));
                iterated
                    .or_else(|| self.semantics.element_of_object(self, container))
                    .or_else(|| self.item(container))
                    .unwrap_or_default()
            }
        }
    }

    /// What `with manager as name` binds. A function that is a context manager is declared to give an iterator.
    pub fn entered(&self, manager: Value) -> Value {
        if matches!(manager.kind, ValueKind::Outside(_)) && !manager.arguments().is_empty() {
            return manager.argument(0);
        }
        let entered = self.rules.library.enter.iter().find_map(|&name| self.implicit_result(&manager, Some(name)));
        // Most managers give themselves, though a base class declares that.
        let is_other = |entered: &Value| {
            entered
                .defined()
                .zip(manager.defined())
                .is_some_and(|(other, own)| self.program.lineage(own).all(|it| it != other))
        };
        entered.filter(is_other).unwrap_or(manager)
    }

    pub fn key(&self, container: &Value) -> Value {
        let container = self.underlying(container);
        match container.kind {
            ValueKind::Outside(MAP) => container.argument(0),
            ValueKind::Outside(ARRAY) => Value::EXTERNAL,
            // A channel is not told from what it carries.
            _ => container,
        }
    }

    /// What is inside an option, a result or a promise.
    pub fn content(&self, wrapper: &Value) -> Value {
        let promises = &self.rules.library.promises;
        match wrapper.kind {
            ValueKind::Outside(name) if promises.contains(&name) => self.content(&wrapper.argument(0)),
            ValueKind::Union if !promises.is_empty() => {
                Value::union(&wrapper.arguments().iter().map(|part| self.content(part)).collect::<Values>())
            }
            _ if !promises.is_empty() => wrapper.clone(),
            ValueKind::Outside(_) if !wrapper.arguments().is_empty() && !self.rules.async_names_result => {
                wrapper.argument(0)
            }
            _ => wrapper.clone(),
        }
    }

    /// What a method that the language calls by itself, such as `deref`, returns for the receiver.
    pub fn implicit_result(&self, receiver: &Value, method: Option<Name>) -> Option<Value> {
        let method = self.members().member_of_class(receiver, receiver.defined()?, method?, Usage::Call)?;
        Some(self.calls().result_of_bare_call(&method)).filter(Value::is_known)
    }

    /// What a type of the repository yields as an iterator.
    pub fn item(&self, iterator: &Value) -> Option<Value> {
        let (name, class) = (self.rules.library.item?, iterator.defined()?);
        let Found::Symbol(alias) = self.lookup().declared_in(class, name, Some(Usage::Type))? else { return None };
        let item = self.generics().bindings_for_member(iterator, alias).apply(self.program.type_of(alias));
        Some(item).filter(Value::is_known)
    }

    /// A part of a tuple, or of what a constructor in a pattern holds.
    pub fn part(&self, whole: Value, position: usize) -> Value {
        if whole.kind == ValueKind::Tuple {
            return whole.argument(position);
        }
        self.semantics.part_of(&whole, position).unwrap_or_else(|| match whole.kind {
            ValueKind::Union if self.rules.computed_types => {
                self.joins().member(whole.arguments().iter().map(|part| self.part(part.clone(), position)))
            }
            _ if self.rules.computed_types => self.indexed(&whole),
            ValueKind::Function { first: constructor, .. } | ValueKind::Defined(constructor) => {
                self.generics().held_by(&whole, constructor, position)
            }
            ValueKind::Outside(_) => self.indexed(&whole),
            _ => Value::UNKNOWN,
        })
    }
}
