//! Arguments of calls, which are also the elements of arrays, and the entries of hashes.

use super::calls::Operand;
use super::expressions::Place;
use super::{Field, Kind, Parser, Token};
use crate::syntax::direct::{Start, is_space};

impl Parser<'_> {
    pub fn bracketed_arguments(&mut self) -> Option<()> {
        self.keyed(Kind::argument_list, |parser| parser.items_before(Token::CloseParen, Self::argument))
    }

    pub fn command_arguments(&mut self) -> Option<()> {
        self.node(Kind::argument_list, |parser| parser.separated(Token::Comma, Self::argument))
    }

    pub fn argument(&mut self) -> Option<()> {
        match self.next.token {
            Token::Star => self.prefixed(Kind::splat_argument),
            Token::Power => self.prefixed(Kind::hash_splat_argument),
            Token::Ampersand => self.prefixed(Kind::block_argument),
            Token::Ellipsis if self.byte(self.next.end) == b')' => self.keyed(Kind::forward_argument, |_| Some(())),
            _ => self.value_or_pair(Place::Expression).map(drop),
        }
    }

    pub fn hash_entry(&mut self) -> Option<()> {
        if self.at(Token::Power) {
            return self.prefixed(Kind::hash_splat_argument);
        }
        self.value_or_pair(Place::Operand)?.then_some(())
    }

    /// A value, with or without a `*` before it.
    pub fn value_or_splat(&mut self) -> Option<()> {
        if self.at(Token::Star) { self.prefixed(Kind::splat_argument) } else { self.value() }
    }

    fn prefixed(&mut self, kind: Kind) -> Option<()> {
        self.keyed(kind, |parser| {
            if parser.is_at_end_of_item() { Some(()) } else { parser.on_same_line().and_then(|()| parser.value()) }
        })
    }

    pub fn is_at_end_of_item(&self) -> bool {
        matches!(self.next.token, Token::Comma | Token::CloseSquare | Token::Semicolon)
            || self.next.token.ends_statements()
    }

    /// Whether the next token, which is a word, is the key of `key: value`.
    pub fn is_at_key(&self) -> bool {
        self.byte(self.next.end) == b':' && self.byte(self.next.end + 1) != b':'
    }

    /// Whether it was a pair.
    fn value_or_pair(&mut self, place: Place) -> Option<bool> {
        let start = self.open();
        if self.next.token.is_word() && self.is_at_key() {
            // tree-sitter would take `key?:value` for a call with a symbol.
            (!self.at(Token::MethodName) || is_space(self.byte(self.next.end + 1))).then_some(())?;
            self.take_as(Kind::hash_key_symbol);
            return self.pair(start, true);
        }
        let is_quoted = matches!(self.next.token, Token::DoubleQuote | Token::SingleQuote);
        let operand = self.operation(place)?;
        match self.next.token {
            Token::FatArrow if operand != Operand::Command => self.pair(start, false),
            Token::Colon if is_quoted && self.touches() && self.latest_is(Kind::string) => self.pair(start, false),
            _ => Some(false),
        }
    }

    /// From the `:` or `=>` on.
    fn pair(&mut self, start: Start, may_lack_value: bool) -> Option<bool> {
        self.label(Field::key);
        self.take();
        if !may_lack_value || !self.is_at_end_of_item() {
            self.field(Field::value, Self::value)?;
        }
        self.close(start, Kind::pair);
        Some(true)
    }
}
