//! Decides which bracket groups an outline must keep.

use super::BraceHooks;
use crate::syntax::language::{Keyword, OutlineRules, Words};
use crate::syntax::token::{Kind, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Plain,
    /// An opening brace whose contents are members.
    Container,
    /// An opening bracket with a definition somewhere inside.
    Kept,
    /// A token that the outline leaves out.
    Hidden,
}

/// Bounds the search for a container's brace, in tokens outside brackets.
pub const LONGEST_HEADER: usize = 400;

pub struct Marker<'a> {
    pub tokens: &'a Tokens<'a>,
    pub marks: Vec<Mark>,
    /// The brackets around the token being visited, innermost last.
    pub open: Vec<usize>,
    rules: &'a OutlineRules,
    /// Whether each word opens a container.
    openers: &'a Words<bool>,
}

impl Marker<'_> {
    pub(super) fn run(hooks: &(impl BraceHooks + ?Sized), rules: &OutlineRules, tokens: &Tokens) -> Vec<Mark> {
        let marks = vec![Mark::Plain; tokens.len()];
        let mut marker = Marker { tokens, rules, openers: rules.openers(), marks, open: Vec::new() };
        let mut at = 0;
        while at < tokens.len() {
            if let Some(next) = hooks.mark_token(&mut marker, at) {
                at = next;
                continue;
            }
            let token = &tokens.list[at];
            match token.kind {
                kind if kind.is_opener() && token.mate as usize > at => marker.open.push(at),
                kind if kind.is_closer() && (token.mate as usize) < at => drop(marker.open.pop()),
                Kind::Name | Kind::Keyword(_) => marker.word(hooks, at),
                _ => {}
            }
            at += 1;
        }
        marker.marks
    }

    /// Keeps all open brackets, as a definition stands in them.
    pub fn keep_enclosing(&mut self) {
        for &open in self.open.iter().rev() {
            match self.marks[open] {
                Mark::Plain => self.marks[open] = Mark::Kept,
                Mark::Kept => break,
                Mark::Container | Mark::Hidden => {}
            }
        }
    }

    #[inline]
    fn word(&mut self, hooks: &(impl BraceHooks + ?Sized), at: usize) {
        let tokens = self.tokens;
        let bytes = tokens.list[at].start as usize..tokens.list[at].end as usize;
        let Some(is_container) = self.openers.get_in(tokens.text.as_bytes(), bytes) else { return };
        let (previous, next) = (tokens.kind_before(at), tokens.kind(at + 1));
        if previous == Kind::Dot || next.is_closer() || !hooks.may_open_definition(self, at) {
            return;
        }
        let names_something = next.is_word() || matches!(next, Kind::String | Kind::OpenBrace);
        if tokens.kind(at) == Kind::Name && !names_something {
            return;
        }
        let brace = if is_container && hooks.may_have_members(tokens, at) { self.container_brace(at) } else { None };
        if let Some(brace) = brace {
            self.marks[brace] = Mark::Container;
        }
        // A struct type without a name is no reason to keep the body around it.
        let is_anonymous_type = next == Kind::OpenBrace && !self.rules.unnamed_containers;
        if !is_container || (names_something || brace.is_some()) && !is_anonymous_type {
            self.keep_enclosing();
        }
    }

    fn container_brace(&self, keyword: usize) -> Option<usize> {
        let tokens = self.tokens;
        let mut at = keyword + 1;
        for _ in 0..LONGEST_HEADER {
            match tokens.kind(at) {
                Kind::OpenBrace => return Some(at),
                Kind::Semicolon | Kind::End | Kind::Assign => return None,
                kind if kind.is_closer() => return None,
                // A constraint, as in `where T : class where U : class`.
                Kind::Keyword(Keyword::Class) if tokens.kind_before(at) == Kind::Colon => at += 1,
                Kind::Keyword(Keyword::Function | Keyword::Class) if tokens.kind(at + 1) == Kind::Name => return None,
                Kind::Less => at = tokens.after_angles(at).unwrap_or(at + 1),
                _ => at = tokens.after(at),
            }
        }
        None
    }
}
