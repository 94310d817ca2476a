//! SWE-agent's `.traj` files. Their `trajectory` has the steps, and their `history` the messages that the model received.

use serde_json::{Value, json};

use super::draft::{Draft, name, text_of};
use super::usage;
use crate::analysis::trace::{COMMAND_LINE, Tokens};
use crate::evaluation::dataset::records::field;

pub fn add_step(draft: &mut Draft, step: &Value) -> bool {
    if !step["action"].is_string() || step.get("observation").is_none() || step.get("args").is_some() {
        return false;
    }
    draft.is_of("swe-agent");
    // Version 0 keeps the state as a JSON text.
    let state = step["state"]
        .as_str()
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_else(|| step["state"].clone());
    draft.start_in(&state["working_dir"]);
    draft.new_turn();
    draft.call(&Value::Null, COMMAND_LINE, &json!({"raw_action": step["action"]}));
    draft.answer(&Value::Null, text_of(&step["observation"]), false);
    true
}

pub fn add_message(draft: &mut Draft, message: &Value) {
    match (name(&message["role"]), draft.copies.last_mut()) {
        _ if message["is_demo"] == true => {}
        ("assistant", _) => draft.copies.push(String::new()),
        ("user" | "tool", Some(copy)) => *copy += &text_of(&message["content"]),
        ("user", None) => draft.log.statement += &text_of(&message["content"]),
        _ => {}
    }
}

pub fn finish(draft: &mut Draft) {
    let count = |name: &str| usage::count(field(&draft.header, &format!("info.model_stats.{name}"))?);
    draft.stated = Tokens { input: count("tokens_sent"), cached_input: None, output: count("tokens_received") };
    if draft.copies.len() != draft.turns.len() {
        return;
    }
    // A long result is cut once more for the model.
    let replies = draft.turns.iter_mut().map(|turn| turn.calls.first_mut()?.reply.as_mut());
    for (reply, copy) in replies.zip(std::mem::take(&mut draft.copies)) {
        if let Some(reply) = reply.filter(|reply| copy.len() < reply.text.len() && copy.contains("<response clipped>"))
        {
            reply.text = copy;
        }
    }
}
