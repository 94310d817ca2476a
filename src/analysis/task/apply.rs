//! Applies a change to a base.

use super::change::Form;
use super::{AppliedChange, Base, Change};
use crate::base::{Error, Result, Setting};
use crate::syntax::language::is_parsed;
use crate::tree::change::{Applied, between, from_headers, lay_over};
use crate::tree::source::Source;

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
        Ok(AppliedChange { name: change.name.clone(), applied, base: self.clone(), is_work: false })
    }
}
