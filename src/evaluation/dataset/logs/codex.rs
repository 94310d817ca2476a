//! Codex's rollout files, and the output of `codex exec --json`.

use serde_json::{Value, json};

use super::atif::NO_BOUNDARIES;
use super::draft::{Draft, items, name, text_of};
use super::usage::{sum, tokens};
use crate::analysis::trace::Tokens;

pub fn add_rollout_row(draft: &mut Draft, row: &Value) -> bool {
    let payload = &row["payload"];
    let is_copy = row["ordinal"].as_u64().zip(draft.first_own_row).is_some_and(|(ordinal, first)| ordinal < first);
    match name(&row["type"]) {
        _ if !payload.is_object() => return false,
        _ if is_copy && payload["info"].is_object() => draft.stated = tokens(&payload["info"]["total_token_usage"]),
        _ if is_copy => {}
        "session_meta" => start_thread(draft, payload),
        "turn_context" => draft.start_in(&payload["cwd"]),
        "response_item" => add_item(draft, payload),
        "event_msg" if payload["type"] == "token_count" => close_turn(draft, &payload["info"]),
        "event_msg" | "compacted" => {}
        _ => return false,
    }
    if let Some(turn) = draft.turns.last_mut().filter(|turn| turn.time.is_empty()) {
        turn.time = name(&row["timestamp"]).to_owned();
    }
    draft.is_of("codex-rollout");
    true
}

/// A fork starts with its own first row, which a copy of its parent's rows follows.
fn start_thread(draft: &mut Draft, meta: &Value) {
    let (is_new, is_fork) = (!draft.has_met(&meta["id"]), meta["forked_from_id"].is_string());
    draft.start_in(&meta["cwd"]);
    if draft.session.is_none() {
        draft.session = meta["id"].as_str().map(str::to_owned);
        draft.first_own_row = meta["subagent_history_start_ordinal"].as_u64();
        draft.is_fork = is_fork && draft.first_own_row.is_none();
    } else if is_new && draft.first_own_row.is_none() {
        // Older versions mark a fork only by the copy. The running total starts again in any case.
        draft.is_fork = is_fork || draft.turns.is_empty();
        (draft.stated, draft.is_turn_closed) = (Tokens::default(), true);
    }
}

fn add_item(draft: &mut Draft, item: &Value) {
    let kind = name(&item["type"]);
    if kind.ends_with("_output") {
        let output = if item["output"].is_object() { &item["output"]["content"] } else { &item["output"] };
        return draft.answer(&item["call_id"], text_of(output), false);
    }
    if kind == "message" && item["role"] != "assistant" {
        return if item["role"] == "user" {
            draft.tell(&item["content"])
        };
    }
    // In a log without counts of tokens, only the results show that a response has ended.
    let is_answered = draft.turns.last().is_some_and(|turn| turn.calls.iter().any(|call| call.reply.is_some()));
    draft.is_turn_closed |= is_answered && draft.stated.input.is_none();
    match kind {
        "function_call" => _ = draft.call(&item["call_id"], name(&item["name"]), &item["arguments"]),
        "custom_tool_call" => _ = draft.call(&item["call_id"], name(&item["name"]), &item["input"]),
        "local_shell_call" => _ = draft.call(&item["call_id"], "shell", &item["action"]),
        "message" => draft.open_turn().say(&item["content"]),
        "reasoning" => _ = draft.open_turn(),
        "web_search_call" => _ = draft.call(&Value::Null, kind, &Value::Null),
        _ => {}
    }
}

/// An event whose total has not moved repeats the one before it.
fn close_turn(draft: &mut Draft, info: &Value) {
    let total = tokens(&info["total_token_usage"]);
    if total.input.is_none() || total == draft.stated {
        return;
    }
    let id = info["total_token_usage"].to_string();
    let is_copy = draft.is_fork && draft.known_turn(&id.as_str().into()).is_some();
    if !is_copy {
        draft.open_turn().tokens = tokens(&info["last_token_usage"]);
        draft.name_turn(id);
    } else if !draft.is_turn_closed {
        draft.turns.pop();
    }
    (draft.stated, draft.is_turn_closed) = (total, true);
}

pub fn add_exec_row(draft: &mut Draft, row: &Value) -> bool {
    let item = &row["item"];
    match (name(&row["type"]), name(&item["type"])) {
        ("item.completed", "command_execution") => {
            draft.new_turn();
            draft.call(&Value::Null, "shell", &json!({"command": item["command"]}));
            draft.answer(&Value::Null, text_of(&item["aggregated_output"]), item["exit_code"] != 0);
        }
        // The log names the files of a change, and has no diff.
        ("item.completed", "file_change") => {
            draft.new_turn();
            for change in items(&item["changes"]) {
                draft.call(&Value::Null, "edit", &json!({"path": change["path"]}));
                draft.answer(&Value::Null, String::new(), item["status"] == "failed");
            }
        }
        ("item.completed", "collab_tool_call") if item["tool"] == "spawn_agent" => {
            draft.new_turn();
            draft.call(&Value::Null, "spawn_agent", &Value::Null);
        }
        ("item.completed", "mcp_tool_call") => {
            draft.new_turn();
            let tool = format!("mcp__{}__{}", name(&item["server"]), name(&item["tool"]));
            draft.call(&Value::Null, &tool, &item["arguments"]);
            draft.answer(&Value::Null, text_of(&item["result"]["content"]), item["status"] == "failed");
        }
        ("item.completed", "agent_message") => draft.new_turn().say(&item["text"]),
        ("item.completed", kind @ ("collab_tool_call" | "web_search")) => {
            draft.new_turn();
            draft.call(&Value::Null, if kind == "web_search" { kind } else { "wait_agent" }, &Value::Null);
        }
        ("thread.started", _) if row["thread_id"].as_str() != draft.session.as_deref() => {
            draft.session = row["thread_id"].as_str().map(str::to_owned);
            draft.spent = draft.stated;
        }
        ("turn.started", _) => draft.open_prompts += 1,
        // The usage is its thread's running total, so only that of earlier threads is added.
        ("turn.completed", _) => draft.stated = sum(draft.spent, tokens(&row["usage"])),
        ("thread.started" | "item.started" | "item.updated" | "item.completed", _) => {}
        _ => return false,
    }
    draft.is_of("codex-exec");
    draft.warn(NO_BOUNDARIES);
    true
}
