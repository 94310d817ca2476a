//! Omissions in PHP.

use crate::analysis::omissions::header::{Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;

pub struct Php;

impl OmissionHooks for Php {
    fn names_superclass(&self, class: &Header) -> bool {
        class.has_word("class") && class.has_word("extends")
    }

    /// An override must have room for all the parameters of its base. A constructor is free of that rule.
    fn is_outdated(&self, method: Override) -> bool {
        let room = method.own.arity.end;
        room >= method.old_base.arity.end && room < method.new_base.arity.end && !method.own.has_word("__construct")
    }

    fn delegating_words(&self) -> &'static [&'static str] {
        &[]
    }
}
