//! Where a change breaks a file's syntax, the parse of its new side cannot be trusted: one lost brace hides or
//! re-parents every later function. A difference then counts only where changed lines bear it out.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Edit;
use super::lines::Hunk;
use super::pairing::words;
use super::version::{Unit, Version};

pub struct Evidence<'a> {
    before: &'a Version,
    after: &'a Version,
    hunks: &'a [Hunk],
    /// The words on all new lines.
    written: FxHashSet<&'a str>,
}

impl<'a> Evidence<'a> {
    pub fn new(before: &'a Version, after: &'a Version, hunks: &'a [Hunk]) -> Self {
        let written = hunks.iter().flat_map(|hunk| words(&after.text[after.lines.bytes(hunk.after.clone())])).collect();
        Self { before, after, hunks, written }
    }

    /// What became of a base unit that seems to differ from its `partner`, or to have none.
    pub fn fate(&self, unit: &Unit, partner: Option<&Unit>) -> Option<Edit> {
        if partner.is_none() && self.is_replaced(unit.line, |hunk| &hunk.before) && !self.is_written(&unit.name) {
            return Some(Edit::Deleted);
        }
        unit.own.iter().any(|range| self.holds_change(range, unit, partner)).then_some(Edit::Modified)
    }

    /// Whether a unit of the new side stands on a new line.
    pub fn is_new(&self, unit: &Unit) -> bool {
        self.is_replaced(unit.line, |hunk| &hunk.after)
    }

    fn is_written(&self, name: &str) -> bool {
        words(name).all(|word| self.written.contains(word))
    }

    fn is_replaced(&self, line: u32, side: fn(&Hunk) -> &Range<u32>) -> bool {
        let next = self.hunks.partition_point(|hunk| side(hunk).end <= line);
        self.hunks.get(next).is_some_and(|hunk| side(hunk).contains(&line))
    }

    fn holds_change(&self, range: &Range<usize>, unit: &Unit, partner: Option<&Unit>) -> bool {
        let (first, last) = (self.before.lines.line_at(range.start), self.before.lines.line_at(range.end - 1));
        let from = self.hunks.partition_point(|hunk| hunk.before.end < first);
        self.hunks[from..].iter().take_while(|hunk| hunk.before.start <= last + 1).any(|hunk| {
            let inside = hunk.before.start <= last && hunk.before.end > first;
            inside || (hunk.before.is_empty() && self.extends(hunk, unit, partner))
        })
    }

    /// Lines inserted at an edge, such as a decorator or Python's last statement, are the unit's where the new side
    /// says so, or where they go on at the depth of its body.
    fn extends(&self, hunk: &Hunk, unit: &Unit, partner: Option<&Unit>) -> bool {
        let inserted = self.after.lines.bytes(hunk.after.clone());
        let overlaps = |own: &Range<usize>| own.start < inserted.end && inserted.start < own.end;
        let depth =
            |text: &str| text.lines().find(|line| !line.trim().is_empty()).map(|it| it.len() - it.trim_start().len());
        let follows = hunk.before.start == self.before.lines.line_at(unit.span.end.saturating_sub(1)) + 1;
        let head = &self.before.text[self.before.lines.bytes(unit.line..unit.line + 1)];
        partner.is_some_and(|partner| partner.own.iter().any(overlaps))
            || (follows && !unit.is_class() && depth(&self.after.text[inserted.clone()]) > depth(head))
    }
}
