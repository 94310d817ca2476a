//! `locate` on whole datasets, and in `guide` and `stats`.

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, lines};

const LOCATE: &str = "locate --tasks tasks.jsonl --repos repos";

fn without_reference(mut task: Value) -> Value {
    task.as_object_mut().unwrap().retain(|field, _| !field.contains("patch"));
    task
}

#[test]
fn rows_are_the_same_without_the_reference_and_the_later_commits() {
    let benchmark = Benchmark::new();
    let (folder, repository) = (&benchmark.folder, &benchmark.repository);
    let mut task = benchmark.task("t1");
    task["problem_statement"] = "The overflow makes it return the wrong value".into();
    folder.write("tasks.jsonl", lines([without_reference(task.clone())]));
    let blind = folder.command(LOCATE).json_lines();

    // The later commits fix the file that is ranked second, under a message that repeats the task.
    let second = blind[0]["files"][1].as_str().unwrap();
    for _ in 0..5 {
        repository.write(second, repository.read(second) + "\n");
        repository.git(&["commit", "-qam", "Fix the overflow that makes it return the wrong value"]);
    }
    folder.git(&["-C", "repos/o__r.git", "fetch", "-q", "origin", "main:main"]);
    folder.write("tasks.jsonl", lines([task.clone()]));
    assert_eq!(folder.command(LOCATE).json_lines(), blind);
    assert_eq!(folder.command(&format!("{LOCATE} --no-cache")).json_lines(), blind);

    // From a base that has those commits, they do change the ranking.
    task["base_commit"] = "main".into();
    folder.write("tasks.jsonl", lines([task]));
    assert_eq!(folder.command(LOCATE).json_lines()[0]["files"][0], second);
}

#[test]
fn a_guide_in_the_text_is_not_read() {
    let folder = Benchmark::new().folder;
    folder.command("guide --tasks tasks.jsonl --repos repos --out guided --level full").success();
    assert!(folder.read("guided/tasks.jsonl").contains("lib/"));
    let rows = |tasks| folder.command(&format!("locate --tasks {tasks} --repos repos")).json_lines();
    assert_eq!(rows("guided/tasks.jsonl"), rows("tasks.jsonl"));
}

#[test]
fn the_rows_are_a_run_and_a_bad_task_stops_no_other() {
    let benchmark = Benchmark::new();
    let mut tasks = ["t1", "t2", "t3"].map(|id| benchmark.task(id));
    tasks[0]["patch"] = F.into();
    tasks[0]["problem_statement"] = "In a.py, `f` must return 2.".into();
    tasks[1]["problem_statement"] = "".into();
    tasks[2]["base_commit"] = "0123456789".into();
    benchmark.folder.write("tasks.jsonl", lines(tasks));
    let run = benchmark.folder.command(LOCATE);
    assert!(run.stderr.contains("t2: the text: is empty") && run.stderr.contains("t3: 0123456789"), "{}", run.stderr);
    benchmark.folder.write("static.jsonl", &run.stdout);
    assert_eq!(
        run.json_lines()[1..],
        [json!({"instance_id": "t2", "files": [], "functions": [], "likely": {"files": [], "functions": []}})]
    );

    benchmark.eval("static.jsonl");
    let ranked = &benchmark.rows()[0]["ranked"];
    assert_eq!((&ranked["file"]["acc@1"], &ranked["function"]["acc@1"]), (&json!(1.0), &json!(1.0)));
}

#[test]
fn a_guess_takes_the_place_of_the_references_tree_and_says_what_it_is() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("tasks.jsonl", lines([without_reference(benchmark.task("t1"))]));
    benchmark.folder.command("guide --tasks tasks.jsonl --repos repos --out guessed --from-text --top 1").success();
    let row: Value = serde_json::from_str(&benchmark.folder.read("guessed/tasks.jsonl")).unwrap();
    let text = row["problem_statement"].as_str().unwrap();
    assert!(text.starts_with("Make f in a.py give 2.") && text.contains("This is a guess"), "{text}");
    assert!(text.contains("a.py  (guess 1)\n") && !text.contains("b.py"), "{text}");
}

#[test]
fn stats_tells_where_the_references_files_rank() {
    let benchmark = Benchmark::new();
    let mut task = benchmark.task("t1");
    task["problem_statement"] = "Both return the wrong value".into();
    benchmark.folder.write("tasks.jsonl", lines([task]));
    let mean = &benchmark.folder.command("stats --tasks tasks.jsonl --repos repos --json").json()["mean"];
    assert_eq!((&mean["file_rank"], &mean["file_recall_at_10"]), (&json!(1.5), &json!(1.0)));
}

#[test]
fn a_text_that_finds_nothing_counts_as_the_hardest() {
    let benchmark = Benchmark::new();
    let mut task = benchmark.task("t1");
    task["problem_statement"] = "Неверная сумма".into();
    benchmark.folder.write("tasks.jsonl", lines([task]));
    let mean = &benchmark.folder.command("stats --tasks tasks.jsonl --repos repos --json").json()["mean"];
    assert_eq!((&mean["file_rank"], &mean["file_recall_at_10"]), (&json!(11.0), &json!(0.0)));
}

#[test]
fn a_ranked_function_is_not_taken_for_its_twin() {
    let folder = Benchmark::new().folder;
    folder
        .write("repos/twins/a.py", "if new:\n    def f():\n        return 0\nelse:\n    def f():\n        return 1\n");
    let patch = "--- a/a.py\n+++ b/a.py\n@@ -5,2 +5,2 @@\n     def f():\n-        return 1\n+        return 2\n";
    folder.write(
        "tasks.jsonl",
        lines([json!({"instance_id": "t", "repo": "o/twins", "base_commit": ".", "patch": patch})]),
    );
    folder.write(
        "run.jsonl",
        lines([json!({"instance_id": "t", "files": ["a.py"], "functions": ["a.py::f", "a.py::f#2"]})]),
    );
    let summary = folder.command("eval --tasks tasks.jsonl --repos repos --out out run.jsonl --json").json();
    assert_eq!(summary["runs"][0]["ranked"]["function"]["mrr"], 0.5);
}
