//! The work in a working tree, committed or not, as a change.

use super::change::Form;
use super::{AppliedChange, Base, Change};
use crate::base::{Content, Error, Result, Role};
use crate::index::resolve::is_manifest;
use crate::syntax::language::{is_parsed, is_unparsed_code, role_of};
use crate::tree::change::{Applied, lay_over, uncommitted};
use crate::tree::patch::{Patch, Repair};
use crate::tree::source::Source;

impl Base {
    /// How the code in this base's working tree differs from it.
    pub(crate) fn uncommitted(&self) -> Result<AppliedChange> {
        self.uncommitted_with(is_manifest)
    }

    /// Also takes in the configuration, and the code that is not parsed.
    pub(crate) fn all_uncommitted(&self) -> Result<AppliedChange> {
        self.uncommitted_with(|path| is_manifest(path) || is_unparsed_code(path) || role_of(path, b"") == Role::Config)
    }

    /// Takes in every kind of file. `description` stands for this base in messages.
    pub(crate) fn work(&self, description: &str) -> Result<AppliedChange> {
        let name = format!("the working tree against {description}");
        Ok(AppliedChange { name, ..self.uncommitted_with(|_| true)? })
    }

    fn uncommitted_with(&self, is_wanted: fn(&str) -> bool) -> Result<AppliedChange> {
        let base = self.require_source()?;
        let tree = Source::open(base.root(), None)?;
        if matches!(tree, Source::Revision(_)) {
            return Err(Error::argument(
                base.root().display(),
                "is bare, so it has no uncommitted changes",
                "Give a patch or a range.",
            ));
        }
        let applied = self.resources.run(|| uncommitted(base, &tree, is_parsed, is_wanted))??;
        Ok(AppliedChange { name: "the working tree".to_owned(), applied, base: self.clone(), is_work: true })
    }

    /// The patch that undoes `change`, if this base's files already hold it. `applied` is `change` on this base.
    ///
    /// The patch's paths start at the top, or else in `subfolder`, as those of `git diff --relative` do.
    pub(crate) fn undoing_held(
        &self,
        change: &Change,
        applied: &AppliedChange,
        subfolder: Option<&str>,
    ) -> Result<Option<Patch>> {
        let Form::Patch(patch) = &change.form else { return Ok(None) };
        // A patch that only adds lines may well apply a second time.
        if is_exact(&applied.applied) && patch.removes_lines() {
            return Ok(None);
        }
        for folder in std::iter::once("").chain(subfolder) {
            let undoing = patch.reversed(folder);
            if is_exact(&lay_over(self.require_source()?, &undoing, is_parsed)?) {
                return Ok(Some(undoing));
            }
        }
        Ok(None)
    }

    /// This base without the parts of a patch that it holds. `None` if it holds none. `work` starts here.
    pub(crate) fn set_back(&self, mut undoing: Patch, work: &AppliedChange) -> Result<Option<Self>> {
        let source = self.require_source()?;
        // A file that the work left alone holds its part for sure. In any other, only a hunk's context can tell.
        undoing.drop_unanchored(|path| work.touches(path));
        let mut undone = lay_over(source, &undoing, is_parsed)?.files;
        // What has no text, such as an image, seems to hold any patch.
        undone.retain(|file| file.before != file.after && file.after != Some(Content::Opaque));
        Ok((!undone.is_empty()).then(|| Self::with(source.with_changes(&undone), self.resources.clone())))
    }
}

/// Whether something changed, and every hunk matched with all its context.
fn is_exact(applied: &Applied) -> bool {
    let is_loose = [Repair::Whitespace, Repair::ReducedContext].iter().any(|it| applied.repairs.contains(it));
    !applied.files.is_empty() && applied.unplaced.is_empty() && !is_loose
}
