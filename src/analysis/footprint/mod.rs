//! The two sides of a change to what it touched. How its diff was cut decides nothing.

mod compare;
pub mod diff;
mod empty_body;
mod file_text;
mod lines;
mod lost_tests;
mod moves;
mod named;
mod new_faults;
mod own_text;
pub(crate) mod pairing;
pub(crate) mod renames;
mod sides;
pub(crate) mod size;
pub(crate) mod substance;
mod syntax_break;
mod test_cases;
#[cfg(test)]
pub(crate) mod tests;
mod version;
mod word_bag;

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::{ChangedFile, Diagnostic, Role, map_in_pool};
pub(crate) use lost_tests::{LostTest, lost_tests};
pub(crate) use named::Named;
pub(crate) use new_faults::{KnownFaults, broken_files, known_faults};
pub(crate) use sides::Texts;

/// The files, classes and functions that a change adds, modifies or deletes, in every role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    pub files: Vec<TouchedFile>,
    pub classes: Vec<TouchedDefinition>,
    pub functions: Vec<TouchedDefinition>,
    pub warnings: Vec<Diagnostic>,
    /// No repository was at hand, so classes, functions and lines are unknown rather than untouched.
    pub files_only: bool,
    /// In files whose new side could not be trusted, what may be changed too. Each with whether it is a class.
    pub(crate) doubtful: Vec<(bool, TouchedDefinition)>,
}

/// What became of a file or a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    Added,
    Modified,
    Deleted,
    /// Of a file, at its old path. It is also `Added` at the new one.
    Renamed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TouchedFile {
    pub path: String,
    pub status: Edit,
    pub role: Role,
    /// Only what cannot change behaviour changed: comments, docstrings, layout or line ends.
    pub cosmetic: bool,
    /// Where an added file came from.
    pub old_path: Option<String>,
    /// Where a renamed file went.
    pub new_path: Option<String>,
    /// In order, each once.
    pub lines: Vec<TouchedLine>,
    pub(crate) damage: Damage,
}

/// How much worse a file reads after a change than before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Damage {
    #[default]
    None,
    /// It has more errors of syntax.
    Syntax,
    /// It is no longer clean text, or is past a limit.
    Unreadable,
}

/// A base line that was changed or removed, or that an insertion follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TouchedLine {
    /// 0 for an insertion above the first line.
    pub number: u32,
    pub cosmetic: bool,
    /// The edit lies in code that is marked as a test, whatever the file's role.
    pub in_test: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TouchedDefinition {
    /// As at the base, for what exists there.
    pub id: String,
    pub path: String,
    pub name: String,
    #[schemars(with = "String")]
    pub status: Edit,
    pub role: Role,
    /// Only what cannot change behaviour changed: comments, docstrings, layout or line ends.
    pub cosmetic: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_line: Option<u32>,
    /// After the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<String>,
    /// Marked as a test, whatever the file's role.
    #[serde(skip)]
    pub(crate) in_test: bool,
    /// A function whose body did something, and now does nothing.
    #[serde(skip)]
    pub(crate) emptied: bool,
    /// Empty for what is new.
    #[serde(skip)]
    pub(crate) base_lines: Range<u32>,
    #[serde(skip)]
    pub(crate) outermost: Option<Outermost>,
}

/// The outermost function around a nested one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outermost {
    pub id: String,
    pub is_new: bool,
}

impl Footprint {
    pub(crate) fn of(changed: &[ChangedFile]) -> Self {
        let files = renames::follow(changed);
        let mut compared = map_in_pool(&files, compare::compare);
        moves::link(&mut compared);
        let mut footprint = Self::default();
        for file in compared {
            footprint.files.extend(file.files);
            footprint.warnings.extend(file.warnings);
            footprint.doubtful.extend(file.doubtful.into_iter().map(|found| (found.is_class, found.row)));
            for found in file.definitions {
                let list = if found.is_class { &mut footprint.classes } else { &mut footprint.functions };
                list.push(found.row);
            }
        }
        footprint.files.sort_by(|a, b| a.path.cmp(&b.path));
        footprint.classes.sort_by(|a, b| a.order().cmp(&b.order()));
        footprint.functions.sort_by(|a, b| a.order().cmp(&b.order()));
        footprint.warnings.sort();
        footprint
    }

    /// Takes the doubtful definitions of these files for touched. Some may then stand twice.
    pub(crate) fn count_doubtful(&mut self, is_chosen: impl Fn(&str) -> bool) {
        for (is_class, row) in self.doubtful.extract_if(.., |(_, row)| is_chosen(&row.path)) {
            let list = if is_class { &mut self.classes } else { &mut self.functions };
            list.push(row);
        }
    }

    /// For a change that was read without its repository.
    pub(crate) fn of_paths(changed: &[ChangedFile]) -> Self {
        let mut files = Self::of(changed).files;
        files.iter_mut().for_each(|file| file.lines.clear());
        Self { files, files_only: true, ..Self::default() }
    }
}

impl TouchedDefinition {
    fn order(&self) -> (&str, bool, Option<u32>, &str) {
        (&self.path, self.status == Edit::Added, self.base_line.or(self.line), &self.id)
    }
}

impl Edit {
    /// As spelled in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Modified => "modified",
            Self::Deleted => "deleted",
            Self::Renamed => "renamed",
        }
    }
}
