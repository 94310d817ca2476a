//! A tree of files: a plain folder, a working tree, or a git revision read straight from the object store.
//!
//! Links are never followed, and no path leads out of the root.

mod folder;
mod history;
mod line_ends;
mod overlaid;
mod repository;
mod revision;
mod stamp;
#[cfg(test)]
pub mod tests;
mod work_start;

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub use history::Ancestor;
pub use repository::GitRepository;
pub use revision::{Difference, Revision};

use crate::base::{Diagnostic, Error, MOST_FILE_BYTES, Problem, Result, Work};
use folder::Folder;

pub type BlobId = gix::ObjectId;

/// Cheap to clone, and usable from many threads at once.
#[derive(Clone)]
pub enum Source {
    Folder(Folder),
    Revision(Revision),
    Overlaid(Arc<overlaid::Overlaid>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Relative to the root, with `/`.
    pub path: String,
    pub mode: Mode,
    /// Known in a folder. In a revision it would cost a look-up in the pack.
    pub size: Option<u64>,
    /// Known in a revision.
    pub blob: Option<BlobId>,
    /// Known in a folder, unless the file has only just changed.
    pub stamp: Option<stamp::Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    File,
    Executable,
    Link,
    Submodule,
}

/// The regular files, sorted by path, and whatever else was met.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub files: Vec<Entry>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Source {
    /// Without a revision: the folder's files as they stand, or `HEAD` of a bare repository.
    pub fn open(root: &Path, revision: Option<&str>) -> Result<Self> {
        match revision.or_else(|| repository::is_bare(root).then_some("HEAD")) {
            Some(revision) => GitRepository::open(root)?.revision(revision).map(Self::Revision),
            None => require_folder(root).map(|()| Self::Folder(Folder::new(root))),
        }
    }

    pub fn root(&self) -> &Path {
        match self {
            Self::Folder(folder) => folder.root(),
            Self::Revision(revision) => revision.repository().root(),
            Self::Overlaid(overlaid) => overlaid.base.root(),
        }
    }

    pub fn is_working_tree(&self) -> bool {
        matches!(self, Self::Folder(own) if folder::holds_repository(own.root()))
    }

    /// The top of the working tree that a plain folder lies in.
    pub fn enclosing_tree(&self) -> Option<PathBuf> {
        let Self::Folder(own) = self else { return None };
        let root = own.root().canonicalize().ok()?;
        root.ancestors().find(|outer| folder::holds_repository(outer)).filter(|top| *top != root).map(Path::to_owned)
    }

    /// Whether this is of a repository that lacks the blob.
    pub fn lacks(&self, blob: BlobId) -> bool {
        match self {
            Self::Folder(_) => false,
            Self::Revision(revision) => !revision.holds(blob),
            Self::Overlaid(overlaid) => overlaid.base.lacks(blob),
        }
    }

    pub fn list(&self) -> Result<Listing> {
        let mut listing = match self {
            Self::Folder(folder) => folder.list(),
            Self::Revision(revision) => revision.list()?,
            Self::Overlaid(overlaid) => overlaid.list()?,
        };
        listing.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        listing.diagnostics.sort_unstable();
        listing.diagnostics.dedup();
        Ok(listing)
    }

    /// What stands at `path`, ignored or not. `None` for a folder, and for anything behind a link or outside the root.
    pub fn find(&self, path: &str) -> Result<Option<Entry>, Diagnostic> {
        match self {
            _ if !stays_inside(path) => Ok(None),
            Self::Folder(folder) => folder.find(path),
            Self::Revision(revision) => revision.find(path),
            Self::Overlaid(overlaid) => overlaid.find(path),
        }
    }

    /// The bytes of an entry that this source listed or found. A link gives the text of its target's name.
    ///
    /// A file that is too large is refused by its size, and never read.
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, Diagnostic> {
        Work::FilesRead.add(1);
        match self {
            _ if entry.size.is_some_and(|size| size > MOST_FILE_BYTES as u64) => Err(too_large(&entry.path)),
            Self::Folder(folder) => folder.read(entry),
            Self::Revision(revision) => revision.read(entry),
            Self::Overlaid(overlaid) => overlaid.read(entry),
        }
    }
}

impl Mode {
    pub fn is_regular(self) -> bool {
        matches!(self, Self::File | Self::Executable)
    }
}

impl Entry {
    /// Why the entry has no text of its own, if so.
    pub fn irregularity(&self) -> Option<Diagnostic> {
        match self.mode {
            Mode::File | Mode::Executable => None,
            Mode::Link => Some(Diagnostic::new(&self.path, Problem::Link, "is a link, which is not followed")),
            Mode::Submodule => Some(nested_repository(&self.path)),
        }
    }
}

impl Listing {
    fn add(&mut self, entry: Entry) {
        match entry.irregularity() {
            Some(diagnostic) => self.diagnostics.push(diagnostic),
            None => self.files.push(entry),
        }
    }
}

/// The repository that the process was started in, as git would find it. Outside of one, the current folder.
///
/// The path is relative, so that no message tells where the user keeps files.
pub fn current_repository() -> PathBuf {
    let current = std::env::current_dir().unwrap_or_default();
    match current.ancestors().position(is_repository) {
        None | Some(0) => PathBuf::from("."),
        Some(steps) => std::iter::repeat_n(Component::ParentDir, steps).collect(),
    }
}

/// The repository that holds `folder`, as git would find it.
pub fn repository_around(folder: &Path) -> Option<PathBuf> {
    folder.canonicalize().ok()?.ancestors().find(|outer| is_repository(outer)).map(Path::to_owned)
}

fn is_repository(folder: &Path) -> bool {
    folder::holds_repository(folder) || repository::is_bare(folder)
}

/// The way from `root` down to the current folder, with a closing slash. `None` unless that lies below it.
pub fn current_subfolder(root: &Path) -> Option<String> {
    let current = real_path(Path::new("."));
    let way = current.strip_prefix(real_path(root)).ok()?.to_str()?;
    (!way.is_empty()).then(|| way.replace(std::path::MAIN_SEPARATOR, "/") + "/")
}

/// Whether `path` names something below the root and outside git's own folder.
pub fn stays_inside(path: &str) -> bool {
    let has_drive = cfg!(windows) && path.contains(':');
    let forbidden = |part: &str| matches!(part, "" | "." | "..") || part.eq_ignore_ascii_case(".git");
    !has_drive && !path.contains('\0') && !path.split(std::path::is_separator).any(forbidden)
}

fn require_folder(root: &Path) -> Result<()> {
    let cause = match std::fs::read_dir(root) {
        Ok(_) => return Ok(()),
        Err(_) if root.is_file() => "is a file, not a folder".to_owned(),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => "no such folder".to_owned(),
        Err(error) => format!("cannot be read ({error})"),
    };
    Err(Error::repository(root.display(), cause, "Give the path of a repository or of a folder of code."))
}

fn nested_repository(path: &str) -> Diagnostic {
    Diagnostic::new(path, Problem::Submodule, "is a submodule, whose files are not read")
}

fn unspellable(lossy_path: impl Into<String>) -> Diagnostic {
    Diagnostic::new(lossy_path, Problem::Encoding, "has a name that is not UTF-8, so it is left out")
}

fn too_large(path: &str) -> Diagnostic {
    Diagnostic::new(path, Problem::Limit, format!("is larger than {} MiB, so it is not read", MOST_FILE_BYTES >> 20))
}

fn unreadable(path: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(path, Problem::Unreadable, format!("cannot be read ({cause})"))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, name].join("/") }
}

/// Where a path leads once links are followed, though its end may not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
