//! The parser's place in the text, and the steps from which its rules build the tree.

use std::ops::Range;

use super::lexer::{self, Lexeme};
use super::vocabulary::{Field, Kind, NUMBERS, Numbers, Token};
use crate::syntax::query::{Node, Tree};
use crate::syntax::work::BUDGET;

/// Deeper code is declined, so that it cannot overflow the stack.
const DEEPEST: usize = 100;
/// A larger file is declined, as only tree-sitter can tell whether it is within the limit on work.
const MOST_NODES: usize = BUDGET / 10;

pub struct Parser<'t> {
    pub text: &'t [u8],
    /// The first token that is not in the tree yet.
    pub next: Lexeme,
    /// The end of the last token that is.
    pub end: usize,
    /// Each node comes after its descendants, so that an operator can take the operand before it. Until the tree is
    /// complete, a node's `end` is the index of its first descendant.
    nodes: Vec<Node>,
    /// The comments and pieces of output before `next`. They join the innermost node that is open on both sides.
    extras: Vec<(Kind, Range<usize>)>,
    depth: usize,
    /// How many bytes may still be read a second time.
    rereading: usize,
    numbers: &'static Numbers,
}

/// Where a node starts.
#[derive(Clone, Copy)]
pub struct Start {
    node: usize,
    byte: usize,
}

/// One of the parser's rules.
pub trait Rule<'t, T = ()>: FnOnce(&mut Parser<'t>) -> Option<T> {}

impl<'t, T, F: FnOnce(&mut Parser<'t>) -> Option<T>> Rule<'t, T> for F {}

impl<'t> Parser<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self {
            text,
            next: Lexeme { token: Token::Unknown, start: 0, end: 0 },
            end: 0,
            nodes: Vec::with_capacity((text.len() / 3).min(MOST_NODES)),
            extras: Vec::new(),
            depth: 0,
            rereading: text.len(),
            numbers: &NUMBERS,
        }
    }

    /// Puts each node before its descendants. It moves back past those, and forward past its ancestors.
    pub fn into_tree(self) -> Tree {
        let mut ordered = vec![Node::default(); self.nodes.len()];
        let mut ancestors: Vec<u32> = Vec::new();
        for (index, node) in (0..self.nodes.len() as u32).zip(self.nodes).rev() {
            while ancestors.pop_if(|first| *first > index).is_some() {}
            let (first, depth) = (node.end, ancestors.len() as u32);
            ordered[(first + depth) as usize] = Node { end: index + depth + 1, ..node };
            if first < index {
                ancestors.push(first);
            }
        }
        Tree::without_errors(ordered)
    }

    pub fn at(&self, token: Token) -> bool {
        self.next.token == token
    }

    pub fn next_text(&self) -> &'t [u8] {
        &self.text[self.next.start..self.next.end]
    }

    /// The token after the next one.
    pub fn peek(&self) -> Token {
        self.after(self.next).token
    }

    pub fn after(&self, mut lexeme: Lexeme) -> Lexeme {
        loop {
            lexeme = lexer::next(self.text, lexeme.end);
            if lexeme.token != Token::Comment {
                return lexeme;
            }
        }
    }

    /// Goes on to the first token of code from this byte on.
    pub fn resume(&mut self, from: usize) {
        self.next = lexer::next(self.text, from);
        while self.at(Token::Comment) {
            self.skip(Kind::comment, self.next.start..self.next.end);
            self.next = lexer::next(self.text, self.next.end);
        }
        if self.nodes.len() > MOST_NODES {
            self.next.token = Token::Unknown;
        }
    }

    pub fn skip(&mut self, kind: Kind, bytes: Range<usize>) {
        self.extras.push((kind, bytes));
    }

    #[inline]
    fn push(&mut self, kind: u16, is_named: bool, first: usize, bytes: Range<usize>) {
        let bytes = bytes.start as u32..bytes.end as u32;
        self.nodes.push(Node { kind, field: 0, is_named, bytes, end: first as u32 });
    }

    /// Starts a node at the next token.
    #[inline]
    pub fn open(&mut self) -> Start {
        if !self.extras.is_empty() {
            self.add_extras();
        }
        self.open_at(self.next.start)
    }

    fn add_extras(&mut self) {
        for index in 0..self.extras.len() {
            let (kind, bytes) = self.extras[index].clone();
            self.push(self.numbers.kinds[kind as usize], false, self.nodes.len(), bytes);
        }
        self.extras.clear();
    }

    pub fn open_at(&self, byte: usize) -> Start {
        Start { node: self.nodes.len(), byte }
    }

    /// Makes a node of all that has been added since `start`.
    #[inline]
    pub fn close(&mut self, start: Start, kind: Kind) {
        self.push(self.numbers.kinds[kind as usize], true, start.node, start.byte..self.end);
    }

    /// Says which field of its parent the latest node is.
    #[inline]
    pub fn label(&mut self, field: Field) {
        if let Some(node) = self.nodes.last_mut() {
            node.field = self.numbers.fields[field as usize];
        }
    }

    pub fn add_leaf(&mut self, kind: Kind, bytes: Range<usize>) {
        self.end = bytes.end;
        self.close(self.open_at(bytes.start), kind);
    }

    pub fn add_token(&mut self, token: Token, bytes: Range<usize>) {
        self.end = bytes.end;
        self.push(self.numbers.tokens[token as usize], false, self.nodes.len(), bytes);
    }

    /// Adds the next token, which is a sign or a keyword.
    pub fn take(&mut self) {
        self.open();
        self.add_token(self.next.token, self.next.start..self.next.end);
        self.resume(self.end);
    }

    /// Adds the next token as a node of this kind.
    pub fn take_as(&mut self, kind: Kind) {
        self.open();
        self.add_leaf(kind, self.next.start..self.next.end);
        self.resume(self.end);
    }

    /// Adds the next token as the only child of a node of this kind.
    pub fn take_in(&mut self, kind: Kind) {
        let start = self.open();
        self.take();
        self.close(start, kind);
    }

    pub fn accept(&mut self, token: Token) -> bool {
        self.expect(token).is_some()
    }

    pub fn expect(&mut self, token: Token) -> Option<()> {
        self.at(token).then(|| self.take())
    }

    pub fn node(&mut self, kind: Kind, children: impl Rule<'t>) -> Option<()> {
        let start = self.open();
        children(self)?;
        self.close(start, kind);
        Some(())
    }

    /// A node that starts with the next token, which the caller has looked at.
    pub fn keyed(&mut self, kind: Kind, rest: impl Rule<'t>) -> Option<()> {
        self.node(kind, |parser| {
            parser.take();
            rest(parser)
        })
    }

    pub fn field(&mut self, field: Field, child: impl Rule<'t>) -> Option<()> {
        child(self).map(|()| self.label(field))
    }

    /// If `token` is next, it and what must follow it.
    pub fn optional(&mut self, token: Token, rest: impl Rule<'t>) -> Option<()> {
        if self.accept(token) { rest(self) } else { Some(()) }
    }

    pub fn between(&mut self, open: Token, close: Token, inside: impl Rule<'t>) -> Option<()> {
        self.expect(open)?;
        inside(self)?;
        self.expect(close)
    }

    /// One item or more.
    pub fn separated(&mut self, separator: Token, item: impl Rule<'t> + Copy) -> Option<()> {
        item(self)?;
        while self.accept(separator) {
            item(self)?;
        }
        Some(())
    }

    /// Any number of items between brackets, where a comma may follow the last.
    pub fn list(&mut self, open: Token, close: Token, item: impl Rule<'t> + Copy) -> Option<()> {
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
    pub fn braced(&mut self, kind: Kind, item: impl Rule<'t> + Copy) -> Option<()> {
        self.node(kind, |parser| {
            parser.expect(Token::OpenBrace)?;
            while !parser.accept(Token::CloseBrace) {
                item(parser)?;
            }
            Some(())
        })
    }

    /// Every circle of rules must pass through here.
    pub fn nested<T>(&mut self, rule: impl Rule<'t, T>) -> Option<T> {
        self.depth += 1;
        let read = if self.depth < DEEPEST { rule(self) } else { None };
        self.depth -= 1;
        read
    }

    /// Forgets all that has been read since `start`.
    pub fn rewind(&mut self, start: Start) -> Option<()> {
        self.rereading = self.rereading.checked_sub(self.next.start.max(self.end) - start.byte)?;
        self.nodes.truncate(start.node);
        self.extras.clear();
        self.resume(start.byte);
        Some(())
    }
}
