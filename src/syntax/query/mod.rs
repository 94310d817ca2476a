//! Runs `queries/*/*.scm` over a syntax tree.
//!
//! The files are tree-sitter queries, but tree-sitter's own engine spends 6 to 42 ms on analysing each language's
//! before it matches anything, which is longer than scoring a change takes. This one reads the part of the notation
//! that the files use, in microseconds, and matches in one walk.

mod capture;
mod matching;
mod parts;
mod reading;
mod tree;

use std::ops::Range;
use std::sync::OnceLock;

pub use capture::{Capture, Entity};
pub use matching::Match;
pub use parts::Reading;
pub use tree::{Node, Tree};

use crate::syntax::language::Language;

/// The captures that one sort of query may use.
pub trait Vocabulary: Copy {
    /// What a match tells of each captured node.
    type Captured;

    fn named(name: &str) -> Option<Self>;

    fn captured(tree: &Tree, node: usize) -> Self::Captured;
}

/// The fast tier needs only the bytes of a node, which lead it back to the tokens.
impl Vocabulary for Capture {
    type Captured = Range<u32>;

    fn named(name: &str) -> Option<Self> {
        Capture::named(name)
    }

    #[inline]
    fn captured(tree: &Tree, node: usize) -> Range<u32> {
        tree.nodes[node].bytes.clone()
    }
}

#[derive(Debug)]
pub struct Query<C = Capture> {
    patterns: Vec<Pattern<C>>,
    /// The patterns that may match a node, by its kind.
    by_kind: Vec<Vec<usize>>,
}

#[derive(Debug)]
struct Pattern<C> {
    test: Test<C>,
    field: u16,
    is_optional: bool,
    /// `.` stands before it: it is the next named node after the previous pattern's, or the first.
    is_anchored: bool,
    captures: Vec<C>,
    /// The names of its captures, by which predicates refer to it.
    labels: Vec<String>,
    /// The texts that `#eq?` or `#any-of?` allow the node to have. Without any, all are allowed.
    spellings: Vec<String>,
}

#[derive(Debug)]
enum Test<C> {
    /// `(kind ...)`, `(_ ...)`, `"text"` or `_`. Children may stand in any order.
    Node { kind: KindTest, children: Vec<Pattern<C>>, absent_fields: Vec<u16> },
    /// `[...]`
    Either(Vec<Pattern<C>>),
}

#[derive(Clone, Copy, Debug)]
enum KindTest {
    Exactly(u16),
    Named,
    Any,
}

impl<C: Vocabulary> Query<C> {
    pub fn read(parser: &tree_sitter::Language, source: &str) -> Result<Self, String> {
        reading::read(parser, source)
    }

    #[cfg(test)]
    pub fn assert_valid(language: &Language, source: &str) {
        let parser = language.parser();
        let theirs = tree_sitter::Query::new(&parser, source).unwrap_or_else(|error| panic!("{language:?}: {error}"));
        assert_eq!(Self::read(&parser, source).unwrap().patterns.len(), theirs.pattern_count());
    }
}

impl Query {
    pub fn of(language: &'static Language) -> &'static Self {
        static QUERIES: OnceLock<Vec<OnceLock<Query>>> = OnceLock::new();
        let all = QUERIES.get_or_init(|| Language::all().iter().map(|_| OnceLock::new()).collect());
        all[language.index()].get_or_init(|| {
            Self::read(&language.parser(), &language.queries.concat()).expect("a test reads every embedded query")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_query_is_valid_for_tree_sitter_and_for_this_reader() {
        for language in Language::all().iter().filter(|language| !language.is_generic()) {
            Query::<Capture>::assert_valid(language, &language.queries.concat());
        }
    }

    #[test]
    fn anchors_and_predicates_narrow_a_match() {
        let (language, text) = (Language::of_path("a.py").unwrap(), "f(a, b, c)\ng(d)\n");
        let tree = Tree::parse(language, text).unwrap();
        for (source, expected) in [
            ("(argument_list . (_) @name)", "ad"),
            ("(argument_list (_) . (_) @name)", "bc"),
            (r#"((identifier) @name (#any-of? @name "b" "g"))"#, "bg"),
            (r#"(call function: (_) @_f arguments: (_ (_) @name) (#eq? @_f "g"))"#, "d"),
        ] {
            let mut names = String::new();
            Query::<Capture>::read(&language.parser(), source).unwrap().for_each_match_in(&tree, text, |found| {
                names.extend(found.captures.iter().map(|(_, bytes)| &text[bytes.start as usize..bytes.end as usize]));
            });
            assert_eq!(names, expected, "{source}");
        }
    }

    #[test]
    fn unknown_words_are_named() {
        let parser = Language::of_path("a.py").unwrap().parser();
        for (source, word) in [("(module) @nmae", "nmae"), ("(modul)", "modul"), ("(module bdy: (_))", "bdy")] {
            assert!(Query::<Capture>::read(&parser, source).unwrap_err().contains(word));
        }
    }
}
