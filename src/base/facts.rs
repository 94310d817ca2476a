//! All that is known about one file. It depends on the file's content and language alone.

use bitcode::{Decode, Encode};

use super::{Conditions, Definition, Import, List, Name, Node, NodeId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Facts {
    pub definitions: Vec<Definition>,
    /// One for each definition.
    pub signatures: Vec<Signature>,
    pub imports: Vec<Import>,
    /// The declared package, dotted, or empty.
    pub package: String,
    /// The file is built only where a build tag is asked for.
    pub is_opt_in: bool,
    pub nodes: Vec<Node>,
    /// What every [`List`] of nodes points into.
    pub operands: Vec<NodeId>,
    pub parameters: Vec<Parameter>,
    pub fields: Vec<Field>,
    pub prepends: Vec<Prepend>,
    pub conditions: Conditions,
    pub lines: u32,
    pub route: Route,
    /// Stretches that could not be read.
    pub errors: u32,
}

/// The types that a definition's header gives. A part that is absent is empty or unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Signature {
    /// In [`Facts::parameters`], without the receiver.
    pub parameters: List,
    /// The bound of each type parameter.
    pub bounds: List,
    pub supertypes: List,
    /// The type that the definition is a member of, where that is written at the definition.
    pub owner: NodeId,
    /// A variable's type, a function's result type, or what an alias stands for.
    pub declared: NodeId,
    /// A variable's initializer, or what a function returns.
    pub value: NodeId,
    /// It stands in an indented branch, so an earlier namesake may remain in force.
    pub is_conditional: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Parameter {
    pub declared: NodeId,
    pub optional: bool,
    pub variadic: bool,
    /// It is a part of a Rust tuple struct or variant, and its type starts with `&`. In C#, it is `ref` or `out`.
    pub is_reference: bool,
    /// Where a named argument can choose an overload, what [`Parameter::label`] makes of its name.
    pub label: u32,
}

impl Parameter {
    pub fn label(name: Name) -> u32 {
        name.0 as u32
    }
}

/// A field that is no definition: one assigned through `self`, or declared by a constructor's parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Field {
    /// The index of the class among the definitions, or of the alias or function that has the field.
    pub class: u32,
    pub name: Name,
    pub value: NodeId,
}

/// A module whose methods come before a class's own: Ruby's `prepend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Prepend {
    pub class: NodeId,
    pub module: NodeId,
    /// They come before the static methods.
    pub is_static: bool,
}

/// How a file's definitions were found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub enum Route {
    /// The quick way: from the outline or, in the generic tier, by a direct parser.
    #[default]
    Outline,
    /// The whole file was parsed, because it holds markup such as JSX.
    Markup,
    /// The whole file was parsed, because brackets or quotes do not pair up.
    Unbalanced,
    /// The whole file was parsed, because the outline did not parse, or because the caller asked.
    WholeFile,
}
