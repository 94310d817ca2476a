//! Reads a unified diff leniently, and applies it to bytes.
//!
//! Whatever had to be forgiven is recorded as a [`Repair`]. Nothing is placed by resemblance.

mod apply;
mod body;
mod header;
mod names;
mod overrun;
mod place;
mod read;
mod repair;
mod reverse;
mod rows;
#[cfg(test)]
mod tests;
mod text;

pub use apply::apply;
pub use read::{MOST_PATCH_BYTES, read, read_file, read_up_to_limit};
pub use repair::{Obstacle, Repair, Repairs};
pub use rows::Budget;

#[derive(Debug, Default)]
pub struct Patch {
    /// One list for each commit of a series. Within a commit, as in git, renames and copies do not depend on order.
    pub commits: Vec<Vec<FilePatch>>,
    pub repairs: Repairs,
    /// There was nothing but white space to read.
    pub blank: bool,
    pub is_too_large: bool,
    /// The lines of hunks that follow no file's header.
    pub stray_hunks: Vec<usize>,
    /// What `diff -r` found on one side only. It does not show such a file, or say whether it is a folder.
    pub one_sided: Vec<String>,
}

#[derive(Debug)]
pub struct FilePatch {
    /// Without its prefix, and not yet checked to lie inside the repository. Empty where the header names no file.
    pub path: String,
    /// What else the header could mean, where it leaves the prefix or the name in doubt.
    pub other_paths: Vec<String>,
    pub operation: Operation,
    /// As git spells modes, such as `0o100755`.
    pub mode: Option<u32>,
    pub changes_mode: bool,
    /// The content changes, but the patch holds no text for it.
    pub binary: bool,
    pub hunks: Vec<Hunk>,
    /// Where the header stands in the patch.
    pub line: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Operation {
    Edit,
    Create,
    Delete,
    Rename { from: String },
    Copy { from: String },
}

#[derive(Debug)]
pub struct Hunk {
    /// The first line before and after, as the header states them.
    starts: Option<(usize, usize)>,
    /// The header's counts were right, so no context was lost.
    intact: bool,
    lines: Vec<Line>,
    /// How many of the lines meet the counts exactly, where more that look like changes follow.
    counted_lines: Option<usize>,
    /// Where the header stands in the patch.
    pub line: usize,
}

#[derive(Clone, Debug)]
struct Line {
    sign: Sign,
    /// With its line end, if it has one.
    text: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    Context,
    Removed,
    Added,
}

impl Patch {
    pub fn added_lines(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.commits.iter().flatten().flat_map(|file| &file.hunks).flat_map(|hunk| &hunk.lines);
        lines.filter(|line| line.sign == Sign::Added).map(|line| &line.text[..])
    }

    /// Whether lines that look like changes follow a hunk whose counts are met.
    pub fn overruns_counts(&self) -> bool {
        self.commits.iter().flatten().flat_map(|file| &file.hunks).any(|hunk| hunk.counted_lines.is_some())
    }

    /// The lines that it adds and removes, and the paths that it writes.
    pub fn size(&self) -> (usize, std::collections::BTreeSet<&str>) {
        let files = self.commits.iter().flatten();
        let lines = files.clone().flat_map(|file| &file.hunks).flat_map(|hunk| &hunk.lines);
        (lines.filter(|line| line.sign != Sign::Context).count(), files.map(|file| file.path.as_str()).collect())
    }
}

/// Joins sections that go on down one file, so that the file is split into lines once and not once for each.
fn join_sections(files: &mut Vec<FilePatch>) {
    files.dedup_by(|next, previous| {
        let goes_on = previous.is_continued_by(next);
        if goes_on {
            previous.hunks.append(&mut next.hunks);
        }
        goes_on
    });
}

impl FilePatch {
    /// Whether both only edit one file's text, and `next` starts below where this ends.
    fn is_continued_by(&self, next: &Self) -> bool {
        let edits_text = |file: &Self| file.operation == Operation::Edit && !file.binary && !file.changes_mode;
        let is_same_file = (&self.path, &self.other_paths, self.mode) == (&next.path, &next.other_paths, next.mode);
        // Only a hunk with context goes by its new number, which means the same in a section of its own.
        let has_context = |hunk: &Hunk| hunk.starts.is_some() && hunk.margins() != (0, 0);
        let (Some(last), Some(first)) = (self.hunks.last(), next.hunks.first()) else { return false };
        let end = last.starts.map(|(_, start)| start.saturating_add(last.without(Sign::Removed).len()));
        let starts_below = end.zip(first.starts).is_some_and(|(end, (start, _))| end <= start);
        edits_text(self)
            && edits_text(next)
            && is_same_file
            && starts_below
            && has_context(last)
            && next.hunks.iter().all(has_context)
    }

    /// Whether the hunks spell a whole new file, whatever the header says.
    pub fn starts_from_nothing(&self) -> bool {
        let from_nothing = |hunk: &Hunk| {
            hunk.starts.is_some_and(|(old, _)| old == 0) && hunk.lines.iter().all(|line| line.sign == Sign::Added)
        };
        matches!(&self.hunks[..], [only] if from_nothing(only))
    }
}

impl Hunk {
    /// The text of one side: every line that does not bear `other`, the other side's sign.
    fn without(&self, other: Sign) -> Vec<&[u8]> {
        self.lines.iter().filter(|line| line.sign != other).map(|line| &line.text[..]).collect()
    }

    /// How many lines of context stand before the first change, and after the last.
    fn margins(&self) -> (usize, usize) {
        let is_context = |line: &&Line| line.sign == Sign::Context;
        (self.lines.iter().take_while(is_context).count(), self.lines.iter().rev().take_while(is_context).count())
    }
}
