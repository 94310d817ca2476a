//! What a type of C# is, and which types lie above it, whether it is the repository's or the library's.

use smallvec::SmallVec;

use super::Site;
use super::library::{self, Sort, Variance};
use crate::base::{DefinitionKind, Expression, Name, Traits};
use crate::index::resolve::value::{ARRAY, NAMELESS, Symbol, Value, ValueKind};

pub const OBJECT: Name = Name::constant("object");
pub const VOID: Name = Name::constant("void");
pub const STRING: Name = Name::constant("string");
pub const INT: Name = Name::constant("int");
pub const TASK: Name = Name::constant("Task");
pub const NULLABLE: Name = Name::constant("Nullable");
pub const ENUMERABLE: Name = Name::constant("IEnumerable");
/// An array of several dimensions.
const GRID: Name = Name::constant("[,]");
pub const DYNAMIC: Name = Name::constant("dynamic");
/// The words that stand among a type parameter's bounds.
pub const CLASS: Name = Name::constant("class");
pub const STRUCT: Name = Name::constant("struct");
const IN: Name = Name::constant("in");
const OUT: Name = Name::constant("out");

/// These stand for expressions that have no type of their own: what an `async` lambda returns, `[a, b]`, and
/// `default` or `new()`.
pub const ASYNC: Name = Name::constant("<async>");
pub const COLLECTION: Name = Name::constant("<collection>");
pub const ANY: Name = Name::constant("<any>");
/// What a lambda returns, where it is known only that this is not `void`.
pub const SOMETHING: Name = Name::constant("<something>");

/// Bounds the way through type parameters that are each other's bounds.
const MOST_BOUNDS: u32 = 4;
/// How many parts of a class are searched for its constraints.
const MOST_PARTS: usize = 64;

pub type Types = SmallVec<[Value; 2]>;

pub fn outside(name: Name) -> Value {
    Value::of(ValueKind::Outside(name))
}

pub fn is(value: &Value, name: Name) -> bool {
    matches!(value.kind, ValueKind::Outside(own) if own.0 == name.0)
}

/// An outside type with its arguments, in the one form that all its spellings have.
pub fn applied(name: Name, arguments: &[Value]) -> Value {
    const TUPLE: Name = Name::constant("ValueTuple");
    match (name, arguments) {
        (NULLABLE, [only]) => nullable(only.clone().instance()),
        (TUPLE, [_, ..]) => Value::generic(ValueKind::Tuple, arguments.iter().cloned()),
        _ => Value::generic(ValueKind::Outside(name), arguments.iter().cloned()),
    }
}

pub fn nullable(mut value: Value) -> Value {
    value.pointers = value.is_known().into();
    value
}

pub fn not_null(mut value: Value) -> Value {
    value.pointers = 0;
    value
}

/// Marks or unmarks the value as a constant, which may convert to more types than a variable.
pub fn constant(mut value: Value, is_constant: bool) -> Value {
    value.is_const = is_constant;
    value
}

/// A part of a tuple, without its name.
pub fn unnamed(part: &Value) -> &Value {
    if let (ValueKind::Field(_), [inner]) = (part.kind, part.arguments()) { inner } else { part }
}

/// Types in the place of type parameters.
#[derive(Clone, Default)]
pub struct Substitution(pub Vec<(ValueKind, Value)>);

impl Substitution {
    pub fn new(variables: impl IntoIterator<Item = ValueKind>, arguments: &[Value]) -> Self {
        let arguments = arguments.iter().cloned().map(Value::instance).chain(std::iter::repeat(Value::UNKNOWN));
        Self(variables.into_iter().zip(arguments).collect())
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().chain(&other.0).cloned().collect())
    }
}

impl Site<'_> {
    pub fn variables(&self, owner: Symbol) -> impl Iterator<Item = ValueKind> + use<> {
        let count = u32::from(self.program.info(owner).type_parameters);
        (0..count).map(move |position| ValueKind::Parameter { owner, position })
    }

    /// The arguments of a type, in the place of its parameters.
    pub fn arguments_of(&self, value: &Value) -> Substitution {
        match value.kind {
            ValueKind::Defined(class) if self.program.info(class).type_parameters > 0 => {
                Substitution::new(self.variables(class), value.arguments())
            }
            _ if value.arguments().is_empty() => Substitution::default(),
            _ if let Some(known) = library::type_of(value) => {
                Substitution::new(known.variables.iter().copied(), value.arguments())
            }
            _ => Substitution::default(),
        }
    }

    pub fn substitute(&self, value: &Value, with: &Substitution) -> Value {
        if with.0.is_empty() {
            return value.clone();
        }
        match with.0.iter().find(|(variable, _)| *variable == value.kind) {
            // Without the constraint `struct`, the mark of `T?` makes no other type.
            Some((ValueKind::Parameter { .. }, argument)) if !self.is_value_type(value) => argument.clone(),
            Some((_, argument)) => argument.clone().with_marks_of(value),
            None if value.arguments().is_empty() => value.clone(),
            None => {
                let arguments = value.arguments().iter().map(|argument| self.substitute(argument, with));
                Value::generic(value.kind, arguments).with_marks_of(value)
            }
        }
    }

    /// Whether nothing is known of the value's type.
    pub fn is_blind(&self, value: &Value) -> bool {
        match value.kind {
            ValueKind::Unknown | ValueKind::Module(_) | ValueKind::Union | ValueKind::Intersection => true,
            ValueKind::Outside(name) => matches!(name, NAMELESS | SOMETHING | DYNAMIC),
            // Its argument was lost on the way here.
            ValueKind::Parameter { owner, .. } => !self.is_inside(owner),
            _ => false,
        }
    }

    /// Whether the site lies in the definition, or in another part of it.
    pub fn is_inside(&self, definition: Symbol) -> bool {
        self.enclosing(self.scope).any(|outer| self.program.is_same(outer, definition))
    }

    pub fn sort(&self, value: &Value) -> Option<Sort> {
        let Some(class) = value.defined() else {
            return match value.kind {
                ValueKind::Tuple => Some(Sort::Struct),
                ValueKind::Outside(ARRAY | GRID) => Some(Sort::Sealed),
                _ => library::type_of(value).map(|known| known.sort),
            };
        };
        let info = self.program.info(class);
        Some(match info.traits {
            _ if info.kind == DefinitionKind::Type => Sort::Delegate,
            traits if traits.has(Traits::INTERFACE) => Sort::Interface,
            traits if traits.has(Traits::VALUE_TYPE) => match self.program.ancestors(class) {
                [base] if is(base, const { Name::constant("Enum") }) => Sort::Enum,
                _ => Sort::Struct,
            },
            _ => Sort::Class,
        })
    }

    pub fn is_value_type(&self, value: &Value) -> bool {
        matches!(self.sort(value), Some(Sort::Struct | Sort::Enum))
            || self.bounds(value.kind).iter().any(|bound| is(bound, STRUCT))
    }

    /// Whether it is a value type with a `?`. On any other type, that mark is only a hint.
    pub fn is_nullable(&self, value: &Value) -> bool {
        value.may_be_null() && self.is_value_type(value)
    }

    /// What is written of a type parameter: its supertypes, and words such as `struct` or `out`.
    pub fn bounds(&self, variable: ValueKind) -> &[Value] {
        let ValueKind::Parameter { owner, position } = variable else { return &[] };
        let written = |part: Symbol| self.program.bounds(part).get(position as usize).filter(|it| it.is_known());
        let of_other_part = || {
            let is_partial = self.program.info(owner).traits.has(Traits::PARTIAL);
            let namesakes = self.program.namesakes(is_partial.then(|| self.lookup().first_namesake(owner))?);
            namesakes.take(MOST_PARTS).filter(|&part| self.program.is_same(part, owner)).find_map(written)
        };
        match written(owner).or_else(of_other_part) {
            Some(all) if all.kind == ValueKind::Intersection => all.arguments(),
            Some(only) => std::slice::from_ref(only),
            None => &[],
        }
    }

    pub fn bounding_types(&self, variable: ValueKind) -> impl Iterator<Item = &Value> {
        self.bounds(variable)
            .iter()
            .filter(|bound| !matches!(bound.kind, ValueKind::Outside(CLASS | STRUCT | IN | OUT)))
    }

    pub fn variance(&self, generic: &Value, position: usize) -> Variance {
        match generic.kind {
            ValueKind::Outside(ARRAY) | ValueKind::Tuple => Variance::Out,
            ValueKind::Defined(owner) => {
                match self.bounds(ValueKind::Parameter { owner, position: position as u32 }).last() {
                    Some(word) if is(word, IN) => Variance::In,
                    Some(word) if is(word, OUT) => Variance::Out,
                    _ => Variance::Fixed,
                }
            }
            _ => library::type_of(generic).map_or(Variance::Fixed, |known| known.variances[position]),
        }
    }

    /// Whether both are one generic type, whatever their arguments.
    pub fn is_same_generic(&self, one: &Value, other: &Value) -> bool {
        match (one.kind, other.kind) {
            (ValueKind::Defined(one), ValueKind::Defined(other)) => self.program.is_same(one, other),
            (ValueKind::Parameter { owner, position }, ValueKind::Parameter { owner: second, position: same }) => {
                position == same && self.program.is_same(owner, second)
            }
            (own, kind) => own == kind && one.arguments().len() == other.arguments().len(),
        }
    }

    /// Those of the type and its supertypes that `wanted` accepts, the nearest first. It sees them without their
    /// arguments, which are filled in only for the few that it accepts. `object` is not among them.
    pub fn above(&self, value: &Value, wanted: &dyn Fn(&Value) -> bool) -> Types {
        let mut found = Types::new();
        self.add_above(value, wanted, &mut found, MOST_BOUNDS);
        found
    }

    fn add_above(&self, value: &Value, wanted: &dyn Fn(&Value) -> bool, found: &mut Types, steps: u32) {
        let Some(steps) = steps.checked_sub(1) else { return };
        let add = |found: &mut Types, value: Value| {
            if !found.contains(&value) {
                found.push(value);
            }
        };
        if wanted(value) {
            add(found, not_null(value.clone().instance()));
        }
        let seen = |supertype: &Value| self.substitute(supertype, &self.arguments_of(value));
        match value.kind {
            ValueKind::Parameter { .. } => {
                self.bounding_types(value.kind).for_each(|bound| self.add_above(bound, wanted, found, steps));
            }
            ValueKind::Outside(GRID) => self.add_above(&outside(const { Name::constant("Array") }), wanted, found, 1),
            ValueKind::Outside(ARRAY) => {
                self.add_above(&outside(const { Name::constant("Array") }), wanted, found, 1);
                for list in const { [Name::constant("IList"), Name::constant("IReadOnlyList")] } {
                    self.add_above(&applied(list, &[value.argument(0)]), wanted, found, 1);
                }
            }
            ValueKind::Defined(class) => {
                for ancestor in self.program.ancestors(class) {
                    match ancestor.kind {
                        ValueKind::Outside(_) => self.add_above(&seen(ancestor), wanted, found, 1),
                        _ if wanted(ancestor) => add(found, seen(ancestor)),
                        _ => {}
                    }
                }
                if self.program.info(class).kind == DefinitionKind::Type {
                    self.add_above(&outside(const { Name::constant("MulticastDelegate") }), wanted, found, 1);
                }
            }
            _ => {
                let supertypes = library::type_of(value).into_iter().flat_map(|known| &known.supertypes);
                supertypes.filter(|supertype| wanted(supertype)).for_each(|supertype| add(found, seen(supertype)));
            }
        }
    }

    /// The value as one of the generic type `like`, if it is known to be one.
    pub fn viewed_as(&self, value: &Value, like: &Value) -> Types {
        self.above(value, &|supertype| self.is_same_generic(supertype, like))
    }

    /// The `T` of the value as a `generic<T>` of the library.
    pub fn argument_as(&self, value: &Value, generic: Name) -> Option<Value> {
        Some(self.viewed_as(value, &applied(generic, &[Value::UNKNOWN])).first()?.argument(0))
    }

    /// Whether it is a type of a library that is not known.
    pub fn is_foreign(&self, value: &Value) -> bool {
        matches!(value.kind, ValueKind::Outside(_)) && self.sort(value).is_none()
    }

    /// Whether the type, or one above it, comes from a library that is not known.
    pub fn is_open(&self, value: &Value) -> bool {
        let is_foreign = |it: &Value| !matches!(it.kind, ValueKind::Parameter { .. }) && self.sort(it).is_none();
        !self.above(value, &is_foreign).is_empty()
    }

    /// For a delegate or a tree of one, the types of its parameters and then that of its result.
    pub fn signature_of(&self, delegate: &Value) -> Option<Types> {
        const TREE: Name = Name::constant("Expression");
        let (parameters, result) = match (delegate.kind, delegate.arguments()) {
            (ValueKind::Signature, parts) => return Some(parts.into()).filter(|_| !parts.is_empty()),
            (ValueKind::Outside(TREE), [inner]) => return self.signature_of(inner),
            _ if self.sort(delegate) != Some(Sort::Delegate) => return None,
            (ValueKind::Defined(own), _) => (self.program.parameters(own).1, self.program.type_of(own)),
            _ => {
                let invoke = library::type_of(delegate)?.members(const { Name::constant("Invoke") }).next()?;
                (&invoke.types[..], &invoke.result)
            }
        };
        let arguments = self.arguments_of(delegate);
        Some(parameters.iter().chain([result]).map(|part| self.substitute(part, &arguments)).collect())
    }

    /// What holds of each of the types.
    pub fn agreed(&self, mut values: impl Iterator<Item = Value>) -> Value {
        let first = values.next().unwrap_or_default();
        values.fold(first, |one, other| self.shared_by(&one, &other))
    }

    fn shared_by(&self, one: &Value, other: &Value) -> Value {
        if one == other {
            one.clone()
        } else if self.is_same_generic(one, other) {
            let arguments = one.arguments().iter().zip(other.arguments());
            Value::generic(one.kind, arguments.map(|(one, other)| self.shared_by(one, other)))
        } else {
            Value::UNKNOWN
        }
    }
}

/// Whether the expression takes whatever type its place asks for.
pub fn is_typeless(value: &Value) -> bool {
    matches!(value.kind, ValueKind::Null | ValueKind::Outside(ANY | Expression::NEVER))
}
