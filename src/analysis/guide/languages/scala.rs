//! Guides for Scala.

use std::ops::Range;

use crate::analysis::guide::hooks::{GuideHooks, ReceiverBlock};
use crate::analysis::guide::item::Item;
use crate::base::{DefinitionKind, Traits};
use crate::syntax::token::{Kind, Tokens};

pub struct Scala;

impl GuideHooks for Scala {
    /// What follows the name of an enum's simple case is its value.
    fn signature_end(&self, item: Item, _header_end: usize) -> Option<usize> {
        (item.kind() == DefinitionKind::Variable && item.has(Traits::ENUM_MEMBER) && item.has_body())
            .then_some(item.shape().name.end)
    }

    /// An enum's case names its supertype too, as in `case Red extends Color(1)`.
    fn supertypes(&self, item: Item) -> Range<usize> {
        let shape = item.shape();
        if item.has(Traits::ENUM_MEMBER) {
            item.find(&["extends"], shape.whole.clone()).map_or(0..0, |start| start..shape.whole.end)
        } else {
            shape.supertypes.clone()
        }
    }

    /// A secondary constructor must call another constructor.
    fn stub(&self, item: Item, signature: &str) -> Option<String> {
        (item.kind() == DefinitionKind::Function && item.has_body() && &*item.definition().name == "this")
            .then(|| format!("{signature} = this({})", item.rules().placeholder))
    }

    /// `extension [T](list: List[T])`, whose methods follow in braces, on its own line or on indented ones.
    fn receiver_blocks(&self, tokens: &Tokens) -> Vec<ReceiverBlock> {
        let is_list = |at| matches!(tokens.kind(at), Kind::OpenParen | Kind::OpenSquare);
        let block = |word: usize| {
            let start = tokens.top_level(word + 1..tokens.len()).find(|&at| !is_list(at))?;
            if tokens.kind(start) == Kind::OpenBrace {
                return Some(ReceiverBlock { header: word..start, members: tokens.inside(start) });
            }
            let ends_block = |&at: &usize| {
                tokens.kind(at).is_closer() || tokens.starts_line(at) && tokens.column(at) <= tokens.column(word)
            };
            let end = tokens.top_level(start..tokens.len()).find(ends_block).unwrap_or(tokens.len());
            Some(ReceiverBlock { header: word..start, members: start..end })
        };
        let starts_block = |&at: &usize| tokens.text(at) == "extension" && tokens.starts_line(at) && is_list(at + 1);
        (0..tokens.len()).filter(starts_block).filter_map(block).collect()
    }
}
