//! A [direct parser](crate::syntax::direct) for Ruby. It also reads valid Ruby that tree-sitter cannot, such as a
//! call without brackets as the body of an endless method.

mod arguments;
mod calls;
mod definitions;
mod expressions;
mod lexer;
mod literals;
mod patterns;
mod statements;
mod strings;
mod vocabulary;

use std::sync::LazyLock;

use crate::syntax::direct::{self, Grammar, Numbers, Rule};
use crate::syntax::query::Tree;
use vocabulary::{Field, Kind, Token};

type Parser<'t> = direct::Parser<'t, Ruby>;
type Lexeme = direct::Lexeme<Token>;

pub fn parse(text: &str) -> Option<Tree> {
    Parser::run(text, Parser::program)
}

#[derive(Default)]
struct Ruby {
    /// Those whose bodies follow the present line.
    heredocs: Vec<strings::Heredoc>,
    /// A `do` belongs to a loop or a call further out.
    leaves_do: bool,
}

impl Grammar for Ruby {
    type Token = Token;
    type Kind = Kind;
    type Field = Field;

    const UNKNOWN: Token = Token::Unknown;

    fn numbers() -> &'static Numbers {
        static NUMBERS: LazyLock<Numbers> =
            LazyLock::new(|| Numbers::new(tree_sitter_ruby::LANGUAGE.into(), Kind::NAMES, Field::NAMES, Token::TEXTS));
        &NUMBERS
    }

    fn advance(parser: &mut Parser, from: usize, after: Option<Token>) -> Lexeme {
        let next = parser.after_layout(from, !after.is_some_and(Token::continues_line));
        next.unwrap_or(Lexeme { token: Token::Unknown, start: from, end: from })
    }
}

impl Parser<'_> {
    /// Zero past the end.
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// Whether nothing stands between the last token and the next.
    fn touches(&self) -> bool {
        self.next.start == self.end
    }

    /// Declines where the line has ended. That may end an argument or a parameter after its `*` or `key:`.
    fn on_same_line(&self) -> Option<()> {
        (!self.text[self.end..self.next.start].contains(&b'\n')).then_some(())
    }

    fn leaving_do<T>(&mut self, leaves_do: bool, rule: impl Rule<Self, T>) -> Option<T> {
        let outer = std::mem::replace(&mut self.state.leaves_do, leaves_do);
        let read = rule(self);
        self.state.leaves_do = outer;
        read
    }

    /// Any number of items and the bracket that closes them. A comma may follow the last.
    fn items_before(&mut self, close: Token, item: impl Rule<Self> + Copy) -> Option<()> {
        while !self.at(close) {
            self.leaving_do(false, item)?;
            self.skip_line_break();
            if !self.accept(Token::Comma) {
                break;
            }
        }
        self.expect(close)
    }

    /// Takes a sign that may be the last of its line, as where it is part of a name.
    fn take_as_last(&mut self, token: Token, end: usize) {
        self.open();
        self.add_token(token, self.next.start..end);
        self.resume(end);
    }

    fn skip_line_break(&mut self) {
        if self.at(Token::LineBreak) {
            self.resume_after(self.next.end, Some(Token::LineBreak));
        }
    }
}
