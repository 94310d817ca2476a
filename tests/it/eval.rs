use serde_json::json;

use crate::benchmark::{Benchmark, F, M, TOX, lines, predictions};

const FILES: [&str; 6] =
    ["report.html", "attempts.jsonl", "summary.json", "summary.csv", "leaderboard.md", "leaderboard.tex"];

fn with_two_runs() -> Benchmark {
    let benchmark = Benchmark::new();
    benchmark.folder.write("one.jsonl", predictions(&[&[F, M].concat(), &[F, TOX].concat(), "no diff"]));
    benchmark.folder.write("two.jsonl", predictions(&[F.trim_end(), ""]));
    benchmark
}

#[test]
fn on_chooses_the_tasks_and_a_missing_prediction_scores_zero() {
    let benchmark = with_two_runs();
    let all = benchmark.eval("--roles all one.jsonl two.jsonl");
    let one = &all["runs"][0];
    assert_eq!((&one["statuses"], &one["coverage"]), (&json!({"ok": 2, "unreadable": 1, "missing": 1}), &json!(0.75)));
    assert_eq!(one["file"]["macro"]["precision"], 1.5 / 4.0);
    assert_eq!(one["file"]["micro"], json!({"precision": 0.75, "recall": 3.0 / 8.0, "f1": 0.5, "n": 4}));
    assert_eq!(all["differences"][0]["function"]["recall"], 0.25);
    for (on, recall) in [("submitted", 0.5), ("common", 0.75)] {
        assert_eq!(
            benchmark.eval(&format!("--on {on} one.jsonl two.jsonl"))["runs"][0]["file"]["macro"]["recall"],
            recall
        );
    }
    for (flag, recall) in [("", 0.125), (" --strict", 0.0)] {
        assert_eq!(benchmark.eval(&format!("two.jsonl{flag}"))["runs"][0]["file"]["macro"]["recall"], recall);
        assert_eq!(benchmark.rows()[0]["repairs"], json!(["final_newline"]));
    }
}

#[test]
fn recurring_edits_outside_the_reference_are_put_down_to_the_harness() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&[&*[M, TOX].concat(); 4]));
    assert_eq!(benchmark.eval("run.jsonl")["runs"][0]["file"]["macro"]["precision"], 1.0);
    let summary = benchmark.eval("--roles all run.jsonl");
    assert_eq!(summary["runs"][0]["harness_edits"], json!([{"repo": "o/r", "path": "tox.ini", "tasks": 4}]));
    for level in ["file", "line"].map(|level| &summary["runs"][0][level]) {
        assert_eq!([&level["macro"]["precision"], &level["without_harness_edits"]["macro"]["precision"]], [0.5, 1.0]);
    }
    benchmark.folder.write("run.jsonl", predictions(&[&*[M, TOX].concat(); 2]));
    assert_eq!(benchmark.eval("--roles all run.jsonl")["runs"][0]["harness_edits"], json!([]));
}

#[test]
fn verdicts_are_joined_from_summaries_and_from_reports() {
    let benchmark = with_two_runs();
    benchmark.folder.write("reports/one.json", r#"{"resolved_ids": ["t1"]}"#);
    benchmark.folder.write("reports/two/model/t2/report.json", r#"{"t2": {"resolved": false}}"#);
    let summary = benchmark.eval("--resolved reports one.jsonl two.jsonl");
    let verdicts: Vec<_> = benchmark.rows().iter().map(|row| row["resolved"].clone()).collect();
    assert_eq!(json!(verdicts), json!([true, false, false, false, null, false, null, null]));
    assert_eq!(summary["runs"][0]["by"]["resolved"]["unresolved"]["file"]["recall"], 0.25);
}

#[test]
fn shards_merge_into_the_files_of_one_run_and_only_if_all_are_there() {
    let benchmark = with_two_runs();
    let (folder, eval) = (&benchmark.folder, "eval --tasks tasks.jsonl --repos repos one.jsonl two.jsonl");
    for rest in
        ["whole --threads 1", "s1 --shard 1/3", "s2 --shard 2/3", "s3 --shard 3/3", "other --shard 3/3 --strict"]
    {
        folder.command(&format!("{eval} --out {rest}")).success();
    }
    folder.command("merge s3 s1 s2 --out merged").success();
    FILES
        .iter()
        .for_each(|file| assert_eq!(folder.read(&format!("merged/{file}")), folder.read(&format!("whole/{file}"))));
    assert!(folder.command("merge s1 s3 --out no").failure().contains("shard 2/3: is missing"));
    assert!(folder.command("merge s1 s2 other --out no").failure().contains("another version, options"));
}

#[test]
fn an_interrupted_run_resumes_and_ends_with_the_same_files() {
    let benchmark = with_two_runs();
    let folder = &benchmark.folder;
    benchmark.eval("one.jsonl");
    let whole = FILES.map(|file| folder.read(&format!("out/{file}")));
    // A folder in the way of a draft stops the run after its last task.
    folder.write("out/.locscope-journal.summary.json/obstacle", "");
    assert_eq!(folder.command("eval --repos repos --out out --resamples 50 --tasks tasks.jsonl one.jsonl").code, 1);
    std::fs::remove_dir_all(folder.path().join("out/.locscope-journal.summary.json")).unwrap();
    let journal = folder.read("out/.locscope-journal");
    folder.write("out/.locscope-journal", &journal[..journal.len() * 2 / 3]);
    benchmark.eval("one.jsonl");
    assert_eq!(FILES.map(|file| folder.read(&format!("out/{file}"))), whole);

    // Rows that are done are not made again, so they need no objects; but other inputs never take them up.
    std::fs::remove_dir_all(folder.path().join("repos/o__r.git/objects")).unwrap();
    folder.write("out/.locscope-journal", &journal);
    assert_eq!(benchmark.eval("one.jsonl")["runs"][0]["tasks"], 4);
    folder.write("out/.locscope-journal", &journal);
    assert_eq!(folder.command("eval --repos repos --out out --resamples 50 --tasks tasks.jsonl one=two.jsonl").code, 1);
}

#[test]
fn other_files_in_the_folder_are_left_alone() {
    let benchmark = with_two_runs();
    benchmark.folder.write("out/notes.txt", "mine");
    benchmark.eval("one.jsonl two.jsonl");
    benchmark.eval("@|*x_=two.jsonl");
    assert_eq!((benchmark.rows().len(), &*benchmark.folder.read("out/notes.txt")), (4, "mine"));
    for (file, name) in [("summary.csv", "'@|*x_"), ("leaderboard.md", r"@\|\*x\_"), ("leaderboard.tex", r"@$|${*}x\_")]
    {
        assert!(benchmark.folder.read(&format!("out/{file}")).contains(name), "{file}");
    }
    benchmark.folder.write("theirs/summary.json", "{}");
    let refusal = benchmark.folder.command("eval --tasks tasks.jsonl --repos repos --out theirs one.jsonl").failure();
    assert!(refusal.contains("is no result of locscope") && benchmark.folder.read("theirs/summary.json") == "{}");
}

#[test]
fn missing_clones_are_named_together_and_cloned_only_when_asked() {
    let benchmark = with_two_runs();
    let mut tasks = ["t1", "t2", "t3", "t4"].map(|id| benchmark.task(id));
    (tasks[1]["repo"], tasks[2]["repo"], tasks[3]["repo"]) = (json!("p/r2"), json!("p/r3"), json!("../repos/o__r"));
    benchmark.folder.write("tasks.jsonl", lines(tasks));
    let run = benchmark.folder.command("eval --tasks tasks.jsonl --repos repos --out out one.jsonl");
    assert!(run.code == 0 && run.stderr.contains("no clone of ../repos/o__r, p/r2, p/r3"), "{run:?}");
    benchmark.folder.git(&["clone", "-q", benchmark.repository.path().to_str().unwrap(), "remote/p-r2"]);
    let summary = benchmark.eval("--clone-from remote/{owner}-{name} one.jsonl");
    assert_eq!((&summary["runs"][0]["tasks"], &summary["runs"][0]["statuses"]["error"]), (&json!(2), &json!(2)));
}

#[test]
fn rankings_of_each_tool_are_looked_up_at_the_base() {
    let benchmark = Benchmark::new();
    let rows = [
        json!({"instance_id": "t1", "found_files": ["gone.py", "a.py", "a.py"], "found_modules": ["a.py:f", "lib/b.py:C"],
               "found_entities": ["lib/b.py:C", "lib/b.py:C.m"]}),
        json!({"instance_id": "t2", "found_files": ["lib/b.py"], "found_related_locs": {"lib/b.py": ["function: n\nfunction: m"]}}),
        json!({"instance_id": "t3", "ids": ["lib/b.py::C.m", "a.py::f"]}),
    ];
    benchmark.folder.write("ranks.jsonl", lines(rows));
    let summary = benchmark.eval("ranks.jsonl");
    let rows = benchmark.rows();
    let mrr =
        |task: usize| ["file", "class", "function"].map(|level| rows[task]["ranked"][level]["mrr"].as_f64().unwrap());
    assert_eq!([0, 1, 2, 3].map(mrr), [[0.5, 1.0, 0.5], [1.0, 1.0, 0.5], [1.0; 3], [0.0; 3]]);
    assert_eq!(
        (&rows[0]["unmatched"], &summary["runs"][0]["ranked"]["function"]["acc@3"]),
        (&json!(["gone.py"]), &json!(0.25))
    );
}
