//! Guides for Go.

use std::ops::Range;
use std::path::Path;

use crate::analysis::guide::hooks::GuideHooks;
use crate::analysis::guide::item::Item;
use crate::base::{Traits, Visibility};
use crate::syntax::token::{Kind, Tokens};

pub struct Go;

impl GuideHooks for Go {
    /// An interface's body is parsed with the word `interface`, which belongs in the signature.
    fn body(&self, item: Item) -> Range<usize> {
        let (tokens, body) = (item.tokens(), &item.shape().body);
        let starts_with_keyword = item.has(Traits::INTERFACE)
            && tokens.kind(body.start).is_word()
            && tokens.kind(body.start + 1) == Kind::OpenBrace;
        if starts_with_keyword { body.start + 1..body.end } else { body.clone() }
    }

    /// `const (...)`, `type (...)` and `var (...)`.
    fn declaration_groups(&self, tokens: &Tokens) -> Vec<usize> {
        let opens_group = |&at: &usize| {
            tokens.kind(at) == Kind::OpenParen && matches!(tokens.text(at.wrapping_sub(1)), "const" | "type" | "var")
        };
        tokens.top_level(0..tokens.len()).filter(opens_group).collect()
    }

    /// A name in lower case is known only in its package, which is a folder.
    fn can_reach(&self, from: &str, path: &str, visibility: Visibility) -> bool {
        visibility == Visibility::Public || Path::new(from).parent() == Path::new(path).parent()
    }

    /// `point{1, 2}` and `[]point{{1, 2}}`, in which the fields have no names.
    fn starts_whole_value(&self, tokens: &Tokens, at: usize) -> bool {
        let path = if tokens.kind_before(at) == Kind::Dot { at.saturating_sub(2) } else { at };
        let start = if tokens.kind_before(path) == Kind::Star { path - 1 } else { path };
        let is_element_type = tokens.kind_before(start) == Kind::CloseSquare;
        let open = if is_element_type { at + 2 } else { at + 1 };
        tokens.touches_previous(at + 1)
            && (at + 1..=open).all(|brace| tokens.kind(brace) == Kind::OpenBrace)
            && !tokens.inside(open).is_empty()
            && tokens.kind(open + 2) != Kind::Colon
    }

    /// Of the receiver, this keeps only whether it is a pointer.
    fn without_owner(&self, signature: &str) -> String {
        match signature.strip_prefix("func (").and_then(|rest| rest.split_once(')')) {
            Some((receiver, rest)) => format!("func ({}){rest}", if receiver.contains('*') { "*" } else { "" }),
            None => signature.to_owned(),
        }
    }
}
