//! Phases, the funnel and the timeline.

use serde_json::{Value, json};

use super::browser::browse;
use crate::benchmark::{Benchmark, F, M, predictions};

const SECRET: &str = "a secret of the log";

/// A list of messages, which has no counts of tokens. It reads both files of the reference, runs `edit`, and tests.
pub fn log(edit: &str) -> String {
    let turns = [
        ("cat a.py", "def f():\n    return 1\n"),
        ("cat lib/b.py", "class C:\n    def m(self):\n        return 1\n    def n(self):\n        return 3\n"),
        (edit, ""),
        ("pytest", SECRET),
    ];
    let turn = |(id, (command, shown)): (usize, (&str, &str))| {
        let function = json!({"name": "bash", "arguments": json!({"command": command}).to_string()});
        let call = json!({"id": id.to_string(), "type": "function", "function": function});
        [
            json!({"role": "assistant", "content": SECRET, "tool_calls": [call]}),
            json!({"role": "tool", "tool_call_id": id.to_string(), "content": shown}),
        ]
    };
    let task = json!({"role": "user", "content": SECRET});
    std::iter::once(task).chain(turns.into_iter().enumerate().flat_map(turn)).collect::<Value>().to_string()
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
    assert!(!shown.contains("Precision"), "{shown}");
    assert_eq!(seen[1], "Turn 1: localize; a.py; 2 new lines; first sight of a.py, a.py::f");
}
