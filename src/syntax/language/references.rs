//! The schema of the `[references]` table in `grammars/<language>.toml`.

use serde::{Deserialize, Deserializer};

use crate::base::Name;

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|spelling| Self::of(&spelling))
    }
}

/// The notations that a language shares with others, and its special words. A form that one language alone has
/// belongs in its `ReferenceHooks`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReferenceRules {
    // Statements and declarations
    /// Variables and parameters are declared as `Type name`, and not as `name: Type`.
    pub type_before_name: bool,
    /// A bracket or an operator that opens a line does not continue the expression above.
    pub lines_end_statements: bool,
    /// Conditions have no brackets, so a brace after one opens the body.
    pub bare_conditions: bool,
    /// A block's value is its last expression's.
    pub block_values: bool,
    /// `@Name(...)` is an annotation, and not a decorator that is called.
    pub annotations: bool,
    /// A class's own parameters are its fields.
    pub parameter_fields: bool,
    /// In a pattern, a name that starts with a capital is a constant and binds nothing.
    pub constant_patterns: bool,

    // Expressions and types
    /// The language's hooks read each expression, by the precedence of its operators.
    pub ranks_operators: bool,
    /// `a ? b : c`
    pub ternaries: bool,
    /// `a || b` is one of its operands, and not a truth value.
    pub logical_values: bool,
    /// Operators are calls of methods, so the type of their result is unknown.
    pub operator_methods: bool,
    /// `a name b` calls the method `name`.
    pub infix_methods: bool,
    /// `a, b` is a tuple without brackets.
    pub bare_tuples: bool,
    /// `a[i:j]` or `a[i..j]` has the type of `a`.
    pub slices: bool,
    /// `a->b`
    pub arrow_members: bool,
    /// `f<T>(x)`
    pub angle_calls: bool,
    /// `T { ... }` makes a value.
    pub brace_literals: bool,
    /// `(T) x`
    pub casts: bool,
    /// Overloads depend on the exact types of literals, operators, casts and inferred variables, so hooks read those.
    pub exact_types: bool,
    /// `A[T]` and not `A<T>`
    pub square_generics: bool,
    /// The type that is expected of an expression reaches the lambdas inside it, through literals, brackets,
    /// assignments and results.
    pub contextual_types: bool,
    /// The arrow between a lambda's parameters and its body.
    pub lambda_arrow: Option<Arrow>,

    // Words with a meaning of their own
    /// Names that stand between a value and its type, besides the keywords for `as`.
    pub cast_words: Vec<Name>,
    /// Functions whose first argument is the type of their result.
    pub cast_functions: Vec<Name>,
    /// Constructors whose pattern takes the content out of an option or a result.
    pub wrappers: Vec<Name>,
    /// The constructor whose pattern takes the error out of a result.
    pub error_wrapper: Option<Name>,
    /// Words before a type that do not change its members.
    pub type_prefixes: Vec<Name>,
    /// Names that the language reads itself where a type starts.
    pub type_words: Vec<Name>,
    /// The type name that asks for the initializer's type.
    pub inferred_type: Option<Name>,
    /// The name of the enclosing type.
    pub own_type: Option<Name>,
    /// Names of a method's first parameter that make it the receiver.
    pub receivers: Vec<Name>,
    /// The one of these that is the class, and no object of it.
    pub class_receiver: Option<Name>,
    /// Words that make a constructor's parameter a field.
    pub field_modifiers: Vec<Name>,
    /// The word among a class's supertypes that introduces its interfaces, where that is no keyword.
    pub interfaces_word: Option<Name>,
    /// The word after a class's supertypes that introduces its allowed subtypes.
    pub subtypes_word: Option<Name>,
    /// The built-in type of each kind of literal.
    pub literals: LiteralTypes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Arrow {
    #[serde(rename = "->")]
    Thin,
    #[serde(rename = "=>")]
    Fat,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LiteralTypes {
    pub integer: Name,
    pub float: Name,
    pub string: Name,
    pub character: Name,
    pub boolean: Name,
}
