//! The parser's place in the text, and the steps from which its rules build the tree.

use std::ops::Range;

use super::{Grammar, Lexeme, Numbers, Rule};
use crate::syntax::query::{Node, Tree};
use crate::syntax::work::BUDGET;

/// Deeper code is declined, so that it cannot overflow the stack.
const DEEPEST: usize = 100;
/// A larger file is declined, as only tree-sitter can tell whether it is within the limit on work.
const MOST_NODES: usize = BUDGET / 10;

pub struct Parser<'t, G: Grammar> {
    pub state: G,
    pub text: &'t [u8],
    /// The first token that is not in the tree yet.
    pub next: Lexeme<G::Token>,
    /// The end of the last token that is.
    pub end: usize,
    /// Each node comes after its descendants, so that an operator can take the operand before it. Until the tree is
    /// complete, a node's `end` is the index of its first descendant.
    nodes: Vec<Node>,
    /// What stands before `next` and may stand anywhere, such as comments. It joins the innermost node that is open on
    /// both sides. Here a node's `end` counts from the start of this list.
    extras: Vec<Node>,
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

impl<'t, G: Grammar> Parser<'t, G> {
    /// The tree that the rule for a whole file builds.
    pub fn run(text: &'t str, file: impl Rule<Self>) -> Option<Tree> {
        // tree-sitter takes this character for an error, even in a comment.
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return None;
        }
        let mut parser = Self::new(text.as_bytes());
        file(&mut parser).map(|()| parser.into_tree())
    }

    fn new(text: &'t [u8]) -> Self {
        Self {
            state: G::default(),
            text,
            next: Lexeme { token: G::UNKNOWN, start: 0, end: 0 },
            end: 0,
            nodes: Vec::with_capacity((text.len() / 3).min(MOST_NODES)),
            extras: Vec::new(),
            depth: 0,
            rereading: text.len(),
            numbers: G::numbers(),
        }
    }

    /// Puts each node before its descendants. It moves back past those, and forward past its ancestors.
    fn into_tree(self) -> Tree {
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

    pub fn at(&self, token: G::Token) -> bool {
        self.next.token == token
    }

    pub fn next_text(&self) -> &'t [u8] {
        &self.text[self.next.start..self.next.end]
    }

    /// Goes on to the first token of code from this byte on.
    pub fn resume(&mut self, from: usize) {
        self.resume_after(from, None);
    }

    pub fn resume_after(&mut self, from: usize, token: Option<G::Token>) {
        self.next = G::advance(self, from, token);
        if self.nodes.len() > MOST_NODES {
            self.next.token = G::UNKNOWN;
        }
    }

    /// Passes over a comment or the like.
    pub fn skip(&mut self, kind: G::Kind, bytes: Range<usize>) {
        let (kind, bytes) = (self.numbers.kinds[kind.into()], bytes.start as u32..bytes.end as u32);
        self.extras.push(Node { kind, field: 0, is_named: false, bytes, end: self.extras.len() as u32 });
    }

    /// The same for something that has children. Their rule gives its end.
    pub fn skip_parent(&mut self, kind: G::Kind, from: usize, children: impl Rule<Self, usize>) -> Option<usize> {
        let (mut extras, last_end, first) = (std::mem::take(&mut self.extras), self.end, self.nodes.len());
        let end = children(self)?;
        self.push(self.numbers.kinds[kind.into()], false, first, from..end);
        let earlier = extras.len() as u32;
        extras.extend(self.nodes.drain(first..).map(|node| Node { end: node.end - first as u32 + earlier, ..node }));
        (self.extras, self.end) = (extras, last_end);
        Some(end)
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
        let earlier = self.nodes.len() as u32;
        self.nodes.extend(self.extras.drain(..).map(|node| Node { end: node.end + earlier, ..node }));
    }

    pub fn open_at(&self, byte: usize) -> Start {
        Start { node: self.nodes.len(), byte }
    }

    /// Makes a node of all that has been added since `start`.
    #[inline]
    pub fn close(&mut self, start: Start, kind: G::Kind) {
        self.push(self.numbers.kinds[kind.into()], true, start.node, start.byte..self.end);
    }

    /// Ends the node of the whole file, with the comments after its last token.
    pub fn close_file(&mut self, start: Start, kind: G::Kind) {
        self.open();
        self.end = self.text.len();
        self.close(start, kind);
    }

    pub fn latest_is(&self, kind: G::Kind) -> bool {
        self.nodes.last().is_some_and(|node| node.kind == self.numbers.kinds[kind.into()])
    }

    /// Says which field of its parent the latest node is.
    #[inline]
    pub fn label(&mut self, field: G::Field) {
        if let Some(node) = self.nodes.last_mut() {
            node.field = self.numbers.fields[field.into()];
        }
    }

    pub fn add_leaf(&mut self, kind: G::Kind, bytes: Range<usize>) {
        self.end = bytes.end;
        self.close(self.open_at(bytes.start), kind);
    }

    pub fn add_token(&mut self, token: G::Token, bytes: Range<usize>) {
        self.end = bytes.end;
        self.push(self.numbers.tokens[token.into()], false, self.nodes.len(), bytes);
    }

    /// Adds the next token, which is a sign or a keyword.
    pub fn take(&mut self) {
        self.open();
        self.add_token(self.next.token, self.next.start..self.next.end);
        self.resume_after(self.end, Some(self.next.token));
    }

    /// Adds the next token as a node of this kind.
    pub fn take_as(&mut self, kind: G::Kind) {
        self.open();
        self.add_leaf(kind, self.next.start..self.next.end);
        self.resume(self.end);
    }

    /// Adds the next token as the only child of a node of this kind.
    pub fn take_in(&mut self, kind: G::Kind) {
        let start = self.open();
        self.take();
        self.close(start, kind);
    }

    /// Every circle of rules must pass through here.
    pub fn nested<T>(&mut self, rule: impl Rule<Self, T>) -> Option<T> {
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
