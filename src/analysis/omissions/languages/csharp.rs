//! Omissions in C#.

use crate::analysis::omissions::header::{Call, Receiver};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::Declared;
use crate::base::{DefinitionKind, Traits};

pub struct CSharp;

impl OmissionHooks for CSharp {
    fn may_take_other_arguments(&self, callee: &Declared<'_>, call: &Call) -> bool {
        let header = callee.header();
        if callee.definition.kind == DefinitionKind::Class {
            // Any struct can be made without arguments, a record can be copied, and a delegate takes a function.
            return header.has_word("delegate")
                || (header.has_word("struct") && call.arguments.is_empty())
                || (header.has_word("record") && call.arguments.len() == 1);
        }
        // An extension method has overloads in any class, and in libraries.
        callee.definition.traits.has(Traits::EXTENSION_METHOD) && call.receiver != Receiver::Absent
    }

    fn delegating_words(&self) -> &'static [&'static str] {
        &["this", "base"]
    }
}
