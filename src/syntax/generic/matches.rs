//! A parsed file as the queries see it, and their matches.

use std::ops::Range;

use smallvec::SmallVec;

use super::Prepared;
use super::kinds::NodeKind;
use crate::syntax::language::{Language, TreeRules};
use crate::syntax::query::{Query, Tree, Vocabulary};
use crate::syntax::token::Tokens;

#[derive(Clone, Copy)]
pub struct Source<'s> {
    pub language: &'static Language,
    pub tree: &'s Tree,
    pub tokens: &'s Tokens<'s>,
}

/// One way in which one pattern fits. Nodes are indices into the tree.
pub struct Matched<C> {
    /// The pattern's position in its query.
    pub pattern: usize,
    pub captures: SmallVec<[(C, usize); 4]>,
}

impl<C: Copy + PartialEq> Matched<C> {
    pub fn node(&self, wanted: C) -> Option<usize> {
        self.captures.iter().find(|(capture, _)| *capture == wanted).map(|&(_, node)| node)
    }
}

impl<'s> Source<'s> {
    pub fn matches<C: Vocabulary<Captured = usize>>(self, query: &Query<C>) -> Vec<Matched<C>> {
        let mut matches = Vec::with_capacity(self.tree.nodes.len() / 4);
        query.for_each_match_in(self.tree, self.tokens.text, |found| {
            matches.push(Matched { pattern: found.pattern, captures: SmallVec::from_slice(found.captures) });
        });
        matches
    }

    pub fn rules(self) -> &'static TreeRules {
        &self.language.grammar().tree
    }

    pub fn kind(self, node: usize) -> &'static NodeKind {
        Prepared::of(self.language).kinds.get(self.tree.nodes[node].kind)
    }

    pub fn text(self, node: usize) -> &'s str {
        self.tree.text(node, self.tokens.text)
    }

    /// The text without what makes a string or a symbol of it, so that `:size` and `"size"` are `size`.
    pub fn name(self, node: usize) -> &'s str {
        self.text(node).trim_start_matches(':').trim_matches(['"', '\''])
    }

    /// The names along a path such as `A::B`, joined by dots. An absolute path starts with a dot.
    pub fn dotted(self, node: usize) -> String {
        let (mut rest, separator) = (self.text(node), self.rules().path_separator.as_deref().unwrap_or("."));
        let mut dotted = String::with_capacity(rest.len());
        while let Some(end) = rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_') {
            dotted.push_str(&rest[..end]);
            rest = &rest[end..];
            if let Some(after) = rest.strip_prefix(separator) {
                dotted.push('.');
                rest = after;
            } else {
                let mut characters = rest.chars();
                dotted.extend(characters.next().filter(|character| !character.is_whitespace()));
                rest = characters.as_str();
            }
        }
        dotted + rest
    }

    /// The tokens that lie wholly in the node. A node inside a literal has none.
    pub fn tokens_of(self, node: usize) -> Range<usize> {
        let (list, bytes) = (&self.tokens.list, &self.tree.nodes[node].bytes);
        let start = list.partition_point(|token| token.start < bytes.start);
        start..list.partition_point(|token| token.end <= bytes.end).max(start)
    }
}
