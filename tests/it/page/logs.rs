//! Phases, the funnel and the timeline.

use serde_json::{Value, json};

use super::browser::browse;
use crate::benchmark::{Benchmark, F, M, predictions};

const SECRET: &str = "a secret of the log";

/// A list of messages, which has no counts of tokens. It reads both files of the reference, runs `edit`, and tests.
pub fn log(edit: &str) -> String {
    log_of(&[
        ("cat a.py", "def f():\n    return 1\n"),
        ("cat lib/b.py", "class C:\n    def m(self):\n        return 1\n    def n(self):\n        return 3\n"),
        (edit, ""),
        ("pytest", SECRET),
    ])
}

/// Each turn is a command and its output.
fn log_of(turns: &[(&str, &str)]) -> String {
    let turn = |(id, (command, shown)): (usize, (&str, &str))| {
        let function = json!({"name": "bash", "arguments": json!({"command": command}).to_string()});
        let call = json!({"id": id.to_string(), "type": "function", "function": function});
        [
            json!({"role": "assistant", "content": SECRET, "tool_calls": [call]}),
            json!({"role": "tool", "tool_call_id": id.to_string(), "content": shown}),
        ]
    };
    let task = json!({"role": "user", "content": SECRET});
    std::iter::once(task).chain(turns.iter().copied().enumerate().flat_map(turn)).collect::<Value>().to_string()
}

#[test]
#[ignore = "needs Chromium"]
fn only_a_run_with_logs_shows_phases_a_funnel_and_a_timeline() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("plain.jsonl", predictions(&[&[F, M].concat()]));
    benchmark.folder.write("logged.jsonl", predictions(&[F]));
    benchmark.folder.write("logs/t1.json", log("sed -i s/1/2/ a.py"));
    benchmark.eval("--traces logged=logs plain.jsonl logged.jsonl");
    let script = "const widths = (key) => all(`[data-key=${key}] .bar span`).map((it) => it.style.width);
        const tables = [figures('phases-turns')[0].slice(4), widths('phases-turns'), figures('funnel-function'), widths('funnel-function')];
        const opened = [0, 1].map((run) => {
            all('#grid button')[run].click();
            const shown = { turns: texts('.timeline b').join(''), stages: texts('.places .stage') };
            one('#close').click();
            return shown;
        });
        return { tables, opened, keys: all('#traces figure').map((it) => it.dataset.key) };";
    let seen = browse(&benchmark.folder, "out/report.html", script);
    let turns = ["0.0", "0.0", "2.0", "1.0", "1.0", "0.0", "4.0"];
    let funnel = [["2. logged", "1", "RE", "0.00", "0.00", "0.00", "0.50", "0.50"]];
    assert_eq!(seen["tables"], json!([turns, ["50%", "25%", "25%"], funnel, ["50%", "50%"]]));
    // The log has no counts of tokens.
    assert_eq!(seen["keys"], json!(["phases-turns", "inspected-function", "funnel-function", "reading"]));
    let stage = "read; first seen at turn 2. At least half of the lines that the reference changes in it were shown.";
    assert_eq!(seen["opened"], json!([{"turns": "", "stages": []}, {"turns": "LLEV?", "stages": [stage, stage]}]));
    assert!(!benchmark.folder.read("out/report.html").contains(SECRET));
}

#[test]
#[ignore = "needs Chromium"]
fn a_log_whose_patch_is_unknown_shows_its_stages_and_no_score() {
    let folder = Benchmark::new().folder;
    folder.write("r.diff", [F, M].concat());
    folder.write("log.json", log("date > a.py"));
    folder.command("trace log.json --repo repos/o__r.git --reference r.diff --html").success();
    let script = "return [texts('main').join(), document.querySelector('.timeline li').title];";
    let seen = browse(&folder, "report.html", script);
    let shown = seen[0].as_str().unwrap();
    assert!(
        ["The patch is not known", "lib/b.py::C.m", "first seen at turn 2"].iter().all(|it| shown.contains(it)),
        "{shown}"
    );
    assert!(!shown.contains("Missed"), "{shown}");
    assert_eq!(seen[1], "Turn 1: localize; a.py; 2 new lines; first sight of a.py, a.py::f");
}

#[test]
#[ignore = "needs Chromium"]
fn a_log_alone_shows_its_validations_and_its_repair_loop() {
    let folder = Benchmark::new().folder;
    let turns = [
        ("sed -i s/1/3/ a.py", ""),
        ("pytest", "=== 1 failed in 0.1s ==="),
        ("sed -i s/3/2/ a.py", ""),
        ("pytest", "=== 1 passed in 0.1s ==="),
    ];
    folder.write("log.json", log_of(&turns));
    folder.write("r.diff", F);
    folder.command("trace log.json --repo repos/o__r.git --reference r.diff --html").success();
    let script = "return [texts('.timeline b'), texts('.in-repair b'), rows('.stacked')[0][6], document.title, texts('.modes h3, .modes b')];";
    let wanted = json!([
        ["E", "V✗", "E", "V✓"],
        ["E", "V✓"],
        "2 1 in repair",
        "log.json on r.diff · locscope",
        ["Why it may have failed", "incorrect patch"]
    ]);
    assert_eq!(browse(&folder, "report.html", script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn an_attempt_shows_its_tests_its_effort_and_what_it_inspected() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&[F]));
    benchmark.folder.write("logs/t1.json", log("sed -i s/1/2/ a.py"));
    let tests = json!({
        "FAIL_TO_PASS": {"success": ["a"], "failure": ["b", "c", "d"]}, "PASS_TO_PASS": {"success": ["e"], "failure": []},
    });
    benchmark
        .folder
        .write("reports/t1/report.json", json!({"t1": {"resolved": false, "tests_status": tests}}).to_string());
    benchmark.eval("--on submitted --traces run=logs --resolved run=reports run.jsonl");
    let script = "return [texts('.measured dt, .measured dd'), rows('.inspected')];";
    let measured = ["F2P pass (%)", "25.0 (1 of 4)", "P2P pass (%)", "100.0 (1 of 1)", "Turns", "4"];
    // It read `C.n` too, which the reference leaves alone.
    let inspected = [["Files", "1.00", "1.00", "1.00"], ["Functions", "0.67", "1.00", "0.80"]];
    assert_eq!(browse(&benchmark.folder, "out/report.html#task=t1&run=run", script), json!([measured, inspected]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_of_logs_alone_shows_each_warning_once() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("logs/t1.json", log("sed -i s/1/2/ a.py"));
    benchmark.folder.write("logs/t2.json", log("date > a.py"));
    benchmark.eval("--on submitted run=logs");
    let script = "return [rows('#grid')[0], figures('phases-turns')[0][2], texts('dialog .trace > p').filter((it) => it.includes('turn 3'))];";
    let warning = "turn 3 may change a.py in a way that cannot be replayed, so the patch is not known";
    let seen = browse(&benchmark.folder, "out/report.html#task=t2&run=run", script);
    assert_eq!(seen, json!([["t1", "0.67"], "2", [warning]]));
}
