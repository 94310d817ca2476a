//! What a log holds twice counts once, and no subagent is lost.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::trace::{claude_rows, project, trace};
use crate::trace_formats::{assert_reads, assert_replays, assert_warns, atif, claude_session, totals};

/// Traces the first of the files.
fn trace_files(files: &[(&str, String)]) -> Value {
    let project = project();
    files.iter().for_each(|(path, text)| project.write(path, text));
    project.command(&format!("trace {} --repo repo --reference reference.patch --json", files[0].0)).json()
}

fn counts(traced: &Value) -> Value {
    json!([traced["turns"], traced["tokens"]["input"], traced["patch"]])
}

/// The rows of a subagent, whose responses have ids of their own.
fn of_subagent(rows: Vec<Value>, id: &str) -> String {
    let mark = |mut row: Value| {
        (row["isSidechain"], row["agentId"]) = (json!(true), json!(id));
        row
    };
    (0..3).fold(lines(rows.into_iter().map(mark)), |text, n| text.replace(&format!("\"c{n}"), &format!("\"{id}c{n}")))
}

fn starts(tools: &[&str]) -> String {
    lines(claude_rows(&Vec::from_iter(tools.iter().map(|tool| (*tool, json!({}), "Started.".to_owned())))))
}

#[test]
fn rows_that_are_written_again() {
    let mut rows = claude_session();
    assert_replays(&assert_reads(lines([rows.clone(), rows.clone()].concat()), "claude-session", totals()));
    rows.iter_mut().enumerate().for_each(|(number, row)| row["uuid"] = json!(number.to_string()));
    assert_replays(&assert_reads(lines([rows.clone(), rows].concat()), "claude-session", totals()));

    let response = json!({"id": "a", "type": "gemini", "tokens": {"input": 100, "output": 20}});
    let again = json!({"$set": {"messages": [{"id": "b", "type": "gemini", "content": "Done."}]}});
    assert_eq!(counts(&trace(lines([response, again]))), json!([1, 100, "replayed"]));
}

#[test]
fn an_aside_repeats_its_session() {
    let aside = of_subagent(claude_session(), "");
    let traced =
        trace_files(&[("s.jsonl", lines(claude_session())), ("s/subagents/agent-aside_question-1.jsonl", aside)]);
    assert_eq!(counts(&traced), json!([3, 300, "replayed"]));
}

#[test]
fn running_totals() {
    let mut rows = Vec::new();
    for (thread, input) in [("a", 100), ("a", 250), ("b", 40)] {
        rows.push(json!({"type": "thread.started", "thread_id": thread}));
        rows.push(json!({"type": "item.completed", "item": {"type": "agent_message"}}));
        rows.push(json!({"type": "turn.completed", "usage": {"input_tokens": input}}));
    }
    assert_eq!(trace(lines(rows))["tokens"]["input"], 290);

    let mut rows = claude_session();
    rows[0]["parent_tool_use_id"] = json!("t");
    rows.extend([70, 90].map(|it| json!({"type": "result", "usage": {}, "modelUsage": {"m": {"outputTokens": it}}})));
    rows.iter_mut().for_each(|row| row["session_id"] = json!("s"));
    assert_eq!(trace(lines(rows))["tokens"]["output"], 90);
}

#[test]
fn forks_of_codex_and_their_own_subagents() {
    let row = |kind: &str, payload: Value| json!({"type": kind, "payload": payload});
    let turn = |id: &str, tool: &str, total: u64| {
        let info = json!({"total_token_usage": {"input_tokens": total}, "last_token_usage": {"input_tokens": 100}});
        vec![
            row("response_item", json!({"type": "function_call", "call_id": id, "name": tool, "arguments": "{}"})),
            row("response_item", json!({"type": "function_call_output", "call_id": id, "output": "Done."})),
            row("event_msg", json!({"type": "token_count", "info": info})),
        ]
    };
    let child = |id: &str, parent: &str| {
        let source = json!({"subagent": {"thread_spawn": {"parent_thread_id": parent}}});
        vec![row("session_meta", json!({"id": id, "forked_from_id": parent, "source": source}))]
    };
    let top = [vec![row("session_meta", json!({"id": "top"}))], turn("a", "spawn_agent", 100)].concat();
    let middle = [child("middle", "top"), top.clone(), turn("b", "spawn_agent", 200)].concat();
    let mut last = [child("last", "middle"), turn("x", "list_dir", 150), turn("c", "list_dir", 250)].concat();
    last[0]["payload"]["subagent_history_start_ordinal"] = json!(4);
    last.iter_mut().enumerate().for_each(|(ordinal, row)| row["ordinal"] = json!(ordinal));
    let files = [("top.jsonl", lines(top)), ("middle.jsonl", lines(middle)), ("last.jsonl", lines(last))];
    assert_eq!(counts(&trace_files(&files)), json!([3, 300, "replayed"]));
    assert_eq!(counts(&trace_files(&files[..2])), json!([2, 200, "unknown"]));
}

#[test]
fn nested_subagents_count_once_in_harbors_format() {
    let (mut top, mut middle) = (atif(), atif());
    middle["trajectory_id"] = json!("middle");
    middle["subagent_trajectories"] = json!([atif()]);
    top["subagent_trajectories"] = json!([middle]);
    top["steps"][0]["observation"]["results"][0]["subagent_trajectory_ref"] =
        json!([{"trajectory_path": "middle.json"}]);
    assert_eq!(trace_files(&[("top.json", top.to_string()), ("middle.json", middle.to_string())])["turns"], 9);
}

#[test]
fn one_missing_subagent_makes_the_patch_unknown() {
    let worker = of_subagent(claude_session(), "w");
    let in_workflow = ("s/subagents/workflows/r/agent-w.jsonl", worker.clone());
    assert_replays(&trace_files(&[("s.jsonl", starts(&["Workflow"])), in_workflow.clone()]));

    let journal = lines(["w", "lost"].map(|id| json!({"type": "started", "agentId": id})));
    let spawn = json!({"type": "item.completed", "item": {"type": "collab_tool_call", "tool": "spawn_agent"}});
    for files in [
        vec![("s.jsonl", starts(&["Agent", "Agent"])), ("s/subagents/agent-w.jsonl", worker.clone())],
        vec![("s.jsonl", starts(&["Agent"])), ("s/subagents/agent-aside_question-1.jsonl", worker)],
        vec![("s.jsonl", starts(&["Workflow"])), in_workflow, ("s/subagents/workflows/r/journal.jsonl", journal)],
        vec![("s.jsonl", lines([spawn]))],
    ] {
        let traced = trace_files(&files);
        assert_eq!(traced["patch"], "unknown");
        assert_warns(&traced, "subagent");
    }
}

#[test]
fn threads_of_codex_in_one_file() {
    let meta = |id: &str, parent: Value| {
        vec![json!({"type": "session_meta", "payload": {"id": id, "forked_from_id": parent}})]
    };
    let turn = |total: u64| {
        let info = json!({"total_token_usage": {"input_tokens": total}, "last_token_usage": {"input_tokens": 100}});
        vec![
            json!({"type": "response_item", "payload": {"type": "message", "role": "assistant"}}),
            json!({"type": "event_msg", "payload": {"type": "token_count", "info": info}}),
        ]
    };
    let first = [meta("a", Value::Null), turn(100)].concat();
    let forked = [first.clone(), meta("b", json!("a")), first.clone(), turn(200)];
    assert_eq!(counts(&trace(lines(forked.concat()))), json!([2, 200, "replayed"]));
    let started_anew = [first, meta("b", Value::Null), turn(100)];
    assert_eq!(counts(&trace(lines(started_anew.concat()))), json!([2, 200, "replayed"]));
}
