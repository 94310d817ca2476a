//! Where a language departs from the shared way from a query's matches to definitions.

use std::ops::Range;

use super::{Candidate, Matched};
use crate::base::{Definition, Visibility};
use crate::syntax::Shape;
use crate::syntax::token::Tokens;

/// The methods stand in the order in which they are called.
pub trait CandidateHooks: Sync {
    /// Adds what the query cannot capture to one match. `declarator` is its `@declarator`.
    fn complete_match(&self, _tokens: &Tokens, _candidate: &mut Candidate, _declarator: Option<Range<usize>>) {}

    /// Turns the variables that are bound to a function or class literal into functions and classes.
    fn bind_values(&self, _tokens: &Tokens, matched: &mut Matched) {
        matched.bind_literals();
    }

    /// Adjusts a candidate that has proved to be a definition. Its tokens now include its prefixes.
    fn complete_definition(&self, _tokens: &Tokens, _candidate: &mut Candidate) {}

    /// The dotted path of the type that the definition says it belongs to, where `@owner` does not give it.
    fn qualifier(&self, _tokens: &Tokens, _candidate: &Candidate) -> Option<String> {
        None
    }

    /// Adds the traits that the grammar's lists of words cannot tell.
    fn add_traits(&self, _tokens: &Tokens, _candidate: &Candidate, _definition: &mut Definition) {}

    /// A visibility that follows from the definition itself, whatever words stand before it.
    fn fixed_visibility(&self, _definition: &Definition, _is_member: bool) -> Option<Visibility> {
        None
    }

    /// Whether what follows a word of visibility limits it to a part of the program, which makes it `internal`.
    fn restricts_visibility(&self, _tokens: &Tokens, _word: usize) -> bool {
        false
    }

    /// The visibility of a member that says nothing, where it depends on the parent.
    fn member_visibility(&self, _tokens: &Tokens, _parent: &Shape) -> Option<Visibility> {
        None
    }

    /// In a parameter of the form `Type name`, the end of an attribute or modifier at `at` that is no part of the type.
    fn skip_in_parameter(&self, _tokens: &Tokens, _parameter: &Range<usize>, _at: usize) -> Option<usize> {
        None
    }

    /// The name of a parameter of the form `Type name` that ends with the parenthesis at `close`.
    fn parameter_name_before(&self, _tokens: &Tokens, _close: usize) -> Option<Range<usize>> {
        None
    }

    /// A word that tells the definition from another with the same id.
    fn variant_word(&self, _tokens: &Tokens, _shape: &Shape) -> Option<&'static str> {
        None
    }

    /// Whether a definition that starts at this token has a header that can tell it from another with the same id, as
    /// one that starts with an attribute has.
    fn opens_distinct_header(&self, _tokens: &Tokens, _first: usize) -> bool {
        false
    }

    /// Whether the candidate shows that the parser misread the code without reporting an error.
    fn is_misread(&self, _candidate: &Candidate) -> bool {
        false
    }
}
