//! Makes a log's patch by doing its edits again, in memory. It gives up at the first effect that it cannot follow.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::effect::Effect;
use super::files::{Files, State, edited, keys_below};
use super::harmless::is_harmless_python;
use super::session::Event;
use super::trajectory::{Action, FileEdit, Operation, Outcome};
use super::workspace::Workspace;
use crate::base::{ChangedFile, Content, MOST_FILE_BYTES, file_name};
use crate::tree::source::{Source, stays_inside};

pub struct Replayed {
    /// Sorted by path.
    pub files: Vec<ChangedFile>,
    /// The files whose final text is not known, each with the turn at fault. The empty path stands for all files.
    pub gaps: Vec<(String, usize)>,
}

pub fn replay(events: &[Event<'_>], workspace: &Workspace<'_>, source: &Source) -> Replayed {
    let mut replay = Replay::new(workspace, source);
    for event in events {
        if !replay.follow(event) {
            return Replayed { files: Vec::new(), gaps: vec![(String::new(), event.turn)] };
        }
    }
    replay.so_far()
}

pub struct Replay<'r> {
    workspace: &'r Workspace<'r>,
    files: Files<'r>,
    /// Each file's state before its last edit.
    earlier: BTreeMap<String, State>,
    stashes: Vec<BTreeMap<String, State>>,
    /// The scripts that were found harmless, and have not been edited since.
    harmless: FxHashSet<String>,
    /// Git's index or `HEAD` may differ from the base.
    is_staged: bool,
    /// The working tree that was edited, once there is one.
    tree: Option<Option<usize>>,
    turn: usize,
}

impl<'r> Replay<'r> {
    pub fn new(workspace: &'r Workspace<'r>, source: &'r Source) -> Self {
        let files = Files { layout: workspace.layout, source, changed: BTreeMap::new(), folders: BTreeMap::new() };
        let (earlier, stashes, harmless) = Default::default();
        Self { workspace, files, earlier, stashes, harmless, is_staged: false, tree: None, turn: 0 }
    }

    /// Whether the call was understood. If not, its effects from the first unknown one on are passed over.
    pub fn follow(&mut self, event: &Event<'_>) -> bool {
        self.turn = event.turn;
        let was_refused = matches!(event.call.action, Action::Edit(_)) && event.call.outcome == Outcome::Failed;
        was_refused || event.effects.iter().all(|effect| self.apply(effect, event.call.outcome).is_some())
    }

    pub fn so_far(&self) -> Replayed {
        let mut replayed = Replayed { files: Vec::new(), gaps: Vec::new() };
        for path in self.files.changed.keys().filter(|path| stays_inside(path)) {
            match self.change_of(path) {
                Ok(change) => replayed.files.extend(change),
                Err(turn) => replayed.gaps.push((path.clone(), turn)),
            }
        }
        replayed
    }

    /// How a file differs from the base, if it does, or else the turn since which its text is not known.
    pub fn change_of(&self, path: &str) -> Result<Option<ChangedFile>, usize> {
        let after = match self.files.changed.get(path) {
            None => return Ok(None),
            Some(State::Text(text)) => Some(Content::Bytes(text.as_bytes().into())),
            Some(State::Absent) => None,
            Some(State::Unknown(turn)) => return Err(*turn),
        };
        let bytes = || self.files.base_bytes(path).map_or(Content::Opaque, Content::Bytes);
        let before = self.files.layout.file(path).map(|_| bytes());
        Ok((before != after).then(|| ChangedFile { path: path.to_owned(), before, after }))
    }
}

/// The replay goes on only if the condition holds.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Each step gives `None` if any file may have changed.
impl Replay<'_> {
    fn apply(&mut self, effect: &Effect, outcome: Outcome) -> Option<()> {
        match effect {
            Effect::Look(_) | Effect::Review | Effect::Try | Effect::Script { .. } | Effect::Submit => {}
            Effect::Read(_) | Effect::Search | Effect::Plan => {}
            Effect::Worktree(_) => require(!self.is_staged)?,
            Effect::Unknown => return None,
            Effect::Rewrite(folder) => {
                require(!self.workspace.overlaps(folder))?;
                let lost: Vec<_> = self.files.below(folder).map(str::to_owned).collect();
                lost.into_iter().for_each(|key| self.set(key, State::Unknown(self.turn)));
            }
            Effect::Edit(edit) if outcome == Outcome::Unanswered => self.edit(&edit.path, &Operation::Unknown)?,
            Effect::Edit(FileEdit { path, operation }) => self.edit(path, operation)?,
            Effect::MakeFolder { path, with_parents } => self.make_folder(&self.key(path), *with_parents)?,
            Effect::NeedsFolder(path) => require(self.files.is_folder(&self.key(path))?)?,
            Effect::NeedsRepository(path) => {
                require(self.files.is_folder(self.workspace.relative(path)?)?)?;
                require(self.tree.is_none_or(|tree| tree == self.workspace.worktree(path)))?;
            }
            Effect::Python(code) => require(self.is_harmless(code))?,
            Effect::PythonFile(path) => {
                let key = self.key(path);
                if !self.harmless.contains(&key) {
                    let State::Text(code) = self.files.state(&key, self.turn) else { return None };
                    // A script of the base may be a generator or a formatter, whatever its own text holds.
                    require(self.files.layout.file(&key).is_none() && self.is_harmless(&code))?;
                    self.harmless.insert(key);
                }
            }
            Effect::ChangeMode(path) => {
                // A new mode is a change of its own only in a file that is otherwise as in the base.
                let key = self.key(path);
                if self.files.layout.file(&key).is_some() && matches!(self.change_of(&key), Ok(None)) {
                    self.set(key, State::Unknown(self.turn));
                }
            }
            Effect::Stage => self.is_staged = true,
            Effect::Stash => self.stash()?,
            Effect::Unstash => {
                require(!self.is_staged)?;
                for (key, state) in self.stashes.pop()? {
                    require(self.files.changed.insert(key, state).is_none())?;
                }
            }
        }
        Some(())
    }

    /// A folder that holds the repository stands for its top.
    fn key(&self, path: &str) -> String {
        let holds_repository = || self.workspace.overlaps(path).then_some("");
        self.workspace.relative(path).or_else(holds_repository).unwrap_or(path).to_owned()
    }

    fn set(&mut self, key: String, state: State) {
        self.harmless.remove(&key);
        self.files.changed.insert(key, state);
    }

    fn is_harmless(&self, code: &str) -> bool {
        let is_package = |name: &str| {
            ["", "src/", "lib/"].iter().any(|top| self.files.layout.is_folder(&format!("{top}{name}")))
                && !["tools", "scripts", "bin"].contains(&name)
        };
        is_harmless_python(code, is_package)
    }

    fn make_folder(&mut self, key: &str, with_parents: bool) -> Option<()> {
        require(with_parents || self.has_parent(key))?;
        for folder in key.match_indices('/').map(|(at, _)| &key[..at]).chain([key]) {
            if self.files.is_folder(folder) != Some(true) {
                require(folder.starts_with('/') || self.files.state(folder, self.turn) == State::Absent)?;
                self.files.folders.insert(folder.to_owned(), true);
            }
        }
        Some(())
    }

    fn has_parent(&self, key: &str) -> bool {
        self.files.is_folder(key.rsplit_once('/').map_or("", |(parent, _)| parent)) == Some(true)
    }

    fn stash(&mut self) -> Option<()> {
        require(!self.is_staged)?;
        let layout = self.files.layout;
        let mut stash: BTreeMap<_, _> =
            self.files.changed.extract_if(.., |key, _| layout.file(key).is_some()).collect();
        stash
            .retain(|key, state| matches!(state, State::Unknown(_)) || *state != self.files.base_state(key, self.turn));
        // Git makes no stash if nothing has changed.
        if !stash.is_empty() {
            require(stash.values().any(|state| !matches!(state, State::Unknown(_))))?;
            self.stashes.push(stash);
        }
        Some(())
    }

    fn edit(&mut self, path: &str, operation: &Operation) -> Option<()> {
        let mut key = self.key(path);
        require(!self.workspace.may_be_alias(path))?;
        if self.workspace.relative(path).is_some() {
            let tree = self.workspace.worktree(path);
            require(*self.tree.get_or_insert(tree) == tree && key.split('/').next() != Some(".git"))?;
        }
        match operation {
            Operation::Restore => return self.restore(&key),
            Operation::Delete => return self.remove(&key, false),
            Operation::Remove { is_recursive, is_pattern: false } => return self.remove(&key, *is_recursive),
            Operation::Remove { is_recursive, is_pattern: true } => return self.remove_matching(path, *is_recursive),
            Operation::CopyFrom(from) => {
                if self.files.is_folder(&key)? {
                    require(self.workspace.relative(path).is_some() || !key.is_empty())?;
                    key =
                        if key.is_empty() { file_name(from).to_owned() } else { format!("{key}/{}", file_name(from)) };
                }
                let from = self.key(from);
                // What lies outside and was not written by the run may be a folder.
                let is_known = !from.starts_with('/') || self.files.changed.contains_key(&from) || key.starts_with('/');
                require(from != key && is_known && !self.files.is_folder(&from)?)?;
            }
            // An editor that replaced text has found the file, so its folder exists.
            Operation::Replace { .. } | Operation::ReplaceEach(_) if key.starts_with('/') => {
                self.make_folder(key.rsplit_once('/')?.0, true)?;
            }
            _ => {}
        }
        require(self.has_parent(&key) && !self.files.is_folder(&key)?)?;
        let before = self.files.state(&key, self.turn);
        let after = match (operation, &before) {
            (Operation::Write(text), _) | (Operation::Append(text), State::Absent) => {
                Some(State::Text(text.as_str().into()))
            }
            (Operation::CopyFrom(from), _) => {
                Some(self.files.state(&self.key(from), self.turn)).filter(|it| *it != State::Absent)
            }
            (Operation::Undo, _) => self.earlier.remove(&key),
            (_, State::Text(text)) => {
                edited(text, operation).filter(|it| it.len() <= MOST_FILE_BYTES).map(|it| State::Text(it.into()))
            }
            (_, State::Unknown(_)) => Some(before.clone()),
            (_, State::Absent) => None,
        };
        if *operation != Operation::Undo {
            self.earlier.insert(key.clone(), before);
        }
        self.set(key, after.unwrap_or(State::Unknown(self.turn)));
        Some(())
    }

    /// A name that the base lacks may be a branch or a commit.
    fn restore(&mut self, key: &str) -> Option<()> {
        let layout = self.files.layout;
        require(!self.is_staged && (layout.file(key).is_some() || layout.is_folder(key)))?;
        let below = keys_below(&self.files.changed, key).chain([key]);
        let tracked: Vec<_> = below.filter(|it| layout.file(it).is_some()).map(str::to_owned).collect();
        tracked.iter().for_each(|key| _ = self.files.changed.remove(key));
        Some(())
    }

    fn remove(&mut self, key: &str, is_recursive: bool) -> Option<()> {
        require(!key.is_empty())?;
        if is_recursive {
            self.files.remove_tree(key);
        }
        if self.files.layout.file(key).is_some() || self.files.changed.contains_key(key) {
            self.set(key.to_owned(), State::Absent);
        }
        Some(())
    }

    fn remove_matching(&mut self, path: &str, is_recursive: bool) -> Option<()> {
        let (folder, pattern) = path.rsplit_once('/')?;
        let key = self.key(folder);
        require(!pattern.starts_with('.') && (self.workspace.relative(folder).is_some() || !key.is_empty()))?;
        let glob = globset::Glob::new(pattern).ok()?.compile_matcher();
        let fits = |entry: &String| !file_name(entry).starts_with('.') && glob.is_match(file_name(entry));
        self.files.entries(&key).into_iter().filter(fits).try_for_each(|entry| self.remove(&entry, is_recursive))
    }
}
