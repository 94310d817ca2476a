//! A syntax tree as a flat array, which is far cheaper to search than tree-sitter's own.

use std::cell::RefCell;
use std::ops::Range;

use crate::syntax::Refusal;
use crate::syntax::language::Language;
use crate::syntax::work::parse_on_budget;

#[derive(Debug)]
pub struct Tree {
    /// Each node is followed by its descendants.
    pub nodes: Vec<Node>,
    /// Ranges that the parser could not read, and tokens that it had to invent.
    pub errors: u32,
    /// The bytes of those errors. An invented token counts as the byte before it.
    pub unread: Vec<Range<u32>>,
    pub(super) work: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub kind: u16,
    pub field: u16,
    pub is_named: bool,
    pub bytes: Range<u32>,
    /// The index after the last descendant.
    pub end: u32,
}

thread_local! {
    static PARSER: RefCell<tree_sitter::Parser> = RefCell::default();
}

impl Tree {
    pub fn parse(language: &Language, text: &str) -> Result<Self, Refusal> {
        let parsed = PARSER.with_borrow_mut(|parser| {
            parser.set_language(&language.parser()).ok()?;
            parse_on_budget(parser, text)
        });
        parsed.map(|(tree, work)| Self::flatten(&tree, work)).ok_or(Refusal::Work)
    }

    pub fn without_errors(nodes: Vec<Node>) -> Self {
        Self { nodes, errors: 0, unread: Vec::new(), work: 0 }
    }

    fn flatten(tree: &tree_sitter::Tree, work: usize) -> Self {
        let has_error = tree.root_node().has_error();
        let mut flat = Self {
            nodes: Vec::with_capacity(tree.root_node().descendant_count()),
            errors: 0,
            unread: Vec::new(),
            work,
        };
        let mut cursor = tree.walk();
        let mut open = Vec::new();
        loop {
            let node = cursor.node();
            if has_error && (node.is_error() || node.is_missing()) {
                let (start, end) = (node.start_byte() as u32, node.end_byte() as u32);
                flat.errors += 1;
                flat.unread.push(start.min(end.saturating_sub(1))..end);
            }
            open.push(flat.nodes.len());
            flat.nodes.push(Node {
                kind: node.kind_id(),
                field: cursor.field_id().map_or(0, u16::from),
                is_named: node.is_named() && !node.is_extra(),
                bytes: node.start_byte() as u32..node.end_byte() as u32,
                end: 0,
            });
            if cursor.goto_first_child() {
                continue;
            }
            while let Some(finished) = open.pop() {
                flat.nodes[finished].end = flat.nodes.len() as u32;
                if cursor.goto_next_sibling() {
                    break;
                }
                if !cursor.goto_parent() {
                    flat.errors = flat.errors.max(has_error.into());
                    return flat;
                }
            }
        }
    }

    /// `text` is what was parsed.
    pub fn text<'t>(&self, node: usize, text: &'t str) -> &'t str {
        let bytes = &self.nodes[node].bytes;
        text.get(bytes.start as usize..bytes.end as usize).unwrap_or("")
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + '_ {
        self.children_from(parent, parent + 1)
    }

    pub(super) fn children_from(&self, parent: usize, first: usize) -> impl Iterator<Item = usize> + '_ {
        let end = self.nodes[parent].end as usize;
        let within = move |index: usize| (index < end).then_some(index);
        std::iter::successors(within(first), move |&child| within(self.nodes[child].end as usize))
    }
}
