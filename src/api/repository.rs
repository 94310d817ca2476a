//! A repository that stays open.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::index::{Index, IndexOptions};
use crate::analysis::task::{AppliedChange, Base, Change};
use crate::base::Result;
use crate::index::Resources;
use crate::index::build::{Focus, Want};
use crate::tree::source::{GitRepository, Revision, Source, current_repository, current_subfolder};

/// A folder, a working tree or a bare repository, with its cache and its threads.
///
/// It builds its index, and the words that `locate` ranks by, when they are first needed, and keeps them in memory.
/// Every answer is of the files as they are at that moment, and only those that changed are read again. Threads can
/// share it, and all that comes from it, such as a [`Base`], draws on the same memory.
///
/// ```
/// use locscope::{IndexOptions, LocateOptions, Repository};
///
/// let repository = Repository::open("fixtures/example/repo", &IndexOptions::default())?;
/// assert_eq!(repository.index()?.callers("unit_price", 1)?.len(), 1);
/// let located = repository.base()?.locate("The amount of an invoice's line is wrong", &LocateOptions::default())?;
/// assert_eq!(located.files[0].path, "billing/invoice.go");
/// # Ok::<(), locscope::Error>(())
/// ```
#[derive(Clone)]
pub struct Repository {
    root: PathBuf,
    /// The user chose it, and it is not merely where the program was started.
    is_named: bool,
    revision: Option<String>,
    /// A revision is looked up anew for each answer, since branches move.
    folder: OnceLock<Source>,
    /// The revision that was last asked for, so that its files are not listed again.
    last_revision: Arc<Mutex<Option<Revision>>>,
    resources: Resources,
}

impl Repository {
    /// # Errors
    ///
    /// If there is no such folder, or it lacks the revision that `options` names.
    pub fn open(path: impl AsRef<Path>, options: &IndexOptions) -> Result<Self> {
        let path = std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        let resources = options.resources.clone().with_memory();
        let repository = Self { resources, ..Self::for_one_question(Some(&path), options) };
        repository.base().map(|_| repository)
    }

    /// It builds only what that question needs, and keeps nothing. The default path is the current repository.
    pub(crate) fn for_one_question(path: Option<&Path>, options: &IndexOptions) -> Self {
        Self {
            root: path.map_or_else(current_repository, Path::to_owned),
            is_named: path.is_some(),
            revision: options.revision.clone(),
            folder: OnceLock::new(),
            last_revision: Arc::default(),
            resources: options.resources.clone(),
        }
    }

    /// The revision that it was opened at, or else its files as they stand, or `HEAD` of a bare repository.
    pub fn base(&self) -> Result<Base> {
        if let Some(revision) = &self.revision {
            return self.revision(revision);
        }
        let source = match Source::open(&self.root, None)? {
            folder @ Source::Folder(_) => self.folder.get_or_init(|| folder).clone(),
            head => head,
        };
        Ok(self.base_of(source))
    }

    /// Any revision, which need not be checked out.
    pub fn revision(&self, name: &str) -> Result<Base> {
        Source::open(&self.root, Some(name)).map(|source| self.base_of(source))
    }

    /// The graph of its [`base`](Self::base) as it is now. The result stays as it is when files change later.
    pub fn index(&self) -> Result<Index> {
        self.index_for(Want::Graph, None)
    }

    /// How the code in its working tree differs from `HEAD`.
    pub fn uncommitted(&self) -> Result<AppliedChange> {
        self.revision("HEAD")?.uncommitted()
    }

    /// How its working tree differs from the point at which the work began, in every kind of file.
    ///
    /// That point is where the branch left its upstream or the default branch, and else `HEAD`. So the work counts
    /// whether it is committed or not. Untracked files count too, unless they are ignored.
    pub fn work(&self) -> Result<AppliedChange> {
        let (start, description) = self.work_start()?;
        start.work(&description)
    }

    /// Applies `change` to its [`base`](Self::base), or a range to its own start.
    ///
    /// A patch that the working tree already holds gives all of the [`work`](Self::work), since the output of
    /// `git diff` lacks what is committed, staged or untracked.
    pub fn work_with(&self, change: &Change) -> Result<AppliedChange> {
        let base = self.start_of(None, &[change])?;
        let applied = base.apply(change)?;
        if !base.require_source()?.is_working_tree() {
            return Ok(applied);
        }
        let subfolder = current_subfolder(&self.root);
        let Some(undoing) = base.undoing_held(change, &applied, subfolder.as_deref())? else { return Ok(applied) };
        let (start, description) = self.work_start()?;
        let work = start.work(&description)?;
        match start.set_back(undoing, &work)? {
            Some(earlier) => earlier.work(&format!("{description}, less what it holds of the patch")),
            None => Ok(work),
        }
    }

    fn work_start(&self) -> Result<(Base, String)> {
        let start = GitRepository::open(&self.root)?.work_start()?;
        Ok((self.base_of(Source::Revision(start.revision)), start.description))
    }

    /// How often a file was read from its folder, to index it or to take its words, since it was opened.
    pub fn files_read(&self) -> usize {
        if let Some(Source::Folder(folder)) = self.folder.get() { folder.reads() } else { 0 }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// It can be asked only for its summary and its warnings, which saves time and memory.
    pub(crate) fn summarized(&self) -> Result<Index> {
        self.index_for(Want::Summary, None)
    }

    pub(super) fn is_named(&self) -> bool {
        self.is_named
    }

    pub(super) fn index_for(&self, want: Want, focus: Option<&Focus>) -> Result<Index> {
        self.resources.index(self.base()?.require_source()?, want, focus).map(Index)
    }

    /// The base that `changes` start from: `revision`, else the start of a range among them, else its own.
    pub(crate) fn start_of(&self, revision: Option<&str>, changes: &[&Change]) -> Result<Base> {
        match (revision, changes.iter().find_map(|change| change.start_in(&self.root))) {
            (Some(revision), _) => self.revision(revision),
            (None, Some(start)) => Ok(self.base_of(Source::Revision(start?))),
            (None, None) => self.base(),
        }
    }

    /// The same, except that a folder which nobody named is no base for a patch that is plainly of other files.
    pub(crate) fn start_or_absent(&self, revision: Option<&str>, changes: &[&Change]) -> Result<Base> {
        let base = self.start_of(revision, changes)?;
        let is_guessed = !self.is_named && revision.is_none() && !changes.iter().any(|change| change.is_range());
        match changes.first() {
            Some(change) if is_guessed && base.apply(change)?.is_for_other_files() => Ok(Base::absent()),
            _ => Ok(base),
        }
    }

    fn base_of(&self, mut source: Source) -> Base {
        if let Source::Revision(revision) = &mut source {
            let mut last = self.last_revision.lock().unwrap_or_else(PoisonError::into_inner);
            last.iter().for_each(|earlier| revision.learn_from(earlier));
            *last = Some(revision.clone());
        }
        Base::with(source, self.resources.clone())
    }
}

impl Index {
    /// Indexes a folder, a working tree or a bare repository. A file that cannot be read gives a warning.
    ///
    /// To index it again after edits, keep a [`Repository`] open.
    pub fn build(repository: impl AsRef<Path>, options: &IndexOptions) -> Result<Self> {
        Repository::for_one_question(Some(repository.as_ref()), options).index()
    }
}

impl std::fmt::Debug for Repository {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Repository").field(&self.root).finish()
    }
}
