//! OpenHands' events, in their older form and in that of its SDK.

use serde_json::Value;

use super::draft::{Draft, NOT_RUN, items, name, text_of};
use super::usage::tokens;
use crate::analysis::trace::Tokens;
use crate::evaluation::dataset::records::field;

/// The default of `max_message_chars`, to which a result is cut when the prompt is built.
const LONGEST_RESULT: u64 = 30_000;

pub fn add_event(draft: &mut Draft, event: &Value) -> bool {
    let (call, arguments) = (&event["tool_call_metadata"], &event["args"]);
    match (event["action"].as_str(), event["observation"].as_str()) {
        _ if event["source"].is_null() => return false,
        (Some("message"), _) if event["source"] == "user" => draft.tell(&arguments["content"]),
        (Some("system" | "recall" | "condensation" | "change_agent_state"), _) => {}
        (Some(action), _) if event["source"] == "agent" => {
            draft.turn(&call["model_response"]["id"]).tokens = tokens(&call["model_response"]["usage"]);
            draft.call(&event["id"], action, arguments);
        }
        (_, Some(kind)) => {
            let metadata = &event["extras"]["metadata"];
            draft.start_in(&metadata["working_dir"]);
            let is_error = kind == "error" || metadata["exit_code"].as_i64().is_some_and(|code| code > 0);
            draft.answer(&event["cause"], text_of(&event["content"]), is_error);
        }
        (Some(_), _) => {}
        _ => return false,
    }
    draft.is_of("openhands");
    true
}

pub fn add_sdk_event(draft: &mut Draft, event: &Value) -> bool {
    let observation = &event["observation"];
    match name(&event["kind"]) {
        "ActionEvent" | "MessageEvent" if draft.has_met(&event["id"]) => {}
        "ActionEvent" => {
            draft.turn(&event["llm_response_id"]);
            draft.call(&event["tool_call_id"], name(&event["tool_name"]), &event["action"]);
        }
        "ObservationEvent" => {
            draft.start_in(&observation["metadata"]["working_dir"]);
            let is_error =
                observation["is_error"] == true || observation["exit_code"].as_i64().is_some_and(|code| code > 0);
            let content =
                if observation["content"].is_null() { &observation["output"] } else { &observation["content"] };
            draft.answer(&event["tool_call_id"], text_of(content), is_error);
        }
        "AgentErrorEvent" | "UserRejectObservation" => draft.answer(&event["tool_call_id"], NOT_RUN.to_owned(), true),
        "MessageEvent" if event["source"] == "agent" => _ = draft.turn(&event["llm_response_id"]),
        "MessageEvent" if event["source"] == "user" => draft.tell(&event["llm_message"]["content"]),
        "MessageEvent" => draft.inform(&event["llm_message"]["content"]),
        "ConversationStateUpdateEvent" if event["key"] == "stats" => {
            let metrics = &event["value"]["usage_to_metrics"];
            let own = if metrics["default"].is_null() { &metrics["agent"] } else { &metrics["default"] };
            draft.header.insert("metrics".to_owned(), own.clone());
        }
        _ => return false,
    }
    draft.is_of("openhands-sdk");
    true
}

pub fn finish(draft: &mut Draft) {
    let metrics = draft.header.get("metrics").cloned().unwrap_or_default();
    draft.stated = tokens(&metrics["accumulated_token_usage"]);
    let usages = items(&metrics["token_usages"]);
    for usage in usages {
        if let Some(turn) = draft.known_turn(&usage["response_id"]) {
            turn.tokens = tokens(usage);
        }
    }
    // A reply without a call carries no id, so only its position tells its usage.
    if usages.len() == draft.turns.len() {
        let unknown = draft.turns.iter_mut().zip(usages).filter(|(turn, _)| turn.tokens == Tokens::default());
        unknown.for_each(|(turn, usage)| turn.tokens = tokens(usage));
    }
    if draft.log.format == "openhands" {
        let setting = field(&draft.header, "metadata.llm_config.max_message_chars").and_then(Value::as_u64);
        let longest = setting.filter(|&it| it > 0).unwrap_or(LONGEST_RESULT) as usize;
        let replies = draft.turns.iter_mut().flat_map(|turn| &mut turn.calls).filter_map(|call| call.reply.as_mut());
        replies.for_each(|reply| cut_middle(&mut reply.text, longest));
    }
}

fn cut_middle(text: &mut String, longest: usize) {
    let count = text.chars().count();
    let offset = |characters: usize| text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at);
    if count > longest {
        text.replace_range(offset(longest / 2)..offset(count - longest / 2), "\n[cut]\n");
    }
}
