//! What a run's summary makes of its attempts' tests, effort and failures.

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, M, lines, predictions};

const N: &str =
    "--- a/lib/b.py\n+++ b/lib/b.py\n@@ -4,2 +4,2 @@\n     def n(self):\n-        return 3\n+        return 4\n";

/// A Harbor trial that passed `passed` of `total` F2P tests, and cost so many dollars.
fn write_trial(benchmark: &Benchmark, job: &str, task: &str, [passed, total]: [u32; 2], cost: Option<f64>) {
    let rewards = json!({"reward": u8::from(passed == total), "f2p_passed": passed, "f2p_total": total});
    let result = json!({
        "task_name": task, "trial_name": format!("{task}__a"), "agent_info": {"name": job},
        "verifier_result": {"rewards": rewards}, "agent_result": {"cost_usd": cost},
    });
    benchmark.folder.write(&format!("{job}/{task}__a/result.json"), result.to_string());
    benchmark.folder.write(&format!("{job}/{task}__a/artifacts/model.patch"), F);
}

fn two_jobs() -> (Benchmark, Value) {
    let benchmark = Benchmark::new();
    for (task, tests, cost) in [("t1", [1, 2], Some(1.0)), ("t2", [0, 8], Some(3.0)), ("t3", [5, 10], None)] {
        write_trial(&benchmark, "plain", task, tests, cost);
    }
    for (task, tests, cost) in [("t1", [2, 2], Some(0.5)), ("t2", [4, 8], Some(2.0))] {
        write_trial(&benchmark, "guided", task, tests, cost);
    }
    let summary = benchmark.eval("--baseline plain plain=plain guided=guided");
    (benchmark, summary)
}

fn csv_cell(benchmark: &Benchmark, run: &str, column: &str) -> String {
    let text = benchmark.folder.read("out/summary.csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let at = reader.headers().unwrap().iter().position(|name| name == column).expect(column);
    reader.records().map(Result::unwrap).find(|row| &row[0] == run).unwrap()[at].to_owned()
}

#[test]
fn pass_rates_are_pooled_and_effort_is_a_mean_of_what_is_known() {
    let (benchmark, summary) = two_jobs();
    let plain = &summary["runs"][0];
    let f2p = &plain["tests"]["f2p"];
    assert_eq!([&f2p["passed"], &f2p["total"], &f2p["rate"]], [&json!(6), &json!(20), &json!(0.3)]);
    assert_eq!(plain["tests"]["p2p"], json!({"passed": null, "total": null, "rate": null, "n": 0, "interval": null}));
    assert_eq!([&plain["effort"]["cost_usd"]["mean"], &plain["effort"]["cost_usd"]["n"]], [&json!(2.0), &json!(2)]);
    assert_eq!(plain["effort"]["minutes"]["mean"], Value::Null);
    assert_eq!(plain["by"]["language"]["python"]["tests"]["f2p"]["rate"], 0.3);
    assert!(benchmark.folder.read("out/leaderboard.md").contains("| plain | 3 | 0.0 | 30.0 | 2.00 (n = 2) |"));
    assert_eq!(csv_cell(&benchmark, "plain", "tests_f2p_rate"), "0.3");
    assert_eq!(csv_cell(&benchmark, "plain", "effort_minutes_mean"), "");
}

#[test]
fn pass_rates_and_effort_are_compared_over_the_tasks_that_both_have() {
    let (benchmark, summary) = two_jobs();
    let pair = &summary["comparisons"][0];
    assert_eq!([&pair["pass_rates"]["f2p"]["mean"], &pair["against_means"]["f2p"]], [0.5, 0.1]);
    assert_eq!([&pair["effort"]["cost_usd"]["mean"], &pair["tests"]["cost_usd"]["wins"]], [&json!(-0.75), &json!(2)]);
    let row = "| guided against plain | 2 | 50.0 (+50.0) | 60.0 (+50.0) | 1.25 (-0.75) |";
    assert!(benchmark.folder.read("out/leaderboard.md").contains(row));
    assert_eq!(csv_cell(&benchmark, "guided", "comparison_1_effort_cost_usd_mean"), "-0.75");
}

#[test]
fn a_small_cost_does_not_look_like_none() {
    let benchmark = Benchmark::new();
    write_trial(&benchmark, "plain", "t1", [1, 2], Some(0.002));
    write_trial(&benchmark, "guided", "t1", [1, 2], Some(0.0016));
    benchmark.eval("--baseline plain plain=plain guided=guided");
    let tables = benchmark.folder.read("out/leaderboard.md");
    assert!(
        tables.contains("| plain | 1 | 0.0 | 50.0 | 0.002 |") && tables.contains("| 0.002 (-0.0004) |"),
        "{tables}"
    );
}

#[test]
fn one_language_gets_its_table_as_it_gets_its_figure() {
    let (benchmark, _) = two_jobs();
    assert!(benchmark.folder.read("out/figure-f2p-by-language.svg").contains("30.0"));
    let tables = benchmark.folder.read("out/leaderboard.md");
    assert!(tables.contains("| Run | python |") && tables.contains("| plain | 30.0 (3) |"), "{tables}");
}

#[test]
fn latex_is_never_given_more_tables_at_once_than_it_can_hold() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&[F]));
    let runs: Vec<_> = (0..55).map(|number| format!("r{number}=run.jsonl")).collect();
    benchmark.eval(&format!("--baseline r0 {}", runs.join(" ")));
    let latex = benchmark.folder.read("out/leaderboard.tex");
    let counts: Vec<_> = latex.split("\\clearpage").map(|part| part.matches("\\begin{table}").count()).collect();
    assert!(counts.iter().sum::<usize>() > 52 && counts.iter().all(|&count| count <= 40), "{counts:?}");
}

#[test]
fn unresolved_attempts_are_counted_by_how_far_they_came_without_logs() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&["", N, F, &[F, M].concat()]));
    assert_eq!(benchmark.eval("run.jsonl")["runs"][0]["unresolved"], Value::Null);

    benchmark.folder.write("report.json", r#"{"resolved_ids": []}"#);
    let run = &benchmark.eval("--resolved run=report.json run.jsonl")["runs"][0];
    assert_eq!(run["unresolved"]["file"], json!({"no_edit": 1, "wrong_place": 0, "partly": 2, "right_place": 1}));
    assert_eq!(run["unresolved"]["function"], json!({"no_edit": 1, "wrong_place": 1, "partly": 1, "right_place": 1}));
    assert_eq!(run["failures"], Value::Null);
}

#[test]
fn a_task_that_cannot_be_scored_is_no_failure_of_the_agent() {
    let benchmark = Benchmark::new();
    let mut lost = benchmark.task("t3");
    lost["base_commit"] = json!("0".repeat(40));
    benchmark.folder.write("tasks.jsonl", lines([benchmark.task("t1"), benchmark.task("t2"), lost]));
    benchmark.folder.write("run.jsonl", predictions(&[F, F, F]));
    benchmark.folder.write("report.json", r#"{"resolved_ids": []}"#);
    for task in ["t1", "t3"] {
        let log = crate::trace::mini(&[("sed -i 's/return 1/return 2/' a.py", String::new())]).to_string();
        benchmark.folder.write(&format!("logs/{task}.json"), log);
    }
    let failures = &benchmark.eval("--resolved run=report.json --traces logs run.jsonl")["runs"][0]["failures"];
    assert_eq!([&failures["agent"], &failures["solution"], &failures["unknown"]], [1, 1, 1]);
    assert_eq!([&failures["phases"]["localize"], &failures["modes"]["no_validation_attempted"]], [0.5, 0.5]);
    let tables = benchmark.folder.read("out/leaderboard.md");
    assert!(tables.contains("| run | 1 | 1 | 0.5 | 0.0 | 0.5 | 0.0 | 0.0 | 1 |"));
    assert!(tables.contains("| run | 2 | 0 | 0 | 2 | 0 |") && tables.contains("cannot be scored, are left out"));
}

#[test]
fn the_terminal_gets_the_main_table_unless_all_are_asked_for() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&[F]));
    let printed = |flag: &str| {
        benchmark.folder.command(&format!("eval --tasks tasks.jsonl --repos repos --out out run.jsonl{flag}")).stdout
    };
    let short = printed("");
    assert!(short.lines().count() == 5 && short.contains("out/leaderboard.md"), "{short}");
    assert!(printed(" --all-tables").contains("by status"));
}
