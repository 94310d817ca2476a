//! C's declarators, and how to tell the macros among them by their spelling.

use std::ops::Range;

use super::made_names;
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

/// The parts of something like `*Outer::name(int) = 0`.
#[derive(Debug, Default)]
pub struct Declarator {
    /// With the `::` that ends it.
    pub owner: Range<usize>,
    pub name: Range<usize>,
    pub template_arguments: Range<usize>,
    /// Empty unless it declares a function. A pointer to one is a variable.
    pub parameters: Range<usize>,
    pub initializer: Range<usize>,
}

impl Declarator {
    /// `declaration` is where the whole declaration starts.
    pub fn read(tokens: &Tokens, declaration: usize, range: Range<usize>) -> Option<Self> {
        let mut start = range.start;
        let mut is_wrapped_pointer = false;
        loop {
            match tokens.kind(start) {
                _ if start >= range.end => return None,
                Kind::OpenParen => is_wrapped_pointer = tokens.inside(start).len() > 1,
                Kind::Name | Kind::Scope if matches!(tokens.kind(end_of_name(tokens, start)), Kind::Star) => {}
                Kind::Name if is_wrapped_pointer && tokens.kind(start + 1) == Kind::Name => {}
                Kind::Name | Kind::Scope => break,
                Kind::Keyword(Keyword::Primitive) if start + 1 == range.end => break,
                _ if matches!(tokens.text(start), "operator" | "~") => break,
                _ => {}
            }
            start += 1;
        }
        let end = end_of_name(tokens, start).clamp(start + 1, range.end);
        let mut found = Self::named(tokens, start..end);
        let mut after = end;
        while !is_wrapped_pointer && after < range.end && tokens.kind(after) == Kind::CloseParen {
            after += 1;
        }
        if after < range.end && tokens.kind(after) == Kind::OpenParen {
            // In `NAME(x)(int y)`, the macro makes the name.
            let is_macro_name = tokens.kind(tokens.after(after)) == Kind::OpenParen && tokens.after(after) < range.end;
            let is_object = !is_macro_name && made_names::names_object(tokens, declaration, after - 1);
            if is_macro_name || is_object {
                after = tokens.after(after);
                found.name.end = after;
            }
            if !is_object {
                found.parameters = after..tokens.after(after);
            }
        }
        let rest = tokens.top_level(after.max(found.parameters.end)..range.end);
        found.initializer = rest
            .into_iter()
            .find_map(|at| match tokens.kind(at) {
                Kind::Assign => Some(at + 1..range.end),
                Kind::OpenBrace => Some(at..range.end),
                _ => None,
            })
            .unwrap_or_default();
        Some(found)
    }

    fn named(tokens: &Tokens, range: Range<usize>) -> Self {
        let (mut name, mut at) = (range.start, range.start);
        let mut template_arguments = range.end..range.end;
        while at < range.end && tokens.text(at) != "operator" {
            match tokens.kind(at) {
                Kind::Scope => (name, template_arguments) = (at + 1, range.end..range.end),
                Kind::Less => {
                    template_arguments = at..tokens.after_angles(at).unwrap_or(range.end).min(range.end);
                    at = template_arguments.end - 1;
                }
                _ => {}
            }
            at += 1;
        }
        Self { owner: range.start..name, name: name..template_arguments.start, template_arguments, ..Self::default() }
    }
}

/// The index after the possibly scoped name that starts at `start`. An operator's name runs up to its parameters.
pub fn end_of_name(tokens: &Tokens, start: usize) -> usize {
    const LONGEST_OPERATOR: usize = 32;
    let mut at = start;
    loop {
        match (tokens.kind(at), tokens.text(at)) {
            (Kind::Keyword(_), "operator") => {
                return (at + 2..at + LONGEST_OPERATOR)
                    .find(|&at| tokens.kind(at) == Kind::OpenParen)
                    .unwrap_or(at + 1);
            }
            (Kind::Scope, _) | (_, "~") => at += 1,
            (Kind::Name, _) => {
                at = (tokens.kind(at + 1) == Kind::Less)
                    .then(|| tokens.after_angles(at + 1))
                    .flatten()
                    .unwrap_or(at + 1);
                if tokens.kind(at) != Kind::Scope {
                    return at;
                }
            }
            _ => return at,
        }
    }
}

/// `EXPORT`, `TEST_F` or `PyAPI_FUNC`: the last part has capitals and no small letter.
pub fn is_macro_like(name: &str) -> bool {
    let last_part =
        name.trim_end_matches(|end: char| end == '_' || end.is_ascii_digit()).rsplit('_').next().unwrap_or(name);
    name.len() > 1
        && last_part.bytes().any(|byte| byte.is_ascii_uppercase())
        && !last_part.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// A macro or a compiler's extension, such as `EXPORT` or `__packed`.
pub fn is_decoration(name: &str) -> bool {
    is_macro_like(name) || name.starts_with("__")
}

pub fn is_builtin_attribute(name: &str) -> bool {
    matches!(
        name,
        "__attribute__"
            | "__attribute"
            | "__declspec"
            | "_Alignas"
            | "_Pragma"
            | "__pragma"
            | "asm"
            | "__asm"
            | "__asm__"
            | "typeof"
            | "__typeof__"
            // CUDA
            | "__align__"
            | "__cluster_dims__"
            | "__launch_bounds__"
            | "__maxnreg__"
    )
}

/// Whether the tokens hold something besides modifiers and attributes.
pub fn has_type(tokens: &Tokens, range: Range<usize>) -> bool {
    tokens.top_level(range).any(|at| match tokens.kind(at) {
        Kind::Name => !is_builtin_attribute(tokens.text(at)) || tokens.text(at).contains("typeof"),
        Kind::Keyword(Keyword::Primitive | Keyword::Let) => true,
        Kind::Keyword(_) => tokens.text(at) == "decltype",
        _ => false,
    })
}

/// `(name)`, `(*name)` or `(CALL *name)`, as opposed to parameters.
pub fn wraps_name(tokens: &Tokens, open: usize) -> bool {
    let first = open + 1;
    match tokens.kind(first) {
        Kind::Star | Kind::Ampersand => true,
        Kind::Name => matches!(tokens.kind(end_of_name(tokens, first)), Kind::Star | Kind::CloseParen),
        _ => false,
    }
}

/// Whether the brackets at `open` start with a value, as arguments do and parameters never.
pub fn starts_with_value(tokens: &Tokens, open: usize) -> bool {
    matches!(
        tokens.kind(open + 1),
        Kind::Integer
            | Kind::Float
            | Kind::String
            | Kind::Char
            | Kind::Ampersand
            | Kind::OpenBrace
            | Kind::Keyword(Keyword::Boolean | Keyword::Null | Keyword::New)
    )
}
