//! A [direct parser](crate::syntax::direct) for PHP.

mod classes;
mod expressions;
mod functions;
mod lexer;
mod names;
mod operands;
mod statements;
mod strings;
mod vocabulary;

use std::sync::LazyLock;

use crate::syntax::direct::{self, Grammar, Numbers, Rule};
use crate::syntax::query::Tree;
use vocabulary::{Field, Kind, Token};

type Parser<'t> = direct::Parser<'t, Php>;
type Lexeme = direct::Lexeme<Token>;

pub fn parse(text: &str) -> Option<Tree> {
    Parser::run(text, Parser::program)
}

#[derive(Default)]
struct Php;

impl Grammar for Php {
    type Token = Token;
    type Kind = Kind;
    type Field = Field;

    const UNKNOWN: Token = Token::Unknown;

    fn numbers() -> &'static Numbers {
        static NUMBERS: LazyLock<Numbers> = LazyLock::new(|| {
            Numbers::new(tree_sitter_php::LANGUAGE_PHP.into(), Kind::NAMES, Field::NAMES, Token::TEXTS)
        });
        &NUMBERS
    }

    fn advance(parser: &mut Parser, from: usize, _: Option<Token>) -> Lexeme {
        let mut next = lexer::next(parser.text, from);
        while next.token == Token::Comment {
            parser.skip(Kind::comment, next.start..next.end);
            next = lexer::next(parser.text, next.end);
        }
        next
    }
}

impl Parser<'_> {
    /// The token after the next one.
    fn peek(&self) -> Token {
        self.after(self.next).token
    }

    fn after(&self, mut lexeme: Lexeme) -> Lexeme {
        loop {
            lexeme = lexer::next(self.text, lexeme.end);
            if lexeme.token != Token::Comment {
                return lexeme;
            }
        }
    }

    /// Any number of items between brackets, where a comma may follow the last.
    fn list(&mut self, open: Token, close: Token, item: impl Rule<Self> + Copy) -> Option<()> {
        self.expect(open)?;
        while !self.at(close) {
            item(self)?;
            if !self.accept(Token::Comma) {
                break;
            }
        }
        self.expect(close)
    }

    /// Any number of items between braces.
    fn braced(&mut self, kind: Kind, item: impl Rule<Self> + Copy) -> Option<()> {
        self.node(kind, |parser| {
            parser.expect(Token::OpenBrace)?;
            while !parser.accept(Token::CloseBrace) {
                item(parser)?;
            }
            Some(())
        })
    }
}
