//! Recognizes each entry of a log by its shape, and hands it to its format's reader.

use serde_json::Value;

use super::draft::{Draft, items};
use super::{agents, atif, claude, code_mode, codex, gemini, messages, opencode, openhands, pi, swe_agent};
use crate::evaluation::dataset::amounts::measured;
use crate::evaluation::dataset::records::{Fields, field, first_word, task_id};

/// The fields of a document or a dataset's row that hold the entries of a log.
pub const LISTS: [&str; 6] = ["steps", "trajectory", "messages", "history", "events", "conversations"];

/// It gives whether the entry is of its format.
type Reader = fn(&mut Draft, &Value) -> bool;

/// Each reader with its formats. Plain messages come last, as others have a `role` too.
const READERS: [(&[&str], Reader); 12] = [
    (&["atif"], atif::add),
    (&["claude-session", "claude-stream"], claude::add),
    (&["codex-rollout"], codex::add_rollout_row),
    (&["codex-exec"], codex::add_exec_row),
    (&["openhands-sdk"], openhands::add_sdk_event),
    (&["openhands"], openhands::add_event),
    (&["swe-agent"], swe_agent::add_step),
    (&["opencode"], opencode::add),
    (&["pi-session", "pi-stream"], pi::add),
    (&["gemini-session"], gemini::add_message),
    (&["gemini-stream"], gemini::add_stream_row),
    (&["messages"], messages::add),
];

/// `list` is the field that holds the entry, and is empty for a row of JSON Lines.
pub fn add(draft: &mut Draft, list: &str, entry: &Value) {
    if list == "history" && entry["role"].is_string() && (entry["agent"].is_string() || draft.log.format == "swe-agent")
    {
        swe_agent::add_message(draft, entry);
        return;
    }
    if draft.turns.is_empty() {
        list.clone_into(&mut draft.list);
    }
    // A document's second list holds the same run in another form.
    if list != draft.list {
        return;
    }
    if entry.is_array() {
        // OpenHands once kept pairs of an action and its observation.
        for event in items(entry) {
            openhands::add_event(draft, event);
            draft.pass_time(event);
        }
    } else if entry.is_object() {
        // Once a log has shown its format, no other reader may take an entry for one of its own.
        let known = READERS.iter().find(|(formats, _)| formats.contains(&draft.log.format.as_str()));
        known.map_or(&READERS[..], std::slice::from_ref).iter().any(|(_, reader)| reader(draft, entry));
        draft.pass_time(entry);
    }
}

/// Adds the lists among a row's fields, which a table may hold as JSON text, and takes the rest as the header.
pub fn add_fields(draft: &mut Draft, fields: &Fields) {
    let is_list = |name: &String| LISTS.contains(&name.as_str());
    draft.header.extend(fields.iter().filter(|(name, _)| !is_list(name)).map(|(name, it)| (name.clone(), it.clone())));
    for (name, list) in fields.iter().filter(|(name, _)| is_list(name)) {
        let parsed: Option<Value> = list.as_str().and_then(|text| serde_json::from_str(text).ok());
        items(parsed.as_ref().unwrap_or(list)).iter().for_each(|entry| add(draft, name, entry));
    }
}

pub fn holds_log(fields: &Fields) -> bool {
    let is_filled = |list: &Value| !items(list).is_empty() || list.as_str().is_some_and(|text| text.starts_with("[{"));
    LISTS.iter().filter_map(|name| fields.get(*name)).any(is_filled)
}

/// mini-swe-agent submits what its last command prints after a mark. If that is only the mark, no patch was asked for.
fn ends_with_bare_echo(draft: &Draft) -> bool {
    let last = draft.turns.last().and_then(|turn| turn.calls.last());
    let command = last.and_then(|call| call.arguments["command"].as_str()).unwrap_or_default();
    command.contains("echo") && !["diff", "cat "].iter().any(|printer| command.contains(printer))
}

/// Reads what the header says, once all entries are in.
pub fn close(draft: &mut Draft) {
    match draft.log.format.as_str() {
        "atif" => atif::finish(draft),
        "messages" => messages::finish_mini(draft),
        "openhands" | "openhands-sdk" => openhands::finish(draft),
        "swe-agent" => swe_agent::finish(draft),
        _ => {}
    }
    if draft.log.format != "atif" {
        draft.agent = agents::writer_of(&draft.log.format);
        code_mode::unwrap_scripts(draft);
    }
    // SWE-agent's `total_cost` beside it is that of all tasks so far.
    let cost = field(&draft.header, "info.model_stats.instance_cost").and_then(measured);
    draft.meter.stated_cost = cost.or(draft.meter.stated_cost);
    draft.log.task = task_id(&draft.header).or_else(|| first_word(&draft.header, &["trajectory_id"]));
    draft.session = draft.session.take().or_else(|| first_word(&draft.header, &["sessionId"]));
    let patch = |name: &str| field(&draft.header, name)?.as_str();
    // A run that failed has its error in the place of the submission.
    let has_submitted = patch("info.exit_status").is_some_and(|status| status.to_lowercase().starts_with("submitted"))
        && !ends_with_bare_echo(draft);
    let submission = patch("info.submission").filter(|text| has_submitted || text.contains("\n+++ "));
    let kept = ["test_result.git_patch", "model_patch", "output_patch", "generated_patch"].into_iter().find_map(patch);
    draft.log.submission = submission.or(kept).map(str::to_owned);
}
