//! Names and types as text that does not depend on layout.

use std::ops::Range;

use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

/// Appends the tokens, with a space only between two words.
pub fn push_tokens(out: &mut String, tokens: &Tokens, indices: impl IntoIterator<Item = usize>) {
    let mut after_word = false;
    for at in indices {
        let is_word = tokens.kind(at).is_word();
        if is_word && after_word {
            out.push(' ');
        }
        out.push_str(tokens.text(at));
        after_word = is_word;
    }
}

pub fn spell(tokens: &Tokens, range: Range<usize>) -> String {
    let mut text = String::new();
    push_tokens(&mut text, tokens, range);
    text
}

/// A name without the quotes that let it be spelled oddly.
pub fn name(tokens: &Tokens, range: Range<usize>) -> Box<str> {
    let text = tokens.text(range.start);
    match tokens.kind(range.start) {
        _ if range.len() > 1 => spell(tokens, range).into(),
        Kind::String => tokens.plain_string(range.start).unwrap_or(text).into(),
        _ => text.trim_matches('`').into(),
    }
}

/// The word that names a type: `Stack` of `&'a mut util::Stack<T>` or of `(s *Stack[T])`.
pub fn type_name(tokens: &Tokens, range: Range<usize>) -> Option<usize> {
    let before_arguments = range.take_while(|&at| {
        !matches!(tokens.kind(at), Kind::Less | Kind::OpenSquare | Kind::OpenParen | Kind::Operator | Kind::Comma)
    });
    before_arguments.filter(|&at| matches!(tokens.kind(at), Kind::Name | Kind::Keyword(Keyword::Primitive))).last()
}

/// The names along a path such as `Outer<T>::Inner::` or `ui["Shape"].prototype`, dotted, without the `skipped` ones.
pub fn dotted(tokens: &Tokens, range: Range<usize>, skipped: &[String]) -> String {
    let mut path = String::new();
    let mut at = range.start;
    while at < range.end {
        let step = if tokens.kind(at) == Kind::Name { Some(tokens.text(at)) } else { tokens.string_key(at) };
        if let Some(step) = step.filter(|step| !skipped.iter().any(|word| word == step)) {
            path.push_str(if path.is_empty() { "" } else { "." });
            path.push_str(step);
        }
        at = (tokens.kind(at) == Kind::Less)
            .then(|| tokens.after_angles(at))
            .flatten()
            .unwrap_or_else(|| tokens.after(at));
    }
    path
}
