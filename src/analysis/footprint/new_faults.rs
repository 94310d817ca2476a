//! The files in which a change leaves an error of syntax, bodies included.
//!
//! The parser also stumbles over valid code that is newer than it. The base and the reference are taken to be valid, so
//! whatever it stumbles over in them is no error in a candidate either.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::file_text::FileText;
use super::lines::hunks;
use super::renames::{FilePair, follow};
use super::sides::text_of;
use super::test_cases::has_test_name;
use super::version::FileVersion;
use crate::base::{ChangedFile, Role};
use crate::syntax::{Fault, faults, is_sound_around};

/// The shapes of the faults in a reference's files, as it leaves them.
pub type KnownFaults = FxHashSet<String>;

pub fn known_faults(reference: &[ChangedFile]) -> KnownFaults {
    let texts = follow(reference).into_iter().filter_map(|file| text_of(file.after).ok());
    let found = texts.filter_map(|(language, text)| Some(faults(language?, &text)));
    found.flatten().map(|fault| fault.shape).collect()
}

/// `known` is slow, and is asked only about a file that seems broken.
pub fn broken_files<'k>(changed: &[ChangedFile], known: impl Fn() -> &'k KnownFaults) -> Vec<String> {
    let broken = follow(changed).into_iter().filter(|file| !is_new_test_data(file) && is_broken(file, &known));
    broken.filter_map(|file| Some(file.after?.path.to_owned())).collect()
}

/// A test's input may be broken on purpose.
fn is_new_test_data(file: &FilePair) -> bool {
    file.before.is_none() && file.after.is_some_and(|new| new.role() == Role::Test && !has_test_name(new.path))
}

fn is_broken<'k>(file: &FilePair, known: impl Fn() -> &'k KnownFaults) -> bool {
    let Ok((Some(language), new)) = text_of(file.after) else { return false };
    let old = text_of(file.before).map_or_else(|_| FileText::default(), |(_, text)| text);
    let (old, new) = (FileVersion::plain(old), FileVersion::plain(new));
    let (hunks, _) = hunks(&old, &new);
    let changed: Vec<_> = hunks.iter().map(|hunk| hunk.after.clone()).collect();
    if hunks.is_empty() || is_sound_around(language, &new.text, &changed) {
        return false;
    }
    let after = faults(language, &new.text);
    if after.is_empty() {
        return false;
    }
    let before = faults(language, &old.text);
    let old_shapes: FxHashSet<_> = before.iter().map(|fault| &fault.shape).collect();
    let mut is_rewrite_of_fault = vec![false; hunks.len()];
    for fault in &before {
        let first = hunks.partition_point(|hunk| hunk.before.end <= fault.lines.start);
        let end = hunks.partition_point(|hunk| hunk.before.start < fault.lines.end);
        is_rewrite_of_fault[first..end.max(first)].fill(true);
    }
    let is_new = |fault: &Fault| {
        let near = beside(&changed, &fault.lines);
        let was_there = !fault.is_sure && is_rewrite_of_fault[near.clone()].contains(&true);
        // Far from the edits, the parser may only have recovered from an old fault in another way.
        let is_caused = !near.is_empty() || after.len() > before.len();
        is_caused && !was_there && !old_shapes.contains(&fault.shape) && !known().contains(&fault.shape)
    };
    after.iter().any(is_new)
}

/// The positions of the ranges that overlap `lines` or border on them.
fn beside(ranges: &[Range<u32>], lines: &Range<u32>) -> Range<usize> {
    ranges.partition_point(|range| range.end < lines.start)..ranges.partition_point(|range| range.start <= lines.end)
}
