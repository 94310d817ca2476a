use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, predictions};
use crate::support::Project;

/// Commits the reference's edit of every `return 0`, and on another branch the candidate's files.
fn explain(files: &[(&str, &str)], candidate: &[(&str, &str)]) -> Value {
    let project = Project::repository(files);
    files.iter().for_each(|(path, text)| project.write(path, text.replace("return 0", "return 1")));
    project.commit();
    project.git(&["checkout", "-qb", "agent", "HEAD~"]);
    candidate.iter().for_each(|(path, text)| project.write(path, text));
    project.commit();
    let score = project.command("score --reference main~..main --candidate agent~..agent --explain --json").json();
    let by_id = |list: &str| {
        score[list].as_array().unwrap().iter().map(|it| (it["id"].as_str().unwrap(), it.clone())).collect::<Value>()
    };
    json!({"misses": by_id("misses"), "extras": by_id("extras")})
}

#[test]
fn each_miss_gets_the_nearest_reason_and_its_path() {
    let core = "from low import helper\nclass A:\n  def run(self): helper()\n  def stop(self): return 0\ndef free(): return 0\n";
    let files = [
        ("core.py", core),
        ("low.py", "def helper(): return 0\ndef deep(): return 0\ndef later(): return 0\n"),
        ("use/caller.py", "from core import A\ndef go(a: A):\n  a.run()\n  return 0\ndef idle(): return 0\n"),
        ("sub.py", "import core\nclass B(core.A):\n  def run(self): return 0\n"),
        ("alone.py", "def one(): return 0\n"),
    ];
    let edited = core.replace("run(self)", "run(self, n)") + "import low\ndef new(): low.later()\n";
    let explained = explain(&files, &[("core.py", &edited)]);
    let misses = &explained["misses"];
    for (id, reason, start) in [
        ("use/caller.py::go", "caller", json!("core.py::A.run")),
        ("sub.py::B.run", "override", json!("core.py::A.run")),
        ("low.py::helper", "callee", json!("core.py::A.run")),
        ("low.py::later", "callee", json!("core.py::new")),
        ("core.py::A.stop", "same_class", json!("core.py::A")),
        ("core.py::free", "same_file", json!("core.py")),
        ("use/caller.py::idle", "importer", json!("core.py::A")),
        ("use/caller.py", "caller", json!("core.py::A.run")),
        ("alone.py::one", "unconnected", Value::Null),
    ] {
        assert_eq!((&misses[id]["reason"], &misses[id]["via"][0]), (&json!(reason), &start), "{id}");
    }
    assert_eq!(
        (&misses["low.py::deep"]["reason"], &misses["low.py::deep"]["distance"]),
        (&json!("distant"), &json!(3))
    );
    let caller = &misses["use/caller.py::go"];
    assert_eq!(
        [&caller["signature_changed"], &caller["folder_reached"], &misses["sub.py"]["folder_reached"]],
        [true, false, true]
    );
    assert_eq!(explained["extras"]["core.py::A.run"]["reason"], "caller");
}

#[test]
fn a_hub_makes_nothing_near() {
    for (users, reason) in [(3, "distant"), (30, "unconnected")] {
        let names: Vec<_> = (0..users).map(|n| format!("m{n}.py")).collect();
        let mut files: Vec<_> =
            names.iter().map(|name| (name.as_str(), "from log import log\ndef f(): log()\n")).collect();
        files.extend([
            ("log.py", "def log(): pass\n"),
            ("far.py", "from log import log\ndef g():\n  log()\n  return 0\n"),
        ]);
        let explained = explain(&files, &[("m0.py", "from log import log\ndef f(): log(1)\n")]);
        assert_eq!(explained["misses"]["far.py::g"]["reason"], reason);
    }
}

#[test]
fn eval_sums_up_the_reasons_of_the_attempts_that_touched_something() {
    let benchmark = Benchmark::new();
    benchmark.folder.write("run.jsonl", predictions(&[F, ""]));
    let wanted =
        json!({"n": 1, "misses": 1.0, "reasons": {"unconnected": 1.0}, "recall_inside": 1.0, "share_outside": 0.5});
    assert_eq!(benchmark.eval("--explain run.jsonl")["runs"][0]["explained"]["function"], wanted);
}
