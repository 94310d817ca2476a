//! What Rust's outline must know about macro calls and `impl`.

use std::ops::Range;

use super::{Rust, stand_ins, wrapper_macros};
use crate::syntax::language::{Keyword, OutlineRules};
use crate::syntax::outline::{BraceHooks, Mark, Marker, Writer};
use crate::syntax::token::{Kind, Tokens};

impl BraceHooks for Rust {
    #[inline]
    fn mark_token(&self, marker: &mut Marker, at: usize) -> Option<usize> {
        is_macro_bang(marker.tokens, at).then(|| macro_call(marker, at))
    }

    /// The brace after `-> impl Trait` opens a function's body.
    fn may_have_members(&self, tokens: &Tokens, word: usize) -> bool {
        let is_in_type = matches!(
            tokens.kind_before(word),
            Kind::Arrow | Kind::Colon | Kind::Less | Kind::Comma | Kind::OpenParen | Kind::Ampersand | Kind::Label
        );
        !(is_in_type && tokens.bytes(word) == b"impl")
    }

    fn stand_in(&self, writer: &mut Writer, at: usize) -> Option<usize> {
        stand_ins::stand_in(writer, at)
    }

    fn can_be_emptied(&self, writer: &Writer, open: usize) -> bool {
        is_macro_bang(writer.tokens, open.wrapping_sub(1)) || writer.is_block_or_argument_list(open)
    }

    /// An attribute parses alone.
    fn end_of_part(&self, writer: &Writer, rest: Range<usize>) -> Option<usize> {
        let tokens = writer.tokens;
        let open = rest.start + if tokens.kind(rest.start + 1) == Kind::Bang { 2 } else { 1 };
        (tokens.kind(rest.start) == Kind::Hash && tokens.kind(open) == Kind::OpenSquare).then(|| tokens.after(open))
    }

    /// In `impl<T> Trait for Name`, the name is not the first.
    fn container_name(&self, tokens: &Tokens, keyword: usize, brace: usize) -> Option<usize> {
        match tokens.top_level(keyword..brace).find(|&at| tokens.kind(at) == Kind::Keyword(Keyword::For)) {
            Some(word) => Some(word + 1),
            None if tokens.kind(keyword + 1) == Kind::Less => tokens.after_angles(keyword + 1),
            None => Some(keyword + 1),
        }
    }
}

#[inline]
fn is_macro_bang(tokens: &Tokens, at: usize) -> bool {
    tokens.kind(at) == Kind::Bang && tokens.kind_before(at) == Kind::Name
}

/// What a macro is given is no code of this file, unless it only wraps items.
fn macro_call(marker: &mut Marker, bang: usize) -> usize {
    let group = if marker.tokens.text(bang - 1) == "macro_rules" { bang + 2 } else { bang + 1 };
    if !marker.tokens.kind(group).is_opener() {
        return bang + 1;
    }
    let among_items =
        marker.open.last().is_none_or(|&open| matches!(marker.marks[open], Mark::Container | Mark::Hidden));
    match among_items.then(|| wrapper_macros::delimiters(marker.tokens, bang)).flatten() {
        Some(delimiters) => {
            delimiters.into_iter().for_each(|at| marker.marks[at] = Mark::Hidden);
            bang + 1
        }
        None => marker.tokens.after(group),
    }
}

/// The file with spaces for the delimiters of the macros that only wrap items.
pub fn without_wrapper_macros(rules: &OutlineRules, tokens: &Tokens) -> String {
    let mut text = tokens.text.to_owned();
    for (token, mark) in tokens.list.iter().zip(Rust.marks(rules, tokens)) {
        if mark == Mark::Hidden {
            let bytes = token.start as usize..token.end as usize;
            text.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
        }
    }
    text
}
