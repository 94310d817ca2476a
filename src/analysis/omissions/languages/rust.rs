//! Omissions in Rust.

use crate::analysis::omissions::header::{Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::Declared;

pub struct Rust;

impl OmissionHooks for Rust {
    /// A trait may have a default for a method that its `impl` drops.
    fn may_uncover_inherited(&self, removed: &Declared<'_>) -> bool {
        removed.parent_header().is_some_and(|block| block.has_word("impl") && block.has_word("for"))
    }

    fn may_take_receiver(&self, function: &Header) -> bool {
        function.has_word("self")
    }

    /// A result of `impl Trait` admits many types.
    fn is_outdated(&self, method: Override) -> bool {
        method.has_old_parameters() || method.has_old_result() && !method.new_base.has_word("impl")
    }
}
