//! Where the repository lay on the agent's machine, and which of its files a path in the log means.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dashmap::DashMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::effect::{Effect, UNNAMED_FOLDER, below, join};
use super::session::Event;
use crate::base::file_name;
use crate::syntax::language::is_parsed;
use crate::tree::source::{Entry, Source};

/// A path through one of these is more likely of a copy of the project, or of the system, than of the project.
const ELSEWHERE: [&str; 7] =
    ["/site-packages/", "/dist-packages/", "/node_modules/", "/build/", "/tmp/", "/usr/", "/opt/"];

/// Agents keep further working trees of the repository in these folders.
const WORKTREES: [&str; 3] = ["/.claude/worktrees/", "/.gemini/worktrees/", "/.worktrees/"];
const MOST_WORKTREES: usize = 64;

/// The index of a file in the base's listing.
pub type FileId = u32;

/// The paths of a base, which are the same for all its logs.
#[derive(Default)]
pub struct Layout {
    /// Sorted by path.
    pub entries: Vec<Entry>,
    folders: FxHashSet<String>,
    by_name: FxHashMap<String, Vec<FileId>>,
    /// The files that replays have read. Each edit asks for its file, and the attempts at one task edit much the same.
    contents: DashMap<FileId, Option<Arc<[u8]>>>,
}

impl Layout {
    pub fn of(entries: Vec<Entry>) -> Self {
        let mut layout = Self::default();
        for (file, Entry { path, .. }) in (0..).zip(&entries) {
            layout.by_name.entry(file_name(path).to_owned()).or_default().push(file);
            for (at, _) in path.rmatch_indices('/') {
                if !layout.folders.insert(path[..at].to_owned()) {
                    break;
                }
            }
        }
        Self { entries, ..layout }
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.entries[file as usize].path
    }

    pub fn file(&self, path: &str) -> Option<FileId> {
        self.entries.binary_search_by_key(&path, |entry| &entry.path).ok().map(|at| at as FileId)
    }

    /// `source` is the one that was listed. `None` if it has no such file, or the file cannot be read.
    pub fn content(&self, source: &Source, path: &str) -> Option<Arc<[u8]>> {
        let file = self.file(path)?;
        self.contents
            .entry(file)
            .or_insert_with(|| source.read(&self.entries[file as usize]).ok().map(Arc::from))
            .clone()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        path.is_empty() || self.folders.contains(path)
    }

    pub fn named(&self, name: &str) -> &[FileId] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The paths below a folder, which is empty for the top one.
    pub fn paths_below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let first = self.entries.partition_point(|entry| entry.path < prefix);
        self.entries[first..].iter().map(|entry| &*entry.path).take_while(move |path| path.starts_with(&prefix))
    }

    /// The file whose path is the longest end of `path`, and what stands before that.
    pub fn split<'p>(&self, path: &'p str) -> Option<(&'p str, FileId)> {
        path.match_indices('/').find_map(|(at, _)| Some((&path[..at], self.file(&path[at + 1..])?)))
    }
}

pub struct Workspace<'w> {
    pub layout: &'w Layout,
    /// The repository's top folder. A log that does not name its working folder spells it in two ways.
    roots: Vec<String>,
    /// The top folders of its other working trees.
    worktrees: Vec<String>,
    /// Some call names a file or folder of the base.
    pub is_recognized: bool,
}

impl<'w> Workspace<'w> {
    /// Each path in a call votes for the folder from which it leads to something in the base.
    pub fn infer(layout: &'w Layout, events: &[Event<'_>], start: Option<&str>) -> Self {
        let paths = events.iter().flat_map(|event| &event.effects).flat_map(|effect| match effect {
            Effect::Look(paths) | Effect::Script { paths, .. } => paths.as_slice(),
            Effect::Edit(edit) => std::slice::from_ref(&edit.path),
            _ => &[],
        });
        let mut votes = BTreeMap::new();
        let paths: BTreeSet<_> = paths.collect();
        let added = events.iter().flat_map(|event| &event.effects).filter_map(|effect| match effect {
            Effect::Worktree(path) => Some(path.as_str()),
            _ => None,
        });
        let worktrees: BTreeSet<_> = paths.iter().filter_map(|path| usual_worktree(path)).chain(added).collect();
        let worktrees: Vec<_> = worktrees.into_iter().take(MOST_WORKTREES).map(str::to_owned).collect();
        for path in paths {
            if let Some((root, weight)) = vote(layout, path) {
                let is_elsewhere = ELSEWHERE.iter().any(|mark| format!("{root}/").contains(mark));
                *votes.entry(root).or_insert(0) += if is_elsewhere { weight } else { 10 * weight };
            }
        }
        let winner = |is_unnamed: bool| {
            let candidates = votes.iter().filter(|(root, _)| {
                root.starts_with(UNNAMED_FOLDER) == is_unnamed && !worktrees.iter().any(|it| it == *root)
            });
            candidates
                .max_by_key(|&(root, weight)| (weight, std::cmp::Reverse(root.len())))
                .map(|(it, _)| (*it).to_owned())
        };
        let unnamed = winner(true).unwrap_or(UNNAMED_FOLDER.to_owned());
        let named = winner(false).or(start.map(|start| join(UNNAMED_FOLDER, start)));
        Self {
            layout,
            roots: [unnamed].into_iter().chain(named).collect(),
            worktrees,
            is_recognized: !votes.is_empty(),
        }
    }

    /// The path from the repository's top, or `None` if it lies outside. Without a base, that is a guess.
    pub fn relative<'p>(&self, path: &'p str) -> Option<&'p str> {
        let is_guessed = self.layout.entries.is_empty() && !ELSEWHERE.iter().any(|mark| path.contains(mark));
        self.worktrees
            .iter()
            .chain(&self.roots)
            .find_map(|root| below(root, path))
            .or(is_guessed.then(|| path.trim_start_matches('/')))
    }

    /// Whether the path lies in the repository, or the repository lies below it.
    pub fn overlaps(&self, path: &str) -> bool {
        self.relative(path).is_some() || self.roots.iter().any(|root| below(path, root).is_some())
    }

    /// Which of the other working trees holds the path.
    pub fn worktree(&self, path: &str) -> Option<usize> {
        self.worktrees.iter().position(|root| below(root, path).is_some())
    }

    /// Whether a path outside the repository may be another way to one of its files, as through a link, or
    /// because the log never shows where the repository lies.
    pub fn may_be_alias(&self, path: &str) -> bool {
        let is_outside = self.relative(path).is_none() && !ELSEWHERE.iter().any(|mark| path.contains(mark));
        let ends_like_file = self.layout.split(path).is_some_and(|(_, file)| self.layout.path(file).contains('/'));
        let is_top_unknown = self.roots.len() == 1;
        is_outside && (ends_like_file || is_top_unknown && is_parsed(path))
    }

    pub fn file(&self, path: &str) -> Option<FileId> {
        self.layout.file(self.relative(path)?)
    }

    /// The file that a printed path means. It may be relative to one of `folders`, or be the path of a copy.
    pub fn printed(&self, path: &str, folders: &[&str]) -> Option<FileId> {
        if self.layout.named(file_name(path)).is_empty() {
            return None;
        }
        let by_its_end = || {
            let (_, file) = self.layout.split(&format!("/{path}")).map(|(before, file)| (before.len(), file))?;
            let is_in_diff = ["a/", "b/"].iter().any(|side| path.strip_prefix(side) == Some(self.layout.path(file)));
            (self.layout.path(file).contains('/') || is_in_diff).then_some(file)
        };
        folders.iter().find_map(|folder| self.file(&join(folder, path))).or_else(by_its_end)
    }
}

fn usual_worktree(path: &str) -> Option<&str> {
    let name = WORKTREES.iter().find_map(|folder| Some(path.find(folder)? + folder.len()))?;
    Some(&path[..path[name..].find('/').map_or(path.len(), |length| name + length)])
}

/// A deep path says more than `README.md` does, and a file more than a folder.
fn vote<'p>(layout: &Layout, path: &'p str) -> Option<(&'p str, usize)> {
    if let Some((root, file)) = layout.split(path) {
        return Some((root, if layout.path(file).contains('/') { 10 } else { 2 }));
    }
    let in_folder = |path: &'p str| {
        path.match_indices('/')
            .find(|(at, _)| at + 1 < path.len() && layout.is_folder(&path[at + 1..]))
            .map(|(at, _)| (&path[..at], 1))
    };
    in_folder(path).or_else(|| in_folder(path.rsplit_once('/')?.0))
}
