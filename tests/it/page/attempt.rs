//! The view of one attempt.

use serde_json::json;

use super::browser::{assert_shows, browse};
use super::{three_runs, with_ranking};
use crate::benchmark::{Benchmark, F, M, TEST, TOX, lines, predictions};
use crate::support::Project;

const DIALOG: &str = "await openFolds(); return one('dialog[open]').textContent;";

#[test]
#[ignore = "needs Chromium"]
fn an_attempt_without_a_patch_gives_no_reasons() {
    let folder = three_runs("--explain").folder;
    for (run, fact) in [("few", "No prediction."), ("weak", "The prediction is empty.")] {
        let shown = browse(&folder, &format!("out/report.html#task=t4&run={run}"), DIALOG);
        assert_shows(&shown, &[fact, "lib/b.py", "+        return 2"]);
        assert!(!shown.as_str().unwrap().contains("no short path"), "{shown}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn two_runs_stand_side_by_side_with_their_changed_lines() {
    let script = "pick('beside', 'good');
        await openFolds();
        const file = all('.file')[1];
        const parts = (query) => [...file.querySelectorAll(query)].map((it) => it.textContent);
        return [parts('.label'), parts('.verdict > span'), parts('.columns > div')];";
    let seen = browse(&three_runs("--explain").folder, "out/report.html#task=t1&run=weak", script);
    assert_eq!(seen[0], json!(["lib/b.py", "class C", "C.m"]));
    assert_eq!(seen[1], json!(["✗ missed", "✓ hit"].repeat(3)));
    assert_shows(&seen[2][0], &["The reference", "Lines of the base: 3.", "3-        return 1+        return 2"]);
    assert_eq!(seen[2][1], "weakDoes not change this file.");
    assert_shows(&seen[2][2], &["good", "+        return 2"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_caller_stands_before_its_callee_and_a_cut_diff_says_so() {
    let files = [
        ("top.py", "from mid import mid\ndef top():\n    mid()\n    return 0\n"),
        ("mid.py", "from low import low\ndef mid():\n    low()\n"),
        ("low.py", "def low():\n    return 0\n"),
    ];
    let project = Project::repository(&files);
    files.iter().for_each(|(path, text)| project.write(path, text.replace("return 0", "return 1")));
    let reference = project.git(&["diff"]);
    project.git(&["checkout", "-q", "."]);
    project.write("mid.py", [files[1].1, &"    low()\n".repeat(100)].concat());
    let candidate = project.git(&["diff"]);
    project.git(&["checkout", "-q", "."]);
    project.write("r.diff", reference);
    project.write("c.diff", candidate);
    project.command("score --reference r.diff --candidate c.diff --html").success();
    let shown = browse(&project, "report.html", "await openFolds(); return one('main').textContent;");
    let parts =
        ["c.diff on r.diff", ": top calls mid.py::mid.", ": mid.py::mid calls low.", "Cut here, before 23 more lines."];
    assert_shows(&shown, &parts);
}

#[test]
#[ignore = "needs Chromium"]
fn additions_left_out_files_and_the_edits_of_the_harness_are_marked() {
    let benchmark = Benchmark::new();
    let new = "--- /dev/null\n+++ b/new.py\n@@ -0,0 +1 @@\n+def fresh(): pass\n";
    benchmark.folder.write("run.jsonl", predictions(&[[F, TOX, TEST, new].concat().as_str(); 4]));
    benchmark.eval("--roles source,config run.jsonl");
    let script =
        "await openFolds(); return [one('dialog').textContent, rows('.left-out'), texts('#harness p').at(-1)];";
    let seen = browse(&benchmark.folder, "out/report.html#task=t1&run=run", script);
    assert_shows(&seen[0], &["tox.iniharness", "freshnew in this run only", "The text is kept only with --explain."]);
    assert_eq!(seen[1], json!([["tests/test_a.py", "its role is test", "run"]]));
    assert_eq!(seen[2], "1. run: tox.ini");
}

#[test]
#[ignore = "needs Chromium"]
fn a_ranking_shows_its_ranks_and_says_where_it_is_cut() {
    let shown = browse(&with_ranking().folder, "out/report.html#task=t1&run=ranks", DIALOG);
    let parts =
        ["A ranked list", "gone0.py matches nothing", "✓ hit at rank 26", "MRR 0.04", "Not shown: 6 later ranks"];
    assert_shows(&shown, &parts);
}

#[test]
#[ignore = "needs Chromium"]
fn each_trial_can_be_chosen() {
    let benchmark = Benchmark::new();
    let trial = |number: usize, patch: &str| json!({"instance_id": "t1", "model_patch": patch, "n_attempt": number});
    benchmark.folder.write("run.jsonl", lines([trial(1, F), trial(2, M)]));
    benchmark.eval("run.jsonl");
    let script = "const first = texts('.path .verdict'); pick('trial', '2'); return [first, texts('.path .verdict')];";
    let seen = browse(&benchmark.folder, "out/report.html#task=t1&run=run", script);
    assert_eq!(seen, json!([["✓ hit", "✗ missed"], ["✗ missed", "✓ hit"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_among_the_ranked_functions_is_no_hit_there() {
    let benchmark = Benchmark::new();
    let row = json!({
        "instance_id": "t1", "found_files": ["lib/b.py"], "found_modules": ["lib/b.py:C"],
        "found_entities": ["lib/b.py:C", "a.py:f"],
    });
    benchmark.folder.write("ranks.jsonl", lines([row]));
    benchmark.eval("--on submitted --explain ranks.jsonl");
    let script = "const hits = all('.verdict').filter((it) => it.querySelector('.hit'));
        return [texts('.ranks li').slice(-3), hits.length, hits.filter((it) => it.querySelector('.why')).length, texts('.definition .label')];";
    let seen = browse(&benchmark.folder, "out/report.html#task=t1&run=ranks", script);
    assert_eq!(seen[0], json!(["lib/b.py::C ✓", "lib/b.py::C is a class, so no hit at this level", "a.py::f ✓"]));
    assert_eq!(json!([seen[1], seen[2]]), json!([3, 0]));
    assert_eq!(seen[3], json!(["f", "class C", "C as a function", "C.m"]));
}

#[test]
#[ignore = "needs Chromium"]
fn each_attempt_opens_at_its_top_under_its_own_title() {
    let script = "const [dialog, titles] = [one('dialog'), [document.title]];
        one('#cell-0-0').click();
        await openFolds();
        dialog.scrollTop = 150;
        const scrolled = dialog.scrollTop;
        titles.push(document.title);
        one('#close').click();
        await pick('outcome', 'unresolved');
        titles.push(document.title);
        one('#cell-1-0').click();
        return { tops: [scrolled, dialog.scrollTop], titles };";
    let titles = ["3 runs on tasks.jsonl", "weak on t1", "3 runs on tasks.jsonl, unresolved"];
    let wanted = json!({"tops": [150, 0], "titles": titles.map(|title| format!("{title} · locscope"))});
    assert_eq!(browse(&three_runs("--explain").folder, "out/report.html", script), wanted);
}
