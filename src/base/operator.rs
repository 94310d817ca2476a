//! What C++ does to the type of a value, which its overloads depend on.

use bitcode::{Decode, Encode};

/// The `&` or `&&` of a type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub enum Reference {
    #[default]
    None,
    Lvalue,
    Rvalue,
}

/// The operation of an [`Expression::Operator`](super::Expression::Operator).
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
