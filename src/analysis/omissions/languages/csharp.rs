//! Omissions in C#.

use crate::analysis::omissions::header::{Call, Receiver};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::Declared;
use crate::base::{Definition, DefinitionKind, Name, Traits};
use crate::index::resolve::is_dotnet_extension;

pub struct CSharp;

impl OmissionHooks for CSharp {
    /// A library's extension method takes over from one that stood in for it.
    fn may_uncover_inherited(&self, removed: &Declared<'_>) -> bool {
        let Definition { name, id, traits, .. } = removed.definition;
        let is_stand_in = || is_dotnet_extension(Name::of(name)) || matches!(id.split('.').next(), Some("System"));
        removed.must_override() || (traits.has(Traits::EXTENSION_METHOD) && is_stand_in())
    }

    /// A member of an `extension` block has the block's receiver among its parameters.
    fn may_miscount_parameters(&self, function: &Declared<'_>) -> bool {
        function.definition.traits.has(Traits::EXTENSION_METHOD) && !function.header().has_word("this")
    }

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
