//! Hides the texts of several words in decorators, annotations and attributes. Such a text, a query for example, can be
//! the whole implementation.

use std::ops::Range;

use super::hooks::GuideHooks;
use super::item::Item;
use super::spacing::Piece;
use crate::syntax::token::{Kind, Tokens};

/// Whether the bracket opens the arguments of `@a.b(...)` or `#[a::b(...)]`.
pub fn opens_decorator_arguments(tokens: &Tokens, open: usize) -> bool {
    let kind_before = |at| tokens.kind_before(at);
    let mut name = open.wrapping_sub(1);
    while matches!(kind_before(name), Kind::Dot | Kind::Scope) && tokens.kind(name).is_word() {
        name = name.wrapping_sub(2);
    }
    kind_before(name) == Kind::At || kind_before(name) == Kind::OpenSquare && kind_before(name - 1) == Kind::Hash
}

pub fn without_texts(item: Item, hooks: &dyn GuideHooks, pieces: &[Piece]) -> Vec<Piece> {
    let (tokens, mut kept) = (item.tokens(), Vec::new());
    let (mut decorator_end, mut text, mut is_hidden) = (0, 0..0, false);
    for &piece in pieces {
        let at = piece.at;
        if text.contains(&at) {
            kept.extend((!is_hidden).then_some(piece));
        } else if at < decorator_end && is_string(tokens, at) {
            text = text_from(tokens, at);
            is_hidden = has_several_words(tokens, text.clone());
            kept.push(if is_hidden { Piece::hidden_text(at) } else { piece });
        } else {
            if at >= decorator_end && tokens.mate(at) > at && opens_decorator(item, hooks, at) {
                decorator_end = tokens.mate(at);
            }
            kept.push(piece);
        }
    }
    kept
}

/// Before the name, only a decorator has texts in brackets, however it is spelled. Parameters have decorators too.
fn opens_decorator(item: Item, hooks: &dyn GuideHooks, open: usize) -> bool {
    let tokens = item.tokens();
    tokens.mate(open) < item.shape().name.start
        || opens_decorator_arguments(tokens, open)
        || tokens.kind_before(open) == Kind::Hash
        || tokens.text(open) == "#["
        || hooks.opens_attribute(tokens, open)
}

fn is_string(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.kind(at), Kind::String | Kind::Char)
}

/// A string with all that is joined to it, as in `"select * " + FROM + " where"`.
fn text_from(tokens: &Tokens, start: usize) -> Range<usize> {
    let is_end = |kind: Kind| kind.is_closer() || matches!(kind, Kind::Comma | Kind::Colon | Kind::Semicolon);
    start..tokens.top_level(start..tokens.len()).find(|&at| is_end(tokens.kind(at))).unwrap_or(tokens.len())
}

fn has_several_words(tokens: &Tokens, range: Range<usize>) -> bool {
    let text: String = range.map(|at| tokens.text(at)).collect();
    text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count() > 1
}
