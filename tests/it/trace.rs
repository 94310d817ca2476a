//! What `trace` and `eval` make of agents' logs: the lines that were seen, the funnel, and the patch.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::support::Project;

const TAX: &str = r#"REDUCED_GOODS = {"bread", "books", "milk"}


def rate(product):
    percent = 7 if product in REDUCED_GOODS else 19
    return percent / 100


def gross(product, cents):
    surcharge = round(cents * rate(product))
    return cents + surcharge
"#;
const REFERENCE: &str = "--- a/shop/tax.py\n+++ b/shop/tax.py\n@@ -5,7 +5,7 @@\n     \
    percent = 7 if product in REDUCED_GOODS else 19\n-    return percent / 100\n+    return percent * 0.01\n \n \n \
    def gross(product, cents):\n     surcharge = round(cents * rate(product))\n-    return cents + surcharge\n\
    +    return int(cents) + surcharge\n";

/// The file as the agent's tools name it.
pub const PATH: &str = "/testbed/shop/tax.py";
pub const OLD: &str = "return percent / 100";
pub const NEW: &str = "return percent * 0.01";
pub const SED: &str = "sed -i 's|percent / 100|percent * 0.01|' shop/tax.py";
const SCRIPT: &str = "python -c \"open('shop/tax.py', 'w').write(make())\"";
pub const TRACE: &str = "trace log.json --repo repo --reference reference.patch";

/// A repository, its reference, and a dataset that has it as the tasks `t1` to `t3`.
pub fn project() -> Project {
    let task = |id| json!({"instance_id": id, "repo": "o/repo", "base_commit": ".", "patch": REFERENCE});
    Project::folder(&[
        ("repo/shop/tax.py", TAX),
        ("repo/shop/stock.py", "def is_available(product):\n    return True\n"),
        ("reference.patch", REFERENCE),
        ("tasks.jsonl", &lines(["t1", "t2", "t3"].map(task))),
    ])
}

pub fn trace(log: impl AsRef<[u8]>) -> Value {
    let project = project();
    project.write("log.json", log);
    project.command(&format!("{TRACE} --json")).json()
}

/// Lines of `shop/tax.py`. If there is a separator, each follows its number and that.
pub fn shown(first: usize, last: usize, separator: &str) -> String {
    let line = |(number, text): (usize, &str)| {
        if separator.is_empty() { format!("{text}\n") } else { format!("{number:6}{separator}{text}\n") }
    };
    (1..).zip(TAX.lines()).take(last).skip(first - 1).map(line).collect()
}

pub fn phases(traced: &Value) -> String {
    traced["steps"].as_array().unwrap().iter().map(|step| step["phase"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// The seen lines, by path.
pub fn seen(traced: &Value) -> Value {
    traced["seen"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| (file["path"].as_str().unwrap(), file["lines"].clone()))
        .collect()
}

fn stages(traced: &Value) -> Value {
    traced["funnel"]["function"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["id"].as_str().unwrap(), it["stage"].clone()))
        .collect()
}

/// A log of mini-swe-agent 1, from each command and its output.
pub fn mini(turns: &[(&str, String)]) -> Value {
    let usage = json!({"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens": 20});
    let mut messages = vec![json!({"role": "user", "content": "Mend the tax."})];
    for (command, output) in turns {
        let content = format!("Next:\n\n```bash\n{command}\n```");
        messages.push(json!({"role": "assistant", "content": content, "extra": {"response": {"usage": usage}}}));
        let content = format!("<returncode>0</returncode>\n<output>\n{output}</output>");
        messages.push(json!({"role": "user", "content": content}));
    }
    json!({"messages": messages, "trajectory_format": "mini-swe-agent-1"})
}

/// A session of Claude Code, from each tool, its input and its result. A response has two rows, each with its usage.
pub fn claude_rows(turns: &[(&str, Value, String)]) -> Vec<Value> {
    let usage = json!({"input_tokens": 5, "cache_creation_input_tokens": 35, "cache_read_input_tokens": 60, "output_tokens": 20});
    let mut rows = Vec::new();
    for (number, (tool, input, result)) in turns.iter().enumerate() {
        let id = format!("c{number}");
        let call = json!({"type": "tool_use", "id": id, "name": tool, "input": input});
        for block in [json!({"type": "text", "text": "Next."}), call] {
            let message = json!({"id": id, "content": [block], "usage": usage, "stop_reason": "tool_use"});
            rows.push(json!({"type": "assistant", "cwd": "/testbed", "message": message}));
        }
        let message = json!({"content": [{"type": "tool_result", "tool_use_id": id, "content": result}]});
        rows.push(json!({"type": "user", "message": message, "toolUseResult": {"originalFile": TAX}}));
    }
    rows
}

fn reads_and_edits() -> String {
    mini(&[("cat shop/tax.py", TAX.to_owned()), (SED, String::new())]).to_string()
}

#[test]
fn output_that_was_cut_claims_only_what_it_shows() {
    let clipped = format!("{}    perc\n[200 characters elided]\nuct))\n{}", shown(1, 4, ""), shown(11, 11, ""));
    for (command, output, expected) in [
        ("head -5 shop/tax.py", shown(1, 5, ""), json!({"shop/tax.py": [[1, 5]]})),
        ("cat shop/tax.py | tail -3", shown(9, 11, ""), json!({"shop/tax.py": [[9, 11]]})),
        ("cat shop/tax.py", clipped, json!({"shop/tax.py": [[1, 4], [11, 11]]})),
        ("cat shop/tax.py | wc -l", "11\n".to_owned(), json!({})),
    ] {
        assert_eq!(seen(&trace(mini(&[(command, output)]).to_string())), expected, "{command}");
    }
}

#[test]
fn lines_keep_their_numbers_in_the_base_after_an_edit() {
    let moved: String = (11..).zip(shown(9, 11, "").lines()).map(|(at, text)| format!("{at:6}\t{text}\n")).collect();
    let insert = "sed -i '1i import math\\nimport decimal' shop/tax.py";
    let traced = trace(mini(&[(insert, String::new()), ("cat -n shop/tax.py | tail -3", moved)]).to_string());
    assert_eq!(traced["seen"], json!([{"path": "shop/tax.py", "first_turn": 2, "lines": [[9, 11]]}]));
}

#[test]
fn a_function_gets_the_furthest_stage_that_it_reached() {
    for (command, output, rate, gross) in [
        ("ls", "shop\n".to_owned(), "unseen", "unseen"),
        ("find . -name '*.py'", "./shop/stock.py\n./shop/tax.py\n".to_owned(), "named", "named"),
        ("grep -rn 'def rate' .", "./shop/tax.py:4:def rate(product):\n".to_owned(), "glimpsed", "named"),
        ("head -9 shop/tax.py", shown(1, 9, ""), "read", "glimpsed"),
        (SED, String::new(), "edited", "unseen"),
    ] {
        let expected = json!({"shop/tax.py::rate": rate, "shop/tax.py::gross": gross});
        assert_eq!(stages(&trace(mini(&[(command, output)]).to_string())), expected, "{command}");
    }
}

#[test]
fn the_patch_is_replayed_from_the_edits_that_took_effect() {
    let edit = |old: &str, new: &str| json!({"file_path": PATH, "old_string": old, "new_string": new});
    let done = || "Done.".to_owned();
    let traced = trace(lines(claude_rows(&[
        ("Edit", edit(OLD, NEW), done()),
        ("Edit", edit("cents + surcharge", "0"), "<tool_use_error>Read the file first.</tool_use_error>".to_owned()),
        ("Write", json!({"file_path": "/testbed/shop/duty.py", "content": "def duty():\n    return 1\n"}), done()),
        ("Bash", json!({"command": "sed -i s/True/False/ shop/stock.py"}), done()),
        ("Bash", json!({"command": "git checkout shop/stock.py"}), done()),
    ])));
    let score = &traced["score"];
    let found =
        json!([traced["patch"], score["function"]["hit"], score["file"]["extra"], score["added"]["file"]["extra"]]);
    assert_eq!(found, json!(["replayed", ["shop/tax.py::rate"], [], ["shop/duty.py"]]));
}

#[test]
fn a_patch_that_cannot_be_replayed_is_unknown_unless_it_was_submitted() {
    let mut log = mini(&[(SED, String::new()), (SCRIPT, String::new())]);
    let traced = trace(log.to_string());
    let found = json!([traced["patch"], traced["score"]["status"], traced["score"]["file"]["recall"]]);
    assert_eq!(found, json!(["unknown", "error", null]));
    assert!(traced["warnings"][0].as_str().unwrap().starts_with("turn 2 may change the repository"), "{traced}");

    log["info"] = json!({"exit_status": "Submitted", "submission": REFERENCE});
    let traced = trace(log.to_string());
    assert_eq!(json!([traced["patch"], traced["score"]["function"]["recall"]]), json!(["submitted", 1.0]));
}

/// The summary, and the row of each attempt.
fn eval(project: &Project, rest: &str) -> (Value, Vec<Value>) {
    let summary = project.command(&format!("eval --tasks tasks.jsonl --repos . --out out --json {rest}")).json();
    (summary, project.read("out/attempts.jsonl").lines().map(|row| serde_json::from_str(row).unwrap()).collect())
}

/// Each attempt's status, and where its patch came from if it has a log.
fn sources(rows: &[Value]) -> Value {
    rows.iter().map(|row| json!([row["status"], row["trace"]["patch"]])).collect()
}

#[test]
fn no_text_of_a_log_reaches_any_output() {
    const SECRET: &str = "sk-not-a-real-key-4711";
    let project = project();
    let mut log = mini(&[
        (&format!("export KEY={SECRET} && env"), format!("KEY={SECRET}\n")),
        (&format!("cat shop/tax.py /home/{SECRET}/notes"), format!("{TAX}{SECRET}\n")),
        (&format!("echo {SECRET} > /tmp/{SECRET}.txt"), String::new()),
        (&format!("sed -i 's|percent / 100|lookup(\"{SECRET}\")|' shop/tax.py"), String::new()),
    ]);
    log["messages"][0]["content"] = json!(SECRET);
    let broken = format!("{{\"messages\": [{{\"role\": {SECRET}");
    for (path, text) in [("log.json", log.to_string()), ("logs/t1.json", log.to_string()), ("logs/t2.json", broken)] {
        project.write(path, text);
    }
    let commands = [
        &format!("{TRACE} --html page.html"),
        &format!("{TRACE} --explain --json"),
        "eval --tasks tasks.jsonl --repos . --out out --explain logs",
    ];
    let mut outputs = vec![project.command("trace logs/t2.json").failure()];
    for run in commands.map(|command| project.command(command)) {
        outputs.extend([run.stderr.clone(), run.success()]);
    }
    outputs.push(project.read("page.html"));
    assert!(project.read("out/attempts.jsonl").contains("localize"));
    for folder in [&*project.path().join("out"), project.cache()] {
        let files = ignore::WalkBuilder::new(folder).standard_filters(false).build().map(|it| it.unwrap().into_path());
        let text = |file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned();
        outputs.extend(files.filter(|file| file.is_file()).map(text));
    }
    outputs.iter().for_each(|output| assert!(!output.contains(SECRET), "{output}"));
}

#[test]
fn a_folder_of_logs_is_a_run() {
    let project = project();
    project.write("logs/t1/t1.traj.json", reads_and_edits());
    project.write("logs/t2/t2.traj.json", mini(&[(SCRIPT, String::new())]).to_string());
    let (summary, rows) = eval(&project, "--explain logs");
    assert_eq!(sources(&rows), json!([["ok", "replayed"], ["error", "unknown"], ["missing", null]]));
    let misses = rows[0]["misses"].as_array().unwrap();
    assert_eq!(json!([misses[0]["id"], misses[0]["stage"]]), json!(["shop/tax.py::gross", "read"]));

    // The attempt whose patch is unknown counts for the phases, and not for the funnel.
    let traces = &summary["runs"][0]["traces"];
    let (localize, read) = (&traces["phases"]["localize"], &traces["funnel"]["function"]["read"]);
    assert_eq!(
        json!([localize["turns"]["mean"], localize["turns"]["n"], read["mean"], read["n"]]),
        json!([0.5, 2, 0.5, 1])
    );
    assert_eq!(localize["output_share"]["mean"], 1.0 / 3.0);
    for table in ["out/leaderboard.md", "out/leaderboard.tex"] {
        assert!(project.read(table).contains("Turns in each phase"), "{table}");
    }
    assert!(project.read("out/summary.csv").contains("traces_phases_localize_turns_mean"));
}

#[test]
fn traces_join_a_run_whose_patches_stand() {
    let project = project();
    let predictions = lines(["t1", "t2"].map(|id| json!({"instance_id": id, "model_patch": REFERENCE})));
    ["one.jsonl", "two.jsonl"].iter().for_each(|path| project.write(path, &predictions));
    let edits = [(SED, String::new()), ("sed -i 's/cents + /int(cents) + /' shop/tax.py", String::new())];
    project.write("logs/t1.json", mini(&edits).to_string());
    let (_, rows) = eval(&project, "--traces logs one.jsonl");
    assert_eq!(sources(&rows), json!([["ok", "prediction"], ["ok", null], ["missing", null]]));
    assert_eq!(stages(&rows[0]["trace"]), json!({"shop/tax.py::rate": "edited", "shop/tax.py::gross": "edited"}));

    let (summary, _) = eval(&project, "--traces two=logs one.jsonl two.jsonl");
    assert_eq!(
        json!([summary["runs"][0]["traces"], summary["runs"][1]["traces"]["turns"]["mean"]]),
        json!([null, 2.0])
    );
    let message =
        project.command("eval --tasks tasks.jsonl --repos . --out out --traces logs one.jsonl two.jsonl").stderr;
    assert!(message.contains("belongs to no run") && message.contains("RUN=PATH"), "{message}");
}

#[test]
fn one_bad_log_stops_nothing() {
    let project = project();
    project.write("logs/t1.json", reads_and_edits());
    project.write("logs/t2.json", b"\x1f\x8b no gzip");
    project.write("logs/t3.json", reads_and_edits());
    project
        .write("run.jsonl", lines(["t1", "t2", "t3"].map(|id| json!({"instance_id": id, "model_patch": REFERENCE}))));
    for (arguments, source, status) in
        [("logs", "replayed", "missing"), ("--traces logs run.jsonl", "prediction", "ok")]
    {
        let (summary, rows) = eval(&project, arguments);
        assert_eq!(sources(&rows), json!([["ok", source], [status, null], ["ok", source]]));
        assert!(summary["inputs"]["warnings"].to_string().contains("t2.json"), "{}", summary["inputs"]);
    }
}

#[test]
fn a_harbor_trial_brings_its_own_log() {
    let project = project();
    for task in ["t1", "t2", "t3"] {
        let result = json!({"task_name": format!("shop/{task}"), "agent_info": {"name": "mini-swe-agent"}});
        project.write(&format!("job/{task}__x/result.json"), result.to_string());
        project.write(&format!("job/{task}__x/agent/mini-swe-agent.trajectory.json"), reads_and_edits());
    }
    project.write("job/t2__x/artifacts/solution.patch", REFERENCE);
    // The agent's own log serves where the converted one cannot be read.
    project.write("job/t3__x/agent/trajectory.json", "{");
    let (_, rows) = eval(&project, "job");
    assert_eq!(sources(&rows), json!([["ok", "replayed"], ["ok", "prediction"], ["ok", "replayed"]]));
    assert_eq!(rows.iter().map(|row| row["function"]["recall"].clone()).collect::<Value>(), json!([0.5, 1.0, 0.5]));
}

#[test]
fn lines_are_found_in_a_result_that_is_placed_in_parts() {
    let counted: String = (0..70_000).map(|number| format!("step {number}\n\n")).collect();
    let output = ["y\n".repeat(70_000), shown(4, 6, ""), counted, "a/".repeat(70_000), "\n".into(), shown(9, 11, "")];
    let traced = trace(mini(&[("cat big.log shop/tax.py", output.concat())]).to_string());
    assert_eq!(seen(&traced), json!({"shop/tax.py": [[4, 6], [9, 11]]}));
}

#[test]
fn a_label_before_the_first_line_of_a_result_does_not_hide_it() {
    let output = "Output: shop/tax.py:6:    return percent / 100\n".to_owned();
    let traced = trace(mini(&[("grep -rn ' / ' shop", output)]).to_string());
    assert_eq!(seen(&traced), json!({"shop/tax.py": [[6, 6]]}));
}
