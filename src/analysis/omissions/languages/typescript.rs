//! Omissions in TypeScript.

use crate::analysis::omissions::header::{Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::base::{Definition, Traits};

pub struct TypeScript;

impl OmissionHooks for TypeScript {
    /// `name?()` is optional.
    fn is_abstract_method(&self, method: &Definition, header: &Header) -> bool {
        method.traits.has(Traits::ABSTRACT) && !header.signature.contains(&format!("{}?", method.name))
    }

    /// An override may ignore arguments, but cannot require more than its base can be given.
    fn is_outdated(&self, method: Override) -> bool {
        method.own.arity.start < method.old_base.arity.end && method.own.arity.start >= method.new_base.arity.end
    }
}
