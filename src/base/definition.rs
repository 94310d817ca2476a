use bitcode::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    JsonSchema,
    Deserialize,
    Encode,
    Decode,
    clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DefinitionKind {
    Function,
    Class,
    /// A prototype, an overload signature or a defaulted member.
    Declaration,
    /// A variable, constant, field or enum member outside any function.
    Variable,
    /// A type alias.
    Type,
    Macro,
    /// A namespace or an inline module: a scope, never listed as a symbol.
    #[value(skip)]
    Namespace,
    /// A block that adds members to a type, such as Rust's `impl`. It bears the type's name and is never listed.
    #[value(skip)]
    Extension,
}

impl DefinitionKind {
    pub(crate) fn is_symbol(self) -> bool {
        !matches!(self, Self::Namespace | Self::Extension)
    }
}

/// Who may use a definition, judged by its own declaration and not by what encloses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, Deserialize, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Visibility {
    /// Its class or file only; C's `static`; anything inside a function.
    Private,
    /// Its package or crate.
    Internal,
    Protected,
    Public,
}

/// Lines count from 1, and both ends are included. Bytes are offsets into the decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Span {
    pub start_line: u32,
    pub end_line: u32,
    pub start_byte: u32,
    pub end_byte: u32,
}

/// A set of yes-or-no facts about a definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Traits(u32);

bitflags::bitflags! {
    impl Traits: u32 {
        /// Inside a function, named or not.
        const LOCAL = 1;
        /// A test, or inside one, by its attributes.
        const TEST = 1 << 1;
        const STATIC = 1 << 2;
        /// A function without a body.
        const ABSTRACT = 1 << 3;
        const CONSTRUCTOR = 1 << 4;
        const GETTER = 1 << 5;
        const SETTER = 1 << 6;
        /// An interface, trait or annotation type.
        const INTERFACE = 1 << 7;
        /// A class that is its own single instance: Scala's `object`.
        const SINGLETON = 1 << 8;
        const ENUM_MEMBER = 1 << 9;
        /// A field without a name of its own, whose members are promoted: Go's embedding.
        const EMBEDDED = 1 << 10;
        const DEFAULT_EXPORT = 1 << 11;
        /// A function that a macro heads, such as `TEST(A, B) {}`.
        const MACRO_HEADED = 1 << 12;
        /// Inside an expression or block that has no name, such as a callback, so no scope can look it up.
        const ENCLOSED = 1 << 13;
        /// A constant that is given a new class, whose methods follow: Ruby's `Point = Data.define do ... end`.
        const MAKES_CLASS = 1 << 14;
        /// A macro of the preprocessor that takes no arguments.
        const PLAIN_MACRO = 1 << 15;
        /// A namespace that is an object literal, whose members are properties.
        const GROUP = 1 << 16;
        /// Assigned to `exports.name`, so that its own file does not see the bare name.
        const EXPORTED_PROPERTY = 1 << 17;
        /// One part of a class that may have others, in any file of its project.
        const PARTIAL = 1 << 18;
        /// A C++ method that can be called on a `const` object.
        const CONST_METHOD = 1 << 19;
        /// An arrow function, whose `this` is that of the code around it.
        const ARROW = 1 << 20;
        /// A Rust macro whose pattern has the shape of a call, so what looks like a call in its argument is none.
        const TAKES_CALLS_APART = 1 << 21;
        /// A static method of C# whose first parameter is marked `this`, or a member of an `extension` block.
        const EXTENSION_METHOD = 1 << 22;
        /// An enum of C or C++ without `class`, whose constants are known in the scope around it.
        const UNSCOPED_ENUM = 1 << 23;
        /// A struct or an enum of C#.
        const VALUE_TYPE = 1 << 24;
        /// A member of C# that is named with its interface, as `IDisposable.Dispose` is.
        const EXPLICIT_IMPLEMENTATION = 1 << 25;
        /// C#'s `implicit operator`, or a C++ class with a conversion operator that is not `explicit`.
        const IMPLICIT_CONVERSION = 1 << 26;
        /// A C++ template that does not take every type, as `enable_if` or `requires` says.
        const CONSTRAINED = 1 << 27;
        /// A C++ method with `&` after its parameters, and one with `&&`.
        const LVALUE_METHOD = 1 << 28;
        const RVALUE_METHOD = 1 << 29;
        /// A C++ constructor that converts no argument by itself.
        const EXPLICIT = 1 << 30;
        /// A `cdef` function of Cython, which Python code cannot call.
        const HIDDEN_FROM_PYTHON = 1 << 31;
    }
}

impl Traits {
    /// A `protected internal` member of C#. It shares the bit of a trait that only C++ has.
    pub const ALSO_INTERNAL: Self = Self::LVALUE_METHOD;

    pub fn has(self, other: Self) -> bool {
        self.intersects(other)
    }

    pub fn add(&mut self, other: Self) {
        self.insert(other);
    }
}

/// A named thing in one file. A file's definitions stand in source order, each after its parent.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Definition {
    pub kind: DefinitionKind,
    pub name: Box<str>,
    /// What follows `path::` in the id, such as `Outer.put(String,int)`. Unique among the file's symbols.
    pub id: Box<str>,
    /// A hash of the parameter types as the id spells them. Overloads differ in it.
    pub written_parameters: u32,
    /// The owner written at the definition, dotted: a Go receiver, `A.B` of `void A::B::f()`, or `Foo` of
    /// `Foo.prototype.m =`. Empty where the parent alone is the owner.
    pub qualifier: Box<str>,
    /// The index of the innermost definition around this one.
    pub parent: Option<u32>,
    /// The line of the name.
    pub line: u32,
    pub span: Span,
    pub visibility: Visibility,
    pub traits: Traits,
}

impl Definition {
    pub fn is_class_or_makes_one(&self) -> bool {
        self.kind == DefinitionKind::Class || self.traits.contains(Traits::MAKES_CLASS)
    }
}
