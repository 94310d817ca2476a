//! The token fingerprint, from tokens and the tree over them.
//!
//! Each token is hashed with the nodes that start and end at it. Layout that changes the parse, such as the line end
//! after Ruby's `return` or the spaces in `foo -1`, thus changes the fingerprint without any rule of its own.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::matches::Source;
use super::{Prepared, unclear_bytes};
use crate::syntax::Mark;

/// What the tree says of one token.
#[derive(Clone, Copy, Default)]
struct Structure {
    seed: u64,
    is_optional: bool,
    is_template_text: bool,
}

impl Structure {
    fn add(&mut self, fact: &[u8]) {
        self.seed = xxh3_64_with_seed(fact, self.seed);
    }
}

pub fn marks(source: Source) -> Vec<Mark> {
    let (tokens, rules) = (source.tokens, source.rules());
    let structures = structures(source);
    let mut marks = Vec::with_capacity(tokens.len());
    let mut push = |offset: usize, text: &str, seed: u64| {
        marks.push(Mark { offset: offset as u32, depth: 0, hash: xxh3_64_with_seed(text.as_bytes(), seed) });
    };
    // Each line of a long literal gets a mark of its own, so that an edit in the middle of it is seen on that line.
    let mut push_lines = |mut offset: usize, text: &str, seed: u64, keeps_line_ends: bool| {
        for line in text.split_inclusive('\n') {
            match line.strip_suffix("\r\n") {
                Some(content) if !keeps_line_ends => push(offset, &format!("{content}\n"), seed),
                _ => push(offset, line, seed),
            }
            offset += line.len();
        }
    };
    for (at, structure) in structures.iter().enumerate().filter(|(_, structure)| !structure.is_optional) {
        push_lines(tokens.list[at].start as usize, tokens.text(at), structure.seed, rules.literals_keep_line_ends);
    }
    if structures.first().is_some_and(|first| first.is_template_text) {
        push_lines(0, &tokens.text[..tokens.list[0].start as usize], 0, true);
    }
    if structures.last().is_some_and(|last| last.is_template_text) {
        let end = tokens.list[tokens.len() - 1].end as usize;
        push_lines(end, &tokens.text[end..], 0, true);
    }
    for comment in (0..source.tree.nodes.len()).filter(|&node| source.kind(node).is_comment) {
        let (start, text) = (source.tree.nodes[comment].bytes.start as usize, source.text(comment));
        if start == 0 && text.starts_with("#!") {
            // The kernel reads a shebang, and takes a carriage return for part of it.
            push_lines(0, tokens.text.split('\n').next().unwrap_or(text), 0, true);
        } else if rules.directive_comments.iter().any(|directive| text.contains(directive)) {
            push_lines(start, text.trim_end(), 0, false);
        }
    }
    marks.sort_by_key(|mark| mark.offset);
    marks
}

fn structures(source: Source) -> Vec<Structure> {
    let (tree, tokens, kinds) = (source.tree, source.tokens, &Prepared::of(source.language).kinds);
    let mut structures = vec![Structure::default(); tokens.len()];
    // The two parsers differ in what they put inside a literal, and each side of an edit may be read by another.
    let mut end_of_literal = 0;
    for (index, node) in tree.nodes.iter().enumerate() {
        let kind = kinds.get(node.kind);
        if index < end_of_literal {
            continue;
        }
        if kind.is_literal {
            end_of_literal = node.end as usize;
        }
        if !kind.optional_separators.is_empty() {
            let is_separator = |&child: &usize| kind.optional_separators.contains(&source.kind(child).name);
            for at in tree.children(index).filter(is_separator).flat_map(|child| source.tokens_of(child)) {
                structures[at].is_optional = true;
            }
        }
        let covered = source.tokens_of(index);
        if covered.is_empty() || kind.is_statement_list {
            continue;
        }
        structures[covered.start].is_template_text |= kind.is_template_text;
        if node.is_named {
            structures[covered.start].add(kind.name.as_bytes());
            structures[covered.end - 1].add(b"end");
        }
    }
    // Where the parser failed, the tree cannot tell which layout matters, so all of it counts.
    for bytes in unclear_bytes(tree) {
        let first = tokens.list.partition_point(|token| token.end as usize <= bytes.start);
        for at in (first..tokens.len()).take_while(|&at| (tokens.list[at].start as usize) < bytes.end) {
            structures[at].is_optional = false;
            structures[at].add(&[u8::from(tokens.starts_line(at)), u8::from(tokens.touches_previous(at))]);
        }
    }
    structures
}
