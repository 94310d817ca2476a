//! Operands: a primary with the calls, subscripts and blocks that follow it.

use super::expressions::Place;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::{Start, starts_name};

/// What has been read, as far as that decides what may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Value,
    /// Something that can be assigned to.
    Target,
    /// A target that is called if arguments or a block follow.
    Variable,
    /// A name that ends in `?` or `!`, and so is called in any case.
    MethodName,
    /// A call whose arguments have no brackets. No operator can follow it.
    Command,
}

impl Parser<'_> {
    pub fn operand(&mut self, start: Start, place: Place) -> Option<Operand> {
        let mut operand = match self.next.token {
            Token::Return => self.jump(Kind::return_, place)?,
            Token::Yield => self.jump(Kind::yield_, place)?,
            Token::Break => self.jump(Kind::break_, place)?,
            Token::Next => self.jump(Kind::next, place)?,
            Token::Redo => self.jump(Kind::redo, Place::Operand)?,
            Token::Retry => self.jump(Kind::retry, Place::Operand)?,
            Token::Defined | Token::Not => {
                self.keyed(Kind::unary, |parser| {
                    parser.label(Field::operator);
                    parser.field(Field::operand, Self::parenthesized)
                })?;
                Operand::Value
            }
            _ => self.primary(start)?,
        };
        if operand == Operand::MethodName || (operand == Operand::Variable && self.is_called(place)?) {
            self.label(Field::method);
            operand = self.call(start, place, Operand::Value)?;
        }
        while operand != Operand::Command {
            operand = match self.next.token {
                Token::Dot | Token::SafeDot => self.method_call(start, place)?,
                Token::Scope if self.touches() => self.method_call(start, place)?,
                Token::OpenSquare => self.element(start)?,
                _ => break,
            };
        }
        Some(operand)
    }

    fn jump(&mut self, kind: Kind, place: Place) -> Option<Operand> {
        let (start, mut operand) = (self.open(), Operand::Value);
        self.take();
        if self.at(Token::OpenParen) && self.touches() {
            self.bracketed_arguments()?;
        } else if self.starts_command(place)? || (self.at(Token::OpenBrace) && place != Place::Operand) {
            // Among arguments, tree-sitter would take a hash here for a block.
            (!self.state.leaves_do).then(|| self.command_arguments())??;
            operand = Operand::Command;
        }
        self.close(start, kind);
        Some(operand)
    }

    fn element(&mut self, start: Start) -> Option<Operand> {
        self.label(Field::object);
        self.take();
        self.items_before(Token::CloseSquare, Self::argument)?;
        self.close(start, Kind::element_reference);
        Some(Operand::Target)
    }

    /// From the `.`, `&.` or `::` on.
    fn method_call(&mut self, start: Start, place: Place) -> Option<Operand> {
        if self.at(Token::Scope) && !starts_name(self.byte(self.next.end)) {
            return None;
        }
        if self.at(Token::Scope) && self.is_at_constant_of_scope() {
            self.label(Field::scope);
            self.take();
            self.constant_of(start)?;
            // tree-sitter would take what follows for arguments.
            let is_unclear = self.at(Token::OpenSquare) || self.next.token.names_method();
            return (!is_unclear || !self.starts_command(place)?).then_some(Operand::Target);
        }
        self.label(Field::receiver);
        self.take();
        self.label(Field::operator);
        if !self.at(Token::OpenParen) {
            self.field(Field::method, |parser| parser.word().or_else(|| parser.operator_name()))?;
        } else if !self.touches() {
            return None;
        }
        self.call(start, place, Operand::Target)
    }

    fn is_at_constant_of_scope(&self) -> bool {
        let name = super::lexer::token(self.text, self.next.end);
        name.is_some_and(|(token, end)| token == Token::Constant && self.byte(end) != b'(')
    }

    fn is_at_block(&self) -> bool {
        self.at(Token::OpenBrace) || (self.at(Token::Do) && !self.state.leaves_do && !self.is_at_key())
    }

    fn is_called(&self, place: Place) -> Option<bool> {
        Some((self.at(Token::OpenParen) && self.touches()) || self.is_at_block() || self.starts_command(place)?)
    }

    /// What follows the name of a method. `bare` is what the call is without arguments and a block.
    fn call(&mut self, start: Start, place: Place, bare: Operand) -> Option<Operand> {
        let mut operand = bare;
        if self.at(Token::OpenParen) && self.touches() {
            self.field(Field::arguments, Self::bracketed_arguments)?;
            operand = Operand::Value;
        } else if self.starts_command(place)? {
            self.field(Field::arguments, |parser| parser.leaving_do(true, Self::command_arguments))?;
            operand = Operand::Command;
        }
        if self.is_at_block() {
            self.field(Field::block, Self::block)?;
            if operand != Operand::Command {
                operand = Operand::Value;
            }
        }
        self.close(start, Kind::call);
        Some(operand)
    }

    /// Whether arguments without brackets start here, after a name. That is so for `f -1`, and not for `f - 1`.
    fn starts_command(&self, place: Place) -> Option<bool> {
        use Token::*;
        let (is_apart, after) = (!self.touches(), self.byte(self.next.end));
        let starts = match self.next.token {
            word if word.is_word() && self.is_at_key() => true,
            And | Or | If | Unless | While | Until | Do | Then | In | Alias | Undef => false,
            word if word.is_word() => !word.ends_statements(),
            InstanceVariable | ClassVariable | GlobalVariable | Integer | Fraction => true,
            DoubleQuote | SingleQuote | Backtick | Arrow | Bang | Tilde => true,
            OpenParen | OpenSquare | Scope => is_apart,
            Minus | Star | Power | Slash => is_apart && !self.stands_apart(),
            // The `&` that passes on a block without a name has no operand.
            Ampersand => !self.stands_apart() || self.peek().is_some_and(Token::ends_statements),
            Question => !self.stands_apart(),
            Colon => !self.stands_apart() && (place != Place::Operand || !starts_name(after)),
            Percent => self.quoting().is_some(),
            ShiftLeft => self.heredoc().is_some(),
            _ => false,
        };
        let is_clear = place != Place::Operand && (is_apart || matches!(self.next.token, DoubleQuote | SingleQuote));
        (!starts || is_clear).then_some(starts)
    }

    pub fn block(&mut self) -> Option<()> {
        let has_braces = self.at(Token::OpenBrace);
        (has_braces || self.at(Token::Do)).then_some(())?;
        self.keyed(if has_braces { Kind::block } else { Kind::do_block }, |parser| {
            let _ = has_braces || parser.terminator();
            if parser.at(Token::Pipe) {
                parser.field(Field::parameters, Self::block_parameters)?;
                let _ = has_braces || parser.terminator();
            }
            if !has_braces {
                return parser.body_and_end();
            }
            if !parser.at(Token::CloseBrace) {
                parser.field(Field::body, |parser| parser.node(Kind::block_body, Self::statements))?;
            }
            parser.expect(Token::CloseBrace)
        })
    }
}
