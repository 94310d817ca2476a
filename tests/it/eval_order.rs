//! Tasks that follow each other in one repository share their work, and get what each would get alone.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::support::Project;
use crate::trace::mini;

const CALLER: &str = "from rates import rate\n\n\ndef total(price_before_tax):\n    return price_before_tax * rate()\n";
const STOCK: &str = "def is_available(product_in_the_shop):\n    return product_in_the_shop.count > 0\n";
/// Enough logs for them to share the places of all lines.
const RUNS: &str = "a=a.jsonl b=b.jsonl c=c.jsonl d=d.jsonl e=e.jsonl f=f.jsonl g=g.jsonl h=h.jsonl";

fn patch(path: &str, line: usize, old: &str) -> String {
    format!("--- a/{path}\n+++ b/{path}\n@@ -{line} +{line} @@\n-    return {old}\n+    return 0\n")
}

/// The second base has another `rates.py`, and a new file that moves the others in the listing. Both lack a blob.
fn project() -> Project {
    let rates = "def rate():\n    return 19\n";
    let project =
        Project::repository(&[("rates.py", rates), ("shop.py", CALLER), ("stock.py", STOCK), ("lost.txt", "gone\n")]);
    let first = project.commit();
    let moved = format!("def reduced_rate_for_books():\n    return 7\n{rates}");
    project.write("rates.py", &moved);
    project.write("about.py", "NAME = 'the shop around the corner'\n");
    let second = project.commit();
    let lost = project.git(&["rev-parse", "HEAD:lost.txt"]);
    project.remove(&format!(".git/objects/{}/{}", &lost[..2], lost[2..].trim()));

    let name = project.path().file_name().unwrap().to_str().unwrap();
    let task = |id, base: &str, line| json!({"instance_id": id, "repo": name, "base_commit": base, "patch": patch("rates.py", line, "19")});
    let tasks = [task("t1", &first, 2), task("t2", &second, 4)];
    project.write("both.jsonl", lines(tasks.clone()));
    project.write("second.jsonl", lines([tasks[1].clone()]));
    let edit = "sed -i '5s/price_before_tax . rate()/0/' shop.py";
    let log = mini(&[("cat rates.py", moved), ("cat stock.py", STOCK.to_owned()), (edit, String::new())]);
    let answer = patch("shop.py", 5, "price_before_tax * rate()");
    let row = |id| json!({"instance_id": id, "model_patch": answer});
    for run in 'a'..='h' {
        project.write(&format!("{run}.jsonl"), lines(["t1", "t2"].map(row)));
    }
    ["t1", "t2"].iter().for_each(|id| project.write(&format!("logs/{id}.json"), log.to_string()));
    project
}

/// The summary, and what the first run has for the second task.
fn eval(project: &Project, tasks: &str, runs: &str) -> (Value, Value) {
    let traces: String = runs.split(' ').map(|run| format!(" --traces {}=logs", &run[..1])).collect();
    let line = format!("eval {runs}{traces} --tasks {tasks} --out out-{tasks} --explain --no-cache --threads 1 --json");
    let summary = project.command(&format!("{line} --repos ..")).json();
    let rows = project.read(&format!("out-{tasks}/attempts.jsonl"));
    let mut rows = rows.lines().map(|row| serde_json::from_str::<Value>(row).unwrap());
    let row = rows.find(|row| row["instance_id"] == "t2").unwrap();
    (summary, json!({"trace": row["trace"], "misses": row["misses"]}))
}

#[test]
fn a_later_base_is_traced_and_explained_as_if_it_came_first() {
    let project = project();
    let ((summary, later), (_, alone)) =
        (eval(&project, "both.jsonl", RUNS), eval(&project, "second.jsonl", "a=a.jsonl"));
    assert_eq!(later, alone);
    assert_eq!(crate::trace::seen(&later["trace"]), json!({"rates.py": [[1, 4]], "stock.py": [[1, 2]]}));
    assert_eq!(later["misses"][0]["reason"], "callee");

    let warnings = summary["warnings"].as_array().unwrap().iter().filter_map(Value::as_str);
    let of_base: Vec<_> = warnings.filter(|warning| warning.contains("lost.txt")).collect();
    assert_eq!(of_base, ["t1 and 1 more: files of the base that cannot be read count as unseen: 1, such as lost.txt"]);
}
