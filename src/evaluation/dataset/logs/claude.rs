//! Claude Code's session files, and its `stream-json` output. Both have a row for each content block.

use serde_json::{Value, json};

use super::draft::{Draft, items, name};
use super::messages::{add_results, add_tool_uses};
use super::usage::{count, plus, tokens};
use crate::analysis::trace::{Tokens, sum_known};
use crate::evaluation::dataset::amounts::measured;
use crate::evaluation::model::Effort;

pub fn add(draft: &mut Draft, row: &Value) -> bool {
    let (message, is_stream) = (&row["message"], row["session_id"].is_string());
    let is_subagent = row["isSidechain"] == true || row["parent_tool_use_id"].is_string();
    let subagent = row["agentId"].as_str().or(row["parent_tool_use_id"].as_str());
    // Other agents have rows of these types too, with other fields.
    let is_response = message.get("content").is_some() && (message["id"].is_string() || message["usage"].is_object());
    match name(&row["type"]) {
        "assistant" if message["model"] == "<synthetic>" => {}
        // A compaction writes rows again.
        "assistant" | "user" if message.is_object() && draft.has_met(&row["uuid"]) => {}
        "assistant" if is_response => {
            draft.has_subagent_turns |= is_subagent;
            draft.is_fork |= is_subagent;
            if is_subagent && (subagent.is_some() || draft.subagents.read.is_empty()) {
                draft.subagents.add(subagent.unwrap_or_default());
            }
            let counts = tokens(&message["usage"]);
            // Until a response has its reason to stop, the count of its output is a placeholder.
            let is_final = !is_stream && message.get("stop_reason") != Some(&Value::Null);
            let turn = draft.turn(&message["id"]);
            let output = if is_final { counts.output.or(turn.tokens.output) } else { turn.tokens.output };
            turn.tokens = Tokens { output, ..counts };
            turn.cost_usd = measured(&row["costUSD"]).or(turn.cost_usd);
            turn.is_subagents = is_subagent;
            turn.say(&message["content"]);
            if turn.time.is_empty() {
                turn.time = name(&row["timestamp"]).to_owned();
            }
            // A block may stand in several rows of its response.
            let is_new = |block: &&Value| block["id"].is_null() || !draft.has_met(&json!([message["id"], block["id"]]));
            let blocks: Vec<_> = items(&message["content"]).iter().filter(is_new).collect();
            add_tool_uses(draft, blocks, &row["cwd"]);
        }
        "user" if message.get("content").is_some() => {
            let content = &message["content"];
            let is_harness = ["isMeta", "isCompactSummary", "isSynthetic"].iter().any(|flag| row[flag] == true);
            if add_results(draft, content) {
                draft.subagents.named.extend(row["toolUseResult"]["agentId"].as_str().map(str::to_owned));
            } else if is_subagent || is_harness {
                draft.inform(content);
                // Where subagents have no ids, their tasks tell how many there are.
                if is_subagent && subagent.is_none() && row["parentUuid"].is_null() {
                    draft.subagents.add(name(&row["uuid"]));
                }
            } else {
                draft.tell(content);
            }
        }
        // A prompt that was typed while the model worked.
        "attachment" if row["attachment"]["commandMode"] == "prompt" && !is_subagent => {
            if !draft.has_met(&row["uuid"]) {
                draft.tell(&row["attachment"]["prompt"]);
            }
        }
        // A row of a workflow's journal.
        "started" if row["agentId"].is_string() => draft.subagents.named.extend(subagent.map(str::to_owned)),
        "system" if row["subtype"] == "init" => {}
        "result" if row["usage"].is_object() => {
            if !draft.has_met(&row["uuid"]) {
                add_totals(draft, row);
            }
        }
        _ => return false,
    }
    draft.start_in(&row["cwd"]);
    draft.is_of(if is_stream { "claude-stream" } else { "claude-session" });
    true
}

/// A result ends the work on one prompt. Its time is that of this work, and its cost a running total.
fn add_totals(draft: &mut Draft, row: &Value) {
    draft.stated.output = output(draft, row);
    let meter = &mut draft.meter;
    meter.stated_turns = Some(draft.turns.len());
    if let Some(total) = measured(&row["total_cost_usd"]) {
        meter.follow_total(total, name(&row["session_id"]));
    }
    if let Some(milliseconds) = measured(&row["duration_ms"]) {
        *meter.stated_seconds.get_or_insert(0.0) += milliseconds / 1000.0;
    }
}

/// The result alone, as `--output-format json` prints it. Its `num_turns` counts tool results, and is not our turns.
pub fn effort_of_result(row: &Value) -> Option<Effort> {
    if row["type"] != "result" || !row["usage"].is_object() {
        return None;
    }
    // `usage` leaves out subagents and compactions.
    let of_model = |model: &Value| Tokens {
        input: plus(
            count(&model["inputTokens"]),
            &[&model["cacheReadInputTokens"], &model["cacheCreationInputTokens"]],
        ),
        cached_input: None,
        output: count(&model["outputTokens"]),
    };
    let models = row["modelUsage"].as_object().filter(|models| !models.is_empty());
    let counts = models.map_or_else(|| tokens(&row["usage"]), |models| Tokens::total(models.values().map(of_model)));
    Some(Effort {
        turns: None,
        minutes: measured(&row["duration_ms"]).map(|milliseconds| milliseconds / 60_000.0),
        input_tokens: measured(&counts.input.into()),
        output_tokens: measured(&counts.output.into()),
        cost_usd: measured(&row["total_cost_usd"]),
    })
}

/// The output so far. `usage` covers the main agent since the last result, and `modelUsage` everything from the start.
fn output(draft: &Draft, row: &Value) -> Option<u64> {
    match row["modelUsage"].as_object() {
        Some(models) if draft.has_subagent_turns => {
            sum_known(models.values().map(|model| count(&model["outputTokens"])))
        }
        _ => plus(count(&row["usage"]["output_tokens"]), &[&draft.stated.output.into()]),
    }
}
