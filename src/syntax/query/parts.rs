//! Parses each shape of statement only once, and keeps what the query found in it.
//!
//! With names replaced by stand-ins, most of an outline's statements are spelled like thousands of others.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Capture, Match, Query, Tree};
use crate::base::Work;
use crate::syntax::language::{Frame, Language};
use crate::syntax::limits::Refusal;

/// Longer statements hardly recur.
const LONGEST_REMEMBERED: usize = 200;
/// Bounds the memory of each thread.
const MOST_REMEMBERED: usize = 1 << 14;

thread_local! {
    /// For each language.
    static KNOWN: RefCell<Vec<FxHashMap<Box<str>, Reading>>> = RefCell::default();
}

/// What the parser and the query found in a text.
pub struct Reading {
    matches: Vec<Kept>,
    captures: Vec<(Capture, Range<u32>)>,
    /// In order, the bytes of each bracket group whose members can be parsed alone, and the frame that they need.
    groups: Vec<(Range<u32>, Frame<'static>)>,
    /// As in [`Tree`].
    pub errors: u32,
    pub unread: Vec<Range<u32>>,
    /// What the parse took. It is charged for a remembered text too, so that no refusal depends on what the thread
    /// read before.
    pub work: usize,
}

struct Kept {
    pattern: u32,
    first_byte: u32,
    captures: Range<u32>,
}

impl Reading {
    /// Lends the reading of `text` to `then`.
    pub fn with<T>(language: &'static Language, text: &str, then: impl FnOnce(&Self) -> T) -> Result<T, Refusal> {
        KNOWN.with_borrow_mut(|known| {
            known.resize_with(Language::all().len(), FxHashMap::default);
            let known = &mut known[language.index()];
            if let Some(reading) = known.get(text) {
                return Ok(then(reading));
            }
            Work::BytesParsed.add(text.len());
            let reading = Self::of(language, text, &Tree::parse(language, text)?);
            let result = then(&reading);
            if known.len() == MOST_REMEMBERED {
                known.clear();
            }
            known.extend((text.len() <= LONGEST_REMEMBERED).then(|| (text.into(), reading)));
            Ok(result)
        })
    }

    pub fn of(language: &'static Language, text: &str, tree: &Tree) -> Self {
        let (mut matches, mut captures) = (Vec::new(), Vec::new());
        Query::of(language).for_each_match(tree, |found| {
            let first_byte = found.captures.iter().map(|(_, bytes)| bytes.start).min().unwrap_or(0);
            let first = captures.len() as u32;
            captures.extend_from_slice(found.captures);
            matches.push(Kept { pattern: found.pattern as u32, first_byte, captures: first..captures.len() as u32 });
        });
        let groups = groups(language, text, tree);
        Self { matches, captures, groups, errors: tree.errors, unread: tree.unread.clone(), work: tree.work }
    }

    /// The matches that capture nothing before this byte.
    pub fn matches_from(&self, byte: u32) -> impl Iterator<Item = Match<'_>> {
        self.matches.iter().filter(move |kept| kept.first_byte >= byte).map(|kept| Match {
            pattern: kept.pattern as usize,
            captures: &self.captures[kept.captures.start as usize..kept.captures.end as usize],
        })
    }

    /// The frame for the members of the group that has exactly these bytes.
    pub fn frame_of(&self, bytes: &Range<u32>) -> Option<Frame<'static>> {
        let index = self.groups.binary_search_by_key(&bytes.end, |(group, _)| group.end).ok()?;
        let (group, frame) = &self.groups[index];
        (group == bytes).then_some(*frame)
    }
}

fn groups(language: &'static Language, text: &str, tree: &Tree) -> Vec<(Range<u32>, Frame<'static>)> {
    let rules = &language.grammar().outline;
    let mut groups = Vec::new();
    if !rules.is_read_in_parts() {
        return groups;
    }
    let parser = language.parser();
    let frame = |node: usize| rules.frame(parser.node_kind_for_id(tree.nodes[node].kind)?);
    for parent in 0..tree.nodes.len() {
        for child in tree.children(parent).filter(|&child| tree.nodes[child].is_named) {
            let written = tree.text(child, text);
            // A group is cut out as its brackets, with at most a stand-in between them.
            if written.len() <= "<a>".len() && written.starts_with(['(', '[', '{', '<']) {
                let of_parent = || rules.frame_in(parser.node_kind_for_id(tree.nodes[parent].kind)?);
                groups
                    .extend(of_parent().or_else(|| frame(child)).map(|frame| (tree.nodes[child].bytes.clone(), frame)));
            }
        }
    }
    groups.sort_unstable_by_key(|(bytes, _)| bytes.end);
    groups
}
