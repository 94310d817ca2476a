//! The turns, minutes, tokens and cost of an attempt, from its harness and from its log.

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, lines, predictions};

fn at(minute: u32) -> String {
    format!("2026-03-01T10:{minute:02}:00Z")
}

/// Of each row: turns, minutes, input, output and cost, with `-` for what is unknown.
fn efforts(benchmark: &Benchmark) -> Vec<String> {
    let names = ["turns", "minutes", "input_tokens", "output_tokens", "cost_usd"];
    let word = |figure: &Value| figure.as_f64().map_or("-".to_owned(), |figure| figure.to_string());
    benchmark.rows().iter().map(|row| names.map(|name| word(&row["effort"][name])).join(" ")).collect()
}

/// Each log is of a task of its own, beside the patch `F`.
fn of_logs(logs: &[String]) -> Vec<String> {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&vec![F; logs.len()]));
    (1..).zip(logs).for_each(|(task, log)| benchmark.folder.write(&format!("logs/t{task}.json"), log));
    benchmark.eval("run.jsonl --traces logs --on submitted");
    efforts(&benchmark)
}

/// A step is a prompt, or else a turn with a command.
fn atif(agent: &str, steps: &[(u32, Option<&str>)], total_cost: f64) -> String {
    let step = |(id, &(minute, command)): (u32, &(u32, Option<&str>))| match command {
        None => json!({"step_id": id, "source": "user", "message": "Go on.", "timestamp": at(minute)}),
        Some(command) => json!({
            "step_id": id, "source": "agent", "timestamp": at(minute), "llm_call_count": 1,
            "metrics": {"prompt_tokens": 100, "completion_tokens": 10, "cost_usd": 0.25},
            "tool_calls": [{"tool_call_id": "c", "function_name": "bash", "arguments": {"command": command}}],
            "observation": {"results": [{"source_call_id": "c", "content": ""}]},
        }),
    };
    let steps: Vec<_> = (1..).zip(steps).map(step).collect();
    json!({"agent": {"name": agent}, "steps": steps, "final_metrics": {"total_cost_usd": total_cost}}).to_string()
}

fn measured(minutes: u32, input: u64, cost: f64) -> Value {
    json!({
        "started_at": at(0), "finished_at": at(59), "agent_execution": {"started_at": at(5), "finished_at": at(5 + minutes)},
        "agent_result": {"n_input_tokens": input, "n_output_tokens": input / 50, "cost_usd": cost, "n_agent_steps": 7},
    })
}

#[test]
fn harbor_measures_the_agent_alone_and_its_zeros_are_unknown() {
    let benchmark = Benchmark::new();
    benchmark.write_harbor_trial("t1a", Some(F), measured(10, 500, 1.5));
    benchmark.write_harbor_trial("t1b", None, measured(20, 1500, 0.0));
    benchmark.write_harbor_trial("t2", None, measured(3, 0, 0.0));
    let steps = json!([measured(1, 100, 0.5), measured(2, 200, 0.0), {"agent_result": null}]);
    benchmark.write_harbor_trial("t3", Some(F), json!({"step_results": steps}));
    benchmark.eval("job");
    assert_eq!(efforts(&benchmark), ["7 15 1000 20 1.5", "7 3 - - -", "14 3 300 6 -", "- - - - -"]);
}

#[test]
fn the_harness_and_the_log_each_give_what_they_know_best() {
    let benchmark = Benchmark::new();
    for (task, agent, input, cost) in [("t1", "pi", 200, 2.0), ("t2", "pi", 300, 0.0), ("t3", "claude-code", 300, 2.0)]
    {
        let mut result = measured(10, input, cost);
        result["agent_info"] = json!({"name": agent});
        benchmark.write_harbor_trial(task, Some(F), result);
        let log = atif(agent, &[(0, None), (1, Some("ls")), (2, Some("ls"))], 0.75);
        benchmark.folder.write(&format!("job/{task}/agent/trajectory.json"), log);
    }
    benchmark.eval("job --on submitted");
    let mut all = efforts(&benchmark);
    all.sort();
    assert_eq!(all, ["2 10 200 20 2", "2 10 200 20 2", "2 10 300 6 0.75"]);
}

#[test]
fn an_attempt_that_ends_before_its_log_pays_for_its_own_turns() {
    let benchmark = Benchmark::new();
    let tasks = ["t1", "t2", "t3"].map(|id| {
        let mut task = benchmark.task(id);
        if id != "t1" {
            task["base_commit"] = json!("0".repeat(40));
        }
        task
    });
    benchmark.folder.write("tasks.jsonl", lines(tasks));
    let steps = [(0, None), (2, Some("sed -i 's/return 1/return 2/' a.py")), (30, None), (34, Some("rm lib/b.py"))];
    for (task, result, steps) in
        [("t1", measured(40, 900, 9.0), &steps[..]), ("t2", json!({}), &steps), ("t3", json!({}), &steps[..2])]
    {
        benchmark.write_harbor_trial(task, Some(F), result);
        benchmark.folder.write(&format!("job/{task}/agent/trajectory.json"), atif("pi", steps, 8.0));
    }
    benchmark.eval("job");
    // The last two tasks cannot be scored, and only the log with one prompt is sure to be the attempt's.
    assert_eq!(efforts(&benchmark), ["1 2 100 10 0.25", "- - - - -", "1 2 100 10 8"]);
    assert_eq!(benchmark.rows()[0]["trace"]["cost_usd"], 0.25);
}

#[test]
fn timestamps_leave_out_the_wait_for_a_prompt_and_may_be_a_converters() {
    let two_prompts = atif("pi", &[(0, None), (2, Some("ls")), (30, None), (34, Some("ls"))], 0.0);
    let converted = atif("mini-swe-agent", &[(9, None), (9, Some("ls")), (9, Some("ls"))], 1.0);
    let row = |minute, kind: &str, payload: Value| json!({"timestamp": at(minute), "type": kind, "payload": payload});
    let codex = lines([
        row(0, "session_meta", json!({"id": "s"})),
        row(1, "response_item", json!({"type": "message", "role": "user", "content": "Go."})),
        row(4, "event_msg", json!({"type": "agent_message"})),
        row(4, "response_item", json!({"type": "message", "role": "assistant", "content": "Done."})),
        row(50, "event_msg", json!({"type": "shutdown"})),
    ]);
    assert_eq!(of_logs(&[two_prompts, converted, codex]), ["2 6 200 20 0.5", "2 - 200 20 1", "1 3 - - -"]);
}

fn claude_result(id: &str, total: f64) -> Value {
    json!({
        "type": "result", "uuid": id, "session_id": "s", "duration_ms": 90_000, "num_turns": 9, "total_cost_usd": total,
        "usage": {"input_tokens": 10, "output_tokens": 5},
        "modelUsage": {"m": {"inputTokens": 20, "cacheReadInputTokens": 70, "cacheCreationInputTokens": 10, "outputTokens": 8}},
    })
}

#[test]
fn claudes_cost_is_a_running_total_that_may_be_out_of_date() {
    let turn = |id: &str| json!({"type": "assistant", "session_id": "s", "message": {"id": id, "content": [], "usage": {"input_tokens": 10}}});
    let (first, second) = (claude_result("r1", 0.5), claude_result("r2", 0.75));
    let logs = [
        lines([turn("a"), first.clone(), turn("b"), second.clone(), second]),
        lines([turn("a"), first.clone(), turn("b"), claude_result("r2", 0.125)]),
        lines([turn("a"), first.clone(), turn("b")]),
        format!("{first:#}"),
    ];
    assert_eq!(of_logs(&logs), ["2 3 20 10 0.75", "2 3 20 10 0.625", "2 - 20 - -", "- 1.5 100 8 0.5"]);
}

#[test]
fn a_sum_over_turns_has_each_once_and_needs_a_price_for_all() {
    let usage = |input: u64, cost: f64| json!({"input": input, "output": input / 10, "cost": {"total": cost}});
    let turn = |id: &str, usage: Value| json!({"type": "message", "id": id, "message": {"role": "assistant", "content": [], "usage": usage}});
    let (header, paid) = (json!({"type": "session", "id": "s", "cwd": "/app"}), turn("a", usage(100, 0.5)));
    let compaction = json!({"type": "compaction", "id": "c", "usage": usage(50, 0.25)});
    let part = |minute: u64, part: Value| json!({"sessionID": "s", "timestamp": 1_780_000_000_000 + minute * 60_000, "part": part});
    let finish = part(
        2,
        json!({"id": "p", "type": "step-finish", "cost": 0.5, "tokens": {"input": 10, "output": 1, "reasoning": 2}}),
    );
    let logs = [
        lines([header.clone(), paid.clone(), paid.clone(), compaction, turn("failed", usage(0, 0.0))]),
        lines([header, paid, turn("unpriced", usage(100, 0.0))]),
        lines([part(0, json!({"type": "step-start"})), finish.clone(), finish]),
    ];
    assert_eq!(of_logs(&logs), ["2 - 150 15 0.75", "2 - 200 20 -", "1 2 10 3 0.5"]);
}

#[test]
fn a_document_gives_the_cost_of_its_own_task() {
    let stats =
        |cost: f64| json!({"model_stats": {"instance_cost": cost, "total_cost": 30.0}, "exit_status": "Submitted"});
    let swe_agent = json!({"trajectory": [{"action": "ls", "observation": ""}], "info": stats(0.5)});
    let mini = json!({"messages": [{"role": "assistant", "content": "Done."}], "info": stats(0.0)});
    let event = |id: u32, source: &str, time: &str| json!({"id": id, "source": source, "action": "message", "args": {"content": "Go."}, "timestamp": time});
    let history = [event(1, "user", "2026-03-01T10:00:00.5"), event(2, "agent", "2026-03-01T10:00:30.5")];
    let openhands = json!({"history": history, "metrics": {"accumulated_cost": 1.25}});
    assert_eq!(
        of_logs(&[swe_agent, mini, openhands].map(|log| log.to_string())),
        ["1 - - - 0.5", "1 - - - -", "1 0.5 - - 1.25"]
    );
}
