//! What an expression is known to be.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::{Name, Reference};

/// A definition, numbered across all files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something that holds names, as a hash of the path to it. Files that declare the same package or namespace thus
/// share one scope without knowing of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope(u64);

/// Hashes two words into one.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash.rotate_left(23) ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

impl Scope {
    pub const fn root(label: &str) -> Self {
        Self(Name::constant(label).0)
    }

    /// What only one file sees. `file` is the hash of its path.
    pub fn of_file(file: Name) -> Self {
        const { Self::root("file") }.child(file)
    }

    /// The same in every revision in which the file and the definition's key are.
    pub fn of_symbol(file: Name, key: u32) -> Self {
        const { Self::root("symbol") }.child(file).child(Name(key.into()))
    }

    #[inline]
    pub fn child(self, name: Name) -> Self {
        Self(mix(self.0, name.0))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// Enough of it to tell which entries have changed.
    pub fn short(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn shard(self, shards: usize) -> usize {
        self.short() as usize % shards
    }

    pub fn descend<'s>(self, names: impl IntoIterator<Item = &'s str>) -> Self {
        names.into_iter().filter(|name| !name.is_empty()).fold(self, |scope, name| scope.child(Name::of(name)))
    }
}

/// What a name was found to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// Looked up without a usage, the first of all that bear the name; else the one that suits the usage.
    Symbol(Symbol),
    Module(Scope),
    Outside(Name),
    Unknown,
}

impl Found {
    pub fn symbol(self) -> Option<Symbol> {
        if let Self::Symbol(symbol) = self { Some(symbol) } else { None }
    }
}

/// Functions or variables that a name may mean.
pub type Candidates = SmallVec<[Symbol; 4]>;

/// Keeps those that pass the test, or all of them if none does.
pub fn keep_if_any(functions: &mut Candidates, is_kept: impl Fn(Symbol) -> bool) {
    if functions.len() > 1 && functions.iter().any(|&it| is_kept(it)) {
        functions.retain(|it| is_kept(*it));
    }
}

/// A value's type constructor: the `List` of `List<String>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ValueKind {
    #[default]
    Unknown,
    Null,
    /// Built in, or defined outside the repository.
    Outside(Name),
    /// A method of an outside container, which is the only argument.
    OutsideMethod(Name),
    Module(Scope),
    /// A class, or anything else with members of its own, such as a variable that holds an object literal.
    Defined(Symbol),
    /// The functions of one name from `first` on, and the class on which they were looked up. The arguments are that
    /// class's.
    Function {
        first: Symbol,
        receiver: Option<Symbol>,
    },
    /// A function's type. The arguments are the types of its parameters, and then that of its result.
    Signature,
    Tuple,
    Intersection,
    /// One of its arguments.
    Union,
    /// A type that has this one field, whose type is the only argument.
    Field(Name),
    Parameter {
        owner: Symbol,
        position: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Value {
    pub kind: ValueKind,
    /// The type itself, and not a value of it.
    pub is_type: bool,
    /// In TypeScript, its type is `typeof Class`, so it has the static members.
    pub is_class_object: bool,
    /// A pattern has bound it to a part that is a reference, so it may be a reference to that. For a method, this
    /// holds of its receiver.
    pub is_reference: bool,
    /// In C++, it is `const`, or what it points to is. For a method, this holds of its receiver.
    pub is_const: bool,
    /// In C++, how many pointers lead to it. In C#, it has one if it may be null.
    pub pointers: u8,
    /// One bit for each of those, the outermost lowest: whether it is a smart pointer, an optional or an iterator.
    pub wrappers: u8,
    /// The outermost of them is an optional, whose content is a temporary if it is one itself.
    pub is_optional: bool,
    /// In C++, the `&` or `&&` of its type. Of an argument, `&&` says that it is a temporary and `&` that it is none.
    pub reference: Reference,
    arguments: Option<Arc<[Value]>>,
}

/// The most types that one value may be made of, itself and its arguments at any depth included.
const MOST_PARTS: u32 = 64;

pub const ARRAY: Name = Name::constant("[]");
pub const MAP: Name = Name::constant("[:]");
/// An outside thing whose type has no known name.
pub const NAMELESS: Name = Name(0);

impl Value {
    pub const UNKNOWN: Self = Self::of(ValueKind::Unknown);
    pub const EXTERNAL: Self = Self::of(ValueKind::Outside(NAMELESS));

    pub const fn of(kind: ValueKind) -> Self {
        Self {
            kind,
            is_type: false,
            is_class_object: false,
            is_reference: false,
            is_const: false,
            pointers: 0,
            wrappers: 0,
            is_optional: false,
            reference: Reference::None,
            arguments: None,
        }
    }

    /// The deepest arguments are dropped where they would make the value too large, so that no code can make types grow without end.
    pub fn generic(kind: ValueKind, arguments: impl IntoIterator<Item = Value>) -> Self {
        let mut arguments = arguments.into_iter().peekable();
        let arguments: Option<Arc<[Value]>> =
            arguments.peek().is_some().then(|| arguments.map(Self::instance).collect());
        let value = Self { arguments, ..Self::of(kind) };
        let fits = |value: &Self| value.fits_in(&mut { MOST_PARTS });
        if fits(&value) {
            return value;
        }
        (1..=3).rev().map(|depth| value.cut_to(depth)).find(fits).unwrap_or(Self::of(kind))
    }

    fn cut_to(&self, depth: u32) -> Self {
        let arguments = if depth > 0 { self.arguments.as_ref() } else { None };
        Self { arguments: arguments.map(|all| all.iter().map(|it| it.cut_to(depth - 1)).collect()), ..*self }
    }

    fn fits_in(&self, room: &mut u32) -> bool {
        *room > 0 && {
            *room -= 1;
            self.arguments().iter().all(|argument| argument.fits_in(room))
        }
    }

    pub fn array(element: Value) -> Self {
        Self::generic(ValueKind::Outside(ARRAY), [element])
    }

    /// Another kind over the same arguments.
    pub fn with_kind(&self, kind: ValueKind) -> Self {
        Self { kind, is_type: false, ..self.clone() }
    }

    pub fn arguments(&self) -> &[Value] {
        self.arguments.as_deref().unwrap_or_default()
    }

    /// The parts of a union, or else the value alone.
    pub fn parts(&self) -> &[Value] {
        if self.kind == ValueKind::Union { self.arguments() } else { std::slice::from_ref(self) }
    }

    pub fn argument(&self, position: usize) -> Value {
        self.arguments().get(position).cloned().unwrap_or_default()
    }

    pub fn last_argument(&self) -> Value {
        self.arguments().last().cloned().unwrap_or_default()
    }

    pub fn instance(self) -> Self {
        Self { is_type: false, ..self }
    }

    /// What `new` makes of a class.
    pub fn constructed(self) -> Self {
        Self { is_type: false, is_class_object: false, ..self }
    }

    pub fn into_type(self) -> Self {
        Self { is_type: true, ..self }
    }

    /// The type that is one of these. Nested unions are flattened, and nulls and repeats are left out.
    pub fn union<'v>(parts: impl IntoIterator<Item = &'v Value>) -> Self {
        let mut kept: SmallVec<[Value; 4]> = SmallVec::new();
        for part in parts {
            for value in part.parts().iter().filter(|value| value.kind != ValueKind::Null) {
                // Types without a name differ only by their arguments.
                let is_unnamed =
                    matches!(value.kind, ValueKind::Intersection | ValueKind::Signature | ValueKind::Field(_));
                let is_repeat = |other: &Value| if is_unnamed { other == value } else { other.kind == value.kind };
                match kept.iter().position(is_repeat) {
                    Some(at) if value.tells_more_than(&kept[at]) => kept[at] = value.clone(),
                    None if kept.len() + 1 < MOST_PARTS as usize => kept.push(value.clone()),
                    _ => {}
                }
            }
        }
        let tells_something = kept.iter().any(|part| {
            matches!(part.kind, ValueKind::Defined(_) | ValueKind::Parameter { .. }) || !part.arguments().is_empty()
        });
        match kept.len() {
            1 => kept.remove(0),
            _ if tells_something => Self::generic(ValueKind::Union, kept),
            _ => Self::UNKNOWN,
        }
    }

    pub fn is_known(&self) -> bool {
        self.kind != ValueKind::Unknown
    }

    /// Whether it is more than null, an object without known fields, or something nameless from outside.
    pub fn tells_type(&self) -> bool {
        match self.kind {
            ValueKind::Unknown | ValueKind::Null | ValueKind::Outside(NAMELESS) => false,
            ValueKind::Intersection => !self.arguments().is_empty(),
            _ => true,
        }
    }

    /// Of two values of one kind, whether only this one says what it holds, as `[item]` does beside `[]`.
    pub fn tells_more_than(&self, other: &Self) -> bool {
        let tells = |value: &Self| value.arguments().first().is_some_and(Self::tells_type);
        tells(self) && !tells(other)
    }

    /// Whether a later round of inference may know more of it. An object literal starts as a module of its methods.
    pub fn has_gaps(&self) -> bool {
        matches!(self.kind, ValueKind::Unknown | ValueKind::Module(_)) || self.arguments().iter().any(Self::has_gaps)
    }

    pub fn defined(&self) -> Option<Symbol> {
        if let ValueKind::Defined(symbol) = self.kind { Some(symbol) } else { None }
    }

    pub fn has_parameters(&self) -> bool {
        matches!(self.kind, ValueKind::Parameter { .. }) || self.arguments().iter().any(Self::has_parameters)
    }
}
