//! OpenCode's `run --format json` rows, and its exported sessions.

use serde_json::{Value, json};

use super::draft::{Draft, DraftTurn, items, name, text_of};
use super::usage::{count, plus};
use crate::analysis::trace::Tokens;
use crate::evaluation::dataset::amounts::measured;

pub fn add(draft: &mut Draft, entry: &Value) -> bool {
    let is_users = entry["info"]["role"] == "user" || entry["sessionID"].is_string() && entry["type"] == "user";
    if entry["sessionID"].is_string() && entry["part"].is_object() {
        add_row(draft, &entry["part"]);
    } else if is_users && entry["parts"].is_array() {
        draft.tell(&entry["parts"]);
    } else if entry["info"]["role"] == "assistant" && entry["parts"].is_array() {
        draft.start_in(&entry["info"]["path"]["cwd"]);
        bill(draft.new_turn(), &entry["info"]);
        for part in items(&entry["parts"]) {
            if !is_copy(draft, part) {
                add_part(draft, part);
            }
        }
    } else {
        return false;
    }
    draft.is_of("opencode");
    true
}

/// In version 2, a tool's part has the provider's id of the call, which another message may use again.
fn is_copy(draft: &mut Draft, part: &Value) -> bool {
    part["id"].is_string()
        && draft.has_met(&json!([part["messageID"], part["id"], part["type"], part["state"]["status"]]))
}

/// Version 2 does not finish every step, and prints at its end the parts that it has missed.
fn add_row(draft: &mut Draft, part: &Value) {
    let message = &part["messageID"];
    if is_copy(draft, part) {
        return;
    }
    if part["type"] == "step-start" {
        draft.new_turn();
        message.as_str().into_iter().for_each(|id| draft.name_turn(id.to_owned()));
    } else if draft.known_turn(message).is_some() {
        draft.turn(message);
        draft.is_turn_closed = false;
    }
    add_part(draft, part);
}

fn add_part(draft: &mut Draft, part: &Value) {
    let state = &part["state"];
    match name(&part["type"]) {
        "step-start" | "text" => draft.open_turn().say(&part["text"]),
        "step-finish" => {
            bill(draft.open_turn(), part);
            draft.is_turn_closed = true;
        }
        "tool" if state["status"] == "completed" || state["status"] == "error" => {
            let is_error = state["status"] == "error";
            draft.call(&part["callID"], name(&part["tool"]), &state["input"]);
            // Version 2 keeps the tool's own metadata one level down.
            let metadata = state["metadata"].get("metadata").unwrap_or(&state["metadata"]);
            let has_failed = is_error || metadata["exit"].as_i64().is_some_and(|code| code != 0);
            draft.answer(&part["callID"], text_of(&state[if is_error { "error" } else { "output" }]), has_failed);
        }
        _ => {}
    }
}

fn bill(turn: &mut DraftTurn, step: &Value) {
    (turn.tokens, turn.cost_usd) = (tokens(&step["tokens"]), measured(&step["cost"]));
}

/// OpenCode counts the cache and the reasoning apart from the input and the output.
fn tokens(counts: &Value) -> Tokens {
    let input = plus(count(&counts["input"]), &[&counts["cache"]["read"], &counts["cache"]["write"]]);
    let output = count(&counts["output"]);
    // Older versions left the reasoning in the output, which the total shows.
    let has_reasoning = count(&counts["total"]).is_some_and(|total| Some(total) == plus(input, &[&counts["output"]]));
    Tokens {
        input,
        cached_input: input.map(|_| count(&counts["cache"]["read"]).unwrap_or(0)),
        output: if has_reasoning { output } else { plus(output, &[&counts["reasoning"]]) },
    }
}
