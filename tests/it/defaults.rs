//! With no option given, no result is wrong, no file is lost, and no path leaks.

use serde_json::{Value, json};

use crate::support::Project;

const CART: &str = "def total():\n    return 1\n";
const TAX: &str = "def levy():\n    return 1\n";
const SCORE: &str = "score --reference ../reference.patch --candidate ../agent.patch --json";

fn edit(path: &str) -> String {
    format!("--- a/{path}\n+++ b/{path}\n@@ -2 +2 @@\n-    return 1\n+    return 2\n")
}

/// A repository `shop`, with a reference that edits two files and a candidate that edits one.
fn workplace() -> Project {
    let project = Project::folder(&[("shop/cart.py", CART), ("shop/tax/levy.py", TAX), ("shop/setup.py", CART)]);
    project.git(&["-C", "shop", "init", "-q", "-b", "main"]);
    commit(&project);
    project.write("reference.patch", edit("cart.py") + &edit("tax/levy.py"));
    project.write("agent.patch", edit("cart.py"));
    let task = |id, repo| json!({"instance_id": id, "repo": repo, "base_commit": "main", "patch": edit("cart.py")});
    project.write("tasks.jsonl", format!("{}\n{}\n", task("one", "shop"), task("two", "gone")));
    project.write("run.jsonl", json!({"instance_id": "one", "model_patch": edit("cart.py")}).to_string());
    project
}

fn commit(project: &Project) {
    project.git(&["-C", "shop", "add", "-A"]);
    project.git(&["-C", "shop", "commit", "-q", "-m", "step"]);
}

fn eval(project: &Project, rest: &str) -> Value {
    project.command(&format!("eval --tasks tasks.jsonl --repos . --json {rest}")).json()["runs"][0].take()
}

#[test]
fn only_source_counts_and_each_caption_says_so() {
    let project = workplace();
    project.write("agent.patch", edit("cart.py") + &edit("setup.py"));
    assert_eq!(project.command_in("shop", SCORE).json()["file"]["precision"], 1.0);
    assert_eq!(project.command_in("shop", &format!("{SCORE} --roles source,config")).json()["file"]["precision"], 0.5);
    eval(&project, "--out out run.jsonl");
    let latex = project.read("out/leaderboard.tex");
    let captions: Vec<_> = latex.lines().filter(|line| line.starts_with("\\caption")).collect();
    assert!(captions.len() > 1 && captions.iter().all(|line| line.ends_with("(roles: source)}")), "{latex}");
}

#[test]
fn include_keeps_only_the_paths_that_match() {
    let project = workplace();
    let files = |flags: &str| project.command_in("shop", &format!("{SCORE} {flags}")).json()["file"].take();
    assert_eq!(files("--include tax")["hit"], json!([]));
    assert_eq!(files("--include tax --include cart.py")["recall"], 0.5);
    assert_eq!(files("--include *.py --exclude tax")["recall"], 1.0);
}

#[test]
fn include_refuses_a_negation_and_a_relative_path() {
    for (glob, cause) in [("!tax", "negated"), (".", "current folder"), ("../tax", "current folder")] {
        let error = locscope::ScoreOptions::default().include(glob).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_caption_names_the_part_that_is_included() {
    let project = workplace();
    eval(&project, "--out out run.jsonl --include tax --include my_*.py");
    let latex = project.read("out/leaderboard.tex");
    let captions: Vec<_> = latex.lines().filter(|line| line.starts_with("\\caption")).collect();
    let is_named = |line: &&str| line.ends_with("(roles: source; only tax, my\\_{*}.py)}");
    assert!(captions.len() > 1 && captions.iter().all(is_named), "{latex}");
}

#[test]
fn a_command_in_a_subfolder_sees_the_whole_working_tree() {
    let project = workplace();
    let listed = project.command_in("shop/tax", "symbols --name total --json").json_lines();
    assert_eq!(listed[0]["id"], "cart.py::total");
    let touched = project.command_in("shop/tax", "oracle ../../agent.patch --json").json();
    assert_eq!(touched["functions"][0]["id"], "cart.py::total");
    assert!(project.command_in("shop/tax", "symbols . --name total --json").json_lines().is_empty());
}

#[test]
fn settings_that_a_candidate_could_have_written_are_not_read() {
    let project = workplace();
    let recall = |folder, line: &str| project.command_in(folder, line).json()["file"]["recall"].take();
    project.write("shop/locscope.toml", "exclude = [\"tax\"]\n");
    assert!(project.command_in("shop", SCORE).stderr.contains("locscope.toml: differs from the base's"));
    assert_eq!(recall("shop", SCORE), 0.5);
    assert_eq!(recall("shop", &format!("{SCORE} --base main")), 0.5);
    assert_eq!(recall("shop", &format!("{SCORE} --config locscope.toml")), 1.0);
    let refused = project.command_in("shop", "eval --tasks ../tasks.jsonl --repos .. --out ../out ../run.jsonl");
    assert!(refused.code == 1 && refused.stderr.contains("an agent may have written it"), "{refused:?}");

    // The agent's own checkout, beside a clean one.
    project.git(&["clone", "-q", "shop", "clean"]);
    assert_eq!(recall("shop", &format!("{SCORE} --repo ../clean")), 0.5);

    commit(&project);
    project.write("shop/locscope.toml", "exclude = [\"cart.py\"]\n");
    assert_eq!(recall("shop", SCORE), 1.0);

    project.write("notes/locscope.toml", "exclude = [\"tax\"]\n");
    assert_eq!(recall("notes", &format!("{SCORE} --repo ../clean")), 1.0);
}

#[test]
fn a_bare_repository_needs_no_head_where_the_base_is_named() {
    let project = workplace();
    project.git(&["init", "-q", "--bare", "-b", "unborn", "bare.git"]);
    project.git(&["-C", "shop", "push", "-q", "../bare.git", "main"]);
    let score = "score --repo bare.git --base main --reference reference.patch --candidate agent.patch --json";
    assert_eq!(project.command(score).json()["file"]["recall"], 0.5);
}

#[test]
fn a_page_replaces_only_an_earlier_page() {
    let project = workplace();
    let score = |page: &str| {
        project.command(&format!("score --repo shop --reference reference.patch --candidate agent.patch --html {page}"))
    };
    project.write("mine.html", "<title>coverage</title>");
    assert!(score("mine.html").failure().contains("is no result of locscope"));
    assert_eq!(project.read("mine.html"), "<title>coverage</title>");
    project.write("agent.patch", "");
    assert!(score("agent.patch").failure().contains("is an input"));
    score("page.html").success();
    score("page.html").success();
}

#[test]
fn results_replace_only_results_and_never_an_input() {
    let project = workplace();
    let line = "eval --tasks tasks.jsonl --repos . --out out run.jsonl";
    project.command(line).success();
    assert!(project.command("merge out --out out").failure().contains("is an input"));
    project.write("out/leaderboard.tex", "my own table");
    assert!(project.command(line).stderr.contains("leaderboard.tex: is no result of locscope"));
    assert_eq!(project.read("out/leaderboard.tex"), "my own table");
}

#[test]
fn a_guided_copy_replaces_only_an_earlier_copy() {
    let project = workplace();
    project.write("data/test.jsonl", project.read("tasks.jsonl"));
    project.write("data/README.md", "The dataset's card");
    let guide = |out: &str| project.command(&format!("guide --tasks data --repos . --out {out}"));
    guide("copy").success();
    guide("copy").success();
    for (file, own) in [("README.md", "My notes"), ("test.jsonl", "{\"instance_id\": \"mine\"}")] {
        project.write(&format!("{file}.d/{file}"), own);
        assert!(guide(&format!("{file}.d")).stderr.contains("is no copy that locscope made"));
        assert_eq!(project.read(&format!("{file}.d/{file}")), own);
    }
}

#[test]
fn earlier_results_inside_a_run_are_no_predictions() {
    let project = workplace();
    project.write("run/part.jsonl", project.read("run.jsonl"));
    assert_eq!(eval(&project, "--out run/results run"), eval(&project, "--out run/results run"));
}

#[test]
fn no_result_holds_an_absolute_path() {
    let project = workplace();
    let root = project.path().display();
    project.write("run.jsonl", project.read("run.jsonl") + "\nbroken\n");
    project.command(&format!("eval --tasks {root}/tasks.jsonl --repos {root} --out out {root}/run.jsonl")).success();
    for file in std::fs::read_dir(project.path().join("out")).unwrap() {
        let file = file.unwrap().path();
        assert!(!std::fs::read_to_string(&file).unwrap().contains(&root.to_string()), "{file:?}");
    }
    project.write("other/tasks.jsonl", project.read("tasks.jsonl"));
    let line = format!("stats --tasks {root}/tasks.jsonl --tasks {root}/other/tasks.jsonl --repos {root} --json");
    assert!(!project.command(&line).success().contains(&root.to_string()));
}

#[test]
fn a_ranking_may_have_the_paths_of_its_own_machine() {
    let project = workplace();
    let row = json!({"instance_id": "one", "ids": ["/testbed/cart.py::total", "/home/jo/notes.py::f"]});
    project.write("run.jsonl", row.to_string());
    assert_eq!(eval(&project, "--out out run.jsonl")["function"]["macro"]["recall"], 1.0);
    assert!(!project.read("out/attempts.jsonl").contains("/home/jo"));
}

#[test]
fn the_resolved_rate_is_over_all_tasks_with_a_verdict() {
    let project = workplace();
    assert_eq!(eval(&project, "--out out run.jsonl")["harness_errors"], Value::Null);
    project.write("report.json", json!({"resolved_ids": ["one"], "error_ids": ["two"]}).to_string());
    let run = eval(&project, "--out out --resolved report.json run.jsonl");
    assert_eq!(json!([run["tasks"], run["resolved"]["mean"], run["harness_errors"]]), json!([1, 0.5, 1]));
    assert!(project.read("out/leaderboard.md").contains("| Harness errors |"));

    project
        .write("rows.jsonl", "{\"instance_id\": \"one\", \"reward\": 0}\n{\"instance_id\": \"two\", \"reward\": 1}\n");
    assert_eq!(eval(&project, "--out out --resolved rows.jsonl run.jsonl")["resolved"]["mean"], 0.5);
}

#[test]
fn a_trial_whose_agent_never_started_has_no_verdict() {
    let project = workplace();
    let trial = |name: &str, task, kind, started: Value| {
        let result = json!({"task_name": task, "exception_info": {"exception_type": kind}, "agent_execution": started});
        project.write(&format!("job/{name}/result.json"), result.to_string());
    };
    trial("a", "one", "AgentTimeoutError", json!({}));
    project.write("job/a/artifacts/model.patch", edit("cart.py"));
    trial("b", "one", "EnvironmentStartTimeoutError", Value::Null);
    trial("c", "two", "RuntimeError", Value::Null);
    let run = eval(&project, "--out out job");
    assert_eq!(json!([run["resolved"]["n"], run["harness_errors"], run["file"]["macro"]["f1"]]), json!([1, 2, 1.0]));
}

#[test]
fn a_patch_may_lie_further_down_in_its_tasks_folder() {
    let project = workplace();
    project.write("arms/one/planner/model.patch", edit("cart.py"));
    assert_eq!(eval(&project, "--out out arms")["file"]["macro"]["f1"], 1.0);
    project.write("arms/one/plain/model.patch", "");
    assert!(project.command("eval --tasks tasks.jsonl --repos . --out out arms").failure().contains("several runs"));
}

#[test]
fn a_broken_file_is_no_matter_of_permissions() {
    let project = workplace();
    project.write("report.json", "<html>Not found</html>");
    let error =
        project.command("eval --tasks tasks.jsonl --repos . --out out --resolved report.json run.jsonl").failure();
    assert!(error.contains("no JSON object") && !error.contains("permissions"), "{error}");
}
