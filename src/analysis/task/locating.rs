use super::{AppliedChange, Base};
use crate::analysis::locate::{LocateOptions, Located, locate};
use crate::base::Result;

impl Base {
    /// Ranks the existing files and functions that a task most likely has to edit, from its text.
    ///
    /// This indexes the repository, and reads the base's history and no later commit.
    ///
    /// ```
    /// use locscope::{Base, LocateOptions};
    ///
    /// let base = Base::folder("fixtures/example/repo")?;
    /// let located = base.locate("The amount of an invoice's line is wrong", &LocateOptions::default())?;
    /// assert_eq!(located.files[0].path, "billing/invoice.go");
    /// # Ok::<(), locscope::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is empty or has no word that occurs in the code, or the repository cannot be listed.
    pub fn locate(&self, text: &str, options: &LocateOptions) -> Result<Located> {
        locate(self.require_source()?, &self.resources, text, &[], options)
    }
}

impl AppliedChange {
    /// Ranks the places that are still to be edited, from this change and from the task's `text`, which may be empty.
    /// The files that the change touches are not ranked.
    ///
    /// # Errors
    ///
    /// If nothing of the change applies, or the change and the text are both empty, or no repository is at hand.
    pub fn locate(&self, text: &str, options: &LocateOptions) -> Result<Located> {
        self.require_some()?;
        locate(self.base.require_source()?, &self.base.resources, text, &self.applied.files, options)
    }
}
