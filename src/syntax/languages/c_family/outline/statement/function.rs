//! Finds which name in a statement is a function's, among the macros beside it, and where its body is.

use std::ops::Range;

use super::{Form, Statement, StatementReader};
use crate::syntax::language::Keyword;
use crate::syntax::languages::c_family::declarator::{self, is_macro_like};
use crate::syntax::languages::c_family::made_names::may_make_name;
use crate::syntax::token::Kind;

// The weights of the evidence that a name with brackets is the function. The highest sum wins, and of equals the first.

/// The strongest sign, since macros are mostly in capitals: in `API EXPORT(x) run()`, `run` must win.
const NOT_SPELLED_LIKE_A_MACRO: i32 = 4;
/// It decides between names that are spelled alike, as in `ALIGNED(n) int RUN()`.
const HAS_RESULT_TYPE: i32 = 2;
/// Parameters never start with a value. This outweighs a type, so that `aligned(8)` after one loses to any other name
/// in small letters. It does not outweigh the spelling, so that `items` wins in `List items(8) GUARDED_BY(lock)`.
const STARTS_WITH_A_VALUE: i32 = -3;
/// `operator` is reserved, so what it names is no macro.
const CERTAIN: i32 = i32::MAX;

/// A name with brackets after it, which may be the function or only a macro beside it.
pub struct CallLike {
    pub declarator: Range<usize>,
    pub has_type: bool,
    weight: i32,
}

impl CallLike {
    pub fn is_certain(&self) -> bool {
        self.weight == CERTAIN
    }
}

impl StatementReader<'_> {
    pub(super) fn operator(&mut self, keyword: usize) -> usize {
        let parameters = declarator::end_of_name(self.tokens, keyword);
        let end = self.tokens.after(parameters);
        self.call = Some(CallLike { declarator: self.start_of_name(keyword)..end, weight: CERTAIN, has_type: true });
        end
    }

    /// Weighs the name that the parentheses at `open` follow or hold. Returns the next token to read.
    pub(super) fn parentheses(&mut self, open: usize) -> usize {
        let tokens = self.tokens;
        let after = tokens.after(open);
        let name = self.before_angles(open.wrapping_sub(1));
        let is_named = open > self.type_start && tokens.kind(name) == Kind::Name;
        // In `JOIN(a, b)(int y)`, the macro makes the name of several words.
        let joins_words = is_named
            && tokens.kind(after) == Kind::OpenParen
            && is_macro_like(tokens.text(name))
            && may_make_name(tokens, name);
        let wraps_name = matches!(tokens.kind(after), Kind::OpenParen | Kind::OpenSquare)
            && (declarator::wraps_name(tokens, open) || joins_words && self.has_type_before(name));
        if is_named && self.wraps_header(name) {
            return open + 1;
        }
        let (start, end) = if wraps_name {
            // In `NAME(x)(int y)`, the macro makes the name.
            let macro_makes_name = is_named
                && (tokens.touches_previous(open) && tokens.inside(open).len() == 1
                    || joins_words && tokens.inside(open).len() > 1)
                && self.has_type_before(name);
            (if macro_makes_name { name } else { open }, tokens.after(after))
        } else if is_named && !declarator::is_builtin_attribute(tokens.text(name)) {
            (self.start_of_name(name), after)
        } else {
            return after;
        };
        // A constructor or a destructor needs no type, and no macro has a scope.
        let is_member = start < name || self.class_name == Some(tokens.text(name));
        let has_type = self.has_type_before(start) || tokens.kind(end) == Kind::Arrow || is_member;
        let mut weight = 0;
        if wraps_name || is_member || !is_macro_like(tokens.text(name)) {
            weight += NOT_SPELLED_LIKE_A_MACRO;
        }
        if has_type {
            weight += HAS_RESULT_TYPE;
        }
        if !wraps_name && declarator::starts_with_value(tokens, open) {
            weight += STARTS_WITH_A_VALUE;
        }
        if self.call.as_ref().is_none_or(|best| weight > best.weight) {
            self.call = Some(CallLike { declarator: start..end, weight, has_type });
        }
        end
    }

    /// Whether the macro at `name` holds a function's whole header, as in `UNUSED(static void tick(int n)) {`.
    fn wraps_header(&mut self, name: usize) -> bool {
        let (tokens, open) = (self.tokens, name + 1);
        let (inside, close) = (tokens.inside(open), tokens.mate(open));
        let own_name = tokens.mate(close.wrapping_sub(1)).wrapping_sub(1);
        let wraps = name == self.range.start
            && is_macro_like(tokens.text(name))
            && tokens.kind(close + 1) == Kind::OpenBrace
            && tokens.kind_before(close) == Kind::CloseParen
            && own_name > inside.start
            && tokens.kind(own_name) == Kind::Name
            && !is_macro_like(tokens.text(own_name))
            && (inside.start..own_name).all(|at| tokens.kind(at).is_word() || tokens.kind(at) == Kind::Star)
            && !matches!(tokens.text(inside.start), "new" | "return" | "throw" | "co_await")
            && tokens.kind(inside.start).is_word();
        if wraps {
            self.wrapper_end = Some(close);
        }
        wraps
    }

    /// Passes over a trailing result type, constraints and member initializers.
    pub(super) fn after_parameters(self, from: usize) -> Statement {
        let tokens = self.tokens;
        let mut in_initializers = false;
        for at in tokens.top_level(from..self.range.end) {
            match tokens.kind(at) {
                Kind::Colon => in_initializers = true,
                Kind::OpenBrace if in_initializers && matches!(tokens.kind(at - 1), Kind::Name | Kind::Greater) => {}
                Kind::OpenBrace if tokens.text(at - 1) != "requires" => return self.at_brace(at),
                Kind::Semicolon => return self.declaration(at),
                _ => {}
            }
        }
        self.ending_at(self.range.end, Form::Nothing)
    }

    pub(super) fn at_brace(self, brace: usize) -> Statement {
        let tokens = self.tokens;
        let mut end = tokens.after(brace);
        if tokens.kind_before(brace) == Kind::String {
            return self.ending_at(end, Form::Linkage { brace });
        }
        match &self.call {
            Some(call) if tokens.mate(brace) > brace => {
                while tokens.kind(end) == Kind::Keyword(Keyword::Catch) {
                    end = tokens.after(tokens.after(end + 1));
                }
                self.ending_at(end, Form::Function { declarator: call.declarator.clone(), brace })
            }
            None if matches!(tokens.kind(end), Kind::Semicolon | Kind::Comma) => self.declaration(brace),
            _ => self.ending_at(end, Form::Nothing),
        }
    }

    /// `int f(a, b) int a; char *b; {`
    pub(super) fn old_style_function(&self, semicolon: usize) -> Option<Statement> {
        const LONGEST: usize = 200;
        let tokens = self.tokens;
        let declarator = self.call.as_ref()?.declarator.clone();
        let names = tokens.inside(tokens.mate(declarator.end - 1));
        let is_list_of_names =
            !names.is_empty() && names.into_iter().all(|at| matches!(tokens.kind(at), Kind::Name | Kind::Comma));
        if declarator.end == semicolon || !is_list_of_names {
            return None;
        }
        let brace =
            tokens.top_level(semicolon..self.range.end).take(LONGEST).find(|&at| tokens.kind(at) == Kind::OpenBrace)?;
        (tokens.kind(brace - 1) == Kind::Semicolon)
            .then(|| self.ending_at(tokens.after(brace), Form::Function { declarator, brace }))
    }
}
