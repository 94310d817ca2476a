//! A log beside the patch of its run: where the attempt ends, and whether the two agree.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::support::Project;
use crate::trace::{SED, mini, project, seen, shown};

const RATE: &str = "--- a/shop/tax.py\n+++ b/shop/tax.py\n@@ -5,3 +5,3 @@\n     \
    percent = 7 if product in REDUCED_GOODS else 19\n-    return percent / 100\n+    return percent * 0.01\n \n";
const STOCK: &str = "--- a/shop/stock.py\n+++ b/shop/stock.py\n@@ -2 +2 @@\n-    return True\n+    return False\n";
const TEST: &str = "--- /dev/null\n+++ b/tests/test_tax.py\n@@ -0,0 +1 @@\n+pass\n";
const OF_HARNESS: &str = "--- /dev/null\n+++ b/tox.ini\n@@ -0,0 +1 @@\n+[tox]\n";

/// A log in ATIF. Each prompt is followed by a turn for each of its commands, and by an answer.
fn log(prompts: &[&[&str]]) -> String {
    let mut steps = Vec::new();
    for commands in prompts {
        steps.push(json!({"source": "user", "message": format!("Request {}.", steps.len())}));
        for command in commands.iter().map(Some).chain([None]) {
            let id = format!("c{}", steps.len());
            let metrics = json!({"prompt_tokens": 100 + steps.len(), "cached_tokens": 0, "completion_tokens": 10});
            let mut step = json!({"source": "agent", "message": id, "metrics": metrics, "llm_call_count": 1});
            if let Some(command) = command {
                let output = if command.starts_with("cat") { shown(9, 11, "") } else { String::new() };
                step["tool_calls"] =
                    json!([{"tool_call_id": id, "function_name": "Bash", "arguments": {"command": command}}]);
                step["observation"] = json!({"results": [{"source_call_id": id, "content": output}]});
            }
            steps.push(step);
        }
    }
    (1..).zip(&mut steps).for_each(|(number, step)| step["step_id"] = json!(number));
    json!({"schema_version": "ATIF-v1.6", "agent": {"name": "claude-code"}, "steps": steps}).to_string()
}

/// The summary and the first attempt.
fn eval(project: &Project, runs: &str) -> (Value, Value) {
    let summary = project.command(&format!("eval --tasks tasks.jsonl --repos . --out out --json {runs}")).json();
    (summary, serde_json::from_str(project.read("out/attempts.jsonl").lines().next().unwrap()).unwrap())
}

fn eval_with_patch(log: &str, patch: &str) -> (Value, Value) {
    let project = project();
    project.write("logs/t1.json", log);
    project.write("run.jsonl", lines([json!({"instance_id": "t1", "model_patch": patch})]));
    eval(&project, "--traces logs run.jsonl")
}

#[test]
fn an_attempt_ends_with_the_first_answer_that_completes_its_patch() {
    let write_test = "mkdir -p tests && echo pass > tests/test_tax.py";
    let undo = "git checkout shop/tax.py";
    let log = log(&[&["./tools/prepare"], &[SED], &["cat shop/tax.py", write_test], &[undo, "ls"]]);
    for (patch, turns) in [(format!("{RATE}{OF_HARNESS}"), 4), (format!("{RATE}{TEST}"), 7), (STOCK.to_owned(), 10)] {
        let trace = &eval_with_patch(&log, &patch).1["trace"];
        assert_eq!(json!([trace["prompts"], trace["turns"], trace["tokens"]["output"]]), json!([4, turns, 10 * turns]));
        assert_eq!(seen(trace), if turns == 4 { json!({}) } else { json!({"shop/tax.py": [[9, 11]]}) });
    }
}

#[test]
fn a_log_and_a_patch_that_disagree_have_no_funnel() {
    let unknown = "./tools/prepare";
    for (commands, patch, difference) in [
        (&[SED][..], "", "the log changes shop/tax.py and the patch does not"),
        (&[unknown, SED, unknown], "", "the log changes shop/tax.py and the patch does not"),
        (&["ls"], RATE, "the patch changes shop/tax.py and the log does not"),
        (&["sed -i s/19/21/ shop/tax.py"], RATE, "they change shop/tax.py in different ways"),
    ] {
        let (summary, row) = eval_with_patch(&log(&[commands]), patch);
        assert!(row["trace"]["warnings"][0].as_str().unwrap().contains(difference), "{commands:?}");
        assert!(summary["warnings"].to_string().contains("logs disagree with their patches"), "{summary}");
        let traces = &summary["runs"][0]["traces"];
        assert_eq!(json!([traces["turns"]["n"], traces["funnel"]["file"]["edited"]["n"]]), json!([1, 0]));
        assert_eq!(row["trace"]["funnel"], Value::Null);
    }
}

#[test]
fn what_a_harness_or_an_unknown_call_may_have_done_is_no_disagreement() {
    for (commands, patch) in [
        (&[SED][..], format!("{RATE}{OF_HARNESS}")),
        (&[SED, "echo pass > try_it.py"], RATE.to_owned()),
        (&[SED, "git checkout shop/tax.py"], String::new()),
        (&[SED, "./tools/reformat shop/tax.py"], String::new()),
        (&[SED, "git apply -R /tmp/mine.diff"], String::new()),
        (&["python -c \"open('shop/tax.py', 'w').write(make())\""], RATE.to_owned()),
    ] {
        let trace = &eval_with_patch(&log(&[commands]), &patch).1["trace"];
        assert!(trace["funnel"].is_object(), "{commands:?}: {}", trace["warnings"]);
    }
}

#[test]
fn a_prediction_is_compared_with_the_patch_that_its_log_submits() {
    let mut log = mini(&[("python -c \"open('shop/tax.py', 'w').write(make())\"", String::new())]);
    log["info"] = json!({"submission": RATE});
    assert!(eval_with_patch(&log.to_string(), RATE).1["trace"]["funnel"].is_object());
    assert_eq!(eval_with_patch(&log.to_string(), "").1["trace"]["funnel"], Value::Null);
}

#[test]
fn the_logs_of_a_harbor_trials_steps_are_joined_and_a_resumed_one_counts_once() {
    let first: &[&str] = &["cd shop", "ls"];
    for second in [log(&[&[SED]]), log(&[first, &[&format!("cd .. && {SED}")]])] {
        let project = project();
        let steps = json!([{"step_name": "study"}, {"step_name": "mend"}]);
        project.write("job/t1__x/result.json", json!({"task_name": "t1", "step_results": steps}).to_string());
        project.write("job/t1__x/steps/study/agent/trajectory.json", log(&[first]));
        project.write("job/t1__x/steps/mend/agent/trajectory.json", second);
        project.write("run.jsonl", lines([json!({"instance_id": "t1", "model_patch": RATE})]));
        for runs in ["job", "--traces job run.jsonl"] {
            let (_, row) = eval(&project, runs);
            let trace = &row["trace"];
            assert_eq!(json!([trace["prompts"], trace["turns"], row["function"]["recall"]]), json!([2, 5, 0.5]));
        }
    }
}
