//! The lines that a change keeps, removes and adds in one file.

use imara_diff::{Hunk, InternedInput};

use crate::analysis::footprint::diff::bounded_diff;

pub struct Edits {
    /// For each line of the base, its number after the change if it stays as it is.
    new_numbers: Vec<Option<u32>>,
    hunks: Vec<Hunk>,
}

impl Edits {
    /// A line whose indentation alone changes counts as kept.
    pub fn between(old: &str, new: &str) -> Self {
        let mut input = InternedInput::default();
        input.update_before(old.lines().map(str::trim));
        input.update_after(new.lines().map(str::trim));
        let diff = bounded_diff(&input).0;
        let mut kept = (0..input.after.len() as u32).filter(|&line| !diff.is_added(line));
        let new_numbers = (0..input.before.len() as u32)
            .map(|line| if diff.is_removed(line) { None } else { Some(kept.next()? + 1) })
            .collect();
        Self { new_numbers, hunks: diff.hunks().collect() }
    }

    /// The number that a line of the base has after the change, if it stays as it is. Lines count from 1.
    pub fn new_number(&self, line: u32) -> Option<u32> {
        *self.new_numbers.get(line as usize - 1)?
    }

    /// Whether the change adds or edits a line of the new text.
    pub fn is_new_line(&self, line: u32) -> bool {
        let hunk = self.hunks.get(self.hunks.partition_point(|hunk| hunk.after.end < line));
        hunk.is_some_and(|hunk| hunk.after.start < line)
    }

    /// The numbers of the lines that replace an edited line of the base.
    pub fn replacements(&self, line: u32) -> Option<std::ops::Range<u32>> {
        let hunk = self.hunks.get(self.hunks.partition_point(|hunk| hunk.before.end < line))?;
        if !hunk.before.contains(&(line - 1)) {
            return None;
        }
        Some(hunk.after.start + 1..hunk.after.end + 1)
    }
}
