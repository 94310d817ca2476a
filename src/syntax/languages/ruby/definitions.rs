//! Methods, classes, modules and lambdas, and their parameters.

use super::expressions::{Place, Precedence};
use super::literals::kind_of_variable;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::Start;

impl Parser<'_> {
    /// What starts with `def`, `class` or `module`.
    pub fn definition(&mut self, start: Start) -> Option<()> {
        let keyword = self.next.token;
        self.take();
        let kind = match keyword {
            Token::Def => return self.method(start),
            Token::Class if self.accept(Token::ShiftLeft) => {
                self.field(Field::value, Self::value)?;
                self.terminator().then_some(Kind::singleton_class)?
            }
            _ => {
                self.field(Field::name, Self::path)?;
                if keyword == Token::Class && self.at(Token::Less) {
                    self.keyed(Kind::superclass, |parser| parser.expression(Place::Expression))?;
                    self.label(Field::superclass);
                    (!self.at(Token::End)).then_some(())?;
                }
                let kind = if keyword == Token::Class { Kind::class } else { Kind::module };
                (self.terminator() || self.at(Token::End)).then_some(kind)?
            }
        };
        self.body_and_end().map(|()| self.close(start, kind))
    }

    pub fn path(&mut self) -> Option<()> {
        let start = self.open();
        if self.accept(Token::Scope) {
            self.constant_of(start)?;
        } else {
            self.at(Token::Constant).then(|| self.take_as(Kind::constant))?;
        }
        while self.at(Token::Scope) && self.touches() {
            self.label(Field::scope);
            self.take();
            self.constant_of(start)?;
        }
        Some(())
    }

    fn method(&mut self, start: Start) -> Option<()> {
        let has_object = matches!(self.text[self.next.end..], [b'.', ..] | [b':', b':', ..]);
        if has_object {
            self.take_as(kind_of_variable(self.next.token)?);
            self.label(Field::object);
            (self.accept(Token::Dot) || self.accept(Token::Scope)).then_some(())?;
        } else if matches!(self.next.token, Token::OwnObject | Token::Super) {
            return None;
        }
        self.field(Field::name, Self::method_name)?;
        let has_brackets = self.at(Token::OpenParen);
        if !matches!(self.next.token, Token::LineBreak | Token::Semicolon | Token::Assign) {
            self.field(Field::parameters, |parser| parser.parameters(Kind::method_parameters))?;
        }
        if self.accept(Token::Assign) {
            self.assigned(Place::Expression)?;
            self.label(Field::body);
        } else {
            (self.terminator() || has_brackets).then(|| self.body_and_end())??;
        }
        self.close(start, if has_object { Kind::singleton_method } else { Kind::method });
        Some(())
    }

    pub fn method_name(&mut self) -> Option<()> {
        let is_setter = self.byte(self.next.end) == b'=' && self.byte(self.next.end - 1).is_ascii_alphanumeric();
        match self.next.token {
            Token::Colon => self.symbol(),
            Token::GlobalVariable => kind_of_variable(self.next.token).map(|kind| self.take_as(kind)),
            Token::Constant if is_setter => None,
            word if word.is_word() && is_setter => self.node(Kind::setter, |parser| {
                parser.field(Field::name, Self::word)?;
                parser.at(Token::Assign).then(|| parser.take_as_last(Token::Assign, parser.next.end))
            }),
            _ => self.word().or_else(|| self.operator_name()),
        }
    }

    pub fn operator_name(&mut self) -> Option<()> {
        let ((token, end), start) = (self.operator_at(self.next.start)?, self.open());
        self.take_as_last(token, end);
        self.close(start, Kind::operator);
        Some(())
    }

    pub fn lambda(&mut self) -> Option<()> {
        if !matches!(self.next.token, Token::OpenBrace | Token::Do) {
            self.field(Field::parameters, |parser| parser.parameters(Kind::lambda_parameters))?;
        }
        self.field(Field::body, Self::block)
    }

    /// With or without brackets.
    fn parameters(&mut self, kind: Kind) -> Option<()> {
        let all = |parser: &mut Self| parser.separated(Token::Comma, |parser| parser.parameter(Precedence::Lowest));
        if !self.at(Token::OpenParen) {
            return self.node(kind, all);
        }
        self.keyed(kind, |parser| {
            if !parser.at(Token::CloseParen) {
                parser.leaving_do(false, all)?;
                parser.skip_line_break();
            }
            parser.expect(Token::CloseParen)
        })
    }

    pub fn block_parameters(&mut self) -> Option<()> {
        let parameter = |parser: &mut Self| parser.parameter(Precedence::BitwiseOr);
        self.keyed(Kind::block_parameters, |parser| parser.items_before(Token::Pipe, parameter))
    }

    /// A default value binds tighter than `outer`.
    fn parameter(&mut self, outer: Precedence) -> Option<()> {
        let optional_name = |parser: &mut Self| match parser.next.token {
            Token::Identifier => parser.on_same_line().and_then(|()| parser.field(Field::name, Self::word)),
            _ => Some(()),
        };
        match self.next.token {
            Token::Star => self.keyed(Kind::splat_parameter, optional_name),
            Token::Power => self.keyed(Kind::hash_splat_parameter, optional_name),
            Token::Ampersand => self.keyed(Kind::block_parameter, optional_name),
            Token::Ellipsis => self.keyed(Kind::forward_parameter, |_| Some(())),
            Token::OpenParen => self.nested(|parser| parser.parameters(Kind::destructured_parameter)),
            Token::Identifier => self.named_parameter(outer),
            _ => None,
        }
    }

    fn named_parameter(&mut self, outer: Precedence) -> Option<()> {
        let start = self.open();
        self.word()?;
        let kind = match self.next.token {
            Token::Colon if self.touches() => Kind::keyword_parameter,
            Token::Assign => Kind::optional_parameter,
            _ => return Some(()),
        };
        self.label(Field::name);
        self.take();
        if kind == Kind::optional_parameter
            || !matches!(self.next.token, Token::Comma | Token::CloseParen | Token::Pipe)
        {
            self.on_same_line()?;
            self.tighter_than(outer, Place::Operand)?;
            self.label(Field::value);
        }
        self.close(start, kind);
        Some(())
    }
}
