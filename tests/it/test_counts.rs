//! The tests that each attempt passed, and the attempts that a pooled rate must not lose or gain.

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, lines, predictions};

/// Each task lists four F2P tests, as JSON text, and two P2P tests.
fn benchmark() -> Benchmark {
    let benchmark = Benchmark::new();
    let task = |number| {
        let mut task = benchmark.task(&format!("t{number}"));
        task["FAIL_TO_PASS"] = json!(r#"["a", "b", "c", "d"]"#);
        task["PASS_TO_PASS"] = json!(["e", "f"]);
        task
    };
    benchmark.folder.write("tasks.jsonl", lines((1..=4).map(task)));
    benchmark
}

fn report(passed: usize) -> Value {
    let f2p = json!({"success": vec!["a"; passed], "failure": vec!["b"; 4 - passed]});
    json!({"resolved": passed == 4, "tests_status": {"FAIL_TO_PASS": f2p, "PASS_TO_PASS": {"success": ["e", "f"], "failure": []}}})
}

fn rewarded(rewards: Value) -> Value {
    json!({"verifier_result": {"rewards": rewards}})
}

/// Such as `3/4 - 0/4`, with a word for each row.
fn counts(benchmark: &Benchmark, kind: &str) -> String {
    let word = |row: &Value| match &row["tests"][kind] {
        Value::Null => "-".to_owned(),
        counts => format!("{}/{}", counts["passed"], counts["total"]),
    };
    benchmark.rows().iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_attempt_that_was_never_tested_passed_no_f2p_test() {
    let benchmark = benchmark();
    benchmark.folder.write("run.jsonl", predictions(&[F, "", F, F]));
    benchmark.folder.write("reports/t1/report.json", json!({"t1": report(3)}).to_string());
    benchmark
        .folder
        .write("reports/t3/report.json", r#"{"t3": {"resolved": false, "patch_successfully_applied": false}}"#);
    benchmark.folder.write("reports/t4/run_instance.log", "The patch does not apply.");
    let summary = benchmark.eval("run.jsonl --resolved reports");
    assert_eq!([counts(&benchmark, "f2p"), counts(&benchmark, "p2p")], ["3/4 0/4 0/4 0/4", "2/2 - - -"]);
    assert_eq!(summary["runs"][0]["tests"]["f2p"]["rate"], 3.0 / 16.0);
    assert_eq!(summary["inputs"]["warnings"], json!([]));
}

#[test]
fn untested_attempts_count_only_where_most_others_have_counts() {
    let benchmark = benchmark();
    benchmark.folder.write("run.jsonl", predictions(&[F, F, F, ""]));
    benchmark.folder.write("reports/run.json", r#"{"resolved_ids": ["t1"]}"#);
    benchmark.eval("run.jsonl --resolved reports");
    assert_eq!(counts(&benchmark, "f2p"), "- - - -");

    benchmark.folder.write("reports/run/t1/report.json", report(4).to_string());
    // The summary says that this one failed.
    benchmark.folder.write("reports/run/t2/report.json", report(4).to_string());
    let summary = benchmark.eval("run.jsonl --resolved reports");
    assert_eq!(counts(&benchmark, "f2p"), "4/4 - - -");
    assert!(summary["inputs"]["warnings"].to_string().contains("the pass rates leave them out: 3, such as t2"));

    benchmark.folder.write("reports/run/t2/report.json", report(1).to_string());
    benchmark.eval("run.jsonl --resolved reports");
    assert_eq!(counts(&benchmark, "f2p"), "4/4 1/4 - 0/4");
}

#[test]
fn a_row_has_its_counts_even_if_its_task_cannot_be_scored() {
    let benchmark = benchmark();
    let mut lost = benchmark.task("t2");
    lost["base_commit"] = json!("0".repeat(40));
    benchmark.folder.write("tasks.jsonl", lines([benchmark.task("t1"), lost]));
    let row = |id: &str, passed| json!({"instance_id": id, "model_patch": F, "report": report(passed)});
    benchmark.folder.write("run.jsonl", lines([row("t1", 1), row("t2", 2)]));
    benchmark.eval("run.jsonl");
    assert!(benchmark.rows()[1]["error"].is_string());
    assert_eq!(counts(&benchmark, "f2p"), "1/4 2/4");
}

#[test]
fn rewards_count_only_if_they_can_be_right() {
    let benchmark = benchmark();
    let rewards =
        json!({"reward": 0, "f2p_passed": 3.0, "f2p_total": 5.0, "sections_completed": 1, "sections_total": 2});
    benchmark.write_harbor_trial("t1", Some(F), rewarded(rewards));
    let rewards = json!({"reward": 0, "f2p_passed": 5, "f2p_total": 4, "f2p": 1.0});
    benchmark.write_harbor_trial("t2", Some(F), rewarded(rewards));
    let rewards = json!({"reward": 0, "harness_ok": 0, "f2p_passed": 0, "f2p_total": 4});
    benchmark.write_harbor_trial("t3", Some(F), rewarded(rewards));
    benchmark.write_harbor_trial("t4", None, json!({"exception_info": {"exception_type": "BuildError"}}));
    let summary = benchmark.eval("job");
    assert_eq!([counts(&benchmark, "f2p"), counts(&benchmark, "sections")], ["3/5 - - -", "1/2 - - -"]);
    assert!(summary["inputs"]["warnings"].to_string().contains("count as unknown: 1, such as 5 of 4"));
}

#[test]
fn a_rate_needs_the_tasks_list_of_the_suite_that_ran() {
    let benchmark = Benchmark::new();
    for (task, rate) in [("t1", 1.0 / 3.0), ("t2", 1.0 / 3.0), ("t3", 0.0), ("t4", 0.5)] {
        benchmark.write_harbor_task(task);
        benchmark.folder.write(&format!("harbor/{task}/tests/private/f2p.txt"), "a\r\n\r\nb\r\n");
        benchmark.folder.write(&format!("harbor/{task}/tests/private/f2p_aug.txt"), "c\n");
        benchmark.write_harbor_trial(
            task,
            Some(F),
            rewarded(json!({"reward": 0, "f2p_pass_rate": rate, "p2p_pass_rate": 1})),
        );
    }
    let report = json!({"f2p": {"passed": 2, "total": 6}, "p2p": {"passed": 7, "total": 7}});
    benchmark.folder.write("job/t1/verifier/agent_report.json", report.to_string());
    benchmark.folder.write("job/t3/verifier/agent_report.json", r#"{"suite": "orig", "applied": false}"#);
    benchmark.eval("job --tasks harbor");
    assert_eq!([counts(&benchmark, "f2p"), counts(&benchmark, "p2p")], ["2/6 1/3 0/2 -", "7/7 - - -"]);
}

#[test]
fn a_trial_without_a_reward_has_the_total_of_the_others() {
    let benchmark = Benchmark::new();
    benchmark.write_harbor_trial("t1a", Some(F), json!({}));
    benchmark.folder.write("job/t1a/verifier/report.json", json!({"t1": report(3)}).to_string());
    benchmark.write_harbor_trial("t1b", None, json!({"exception_info": {"exception_type": "AgentTimeoutError"}}));
    let step = |name: &str, passed: u64| json!({"step_name": name, "verifier_result": {"rewards": {"reward": 0, "f2p_passed": passed, "f2p_total": 9}}});
    let mut result = rewarded(json!({"reward": 0, "f2p_passed": 4, "f2p_total": 9}));
    result["step_results"] = json!([step("one", 2), step("two", 6)]);
    benchmark.write_harbor_trial("t2", Some(F), result);
    benchmark.eval("job");
    assert_eq!(counts(&benchmark, "f2p"), "3/8 6/9 - -");
}

#[test]
fn other_counts_or_another_cost_make_another_evaluation() {
    let benchmark = Benchmark::new();
    let evaluation = |passed: u64, cost: f64| {
        let mut result = rewarded(json!({"reward": 0, "f2p_passed": passed, "f2p_total": 4}));
        result["agent_result"] = json!({"cost_usd": cost});
        benchmark.write_harbor_trial("t1", Some(F), result);
        benchmark.eval("job")["evaluation"].clone()
    };
    let first = evaluation(1, 0.5);
    assert_eq!(first, evaluation(1, 0.5));
    assert_ne!(first, evaluation(2, 0.5));
    assert_ne!(first, evaluation(1, 1.5));
}
