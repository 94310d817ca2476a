//! The phase of each turn.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effect::{Access, Effect};
use super::purpose::{
    Purpose, edits_project, is_existing, is_known, is_notes, is_of_task, is_project_file, is_scratch, purpose,
};
use super::session::Event;
use super::trajectory::{FileEdit, Operation, Response};
use super::workspace::Workspace;

/// What a turn was spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Reads the task's own text or files, or thinks before its first look at the repository.
    Understand,
    /// Keeps a list of things to do or notes, or thinks later on.
    Plan,
    /// Lists, searches or reads the repository or its history.
    Localize,
    /// Changes or tries to change the project. Tests and scratch scripts are not the project.
    Edit,
    /// Writes or runs tests or scripts that try the project, builds or lints it, or reviews its own diff.
    Verify,
    /// Installs, submits, or was rejected.
    Other,
}

impl Phase {
    pub(crate) const ALL: [Self; 6] =
        [Self::Understand, Self::Plan, Self::Localize, Self::Edit, Self::Verify, Self::Other];

    /// As spelled in JSON.
    pub fn name(self) -> &'static str {
        ["understand", "plan", "localize", "edit", "verify", "other"][self as usize]
    }

    /// A turn gets the first of these that fits any of its calls.
    fn precedence(self) -> Option<usize> {
        [Self::Edit, Self::Verify, Self::Localize, Self::Understand, Self::Plan, Self::Other]
            .iter()
            .position(|&phase| phase == self)
    }
}

/// `answers` are the turns, in order, after which the user had the word again.
pub fn phases(
    (responses, answers): (&[Response], &[usize]),
    statement: &str,
    events: &[Event<'_>],
    workspace: &Workspace<'_>,
) -> Vec<Phase> {
    let mut phases = vec![Phase::Other; responses.len()];
    let mut context = Context { statement, workspace, has_edited: false, written: FxHashSet::default() };
    for event in events {
        for effect in &event.effects {
            let phase = context.phase_of(effect);
            context.has_edited |= phase == Phase::Edit;
            if let Effect::Edit(edit) = effect {
                context.written.insert(&edit.path);
            }
            phases[event.turn - 1] = std::cmp::min_by_key(phases[event.turn - 1], phase, |it| it.precedence());
        }
    }
    let mut has_looked = false;
    for ((turn, response), phase) in (1..).zip(responses).zip(&mut phases) {
        let is_last_message = turn == responses.len() || response.is_report || answers.binary_search(&turn).is_ok();
        if response.only_thinks() && !is_last_message {
            *phase = if has_looked { Phase::Plan } else { Phase::Understand };
        }
        has_looked |= matches!(phase, Phase::Localize | Phase::Edit | Phase::Verify);
    }
    phases
}

struct Context<'c> {
    statement: &'c str,
    workspace: &'c Workspace<'c>,
    has_edited: bool,
    written: FxHashSet<&'c str>,
}

impl Context<'_> {
    fn phase_of(&self, effect: &Effect) -> Phase {
        let Self { workspace, has_edited, .. } = *self;
        let is_project_file = |path: &String| is_project_file(path, workspace);
        match effect {
            Effect::Plan => Phase::Plan,
            Effect::Look(paths) => self.phase_of_look(paths),
            Effect::Review if !has_edited => Phase::Localize,
            Effect::Review | Effect::Try | Effect::Stash | Effect::Unstash => Phase::Verify,
            Effect::Edit(FileEdit { path, operation }) => match purpose(path, workspace) {
                _ if !operation.deletes() && is_notes(path, workspace) => Phase::Plan,
                Purpose::Project if operation.deletes() && !is_known(path, workspace) => Phase::Other,
                Purpose::Project => Phase::Edit,
                _ if path == "/" => Phase::Edit,
                _ if operation.deletes() => Phase::Other,
                _ if matches!(operation, Operation::Write(text) if edits_project(text, workspace)) => Phase::Edit,
                Purpose::Trial => Phase::Verify,
                Purpose::Notes => Phase::Other,
            },
            Effect::Rewrite(folder) if folder == "/" || purpose(folder, workspace) == Purpose::Project => Phase::Edit,
            Effect::Script { paths, access: Access::Writes, .. } if paths.iter().any(is_project_file) => Phase::Edit,
            Effect::Script { paths, access: Access::Reads, .. } if !has_edited && paths.iter().any(is_project_file) => {
                Phase::Localize
            }
            Effect::Script { .. } => Phase::Verify,
            _ => Phase::Other,
        }
    }

    fn phase_of_look(&self, paths: &[String]) -> Phase {
        // A look at the repository outweighs one at a scratch file.
        let order = [Phase::Localize, Phase::Verify, Phase::Understand, Phase::Plan];
        let phase = |path: &String| match self.written.contains(&**path) {
            true if is_notes(path, self.workspace) => Phase::Plan,
            false if is_of_task(path, self.statement, self.workspace) => Phase::Understand,
            _ if is_existing(path, self.workspace) => Phase::Localize,
            _ if is_scratch(path, self.workspace) => Phase::Verify,
            _ => Phase::Other,
        };
        let phases: Vec<_> = paths.iter().map(phase).collect();
        order.into_iter().find(|it| phases.contains(it)).unwrap_or(Phase::Other)
    }
}
