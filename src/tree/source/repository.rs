//! A git repository's references and object store, shared among threads.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dashmap::DashMap;
use gix::ObjectId;
use gix::index::entry::{Stat, stat};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::folder::holds_repository;
use super::{Revision, require_folder, stays_inside};
use crate::base::{Error, Result, map_in_pool};

/// For each thread. Files of one revision share the bases of their deltas, which would else be inflated again.
const PACK_CACHE_BYTES: usize = 48 << 20;

#[derive(Clone)]
pub struct GitRepository(Arc<Shared>);

struct Shared {
    root: PathBuf,
    git: gix::ThreadSafeRepository,
    /// Handles that no thread is using, with their warm caches.
    idle: Mutex<Vec<gix::Repository>>,
    /// The commits that have been read. The bases of a dataset's tasks have nearly the same ancestors.
    commits: DashMap<ObjectId, Dated>,
}

/// A commit's time, in seconds since 1970, and its parents.
type Dated = (i64, SmallVec<[ObjectId; 1]>);

pub(super) fn is_bare(root: &Path) -> bool {
    root.join("HEAD").is_file() && root.join("objects").is_dir() && !holds_repository(root)
}

impl GitRepository {
    /// `root` is the top of a working tree, or a bare repository. No configuration outside it is read.
    pub fn open(root: &Path) -> Result<Self> {
        require_folder(root)?;
        if !holds_repository(root) && !is_bare(root) {
            return Err(not_a_repository(root));
        }
        // In a repository that another user owns, as is usual in a container, gix would refuse blobs over 16 MB.
        let options = gix::open::Options::isolated().config_overrides(["gitoxide.objects.allocLimitIfReducedTrust=1g"]);
        let git = gix::ThreadSafeRepository::open_opts(root, options).map_err(|error| {
            let cause = format!("cannot be opened as a git repository ({error})");
            Error::repository(root.display(), cause, "Check it with `git fsck`, or clone it again.")
        })?;
        Ok(Self(Arc::new(Shared { root: root.to_owned(), git, idle: Mutex::default(), commits: DashMap::new() })))
    }

    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// Anything that `git rev-parse` takes to a commit or a tree.
    pub fn revision(&self, name: &str) -> Result<Revision> {
        let ids = self.with_git(|git| {
            let object = git.rev_parse_single(name).ok()?.object().ok()?;
            match object.clone().peel_to_commit() {
                Ok(commit) => Some((commit.tree_id().ok()?.detach(), Some(commit.id))),
                Err(_) => Some((object.peel_to_tree().ok()?.id, None)),
            }
        });
        let (tree, commit) = ids.ok_or_else(|| self.unknown(name))?;
        if !self.holds(tree) && !tree.is_empty_tree() {
            let root = self.root().display();
            let cause = format!("`{root}` has this commit and lacks its files, as a partial clone may");
            return Err(Error::repository(name, cause, "Clone the repository again without `--filter`."));
        }
        Ok(Revision::new(self.clone(), tree, commit))
    }

    /// The commit at which two histories part: the base of `A...B`.
    pub fn merge_base(&self, one: &str, other: &str) -> Result<Revision> {
        let commit = |name: &str| {
            self.with_git(|git| Some(git.rev_parse_single(name).ok()?.object().ok()?.peel_to_commit().ok()?.id))
                .ok_or_else(|| self.unknown(name))
        };
        let commits = (commit(one)?, commit(other)?);
        let base: Option<ObjectId> =
            self.with_git(|git| git.merge_bases_many(commits.0, &[commits.1]).ok()?.first().map(|id| id.detach()));
        let unrelated = || {
            Error::repository(
                format!("{one}...{other}"),
                "no common ancestor was found",
                "Fetch more history, or use `..`.",
            )
        };
        self.revision(&base.ok_or_else(unrelated)?.to_string())
    }

    pub(super) fn has_reftable(&self) -> bool {
        self.0.git.git_dir().join("reftable").is_dir()
    }

    fn unknown(&self, name: &str) -> Error {
        let root = self.root().display();
        if self.has_reftable() {
            let cause = format!("cannot be looked up, as {root} keeps its references in the reftable format");
            return Error::repository(name, cause, "Give the commit's full id, which `git rev-parse` prints.");
        }
        Error::repository(name, format!("no such revision in `{root}`"), "Check the spelling, or fetch the commit.")
    }

    pub(super) fn tracked_paths(&self) -> Result<Vec<String>> {
        let index = self.with_git(|git| git.index_or_empty()).map_err(|error| {
            Error::repository("the index", error, "Files that are both tracked and ignored are left out")
        })?;
        Ok(index.entries().iter().filter_map(|entry| String::from_utf8(entry.path(&index).to_vec()).ok()).collect())
    }

    /// The tracked files that a sparse checkout leaves out.
    pub fn paths_not_checked_out(&self) -> Vec<String> {
        let Ok(index) = self.with_git(|git| git.index_or_empty()) else { return Vec::new() };
        let skipped =
            index.entries().iter().filter(|entry| entry.flags.contains(gix::index::entry::Flags::SKIP_WORKTREE));
        skipped.map(|entry| entry.path(&index).to_string()).collect()
    }

    /// The staged content of each file that was not written since git last looked at it.
    pub fn untouched_blobs(&self) -> FxHashMap<String, ObjectId> {
        let Ok(index) = self.with_git(|git| git.index_or_empty()) else { return FxHashMap::default() };
        let to_the_second = stat::Options::default();
        let exactly = stat::Options { use_nsec: true, ..to_the_second };
        let untouched = |entry: &gix::index::Entry| {
            let path = str::from_utf8(entry.path(&index)).ok().filter(|path| stays_inside(path))?;
            let now =
                Stat::from_fs(&gix::index::fs::Metadata::from_path_no_follow(&self.root().join(path)).ok()?).ok()?;
            // Git stores a size of 0 where it is in doubt itself.
            let is_in_doubt = entry.stat.size == 0 || entry.stat.is_racy(index.timestamp(), to_the_second);
            (entry.stat.matches(&now, exactly) && !is_in_doubt).then(|| (path.to_owned(), entry.id))
        };
        map_in_pool(index.entries(), untouched).into_iter().flatten().collect()
    }

    /// The content that git holds for a tracked file.
    pub(super) fn staged(&self, path: &str) -> Option<Vec<u8>> {
        let id = self.with_git(|git| Some(git.index_or_empty().ok()?.entry_by_path(path.into())?.id))?;
        self.object(id).ok()?
    }

    /// Whether the repository's own configuration has git store `\r\n` as `\n`.
    pub(super) fn has_autocrlf(&self) -> bool {
        self.with_git(|git| {
            let config = git.config_snapshot();
            config.boolean("core.autocrlf") == Some(true)
                || config.string("core.autocrlf").is_some_and(|it| it == "input")
        })
    }

    /// An object's size, from its header alone.
    pub(super) fn size_of(&self, id: ObjectId) -> Option<u64> {
        self.with_git(|git| Some(git.try_find_header(id).ok()??.size()))
    }

    /// Looks the object up, and does not inflate it.
    pub fn holds(&self, id: ObjectId) -> bool {
        self.with_git(|git| git.has_object(id))
    }

    /// `None` where the store lacks the object, as a partial clone may. Nothing is fetched.
    pub(super) fn object(&self, id: ObjectId) -> Result<Option<Vec<u8>>, String> {
        self.with_git(|git| match git.try_find_object(id) {
            Ok(object) => Ok(object.map(|object| object.detach().data)),
            Err(error) => Err(error.to_string()),
        })
    }

    pub(super) fn dated(&self, git: &gix::Repository, id: ObjectId) -> Option<Dated> {
        let read = || {
            let commit = git.find_commit(id).ok()?;
            Some((commit.time().ok()?.seconds, commit.parent_ids().map(|id| id.detach()).collect()))
        };
        self.0.commits.entry(id).or_try_insert_with(|| read().ok_or(())).ok().map(|dated| dated.clone())
    }

    pub(super) fn with_git<T>(&self, work: impl FnOnce(&gix::Repository) -> T) -> T {
        let idle = self.idle().pop();
        let git = idle.unwrap_or_else(|| {
            let mut git = self.0.git.to_thread_local();
            git.objects
                .set_pack_cache(|| Box::new(gix::odb::pack::cache::lru::MemoryCappedHashmap::new(PACK_CACHE_BYTES)));
            git
        });
        let result = work(&git);
        self.idle().push(git);
        result
    }

    fn idle(&self) -> MutexGuard<'_, Vec<gix::Repository>> {
        self.0.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A repository further up is named and not used: its paths would not be relative to the folder that was asked for.
fn not_a_repository(root: &Path) -> Error {
    let absolute = root.canonicalize().unwrap_or_default();
    let advice = match absolute.ancestors().find(|folder| holds_repository(folder)) {
        Some(top) => format!("Give the repository's top folder, {}.", top.display()),
        None => "A revision or a range needs one; give the path of a clone.".to_owned(),
    };
    Error::repository(root.display(), "is not a git repository", advice)
}
