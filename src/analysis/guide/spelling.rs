//! Turns a header's tokens into text, without the code that may stand in it: lambdas among defaults and in
//! decorators, the arguments of a supertype's constructor, and the bodies of other definitions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::decorators::{opens_decorator_arguments, without_texts};
use super::hooks::GuideHooks;
use super::item::Item;
pub use super::spacing::Layout;
use super::spacing::{Piece, join};
use crate::syntax::token::{Kind, Tokens};

/// Bounds the work for one signature, because each of thousands of variables may share one statement.
const MOST_TOKENS: usize = 4000;
/// A default value of more tokens than this tells how the function works, and is left out.
const LONGEST_DEFAULT: usize = 16;
/// So does a text of several words and more bytes than this, such as a query.
const LONGEST_DEFAULT_TEXT: usize = 40;

/// Chooses the tokens of one signature.
pub struct Speller<'s> {
    item: Item<'s>,
    tokens: &'s Tokens<'s>,
    hooks: &'static dyn GuideHooks,
    /// Maps the first token of each body in the file to the token after it.
    bodies: &'s FxHashMap<usize, usize>,
    /// The supertypes, if brackets after them hold the arguments of their constructors.
    constructed_supertypes: Range<usize>,
    pieces: Vec<Piece>,
    /// The brackets that are open at the current token.
    open: Vec<usize>,
    /// The token after the latest `<...>`.
    angles_end: usize,
}

impl<'s> Speller<'s> {
    pub fn new(item: Item<'s>, hooks: &'static dyn GuideHooks, bodies: &'s FxHashMap<usize, usize>) -> Self {
        let constructed_supertypes = if item.rules().supertype_arguments { hooks.supertypes(item) } else { 0..0 };
        let (tokens, pieces, open) = (item.tokens(), Vec::new(), Vec::new());
        Self { item, tokens, hooks, bodies, constructed_supertypes, pieces, open, angles_end: 0 }
    }

    pub fn without_code(mut self, range: Range<usize>, layout: Layout) -> String {
        let mut at = range.start;
        while at < range.end && self.pieces.len() < MOST_TOKENS {
            at = self.take(at, range.start);
        }
        // The sign that led to the body or the value goes with it.
        let (tokens, name_end) = (self.tokens, self.item.shape().name.end);
        let is_separator = |piece: &mut Piece| {
            piece.at >= name_end
                && matches!(tokens.kind(piece.at), Kind::Assign | Kind::Colon | Kind::Semicolon | Kind::Comma)
        };
        while self.pieces.pop_if(is_separator).is_some() {}
        join(self.item, &without_texts(self.item, self.hooks, &self.pieces), layout)
    }

    pub fn verbatim(mut self, range: Range<usize>) -> String {
        self.pieces.extend(range.take(MOST_TOKENS).map(Piece::token));
        join(self.item, &self.pieces, Layout::OneLine)
    }

    /// Keeps the token at `at`, or skips the code that starts there. Returns the next token to look at.
    fn take(&mut self, at: usize, first: usize) -> usize {
        let tokens = self.tokens;
        if tokens.kind(at) == Kind::Less && at >= self.angles_end {
            self.angles_end = tokens.after_angles(at).unwrap_or(0);
        }
        if at > first
            && let Some(end) = self.end_of_other_body(at)
        {
            self.pieces.pop_if(|last| tokens.kind(last.at) == Kind::Assign);
            return end;
        }
        if let Some(value) = self.hidden_default(at) {
            self.pieces.extend([Piece::token(at), Piece::placeholder(value.start)]);
            return value.end;
        }
        if self.open.is_empty() && self.hooks.starts_other_initializer(self.item, at) {
            return self.value_from(at).end.max(at + 1);
        }
        if self.opens_supertype_arguments(at) {
            return tokens.after(at);
        }
        if tokens.mate(at) > at && self.encloses_code(at) {
            self.take_brackets_without_code(at);
            return tokens.after(at);
        }
        if tokens.mate(at) > at {
            self.open.push(at);
        } else if tokens.mate(at) < at {
            self.open.pop();
        }
        self.pieces.push(Piece::token(at));
        at + 1
    }

    /// If a body starts at the token, where it ends. The item's own body counts only if it stands before the name.
    fn end_of_other_body(&self, at: usize) -> Option<usize> {
        let shape = self.item.shape();
        if at >= shape.name.start && at == shape.body.start { None } else { self.bodies.get(&at).copied() }
    }

    /// If the token leads to a default value that must not be shown, that value.
    fn hidden_default(&self, sign: usize) -> Option<Range<usize>> {
        let (tokens, parameters) = (self.tokens, &self.item.shape().parameters);
        let is_in_parameters = parameters.contains(&sign);
        let is_sign = match tokens.kind(sign) {
            Kind::Assign => true,
            Kind::Colon => is_in_parameters && self.item.rules().colon_defaults,
            _ => false,
        };
        let may_be_default = match self.open.last() {
            Some(&bracket) => tokens.kind(bracket) != Kind::OpenSquare,
            None => is_in_parameters,
        };
        if !is_sign || !may_be_default || sign < self.angles_end {
            return None;
        }
        let mut value = self.value_from(sign + 1);
        if self.open.is_empty() {
            // No bracket closes these parameters.
            value.end = value.end.min(parameters.end);
        }
        let is_long_text = |at| {
            let text = tokens.text(at);
            text.len() > LONGEST_DEFAULT_TEXT && text.contains(char::is_whitespace)
        };
        let is_long = (value.len() > LONGEST_DEFAULT || value.clone().any(is_long_text))
            && !self.open.iter().any(|&open| opens_decorator_arguments(self.tokens, open));
        let is_hidden = is_long || self.hooks.initializes_member(tokens, &self.open) || self.holds_code(value.clone());
        (is_hidden && !value.is_empty()).then_some(value)
    }

    fn opens_supertype_arguments(&self, at: usize) -> bool {
        // The first token of the supertypes is a keyword or a colon, and a bracket right after it encloses a type.
        self.tokens.kind(at) == Kind::OpenParen
            && self.open.is_empty()
            && at >= self.angles_end
            && self.constructed_supertypes.contains(&at)
            && at > self.constructed_supertypes.start + 1
    }

    fn encloses_code(&self, open: usize) -> bool {
        match self.tokens.kind(open) {
            Kind::OpenBrace => self.hooks.opens_statements(self.tokens, open),
            Kind::OpenParen => {
                let supertypes = &self.item.shape().supertypes;
                let is_call = supertypes.contains(&open) && open > supertypes.start
                    || self.hooks.is_call_in_type(self.item, open)
                    || opens_decorator_arguments(self.tokens, open);
                is_call && self.holds_code(self.tokens.inside(open))
            }
            _ => false,
        }
    }

    /// Keeps the brackets and, in round ones, the arguments that hold no code.
    fn take_brackets_without_code(&mut self, open: usize) {
        let (tokens, close) = (self.tokens, self.tokens.mate(open));
        self.pieces.push(Piece::token(open));
        let mut start = open + 1;
        while tokens.kind(open) == Kind::OpenParen && start < close {
            let is_named = tokens.kind(start + 1) == Kind::Assign;
            let value = self.value_from(if is_named { start + 2 } else { start });
            self.pieces.extend((start..value.start).map(Piece::token));
            if self.holds_code(value.clone()) {
                self.pieces.push(Piece::placeholder(value.start));
            } else {
                self.pieces.extend(value.clone().map(Piece::token));
            }
            if value.end < close {
                self.pieces.push(Piece::token(value.end));
            }
            start = value.end + 1;
        }
        self.pieces.push(Piece::token(close));
    }

    /// The tokens from `start` up to the next comma, semicolon or closing bracket.
    fn value_from(&self, start: usize) -> Range<usize> {
        let tokens = self.tokens;
        let mut at = start;
        loop {
            match tokens.kind(at) {
                Kind::Comma | Kind::Semicolon | Kind::End => return start..at,
                kind if kind.is_closer() => return start..at,
                Kind::Less => at = tokens.after_angles(at).map_or(at, |end| end - 1),
                _ => at = self.hooks.lambda_parameters_end(tokens, at, start).unwrap_or(at),
            }
            at = tokens.after(at);
        }
    }

    /// Whether the value holds a lambda or a block of statements.
    fn holds_code(&self, mut value: Range<usize>) -> bool {
        let (tokens, lambda_tokens) = (self.tokens, &self.item.rules().lambda_tokens);
        value.any(|at| match tokens.kind(at) {
            Kind::OpenBrace => {
                let starts_value = matches!(
                    tokens.kind_before(at),
                    Kind::Assign | Kind::OpenParen | Kind::Comma | Kind::Colon | Kind::OpenSquare
                );
                let is_literal = starts_value && !self.item.rules().braces_hold_code;
                !is_literal && !tokens.inside(at).is_empty()
            }
            Kind::String => false,
            _ => lambda_tokens.iter().any(|token| token == tokens.text(at)),
        })
    }
}
