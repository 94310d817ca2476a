//! Sets a log against the patch of its run: after which answer the patch was complete, and whether the two disagree.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::effect::Effect;
use super::replay::{Replay, Replayed, replay};
use super::session::Event;
use super::trajectory::{Action, Outcome};
use super::workspace::Workspace;
use crate::analysis::score::ScoreOptions;
use crate::analysis::task::{AppliedChange, Reference};
use crate::base::{ChangedFile, Content, Role, file_name};
use crate::syntax::language::role_of;
use crate::tree::source::Source;

/// A command with one of these words can take back an edit without naming its file.
const UNDOING_WORDS: [&str; 9] =
    ["apply", "checkout", "patch", "reset", "restore", "revert", "stash", "switch", "undo"];

/// A run's patch, and what is needed to compare a log with it.
pub struct KeptPatch<'k> {
    files: BTreeMap<&'k str, &'k ChangedFile>,
    /// The files in which a hunk found no place, so that their text is not known.
    unplaced: BTreeSet<&'k str>,
    reference: &'k Reference,
    options: &'k ScoreOptions,
    workspace: &'k Workspace<'k>,
    source: &'k Source,
}

impl<'k> KeptPatch<'k> {
    pub fn new(
        patch: &'k AppliedChange,
        (reference, options): (&'k Reference, &'k ScoreOptions),
        workspace: &'k Workspace<'k>,
        source: &'k Source,
    ) -> Self {
        let unplaced = patch.unplaced().iter().map(|hunk| &*hunk.path).collect();
        Self { files: by_path(patch.changed_files()), unplaced, reference, options, workspace, source }
    }

    /// The first of the turns in `answers`, which ascend, after which the replay gives this patch. It goes on
    /// past calls that are not understood, as the patch itself shows whether they changed anything.
    pub fn first_complete(&self, events: &[Event<'_>], answers: &[usize]) -> Option<usize> {
        // A test or a new file that the agent wrote belongs to its work too, scored or not.
        let edited: FxHashSet<_> = events.iter().flat_map(|event| self.edited_by(event)).collect();
        let is_own = |path: &&str| self.is_compared(path) || edited.contains(path);
        let own: Vec<_> = self.files.keys().copied().filter(is_own).collect();
        let (mut replay, mut rest) = (Replay::new(self.workspace, self.source), events);
        let mut pending: Vec<_> = own.iter().map(|&path| path.to_owned()).collect();
        for &answer in answers {
            let (done, later) = rest.split_at(rest.partition_point(|event| event.turn <= answer));
            for event in done {
                replay.follow(event);
            }
            rest = later;
            // All files are compared only once those that differed last are right, which keeps many prompts cheap.
            let is_right = |path: &str| replay.change_of(path).is_ok_and(|change| self.is_same(path, change.as_ref()));
            while pending.pop_if(|path| is_right(path)).is_some() {}
            if pending.is_empty() {
                let Replayed { files, gaps } = replay.so_far();
                let changed = files.iter().map(|file| &*file.path).chain(gaps.iter().map(|(path, _)| &**path));
                let all = own.iter().copied().chain(changed.filter(|path| self.is_compared(path)));
                pending = all.filter(|path| !is_right(path)).map(str::to_owned).collect();
                if pending.is_empty() {
                    return Some(answer);
                }
            }
        }
        None
    }

    /// A warning, if the log's edits surely do not give this patch.
    pub fn disagreement(&self, events: &[Event<'_>], answers: &[usize]) -> Option<String> {
        let replayed = replay(events, self.workspace, self.source);
        let gaps: BTreeSet<_> = replayed.gaps.iter().map(|(path, _)| &**path).collect();
        if !gaps.contains("") {
            return self.difference(&replayed.files, &gaps);
        }
        // The patch may have been taken after any answer, so it must lack an edit that came before the first.
        if let Some(&first) = answers.first() {
            self.lost_edit(&events[..events.partition_point(|event| event.turn <= first)])?;
        }
        self.lost_edit(events).map(|path| warning(&format!("the log changes {path} and the patch does not")))
    }

    /// A warning, if the patch that the log submits is another one.
    pub fn disagreement_with_submission(&self, submission: &AppliedChange) -> Option<String> {
        let gaps = submission.unplaced().iter().map(|hunk| &*hunk.path).collect();
        self.difference(submission.changed_files(), &gaps)
    }

    /// `gaps` are the files of which `of_log` tells nothing.
    fn difference(&self, of_log: &[ChangedFile], gaps: &BTreeSet<&str>) -> Option<String> {
        let of_log = by_path(of_log);
        let path = of_log.keys().chain(self.files.keys()).find(|path| {
            self.is_compared(path) && !gaps.contains(*path) && !self.is_same(path, of_log.get(*path).copied())
        })?;
        Some(warning(&match (of_log.contains_key(path), self.files.contains_key(path)) {
            (true, false) => format!("the log changes {path} and the patch does not"),
            (false, true) => format!("the patch changes {path} and the log does not"),
            _ => format!("they change {path} in different ways"),
        }))
    }

    /// Where some calls are not understood: a file that the other calls change and the patch does not, if nothing after
    /// its last edit looks as if it could have taken that back.
    fn lost_edit(&self, events: &[Event<'_>]) -> Option<String> {
        let mut replay = Replay::new(self.workspace, self.source);
        let understood: Vec<_> = events.iter().map(|event| replay.follow(event)).collect();
        let replayed = replay.so_far();
        let is_lost = |path: &&str| self.is_compared(path) && !self.files.contains_key(path);
        let changed = replayed.files.iter().filter(|file| !self.is_same(&file.path, Some(file)));
        let mut lost: BTreeSet<_> = changed.map(|file| &*file.path).filter(is_lost).collect();
        let mut named_later = FxHashSet::default();
        for (event, is_understood) in events.iter().zip(understood).rev() {
            if !is_understood {
                let (Action::Shell(code) | Action::Script(code)) = &event.call.action else { return None };
                named_later.extend(code.split(|sign: char| !sign.is_alphanumeric() && !"._-".contains(sign)));
                if UNDOING_WORDS.iter().any(|word| named_later.contains(word)) {
                    return None;
                }
                for effect in &event.effects {
                    if let Effect::Script { paths, .. } = effect {
                        named_later.extend(paths.iter().map(|path| file_name(path)));
                    }
                }
            }
            if event.call.outcome != Outcome::Done {
                continue;
            }
            let is_sure = |path: &&str| lost.remove(*path) && !named_later.contains(file_name(path));
            if let Some(path) = self.edited_by(event).find(is_sure) {
                return Some(path.to_owned());
            }
        }
        None
    }

    fn edited_by<'e>(&self, event: &'e Event<'_>) -> impl Iterator<Item = &'e str> {
        event.effects.iter().filter_map(|effect| match effect {
            Effect::Edit(edit) => self.workspace.relative(&edit.path),
            _ => None,
        })
    }

    /// Harnesses change build files, drop tests and leave out new files. So only the files that are scored count, and of
    /// those only the base's source and the reference's.
    fn is_compared(&self, path: &str) -> bool {
        let role = role_of(path, b"");
        let is_existing_source = role == Role::Source && self.workspace.layout.file(path).is_some();
        self.options.counts(path, role) && (is_existing_source || self.reference.change().touches(path))
    }

    /// Whether the patch leaves the file as the log does. `of_log` is `None` if the log leaves it as it was.
    fn is_same(&self, path: &str, of_log: Option<&ChangedFile>) -> bool {
        match (self.files.get(path), of_log) {
            (None, None) => true,
            (Some(_), of_log) if self.unplaced.contains(path) => of_log.is_some(),
            (Some(one), Some(other)) => is_same_text(one.after.as_ref(), other.after.as_ref()),
            (Some(&only), None) | (None, Some(only)) => is_same_text(only.before.as_ref(), only.after.as_ref()),
        }
    }
}

fn warning(difference: &str) -> String {
    format!("the log and the patch disagree: {difference}, so the attempt has no funnel")
}

fn by_path(files: &[ChangedFile]) -> BTreeMap<&str, &ChangedFile> {
    files.iter().map(|file| (&*file.path, file)).collect()
}

/// Editors and git change the ends of lines, so those do not count. `None` is a file that does not exist.
fn is_same_text(one: Option<&Content>, other: Option<&Content>) -> bool {
    fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        bytes.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
    }
    match (one, other) {
        (Some(Content::Bytes(one)), Some(Content::Bytes(other))) => one == other || lines(one).eq(lines(other)),
        _ => one.is_some() == other.is_some(),
    }
}
