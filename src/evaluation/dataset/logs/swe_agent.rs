//! SWE-agent's `.traj` files. Their `trajectory` has the steps, and their `history` the messages that the model received.

use serde_json::{Value, json};

use super::draft::{Draft, NOT_RUN, name, text_of};
use super::usage;
use crate::analysis::trace::{COMMAND_LINE, Tokens};
use crate::evaluation::dataset::records::field;

pub fn add_step(draft: &mut Draft, step: &Value) -> bool {
    if !step["action"].is_string() || step.get("observation").is_none() || step.get("args").is_some() {
        return false;
    }
    draft.is_of("swe-agent");
    if is_exit(&step["response"]) {
        return true;
    }
    // Version 0 keeps the state as a JSON text.
    let state = step["state"]
        .as_str()
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_else(|| step["state"].clone());
    draft.start_in(&state["working_dir"]);
    draft.new_turn().say(&step["thought"]);
    draft.call(&Value::Null, COMMAND_LINE, &json!({"raw_action": step["action"]}));
    // A command that was blocked or malformed is kept as a step, but has no time and no state.
    let was_refused = step["execution_time"] == 0.0 && step["observation"] == "" && state == json!({});
    let result = if was_refused { NOT_RUN.to_owned() } else { text_of(&step["observation"]) };
    draft.answer(&Value::Null, result, was_refused);
    true
}

/// When it meets a limit or an error, the harness writes a last response in the model's name.
fn is_exit(response: &Value) -> bool {
    name(response).starts_with("Exit due to ")
}

pub fn add_message(draft: &mut Draft, message: &Value) {
    match (name(&message["role"]), draft.copies.last_mut()) {
        _ if message["is_demo"] == true => {}
        ("assistant", _) if is_exit(&message["content"]) => {}
        ("assistant", _) => draft.copies.push(String::new()),
        ("user" | "tool", Some(copy)) => *copy += &text_of(&message["content"]),
        ("user", None) => draft.log.statement += &text_of(&message["content"]),
        _ => {}
    }
}

pub fn finish(draft: &mut Draft) {
    let count = |name: &str| usage::count(field(&draft.header, &format!("info.model_stats.{name}"))?);
    // The counts stay at 0 where no model was asked, as in a run that was replayed.
    if count("tokens_sent") != Some(0) {
        draft.stated = Tokens { input: count("tokens_sent"), cached_input: None, output: count("tokens_received") };
    }
    // The history leaves out the steps that were refused.
    let replies = draft.turns.iter_mut().filter_map(|turn| turn.calls.first_mut()?.reply.as_mut());
    let replies: Vec<_> = replies.filter(|reply| reply.text != NOT_RUN).collect();
    if draft.copies.len() != replies.len() {
        return;
    }
    // A long result is cut once more for the model.
    for (reply, copy) in replies.into_iter().zip(std::mem::take(&mut draft.copies)) {
        if copy.len() < reply.text.len() && copy.contains("<response clipped>") {
            reply.text = copy;
        }
    }
}
