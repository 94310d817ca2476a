//! Expressions and types, reduced to what decides which definition a name means.

use bitcode::{Decode, Encode};

use super::{Name, Operation, Operator, Reference};

/// A place in [`Facts::nodes`](super::Facts::nodes). A node's operands always stand before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The first node of every file: something absent, or about which nothing is known.
    pub const UNKNOWN: Self = Self(0);

    pub fn known(self) -> Option<Self> {
        (self != Self::UNKNOWN).then_some(self)
    }
}

/// A stretch of one of a file's flat arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct List {
    pub start: u32,
    pub length: u32,
}

impl List {
    pub fn of<T>(self, array: &[T]) -> &[T] {
        &array[self.start as usize..][..self.length as usize]
    }

    pub fn append<T: Copy>(array: &mut Vec<T>, items: &[T]) -> Self {
        array.extend_from_slice(items);
        Self { start: (array.len() - items.len()) as u32, length: items.len() as u32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Node {
    pub expression: Expression,
    pub line: u32,
    /// The index of the innermost definition around the node, or [`Node::TOP_LEVEL`].
    pub scope: u32,
}

impl Node {
    pub const TOP_LEVEL: u32 = u32::MAX;
}

/// How a name is used, which decides among a field, a method and a type that share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub enum Usage {
    Value,
    Call,
    Type,
    Macro,
}

/// Locals and parameters never appear: a use of one is the node of its declared type or its initializer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Expression {
    Unknown,
    Name(Name, Usage),
    /// `a.b`, `a->b` or `a::b`
    Member(NodeId, Name, Usage),
    /// A name called inside an anonymous class: a member of its base type, else as [`Expression::Name`].
    Inherited(NodeId, Name),
    Call(NodeId, List),
    New(NodeId, List),
    /// C++'s `T x;` and `T{a}`, which are calls only if the class has a constructor.
    Initialize(NodeId, List),
    This,
    /// The enclosing class itself: `Self`, `cls`.
    OwnType,
    Super,
    Null,
    /// A built-in type, by its spelling.
    Primitive(Name),
    /// A value of the built-in type with this spelling.
    Literal(Name),
    /// One of two values: `c ? a : b`, `a || b`.
    Either(NodeId, NodeId),
    /// A variable where a test such as `x instanceof T` has held: its value, and the type that was tested for.
    Narrowed(NodeId, NodeId),
    /// The label of a case: a constant of the subject's enum, else as [`Expression::Name`].
    Label(NodeId, Name),
    /// `a[b]`
    Index(NodeId, NodeId),
    /// What a loop over the operand yields.
    Element(NodeId),
    /// The first of the two things that a loop over a map yields.
    Key(NodeId),
    /// A tuple's part, or a part of what a constructor in a pattern holds.
    Part(NodeId, u32),
    /// `a?`, `await a`, or the `x` of the pattern `Some(x)`.
    Unwrap(NodeId),
    /// The `x` of Python's `with a as x`.
    Entered(NodeId),
    /// A value of the operand, which is a type.
    Instance(NodeId),
    /// `typeof a`
    TypeOf(NodeId),
    /// A generic type or function with its type arguments.
    Apply(NodeId, List),
    Array(NodeId),
    Map(NodeId, NodeId),
    Tuple(List),
    /// The parameters' types and then the result's. A lambda is one too, with its body for the result.
    Function(List),
    /// A type that is all of these at once.
    Intersection(List),
    /// A type that is one of these.
    Union(List),
    /// A type of C or C++ with its marks, which choose among overloads. `is_const` is about what it points to.
    /// C#'s `T?` is marked as a pointer.
    Qualified {
        of: NodeId,
        is_const: bool,
        pointers: u8,
        reference: Reference,
    },
    /// An operator of C++ with its operands. A unary one has an unknown second operand.
    Operator(Operator, NodeId, NodeId),
    /// A type that has one field. A struct without a name is the intersection of these.
    Field(Name, NodeId),
    TypeParameter {
        definition: u32,
        position: u32,
    },
    /// A parameter without a type, of a lambda that is an argument of a call. For a lambda that is assigned or
    /// returned, `argument` is [`Expression::ASSIGNED`] and `callee` is the type that is expected.
    LambdaParameter {
        callee: NodeId,
        argument: u16,
        position: u16,
    },
    /// A member that no name in the code refers to: that of a computed key, or the type that is expected of a key in a
    /// literal. It gives no `uses` edge, and nothing is amiss if there is no such member.
    Property(NodeId, Name),
    /// The type that a callee expects of the argument that follows these.
    NextArgument(NodeId, List),
    /// An object that has the fields which are recorded for this definition.
    FieldsOf(u32),
    /// The first of two values if its type is known, and else the second.
    Fallback(NodeId, NodeId),
    /// `require("x")`, by its index among the file's imports.
    Module(u32),
    /// One of the file's own definitions, found by the blocks around it.
    Definition(u32),
    /// An operator or a query of C#, with any number of operands.
    Operation(Operation, List),
}

impl Expression {
    pub const ASSIGNED: u16 = u16::MAX;
    /// In place of a lambda parameter's position: the type of the whole argument, and that of the lambda's result.
    pub const WHOLE: u16 = u16::MAX;
    pub const RESULT: u16 = u16::MAX - 1;
    /// The type of what only throws.
    pub const NEVER: Name = Name::constant("<never>");
    /// A type guard's result has a field of this name, whose type is the one that it tests for.
    pub const GUARDED: Name = Name::constant("<guarded>");
    /// The same for a guard of its first parameter, of its second, and of its receiver.
    pub const GUARDS: [Name; 3] = [Self::GUARDED, Name::constant("<guarded 2>"), Name::constant("<guarded this>")];
    /// A test that has failed is one for a type with this field, whose type is the one that is ruled out.
    pub const EXCLUDED: Name = Name::constant("<excluded>");
    /// The fields that hold a type's call signatures, what it constructs, and what its index signature gives.
    pub const CALLED: Name = Name::constant("<called>");
    pub const CONSTRUCTED: Name = Name::constant("<constructed>");
    pub const INDEXED: Name = Name::constant("<indexed>");
    /// The field of a function or its type that holds the type of its `this` parameter.
    pub const RECEIVER: Name = Name::constant("<this>");
    /// The property of a function's type that is its result.
    pub const RETURNED: Name = Name::constant("<returned>");
    /// A function has a field of this name for the type of the variable that it is bound to.
    pub const ANNOTATION: Name = Name::constant("<annotation>");
    /// A method has a field of this name if its result has the type of its receiver.
    pub const RETURNS_THIS: Name = Name::constant("<returns this>");
    /// The type of exactly one string has a field of this name, whose type is spelled as that string is.
    pub const TAG: Name = Name::constant("<tag>");
    /// The spelling of every other type that is a literal.
    pub const LITERAL_TYPE: Name = Name::constant("<literal>");
    /// The member of a result that is its error, as the `e` of Rust's `Err(e)`.
    pub const ERROR: Name = Name::constant("<error>");
    /// The name of C++'s outermost namespace, as in `::open`.
    pub const GLOBAL: Name = Name::constant("<global>");

    /// Whether it is what a method runs on: the object, or its class.
    pub fn is_receiver(self) -> bool {
        matches!(self, Self::This | Self::OwnType)
    }

    /// The nodes that it is made of: up to two single ones, and a list.
    pub fn operands_mut(&mut self) -> ([Option<&mut NodeId>; 2], Option<&mut List>) {
        use Expression::*;
        match self {
            Unknown | Name(..) | This | OwnType | Super | Null | Primitive(_) | Literal(_) => ([None, None], None),
            TypeParameter { .. } | Module(_) | Definition(_) | FieldsOf(_) => ([None, None], None),
            Member(only, ..)
            | Inherited(only, _)
            | Part(only, _)
            | Field(_, only)
            | Label(only, _)
            | Property(only, _)
            | Qualified { of: only, .. } => ([Some(only), None], None),
            Element(only) | Key(only) | Unwrap(only) | Instance(only) | TypeOf(only) | Entered(only) | Array(only) => {
                ([Some(only), None], None)
            }
            LambdaParameter { callee, .. } => ([Some(callee), None], None),
            Either(first, second) | Index(first, second) | Map(first, second) | Narrowed(first, second) => {
                ([Some(first), Some(second)], None)
            }
            Fallback(first, second) | Self::Operator(_, first, second) => ([Some(first), Some(second)], None),
            NextArgument(first, list)
            | Call(first, list)
            | New(first, list)
            | Apply(first, list)
            | Initialize(first, list) => ([Some(first), None], Some(list)),
            Self::Operation(_, list) => ([None, None], Some(list)),
            Tuple(list) | Function(list) | Intersection(list) | Union(list) => ([None, None], Some(list)),
        }
    }

    pub fn name_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::Name(name, _) | Self::Member(_, name, _) | Self::Inherited(_, name) | Self::Field(name, _) => {
                Some(name)
            }
            Self::Primitive(name) | Self::Literal(name) | Self::Label(_, name) | Self::Property(_, name) => Some(name),
            _ => None,
        }
    }
}
