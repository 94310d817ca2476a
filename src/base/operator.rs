//! What the operators of C++ and C# do to the type of a value, which overloads depend on. Only each language's own
//! room evaluates them.

use bitcode::{Decode, Encode};

/// The `&` or `&&` of a type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub enum Reference {
    #[default]
    None,
    Lvalue,
    Rvalue,
}

/// What an [`Expression::Operator`](super::Expression::Operator) of C++ does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `%`, `&`, `|` or `^`
    Bitwise,
    Shift,
    /// `-a`, `+a` or `~a`
    Sign,
    Index,
    Address,
    Dereference,
    /// What stands before a `.` or a `->`, where the member may as well be a smart pointer's own.
    Dot,
    Arrow,
    /// A cast, or a list in braces. Unlike a variable of the same type, it is a temporary.
    Cast,
    /// The first of the values in `Type{a, b}`.
    Listed,
    /// The left side of `a = b`, which is what the assignment gives.
    Assign,
    /// A smart pointer to the operand.
    Wrap,
    /// A variable that takes its type from the operand: `auto`, `auto&`, `const auto&` and `const auto*`.
    Auto,
    AutoReference,
    ConstAuto,
    ConstAutoPointer,
    /// Another name for the operand, which is a type.
    Alias,
}

/// What an [`Expression::Operation`](super::Expression::Operation) of C# does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Operation {
    /// `a + b` and its like, by the operator's character.
    Arithmetic(u8),
    /// `-a` and its like, by the operator's character.
    Unary(u8),
    Shift,
    /// A value where it is not null, as before a `?.`.
    Present,
    /// The chain that follows a `?.`, which may be null.
    Lifted,
    /// `a ?? b`
    Coalesce,
    /// An argument that is marked `ref` or `out`.
    Reference,
    /// The class of `new()`, from the type that is expected.
    Target,
    /// `default`
    Default,
    /// `[a, b]`, from what the elements have in common.
    Collection,
    /// What an `async` lambda gives, from what it returns.
    Async,
    /// What a lambda returns, where that is surely a value.
    Returned,
    /// A value that is taken apart, as a tuple of so many parts.
    Deconstruct(u8),
    /// The variable of a query's `from`, from its sequence.
    From,
    /// A query, from its first sequence and what it selects.
    Select,
    /// One group of a query, from its key and an element.
    Group,
}
