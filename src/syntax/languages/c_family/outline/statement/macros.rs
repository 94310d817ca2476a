//! Tells a macro that is a whole statement without a semicolon from one that opens a declaration.

use super::{Form, Statement, StatementReader, qt};
use crate::syntax::language::Keyword;
use crate::syntax::languages::c_family::declarator::is_macro_like;
use crate::syntax::languages::c_family::outline::class_header::is_wrapped;
use crate::syntax::token::{Kind, Tokens};

impl StatementReader<'_> {
    pub(super) fn statement_macro(&self) -> Option<Statement> {
        let (tokens, start) = (self.tokens, self.range.start);
        let has_arguments = tokens.kind(start + 1) == Kind::OpenParen;
        let next = if has_arguments { tokens.after(start + 1) } else { start + 1 };
        let is_statement = qt::is_statement_macro(tokens.text(start))
            || !is_wrapped(tokens, start + 2)
                && self.may_be_macro_on_its_line(next)
                && self.is_complete_before(next, has_arguments);
        is_statement.then(|| self.ending_at(next, Form::Nothing))
    }

    /// Whether the statement opens with a name that is no constructor's, and another could start on a new line at `next`.
    fn may_be_macro_on_its_line(&self, next: usize) -> bool {
        let (tokens, start) = (self.tokens, self.range.start);
        let may_start_statement =
            tokens.kind(next).is_word() || matches!(tokens.kind(next), Kind::CloseBrace | Kind::End | Kind::OpenSquare);
        tokens.kind(start) == Kind::Name
            && tokens.starts_line(next)
            && may_start_statement
            && self.class_name != Some(tokens.text(start))
    }

    /// Whether the line at `next` starts a statement of its own, and does not go on with this one.
    fn is_complete_before(&self, next: usize, has_arguments: bool) -> bool {
        let (tokens, start) = (self.tokens, self.range.start);
        // No declaration goes on with one of these words.
        if matches!(tokens.text(next), "public" | "protected" | "private" | "namespace" | "typedef" | "using") {
            return true;
        }
        let next_is_member_macro = self.class_name.is_some_and(|class| is_macro_on_its_line(tokens, next, class));
        if !next_is_member_macro && self.lacks_type(next) {
            return false;
        }
        let name = tokens.text(start);
        let has_blank_line = tokens.line(next) > tokens.line(next - 1) + 1;
        if !has_arguments {
            return is_macro_like(name) && (has_blank_line || next_is_member_macro);
        }
        // An attribute belongs to the declaration directly below it.
        let is_attribute =
            name.starts_with("__") || tokens.kind(start + 2) == Kind::String || name.contains("DEPRECATED");
        has_blank_line || !is_attribute && (is_macro_like(name) || tokens.text(next) == "static")
    }

    /// Whether a declarator stands at `at` without a type, as `name(void) {` does below its result type `API(int)`.
    fn lacks_type(&self, at: usize) -> bool {
        let tokens = self.tokens;
        tokens.kind(at) == Kind::Name
            && matches!(tokens.kind(at + 1), Kind::OpenParen | Kind::Semicolon)
            && (!is_macro_like(tokens.text(at)) || declares_parameters(tokens, at + 1))
            && self.class_name != Some(tokens.text(at))
    }
}

/// Whether a macro call such as `PROPERTY(int level)` stands at `at` among the members of `class`, and ends its line.
fn is_macro_on_its_line(tokens: &Tokens, at: usize, class: &str) -> bool {
    let next = tokens.after(at + 1);
    tokens.kind(at + 1) == Kind::OpenParen
        && is_macro_like(tokens.text(at))
        && tokens.text(at) != class
        && tokens.starts_line(next)
        && (tokens.kind(next).is_word() || tokens.kind(next) == Kind::CloseBrace || tokens.text(next) == "~")
}

/// Whether the brackets at `open` are plainly a function's: `(void)`, `(Type name)`, or `(x)` of `NAME(x)(...)`.
fn declares_parameters(tokens: &Tokens, open: usize) -> bool {
    let first = open + 1;
    matches!(tokens.kind(first), Kind::Keyword(Keyword::Primitive))
        && tokens.kind(tokens.after(open)) == Kind::OpenBrace
        || tokens.kind(first).is_word() && matches!(tokens.kind(first + 1), Kind::Name | Kind::Star | Kind::Keyword(_))
        || tokens.kind(tokens.after(open)) == Kind::OpenParen
}
