//! One small run in each format of log.
//!
//! In each, the agent reads `rate` in its first turn, edits it in the second, and runs the tests in the third.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::trace::{NEW, OLD, PATH, SED, claude_rows, mini, phases, seen, shown, trace};

const READ: &str = "sed -n 4,6p shop/tax.py";
pub const TEST: &str = "pytest -q";
const PASSED: &str = "1 passed in 0.01s";

/// Each command with its output.
pub fn commands() -> [(&'static str, String); 3] {
    [(READ, shown(4, 6, "")), (SED, String::new()), (TEST, PASSED.to_owned())]
}

/// Every turn has a prompt of 100 tokens, of which 60 were cached, and an output of 20.
pub fn totals() -> Value {
    json!({"input": 300, "cached_input": 180, "output": 60})
}

fn no_totals() -> Value {
    json!({"input": null, "cached_input": null, "output": null})
}

fn openai_usage() -> Value {
    json!({"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens": 20})
}

#[track_caller]
pub fn assert_reads(log: impl AsRef<[u8]>, format: &str, tokens: Value) -> Value {
    let traced = trace(log);
    let found = json!([traced["format"], traced["turns"], traced["tokens"], phases(&traced), seen(&traced)]);
    assert_eq!(found, json!([format, 3, tokens, "localize edit verify", {"shop/tax.py": [[4, 6]]}]));
    traced
}

#[track_caller]
pub fn assert_replays(traced: &Value) {
    let found = json!([traced["patch"], traced["score"]["function"]["hit"]]);
    assert_eq!(found, json!(["replayed", ["shop/tax.py::rate"]]), "{}", traced["warnings"]);
}

#[track_caller]
pub fn assert_warns(traced: &Value, text: &str) {
    assert!(traced["warnings"].to_string().contains(text), "{}", traced["warnings"]);
}

/// The entries that `of` makes of each command, given its call's id.
pub fn entries<const N: usize>(of: impl Fn(String, &str, &str) -> [Value; N]) -> Vec<Value> {
    (1..).zip(commands()).flat_map(|(number, (command, output))| of(format!("c{number}"), command, &output)).collect()
}

pub fn atif() -> Value {
    let steps = entries(|id, command, output| {
        [json!({
            "step_id": 1, "source": "agent", "message": "",
            "tool_calls": [{"tool_call_id": id, "function_name": "bash", "arguments": {"command": command}}],
            "observation": {"results": [{"source_call_id": id, "content": output}]},
            "metrics": {"prompt_tokens": 100, "cached_tokens": 60, "completion_tokens": 20},
        })]
    });
    json!({"schema_version": "ATIF-v1.7", "agent": {"name": "own"}, "steps": steps})
}

#[test]
fn harbors_format() {
    let traced = assert_reads(atif().to_string(), "atif", totals());
    assert_replays(&traced);
    assert_eq!(
        traced["phases"]["edit"],
        json!({"turns": 1, "uncached_input": 40, "output": 20, "repair": {"turns": 0, "uncached_input": 0, "output": 0}})
    );
    assert_eq!(traced["warnings"], json!([]));
}

#[test]
fn totals_are_the_sum_of_the_turns_whatever_the_log_states() {
    for stated in [250, 999] {
        let mut log = atif();
        log["final_metrics"] = json!({"total_prompt_tokens": stated});
        assert_warns(&assert_reads(log.to_string(), "atif", totals()), &format!("states {stated} input tokens"));
    }
}

#[test]
fn the_copy_that_harbor_appends_was_never_seen() {
    let mut log = atif();
    log["agent"]["name"] = json!("claude-code");
    log["steps"][0]["observation"]["results"][0]["content"] =
        json!(format!("{}\n\n[metadata] \n{}", shown(4, 6, ""), shown(9, 11, "")));
    assert_eq!(seen(&trace(log.to_string())), json!({"shop/tax.py": [[4, 6]]}));
}

#[test]
fn mini_swe_agent() {
    let [read, edit, test] = commands();
    assert_replays(&assert_reads(mini(&[read, edit, test]).to_string(), "mini-v1", totals()));

    let messages = entries(|id, command, output| {
        let extra =
            json!({"actions": [{"command": command, "tool_call_id": id}], "response": {"usage": openai_usage()}});
        let unsent = json!({"returncode": 0, "raw_output": shown(1, 11, "")});
        [
            json!({"role": "assistant", "content": "", "extra": extra}),
            json!({"role": "tool", "tool_call_id": id, "content": output, "extra": unsent}),
        ]
    });
    let log = json!({"messages": messages, "trajectory_format": "mini-swe-agent-1.1"});
    assert_replays(&assert_reads(log.to_string(), "mini-v2", totals()));
}

#[test]
fn swe_agent() {
    let step = |action: &str, observation: &str| json!({"action": action, "observation": observation, "state": {"working_dir": "/testbed"}});
    let steps = [
        step(&format!("str_replace_editor view {PATH} --view_range 4 6"), &shown(4, 6, "\t").replace('\n', "\r\n")),
        step(&format!("str_replace_editor str_replace {PATH} --old_str '{OLD}' --new_str '{NEW}'"), "Edited."),
        step(TEST, PASSED),
    ];
    let log = json!({"trajectory": steps, "info": {"model_stats": {"tokens_sent": 300, "tokens_received": 60}}});
    let traced = assert_reads(log.to_string(), "swe-agent", json!({"input": 300, "cached_input": null, "output": 60}));
    assert_replays(&traced);
    assert_eq!(
        traced["phases"]["edit"],
        json!({"turns": 1, "uncached_input": null, "output": null, "repair": {"turns": 0, "uncached_input": null, "output": null}})
    );
}

#[test]
fn openhands() {
    let history = entries(|id, command, output| {
        let call = json!({"model_response": {"id": id, "usage": openai_usage()}});
        [
            json!({"id": id, "source": "agent", "action": "run", "args": {"command": command}, "tool_call_metadata": call}),
            json!({"cause": id, "source": "agent", "observation": "run", "content": output, "tool_call_metadata": call}),
        ]
    });
    assert_replays(&assert_reads(json!({"history": history}).to_string(), "openhands", totals()));

    let history = entries(|id, command, output| {
        [
            json!({
                "kind": "ActionEvent", "llm_response_id": id, "tool_call_id": id, "tool_name": "terminal",
                "action": {"command": command},
            }),
            json!({"kind": "ObservationEvent", "tool_call_id": id, "observation": {"content": [{"text": output}]}}),
        ]
    });
    let usages = entries(|id, _, _| {
        [json!({"response_id": id, "prompt_tokens": 100, "cache_read_tokens": 60, "completion_tokens": 20})]
    });
    let log = json!({"history": history, "metrics": {"token_usages": usages}});
    assert_replays(&assert_reads(log.to_string(), "openhands-sdk", totals()));
}

pub fn claude_session() -> Vec<Value> {
    claude_rows(&[
        ("Read", json!({"file_path": PATH, "offset": 4, "limit": 3}), shown(4, 6, "→")),
        ("Edit", json!({"file_path": PATH, "old_string": OLD, "new_string": NEW}), "Updated.".to_owned()),
        ("Bash", json!({"command": TEST}), PASSED.to_owned()),
    ])
}

#[test]
fn claude_code() {
    assert_replays(&assert_reads(lines(claude_session()), "claude-session", totals()));

    let mut rows = claude_session();
    rows.swap(1, 2);
    assert_reads(lines(rows), "claude-session", totals());

    // The stream's counts of output are placeholders, and only its last row has the true one.
    let mut rows = claude_session();
    rows.push(json!({"type": "result", "usage": {"output_tokens": 611}}));
    rows.iter_mut().for_each(|row| row["session_id"] = json!("s"));
    let tokens = json!({"input": 300, "cached_input": 180, "output": 611});
    assert_replays(&assert_reads(lines(rows), "claude-stream", tokens));
}

#[test]
fn codex() {
    let usage = |turns: u64| json!({"input_tokens": 100 * turns, "cached_input_tokens": 60 * turns, "output_tokens": 20 * turns});
    let patch = format!("*** Begin Patch\n*** Update File: shop/tax.py\n@@\n-    {OLD}\n+    {NEW}\n*** End Patch\n");
    let rows = entries(|id, command, output| {
        let call = if command == SED {
            json!({"type": "custom_tool_call", "call_id": id, "name": "apply_patch", "input": patch})
        } else {
            let arguments = json!({"cmd": command}).to_string();
            json!({"type": "function_call", "call_id": id, "name": "exec_command", "arguments": arguments})
        };
        let output = format!("Process exited with code 0\nOutput:\n{output}");
        let info = json!({"last_token_usage": usage(1), "total_token_usage": usage(id[1..].parse().unwrap())});
        let count = json!({"type": "event_msg", "payload": {"type": "token_count", "info": info}});
        [
            json!({"type": "response_item", "payload": call}),
            json!({"type": "response_item", "payload": {"type": "function_call_output", "call_id": id, "output": output}}),
            count.clone(),
            count,
        ]
    });
    assert_replays(&assert_reads(lines(rows), "codex-rollout", totals()));

    let mut rows = entries(|_, command, output| {
        let item = if command == SED {
            json!({"type": "file_change", "changes": [{"path": PATH, "kind": "update"}]})
        } else {
            let command = format!("/bin/bash -lc '{command}'");
            json!({"type": "command_execution", "command": command, "aggregated_output": output, "exit_code": 0})
        };
        [json!({"type": "item.completed", "item": item})]
    });
    rows.push(json!({"type": "turn.completed", "usage": usage(3)}));
    let traced = assert_reads(lines(rows), "codex-exec", totals());
    assert_eq!(traced["patch"], "unknown");
    assert_warns(&traced, "each call counts as a turn");
}

#[test]
fn opencode() {
    let tokens = json!({"input": 30, "output": 15, "reasoning": 5, "cache": {"read": 60, "write": 10}});
    let parts = entries(|id, command, output| {
        let state = json!({"status": "completed", "input": {"command": command}, "output": output});
        [
            json!({"type": "step-start"}),
            json!({"type": "tool", "tool": "bash", "callID": id, "state": state}),
            json!({"type": "step-finish", "tokens": tokens}),
        ]
    });
    let rows = parts.iter().map(|part| json!({"sessionID": "s", "part": part}));
    assert_replays(&assert_reads(lines(rows), "opencode", totals()));
    let messages: Vec<_> =
        parts.chunks(3).map(|parts| json!({"info": {"role": "assistant", "tokens": tokens}, "parts": parts})).collect();
    assert_reads(json!({"info": {"id": "s"}, "messages": messages}).to_string(), "opencode", totals());
}

#[test]
fn gemini_cli() {
    let messages = entries(|id, command, output| {
        let call = json!({
            "id": id, "name": "run_shell_command", "args": {"command": command}, "status": "success",
            "result": [{"functionResponse": {"response": {"output": format!("Output: {output}")}}}],
        });
        let tokens = json!({"input": 100, "cached": 60, "output": 15, "thoughts": 5});
        [json!({"id": id, "type": "gemini", "tokens": tokens, "toolCalls": [call]})]
    });
    let log = json!({"sessionId": "s", "messages": messages});
    assert_replays(&assert_reads(log.to_string(), "gemini-session", totals()));
    // As rows, a message is written again each time that it grows.
    let rows = messages.iter().flat_map(|whole| [json!({"id": whole["id"], "type": "gemini"}), whole.clone()]);
    assert_reads(lines(rows), "gemini-session", totals());

    let mut rows = entries(|id, command, output| {
        [
            json!({"type": "tool_use", "tool_id": id, "tool_name": "run_shell_command", "parameters": {"command": command}}),
            json!({"type": "tool_result", "tool_id": id, "status": "success", "output": output}),
        ]
    });
    rows.push(json!({"type": "result", "stats": {"input_tokens": 300, "cached": 180, "output_tokens": 60}}));
    assert_warns(&assert_reads(lines(rows), "gemini-stream", totals()), "the model may have seen more");
}

#[test]
fn lists_of_messages_and_rows_that_hold_them() {
    let openai = json!(entries(|id, command, output| {
        let function = json!({"name": "execute_bash", "arguments": json!({"command": command}).to_string()});
        [
            json!({"role": "assistant", "tool_calls": [{"id": id, "function": function}]}),
            json!({"role": "tool", "tool_call_id": id, "content": output}),
        ]
    }));
    let anthropic = json!(entries(|id, command, output| {
        let call = json!({"type": "tool_use", "id": id, "name": "bash", "input": {"command": command}});
        [
            json!({"role": "assistant", "content": [call]}),
            json!({"role": "user", "content": [{"type": "tool_result", "tool_use_id": id, "content": output}]}),
        ]
    }));
    let row = json!({"trajectory_id": "t1", "messages": openai.to_string()});
    for log in [openai, anthropic, row] {
        assert_replays(&assert_reads(log.to_string(), "messages", no_totals()));
    }
}
