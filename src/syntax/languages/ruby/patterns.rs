//! Pattern matching: the clauses of `case`, and `value in pattern` and `value => pattern`.

use super::calls::Operand;
use super::expressions::Place;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::Start;

impl Parser<'_> {
    pub fn operation_or_match(&mut self, place: Place) -> Option<()> {
        let start = self.open();
        let operand = self.operation(place)?;
        let kind = match self.next.token {
            Token::In if operand != Operand::Command => Kind::test_pattern,
            Token::FatArrow if operand != Operand::Command => Kind::match_pattern,
            _ => return Some(()),
        };
        self.label(Field::value);
        self.take();
        self.field(Field::pattern, Self::whole_pattern).map(|()| self.close(start, kind))
    }

    pub fn in_clause(&mut self) -> Option<()> {
        self.keyed(Kind::in_clause, |parser| {
            parser.field(Field::pattern, Self::whole_pattern)?;
            if matches!(parser.next.token, Token::If | Token::Unless) {
                let kind = if parser.at(Token::If) { Kind::if_guard } else { Kind::unless_guard };
                parser.keyed(kind, |parser| parser.field(Field::condition, |it| it.expression(Place::Expression)))?;
                parser.label(Field::guard);
            }
            parser.then(Field::body)
        })
    }

    /// The outermost array or hash needs no brackets.
    fn whole_pattern(&mut self) -> Option<()> {
        let start = self.open();
        if let Some(kind) = self.pattern_items()? {
            self.close(start, kind);
        }
        Some(())
    }

    /// The kind of pattern that the items make. One plain item makes none.
    fn pattern_items(&mut self) -> Option<Option<Kind>> {
        let (mut count, mut splats, mut keys) = (0, 0, 0);
        loop {
            count += 1;
            splats += usize::from(self.at(Token::Star));
            keys += usize::from(self.pattern_item()?);
            // A comma may follow the last key.
            if !self.accept(Token::Comma) || (keys > 0 && self.is_at_end_of_item()) {
                break;
            }
        }
        match (count, splats, keys) {
            (1, 0, 0) => Some(None),
            (_, 0 | 1, 0) => Some(Some(Kind::array_pattern)),
            (3.., 2, 0) => Some(Some(Kind::find_pattern)),
            _ => (keys == count).then_some(Some(Kind::hash_pattern)),
        }
    }

    /// Whether it belongs to a hash.
    fn pattern_item(&mut self) -> Option<bool> {
        let (start, token) = (self.open(), self.next.token);
        if matches!(token, Token::Star | Token::Power) {
            self.take_as_last(token, self.next.end);
            let kind = if token == Token::Star { Kind::splat_parameter } else { Kind::hash_splat_parameter };
            if self.at(Token::Identifier) {
                self.field(Field::name, Self::word)?;
            }
            let forbids_rest = token == Token::Power && self.accept(Token::Nil);
            self.close(start, if forbids_rest { Kind::hash_splat_nil } else { kind });
            return Some(token == Token::Power);
        }
        if token.is_word() && self.is_at_key() {
            self.take_as(Kind::hash_key_symbol);
        } else {
            self.pattern()?;
            if !(self.at(Token::Colon) && self.touches() && self.latest_is(Kind::string)) {
                return Some(false);
            }
        }
        self.label(Field::key);
        self.take_as_last(Token::Colon, self.next.end);
        if !self.is_at_end_of_pattern() {
            self.field(Field::value, Self::pattern)?;
        }
        self.close(start, Kind::keyword_pattern);
        Some(true)
    }

    fn is_at_end_of_pattern(&self) -> bool {
        use Token::*;
        self.is_at_end_of_item()
            || matches!(self.next.token, LineBreak | Then | If | Unless | And | Or | Pipe | FatArrow)
    }

    fn pattern(&mut self) -> Option<()> {
        let start = self.open();
        self.nested(Self::simple_pattern)?;
        if self.at(Token::Pipe) {
            self.label(Field::alternatives);
            while self.accept(Token::Pipe) {
                self.field(Field::alternatives, |parser| parser.nested(Self::simple_pattern))?;
            }
            self.close(start, Kind::alternative_pattern);
        }
        while self.at(Token::FatArrow) {
            self.label(Field::value);
            self.take();
            self.at(Token::Identifier).then(|| self.field(Field::name, Self::word))??;
            self.close(start, Kind::as_pattern);
        }
        Some(())
    }

    fn simple_pattern(&mut self) -> Option<()> {
        let start = self.open();
        match self.next.token {
            Token::Identifier => self.word(),
            Token::Caret => self.pinned(start),
            Token::OpenSquare | Token::OpenBrace => self.bracketed_pattern(start),
            Token::OpenParen => self.node(Kind::parenthesized_pattern, |parser| {
                parser.between(Token::OpenParen, Token::CloseParen, Self::pattern)
            }),
            Token::Constant | Token::Scope => {
                self.path()?;
                if !(matches!(self.next.token, Token::OpenParen | Token::OpenSquare) && self.touches()) {
                    return Some(());
                }
                self.label(Field::class);
                self.bracketed_pattern(start)
            }
            _ => self.literal_or_range(start),
        }
    }

    fn bracketed_pattern(&mut self, start: Start) -> Option<()> {
        let (close, plain) = match self.next.token {
            Token::OpenBrace => (Token::CloseBrace, Kind::hash_pattern),
            Token::OpenSquare => (Token::CloseSquare, Kind::array_pattern),
            _ => (Token::CloseParen, Kind::array_pattern),
        };
        self.take();
        let kind = if self.at(close) { plain } else { self.pattern_items()?.unwrap_or(Kind::array_pattern) };
        self.skip_line_break();
        let is_allowed = kind == plain || close != Token::CloseBrace;
        (is_allowed && self.accept(close)).then(|| self.close(start, kind))
    }

    /// `^name` or `^(expression)`
    fn pinned(&mut self, start: Start) -> Option<()> {
        self.take();
        if self.accept(Token::OpenParen) {
            self.field(Field::value, |parser| parser.expression(Place::Expression))?;
            return self.expect(Token::CloseParen).map(|()| self.close(start, Kind::expression_reference_pattern));
        }
        self.take_as(super::literals::kind_of_variable(self.next.token)?);
        self.label(Field::name);
        self.close(start, Kind::variable_reference_pattern);
        Some(())
    }

    fn literal_or_range(&mut self, start: Start) -> Option<()> {
        let is_at_range = |parser: &Self| matches!(parser.next.token, Token::DotDot | Token::Ellipsis);
        let has_begin = !is_at_range(self);
        if has_begin {
            self.literal(start)?;
            if !is_at_range(self) {
                return Some(());
            }
            self.label(Field::begin);
        }
        self.take();
        self.label(Field::operator);
        if !has_begin || !self.is_at_end_of_pattern() {
            let end = self.open();
            self.literal(end)?;
            self.label(Field::end);
        }
        self.close(start, Kind::range);
        Some(())
    }

    fn literal(&mut self, start: Start) -> Option<()> {
        let is_literal =
            matches!(self.next.token, Token::Nil | Token::True | Token::False) || !self.next.token.is_word();
        (is_literal && self.primary(start)? == Operand::Value).then_some(())
    }
}
