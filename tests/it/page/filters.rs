//! The filters, which apply to every figure.

use serde_json::{Value, json};

use super::browser::{assert_shows, browse};
use super::logs::log;
use crate::benchmark::{Benchmark, F, M, TOX, lines, predictions};

/// Every figure of the overview, and the grid.
const FIGURES: &str = "return [rows('main'), texts('#lead'), texts('.plot title')];";

/// The tasks `t1` to `t3` are of the repository `o/r`, and `t4` to `t6` of `o/s`. The run `a` has logs.
fn two_repositories() -> Benchmark {
    let (benchmark, whole) = (Benchmark::new(), [F, M].concat());
    let folder = &benchmark.folder;
    folder.git(&["clone", "-q", "--bare", "repos/o__r.git", "repos/o__s.git"]);
    let mut tasks: Vec<_> = (1..=6).map(|task| benchmark.task(&format!("t{task}"))).collect();
    tasks[3..].iter_mut().for_each(|task| task["repo"] = json!("o/s"));
    folder.write("tasks.jsonl", lines(tasks));
    folder.write("a.jsonl", predictions(&[&whole, &whole, F, F, "", F]));
    folder.write("b.jsonl", predictions(&[F, TOX, M, &whole, M]));
    for task in [3, 4, 6] {
        folder.write(&format!("logs/t{task}.json"), log("sed -i s/1/2/ a.py"));
    }
    folder
        .write("a.json", json!({"resolved_ids": ["t1", "t2", "t6"], "unresolved_ids": ["t3", "t4", "t5"]}).to_string());
    folder.write("b.json", json!({"resolved_ids": ["t4"], "unresolved_ids": ["t1", "t2", "t3", "t5"]}).to_string());
    benchmark
}

/// What the page shows under `filter` must be what it shows of an evaluation of those tasks alone.
fn assert_filter_is_like(benchmark: &Benchmark, runs: &str, filter: &str, ids: &str) {
    // Under a filter, the lines that were read have no intervals.
    let script = format!(
        "all('[data-key=reading] .below, [data-key^=inspected] .below').forEach((it) => it.remove()); {FIGURES}"
    );
    benchmark.eval(runs);
    let whole = browse(&benchmark.folder, "out/report.html", &script);
    let filtered = browse(&benchmark.folder, &format!("out/report.html#{filter}"), &script);
    benchmark.eval(&format!("{runs} --only-id {ids}"));
    assert_eq!(filtered, browse(&benchmark.folder, "out/report.html", &script));
    assert_ne!(filtered, whole);
    assert!(filtered[0].as_array().unwrap().len() > 10, "{filtered}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_repository_has_the_figures_of_an_evaluation_of_its_tasks() {
    let runs = "--explain --baseline b --traces a=logs --resolved a=a.json --resolved b=b.json a.jsonl b.jsonl";
    assert_filter_is_like(&two_repositories(), runs, "repo=o/s", "t4,t5,t6");
}

#[test]
#[ignore = "needs Chromium"]
fn a_language_has_the_figures_of_an_evaluation_of_its_tasks() {
    let benchmark = Benchmark::new();
    let mut tasks: Vec<_> = (1..=4).map(|task| benchmark.task(&format!("t{task}"))).collect();
    tasks[3]["patch"] = json!("--- /dev/null\n+++ b/main.go\n@@ -0,0 +1 @@\n+package main\n");
    benchmark.folder.write("tasks.jsonl", lines(tasks));
    benchmark.folder.write("a.jsonl", predictions(&[F, M, TOX, F]));
    benchmark.folder.write("b.jsonl", predictions(&[F, F]));
    assert_filter_is_like(&benchmark, "a.jsonl b.jsonl", "language=python", "t1,t2,t3");
}

#[test]
#[ignore = "needs Chromium"]
fn a_verdict_keeps_its_own_trials() {
    let (benchmark, whole) = (Benchmark::new(), [F, M].concat());
    let trial = |number: usize, patch: &str, resolved: bool| json!({"instance_id": "t1", "model_patch": patch, "n_attempt": number, "resolved": resolved});
    benchmark.folder.write("run.jsonl", lines([trial(1, &whole, true), trial(2, F, false), trial(3, TOX, false)]));
    benchmark.eval("--on submitted --resolved run=run.jsonl run.jsonl");
    let script = "const seen = [];
        for (const outcome of ['', 'resolved', 'unresolved']) {
            await pick('outcome', outcome);
            one('#cell-0-0').click();
            seen.push([rows('#grid')[0][1], rows('#leaderboard')[0][12], one('#choose-trial').value]);
            one('#close').click();
        }
        return seen;";
    let wanted = json!([["0.56 1/3", "0.56", "1"], ["1.00 ✓", "1.00", "1"], ["0.33 ✗", "0.33", "2"]]);
    assert_eq!(browse(&benchmark.folder, "out/report.html", script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn without_a_common_task_the_page_says_that_and_advises_nothing() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("a.jsonl", predictions(&[F]));
    benchmark.folder.write("b.jsonl", lines([json!({"instance_id": "t2", "model_patch": F})]));
    benchmark.eval("a.jsonl b.jsonl");
    let shown = browse(&benchmark.folder, "out/report.html#on=common", "return one('main').textContent;");
    assert_shows(&shown, &["No task has a prediction of every run"]);
    assert!(!shown.as_str().unwrap().contains("Pass --"), "{shown}");
}

#[test]
#[ignore = "needs Chromium"]
fn only_the_largest_repositories_have_a_filter() {
    let benchmark = Benchmark::new();
    let task = |number: usize| -> Value {
        let mut task = benchmark.task(&format!("t{number}"));
        // The last repository has two tasks.
        task["repo"] = json!(format!("o/r{:02}", number.min(42)));
        task
    };
    benchmark.folder.write("tasks.jsonl", lines((1..=43).map(task)));
    for number in 1..=42 {
        benchmark.folder.git(&["clone", "-q", "--bare", "repos/o__r.git", &format!("repos/o__r{number:02}.git")]);
    }
    benchmark.folder.write("run.jsonl", predictions(&[F; 43]));
    benchmark.eval("run.jsonl");
    let script = "const options = texts('#choose-repo option');
        return [one('#notices').textContent, options.length, options.at(-1), one('#choose-repo').value, rows('#grid').length];";
    let seen = browse(&benchmark.folder, "out/report.html#repo=o/r41", script);
    assert_shows(&seen[0], &["“o/r41”, so nothing is filtered by it", "The other 2 have no filter"]);
    assert_eq!(json!([seen[1], seen[2], seen[3], seen[4]]), json!([41, "o/r42", "", 43]));
}

#[test]
#[ignore = "needs Chromium"]
fn every_row_is_spelled_as_in_markdown() {
    let benchmark = two_repositories();
    benchmark.eval("--explain --baseline b --traces a=logs --resolved a=a.json --resolved b=b.json a.jsonl b.jsonl");
    let script = r"all('.wide, #groups').forEach((it) => it.remove());
        return rows('figure').map((row) => `| ${row.join(' | ').replace(/^\d\. /, '').replaceAll('–', '-')} |`);";
    let markdown = benchmark.folder.read("out/leaderboard.md").replace('\\', "");
    let rows = browse(&benchmark.folder, "out/report.html", script);
    let rows = rows.as_array().unwrap();
    assert!(rows.len() > 20, "{rows:?}");
    for row in rows {
        assert!(markdown.lines().any(|line| line == row), "{row} is not in: {markdown}");
    }
}
