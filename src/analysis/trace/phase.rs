//! The phase of each turn.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effect::{Access, Effect};
use super::session::Event;
use super::trajectory::{FileEdit, Operation};
use super::vocabulary::VOCABULARY;
use super::workspace::Workspace;
use crate::base::{Role, folder_of};
use crate::syntax::language::{is_parsed, is_unparsed_code, role_of};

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

pub fn phases(turns: usize, events: &[Event<'_>], workspace: &Workspace<'_>) -> Vec<Phase> {
    let (mut phases, mut has_edited) = (vec![Phase::Other; turns], false);
    for event in events {
        for effect in &event.effects {
            let phase = phase_of(effect, workspace, has_edited);
            has_edited |= phase == Phase::Edit;
            phases[event.turn - 1] = std::cmp::min_by_key(phases[event.turn - 1], phase, |it| it.precedence());
        }
    }
    phases
}

fn phase_of(effect: &Effect, workspace: &Workspace<'_>, has_edited: bool) -> Phase {
    let is_project_file = |path: &String| workspace.file(path).is_some() && place(path, workspace) == Place::Project;
    match effect {
        Effect::Look(paths) if paths.iter().any(|path| is_existing(path, workspace)) => Phase::Localize,
        Effect::Look(paths) if paths.iter().any(|path| is_scratch(path, workspace)) => Phase::Verify,
        Effect::Review if !has_edited => Phase::Localize,
        Effect::Review | Effect::Try | Effect::Stash | Effect::Unstash => Phase::Verify,
        Effect::Edit(FileEdit { path, operation }) => match place(path, workspace) {
            Place::Project if operation.deletes() && !is_known(path, workspace) => Phase::Other,
            Place::Project => Phase::Edit,
            _ if path == "/" => Phase::Edit,
            _ if operation.deletes() => Phase::Other,
            _ if matches!(operation, Operation::Write(text) if edits_project(text, workspace)) => Phase::Edit,
            Place::Trial => Phase::Verify,
            Place::Notes => Phase::Other,
        },
        Effect::Rewrite(folder) if folder == "/" || place(folder, workspace) == Place::Project => Phase::Edit,
        Effect::Script { paths, access: Access::Writes } if paths.iter().any(is_project_file) => Phase::Edit,
        Effect::Script { paths, access: Access::Reads } if !has_edited && paths.iter().any(is_project_file) => {
            Phase::Localize
        }
        Effect::Script { .. } => Phase::Verify,
        _ => Phase::Other,
    }
}

/// Whether a look at the path is one at the repository, and not at a scratch file or at something outside.
fn is_existing(path: &str, workspace: &Workspace<'_>) -> bool {
    workspace.overlaps(path) && !is_scratch(path, workspace)
}

/// Whether the path is of a file or folder that the agent made at the top to try something, or lies in such a folder.
fn is_scratch(path: &str, workspace: &Workspace<'_>) -> bool {
    let Some(inside) = workspace.relative(path) else { return false };
    let top = inside.split('/').next().unwrap_or_default();
    let is_new = workspace.layout.file(top).is_none() && !workspace.layout.is_folder(top);
    // Without a base every folder looks new, `tests` too.
    let can_tell = top == inside || !workspace.layout.entries.is_empty();
    let has_scratch_name = [top, &format!("{top}/")].iter().any(|name| VOCABULARY.scripts.scratch.is_match(name));
    is_new && can_tell && !top.contains('*') && has_scratch_name
}

fn is_known(path: &str, workspace: &Workspace<'_>) -> bool {
    workspace
        .relative(path)
        .is_some_and(|path| workspace.layout.file(path).is_some() || workspace.layout.is_folder(path))
}

/// Whether a script's text writes files, and names one of the project's.
fn edits_project(code: &str, workspace: &Workspace<'_>) -> bool {
    let names_file = |word: &str| {
        workspace.printed(word, &[]).is_some_and(|file| role_of(workspace.layout.path(file), b"") == Role::Source)
    };
    VOCABULARY.scripts.writes.is_match(code) && code.split(['\'', '"']).any(names_file)
}

#[derive(PartialEq, Eq)]
enum Place {
    Project,
    /// A test, or a scratch file that tries the project.
    Trial,
    Notes,
}

fn place(path: &str, workspace: &Workspace<'_>) -> Place {
    let is_notes = path.ends_with(".md") || path.ends_with(".patch") || path.ends_with(".diff");
    let is_code = is_parsed(path) || is_unparsed_code(path);
    let Some(inside) = workspace.relative(path) else {
        return if is_code || path.starts_with("/tmp/") && !is_notes { Place::Trial } else { Place::Notes };
    };
    if role_of(inside, b"") == Role::Test {
        return Place::Trial;
    }
    let (layout, folder) = (workspace.layout, folder_of(inside));
    let is_scratch =
        VOCABULARY.scripts.scratch.is_match(if layout.is_folder(folder) { &inside[folder.len()..] } else { inside });
    // A new file at the top belongs to the project only if the project keeps such files there.
    let extension = inside.rsplit('.').next().unwrap_or_default();
    let has_peers = || layout.paths_below("").filter(|it| !it.contains('/') && it.ends_with(extension)).count() > 3;
    let top_folder = inside.split_once('/').map(|(top, _)| top);
    let belongs =
        layout.entries.is_empty() || top_folder.map_or_else(|| is_code && has_peers(), |top| layout.is_folder(top));
    if is_known(path, workspace) || belongs && !is_scratch {
        Place::Project
    } else if is_notes {
        Place::Notes
    } else {
        Place::Trial
    }
}
