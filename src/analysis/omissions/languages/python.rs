//! Omissions in Python.

use std::ops::Range;

use crate::analysis::omissions::header::{Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::base::{Definition, Traits};
use crate::syntax::Shape;
use crate::syntax::token::{Kind, Tokens};

pub struct Python;

impl OmissionHooks for Python {
    /// A decorator that comes or goes may give the function any signature.
    fn may_hide_signature(&self, old: &Header, new: &Header) -> bool {
        decorators(old) != decorators(new)
    }

    fn may_take_receiver(&self, function: &Header) -> bool {
        function.has_word("self")
    }

    fn parameter_keywords(&self, tokens: &Tokens, shape: &Shape) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for parameter in tokens.split_at_commas(tokens.inside(shape.parameters.start)) {
            // `**options` takes any name.
            if tokens.kind(parameter.start + 1) == Kind::Star || tokens.text(parameter.start) == "**" {
                return None;
            }
            names.push(tokens.text(parameter.start).to_owned());
        }
        Some(names)
    }

    fn is_keyword_argument(&self, tokens: &Tokens, start: usize) -> bool {
        tokens.kind(start + 1) == Kind::Assign
    }

    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        tokens.split_at_commas(arguments).any(|argument| tokens.text(argument.start).starts_with('*'))
    }

    fn is_abstract_method(&self, method: &Definition, header: &Header) -> bool {
        method.traits.has(Traits::ABSTRACT) || header.has_word("abstractmethod")
    }

    /// It took all the arguments of its base, and cannot take those that the base now requires.
    fn is_outdated(&self, method: Override) -> bool {
        method.own.arity.end >= method.old_base.arity.end && method.own.arity.end <= method.new_base.arity.start
    }
}

fn decorators(function: &Header) -> Option<&str> {
    function.signature.split("def ").next()
}
