//! Each place where a name stands in a file, and what the tokens around it say.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::Name;
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

#[derive(Clone, Copy)]
pub struct Word {
    pub line: u32,
    pub start: u32,
    pub end: u32,
    /// What stands before the `.`, `::` or `->` that it follows.
    pub qualifier: Option<Name>,
    pub follows_dot: bool,
    /// Its qualifier starts with `::`.
    pub is_rooted: bool,
    pub is_assigned: bool,
    /// It looks like a label, or like the name of something that a function declares.
    pub is_declared: bool,
    pub is_string: bool,
    /// It stands in a macro's arguments or an anonymous class, where more names are known than the resolver sees.
    pub has_unseen_scope: bool,
}

impl Word {
    pub fn is_member(&self) -> bool {
        self.qualifier.is_some()
    }

    /// Whether it is a member of something other than the object whose code this is.
    pub fn is_of_other_object(&self) -> bool {
        self.qualifier.is_some_and(|it| !["self", "this", "$this", "super"].map(Name::of).contains(&it))
    }
}

pub fn words(tokens: &Tokens) -> FxHashMap<Name, Vec<Word>> {
    let (mut words, mut unseen) = (FxHashMap::<Name, Vec<Word>>::default(), 0..0);
    for (at, token) in tokens.list.iter().enumerate() {
        if at >= unseen.end {
            unseen = anonymous_class(tokens, at).unwrap_or_else(|| macro_arguments(tokens, at));
        }
        let is_string = token.kind == Kind::String;
        let spelling =
            if is_string { quoted_name(tokens.text(at)) } else { token.kind.is_word().then(|| tokens.text(at)) };
        let Some(spelling) = spelling else { continue };
        let start = token.start + u32::from(is_string);
        let is_member = matches!(tokens.kind_before(at), Kind::Dot | Kind::Scope | Kind::Arrow);
        words.entry(Name::of(spelling)).or_default().push(Word {
            line: token.line,
            start,
            end: start + spelling.len() as u32,
            qualifier: is_member.then(|| Name::of(tokens.text(at.wrapping_sub(2)))),
            follows_dot: tokens.kind_before(at) == Kind::Dot,
            is_rooted: tokens.kind(at.wrapping_sub(3)) == Kind::Scope
                && !matches!(tokens.kind(at.wrapping_sub(4)), Kind::Name | Kind::Greater),
            is_assigned: is_assigned(tokens, at, is_member),
            is_declared: is_declared(tokens, at),
            is_string,
            has_unseen_scope: unseen.contains(&at),
        });
    }
    words
}

/// Whether the name is a target of an assignment or a loop, alone, with a type or among others.
fn is_assigned(tokens: &Tokens, name: usize, is_member: bool) -> bool {
    const LONGEST_TARGETS: usize = 32;
    let mut rest_of_line = (name + 1..tokens.len()).take(LONGEST_TARGETS).take_while(|&at| !tokens.starts_line(at));
    // The `=` of a keyword argument has no space before it.
    let is_assignment = |at| tokens.kind(at) == Kind::Assign && !tokens.touches_previous(at);
    let is_bound = matches!(tokens.text(name.wrapping_sub(if is_member { 3 } else { 1 })), "as" | "for");
    match tokens.kind(name + 1) {
        Kind::Assign => true,
        Kind::Comma | Kind::Colon | Kind::CloseParen | Kind::CloseSquare => is_bound || rest_of_line.any(is_assignment),
        _ => is_bound,
    }
}

fn is_declared(tokens: &Tokens, name: usize) -> bool {
    let has_colon = tokens.kind(name + 1) == Kind::Colon;
    match tokens.kind_before(name) {
        _ if tokens.starts_line(name) => has_colon,
        Kind::Keyword(Keyword::Class | Keyword::Function | Keyword::Let) => true,
        Kind::Keyword(Keyword::Modifier) | Kind::OpenParen | Kind::OpenBrace | Kind::Comma | Kind::Less => has_colon,
        _ if matches!(tokens.text(name.wrapping_sub(1)), "type" | "global" | "nonlocal" | "goto") => true,
        // It follows its type.
        Kind::Name | Kind::Greater | Kind::CloseSquare | Kind::Keyword(Keyword::Primitive) => {
            has_colon || matches!(tokens.kind(name + 1), Kind::Semicolon | Kind::Comma | Kind::CloseParen)
        }
        _ => false,
    }
}

/// The body in `new Type(...) {...}`, if the arguments start here.
fn anonymous_class(tokens: &Tokens, open: usize) -> Option<Range<usize>> {
    const LONGEST_TYPE: usize = 24;
    if tokens.kind(open) != Kind::OpenParen || tokens.kind(tokens.after(open)) != Kind::OpenBrace {
        return None;
    }
    let is_of_type =
        |kind| matches!(kind, Kind::Name | Kind::Dot | Kind::Less | Kind::Greater | Kind::Comma | Kind::Question);
    let first = (0..open).rev().take(LONGEST_TYPE).map(|at| tokens.kind(at)).find(|&kind| !is_of_type(kind))?;
    (first == Kind::Keyword(Keyword::New)).then(|| tokens.inside(tokens.after(open)))
}

/// The name in a string that holds nothing else.
pub fn quoted_name(string: &str) -> Option<&str> {
    let inside = string.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    (!inside.is_empty() && inside.chars().all(|it| it.is_alphanumeric() || it == '_')).then_some(inside)
}

/// The tokens inside `name!(...)`, `macro_rules! name {...}` or `#[...]`, if one starts here.
pub fn macro_arguments(tokens: &Tokens, at: usize) -> Range<usize> {
    let open = match (tokens.kind(at), tokens.kind(at + 1)) {
        (Kind::Name, Kind::Bang) if tokens.text(at) == "macro_rules" => at + 3,
        (Kind::Name | Kind::Hash, Kind::Bang) => at + 2,
        (Kind::Hash, Kind::OpenSquare) => at + 1,
        _ => return 0..0,
    };
    if tokens.kind(open).is_opener() { tokens.inside(open) } else { 0..0 }
}
