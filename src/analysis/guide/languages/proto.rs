//! Guides for Protocol Buffers.

use crate::analysis::guide::hooks::GuideHooks;
use crate::analysis::guide::item::Item;
use crate::base::DefinitionKind;
use crate::syntax::token::{Kind, Tokens};

pub struct Proto;

impl GuideHooks for Proto {
    /// The options of a field, as in `[(rule) = "..."]`.
    fn opens_attribute(&self, tokens: &Tokens, bracket: usize) -> bool {
        tokens.kind(bracket) == Kind::OpenSquare
    }

    /// The number after a field's `=` is no initializer. Both ends of a connection must agree on it.
    fn signature_end(&self, item: Item, _header_end: usize) -> Option<usize> {
        (item.kind() == DefinitionKind::Variable).then_some(item.shape().whole.end)
    }
}
