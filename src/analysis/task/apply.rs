//! Applies a change to a base.

use super::change::Form;
use super::{AppliedChange, Base, Change};
use crate::base::{Error, Result, Role, Setting};
use crate::index::resolve::is_manifest;
use crate::syntax::language::{is_parsed, is_unparsed_code, role_of};
use crate::tree::change::{Applied, between, from_headers, lay_over, uncommitted};
use crate::tree::source::{GitRepository, Source};

impl Base {
    /// Applies a change in memory. A hunk that finds no place is no error; see [`AppliedChange::status`].
    ///
    /// # Errors
    ///
    /// If a range starts elsewhere or names an unknown revision, or the code of a touched file cannot be read.
    pub fn apply(&self, change: &Change) -> Result<AppliedChange> {
        let elsewhere = || {
            let advice = "Both changes must start from the files of the base; a range sets the base.";
            Error::change(&change.name, "does not start from the base", advice).mended_by(Setting::Base)
        };
        let applied = match (&change.form, &self.source) {
            (Form::Patch(patch), Some(source)) => lay_over(source, patch, is_parsed)?,
            (Form::Patch(patch), None) => from_headers(patch),
            (Form::Range(range), Some(Source::Revision(base))) => {
                if range.start(base.repository())?.tree_id() != base.tree_id() {
                    return Err(elsewhere());
                }
                between(base, &range.end(base.repository())?, is_parsed)?
            }
            (Form::Range(_), _) => return Err(elsewhere()),
            (Form::Files(files), _) => Applied::of(files.clone()),
        };
        Ok(AppliedChange { name: change.name.clone(), applied, base: self.clone() })
    }

    /// How the code in this base's working tree differs from it.
    pub(crate) fn uncommitted(&self) -> Result<AppliedChange> {
        self.uncommitted_with(is_manifest)
    }

    /// Also takes in the configuration, and the code that is not parsed.
    pub(crate) fn all_uncommitted(&self) -> Result<AppliedChange> {
        self.uncommitted_with(|path| is_manifest(path) || is_unparsed_code(path) || role_of(path, b"") == Role::Config)
    }

    fn uncommitted_with(&self, is_wanted: fn(&str) -> bool) -> Result<AppliedChange> {
        let base = self.require_source()?;
        let (tree, absent) =
            (Source::open(base.root(), None)?, GitRepository::open(base.root())?.paths_not_checked_out());
        if matches!(tree, Source::Revision(_)) {
            return Err(Error::argument(
                base.root().display(),
                "is bare, so it has no uncommitted changes",
                "Give a patch or a range.",
            ));
        }
        let applied = uncommitted(base, &tree, &absent, is_parsed, is_wanted)?;
        Ok(AppliedChange { name: "the working tree".to_owned(), applied, base: self.clone() })
    }
}
