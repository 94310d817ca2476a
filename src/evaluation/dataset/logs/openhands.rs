//! OpenHands' events, in their older form and in that of its SDK.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::draft::{Draft, NOT_RUN, NOT_UNDERSTOOD, items, name, text_of};
use super::usage::{sum, tokens};
use crate::analysis::trace::{Reply, Tokens};
use crate::evaluation::dataset::amounts::measured;
use crate::evaluation::dataset::records::field;

/// The default of `max_message_chars`, to which a result is cut when the prompt is built.
const LONGEST_RESULT: u64 = 30_000;
/// How the SDK's error begins for a call that it could not follow to its end.
const CUT_OFF: [&str; 4] =
    ["A restart occurred", "Error executing tool", "Tool call cancelled", "Tool call interrupted"];

pub fn add_event(draft: &mut Draft, event: &Value) -> bool {
    let (call, arguments) = (&event["tool_call_metadata"], &event["args"]);
    match (event["action"].as_str(), event["observation"].as_str()) {
        _ if event["source"].is_null() => return false,
        (Some(_), _) if draft.has_met(&event["id"]) => {}
        (Some("message"), _) if event["source"] == "user" => draft.tell(&arguments["content"]),
        (Some("system" | "recall" | "condensation" | "change_agent_state" | "null"), _) => {}
        // The harness asks for one itself when the prompt is too long.
        (Some("condensation_request"), _) if call.is_null() => {}
        (Some(action @ ("run" | "run_ipython" | "edit" | "write")), _) if event["source"] == "user" => {
            draft.stay_in_turn();
            add_action(draft, &event["id"], action, arguments);
        }
        (Some(action), _) if event["source"] == "agent" => {
            draft.turn(&call["model_response"]["id"]).tokens = tokens(&call["model_response"]["usage"]);
            add_action(draft, &event["id"], action, arguments);
        }
        (_, Some(kind)) => {
            let metadata = &event["extras"]["metadata"];
            draft.start_in(&metadata["working_dir"]);
            let is_error = kind == "error" || metadata["exit_code"].as_i64().is_some_and(|code| code > 0);
            draft.answer(&event["cause"], text_of(&event["content"]) + still_running(metadata), is_error);
        }
        (Some(_), _) => {}
        _ => return false,
    }
    if let Some(total) = measured(&event["llm_metrics"]["accumulated_cost"]) {
        draft.meter.stated_cost = Some(total.max(draft.meter.stated_cost.unwrap_or(0.0)));
    }
    draft.is_of("openhands");
    true
}

/// What the model is told after the output of a command that has not ended.
fn still_running(metadata: &Value) -> &str {
    if metadata["exit_code"] == -1 { name(&metadata["suffix"]) } else { "" }
}

fn add_action(draft: &mut Draft, id: &Value, action: &str, arguments: &Value) {
    let differs = |name: &str, default: i64| arguments[name].as_i64().is_some_and(|line| line != default);
    let writes_some_lines = action == "write" && (differs("start", 0) || differs("end", -1));
    let call = draft.call(id, if writes_some_lines { NOT_UNDERSTOOD } else { action }, arguments);
    // An edit has the fields of both editors, and the empty `content` of the one would hide the other's `file_text`.
    if action == "edit" && arguments["file_text"].is_string() {
        call.arguments["content"] = Value::Null;
    }
}

pub fn add_sdk_event(draft: &mut Draft, event: &Value) -> bool {
    let observation = &event["observation"];
    match name(&event["kind"]) {
        "ActionEvent" | "MessageEvent" if draft.has_met(&event["id"]) => {}
        "ActionEvent" => {
            draft.turn(&event["llm_response_id"]).say(&event["thought"]);
            let call = draft.call(&event["tool_call_id"], name(&event["tool_name"]), &event["action"]);
            // A terminal that is reset is in the first folder again.
            call.folder = (event["action"]["reset"] == true).then(String::new);
        }
        // Another agent ran this call with tools of its own.
        "ACPToolCallEvent" => add_unknown_call(draft),
        "ObservationEvent" => {
            draft.start_in(&observation["metadata"]["working_dir"]);
            let is_error =
                observation["is_error"] == true || observation["exit_code"].as_i64().is_some_and(|code| code > 0);
            let content =
                if observation["content"].is_null() { &observation["output"] } else { &observation["content"] };
            draft.answer(&event["tool_call_id"], text_of(content) + still_running(&observation["metadata"]), is_error);
        }
        // The call may have run in part.
        "AgentErrorEvent" if CUT_OFF.iter().any(|start| name(&event["error"]).starts_with(start)) => {
            add_unknown_call(draft)
        }
        "AgentErrorEvent" | "UserRejectObservation" => draft.answer(&event["tool_call_id"], NOT_RUN.to_owned(), true),
        "MessageEvent" if event["source"] == "agent" => {
            draft.turn(&event["llm_response_id"]).say(&event["llm_message"]["content"])
        }
        "MessageEvent" if event["source"] == "user" => draft.tell(&event["llm_message"]["content"]),
        "MessageEvent" => draft.inform(&event["llm_message"]["content"]),
        "ConversationStateUpdateEvent" if event["key"] == "stats" => {
            let metrics = &event["value"]["usage_to_metrics"];
            let own = if metrics["default"].is_null() { &metrics["agent"] } else { &metrics["default"] };
            draft.header.insert("metrics".to_owned(), own.clone());
            draft.header.insert("condenser_metrics".to_owned(), metrics["condenser"].clone());
        }
        _ => return false,
    }
    draft.is_of("openhands-sdk");
    true
}

/// It has a result, since it ran at least in part.
fn add_unknown_call(draft: &mut Draft) {
    draft.stay_in_turn();
    draft.call(&Value::Null, NOT_UNDERSTOOD, &Value::Null).reply = Some(Reply { text: String::new(), is_error: false });
}

pub fn finish(draft: &mut Draft) {
    let metrics = draft.header.get("metrics").cloned().unwrap_or_default();
    draft.stated = tokens(&metrics["accumulated_token_usage"]);
    draft.meter.stated_cost = measured(&metrics["accumulated_cost"]).or(draft.meter.stated_cost);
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
    } else if draft.turns.iter().all(|turn| turn.tokens.input.is_some()) {
        // The other requests, such as condensations, are no turns.
        for usage in usages {
            if draft.known_turn(&usage["response_id"]).is_none() {
                draft.spend(tokens(usage));
            }
        }
    }
    add_condenser(draft, usages);
    if draft.log.format == "openhands" {
        let setting = field(&draft.header, "metadata.llm_config.max_message_chars").and_then(Value::as_u64);
        let longest = setting.filter(|&it| it > 0).unwrap_or(LONGEST_RESULT) as usize;
        let replies = draft.turns.iter_mut().flat_map(|turn| &mut turn.calls).filter_map(|call| call.reply.as_mut());
        replies.for_each(|reply| cut_middle(&mut reply.text, longest));
    }
}

/// The SDK's condenser has counts of its own, which a harness may have merged into the agent's.
fn add_condenser(draft: &mut Draft, counted: &[Value]) {
    let metrics = draft.header.remove("condenser_metrics").unwrap_or_default();
    let counted: FxHashSet<_> = counted.iter().map(|usage| name(&usage["response_id"])).collect();
    let is_apart = |usage: &&Value| !counted.contains(name(&usage["response_id"]));
    let usages = items(&metrics["token_usages"]);
    if let Some(cost) = &mut draft.meter.stated_cost
        && usages.iter().all(|usage| is_apart(&usage))
    {
        *cost += measured(&metrics["accumulated_cost"]).unwrap_or(0.0);
    }
    for usage in usages.iter().filter(is_apart) {
        draft.spend(tokens(usage));
        if draft.stated.input.is_some() {
            draft.stated = sum(draft.stated, tokens(usage));
        }
    }
}

fn cut_middle(text: &mut String, longest: usize) {
    let count = text.chars().count();
    let offset = |characters: usize| text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at);
    if count > longest {
        text.replace_range(offset(longest / 2)..offset(count - longest / 2), "\n[cut]\n");
    }
}
