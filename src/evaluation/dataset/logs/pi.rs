//! Pi's sessions, and its `--mode json` output. A session's abandoned branches count, as their calls were run.

use serde_json::{Value, json};

use super::draft::{Draft, NOT_RUN, items, name, text_of};
use super::usage::{count, plus};
use crate::analysis::trace::Tokens;
use crate::evaluation::dataset::amounts::measured;

pub fn add(draft: &mut Draft, row: &Value) -> bool {
    let (kind, message) = (name(&row["type"]), &row["message"]);
    match kind {
        "session" if row["id"].is_string() && row["cwd"].is_string() => draft.start_in(&row["cwd"]),
        // The stream's other events repeat what this one holds.
        "message_end" if message["role"].is_string() => {
            draft.log.format = "pi-stream".to_owned();
            add_message(draft, message);
        }
        _ if draft.log.format.is_empty() => return false,
        _ if row["id"].is_string() && draft.has_met(&json!([row["id"], row["timestamp"]])) => {}
        "message" => add_message(draft, message),
        "compaction" | "branch_summary" | "usage" => spend(draft, &row["usage"]),
        "compaction_end" => spend(draft, &row["result"]["usage"]),
        _ => {}
    }
    draft.is_of("pi-session");
    true
}

fn add_message(draft: &mut Draft, message: &Value) {
    let content = &message["content"];
    match name(&message["role"]) {
        "user" => draft.tell(content),
        "assistant" => {
            let turn = draft.new_turn();
            (turn.tokens, turn.cost_usd) = (tokens(&message["usage"]), measured(&message["usage"]["cost"]["total"]));
            draft.open_turn().say(content);
            for block in items(content).iter().filter(|block| block["type"] == "toolCall") {
                draft.call(&block["id"], name(&block["name"]), &block["arguments"]);
                if matches!(name(&message["stopReason"]), "error" | "aborted") {
                    draft.answer(&block["id"], NOT_RUN.to_owned(), true);
                }
            }
        }
        "toolResult" => {
            draft.answer(&message["toolCallId"], text_of(content), message["isError"] == true);
            spend(draft, &message["usage"]);
        }
        // The user's own command changes the same files.
        "bashExecution" => {
            let is_sent = message["excludeFromContext"] != true;
            let output = if is_sent { text_of(&message["output"]) } else { String::new() };
            draft.stay_in_turn();
            draft.meter.is_users = true;
            draft.call(&json!("user"), "bash", &json!({"command": message["command"]}));
            draft.answer(&json!("user"), output, message["exitCode"] != 0);
        }
        _ => {}
    }
}

fn spend(draft: &mut Draft, usage: &Value) {
    draft.spend(tokens(usage));
    draft.meter.other_cost += measured(&usage["cost"]["total"]).unwrap_or(0.0);
}

/// Pi counts the cache apart from the input, and the reasoning within the output.
fn tokens(usage: &Value) -> Tokens {
    let input = plus(count(&usage["input"]), &[&usage["cacheRead"], &usage["cacheWrite"]]);
    Tokens {
        input,
        cached_input: input.map(|_| count(&usage["cacheRead"]).unwrap_or(0)),
        output: count(&usage["output"]),
    }
}
