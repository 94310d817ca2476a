//! The report in a browser. These need Chromium on the `PATH`, so they run only with `--ignored`.

mod attempt;
mod browser;
mod failures;
mod filters;
mod grid;
mod logs;
mod overview;
mod sharing;

use serde_json::json;

use crate::benchmark::{Benchmark, F, M, TOX, lines, predictions};

/// Three runs of unlike coverage. `good` hits everything in all four tasks, and resolves two. `weak` hits half
/// of two tasks, misses the third, and gives up on the fourth. `few` hits everything in the first two, and has no more predictions.
fn three_runs(flags: &str) -> Benchmark {
    let (benchmark, whole) = (Benchmark::new(), [F, M].concat());
    let write = |path: &str, text: String| benchmark.folder.write(path, text);
    write("good.jsonl", predictions(&[whole.as_str(); 4]));
    write("weak.jsonl", predictions(&[F, F, TOX, ""]));
    write("few.jsonl", predictions(&[whole.as_str(); 2]));
    write("good.json", json!({"resolved_ids": ["t1", "t2"], "unresolved_ids": ["t3", "t4"]}).to_string());
    write("weak.json", json!({"resolved_ids": [], "unresolved_ids": ["t1", "t2", "t3", "t4"]}).to_string());
    let runs = "--resolved good=good.json --resolved weak=weak.json weak.jsonl good.jsonl few.jsonl";
    benchmark.eval(format!("--roles source,config {runs} {flags}").trim());
    benchmark
}

/// A localizer that has one task. It ranks 25 files that do not exist, and then the reference's `a.py`.
fn with_ranking() -> Benchmark {
    let benchmark = Benchmark::new();
    let ids: Vec<_> = (0..25).map(|n| format!("gone{n}.py")).chain(["a.py::f".into(), "tox.ini".into()]).collect();
    benchmark.folder.write("ranks.jsonl", lines([json!({"instance_id": "t1", "ids": ids})]));
    benchmark.eval("--on submitted ranks.jsonl");
    benchmark
}
