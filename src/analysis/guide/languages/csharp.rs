//! Guides for C#.

use std::ops::Range;

use crate::analysis::guide::hooks::{GuideHooks, ReceiverBlock};
use crate::analysis::guide::item::Item;
use crate::base::{DefinitionKind, Traits};
use crate::syntax::block_of_extension;
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

const ACCESSORS: [&str; 5] = ["get", "set", "init", "add", "remove"];

pub struct CSharp;

impl GuideHooks for CSharp {
    /// `[Sql("...")]`
    fn opens_attribute(&self, tokens: &Tokens, bracket: usize) -> bool {
        tokens.kind(bracket) == Kind::OpenSquare
    }

    /// A constructor's `: base(...)` is code.
    fn signature_end(&self, item: Item, header_end: usize) -> Option<usize> {
        if item.has(Traits::CONSTRUCTOR) { item.find(&[":"], item.after_parameters()..header_end) } else { None }
    }

    /// A property's accessors without their code, as in `{ get; private set; }`.
    fn signature_suffix(&self, item: Item, _spell: &dyn Fn(Range<usize>) -> String) -> String {
        if !item.has(Traits::GETTER) {
            return String::new();
        }
        let (tokens, open) = (item.tokens(), item.shape().body.start);
        if tokens.kind(open) != Kind::OpenBrace {
            return " { get; }".to_owned();
        }
        let (mut accessors, mut is_in_code) = (String::new(), false);
        for at in tokens.top_level(tokens.inside(open)) {
            match (tokens.kind(at), tokens.text(at)) {
                (Kind::FatArrow, _) => is_in_code = true,
                (Kind::Semicolon, _) => is_in_code = false,
                _ if is_in_code => {}
                (Kind::Keyword(Keyword::Modifier), word) => accessors.extend([" ", word]),
                (_, word) if ACCESSORS.contains(&word) => accessors.extend([" ", word, ";"]),
                _ => {}
            }
        }
        format!(" {{{accessors} }}")
    }

    /// A property's signature ends in its accessors, and needs no body.
    fn stub(&self, item: Item, signature: &str) -> Option<String> {
        (item.kind() == DefinitionKind::Function && item.has(Traits::GETTER)).then(|| signature.to_owned())
    }

    /// `extension<T>(List<T> list) where T : class { ... }`
    fn receiver_blocks(&self, tokens: &Tokens) -> Vec<ReceiverBlock> {
        let block = |word| {
            let brace = block_of_extension(tokens, word)?;
            Some(ReceiverBlock { header: word..brace, members: tokens.inside(brace) })
        };
        (0..tokens.len()).filter(|&at| tokens.text(at) == "extension").filter_map(block).collect()
    }
}
