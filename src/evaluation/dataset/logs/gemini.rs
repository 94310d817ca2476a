//! Gemini CLI's sessions, as one document or as rows, and its `stream-json` output.

use serde_json::Value;

use super::draft::{Draft, items, name, text_of};
use super::usage::{count, plus, tokens};
use crate::analysis::trace::Tokens;

pub fn add_message(draft: &mut Draft, message: &Value) -> bool {
    match name(&message["type"]) {
        "gemini" => respond(draft, message),
        "user" if message["id"].is_string() && message.get("content").is_some() => {
            if !draft.has_met(&message["id"]) {
                draft.tell(&message["content"]);
            }
        }
        _ if message["$set"].is_object() => set_history(draft, items(&message["$set"]["messages"])),
        _ if message["projectHash"].is_string() => draft.session = message["sessionId"].as_str().map(str::to_owned),
        _ => return false,
    }
    draft.is_of("gemini-session");
    true
}

/// A compression writes the history again, under new ids and without counts of tokens.
fn set_history(draft: &mut Draft, messages: &[Value]) {
    let is_first = draft.turns.is_empty();
    for message in messages {
        let is_response = message["type"] == "gemini";
        let is_new = message["tokens"].is_object() && draft.known_turn(&message["id"]).is_none();
        let has_calls = is_first || draft.known_turn(&message["id"]).is_some();
        if is_response && (is_new || has_calls && message["toolCalls"].is_array()) || !is_response && is_first {
            add_message(draft, message);
        }
    }
}

/// A message is written again, under its id, each time that it grows.
fn respond(draft: &mut Draft, message: &Value) {
    let (counts, turn) = (&message["tokens"], draft.turn(&message["id"]));
    turn.calls.clear();
    turn.say(&message["content"]);
    turn.time = name(&message["timestamp"]).to_owned();
    turn.tokens = Tokens {
        input: count(&counts["input"]),
        cached_input: count(&counts["input"]).map(|_| count(&counts["cached"]).unwrap_or(0)),
        output: plus(count(&counts["output"]), &[&counts["thoughts"]]),
    };
    for call in items(&message["toolCalls"]) {
        draft.call(&call["id"], name(&call["name"]), &call["args"]);
        let text = |part: &Value| {
            let response = &part["functionResponse"]["response"];
            [&response["output"], &response["error"], &part["text"]].map(text_of).concat()
        };
        if call["result"].is_array() {
            let text = items(&call["result"]).iter().map(text).collect::<Vec<_>>().join("\n");
            answer(draft, &call["id"], &text, call["status"] != "success");
        }
    }
}

/// A shell's output starts on the line of its label.
fn answer(draft: &mut Draft, id: &Value, text: &str, is_error: bool) {
    let has_failed = text.lines().any(|line| line.starts_with("Exit Code: ") && line != "Exit Code: 0");
    draft.answer(id, text.strip_prefix("Output: ").unwrap_or(text).to_owned(), is_error || has_failed);
}

pub fn add_stream_row(draft: &mut Draft, row: &Value) -> bool {
    match name(&row["type"]) {
        "init" if row["session_id"].is_string() && row["model"].is_string() => {}
        // Many formats have rows of this type, so they count only after one that is Gemini's alone.
        "message" if draft.log.format.is_empty() => return false,
        "message" if row["role"] == "user" => draft.tell(&row["content"]),
        "message" => draft.open_turn().say(&row["content"]),
        "tool_use" if row["tool_id"].is_string() => {
            _ = draft.call(&row["tool_id"], name(&row["tool_name"]), &row["parameters"])
        }
        "tool_result" if row["tool_id"].is_string() => {
            answer(draft, &row["tool_id"], &text_of(&row["output"]), row["status"] != "success");
            draft.is_turn_closed = true;
        }
        "result" if row["stats"].is_object() => {
            draft.stated = tokens(&row["stats"]);
            // Only the total has the thoughts.
            let with_thoughts = count(&row["stats"]["total_tokens"])
                .zip(draft.stated.input)
                .map(|(all, input)| all.saturating_sub(input));
            draft.stated.output = draft.stated.output.max(with_thoughts);
        }
        _ => return false,
    }
    draft.is_of("gemini-stream");
    draft.warn("Gemini's stream has the results as they were displayed, so the model may have seen more");
    true
}
