//! The lines that say which file a patch is for, and what becomes of it.

use rustc_hash::FxHashSet;

use super::names::{self, HeaderName};
use super::{FilePatch, Hunk, Operation};

/// One file's part of a patch, as written.
#[derive(Default)]
pub struct Section {
    pub line: usize,
    /// From `diff --git`.
    pub git_names: Option<(String, String)>,
    /// From `---` and `+++`.
    pub sides: Option<[HeaderName; 2]>,
    pub binary: bool,
    pub hunks: Vec<Hunk>,
    /// Some hunk was read, even if it was dropped for changing nothing.
    pub has_body: bool,
    operation: Option<Operation>,
    /// From `rename to` or `copy to`, which bear no prefix.
    destination: Option<String>,
    old_mode: Option<u32>,
    mode: Option<u32>,
}

impl Section {
    pub fn at(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Takes in one of git's extended header lines, and passes over any other line.
    pub fn read_extended(&mut self, line: &[u8]) {
        let after = |start: &str| line.strip_prefix(start.as_bytes());
        let mode = |digits: &[u8]| u32::from_str_radix(str::from_utf8(digits).ok()?.trim(), 8).ok();
        if let Some(digits) = after("new file mode") {
            (self.operation, self.mode) = (Some(Operation::Create), mode(digits));
        } else if let Some(digits) = after("deleted file mode") {
            (self.operation, self.mode) = (Some(Operation::Delete), mode(digits));
        } else if let Some(digits) = after("old mode ") {
            self.old_mode = mode(digits);
        } else if let Some(digits) = after("new mode ") {
            self.mode = mode(digits);
        } else if let Some(rest) = after("index ") {
            self.mode = self.mode.or_else(|| mode(rest.split(|&byte| byte == b' ').nth(1)?));
        } else if let Some(name) = after("rename from ") {
            self.operation = Some(Operation::Rename { from: names::tidy(&names::single(name)) });
        } else if let Some(name) = after("copy from ") {
            self.operation = Some(Operation::Copy { from: names::tidy(&names::single(name)) });
        } else if let Some(name) = after("rename to ").or_else(|| after("copy to ")) {
            self.destination = Some(names::single(name));
        } else if line == b"GIT binary patch" || after("Binary files ").is_some() {
            self.binary = true;
        }
    }

    /// Whether all of its hunks changed nothing, and its header changes nothing either.
    pub fn is_idle(&self) -> bool {
        self.has_body && self.hunks.is_empty() && self.operation.is_none() && self.old_mode.is_none()
    }

    /// The names before and after, with their prefixes.
    fn names(&self) -> (Option<&str>, Option<&str>) {
        let (old, new) =
            self.sides.as_ref().map_or((None, None), |[old, new]| (old.name.as_deref(), new.name.as_deref()));
        match &self.git_names {
            Some((git_old, git_new)) => (old.or(Some(git_old)), new.or(Some(git_new))),
            None => (old, new),
        }
    }

    pub fn prefixes(&self) -> Option<[&str; 2]> {
        if self.destination.is_some() {
            return None;
        }
        let (old, new) = self.names();
        names::prefixes(old?, new?)
    }

    /// `known` holds the prefixes that the rest of the patch uses, for a header that names only one side.
    pub fn finish(mut self, known: &FxHashSet<String>) -> FilePatch {
        let mut paths = self.readings(known).into_iter().map(names::tidy).collect::<Vec<_>>().into_iter();
        let path = paths.next().unwrap_or_default();
        let operation = self.operation.take().unwrap_or_else(|| self.implied_operation());
        FilePatch {
            path,
            other_paths: paths.collect(),
            operation,
            mode: self.mode,
            changes_mode: self.old_mode.is_some() && self.old_mode != self.mode,
            binary: self.binary,
            hunks: self.hunks,
            line: self.line,
        }
    }

    /// The paths that the header may mean, the likeliest first.
    fn readings(&self, known: &FxHashSet<String>) -> Vec<&str> {
        if let Some(destination) = &self.destination {
            return vec![destination];
        }
        let (old, new) = self.names();
        let unprefixed = self.git_names.as_ref().is_some_and(|(old, new)| old == new) && old == new;
        let mut readings = Vec::new();
        for name in [new, old].into_iter().flatten() {
            match name.split_once('/') {
                Some((_, rest)) if self.prefixes().is_some() => return vec![rest],
                Some((prefix, rest)) if known.contains(prefix) && !unprefixed => readings.extend([rest, name]),
                Some((prefix, rest)) if known.contains(prefix) => readings.extend([name, rest]),
                _ => readings.push(name),
            }
        }
        readings
    }

    fn implied_operation(&self) -> Operation {
        match (&self.sides, self.names()) {
            (Some([old, new]), _) if !old.exists && new.exists => Operation::Create,
            (Some([old, new]), _) if old.exists && !new.exists => Operation::Delete,
            (_, (Some(old), Some(new))) if self.git_names.is_some() => {
                match (old.strip_prefix("a/"), new.strip_prefix("b/")) {
                    (Some(from), Some(to)) if from != to => Operation::Rename { from: names::tidy(from) },
                    _ => Operation::Edit,
                }
            }
            _ => Operation::Edit,
        }
    }
}
