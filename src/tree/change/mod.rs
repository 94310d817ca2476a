//! A patch or a range, laid over its base, as the files that differ.

mod headers;
mod overlay;
mod range;
#[cfg(test)]
mod tests;
mod uncommitted;

use std::fmt;

pub use headers::from_headers;
pub use overlay::lay_over;
pub use range::between;
pub use uncommitted::uncommitted;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{ChangedFile, Diagnostic, Error, Problem, Result};
use crate::tree::patch::{FilePatch, MOST_PATCH_BYTES, Obstacle, Operation, Patch, Repairs};
use crate::tree::source::{Entry, Source, stays_inside};

/// Tells by its path whether a file holds code that will be parsed. The caller decides, as this module knows no language.
pub type IsCode = fn(&str) -> bool;

/// How far a change applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// As written, offsets allowed.
    Ok,
    /// After unwrapping, recounting or loosening.
    Repaired,
    /// Some hunk found no place.
    Partial,
    /// It changes nothing.
    Empty,
    /// It is text with no diff in it, or is over the size limit.
    Unreadable,
    /// In an evaluation: the run has no prediction for the task.
    Missing,
    /// In an evaluation: the task is at fault.
    Error,
}

impl Status {
    pub(crate) const ALL: [Self; 7] =
        [Self::Ok, Self::Repaired, Self::Partial, Self::Empty, Self::Unreadable, Self::Missing, Self::Error];

    /// As spelled in JSON.
    pub fn name(self) -> &'static str {
        ["ok", "repaired", "partial", "empty", "unreadable", "missing", "error"][self as usize]
    }
}

/// A hunk, or one file's whole part of a patch, that found no place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
#[non_exhaustive]
pub struct Unplaced {
    /// Empty where no header names a file.
    pub path: String,
    /// The line of the patch at which it begins.
    pub patch_line: usize,
    pub reason: Obstacle,
}

#[derive(Debug, Default)]
pub struct Applied {
    /// Sorted by path. An existing file with an unplaced hunk is here even if its two sides are equal.
    pub files: Vec<ChangedFile>,
    pub repairs: Repairs,
    pub unplaced: Vec<Unplaced>,
    pub diagnostics: Vec<Diagnostic>,
    unreadable: bool,
}

impl Applied {
    pub fn of(files: Vec<ChangedFile>) -> Self {
        Self { files, ..Self::default() }
    }

    fn starting(patch: &Patch) -> Self {
        if patch.commits.is_empty() {
            let refusal = || {
                Diagnostic::new(
                    "the patch",
                    Problem::Limit,
                    format!("is over {} MiB, so it is not read", MOST_PATCH_BYTES >> 20),
                )
            };
            let diagnostics = patch.is_too_large.then(refusal).into_iter().collect();
            return Self { unreadable: !patch.blank, diagnostics, ..Self::default() };
        }
        let mut applied = Self { repairs: patch.repairs.clone(), ..Self::default() };
        patch.stray_hunks.iter().for_each(|&line| applied.reject("", line, Obstacle::NoFileNamed));
        let message = "is only named by the patch, so it does not count; `diff -ruN` would show it";
        applied
            .diagnostics
            .extend(patch.one_sided.iter().map(|path| Diagnostic::new(path, Problem::Unreadable, message)));
        applied
    }

    pub fn status(&self) -> Status {
        match self {
            _ if self.unreadable => Status::Unreadable,
            _ if !self.unplaced.is_empty() => Status::Partial,
            _ if self.files.is_empty() => Status::Empty,
            _ if !self.repairs.is_empty() => Status::Repaired,
            _ => Status::Ok,
        }
    }

    fn reject(&mut self, path: &str, patch_line: usize, reason: Obstacle) {
        self.unplaced.push(Unplaced { path: path.to_owned(), patch_line, reason });
    }

    /// Rejects a file's part if it names no file, or one of its paths leaves the repository.
    fn admits(&mut self, file: &FilePatch) -> bool {
        if file.path.is_empty() {
            self.reject("", file.line, Obstacle::NoFileNamed);
            return false;
        }
        let outside = [Some(file.path.as_str()), origin(file)].into_iter().flatten().find(|path| !stays_inside(path));
        outside.inspect(|path| self.reject(path, file.line, Obstacle::OutsideRepository)).is_none()
    }
}

impl fmt::Display for Unplaced {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.path.is_empty() { "" } else { ", for " };
        write!(formatter, "at line {}{separator}{}, {}", self.patch_line, self.path, self.reason)
    }
}

/// The file that a rename or a copy starts from.
fn origin(file: &FilePatch) -> Option<&str> {
    match &file.operation {
        Operation::Rename { from } | Operation::Copy { from } => Some(from),
        _ => None,
    }
}

/// `None` if there is no such file. What has no text is empty.
pub fn content_at(source: &Source, path: &str, is_code: IsCode) -> Result<Option<Vec<u8>>> {
    let Some(entry) = source.find(path).map_err(unreadable)? else { return Ok(None) };
    let bytes = if entry.mode.is_regular() { read(source, &entry, is_code, &mut Vec::new())? } else { None };
    Ok(Some(bytes.unwrap_or_default()))
}

/// `None` for a file that cannot be read but can still count as a file. Code that cannot be read is an error, since
/// its functions would drop out of the figures unseen. Code that is too large is a warning, as past any other limit.
fn read(source: &Source, entry: &Entry, is_code: IsCode, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<Vec<u8>>> {
    match source.read(entry) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(diagnostic) if diagnostic.problem != Problem::Limit && is_code(&entry.path) => Err(unreadable(diagnostic)),
        Err(diagnostic) => {
            diagnostics.push(diagnostic);
            Ok(None)
        }
    }
}

fn unreadable(diagnostic: Diagnostic) -> Error {
    let advice = "The change touches this file, so use a complete and readable copy of the repository.";
    Error::repository(diagnostic.path, diagnostic.message, advice)
}
