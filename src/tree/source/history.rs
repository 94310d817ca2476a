//! A base's ancestors, and the files that each of them changed.

use std::collections::BinaryHeap;

use gix::ObjectId;
use gix::diff::tree::Recorder;
use gix::diff::tree::recorder::Change;
use gix::objs::TreeRefIter;
use rustc_hash::{FxHashMap, FxHashSet};

use super::folder::holds_repository;
use super::{GitRepository, Source};
use crate::base::file_name;

/// A commit with one parent. A merge only repeats what others changed.
pub struct Ancestor {
    pub id: ObjectId,
    /// Seconds since 1970.
    pub time: i64,
    repository: GitRepository,
}

pub struct Changes {
    pub message: String,
    /// Of the files that were added or modified.
    pub paths: Vec<String>,
    /// How many of the paths, at their end, are new.
    pub added: usize,
    /// Old paths with their new ones. A file has moved if one of the same content, or else of the same name, appeared.
    pub moves: Vec<(String, String)>,
}

impl Source {
    /// The base's own commit and those before it, the newest first. For a working tree they start at `HEAD`.
    ///
    /// `None` for a plain folder, and for a tree with changes laid over it, whose history may hold what they took out.
    pub fn ancestors(&self, most: usize) -> Option<Vec<Ancestor>> {
        let revision = match self {
            Self::Revision(revision) => revision.clone(),
            Self::Folder(_) if holds_repository(self.root()) => {
                GitRepository::open(self.root()).ok()?.revision("HEAD").ok()?
            }
            _ => return None,
        };
        let (repository, start) = (revision.repository(), revision.commit_id()?);
        repository.with_git(|git| {
            // A shallow clone lacks the parents of its oldest commits.
            let read = |id: ObjectId| repository.dated(git, id).map(|(time, parents)| (time, id, parents));
            let (mut pending, mut seen) = (BinaryHeap::from_iter(read(start)), FxHashSet::default());
            let mut ancestors = Vec::new();
            while ancestors.len() < most
                && let Some((time, id, parents)) = pending.pop()
            {
                if matches!(parents[..], [parent] if git.has_object(parent)) {
                    ancestors.push(Ancestor { id, time, repository: repository.clone() });
                }
                pending.extend(parents.into_iter().filter(|parent| seen.insert(*parent)).filter_map(read));
            }
            Some(ancestors)
        })
    }
}

impl Ancestor {
    /// A file's bytes before this commit and after it. `None` unless both can be read.
    pub fn versions(&self, path: &str) -> Option<[Vec<u8>; 2]> {
        let read = |name: String| {
            let source = Source::Revision(self.repository.revision(&name).ok()?);
            source.read(&source.find(path).ok()??).ok()
        };
        Some([read(format!("{}^", self.id))?, read(self.id.to_string())?])
    }

    /// `None` where the clone lacks a part of it.
    pub fn changes(&self) -> Option<Changes> {
        let (message, records) = self.repository.with_git(|git| {
            let commit = git.find_commit(self.id).ok()?;
            let parent = git.find_commit(commit.parent_ids().next()?).ok()?;
            let trees = [parent.tree().ok()?, commit.tree().ok()?];
            let [before, after] = trees.each_ref().map(|tree| TreeRefIter::from_bytes(&tree.data, self.id.kind()));
            let mut recorder = Recorder::default();
            gix::diff::tree(before, after, gix::diff::tree::State::default(), &git.objects, &mut recorder).ok()?;
            Some((commit.message_raw_sloppy().to_string(), recorder.records))
        })?;
        let (mut paths, mut added, mut deleted) = (Vec::new(), Vec::new(), Vec::new());
        for record in records {
            match record {
                Change::Modification { entry_mode, path, .. } if entry_mode.is_blob() => paths.push(path.to_string()),
                Change::Addition { entry_mode, oid, path, .. } if entry_mode.is_blob() => {
                    added.push((oid, path.to_string()))
                }
                Change::Deletion { entry_mode, oid, path, .. } if entry_mode.is_blob() => {
                    deleted.push((oid, path.to_string()))
                }
                _ => {}
            }
        }
        let moves = moves(&deleted, &added);
        paths.extend(added.iter().map(|(_, path)| path.clone()));
        Some(Changes { message, paths, added: added.len(), moves })
    }
}

fn moves(deleted: &[(ObjectId, String)], added: &[(ObjectId, String)]) -> Vec<(String, String)> {
    // A content or a name that several new files have tells nothing.
    let (mut by_content, mut by_name) = (FxHashMap::default(), FxHashMap::default());
    for (blob, path) in added {
        by_content.entry(blob).and_modify(|only| *only = None).or_insert(Some(path));
        by_name.entry(file_name(path)).and_modify(|only| *only = None).or_insert(Some(path));
    }
    let moved = |(blob, old): &(ObjectId, String)| {
        let new = by_content.get(blob).copied().flatten().or_else(|| *by_name.get(file_name(old))?)?;
        Some((old.clone(), new.clone()))
    };
    deleted.iter().filter_map(moved).collect()
}
