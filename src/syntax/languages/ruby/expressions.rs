//! Operators and assignments, by the precedence that tree-sitter gives them.

use super::calls::Operand;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::{Start, end_of};

/// Where an expression stands. Each place allows more than the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Operand,
    /// A call may have arguments without brackets.
    Expression,
    /// An assignment may have a list on either side.
    Statement,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Precedence {
    Lowest,
    Ternary,
    Range,
    Disjunction,
    Conjunction,
    Equality,
    Order,
    BitwiseOr,
    BitwiseAnd,
    Shift,
    Sum,
    Product,
    Power,
}

/// An operator's precedence, and the one that ends its right operand. The second is lower if it nests to the right.
fn precedences(token: Token) -> Option<(Precedence, Precedence)> {
    use Token::*;
    let left = |precedence| (precedence, precedence);
    Some(match token {
        Question => (Precedence::Ternary, Precedence::Lowest),
        DotDot | Ellipsis => (Precedence::Range, Precedence::Ternary),
        EitherTrue => left(Precedence::Disjunction),
        BothTrue => left(Precedence::Conjunction),
        Equal | Unequal | CaseEqual | Spaceship | Matches | Mismatches => {
            (Precedence::Equality, Precedence::Conjunction)
        }
        Less | Greater | AtMost | AtLeast => left(Precedence::Order),
        Pipe | Caret => left(Precedence::BitwiseOr),
        Ampersand => left(Precedence::BitwiseAnd),
        ShiftLeft | ShiftRight => left(Precedence::Shift),
        Plus | Minus => left(Precedence::Sum),
        Star | Slash | Percent => left(Precedence::Product),
        Power => (Precedence::Power, Precedence::Product),
        _ => return None,
    })
}

impl Parser<'_> {
    /// With `and` and `or`.
    pub fn expression(&mut self, place: Place) -> Option<()> {
        let start = self.open();
        self.operation_or_match(place)?;
        while matches!(self.next.token, Token::And | Token::Or) {
            self.operator_after(Field::left);
            self.operation_or_match(Place::Expression)?;
            self.label(Field::right);
            self.close(start, Kind::binary);
        }
        Some(())
    }

    pub fn operation(&mut self, place: Place) -> Option<Operand> {
        self.tighter_than(Precedence::Lowest, place)
    }

    pub fn value(&mut self) -> Option<()> {
        self.operation(Place::Operand).map(drop)
    }

    /// An expression as far as the first operator that binds no tighter than `outer`.
    pub fn tighter_than(&mut self, outer: Precedence, place: Place) -> Option<Operand> {
        self.nested(|parser| {
            let start = parser.open();
            let mut operand = parser.unary(start, place)?;
            while let Some((own, right)) = precedences(parser.next.token).filter(|&(own, _)| own > outer) {
                (operand != Operand::Command).then(|| parser.infix(start, own, right))??;
                operand = Operand::Value;
            }
            Some(operand)
        })
    }

    fn operator_after(&mut self, before: Field) {
        self.label(before);
        self.take();
        self.label(Field::operator);
    }

    fn infix(&mut self, start: Start, own: Precedence, right: Precedence) -> Option<()> {
        let (field, kind) = match own {
            Precedence::Ternary => {
                self.label(Field::condition);
                self.take();
                self.field(Field::consequence, Self::value)?;
                self.skip_line_break();
                self.expect(Token::Colon)?;
                (Field::alternative, Kind::conditional)
            }
            Precedence::Range => {
                self.operator_after(Field::begin);
                (Field::end, Kind::range)
            }
            _ => {
                self.operator_after(Field::left);
                (Field::right, Kind::binary)
            }
        };
        if kind != Kind::range || !matches!(self.next.token, Token::CloseParen | Token::CloseSquare) {
            self.tighter_than(right, Place::Operand)?;
            self.label(field);
        }
        self.close(start, kind);
        Some(())
    }

    fn unary(&mut self, start: Start, place: Place) -> Option<Operand> {
        let (inner, after) = (place.min(Place::Expression), self.next.end);
        let following = || self.byte(end_of(self.text, after, |byte| byte == b' '));
        // Such a sign is part of the number, so `-1.abs` is 1. A plus may even stand apart from it.
        let signs_number = || if self.at(Token::Plus) { following() } else { self.byte(after) }.is_ascii_digit();
        let (kind, field, precedence, inner) = match self.next.token {
            Token::Bang | Token::Tilde => (Kind::unary, Field::operand, Precedence::Power, inner),
            Token::Not | Token::Defined if following() != b'(' => {
                (Kind::unary, Field::operand, Precedence::Lowest, inner)
            }
            Token::Minus | Token::Plus if !signs_number() => {
                (Kind::unary, Field::operand, Precedence::Product, Place::Operand)
            }
            Token::DotDot | Token::Ellipsis => (Kind::range, Field::end, Precedence::Ternary, Place::Operand),
            Token::Star if place == Place::Statement => {
                self.assignment_target()?;
                return self.multiple_assignment(start);
            }
            _ => return self.operand_or_assignment(start, place),
        };
        self.take();
        self.label(Field::operator);
        let operand = self.tighter_than(precedence, inner)?;
        self.label(field);
        self.close(start, kind);
        Some(if operand == Operand::Command { operand } else { Operand::Value })
    }

    /// An assignment takes the target before it, whichever operator stands before that.
    fn operand_or_assignment(&mut self, start: Start, place: Place) -> Option<Operand> {
        let operand = self.operand(start, place)?;
        if !matches!(operand, Operand::Target | Operand::Variable) {
            return Some(operand);
        }
        match self.next.token {
            Token::Assign => self.assignment(start, place),
            Token::Comma if place == Place::Statement => self.multiple_assignment(start),
            token if token.is_operator_assignment() => {
                self.operator_after(Field::left);
                let operand = self.assigned(place.min(Place::Expression))?;
                self.close(start, Kind::operator_assignment);
                Some(operand)
            }
            _ => Some(operand),
        }
    }

    /// From the `=` on.
    fn assignment(&mut self, start: Start, place: Place) -> Option<Operand> {
        self.label(Field::left);
        self.expect(Token::Assign)?;
        let operand = self.assigned(place)?;
        self.close(start, Kind::assignment);
        Some(operand)
    }

    pub fn assigned(&mut self, place: Place) -> Option<Operand> {
        let (start, is_splat) = (self.open(), self.at(Token::Star) && place == Place::Statement);
        let operand = match is_splat {
            true => self.value_or_splat().and(Some(Operand::Value))?,
            false => self.operation(place.min(Place::Expression))?,
        };
        if place == Place::Statement && operand != Operand::Command && self.accept(Token::Comma) {
            self.separated(Token::Comma, Self::value_or_splat)?;
            self.close(start, Kind::right_assignment_list);
        } else if self.at(Token::Rescue) && !is_splat {
            self.label(Field::body);
            self.take();
            self.field(Field::handler, Self::value)?;
            self.close(start, Kind::rescue_modifier);
        }
        self.label(Field::right);
        Some(if operand == Operand::Command { operand } else { Operand::Value })
    }

    /// After the first target.
    fn multiple_assignment(&mut self, start: Start) -> Option<Operand> {
        self.more_targets()?;
        self.close(start, Kind::left_assignment_list);
        self.assignment(start, Place::Statement)
    }

    pub fn more_targets(&mut self) -> Option<()> {
        while self.accept(Token::Comma) && !matches!(self.next.token, Token::Assign | Token::CloseParen) {
            self.assignment_target()?;
        }
        Some(())
    }

    fn assignment_target(&mut self) -> Option<()> {
        match self.next.token {
            Token::Star => self.keyed(Kind::rest_assignment, |parser| match parser.next.token {
                Token::Comma | Token::Assign | Token::CloseParen => Some(()),
                _ => parser.on_same_line().and_then(|()| parser.target()),
            }),
            Token::OpenParen => self.keyed(Kind::destructured_left_assignment, |parser| {
                parser.nested(Self::assignment_target)?;
                parser.at(Token::Comma).then(|| parser.more_targets())??;
                parser.expect(Token::CloseParen)
            }),
            _ => self.target(),
        }
    }

    pub fn target(&mut self) -> Option<()> {
        let start = self.open();
        let operand = self.nested(|parser| parser.operand(start, Place::Operand))?;
        matches!(operand, Operand::Target | Operand::Variable).then_some(())
    }
}
