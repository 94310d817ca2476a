use std::collections::BTreeSet;

use globset::{GlobBuilder, GlobMatcher};

use crate::base::{Error, Result, Role};

/// What counts in a score, the same for both changes.
#[derive(Clone, Debug)]
pub struct ScoreOptions {
    pub(super) roles: Vec<Role>,
    excluded: Vec<GlobMatcher>,
    /// The paths of a real change that are no part of its task.
    pub(super) neutral: BTreeSet<String>,
    pub(super) ignore_cosmetic: bool,
    pub(super) outermost: bool,
    pub(crate) strict: bool,
    pub(super) reference_has_no_tests: bool,
}

impl Default for ScoreOptions {
    fn default() -> Self {
        Self {
            roles: Role::SCORED.to_vec(),
            excluded: Vec::new(),
            neutral: BTreeSet::new(),
            ignore_cosmetic: false,
            outermost: false,
            strict: false,
            reference_has_no_tests: false,
        }
    }
}

impl ScoreOptions {
    /// Counts these roles, in place of [`Role::Source`] alone.
    pub fn roles(self, roles: impl IntoIterator<Item = Role>) -> Self {
        Self { roles: roles.into_iter().collect(), ..self }
    }

    /// Leaves out what a glob matches. As in `.gitignore`, one without a slash matches a name at any depth, and one
    /// that matches a folder takes all below it.
    pub fn exclude(mut self, glob: &str) -> Result<Self> {
        let trimmed = glob.trim_end_matches('/');
        if trimmed.trim().is_empty() {
            return Err(Error::argument(
                "exclude",
                "an empty glob would leave out every file",
                "Remove it, or name a path.",
            ));
        }
        let pattern = if trimmed.contains('/') {
            trimmed.trim_start_matches("./").trim_start_matches('/').to_owned()
        } else {
            format!("**/{trimmed}")
        };
        let compiled = GlobBuilder::new(&pattern).literal_separator(true).build().map_err(|error| {
            Error::argument(
                glob,
                format!("not a glob ({})", error.kind()),
                "Write one such as `*.lock` or `src/gen/**`.",
            )
        })?;
        self.excluded.push(compiled.compile_matcher());
        Ok(self)
    }

    /// Leaves out changes of comments, docstrings, layout and line ends alone.
    pub fn ignore_cosmetic(self, ignore_cosmetic: bool) -> Self {
        Self { ignore_cosmetic, ..self }
    }

    /// Counts a nested function as the outermost function around it.
    pub fn outermost(self, outermost: bool) -> Self {
        Self { outermost, ..self }
    }

    /// Scores as 0 a candidate that needed a repair, or applied only in part.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Takes no file of the reference for a test, as suits a dataset that has split the tests off.
    pub fn reference_has_no_tests(self, reference_has_no_tests: bool) -> Self {
        Self { reference_has_no_tests, ..self }
    }

    /// These files are neither missed nor extra.
    pub(crate) fn neutral(self, neutral: BTreeSet<String>) -> Self {
        Self { neutral, ..self }
    }

    pub(crate) fn has_no_tests(&self) -> bool {
        self.reference_has_no_tests
    }

    pub(crate) fn is_outermost(&self) -> bool {
        self.outermost
    }

    pub(crate) fn counts(&self, path: &str, role: Role) -> bool {
        self.roles.contains(&role) && !self.excludes(path)
    }

    pub(crate) fn excludes(&self, path: &str) -> bool {
        let mut with_folders = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]);
        self.neutral.contains(path) || with_folders.any(|path| self.excluded.iter().any(|glob| glob.is_match(path)))
    }
}
