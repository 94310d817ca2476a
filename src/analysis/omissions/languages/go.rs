//! Omissions in Go.

use std::ops::Range;

use crate::analysis::omissions::header::{Header, Override};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::syntax::token::{Kind, Tokens};

pub struct Go;

impl OmissionHooks for Go {
    fn may_take_receiver(&self, function: &Header) -> bool {
        function.signature.starts_with("func (")
    }

    /// In `f(g())`, all the results of `g` are passed.
    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        let mut arguments = tokens.split_at_commas(arguments);
        arguments.next().is_some_and(|first| tokens.kind_before(first.end) == Kind::CloseParen)
            && arguments.next().is_none()
    }

    fn is_outdated(&self, method: Override) -> bool {
        method.has_old_parameters() || method.has_old_result()
    }
}
