//! The first part of an operand: a literal, a name, or a construct that starts with a keyword.

use super::calls::Operand;
use super::{Field, Kind, Parser, Token, lexer};
use crate::syntax::direct::{Start, end_of_name, starts_name};

pub fn kind_of_variable(token: Token) -> Option<Kind> {
    Some(match token {
        Token::Identifier => Kind::identifier,
        Token::Constant => Kind::constant,
        Token::InstanceVariable => Kind::instance_variable,
        Token::ClassVariable => Kind::class_variable,
        Token::GlobalVariable => Kind::global_variable,
        Token::OwnObject => Kind::self_,
        Token::Super => Kind::super_,
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn primary(&mut self, start: Start) -> Option<Operand> {
        use Token::*;
        if let Some(kind) = kind_of_variable(self.next.token) {
            self.take_as(kind);
            return Some(Operand::Variable);
        }
        match self.next.token {
            MethodName => return self.word().and(Some(Operand::MethodName)),
            Scope => {
                self.take();
                return self.constant_of(start).and(Some(Operand::Target));
            }
            Integer | Fraction => self.number()?,
            Minus | Plus => self.keyed(Kind::unary, |parser| {
                parser.label(Field::operator);
                parser.field(Field::operand, Self::number)?;
                (!parser.at(Power)).then_some(())
            })?,
            True => self.take_as(Kind::true_),
            False => self.take_as(Kind::false_),
            Nil => self.take_in(Kind::nil),
            OpenParen => self.parenthesized()?,
            OpenSquare => self.keyed(Kind::array, |parser| parser.items_before(CloseSquare, Self::argument))?,
            OpenBrace => self.keyed(Kind::hash, |parser| parser.items_before(CloseBrace, Self::hash_entry))?,
            Arrow => self.keyed(Kind::lambda, Self::lambda)?,
            Colon => self.symbol()?,
            Question => self.character()?,
            ShiftLeft => self.heredoc_beginning()?,
            Def | Class | Module => self.leaving_do(false, |parser| parser.definition(start))?,
            If | Unless | While | Until | For | Case | Begin => self.leaving_do(false, Self::control)?,
            _ => self.quoted_or_chained(start)?,
        }
        Some(Operand::Value)
    }

    /// Takes the text from the start of the next token on as one node.
    pub fn take_until(&mut self, end: usize, kind: Kind) {
        self.next.end = end;
        self.take_as(kind);
    }

    /// Any word as the name of a method.
    pub fn word(&mut self) -> Option<()> {
        let kind = if self.byte(self.next.start).is_ascii_uppercase() { Kind::constant } else { Kind::identifier };
        self.next.token.is_word().then(|| self.take_as(kind))
    }

    /// The constant after a `::`.
    pub fn constant_of(&mut self, start: Start) -> Option<()> {
        self.at(Token::Constant).then(|| {
            self.take_as(Kind::constant);
            self.label(Field::name);
            self.close(start, Kind::scope_resolution);
        })
    }

    fn number(&mut self) -> Option<()> {
        let kind = if self.at(Token::Integer) { Kind::integer } else { Kind::float };
        matches!(self.next.token, Token::Integer | Token::Fraction).then(|| self.take_as(kind))
    }

    pub fn parenthesized(&mut self) -> Option<()> {
        self.node(Kind::parenthesized_statements, |it| {
            it.between(Token::OpenParen, Token::CloseParen, Self::statements)
        })
    }

    fn quoted_or_chained(&mut self, start: Start) -> Option<()> {
        let quoting = self.quoting()?;
        self.quoted(quoting)?;
        if quoting.kind != Kind::string {
            return Some(());
        }
        let first_end = self.end;
        while matches!(self.next.token, Token::DoubleQuote | Token::SingleQuote) {
            self.quoted(self.quoting()?)?;
        }
        if self.end > first_end {
            self.close(start, Kind::chained_string);
        }
        // tree-sitter expects another string here, and would take these for the start of a value.
        match self.next.token {
            Token::Percent if self.quoting().is_some() => None,
            Token::ShiftLeft if self.heredoc().is_some() => None,
            Token::OpenSquare if !self.touches() => None,
            _ => Some(()),
        }
    }

    pub fn symbol(&mut self) -> Option<()> {
        if let Some(quoting) = self.quoting() {
            return self.quoted(quoting);
        }
        let at = self.next.end;
        let name_end = match self.text[at..] {
            [first, ..] if starts_name(first) => end_of_name(self.text, at),
            [b'@' | b'$', ..] => {
                lexer::token(self.text, at).filter(|&(_, end)| end_of_name(self.text, end - 1) == end)?.1
            }
            _ => self.operator_at(at).filter(|&(_, end)| end_of_name(self.text, end) == end)?.1,
        };
        let end = name_end + usize::from(matches!(self.byte(name_end), b'?' | b'!'));
        let is_setter = self.byte(end) == b'=' && self.byte(end + 1) != b'>';
        self.take_until(end + usize::from(is_setter), Kind::simple_symbol);
        Some(())
    }

    /// The operator that names a method here, and its end.
    pub fn operator_at(&self, at: usize) -> Option<(Token, usize)> {
        let spelled = |end: usize| Some((Token::spelled(self.text.get(at..end)?)?, end));
        (at + 1..=at + 3).rev().filter_map(spelled).find(|(token, _)| token.names_method())
    }

    fn character(&mut self) -> Option<()> {
        let length = match self.text[self.next.end..] {
            [b'\\', b'!'..=b'~', next, ..] if !next.is_ascii_hexdigit() && next != b'{' && next != b'-' => 2,
            [letter @ b'!'..=b'~', ..] if letter != b'\\' => 1,
            _ => return None,
        };
        self.take_until(self.next.end + length, Kind::character);
        Some(())
    }
}
