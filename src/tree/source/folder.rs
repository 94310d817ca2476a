//! Files as they stand on disk.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::SystemTime;

use ignore::{DirEntry, WalkBuilder, WalkState};
use rustc_hash::FxHashSet;

use super::stamp::stamp;
use super::{Entry, GitRepository, Listing, Mode, nested_repository, stays_inside, unreadable, unspellable};
use crate::base::{Diagnostic, join_in_pool};

const VERSION_CONTROL_FOLDERS: [&str; 5] = [".git", ".hg", ".svn", ".jj", ".bzr"];

#[derive(Clone)]
pub struct Folder {
    root: Arc<Path>,
    /// How often it or one of its clones read a file.
    reads: Arc<AtomicUsize>,
}

impl Folder {
    pub(super) fn new(root: &Path) -> Self {
        Self { root: root.into(), reads: Arc::default() }
    }

    pub fn reads(&self) -> usize {
        self.reads.load(Ordering::Relaxed)
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// A working tree's own ignore files count. Those above the root and the user's global ones never do, so a folder
    /// gives the same listing wherever it lies and whoever asks.
    pub(super) fn list(&self) -> Listing {
        if !holds_repository(&self.root) {
            return self.walk(false);
        }
        let tracked = || GitRepository::open(&self.root)?.tracked_paths();
        let (mut listing, tracked) = join_in_pool(|| self.walk(true), tracked);
        match tracked {
            Ok(tracked) => self.add_tracked(tracked, &mut listing),
            Err(error) => listing.diagnostics.push(unreadable(".git", error)),
        }
        listing
    }

    fn walk(&self, is_working_tree: bool) -> Listing {
        let mut walk = WalkBuilder::new(&self.root);
        walk.standard_filters(false).git_ignore(is_working_tree).git_exclude(is_working_tree);
        walk.filter_entry(|found| !VERSION_CONTROL_FOLDERS.iter().any(|name| found.file_name() == *name));
        let (sender, receiver) = mpsc::channel();
        walk.threads(rayon::current_num_threads()).build_parallel().run(|| {
            Box::new(|found| {
                let Some(outcome) = self.visit(found, is_working_tree).transpose() else { return WalkState::Continue };
                sender.send(outcome).map_or(WalkState::Quit, |()| WalkState::Skip)
            })
        });
        let mut listing = Listing::default();
        receiver.try_iter().for_each(|outcome| record(&mut listing, outcome));
        listing
    }

    /// `None` for a folder to walk into, and for a device or a pipe.
    fn visit(&self, found: Result<DirEntry, ignore::Error>, in_git: bool) -> Result<Option<Entry>, Diagnostic> {
        let found = found.map_err(|error| self.walk_failure(&error))?;
        if found.depth() == 0 {
            return Ok(None);
        }
        let path = self.relative(found.path())?;
        let metadata = found.metadata().map_err(|error| unreadable(&path, error))?;
        if in_git && metadata.is_dir() && holds_repository(found.path()) {
            return Err(nested_repository(&path));
        }
        Ok(entry(path, &metadata))
    }

    fn walk_failure(&self, error: &ignore::Error) -> Diagnostic {
        match error {
            ignore::Error::WithDepth { err, .. } => self.walk_failure(err),
            ignore::Error::WithPath { path, err } => {
                self.relative(path).map_or_else(|unspellable| unspellable, |path| unreadable(&path, err))
            }
            _ => unreadable(".", error),
        }
    }

    fn relative(&self, path: &Path) -> Result<String, Diagnostic> {
        let path = path.strip_prefix(&self.root).unwrap_or(path);
        Ok(path.to_str().ok_or_else(|| unspellable(path.to_string_lossy()))?.replace(MAIN_SEPARATOR, "/"))
    }

    /// As in git, an ignore rule has no hold on a tracked file.
    fn add_tracked(&self, mut tracked: Vec<String>, listing: &mut Listing) {
        let listed: FxHashSet<&str> = listing.files.iter().map(|file| file.path.as_str()).collect();
        tracked.retain(|path| !listed.contains(path.as_str()) && stays_inside(path));
        // A file in conflict is tracked once for each side.
        tracked.dedup();
        tracked.iter().filter_map(|path| self.find(path).transpose()).for_each(|outcome| record(listing, outcome));
    }

    pub(super) fn find(&self, path: &str) -> Result<Option<Entry>, Diagnostic> {
        let mut place = self.root.to_path_buf();
        let mut last: Option<Metadata> = None;
        for part in path.split('/') {
            if last.is_some_and(|parent| !parent.is_dir()) {
                return Ok(None);
            }
            place.push(part);
            last = match fs::symlink_metadata(&place) {
                Ok(metadata) => Some(metadata),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => {
                    return Ok(None);
                }
                Err(error) => return Err(unreadable(path, error)),
            };
        }
        Ok(last.and_then(|metadata| entry(path.to_owned(), &metadata)))
    }

    pub(super) fn read(&self, entry: &Entry) -> Result<Vec<u8>, Diagnostic> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        let place = self.root.join(&entry.path);
        let bytes = match entry.mode {
            Mode::Link => fs::read_link(place).map(|target| target.into_os_string().into_encoded_bytes()),
            _ => fs::read(place),
        };
        bytes.map_err(|error| unreadable(&entry.path, error))
    }
}

fn record(listing: &mut Listing, outcome: Result<Entry, Diagnostic>) {
    match outcome {
        Ok(entry) => listing.add(entry),
        Err(diagnostic) => listing.diagnostics.push(diagnostic),
    }
}

pub(super) fn holds_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

fn entry(path: String, metadata: &Metadata) -> Option<Entry> {
    let mode = match metadata {
        _ if metadata.is_symlink() => Mode::Link,
        _ if !metadata.is_file() => return None,
        _ if is_executable(metadata) => Mode::Executable,
        _ => Mode::File,
    };
    Some(Entry { path, mode, size: Some(metadata.len()), blob: None, stamp: stamp(metadata, SystemTime::now()) })
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &Metadata) -> bool {
    false
}
