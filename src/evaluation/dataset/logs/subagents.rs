//! Finds the other files of a run. They lie in the log's own folder or below it, whatever the log says.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::draft::Draft;
use crate::evaluation::dataset::{children, name_of};

/// Claude Code starts these agents itself, and no call stands for them.
const SIDE_AGENTS: [&str; 3] = ["agent-acompact-", "agent-aprompt_suggestion-", "agent-aside_question-"];

/// Adds a subagent's log, unless it has been read. `key` tells the call that started it from the others.
pub fn adopt(draft: &mut Draft, mut part: Draft, key: Option<String>) {
    let id = part.header.get("trajectory_id").and_then(Value::as_str);
    if !part.turns.is_empty() {
        if id.is_some_and(|id| !draft.subagents.read.insert(id.to_owned())) {
            return;
        }
        if part.log.format == "claude-session" {
            // Its rows name the subagent itself.
            part.subagents.answered.clear();
        }
        draft.subagents.answered.extend(key);
        draft.subagents.sessions.extend(part.session.take());
    }
    for turn in &mut part.turns {
        // Its time passes while the main agent's does.
        (turn.prompts, turn.seconds) = (0, Some(0.0));
        turn.is_subagents = true;
    }
    if part.log.folder != draft.log.folder {
        let calls = part.turns.iter_mut().flat_map(|turn| &mut turn.calls).filter(|call| call.folder.is_none());
        calls.for_each(|call| call.folder.clone_from(&part.log.folder));
    }
    draft.absorb(part);
}

/// The key of the call that started the subagent in this file.
pub fn call_of(file: &Path) -> Option<String> {
    if SIDE_AGENTS.iter().any(|start| name_of(file).starts_with(start)) {
        return None;
    }
    let workflow = file.parent().filter(|run| run.parent().is_some_and(|it| it.ends_with("subagents/workflows")));
    Some(workflow.unwrap_or(file).display().to_string())
}

/// Takes the links that the draft has not yet followed. Each file comes with whether it continues the log.
pub fn files_of(log: &Path, draft: &mut Draft) -> Vec<(PathBuf, bool)> {
    let Some(folder) = std::path::absolute(log).ok().and_then(|log| log.parent()?.canonicalize().ok()) else {
        return Vec::new();
    };
    let own = |file: &Path| file.canonicalize().ok().filter(|file| file.starts_with(&folder) && file.is_file());
    let name = name_of(log);
    let mut sessions = draft.subagents.sessions.clone();
    sessions.extend(draft.session.clone());
    let mut files = match draft.log.format.as_str() {
        "claude-session" => {
            let stem = name.rsplit_once(".json").map_or(&*name, |(stem, _)| stem);
            logs_below(&folder, &folder.join(stem).join("subagents"))
        }
        "gemini-session" => sessions.iter().flat_map(|session| logs_below(&folder, &folder.join(session))).collect(),
        "codex-rollout" if draft.has_call("spawn_agent") => {
            let is_child = |file: &PathBuf| parent_thread(file).is_some_and(|parent| sessions.contains(&parent));
            children(&folder).unwrap_or_default().iter().filter_map(|file| own(file)).filter(is_child).collect()
        }
        _ => Vec::new(),
    };
    files.sort();
    let mut found: Vec<_> = files.iter().filter_map(|file| Some((own(file)?, false))).collect();
    for link in std::mem::take(&mut draft.subagents.links) {
        if link.id.is_some_and(|id| draft.subagents.read.contains(&id)) {
            continue;
        }
        // A path from the agent's machine is looked for by its name.
        let path = if link.path.starts_with('/') { name_of(Path::new(&link.path)) } else { link.path };
        if let Some(file) = own(&folder.join(path)) {
            found.push((file, link.is_continuation));
        } else {
            draft.warn("the log refers to a subagent's or a later log that is not in its folder, so some turns are not counted");
            draft.log.has_holes = true;
        }
    }
    found
}

fn logs_below(root: &Path, folder: &Path) -> Vec<PathBuf> {
    let is_inside = folder.canonicalize().is_ok_and(|folder| folder.starts_with(root) && folder != root);
    let entries = if is_inside { children(folder).unwrap_or_default() } else { Vec::new() };
    let mut files = Vec::new();
    for entry in entries {
        let name = name_of(&entry);
        let name = name.trim_end_matches(".gz");
        if entry.is_dir() && !entry.is_symlink() {
            files.extend(logs_below(root, &entry));
        } else if name.ends_with(".jsonl") || name.ends_with(".json") && !name.ends_with(".meta.json") {
            files.push(entry);
        }
    }
    files
}

pub fn parent_thread(rollout: &Path) -> Option<String> {
    if !rollout.is_file() {
        return None;
    }
    let mut line = String::new();
    BufReader::new(File::open(rollout).ok()?.take(1 << 20)).read_line(&mut line).ok()?;
    let first: Value = serde_json::from_str(&line).ok()?;
    first["payload"]["source"]["subagent"]["thread_spawn"]["parent_thread_id"].as_str().map(str::to_owned)
}
