//! One tree of a git repository, read with no checkout.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use dashmap::{DashMap, DashSet};
use gix::ObjectId;
use gix::objs::TreeRefIter;
use gix::objs::tree::EntryKind;

use super::{Entry, GitRepository, Listing, Mode, join, too_large, unreadable, unspellable};
use crate::base::{Diagnostic, Error, MOST_FILE_BYTES, Problem, Result};

#[derive(Clone)]
pub struct Revision {
    repository: GitRepository,
    tree: ObjectId,
    /// `None` where a tree was named.
    commit: Option<ObjectId>,
    known: Arc<Known>,
}

/// What has been read of a tree, which never changes.
#[derive(Default)]
struct Known {
    /// The folders that look-ups have passed through.
    visited: DashMap<ObjectId, Children>,
    listing: OnceLock<Listing>,
    /// The blobs that were found. One that is lacking may be fetched at any time.
    held: DashSet<ObjectId>,
}

/// A path at which two revisions differ. At least one side is there.
#[derive(Debug)]
pub struct Difference {
    pub before: Option<Entry>,
    pub after: Option<Entry>,
}

type Children = BTreeMap<Vec<u8>, Child>;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Child {
    id: ObjectId,
    /// `None` for a folder.
    mode: Option<Mode>,
}

impl Child {
    fn folder(self) -> Option<ObjectId> {
        self.mode.is_none().then_some(self.id)
    }

    fn entry(self, path: &str) -> Option<Entry> {
        Some(Entry { mode: self.mode?, path: path.to_owned(), size: None, blob: Some(self.id), stamp: None })
    }
}

impl Revision {
    pub(super) fn new(repository: GitRepository, tree: ObjectId, commit: Option<ObjectId>) -> Self {
        Self { repository, tree, commit, known: Arc::default() }
    }

    /// Takes over what `earlier`, of the same repository, has read, if it holds the same files.
    pub fn learn_from(&mut self, earlier: &Self) {
        if self.tree == earlier.tree {
            self.known = earlier.known.clone();
        }
    }

    pub(super) fn holds(&self, blob: ObjectId) -> bool {
        if self.known.held.contains(&blob) {
            return true;
        }
        let is_held = self.repository.holds(blob);
        if is_held {
            self.known.held.insert(blob);
        }
        is_held
    }

    pub(super) fn commit_id(&self) -> Option<ObjectId> {
        self.commit
    }

    pub fn repository(&self) -> &GitRepository {
        &self.repository
    }

    /// Equal for two revisions that hold the same files.
    pub fn tree_id(&self) -> ObjectId {
        self.tree
    }

    /// Where `after` differs from this revision, and the paths that cannot be spelled. Equal folders are not opened.
    pub fn differences(&self, after: &Self) -> Result<(Vec<Difference>, Vec<Diagnostic>)> {
        self.compare(Some(self.tree), after.tree)
    }

    pub(super) fn list(&self) -> Result<Listing> {
        if let Some(listing) = self.known.listing.get() {
            return Ok(listing.clone());
        }
        let (everything, diagnostics) = self.compare(None, self.tree)?;
        let mut listing = Listing { files: Vec::new(), diagnostics };
        everything.into_iter().filter_map(|difference| difference.after).for_each(|entry| listing.add(entry));
        listing.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(self.known.listing.get_or_init(|| listing).clone())
    }

    fn compare(&self, before: Option<ObjectId>, after: ObjectId) -> Result<(Vec<Difference>, Vec<Diagnostic>)> {
        let (mut differences, mut diagnostics) = (Vec::new(), Vec::new());
        let mut pending = vec![(String::new(), before, Some(after))];
        while let Some((folder, before, after)) = pending.pop() {
            let open = |id: Option<ObjectId>| {
                id.map_or(Ok(Children::new()), |id| self.children(id)).map_err(|cause| {
                    let cause = format!("the folder `{folder}/` cannot be read ({cause})");
                    Error::repository(self.repository.root().display(), cause, "Fetch the revision in full.")
                })
            };
            let (before, after) = (open(before)?, open(after)?);
            for name in before.keys().chain(after.keys().filter(|name| !before.contains_key(*name))) {
                let (old, new) = (before.get(name).copied(), after.get(name).copied());
                if old == new {
                    continue;
                }
                let path = join(&folder, &String::from_utf8_lossy(name));
                if str::from_utf8(name).is_err() {
                    diagnostics.push(unspellable(path));
                    continue;
                }
                let [before, after] = [old, new].map(|child| child?.entry(&path));
                if before.is_some() || after.is_some() {
                    differences.push(Difference { before, after });
                }
                let [old, new] = [old, new].map(|child| child?.folder());
                if old.is_some() || new.is_some() {
                    pending.push((path, old, new));
                }
            }
        }
        Ok((differences, diagnostics))
    }

    pub(super) fn find(&self, path: &str) -> Result<Option<Entry>, Diagnostic> {
        let mut child = Child { id: self.tree, mode: None };
        for name in path.split('/') {
            let Some(folder) = child.folder() else { return Ok(None) };
            let children = self.known.visited.entry(folder).or_try_insert_with(|| self.children(folder));
            match children.map_err(|cause| unreadable(path, cause))?.get(name.as_bytes()) {
                Some(found) => child = *found,
                None => return Ok(None),
            }
        }
        Ok(child.entry(path))
    }

    pub(super) fn read(&self, entry: &Entry) -> Result<Vec<u8>, Diagnostic> {
        let id = entry.blob.ok_or_else(|| unreadable(&entry.path, "it is not of this revision"))?;
        if self.repository.size_of(id).is_some_and(|size| size > MOST_FILE_BYTES as u64) {
            return Err(too_large(&entry.path));
        }
        self.repository.object(id).map_err(|cause| unreadable(&entry.path, cause))?.ok_or_else(|| {
            Diagnostic::new(&entry.path, Problem::MissingBlob, format!("the repository lacks its content, blob {id}"))
        })
    }

    fn children(&self, id: ObjectId) -> Result<Children, String> {
        let bytes = self.repository.object(id)?.ok_or_else(|| format!("the repository lacks tree {id}"))?;
        let children = TreeRefIter::from_bytes(&bytes, id.kind()).map(|entry| {
            let entry = entry.map_err(|error| error.to_string())?;
            let mode = match entry.mode.kind() {
                EntryKind::Tree => None,
                EntryKind::Blob => Some(Mode::File),
                EntryKind::BlobExecutable => Some(Mode::Executable),
                EntryKind::Link => Some(Mode::Link),
                EntryKind::Commit => Some(Mode::Submodule),
            };
            Ok((entry.filename.to_vec(), Child { id: entry.oid.to_owned(), mode }))
        });
        children.collect()
    }
}
