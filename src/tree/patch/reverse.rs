//! The patch that undoes another.

use super::{FilePatch, Hunk, Line, Operation, Patch, Sign};

impl Patch {
    /// `folder` is put before each path. It is empty, or ends with a slash.
    pub fn reversed(&self, folder: &str) -> Self {
        let commit = |files: &Vec<FilePatch>| files.iter().rev().filter_map(|file| file.reversed(folder)).collect();
        Self { commits: self.commits.iter().rev().map(commit).collect(), ..Self::default() }
    }

    /// Drops, from the files that `is_doubtful` names, the hunks that would fit almost any version of the file.
    pub fn drop_unanchored(&mut self, is_doubtful: impl Fn(&str) -> bool) {
        for file in self.commits.iter_mut().flatten() {
            if !matches!(file.operation, Operation::Create | Operation::Delete) && is_doubtful(&file.path) {
                file.hunks.retain(Hunk::is_anchored);
            }
        }
    }

    pub fn removes_lines(&self) -> bool {
        let mut lines = self.commits.iter().flatten().flat_map(|file| &file.hunks).flat_map(|hunk| &hunk.lines);
        lines.any(|line| line.sign == Sign::Removed)
    }
}

impl FilePatch {
    /// `None` for a copy, whose patch does not spell the file that would have to go.
    fn reversed(&self, folder: &str) -> Option<Self> {
        let placed = |path: &String| format!("{folder}{path}");
        let (path, operation) = match &self.operation {
            Operation::Edit => (&self.path, Operation::Edit),
            Operation::Create => (&self.path, Operation::Delete),
            Operation::Delete => (&self.path, Operation::Create),
            Operation::Rename { from } => (from, Operation::Rename { from: placed(&self.path) }),
            Operation::Copy { .. } => return None,
        };
        Some(Self {
            path: placed(path),
            other_paths: self.other_paths.iter().map(placed).collect(),
            operation,
            hunks: self.hunks.iter().map(Hunk::reversed).collect(),
            ..*self
        })
    }
}

impl Hunk {
    /// Whether it has context on both sides, or removes lines next to some.
    fn is_anchored(&self) -> bool {
        let (above, below) = self.margins();
        let removes = self.lines.iter().any(|line| line.sign == Sign::Removed);
        (above > 0 && below > 0) || (removes && above + below > 0)
    }

    fn reversed(&self) -> Self {
        let reversed = |line: &Line| {
            let sign = match line.sign {
                Sign::Context => Sign::Context,
                Sign::Removed => Sign::Added,
                Sign::Added => Sign::Removed,
            };
            Line { sign, text: line.text.clone() }
        };
        let starts = self.starts.map(|(old, new)| (new, old));
        Self { starts, lines: self.lines.iter().map(reversed).collect(), ..*self }
    }
}
