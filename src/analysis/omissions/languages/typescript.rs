//! Omissions in TypeScript.

use crate::analysis::omissions::header::{Call, Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::Declared;
use crate::base::{Definition, Name, Traits};

pub struct TypeScript;

impl OmissionHooks for TypeScript {
    /// In `const f: Handler = () => {}` the written type decides, and so it does for the methods of an object.
    fn may_take_other_arguments(&self, callee: &Declared<'_>, _call: &Call) -> bool {
        let is_typed =
            |header: &Header| header.signature.split(['=', '(', '{']).next().is_some_and(|it| it.contains(':'));
        let is_in_object =
            callee.parent_header().is_some_and(|it| !it.has_word("class") && !it.has_word("interface") && is_typed(it));
        is_in_object || (is_typed(callee.header()) && callee.signature().contains("= "))
    }

    /// A last parameter may be left out if its type can be `void`, as a type parameter can.
    fn least_arguments(&self, function: &Header) -> usize {
        let may_be_void = |name: &&Option<Name>| match name {
            Some(name) => *name == Name::constant("void"),
            None => function.has_word("void") || function.has_type_parameter_last,
        };
        function.arity.start - function.types[..function.arity.start].iter().rev().take_while(may_be_void).count()
    }

    fn is_unchecked(&self, text: &str) -> bool {
        text.contains("@ts-nocheck")
    }

    /// `name?()` is optional.
    fn is_abstract_method(&self, method: &Definition, header: &Header) -> bool {
        method.traits.has(Traits::ABSTRACT) && !header.signature.contains(&format!("{}?", method.name))
    }

    /// An override may ignore arguments, but cannot require more than its base can be given.
    fn is_outdated(&self, method: Override) -> bool {
        method.own.arity.start < method.old_base.arity.end && method.own.arity.start >= method.new_base.arity.end
    }
}
