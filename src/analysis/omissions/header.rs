//! What omissions compare: the headers of definitions, and the arguments of calls.

use std::ops::Range;

use crate::base::Name;

/// A definition without its body.
pub struct Header {
    /// Its dotted names from the top of the file.
    pub chain: String,
    /// On one line.
    pub signature: String,
    /// The name of each parameter's type, where it has one.
    pub types: Vec<Option<Name>>,
    /// For each parameter, the names of its type's arguments, such as the `B` of `List<B>`.
    pub type_parts: Vec<Vec<Option<Name>>>,
    pub result: Option<Name>,
    pub result_parts: Vec<Option<Name>>,
    /// What each parameter's type has besides its name. It is `None` in a language without prototypes.
    pub qualifiers: Option<Vec<Qualifiers>>,
    /// How many arguments it takes. The range of a variadic function ends at `usize::MAX`.
    pub arity: Range<usize>,
    /// The names by which arguments can be passed. It is `None` if they are not checked.
    pub keywords: Option<Vec<String>>,
    /// A list of parameters is written, as it is for a class with a primary constructor.
    pub has_parameters: bool,
    /// It has a body or an initializer.
    pub has_value: bool,
    /// Some stand under an `#if`, or the function is handed to another, whose result bears the name.
    pub has_unsure_parameters: bool,
    /// The last required parameter is of a type that is a parameter itself.
    pub has_type_parameter_last: bool,
    pub supertypes: Vec<Option<Name>>,
}

/// How often each mark that makes a different type occurs in one parameter, in an order that the language chooses.
pub type Qualifiers = Vec<usize>;

pub struct Call {
    pub line: u32,
    /// It is `None` for a call without a name, such as `this(...)`.
    pub callee: Option<Name>,
    pub arguments: Vec<Argument>,
    /// The names of the arguments that are passed by name.
    pub keywords: Vec<String>,
    /// One of the arguments may stand for several.
    pub is_spread: bool,
    /// The tokens show as many arguments as the facts do, and no other call of this name on the line.
    pub is_plain: bool,
    /// It is written as the making of an object.
    pub is_new: bool,
    pub follows_dot: bool,
    pub receiver: Receiver,
    /// The index of the definition around it.
    pub scope: u32,
}

/// What a call is made on, as far as its own file tells.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    /// None is written.
    Absent,
    This,
    /// A value of the type of this name.
    Typed(Name),
    /// The result of the function of this name that is called on this line.
    ResultOf(u32, Name),
    /// Any other value.
    Value,
    /// A name that may be a type's.
    Named(Name),
    Unknown,
}

#[derive(PartialEq)]
pub struct Argument {
    pub is_this: bool,
    /// The name of its type, where that is plain to see, and those of that type's arguments.
    pub plain_type: Option<Name>,
    pub type_parts: Vec<Option<Name>>,
    /// Where its type comes from definitions alone, their names: `cart` and `items` for `cart.items()`. It is `None` for
    /// what may take its type from the parameter, such as a lambda or a null.
    pub sources: Option<Vec<Name>>,
    /// The function whose result it is.
    pub result_of: Option<Name>,
}

impl Header {
    pub fn has_word(&self, word: &str) -> bool {
        words(&self.signature).any(|other| other == word)
    }

    pub fn has_any_word(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has_word(word))
    }

    pub fn is_variadic(&self) -> bool {
        self.arity.end == usize::MAX
    }
}

/// The header of a method that a change leaves as it is, and the headers of the method that it overrides.
#[derive(Clone, Copy)]
pub struct Override<'h> {
    pub own: &'h Header,
    pub old_base: &'h Header,
    pub new_base: &'h Header,
}

impl Override<'_> {
    /// Whether it had the parameters of its base, and the base now has more, fewer or others.
    pub fn has_old_parameters(self) -> bool {
        let (own, old, new) = (&self.own.types, &self.old_base.types, &self.new_base.types);
        let keeps_old_type = |index: usize| own[index] == old[index] && differ(old[index], new[index]);
        own.len() == old.len() && (own.len() != new.len() || (0..own.len()).any(keeps_old_type))
    }

    /// Whether it had the result type of its base, and the base now has another.
    pub fn has_old_result(self) -> bool {
        self.own.types.len() == self.old_base.types.len()
            && self.own.result == self.old_base.result
            && differ(self.old_base.result, self.new_base.result)
    }
}

/// Whether both types are known, and are not the same.
pub fn differ(one: Option<Name>, other: Option<Name>) -> bool {
    one.is_some() && other.is_some() && one != other
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '$'))
}
