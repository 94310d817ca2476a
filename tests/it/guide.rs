use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F};
use crate::support::Project;

const SHAPE: &str = "public interface Shape {\n  int area();\n}\n";

#[test]
fn the_full_level_names_edits_what_is_affected_and_an_order() {
    let project = Project::repository(&[
        ("z.py", "def rate(n):\n    return 1\n"),
        ("a.py", "from z import rate\ndef total():\n    return rate(1)\n"),
        ("tests/test_z.py", "from z import rate\ndef test():\n    rate(1)\n"),
        ("Shape.java", SHAPE),
        ("Box.java", "class Box implements Shape {\n  public int area() { return 1; }\n}\n"),
    ]);
    project.write("z.py", "def rate(n, tax):\n    return 1\n");
    project.write("a.py", "from z import rate\ndef total():\n    return rate(1, 2)\n");
    project.write("Shape.java", SHAPE.replace("int area();", "int area();\n  int sides();"));
    project.commit();
    let guide = project.command("guide HEAD~..HEAD --level full --json").json();
    assert_eq!(
        (&guide["edits"], &guide["order"]),
        (&json!(["a.py::total", "z.py::rate"]), &json!(["Shape.java", "z.py", "a.py"]))
    );
    let affected = json!([
        {"id": "Shape.java::Shape.sides()", "callers": [], "implementers": ["Box.java::Box"]},
        {"id": "z.py::rate", "callers": ["a.py::total"], "implementers": []},
    ]);
    assert_eq!(guide["affected"], affected);
    assert!(
        project
            .command("guide HEAD~..HEAD --level full")
            .success()
            .contains("- `rate` is used by\n  - `a.py`: `total`\n")
    );
}

#[test]
fn tested_keeps_what_the_new_tests_name_and_no_docs_drops_prose() {
    let project = Project::repository(&[("tests/test_a.py", "def test_old(): unnamed\n")]);
    project.write("a.py", "def _named():\n    'Prose.'\ndef unnamed(): pass\nclass C:\n    def __init__(self): pass\n");
    project.write("tests/test_a.py", "def test_old(): unnamed\ndef test_new(): _named(C())\n");
    project.commit();
    let apis = |flags| project.command(&format!("guide HEAD~..HEAD --json {flags}")).json()["apis"].clone();
    let names: Vec<_> = apis("--tested").as_array().unwrap().iter().map(|api| api["name"].clone()).collect();
    assert_eq!(names, ["_named", "C", "__init__"]);
    assert_eq!([&apis("--tested")[0]["doc"], &apis("--private --no-docs")[0]["doc"]], [&json!("Prose."), &Value::Null]);
}

#[test]
fn a_score_tells_which_declarations_were_delivered() {
    let add = |lines: &[&str]| {
        format!(
            "--- /dev/null\n+++ b/n.py\n@@ -0,0 +1,{} @@\n+def {}: pass\n",
            lines.len(),
            lines.join(": pass\n+def ")
        )
    };
    let (reference, candidate) = (add(&["a(x, y)", "b(x)", "c()", "_d()"]), add(&["a(x,y,)", "b(x, y)"]));
    let project = Project::folder(&[("r.diff", &reference), ("c.diff", &candidate)]);
    let score = project.command("score --repo . --reference r.diff --candidate c.diff --json").json();
    let different = json!([{"id": "n.py::b", "specified": "def b(x)", "delivered": "def b(x, y)"}]);
    assert_eq!(
        score["added"]["declarations"],
        json!({"same": ["n.py::a"], "different": different, "missing": ["n.py::c"]})
    );
}

#[test]
fn a_guided_copy_keeps_all_else_and_is_not_guided_twice() {
    let benchmark = Benchmark::new();
    let folder = &benchmark.folder;
    let task = benchmark.task("t1").to_string();
    folder.write("in/rows.jsonl", format!("{},\"odd\": 1.50e3}}\nbroken\n", task.trim_end_matches('}')));
    folder.write(
        "in/table.csv",
        format!("Instance_ID;repo;base_commit;patch;note\nt1;o/r;{};\"{F}\";kept\n", benchmark.base),
    );
    folder.write("in/tasks.parquet", include_bytes!("../../fixtures/example/tasks.parquet"));
    benchmark.write_harbor_task("t1");
    folder.write("harbor/t1/tests/test.sh", "kept");
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");
    for (tasks, repos, file, kept) in [
        ("in/rows.jsonl", "repos", "rows.jsonl", "\"odd\": 1.50e3}\nbroken\n"),
        ("in/table.csv", "repos", "table.csv", ";kept;"),
        ("in/tasks.parquet", fixtures, "tasks.parquet", "euro-prices"),
        ("harbor/t1", "repos", "t1/instruction.md", "Make f give 2.\n"),
    ] {
        let guide =
            |tasks: &str, out| folder.run(&["guide", "--json", "--tasks", tasks, "--repos", repos, "--out", out]);
        let copy = guide(tasks, "once").json()["path"].as_str().unwrap().to_owned();
        guide(&copy, "twice").success();
        let [once, twice] = ["once", "twice"].map(|out| std::fs::read(folder.path().join(out).join(file)).unwrap());
        let text = String::from_utf8_lossy(&once);
        assert!(once == twice && text.contains(kept) && text.contains("Modification file tree"), "{text}");
        assert!(guide(&copy, "once").stderr.contains("would overlap the dataset"));
    }
    assert_eq!(
        [folder.read("once/t1/tests/test.sh"), folder.read("harbor/t1/instruction.md")],
        ["kept", "Make f give 2.\n"]
    );
}

#[test]
fn a_namespace_of_c_sharp_hides_nothing() {
    let project = Project::folder(&[("other.txt", "")]);
    let code = "namespace N; public class A { public int F() => 1; } class Hidden {}";
    let patch = locscope::Change::patch("patch", format!("--- /dev/null\n+++ b/A.cs\n@@ -0,0 +1 @@\n+{code}\n"));
    let change = locscope::Base::folder(project.path()).unwrap().apply(&patch).unwrap();
    let guide = change.guide(&locscope::GuideOptions::default()).unwrap();
    assert_eq!(guide.apis.iter().map(|api| api.name.as_str()).collect::<Vec<_>>(), ["A", "F"]);
}
