//! Pi, code mode, and what differs between the agents that share a format.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::trace::{NEW, OLD, PATH, SED, phases, project, seen, shown, trace};
use crate::trace_formats::{assert_reads, assert_replays, assert_warns, atif, entries, totals};

fn pi_messages() -> Vec<Value> {
    let usage = json!({"input": 30, "cacheRead": 60, "cacheWrite": "10", "output": 20.0, "reasoning": 5});
    entries(|id, command, output| {
        let call = json!({"type": "toolCall", "id": id, "name": "bash", "arguments": {"command": command}});
        [
            json!({"role": "assistant", "content": [call], "usage": usage, "stopReason": "toolUse"}),
            json!({"role": "toolResult", "toolCallId": id, "content": [{"type": "text", "text": output}]}),
        ]
    })
}

fn pi_header() -> Value {
    json!({"type": "session", "version": 3, "id": "s", "cwd": "/testbed"})
}

fn pi_session(messages: &[Value]) -> Vec<Value> {
    let row = |(id, message): (usize, &Value)| json!({"type": "message", "id": id.to_string(), "timestamp": "t", "message": message});
    [pi_header()].into_iter().chain(messages.iter().enumerate().map(row)).collect()
}

#[test]
fn pis_session_and_stream() {
    let messages = pi_messages();
    assert_replays(&assert_reads(lines(pi_session(&messages)), "pi-session", totals()));

    let mut rows = vec![pi_header()];
    for message in &messages {
        rows.extend(["message_start", "message_end", "turn_end"].map(|kind| json!({"type": kind, "message": message})));
    }
    rows.push(json!({"type": "agent_end", "messages": messages}));
    assert_replays(&assert_reads(lines(rows), "pi-stream", totals()));
}

#[test]
fn a_compaction_costs_tokens_and_is_no_turn() {
    let tokens = json!({"input": 1300, "cached_input": 180, "output": 67});
    let mut rows = pi_session(&pi_messages());
    rows.push(json!({"type": "compaction", "id": "k", "usage": {"input": 1000, "output": 7}}));
    assert_reads(lines(rows), "pi-session", tokens.clone());

    let mut log = atif();
    log["steps"].as_array_mut().unwrap().push(json!({
        "step_id": 4, "source": "agent", "extra": {"pi_event_type": "compaction"},
        "metrics": {"prompt_tokens": 1000, "completion_tokens": 7},
    }));
    assert_reads(log.to_string(), "atif", tokens);
}

fn code_mode(script: &str, output: &str) -> Value {
    let call = json!({"type": "custom_tool_call", "call_id": "c", "name": "exec", "input": script});
    let result = json!({"type": "custom_tool_call_output", "call_id": "c", "output": output});
    trace(lines([call, result].map(|item| json!({"type": "response_item", "payload": item}))))
}

const COMPLETED: &str = "Script completed\nWall time 0.1 seconds\nOutput:\n";

fn envelope() -> String {
    format!("*** Begin Patch\n*** Update File: shop/tax.py\n@@\n-    {OLD}\n+    {NEW}\n*** End Patch\n")
}

#[test]
fn a_script_that_is_understood_is_its_calls() {
    let (raw, quoted) = (envelope(), json!(envelope()));
    for script in [
        format!("await tools.apply_patch({quoted})"),
        format!("// Fix it.\nconst patch = String.raw`{raw}`; text(await tools.apply_patch(patch));"),
        format!("const all = await Promise.all([tools.apply_patch(`{raw}`)]); for (const one of all) text(one);"),
    ] {
        assert_replays(&code_mode(&script, COMPLETED));
    }
    let printed = json!({"exit_code": 0, "output": shown(4, 6, "")});
    let script = "const cmd = 'cat ' + 'shop/tax.py'; text(await tools.exec_command({cmd}))";
    let traced = code_mode(script, &format!("{COMPLETED}{printed}"));
    assert_eq!(json!([phases(&traced), seen(&traced)]), json!(["localize", {"shop/tax.py": [[4, 6]]}]));
}

#[test]
fn any_other_script_makes_the_patch_unknown() {
    let call = format!("tools.apply_patch({})", json!(envelope()));
    for script in [
        format!("if (load('x')) await {call}"),
        format!("for (const n of [1, 2]) await {call}"),
        format!("exit(); await {call}"),
        format!("return 1; await {call}"),
        format!("text(false && await {call})"),
        format!("await {call}; ("),
        call.clone(),
        "const r = await tools.exec_command({cmd: 'cat x'}); await tools.apply_patch(r.output)".to_owned(),
        "await globalThis['too' + 'ls'].apply_patch('')".to_owned(),
    ] {
        assert_eq!(code_mode(&script, COMPLETED)["patch"], "unknown", "{script}");
    }
    for output in ["Script failed\nOutput:\nboom", "Script running with cell ID 1\nOutput:\n"] {
        assert_eq!(code_mode(&format!("await {call}"), output)["patch"], "unknown", "{output}");
    }
}

#[test]
fn pis_scripts_are_read_too() {
    let with_script = |code: &str| {
        let mut messages = pi_messages();
        messages[2]["content"][0]["name"] = json!("codemode");
        messages[2]["content"][0]["arguments"] = json!({"code": code});
        messages[3]["content"] = json!(COMPLETED);
        trace(lines(pi_session(&messages)))
    };
    let edit = json!({"path": "shop/tax.py", "edits": [{"oldText": OLD, "newText": NEW}]});
    assert_replays(&with_script(&format!("return await tools.edit({edit})")));
    assert_eq!(with_script("await tools.edit(load('edit'))")["patch"], "unknown");
}

#[test]
fn an_agent_is_known_by_its_whole_name() {
    let with_text = |agent: &str| {
        let mut log = atif();
        log["agent"]["name"] = json!(agent);
        log["steps"][1]["tool_calls"] = json!([]);
        log["steps"][1]["message"] = json!(format!("<mswea_bash_command>{SED}</mswea_bash_command>"));
        trace(log.to_string())
    };
    assert_replays(&with_text("mini-swe-agent"));
    assert_eq!(phases(&with_text("gemini-cli")), "localize other verify");
    assert_eq!(with_text("minimal")["patch"], "unknown");
}

#[test]
fn a_cd_lasts_as_the_agents_shell_does() {
    let after_cd = |agent: &str| {
        let mut log = atif();
        log["agent"]["name"] = json!(agent);
        log["steps"][0]["tool_calls"][0]["arguments"]["command"] = json!("cd shop && cat tax.py");
        trace(log.to_string())
    };
    assert_replays(&after_cd("pi"));
    assert_eq!(after_cd("own")["patch"], "unknown");
    assert_warns(&after_cd("own"), "whether a `cd` lasts");
}

#[test]
fn a_step_without_the_model_is_no_turn() {
    for position in [0, 1] {
        let mut log = atif();
        log["steps"][position]["llm_call_count"] = json!(0);
        log["steps"][position]["metrics"] = Value::Null;
        let traced = trace(log.to_string());
        assert_eq!(json!([traced["turns"], traced["tokens"]["input"]]), json!([2, 200]));
        assert_replays(&traced);
    }
}

#[test]
fn reasoning_counts_once() {
    let step = |total: u64| json!({"type": "step-finish", "tokens": {"total": total, "input": 100, "output": 20, "reasoning": 5}});
    for (total, output) in [(120, 20), (125, 25)] {
        assert_eq!(trace(json!({"sessionID": "s", "part": step(total)}).to_string())["tokens"]["output"], output);
    }
    let rows = [
        json!({"type": "init", "session_id": "s", "model": "m"}),
        json!({"type": "message", "role": "assistant", "content": "Done."}),
        json!({"type": "result", "stats": {"total_tokens": 150, "input_tokens": 100, "output_tokens": 20}}),
    ];
    assert_eq!(trace(lines(rows))["tokens"]["output"], 50);
}

#[test]
fn a_bare_mark_submits_no_patch() {
    let mut log =
        crate::trace::mini(&[(SED, String::new()), ("echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", String::new())]);
    log["info"] = json!({"exit_status": "Submitted", "submission": ""});
    assert_replays(&trace(log.to_string()));
}

#[test]
fn rows_that_only_resemble_a_format_are_refused() {
    let project = project();
    for row in [
        json!({"type": "message", "timestamp": "t", "message": {"role": "assistant", "content": "Done."}}),
        json!({"type": "assistant", "message": {"role": "model", "parts": [{"text": "Done."}]}}),
        json!({"role": "assistant", "message": {"content": [{"type": "text", "text": "Done."}]}}),
    ] {
        project.write("odd.jsonl", lines([row]));
        assert!(project.command("trace odd.jsonl --repo repo").failure().contains("is no log in a format"));
    }
}

#[test]
fn only_the_users_own_words_are_prompts() {
    let user = |content: &str| json!({"type": "user", "message": {"content": content}});
    let mut rows = crate::trace_formats::claude_session();
    rows.insert(0, user("<system-reminder>Be brief.</system-reminder> Fix the rate."));
    rows.extend(["<system-reminder>Plan.</system-reminder>", "<task-notification>Done."].map(user));
    for flag in ["isMeta", "isCompactSummary", "isSidechain"] {
        rows.push_mut(user("Some words."))[flag] = json!(true);
    }
    assert_eq!(trace(lines(rows.clone()))["prompts"], 1);
    rows.push(user("Now commit it."));
    assert_eq!(trace(lines(rows))["prompts"], 2);

    let prompt = [json!({"role": "user", "content": "Go on."})];
    assert_eq!(trace(lines(pi_session(&[&prompt[..], &pi_messages(), &prompt].concat())))["prompts"], 2);
}

#[test]
fn a_resumed_log_is_whole_only_after_the_one_that_it_resumes() {
    let (mut first, mut resumed) = (atif(), atif());
    (0..2).for_each(|step| resumed["steps"][step]["is_copied_context"] = json!(true));
    let alone = trace(resumed.to_string());
    assert_eq!(json!([alone["turns"], alone["patch"]]), json!([1, "unknown"]));
    assert_warns(&alone, "resumes an earlier one");

    first["steps"].as_array_mut().unwrap().pop();
    first["continued_trajectory_ref"] = json!("resumed.json");
    let project = project();
    project.write("log.json", first.to_string());
    project.write("resumed.json", resumed.to_string());
    let whole = project.command(&format!("{} --json", crate::trace::TRACE)).json();
    assert_eq!(whole["tokens"], totals());
    assert_replays(&whole);
}

#[test]
fn calls_that_are_stored_as_json_text() {
    let messages = entries(|id, command, output| {
        let function = json!({"name": "terminal", "arguments": json!({"command": command}).to_string()});
        let calls = json!([{"id": id, "function": function}]).to_string();
        [
            json!({"role": "assistant", "content": "", "tool_calls": calls}),
            json!({"role": "tool", "tool_call_id": id, "content": json!({"output": output, "exit_code": 0}).to_string()}),
        ]
    });
    assert_replays(&assert_reads(
        lines(messages),
        "messages",
        json!({"input": null, "cached_input": null, "output": null}),
    ));
}

#[test]
fn opencode_2_may_repeat_an_id_and_print_a_part_late() {
    let mut parts = entries(|id, command, output| {
        let state = json!({"status": "completed", "input": {"command": command}, "output": output});
        let tokens = json!({"input": 40, "output": 20, "cache": {"read": 60}});
        [
            json!({"type": "step-start", "messageID": id}),
            json!({"type": "tool", "messageID": id, "id": "call_0", "tool": "shell", "state": state}),
            json!({"type": "step-finish", "messageID": id, "tokens": tokens}),
        ]
    });
    parts.push(json!({"type": "text", "messageID": "c2", "text": "Now the edit."}));
    let log = |parts: &[Value]| lines(parts.iter().map(|part| json!({"sessionID": "s", "part": part})));
    assert_replays(&assert_reads(log(&parts), "opencode", totals()));

    let prompt = lines([json!({"sessionID": "s", "type": "user", "parts": [{"type": "text", "text": "Go on."}]})]);
    assert_eq!(trace(format!("{}\n{prompt}", log(&parts)))["prompts"], 2);

    parts[4]["state"]["metadata"] = json!({"metadata": {"exit": 1}});
    assert_eq!(trace(log(&parts))["patch"], "unknown");
}

#[test]
fn opencodes_atif_marks_failures_and_leaves_cache_writes_out_of_its_totals() {
    let mut log = atif();
    log["agent"]["name"] = json!("opencode-v2");
    log["final_metrics"] = json!({"total_prompt_tokens": 300});
    let step = &mut log["steps"][2];
    step["metrics"]["extra"] = json!({"cache_write_tokens": 9});
    step["tool_calls"][0] = json!({"function_name": "write", "arguments": {"path": PATH, "content": ""}});
    step["observation"]["results"][0] = json!({"content": "Not allowed.", "extra": {"error": "Not allowed."}});
    let traced = trace(log.to_string());
    assert_replays(&traced);
    assert_eq!(json!([traced["tokens"]["input"], traced["warnings"]]), json!([309, []]));
}

#[test]
fn what_swe_agent_refuses_changes_nothing() {
    let state = json!({"working_dir": "/testbed"});
    for refused in [
        json!({"action": "create shop/tax.py", "observation": "Warning: File 'shop/tax.py' already exists.", "state": state}),
        json!({"action": "vim shop/tax.py", "observation": "", "execution_time": 0.0, "state": {}}),
    ] {
        let edit = json!({"action": SED, "observation": "", "execution_time": 0.1, "state": state});
        let traced = trace(json!({"trajectory": [edit, refused]}).to_string());
        assert_replays(&traced);
        assert_eq!(traced["score"], trace(atif().to_string())["score"]);
    }
}

fn openhands_events(id: u32, source: &str, action: &str, arguments: Value) -> [Value; 2] {
    [
        json!({"id": id, "source": source, "action": action, "args": arguments}),
        json!({"cause": id, "source": source, "observation": action, "content": ""}),
    ]
}

#[test]
fn openhands_events_that_are_no_turns() {
    let answer = openhands_events(1, "agent", "message", json!({}));
    let users_edit = openhands_events(2, "user", "run", json!({"command": SED}));
    let overflow = openhands_events(3, "agent", "condensation_request", json!({}));
    let traced = trace(json!({"history": ([answer.clone(), users_edit, overflow, answer].concat())}).to_string());
    assert_eq!(traced["turns"], 1);
    assert_replays(&traced);
}

#[test]
fn openhands_writes_of_whole_files_and_of_lines() {
    let after =
        |action, arguments| trace(json!({"history": openhands_events(1, "agent", action, arguments)}).to_string());
    let text = shown(1, usize::MAX, "").replace(OLD, NEW);
    let created = after("edit", json!({"command": "create", "path": PATH, "file_text": text, "content": ""}));
    assert_eq!(created["score"], trace(atif().to_string())["score"]);
    assert_replays(&after("write", json!({"path": PATH, "content": text, "start": 0, "end": -1})));
    assert_eq!(after("write", json!({"path": PATH, "content": NEW, "start": 4, "end": 5}))["patch"], "unknown");
}

fn sdk_events(id: &str, action: Value) -> Vec<Value> {
    vec![
        json!({"kind": "ActionEvent", "llm_response_id": id, "tool_call_id": id, "tool_name": "terminal", "action": action}),
        json!({"kind": "ObservationEvent", "tool_call_id": id, "observation": {"content": "", "exit_code": 0}}),
    ]
}

#[test]
fn the_sdks_resets_and_calls_that_it_could_not_follow() {
    let mut events =
        [sdk_events("a", json!({"command": "cd shop"})), sdk_events("b", json!({"command": SED, "reset": true}))]
            .concat();
    assert_replays(&trace(lines(events.clone())));
    events.push(json!({"kind": "ACPToolCallEvent", "title": "Edit"}));
    assert_eq!(trace(lines(events))["patch"], "unknown");

    let mut events = sdk_events("a", json!({"command": SED}));
    events[1] = json!({"kind": "AgentErrorEvent", "tool_call_id": "a", "error": "A restart occurred meanwhile."});
    assert_eq!(trace(lines(events))["patch"], "unknown");
}

#[test]
fn the_sdks_condensations_count_once() {
    let usage = |id: &str, input: u32| json!({"response_id": id, "prompt_tokens": input, "completion_tokens": 1});
    for own in [json!([usage("a", 100)]), json!([usage("a", 100), usage("k", 900)])] {
        let metrics = json!({"agent": {"token_usages": own}, "condenser": {"token_usages": [usage("k", 900)]}});
        let mut events = sdk_events("a", json!({"command": SED}));
        events.push(
            json!({"kind": "ConversationStateUpdateEvent", "key": "stats", "value": {"usage_to_metrics": metrics}}),
        );
        let traced = trace(lines(events));
        assert_eq!(
            json!([traced["turns"], traced["tokens"]["input"], traced["tokens"]["output"]]),
            json!([1, 1000, 2])
        );
    }
}

#[test]
fn swe_agents_exit_is_no_turn_and_its_zeros_are_no_counts() {
    let edit = json!({"action": SED, "observation": ""});
    let exit = json!({"action": "", "observation": "Exited", "response": "Exit due to cost limit"});
    let info = json!({"model_stats": {"tokens_sent": 0, "tokens_received": 0}});
    let traced = trace(json!({"trajectory": [edit, exit], "info": info}).to_string());
    assert_eq!(json!([traced["turns"], traced["tokens"]["input"], traced["tokens"]["output"]]), json!([1, null, null]));
}
