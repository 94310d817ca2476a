//! What operators work on: literals, arrays, variables, and the calls and members that follow them.

use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::Start;

/// What may follow an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    /// Only an operator.
    Closed,
    /// Also a member, a subscript or arguments.
    Value,
    /// Also an assignment.
    Variable,
    /// Only an assignment, as after `[$a, $b]`.
    Pattern,
}

impl Parser<'_> {
    pub fn operand(&mut self, start: Start) -> Option<Operand> {
        let mut operand = self.primary(start)?;
        while matches!(operand, Operand::Value | Operand::Variable) {
            operand = match self.next.token {
                Token::Arrow | Token::NullsafeArrow | Token::Scope => self.access(start, true)?,
                Token::OpenSquare => self.subscript(start)?,
                Token::OpenParen => {
                    self.label(Field::function);
                    self.call(start, Kind::function_call_expression)?
                }
                _ => break,
            };
        }
        Some(operand)
    }

    pub fn variable(&mut self) -> Option<()> {
        let start = self.open();
        (self.nested(|parser| parser.operand(start))? == Operand::Variable).then_some(())
    }

    fn primary(&mut self, start: Start) -> Option<Operand> {
        use Token::*;
        let leaf = |kind, operand, parser: &mut Self| {
            parser.take_as(kind);
            Some(operand)
        };
        match self.next.token {
            Variable | Dollar => return self.simple_variable().and(Some(Operand::Variable)),
            Integer => return leaf(Kind::integer, Operand::Closed, self),
            Fraction => return leaf(Kind::float, Operand::Closed, self),
            True | False => return leaf(Kind::boolean, Operand::Closed, self),
            Null => return leaf(Kind::null, Operand::Closed, self),
            // A constant may be called like a type.
            Bool | Float | Int | Object | String => return leaf(Kind::name, Operand::Closed, self),
            OwnClass | Parent | Static if self.peek() == Scope => self.take_in(Kind::relative_scope),
            Function | Fn | Static | OpenAttribute => return self.closure().and(Some(Operand::Closed)),
            Match => return self.keyed(Kind::match_expression, Self::match_arms).and(Some(Operand::Closed)),
            Backtick => return self.quoted(Kind::shell_command_expression).and(Some(Operand::Closed)),
            New => return self.creation(start),
            List => return self.pattern().and(Some(Operand::Pattern)),
            OpenSquare => return self.array_or_pattern(start),
            Array => {
                self.keyed(Kind::array_creation_expression, |it| it.list(OpenParen, CloseParen, Self::array_element))?
            }
            SingleQuoted => self.take_as(Kind::string),
            DoubleQuote => self.quoted(Kind::encapsed_string)?,
            OpenHeredoc => self.heredoc()?,
            OpenParen => self.parenthesized()?,
            OwnClass | Parent | Unset => return None,
            _ => self.path()?,
        }
        Some(Operand::Value)
    }

    pub fn parenthesized(&mut self) -> Option<()> {
        self.node(Kind::parenthesized_expression, |it| {
            it.between(Token::OpenParen, Token::CloseParen, Self::expression)
        })
    }

    fn call(&mut self, start: Start, kind: Kind) -> Option<Operand> {
        self.field(Field::arguments, Self::arguments)?;
        self.close(start, kind);
        Some(Operand::Variable)
    }

    fn subscript(&mut self, start: Start) -> Option<Operand> {
        self.take();
        if !self.at(Token::CloseSquare) {
            self.expression()?;
        }
        self.expect(Token::CloseSquare)?;
        self.close(start, Kind::subscript_expression);
        Some(Operand::Variable)
    }

    /// From `->`, `?->` or `::` on.
    fn access(&mut self, start: Start, may_call: bool) -> Option<Operand> {
        let (owner, property, method) = match self.next.token {
            Token::Arrow => (Field::object, Kind::member_access_expression, Kind::member_call_expression),
            Token::Scope => (Field::scope, Kind::scoped_property_access_expression, Kind::scoped_call_expression),
            _ => (Field::object, Kind::nullsafe_member_access_expression, Kind::nullsafe_member_call_expression),
        };
        if owner == Field::scope {
            let name = self.after(self.next);
            if name.token.is_word() && self.after(name).token != Token::OpenParen {
                self.take();
                self.member_name()?;
                self.close(start, Kind::class_constant_access_expression);
                return Some(Operand::Value);
            }
        }
        self.label(owner);
        self.take();
        let is_computed = self.at(Token::OpenBrace);
        match self.next.token {
            Token::OpenBrace => {
                self.between(Token::OpenBrace, Token::CloseBrace, |it| it.field(Field::name, Self::expression))?
            }
            Token::Variable | Token::Dollar => self.field(Field::name, Self::simple_variable)?,
            _ => self.field(Field::name, Self::member_name)?,
        }
        if may_call && self.at(Token::OpenParen) {
            return self.call(start, method);
        }
        if is_computed && owner == Field::scope {
            return None;
        }
        self.close(start, property);
        Some(Operand::Variable)
    }

    fn creation(&mut self, start: Start) -> Option<Operand> {
        self.take();
        let mut operand = Operand::Value;
        if matches!(self.next.token, Token::Class | Token::OpenAttribute | Token::Readonly) {
            self.anonymous_class()?;
        } else {
            self.class_reference()?;
            if self.at(Token::OpenParen) {
                self.arguments()?;
            } else {
                operand = Operand::Closed;
            }
        }
        self.close(start, Kind::object_creation_expression);
        Some(operand)
    }

    /// What stands after `new` or `instanceof`.
    pub fn class_reference(&mut self) -> Option<()> {
        let (start, is_variable) = (self.open(), matches!(self.next.token, Token::Variable | Token::Dollar));
        if self.at(Token::OpenParen) {
            return self.parenthesized();
        }
        if is_variable { self.simple_variable() } else { self.class_name() }?;
        loop {
            match self.next.token {
                Token::Arrow | Token::NullsafeArrow if is_variable => self.access(start, false)?,
                Token::Scope if self.peek() == Token::Variable => self.access(start, false)?,
                Token::OpenSquare if is_variable => self.subscript(start)?,
                _ => return Some(()),
            };
        }
    }

    fn match_arms(&mut self) -> Option<()> {
        self.condition()?;
        self.node(Kind::match_block, |parser| parser.list(Token::OpenBrace, Token::CloseBrace, Self::match_arm))?;
        self.label(Field::body);
        Some(())
    }

    fn match_arm(&mut self) -> Option<()> {
        let (start, is_default) = (self.open(), self.accept(Token::Default));
        if !is_default {
            self.expression()?;
            while self.accept(Token::Comma) && !self.at(Token::FatArrow) {
                self.expression()?;
            }
            self.close(start, Kind::match_condition_list);
            self.label(Field::conditional_expressions);
        }
        self.expect(Token::FatArrow)?;
        self.field(Field::return_expression, Self::expression)?;
        self.close(start, if is_default { Kind::match_default_expression } else { Kind::match_conditional_expression });
        Some(())
    }

    /// Only the `=` after its end tells a pattern from an array.
    fn array_or_pattern(&mut self, start: Start) -> Option<Operand> {
        if self.list(Token::OpenSquare, Token::CloseSquare, Self::array_element).is_some() && !self.at(Token::Assign) {
            self.close(start, Kind::array_creation_expression);
            return Some(Operand::Value);
        }
        self.rewind(start)?;
        self.pattern().and(Some(Operand::Pattern))
    }

    pub fn array_element(&mut self) -> Option<()> {
        self.node(Kind::array_element_initializer, |parser| match parser.next.token {
            Token::Ellipsis => parser.keyed(Kind::variadic_unpacking, Self::expression),
            Token::Ampersand => parser.target(),
            _ => {
                parser.expression()?;
                parser
                    .optional(Token::FatArrow, |it| if it.at(Token::Ampersand) { it.target() } else { it.expression() })
            }
        })
    }

    /// What a loop or a pattern assigns to.
    pub fn target(&mut self) -> Option<()> {
        match self.next.token {
            Token::Ampersand => self.keyed(Kind::by_ref, Self::variable),
            Token::OpenSquare | Token::List => self.nested(Self::pattern),
            _ => self.variable(),
        }
    }

    /// `[$a, $b]` or `list($a, $b)`.
    fn pattern(&mut self) -> Option<()> {
        use Token::{CloseParen, CloseSquare, List, OpenParen, OpenSquare};
        self.node(Kind::list_literal, |parser| {
            let (open, close, other_form) =
                if parser.accept(List) { (OpenParen, CloseParen, OpenSquare) } else { (OpenSquare, CloseSquare, List) };
            let target = |parser: &mut Self| if parser.at(other_form) { None } else { parser.target() };
            let element = |parser: &mut Self| match parser.next.token {
                Token::Comma | CloseParen | CloseSquare => Some(()),
                Token::SingleQuoted | Token::DoubleQuote | Token::Integer | Token::Name | Token::OwnClass => {
                    let start = parser.open();
                    let key = parser.nested(|parser| parser.operand(start))?;
                    if parser.accept(Token::FatArrow) {
                        target(parser)
                    } else {
                        (key == Operand::Variable).then_some(())
                    }
                }
                Token::Variable => parser.variable().and_then(|()| parser.optional(Token::FatArrow, target)),
                _ => target(parser),
            };
            parser.between(open, close, |parser| parser.separated(Token::Comma, element))
        })
    }
}
