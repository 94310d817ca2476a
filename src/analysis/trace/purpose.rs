//! What the file at a path is for: the project, a trial of it, the agent's notes, or the task.

use super::vocabulary::VOCABULARY;
use super::workspace::Workspace;
use crate::base::{Role, file_name, folder_of};
use crate::syntax::language::{is_parsed, is_unparsed_code, role_of};

pub fn is_code(path: &str) -> bool {
    is_parsed(path) || is_unparsed_code(path)
}

pub fn is_project_file(path: &str, workspace: &Workspace<'_>) -> bool {
    workspace.file(path).is_some() && purpose(path, workspace) == Purpose::Project
}

/// Whether the agent keeps notes or a list of things to do at the path, given that it wrote the file.
pub fn is_notes(path: &str, workspace: &Workspace<'_>) -> bool {
    let is_text = path.ends_with(".md") && purpose(path, workspace) == Purpose::Notes;
    is_text || workspace.file(path).is_none() && VOCABULARY.files.notes.is_match(file_name(path))
}

/// Whether the path holds the task, by its name or because the task's text names a document that the base lacks.
pub fn is_of_task(path: &str, statement: &str, workspace: &Workspace<'_>) -> bool {
    let (rules, name) = (&VOCABULARY.files, file_name(path));
    if is_known(path, workspace) {
        return workspace.relative(path) == Some(name) && rules.task.is_match(name);
    }
    // Without a base, the project's own documents would pass for the task's.
    let is_foreign = !workspace.layout.entries.is_empty() && !is_scratch(path, workspace);
    let is_named =
        is_foreign && rules.document.is_match(name) && !rules.notes.is_match(name) && statement.contains(name);
    rules.task.is_match(name) || is_named || rules.task_folder.is_match(path) && !workspace.overlaps(path)
}

/// Whether a look at the path is one at the repository, and not at a scratch file or at something outside.
pub fn is_existing(path: &str, workspace: &Workspace<'_>) -> bool {
    workspace.overlaps(path) && !is_scratch(path, workspace)
}

/// Whether the path is of a file or folder that the agent made at the top to try something, or lies in such a folder.
pub fn is_scratch(path: &str, workspace: &Workspace<'_>) -> bool {
    let Some(inside) = workspace.relative(path) else { return false };
    let top = inside.split('/').next().unwrap_or_default();
    let is_new = workspace.layout.file(top).is_none() && !workspace.layout.is_folder(top);
    // Without a base every folder looks new, `tests` too.
    let can_tell = top == inside || !workspace.layout.entries.is_empty();
    let has_scratch_name = [top, &format!("{top}/")].iter().any(|name| VOCABULARY.scripts.scratch.is_match(name));
    is_new && can_tell && !top.contains('*') && has_scratch_name
}

pub fn is_known(path: &str, workspace: &Workspace<'_>) -> bool {
    workspace
        .relative(path)
        .is_some_and(|path| workspace.layout.file(path).is_some() || workspace.layout.is_folder(path))
}

/// Whether a script's text writes files, and names one of the project's.
pub fn edits_project(code: &str, workspace: &Workspace<'_>) -> bool {
    let names_file = |word: &str| {
        workspace.printed(word, &[]).is_some_and(|file| role_of(workspace.layout.path(file), b"") == Role::Source)
    };
    VOCABULARY.scripts.writes.is_match(code) && code.split(['\'', '"']).any(names_file)
}

#[derive(PartialEq, Eq)]
pub enum Purpose {
    Project,
    /// A test, or a scratch file that tries the project.
    Trial,
    Notes,
}

pub fn purpose(path: &str, workspace: &Workspace<'_>) -> Purpose {
    let is_notes = path.ends_with(".md") || path.ends_with(".patch") || path.ends_with(".diff");
    let is_code = is_code(path);
    let Some(inside) = workspace.relative(path) else {
        return if is_code || path.starts_with("/tmp/") && !is_notes { Purpose::Trial } else { Purpose::Notes };
    };
    if role_of(inside, b"") == Role::Test {
        return Purpose::Trial;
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
        Purpose::Project
    } else if is_notes {
        Purpose::Notes
    } else {
        Purpose::Trial
    }
}
