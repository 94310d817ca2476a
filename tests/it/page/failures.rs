//! Why attempts failed, and the way from each count to its attempts.

use serde_json::json;

use super::browser::{assert_shows, browse};
use super::logs::log;
use super::three_runs;
use crate::benchmark::{Benchmark, F, M, lines};

/// For each number that is not 0: its table and column, its text, and the attempts that it lists.
const EVERY_COUNT: &str = "const counts = {};
    for (const [index, cell] of all('#failures td').entries()) {
        if (!Number(cell.textContent)) continue;
        const heading = cell.closest('table').rows[0].cells[cell.cellIndex].textContent;
        const name = [cell.closest('figure').dataset.key, cell.parentNode.cells[0].textContent, heading].join('/');
        all('#failures td')[index].querySelector('button').click();
        counts[name] = [cell.textContent, texts('#attempts-of-count li')];
    }";

#[test]
#[ignore = "needs Chromium"]
fn without_logs_each_count_of_what_was_edited_lists_its_attempts() {
    let script = format!("{EVERY_COUNT} return counts;");
    let wanted = json!({
        "unresolved-file/1. good/Unresolved": ["2", ["t3", "t4"]],
        "unresolved-file/1. good/right place": ["2", ["t3", "t4"]],
        "unresolved-file/3. weak/Unresolved": ["4", ["t1", "t2", "t3", "t4"]],
        "unresolved-file/3. weak/no edit": ["1", ["t4"]],
        "unresolved-file/3. weak/wrong place": ["1", ["t3"]],
        "unresolved-file/3. weak/partly": ["2", ["t1", "t2"]],
    });
    assert_eq!(browse(&three_runs("").folder, "out/report.html#level=file", &script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn with_logs_each_phase_and_mode_lists_its_attempts_and_they_tell_why() {
    let benchmark = Benchmark::new();
    let row = |task: &str, patch: &str, resolved: bool| json!({"instance_id": task, "model_patch": patch, "resolved": resolved});
    benchmark.folder.write("run.jsonl", lines([row("t1", F, true), row("t2", F, false), row("t3", M, false)]));
    for task in ["t1", "t2"] {
        benchmark.folder.write(&format!("logs/{task}.json"), log("sed -i s/1/2/ a.py"));
    }
    benchmark.eval("--on submitted --traces run=logs --resolved run=run.jsonl run.jsonl");
    let script = format!(
        "{EVERY_COUNT}
        one('#attempts-of-count button').click();
        const modes = one('dialog[open] .modes').textContent;
        one('#close').click();
        one('#cell-0-0').click();
        return {{ counts, modes, ofResolved: texts('dialog .modes'), meanings: one('#failures').textContent }};"
    );
    let seen = browse(&benchmark.folder, "out/report.html", &script);
    let count = |name: &str| &seen["counts"][name];
    assert_eq!(count("failures/1. run/Agent"), &json!(["1", ["t3"]]));
    assert_eq!(count("failures/1. run/Solution"), &json!(["1", ["t2"]]));
    // One file was left in a folder that the patch did not reach, which weighs 1, and it had been read, which weighs 0.6.
    assert_eq!(count("failures/1. run/localize"), &json!(["0.6", ["t2 weight 0.63"]]));
    assert_eq!(count("modes-edit/1. run/relevant change omitted"), &json!(["0.4", ["t2 weight 0.37"]]));
    let meaning = "It read a file of the reference, and did not edit it.";
    assert_shows(&seen["meanings"], &[meaning]);
    assert_shows(&seen["modes"], &["Why it failed", meaning, "lib/b.py"]);
    assert_eq!(seen["ofResolved"], json!([]));
}
