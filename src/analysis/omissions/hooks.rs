//! The questions that omissions ask of a language, where the `[omissions]` table of its grammar cannot answer them.

use std::ops::Range;

use super::header::{Call, Header, Override, Qualifiers};
use super::side::{Declared, Side};
use crate::base::{Definition, Name, Traits};
use crate::index::graph::Vertex;
use crate::syntax::token::Tokens;
use crate::syntax::{Parsed, Shape};

pub trait OmissionHooks {
    // Removed definitions.

    /// Whether an inherited method may take over when this one is removed from its parent.
    fn may_uncover_inherited(&self, removed: &Declared<'_>) -> bool {
        removed.must_override()
    }

    /// Whether a file with this text may define names that it does not spell.
    fn may_define_any_name(&self, _text: &str) -> bool {
        false
    }

    /// The names that a file spells as data, and may turn into definitions.
    fn quoted_names(&self, _tokens: &Tokens) -> Vec<Name> {
        Vec::new()
    }

    // Calls.

    /// Whether arguments can stand without brackets. They are not counted then.
    fn may_omit_brackets(&self) -> bool {
        false
    }

    /// The name by which the facts know the callee whose last word is this token.
    fn spelled_callee<'t>(&self, tokens: &Tokens<'t>, name: usize) -> &'t str {
        tokens.text(name)
    }

    /// Whether a function with the new header may take other arguments than that header says.
    fn may_hide_signature(&self, _old: &Header, _new: &Header) -> bool {
        false
    }

    /// Whether a function, or a class as a constructor, may take this call's arguments whatever its parameters say.
    fn may_take_other_arguments(&self, _callee: &Declared<'_>, _call: &Call) -> bool {
        false
    }

    /// Whether the facts may hold more parameters or fewer than the function has.
    fn may_miscount_parameters(&self, _function: &Declared<'_>) -> bool {
        false
    }

    fn least_arguments(&self, function: &Header) -> usize {
        function.arity.start
    }

    /// Whether a file with this text turns the checks of its compiler off.
    fn is_unchecked(&self, _text: &str) -> bool {
        false
    }

    /// The words with which one constructor calls another.
    fn delegating_words(&self) -> &'static [&'static str] {
        &["this", "super"]
    }

    /// Whether a class without a constructor takes its fields as arguments.
    fn takes_its_fields(&self, _class: &Header) -> bool {
        false
    }

    /// Whether such a class cannot be made without a value for this field.
    fn is_required_field(&self, _field: &Header) -> bool {
        false
    }

    /// Whether calling the class's name may run something other than a constructor.
    fn has_factory(&self, _side: &Side<'_>, _class: Vertex) -> bool {
        false
    }

    /// Whether the language gives this kind of class a method of that name.
    fn implies_method(&self, _class: &Header, _name: &str) -> bool {
        false
    }

    /// Whether a call may pass the receiver as its first argument, as in `Type::method(value)`.
    fn may_take_receiver(&self, _function: &Header) -> bool {
        false
    }

    /// Whether the call may have that form. It is `None` where the spelling does not tell.
    fn may_be_called_on_type(&self, _call: &Call) -> Option<bool> {
        None
    }

    /// The names by which a function's arguments can be passed, unless any name will do.
    fn parameter_keywords(&self, _tokens: &Tokens, _shape: &Shape) -> Option<Vec<String>> {
        None
    }

    /// Whether the argument that starts at this token is passed by name.
    fn is_keyword_argument(&self, _tokens: &Tokens, _start: usize) -> bool {
        false
    }

    /// Whether one of the arguments may stand for several, though no `...` says so.
    fn may_spread(&self, _tokens: &Tokens, _arguments: Range<usize>) -> bool {
        false
    }

    // Implementers.

    /// Whether every concrete subtype must supply the method.
    fn is_abstract_method(&self, method: &Definition, _header: &Header) -> bool {
        method.traits.has(Traits::ABSTRACT)
    }

    /// Whether the header names a superclass, as opposed to interfaces only.
    fn names_superclass(&self, _class: &Header) -> bool {
        false
    }

    /// Whether an override that fitted its base before the change no longer does. By default the result is not compared,
    /// since it may be narrower than its base's.
    fn is_outdated(&self, method: Override) -> bool {
        method.has_old_parameters()
    }

    // Prototypes.

    /// See [`Header::qualifiers`].
    fn parameter_qualifiers(&self, _parsed: &Parsed, _shape: &Shape) -> Option<Vec<Qualifiers>> {
        None
    }
}
