//! Omissions in Rust.

use std::ops::Range;

use crate::analysis::omissions::header::{Call, Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::Declared;
use crate::base::Name;
use crate::syntax::token::{Kind, Tokens};

pub struct Rust;

impl OmissionHooks for Rust {
    /// A trait may have a default for a method that its `impl` drops.
    fn may_uncover_inherited(&self, removed: &Declared<'_>) -> bool {
        removed.parent_header().is_some_and(|block| block.has_word("impl") && block.has_word("for"))
    }

    /// A parameter may be there under some `#[cfg]` only, and a macro may give its own meaning to a function in it.
    fn may_miscount_parameters(&self, function: &Declared<'_>) -> bool {
        function.signature().split_once("fn ").is_some_and(|(_, rest)| rest.contains("#["))
            || function.file.macro_arguments.contains(&Name::of(&function.definition.name))
    }

    /// After a dot, a function without a receiver is never the one that is meant.
    fn may_take_other_arguments(&self, callee: &Declared<'_>, call: &Call) -> bool {
        call.follows_dot && !callee.header().has_word("self")
    }

    fn may_be_called_on_type(&self, call: &Call) -> Option<bool> {
        Some(!call.follows_dot)
    }

    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        // An attribute may take an argument out, and `$(...)*` in a macro repeats one.
        tokens.top_level(arguments).any(|at| tokens.kind(at) == Kind::Hash || tokens.text(at).starts_with('$'))
    }

    fn may_take_receiver(&self, function: &Header) -> bool {
        function.has_word("self")
    }

    /// A result of `impl Trait` admits many types.
    fn is_outdated(&self, method: Override) -> bool {
        // A function that is not `async` may still return a future.
        let is_async = |header: &Header| header.signature.contains("async fn ");
        let stays_blocking = is_async(method.new_base)
            && !is_async(method.old_base)
            && !is_async(method.own)
            && !method.own.has_word("Future");
        stays_blocking || method.has_old_parameters() || method.has_old_result() && !method.new_base.has_word("impl")
    }
}
