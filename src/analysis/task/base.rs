use std::path::Path;

use crate::analysis::footprint::Named;
use crate::analysis::locate::{LocateOptions, Located, locate};
use crate::base::{Error, Result, Role, Setting};
use crate::index::Resources;
use crate::index::build::{Built, Want};
use crate::syntax::language::{is_parsed, role_of};
use crate::tree::change::content_at;
use crate::tree::source::Source;

/// The tree that changes start from. It is never written to. Clones are cheap, and threads can share one.
#[derive(Clone)]
pub struct Base {
    pub(super) source: Option<Source>,
    /// Those of the repository that it is of.
    pub(crate) resources: Resources,
}

impl Base {
    /// A folder's files as they stand, or `HEAD` of a bare repository.
    pub fn folder(folder: impl AsRef<Path>) -> Result<Self> {
        Source::open(folder.as_ref(), None).map(Self::of)
    }

    /// A revision of a git repository, which need not be checked out.
    pub fn revision(repository: impl AsRef<Path>, revision: &str) -> Result<Self> {
        Source::open(repository.as_ref(), Some(revision)).map(Self::of)
    }

    /// No repository. Patches then tell their files and nothing inside them.
    pub fn absent() -> Self {
        Self { source: None, resources: Resources::default() }
    }

    pub(crate) fn of(source: Source) -> Self {
        Self::with(source, Resources::default())
    }

    pub(crate) fn with(source: Source, resources: Resources) -> Self {
        Self { source: Some(source), resources }
    }

    /// Hands `work` this base's index, on the repository's threads. `cache` stands in for the repository's own.
    pub(super) fn with_index<T: Send>(&self, cache: Option<&Path>, work: impl FnOnce(&Built) -> T + Send) -> Result<T> {
        let (source, resources) = (self.require_source()?, self.resources.through(cache));
        resources.run(|| resources.index(source, Want::Base, None).map(|index| work(&index)))?
    }

    /// A file's role, and its classes and functions. `None` if there is no such file.
    pub(crate) fn named_in(&self, path: &str) -> Result<Option<(Role, Vec<Named>)>> {
        let Some(source) = &self.source else { return Ok(None) };
        let bytes = content_at(source, path, is_parsed)?;
        Ok(bytes.map(|bytes| (role_of(path, &bytes), Named::all_in(path, &bytes))))
    }

    pub(crate) fn require_source(&self) -> Result<&Source> {
        self.source.as_ref().ok_or_else(|| {
            Error::repository("the graph", "needs the repository", "Open a base that has one.").mended_by(Setting::Base)
        })
    }

    /// A name of this revision that stays true when branches move. `None` for a folder.
    #[cfg(feature = "python")]
    pub(crate) fn lasting_name(&self) -> Option<String> {
        if let Some(Source::Revision(revision)) = &self.source { Some(revision.tree_id().to_string()) } else { None }
    }

    /// The same for a range that starts here. `None` for a patch.
    #[cfg(feature = "python")]
    pub(crate) fn lasting_name_of(&self, change: &super::Change) -> Option<String> {
        let Some(Source::Revision(start)) = &self.source else { return None };
        Some(format!("{}..{}", start.tree_id(), change.as_range()?.end(start.repository()).ok()?.tree_id()))
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.source.as_ref().map(Source::root)
    }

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

impl std::fmt::Debug for Base {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Base").field(&self.root()).finish()
    }
}
