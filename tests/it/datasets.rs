//! The formats of tasks and predictions, and the commands that read only tasks.

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, M, lines, predictions};

fn csv(rows: &[Value], separator: &str) -> String {
    let line = |cells: Vec<String>| cells.join(separator) + "\r\n";
    let quoted =
        |row: &Value| row.as_object().unwrap().values().map(|it| format!("\"{}\"", it.as_str().unwrap())).collect();
    line(rows[0].as_object().unwrap().keys().cloned().collect())
        + &rows.iter().map(quoted).map(line).collect::<String>()
}

#[test]
fn every_spelling_of_a_run_gives_the_same_score() {
    let benchmark = Benchmark::new();
    let row = json!({"instance_id": "t1", "model_patch": F});
    let utf16 = "\u{feff}".encode_utf16().chain(row.to_string().encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}\r\n{row}\r\n\r\n"),
        format!("{row:#}"),
        format!("{:#}", json!([{"instance_id": "t1", "patch": F}])),
        json!({"t1": {"model_patch": F}}).to_string(),
        format!("{:#}", json!({"t1": F})),
        json!({"test_result": {"git_patch": F}, "instance_id": "t1", "patch": M}).to_string(),
        lines([json!({"instance_id": "t1", "model_patch": null}), row.clone()]),
        csv(std::slice::from_ref(&row), ","),
        "Results\r\n".to_owned() + &csv(&[row], ";") + ";\r\n",
    ];
    benchmark.folder.write("folder/t1.diff", F);
    let mut names = vec!["folder".to_owned()];
    for (index, text) in texts.map(String::into_bytes).into_iter().chain([utf16]).enumerate() {
        names.push(format!("run{index}"));
        benchmark.folder.write(&format!("run{index}"), text);
    }
    benchmark.eval(&format!("--on submitted {}", names.join(" ")));
    let rows = benchmark.rows();
    assert_eq!(rows.len(), names.len());
    rows.iter().for_each(|row| {
        assert_eq!((&row["status"], &row["function"]["hit"]), (&json!("ok"), &json!(["a.py::f"])), "{row}")
    });
}

#[test]
fn a_broken_row_is_named_by_its_line_and_the_rest_go_on() {
    let benchmark = Benchmark::new();
    let sound = predictions(&[F, F]);
    let list = format!(
        "[\n{},\n{{\"instance_id\": oops}},\n{{\"instance_id\": \"t3\", \"mod",
        sound.trim().replace('\n', ",")
    );
    for (text, places) in
        [(format!("{{\"model_patch\": \"cut\n{sound}[1]\n"), ["run:1:", "run:4:"]), (list, ["run:3:", "run:4:"])]
    {
        benchmark.folder.write("run", text);
        let summary = benchmark.eval("run");
        assert_eq!(summary["runs"][0]["statuses"]["ok"], 2);
        assert!(
            places.iter().all(|place| summary["inputs"]["warnings"].to_string().contains(place)),
            "{}",
            summary["inputs"]
        );
    }
}

#[test]
fn every_form_of_tasks_gives_the_same_size() {
    let benchmark = Benchmark::new();
    let (folder, task) = (&benchmark.folder, benchmark.task("t1"));
    let multi = json!({"org": "o", "repo": "r", "number": 7, "base": {"sha": benchmark.base}, "fix_patch": task["patch"],
                       "test_patch": task["test_patch"]});
    folder.write("multi.jsonl", multi.to_string());
    folder.write("list.json", format!("{:#}", json!([task])));
    folder.write("table.csv", csv(std::slice::from_ref(&task), ","));
    folder.write("tasks.parquet", include_bytes!("../../fixtures/example/tasks.parquet"));
    benchmark.write_harbor_task("t1");
    folder.write("harbor/t1/tests/private/eval_tests.patch", task["test_patch"].as_str().unwrap());
    for tasks in ["tasks.jsonl", "multi.jsonl", "list.json", "table.csv", "harbor", "harbor/t1"] {
        let mean = &folder.command(&format!("stats --json --repos repos --tasks {tasks}")).json()["mean"];
        assert_eq!(
            ["lines", "files", "classes", "functions", "repo_lines"].map(|it| &mean[it]),
            [5.0, 3.0, 1.0, 3.0, 7.0],
            "{tasks}"
        );
    }
    let mean = &folder.command("stats --json --repos repos --tasks list.json").json()["mean"];
    assert_eq!(
        ["class", "function", "file"].map(|it| &mean[format!("{it}_mention_rate")]),
        [0.0, 1.0 / 3.0, 1.0 / 3.0]
    );
    assert_eq!(folder.command("stats --json --tasks tasks.parquet").json()["mean"]["files"], 2.0);

    folder.write("run.jsonl", json!({"org": "o", "repo": "r", "number": 7, "fix_patch": F}).to_string());
    benchmark.eval("--tasks multi.jsonl run.jsonl");
    assert_eq!(
        (&benchmark.rows()[0]["instance_id"], &benchmark.rows()[0]["file"]["recall"]),
        (&json!("o/r:pr-7"), &json!(0.5))
    );
    folder.write("smith.jsonl", json!({"instance_id": "x", "repo": "swesmith/o__r.1234", "patch": F}).to_string());
    assert!(folder.command("stats --tasks smith.jsonl").failure().contains("SWE-smith"));
}

#[test]
fn a_harbor_job_averages_the_trials_of_each_task() {
    let benchmark = Benchmark::new();
    let (folder, both) = (&benchmark.folder, [F, M].concat());
    ["t1", "t2"].into_iter().for_each(|id| benchmark.write_harbor_task(id));
    let trials = [("t1", "logs/artifacts/solution.patch", &*both), ("t1", "solution.patch", F), ("t2", "notes.txt", F)];
    for (index, (task, artifact, patch)) in trials.into_iter().enumerate() {
        let result = json!({"task_name": format!("lolbench/{task}"), "verifier_result": {"rewards": {"reward": 0}}});
        folder.write(&format!("job/cut__{index}/result.json"), result.to_string());
        folder.write(&format!("job/cut__{index}/artifacts/{artifact}"), patch);
    }
    folder.write("job/cut__0/verifier/reward.json", r#"{"resolved": 1, "reward": 0.5}"#);
    folder.write("job/cut__0/verifier/reward.txt", "0\n");
    let run = &benchmark.eval("--tasks harbor job")["runs"][0];
    assert_eq!(
        [&run["function"]["macro"]["recall"], &run["function"]["micro"]["recall"], &run["resolved"]["mean"]],
        [0.375, 0.375, 0.25]
    );
    let rows = benchmark.rows();
    assert_eq!(
        (&rows[0]["file"]["recall"], &rows[0]["trials"][1]["resolved"], &rows[1]["status"]),
        (&json!(0.75), &json!(false), &json!("missing"))
    );
}

#[test]
fn gold_locations_come_in_both_forms() {
    let folder = Benchmark::new().folder;
    let rows = folder.command("oracle --tasks tasks.jsonl --repos repos").json_lines();
    assert_eq!((rows.len(), &rows[3]["functions"][1]["id"]), (4, &json!("lib/b.py::C.m")));
    let rows = folder.command("oracle --tasks tasks.jsonl --repos repos --format locagent").json_lines();
    assert_eq!(
        rows[0]["file_changes"][1]["changes"],
        json!({"edited_modules": ["lib/b.py:C"], "edited_entities": ["lib/b.py:C.m"]})
    );
}

#[test]
fn a_patch_over_the_limit_is_refused_and_scores_zero() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run/t1.patch", F.to_owned() + &" ".repeat(64 << 20));
    let score = benchmark
        .folder
        .command("score --json --repo repos/o__r.git --reference HEAD..HEAD --candidate run/t1.patch")
        .json();
    assert_eq!((&score["status"], &score["warnings"][0]["problem"]), (&json!("unreadable"), &json!("limit")));
}

#[test]
fn what_could_pass_for_a_result_is_refused_or_reported() {
    let benchmark = Benchmark::new();
    let (folder, row) = (&benchmark.folder, |id| json!({"instance_id": id, "model_patch": F}));
    let eval = |rest| folder.command(&format!("eval --tasks tasks.jsonl --repos repos --out out {rest}"));
    assert!(eval("tasks.jsonl").failure().contains("has no model_patch"));

    let table = csv(&[row("t1"), row("t2")], ",");
    folder.write("cut.csv", &table[..table.len() - 9]);
    folder.write("brace.json", json!([row("t2"), row("t1")]).to_string().replacen("},", ",", 1));
    for run in ["cut.csv", "brace.json"] {
        let summary = benchmark.eval(run);
        assert_eq!(
            (&summary["runs"][0]["statuses"]["ok"], summary["inputs"]["warnings"].as_array().unwrap().len()),
            (&json!(1), 1),
            "{run}"
        );
    }

    folder.write("run.jsonl", predictions(&[F]));
    folder.write("other.json", r#"{"resolved_ids": ["elsewhere-1"]}"#);
    assert!(eval("run.jsonl --resolved other.json").failure().contains("names none of the dataset's tasks"));
    for resolved in [true, false] {
        folder.write(&format!("logs/{resolved}/t1/report.json"), json!({"resolved": resolved}).to_string());
    }
    assert!(eval("run.jsonl --resolved logs").failure().contains("disagree on t1"));
}
