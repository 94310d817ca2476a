//! The forms in which rules are put together.

use super::{Grammar, Parser};

/// One of the rules of the parser `P`.
pub trait Rule<P, T = ()>: FnOnce(&mut P) -> Option<T> {}

impl<P, T, F: FnOnce(&mut P) -> Option<T>> Rule<P, T> for F {}

impl<G: Grammar> Parser<'_, G> {
    pub fn accept(&mut self, token: G::Token) -> bool {
        self.expect(token).is_some()
    }

    pub fn expect(&mut self, token: G::Token) -> Option<()> {
        self.at(token).then(|| self.take())
    }

    pub fn node(&mut self, kind: G::Kind, children: impl Rule<Self>) -> Option<()> {
        let start = self.open();
        children(self)?;
        self.close(start, kind);
        Some(())
    }

    /// A node that starts with the next token, which the caller has looked at.
    pub fn keyed(&mut self, kind: G::Kind, rest: impl Rule<Self>) -> Option<()> {
        self.node(kind, |parser| {
            parser.take();
            rest(parser)
        })
    }

    pub fn field(&mut self, field: G::Field, child: impl Rule<Self>) -> Option<()> {
        child(self).map(|()| self.label(field))
    }

    /// If `token` is next, it and what must follow it.
    pub fn optional(&mut self, token: G::Token, rest: impl Rule<Self>) -> Option<()> {
        if self.accept(token) { rest(self) } else { Some(()) }
    }

    pub fn between(&mut self, open: G::Token, close: G::Token, inside: impl Rule<Self>) -> Option<()> {
        self.expect(open)?;
        inside(self)?;
        self.expect(close)
    }

    /// One item or more.
    pub fn separated(&mut self, separator: G::Token, item: impl Rule<Self> + Copy) -> Option<()> {
        item(self)?;
        while self.accept(separator) {
            item(self)?;
        }
        Some(())
    }
}
