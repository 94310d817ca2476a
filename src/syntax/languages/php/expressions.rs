//! Operators, by the precedence that tree-sitter gives them.

use super::operands::Operand;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::Start;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Lowest,
    Or,
    Xor,
    And,
    Assignment,
    Ternary,
    Coalescing,
    Disjunction,
    Conjunction,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Order,
    Pipe,
    Concatenation,
    Shift,
    Sum,
    Product,
    Negation,
    Instanceof,
    Prefix,
    Power,
}

fn precedence_of_infix(token: Token) -> Option<Precedence> {
    use Token::*;
    Some(match token {
        Or => Precedence::Or,
        Xor => Precedence::Xor,
        And => Precedence::And,
        Question => Precedence::Ternary,
        Coalesce => Precedence::Coalescing,
        EitherTrue => Precedence::Disjunction,
        BothTrue => Precedence::Conjunction,
        Pipe => Precedence::BitwiseOr,
        Caret => Precedence::BitwiseXor,
        Ampersand => Precedence::BitwiseAnd,
        Equal | Unequal | LessOrGreater | Identical | NotIdentical | Spaceship => Precedence::Equality,
        Less | Greater | AtMost | AtLeast => Precedence::Order,
        PipeInto => Precedence::Pipe,
        Dot => Precedence::Concatenation,
        ShiftLeft | ShiftRight => Precedence::Shift,
        Plus | Minus => Precedence::Sum,
        Star | Slash | Percent => Precedence::Product,
        Instanceof => Precedence::Instanceof,
        Power => Precedence::Power,
        _ => return None,
    })
}

const CAST_TYPES: [&str; 12] =
    ["array", "binary", "bool", "boolean", "double", "float", "int", "integer", "object", "real", "string", "unset"];

impl Parser<'_> {
    pub fn expression(&mut self) -> Option<()> {
        self.tighter_than(Precedence::Lowest)
    }

    /// An expression as far as the first operator that binds no tighter than `outer`.
    fn tighter_than(&mut self, outer: Precedence) -> Option<()> {
        self.nested(|parser| {
            let start = parser.open();
            parser.unary(start)?;
            while let Some(precedence) = precedence_of_infix(parser.next.token).filter(|&inner| inner > outer) {
                parser.infix(start, precedence)?;
            }
            Some(())
        })
    }

    fn infix(&mut self, start: Start, precedence: Precedence) -> Option<()> {
        if precedence == Precedence::Ternary {
            self.label(Field::condition);
            self.take();
            if !self.at(Token::Colon) {
                self.field(Field::body, Self::expression)?;
            }
            self.expect(Token::Colon)?;
            self.field(Field::alternative, |parser| parser.tighter_than(precedence))?;
            self.close(start, Kind::conditional_expression);
            return Some(());
        }
        self.label(Field::left);
        self.take();
        self.label(Field::operator);
        match precedence {
            Precedence::Instanceof => self.class_reference()?,
            // These two nest to the right.
            Precedence::Coalescing => self.tighter_than(Precedence::Ternary)?,
            Precedence::Power => self.tighter_than(Precedence::Prefix)?,
            _ => self.tighter_than(precedence)?,
        }
        self.label(Field::right);
        self.close(start, Kind::binary_expression);
        Some(())
    }

    fn unary(&mut self, start: Start) -> Option<()> {
        use Token::*;
        let (kind, precedence) = match self.next.token {
            Bang => (Kind::unary_op_expression, Precedence::Negation),
            Plus | Minus | Tilde => (Kind::unary_op_expression, Precedence::Prefix),
            At => (Kind::error_suppression_expression, Precedence::Prefix),
            Clone => (Kind::clone_expression, Precedence::Power),
            Print => (Kind::print_intrinsic, Precedence::Lowest),
            Throw => (Kind::throw_expression, Precedence::Lowest),
            Include => (Kind::include_expression, Precedence::Lowest),
            IncludeOnce => (Kind::include_once_expression, Precedence::Lowest),
            Require => (Kind::require_expression, Precedence::Lowest),
            RequireOnce => (Kind::require_once_expression, Precedence::Lowest),
            YieldFrom => (Kind::yield_expression, Precedence::Lowest),
            Yield => return self.keyed(Kind::yield_expression, Self::yielded),
            OpenParen if self.is_at_cast() => return self.keyed(Kind::cast_expression, Self::cast),
            Increment | Decrement => {
                return self.keyed(Kind::update_expression, |parser| {
                    parser.label(Field::operator);
                    parser.field(Field::argument, Self::variable)
                });
            }
            _ => return self.operand_or_assignment(start),
        };
        self.keyed(kind, |parser| {
            if kind != Kind::unary_op_expression {
                return parser.tighter_than(precedence);
            }
            parser.label(Field::operator);
            parser.field(Field::argument, |parser| parser.tighter_than(precedence))
        })
    }

    fn yielded(&mut self) -> Option<()> {
        match self.next.token {
            Token::Semicolon | Token::CloseParen | Token::CloseSquare | Token::Comma => Some(()),
            _ => self.array_element(),
        }
    }

    fn is_at_cast(&self) -> bool {
        let word = self.after(self.next);
        word.token.is_unreserved()
            && CAST_TYPES.iter().any(|cast| self.text[word.start..word.end].eq_ignore_ascii_case(cast.as_bytes()))
            && self.after(word).token == Token::CloseParen
    }

    fn cast(&mut self) -> Option<()> {
        self.take_as(Kind::cast_type);
        self.label(Field::type_);
        self.take();
        self.field(Field::value, |parser| parser.tighter_than(Precedence::Prefix))
    }

    /// An assignment takes the variable before it, whichever operator stands before that.
    fn operand_or_assignment(&mut self, start: Start) -> Option<()> {
        let kind = match (self.operand(start)?, self.next.token) {
            (Operand::Variable | Operand::Pattern, Token::Assign) => {
                self.label(Field::left);
                self.take();
                let is_reference = self.accept(Token::Ampersand);
                if is_reference { Kind::reference_assignment_expression } else { Kind::assignment_expression }
            }
            (Operand::Pattern, _) => return None,
            (Operand::Variable, token) if token.is_augmented_assignment() => {
                self.label(Field::left);
                self.take();
                self.label(Field::operator);
                Kind::augmented_assignment_expression
            }
            (Operand::Variable, Token::Increment | Token::Decrement) => {
                self.label(Field::argument);
                self.take();
                self.label(Field::operator);
                self.close(start, Kind::update_expression);
                return Some(());
            }
            _ => return Some(()),
        };
        self.field(Field::right, |parser| parser.tighter_than(Precedence::Assignment))?;
        self.close(start, kind);
        Some(())
    }
}
