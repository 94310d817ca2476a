//! OpenCode's `run --format json` rows, and its exported sessions.

use serde_json::{Value, json};

use super::draft::{Draft, items, name, text_of};
use super::usage::{count, plus};
use crate::analysis::trace::Tokens;

pub fn add(draft: &mut Draft, entry: &Value) -> bool {
    if entry["sessionID"].is_string() && entry["part"].is_object() {
        // Version 2 does not finish every step.
        draft.is_turn_closed |= entry["part"]["type"] == "step-start";
        add_part(draft, &entry["part"]);
    } else if entry["info"]["role"] == "user" && entry["parts"].is_array() {
        draft.tell(&entry["parts"]);
    } else if entry["info"]["role"] == "assistant" && entry["parts"].is_array() {
        draft.start_in(&entry["info"]["path"]["cwd"]);
        draft.new_turn().tokens = tokens(&entry["info"]["tokens"]);
        items(&entry["parts"]).iter().for_each(|part| add_part(draft, part));
    } else {
        return false;
    }
    draft.is_of("opencode");
    true
}

fn add_part(draft: &mut Draft, part: &Value) {
    let state = &part["state"];
    match name(&part["type"]) {
        _ if part["id"].is_string() && draft.has_met(&json!([part["id"], part["type"], state["status"]])) => {}
        "step-start" | "text" => _ = draft.open_turn(),
        "step-finish" => {
            draft.open_turn().tokens = tokens(&part["tokens"]);
            draft.is_turn_closed = true;
        }
        "tool" if state["status"] == "completed" || state["status"] == "error" => {
            let is_error = state["status"] == "error";
            draft.call(&part["callID"], name(&part["tool"]), &state["input"]);
            let has_failed = is_error || state["metadata"]["exit"].as_i64().is_some_and(|code| code != 0);
            draft.answer(&part["callID"], text_of(&state[if is_error { "error" } else { "output" }]), has_failed);
        }
        _ => {}
    }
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
