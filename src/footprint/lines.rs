//! The lines that a change touches.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::TouchedLine;
use super::version::Version;

/// Where each line starts. Lines count from 1.
pub struct LineIndex {
    starts: Vec<usize>,
    len: usize,
}

impl LineIndex {
    pub fn of(text: &str) -> Self {
        let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1));
        Self { starts: starts.filter(|&start| start < text.len()).collect(), len: text.len() }
    }

    pub fn count(&self) -> u32 {
        self.starts.len() as u32
    }

    /// The end of the text for a line past the last.
    pub fn start(&self, line: u32) -> usize {
        self.starts.get(line.saturating_sub(1) as usize).copied().unwrap_or(self.len)
    }

    pub fn bytes(&self, lines: Range<u32>) -> Range<usize> {
        self.start(lines.start)..self.start(lines.end)
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start <= offset).max(1) as u32
    }
}

/// Lines that were replaced by others. Either range may be empty.
pub struct Hunk {
    pub before: Range<u32>,
    pub after: Range<u32>,
}

pub fn hunks(before: &Version, after: &Version) -> Vec<Hunk> {
    let input = InternedInput::new(before.text.as_str(), after.text.as_str());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let from_one = |lines: Range<u32>| lines.start + 1..lines.end + 1;
    diff.hunks().map(|hunk| Hunk { before: from_one(hunk.before), after: from_one(hunk.after) }).collect()
}

/// `all_cosmetic` says that the file's code is the same as a whole, as when a reflow spreads over several hunks.
pub fn touched(hunks: &[Hunk], before: &Version, after: &Version, all_cosmetic: bool) -> Vec<TouchedLine> {
    let mut touched = Vec::new();
    for hunk in hunks {
        let (old, new) = (before.lines.bytes(hunk.before.clone()), after.lines.bytes(hunk.after.clone()));
        let cosmetic = all_cosmetic || before.same_code(&[old], after, &[new]);
        if hunk.before.is_empty() {
            let number = hunk.before.start - 1;
            touched.push(TouchedLine { number, cosmetic, in_test: only_tests(after, hunk.after.clone()) });
        } else {
            let all_tests = only_tests(before, hunk.before.clone());
            let line = |number| TouchedLine { number, cosmetic, in_test: all_tests || before.is_test_line(number) };
            touched.extend(hunk.before.clone().map(line));
        }
    }
    touched
}

/// Blank lines beside a test go with it.
fn only_tests(version: &Version, mut lines: Range<u32>) -> bool {
    let is_blank = |line: u32| version.text[version.lines.bytes(line..line + 1)].trim().is_empty();
    lines.clone().any(|line| version.is_test_line(line))
        && lines.all(|line| version.is_test_line(line) || is_blank(line))
}
