//! Harbor's Agent Trajectory Interchange Format. It unifies only the envelope, so each producer's traps are met here.

use serde_json::{Value, json};

use super::agents::{Agent, agent};
use super::code_mode::unwrap_scripts;
use super::draft::{Draft, NOT_UNDERSTOOD, items, name, text_of};
use super::messages::add_written_calls;
use super::roster::Link;
use super::subagents::adopt;
use super::usage::{count, plus, tokens};
use crate::analysis::trace::Tokens;
use crate::evaluation::dataset::amounts::measured;
use crate::evaluation::dataset::records::{field, word};

pub fn add(draft: &mut Draft, step: &Value) -> bool {
    if step["step_id"].is_null() || !step["source"].is_string() {
        return false;
    }
    draft.is_of("atif");
    draft.agent = agent(&word(&draft.header, "agent.name").unwrap_or_default());
    let extra = &step["extra"];
    match name(&step["source"]) {
        _ if step["is_copied_context"] == true => {
            let may_have_edited = step["source"] == "agent" || !step["observation"].is_null();
            draft.is_resumed |= may_have_edited && draft.turns.is_empty();
            return true;
        }
        // Pi's compactions and summaries are steps, but no turns.
        "agent"
            if matches!(
                name(&extra["pi_event_type"]),
                "compaction" | "branch_summary" | "tool_result_usage" | "usage"
            ) =>
        {
            draft.spend(tokens(&step["metrics"]));
            draft.meter.other_cost += measured(&step["metrics"]["cost_usd"]).unwrap_or(0.0);
        }
        "agent" => respond(draft, step),
        // Where subagents have no ids, their tasks tell how many there are.
        "user" if extra["is_sidechain"] == true && extra["agent_id"].is_null() => {
            draft.subagents.add(&step["step_id"].to_string())
        }
        "user" if extra["is_sidechain"] != true => draft.tell(&step["message"]),
        _ => {}
    }
    for reference in items(&step["observation"]["results"]).iter().flat_map(|it| items(&it["subagent_trajectory_ref"]))
    {
        let id = reference["trajectory_id"].as_str().map(str::to_owned);
        match reference["trajectory_path"].as_str() {
            Some(path) => draft.subagents.links.push(Link { path: path.to_owned(), id, is_continuation: false }),
            None => draft.subagents.named.extend(id),
        }
    }
    true
}

fn start_turn(draft: &mut Draft, step: &Value) {
    let counts = step_tokens(&step["metrics"], draft.agent);
    // Early conversions make a step of each content block, and repeat the response's usage in each.
    let may_be_block = draft.agent.has_block_rows && step["llm_call_count"].is_null() && counts.input.is_some();
    let repeats = |last: Tokens| (last.input, last.cached_input) == (counts.input, counts.cached_input);
    if !may_be_block || !draft.turns.last().is_some_and(|last| repeats(last.tokens)) {
        draft.new_turn().time = name(&step["timestamp"]).to_owned();
    }
    let turn = draft.open_turn();
    (turn.tokens, turn.cost_usd) = (counts, measured(&step["metrics"]["cost_usd"]));
}

fn respond(draft: &mut Draft, step: &Value) {
    let agent = draft.agent;
    if step["llm_call_count"] == 0 {
        draft.stay_in_turn()
    } else {
        start_turn(draft, step)
    }
    draft.open_turn().say(&step["message"]);
    if step["extra"]["is_sidechain"] == true {
        draft.open_turn().is_subagents = true;
        draft.has_subagent_turns = true;
        match step["extra"]["agent_id"].as_str() {
            Some(id) => draft.subagents.add(id),
            None if draft.subagents.read.is_empty() => draft.subagents.add(""),
            None => {}
        }
    }

    let calls = items(&step["tool_calls"]);
    // Terminus types all of a turn's commands into one terminal, and is shown one screen.
    let typed: String = calls.iter().filter_map(|call| call["arguments"]["keystrokes"].as_str()).collect();
    if !typed.is_empty() {
        draft.call(&Value::Null, "bash", &json!({"command": typed}));
    } else if calls.is_empty() && agent.writes_commands {
        add_written_calls(draft, &text_of(&step["message"]));
    }
    let has_result = items(&step["observation"]["results"]).iter().any(|result| !result["content"].is_null());
    if has_result && !agent.lists_all_calls && calls.is_empty() && draft.open_turn().calls.is_empty() {
        draft.call(&Value::Null, NOT_UNDERSTOOD, &Value::Null);
    }
    if typed.is_empty() {
        for call in calls {
            let folder = step["extra"]["cwd"].as_str().map(str::to_owned);
            draft.call(&call["tool_call_id"], name(&call["function_name"]), &call["arguments"]).folder = folder;
        }
    }
    for result in items(&step["observation"]["results"]) {
        let is_called = typed.is_empty() && calls.iter().any(|call| call["tool_call_id"] == result["source_call_id"]);
        let raw = &result["extra"]["tool_result_metadata"]["raw_tool_result"];
        let is_error = [
            &raw["is_error"],
            &result["extra"]["is_error"],
            &result["extra"]["tool_result_is_error"],
            &step["extra"]["tool_result_is_error"],
        ];
        let text =
            if raw["content"].is_null() { received(&result["content"], agent) } else { text_of(&raw["content"]) };
        draft.answer(
            if is_called { &result["source_call_id"] } else { &Value::Null },
            text,
            is_error.contains(&&json!(true)) || result["extra"]["error"].is_string(),
        );
    }
}

/// Harbor appends to Claude Code's results copies that the model never received.
fn received(content: &Value, agent: Agent) -> String {
    let mut text = text_of(content);
    let copies = ["\n\n[metadata] ", "\n\n[stdout]\n", "\n\n[stderr]\n"].iter().filter_map(|mark| text.find(mark));
    if agent.has_block_rows
        && let Some(end) = copies.min()
    {
        text.truncate(end);
    }
    text
}

fn step_tokens(metrics: &Value, agent: Agent) -> Tokens {
    let (mut counts, extra) = (tokens(metrics), &metrics["extra"]);
    let writes = &extra["cache_creation_input_tokens"];
    // A prompt is never smaller than its cache reads and writes together, unless the writes were left out of it.
    if agent.has_block_rows && counts.input < plus(counts.cached_input, &[writes]) {
        counts.input = plus(counts.input, &[writes]);
    }
    if agent.counts_apart {
        counts.input = plus(counts.input, &[&extra["cache_write_tokens"]]);
        counts.output = plus(counts.output, &[&extra["reasoning_tokens"]]);
    }
    counts
}

pub fn finish(draft: &mut Draft) {
    let agent = draft.agent;
    unwrap_scripts(draft);
    let subagents = draft.header.remove("subagent_trajectories").unwrap_or_default();
    let header = |path: &str| field(&draft.header, path).cloned().unwrap_or_default();
    let [totals, folder, folders, continuation] =
        ["final_metrics", "agent.extra.cwd", "agent.extra.cwds", "continued_trajectory_ref"].map(header);
    [&folder, &folders[0]].into_iter().for_each(|folder| draft.start_in(folder));
    draft.meter.stated_cost = measured(&totals["total_cost_usd"]);
    if agent.has_block_rows {
        forget_placeholders(draft);
    } else if !agent.counts_apart {
        // Where counts stand apart, the totals leave them out.
        let total = |name: &str| count(&totals[format!("total_{name}_tokens")]);
        draft.stated = Tokens { input: total("prompt"), cached_input: total("cached"), output: total("completion") };
    }
    if agent.ends_responses_by_counts && draft.turns.iter().all(|turn| turn.tokens.input.is_none()) {
        draft.warn(NO_BOUNDARIES);
    }
    let later = continuation.as_str().map(|path| Link { path: path.to_owned(), id: None, is_continuation: true });
    draft.subagents.links.extend(later);
    for subagent in items(&subagents) {
        let mut part = Draft::default();
        part.header = subagent.as_object().cloned().unwrap_or_default();
        let steps = part.header.remove("steps").unwrap_or_default();
        items(&steps).iter().for_each(|step| _ = add(&mut part, step));
        finish(&mut part);
        let key = json!([draft.header.get("trajectory_id"), subagent["steps"][0], draft.turns.len()]).to_string();
        adopt(draft, part, Some(key));
    }
}

pub const NO_BOUNDARIES: &str = "the log does not mark where a response ends, so each call counts as a turn";

/// Some versions of Claude Code log the output's count from before the response was written. A real response with a
/// call has dozens of tokens.
fn forget_placeholders(draft: &mut Draft) {
    let calling: Vec<_> = draft.turns.iter().filter(|turn| !turn.calls.is_empty()).collect();
    if 2 * calling.iter().filter(|turn| turn.tokens.output < Some(10)).count() > calling.len() {
        draft.turns.iter_mut().for_each(|turn| turn.tokens.output = None);
    }
}
