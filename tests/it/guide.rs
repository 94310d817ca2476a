use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F};
use crate::support::{Project, Run};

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

/// The guide at the full level for the change from the first text of each file to the second.
fn full_guide(files: &[(&str, &str, &str)], flags: &str) -> Run {
    let project = Project::repository(&files.iter().map(|&(path, before, _)| (path, before)).collect::<Vec<_>>());
    for (path, _, after) in files {
        project.write(path, after);
    }
    project.commit();
    project.command(&format!("guide HEAD~..HEAD --level full {flags}"))
}

#[test]
fn a_ruby_method_is_shown_with_the_class_that_it_joins() {
    let after = "Point = Data.define(:x, # SECRET\n  :y) do\n  def norm = SECRET\nend\nclass << Item\n  def open(a) = SECRET\nend\n";
    let guide = full_guide(&[("a.rb", "\n", after)], "--no-docs").success();
    assert!(guide.contains("Point = Data.define(:x, :y) do\n    def norm; end\nend\n"), "{guide}");
    assert!(guide.contains("\ndef Item.open(a); end\n") && !guide.contains("SECRET"), "{guide}");
}

#[test]
fn lock_files_and_edits_of_comments_are_no_steps_and_schemas_come_first() {
    let files = [
        ("Cargo.lock", "a = 1\n", "a = 2\n"),
        ("a.py", "x = 1\n", "x = 1  # why\n"),
        ("b.py", "x = 1\n", "x = 2\n"),
        ("c.yaml", "x: 1\n", "# why\nx: 1\n"),
        ("d.yaml", "x: 1\n", "x: 2\n"),
        ("z.proto", "message M {}\n", "message N {}\n"),
    ];
    assert_eq!(full_guide(&files, "--json").json()["order"], json!(["z.proto", "b.py", "d.yaml"]));
}

#[test]
fn the_users_of_a_prototype_and_its_definition_are_listed_once() {
    let files = [
        ("a.h", "int f(int a);\n", "int f(long a);\n"),
        ("a.c", "#include \"a.h\"\nint f(int a) { return a; }\n", "#include \"a.h\"\nint f(long a) { return a; }\n"),
        ("b.c", "#include \"a.h\"\nint g(void) { return f(1); }\n", "#include \"a.h\"\nint g(void) { return f(2); }\n"),
    ];
    assert_eq!(full_guide(&files, "--no-docs").success().matches("is used by").count(), 1);
}

#[test]
fn a_new_abstract_method_binds_the_types_that_must_write_it() {
    let go = "package a\ntype It interface {\n\tNext() bool\n}\ntype Own struct{}\n\
              func (Own) Next() bool { return true }\ntype Wrap struct{ It }\n";
    let new_go = go.replace("\tNext() bool\n", "\tNext() bool\n\tAt() int\n") + "func (Own) At() int { return 0 }\n";
    let java = "public interface A {}\ninterface B extends A {}\nclass C implements B {}\n";
    let new_java = java.replacen("{}", "{ int f(); }", 1);
    let guide = full_guide(&[("A.java", java, &new_java), ("a.go", go, &new_go)], "--json").json();
    let implementers: Vec<_> = guide["affected"].as_array().unwrap().iter().map(|it| &it["implementers"]).collect();
    assert_eq!(implementers, [&json!(["A.java::C"]), &json!(["a.go::Own"])]);
}

fn symbols(guide: &Value) -> Vec<&str> {
    guide["apis"]
        .as_array()
        .unwrap()
        .iter()
        .map(|api| api["id"].as_str().unwrap().split_once("::").unwrap().1)
        .collect()
}

#[test]
fn with_tested_adds_what_the_tests_refer_to_and_no_namesake() {
    let code = "package p;\npublic class A {\n  private int size;\n  int limit;\n  public void untested() {}\n  \
                int size() { return 1; }\n  int size(int n) { return n; }\n  void mocked() {}\n  void unused() {}\n  \
                static class Inner { static void run() {} }\n}\nclass B { int size() { return 2; } }\n";
    let test = "package p;\nclass ATest {\n  void test(A a) {\n    a.size();\n    a.limit = 1;\n    \
                org.Mocks.verify(a).mocked();\n    A.Inner.run();\n  }\n}\n";
    let files = [("src/main/p/A.java", "", code), ("src/test/p/ATest.java", "", test)];
    let wanted = ["A", "A.limit", "A.untested()", "A.size()", "A.mocked()", "A.Inner", "A.Inner.run()"];
    assert_eq!(symbols(&full_guide(&files, "--with-tested --json").json()), wanted);
}

#[test]
fn with_tested_follows_fields_and_tests_inside_a_file() {
    let go = "package a\ntype pair struct{ x, y int }\ntype keyed struct{ named, other int }\n";
    let rust = "struct P { a: u8, b: u8 }\nfn used() {}\nfn unused() {}\n\
                #[cfg(test)]\nmod tests {\n  use super::*;\n  #[test]\n  fn t() { let a = 1; used(); P { a, b: 2 }; }\n}\n";
    let files = [
        ("a/a.go", "", go),
        ("a/a_test.go", "", "package a\nfunc TestA() {\n\t_ = []pair{{1, 2}}\n\t_ = []*keyed{{named: 1}}\n}\n"),
        ("b/b.go", "", "package b\ntype far struct{ named int }\n"),
        ("c/c.go", "package c\ntype old struct{ n int }\n", "package c\ntype old struct{ n, m uint }\n"),
        ("c/c_test.go", "package c\nvar _ = f().n + g().m\n", "package c\nvar _ = f().n + g().m\nvar _ = 1\n"),
        ("src/lib.rs", "", rust),
    ];
    let wanted = ["pair", "pair.x", "pair.y", "keyed", "keyed.named", "old.n", "P", "P.a", "P.b", "used"];
    assert_eq!(symbols(&full_guide(&files, "--with-tested --json").json()), wanted);
}

#[test]
fn with_tested_reads_a_patch_of_tests_and_a_dataset() {
    let change =
        "--- /dev/null\n+++ b/n.py\n@@ -0,0 +1,3 @@\n+def _used(): pass\n+def _unused(): pass\n+def shown(): pass\n";
    let tests = "--- /dev/null\n+++ b/check.py\n@@ -0,0 +1,2 @@\n+from n import _used\n+_unused = _used()\n";
    let stale = "--- a/gone.py\n+++ b/gone.py\n@@ -1 +1 @@\n-old\n+_used()\n";
    let project = Project::folder(&[("change.diff", change), ("tests.diff", tests), ("stale.diff", stale)]);
    for (patch, warnings) in [("tests.diff", 0), ("stale.diff", 1)] {
        let guide = project.command(&format!("guide change.diff --repo . --with-tested --tests {patch} --json")).json();
        assert_eq!(symbols(&guide), ["_used", "shown"]);
        assert_eq!(guide["warnings"].as_array().unwrap().len(), warnings);
    }

    let benchmark = Benchmark::new();
    let mut task = benchmark.task("t1");
    (task["patch"], task["test_patch"]) = (change.into(), tests.into());
    benchmark.folder.write("rows.jsonl", format!("{task}\n"));
    benchmark.folder.command("guide --tasks rows.jsonl --repos repos --out guided --with-tested").success();
    let text = benchmark.folder.read("guided/rows.jsonl");
    assert!(text.contains("def _used(): ...") && !text.contains("def _unused(): ..."), "{text}");
}

/// The Markdown and the JSON of the guide to a change that adds one file.
fn guide_to_new_file(path: &str, text: &str) -> String {
    let project = Project::repository(&[("README.md", "A shop.\n")]);
    project.write(path, text);
    project.commit();
    project.command("guide HEAD~..HEAD").success() + &project.command("guide HEAD~..HEAD --json").success()
}

#[test]
fn a_text_of_several_words_in_a_decorator_is_a_body() {
    for (path, text) in [
        ("A.java", r#"public interface A { @Q(a = "/kept", b = "SECRET" + " b") int f(@V("SECRET b") int n); }"#),
        ("B.java", "public interface B {\n  @Q({\"/kept\", \"\"\"\n  SECRET\n  b\"\"\"})\n  int f();\n}"),
        ("a.py", "@q('/kept')(f'SECRET {n} b', lambda: 1)\n@r(lambda: 1, 'SECRET b')\ndef f(): pass"),
        ("b.py", "def f(a='/kept', sql='select SECRET from customers where age > 17'): pass"),
        ("a.ts", "export class A {\n  @Q('/kept', { sql: `SECRET ${n} b` })\n  f(@V('SECRET b') n: number) {}\n}"),
        ("a.rs", "#[q(\"/kept\", sql = r#\"SECRET b\"#)]\n#[r = \"SECRET b\"]\npub fn f(#[v(\"SECRET b\")] n: u8) {}"),
        ("A.cs", r#"public class A { [Q("/kept"), R(@"SECRET b")] public void F([V("SECRET b")] int n) {} }"#),
        ("a.php", "<?php\nclass A {\n  #[Q('/kept', sql: 'SECRET b')]\n  public function f(#[V('SECRET b')] $n) {}\n}"),
        ("A.scala", "class A {\n  @q(\"/kept\", \"SECRET b\")\n  def f(): Int = 1\n}"),
        ("a.hpp", r#"[[q("SECRET b")]] int f(const char* a = "/kept") __attribute__((r("SECRET b")));"#),
    ] {
        let guide = guide_to_new_file(path, &format!("{text}\n"));
        assert!(guide.contains("/kept") && !guide.contains("SECRET"), "{guide}");
    }
}

#[test]
fn a_line_of_a_doc_that_repeats_the_body_is_a_body() {
    for (path, text) in [
        (
            "a.go",
            "package a\n\n// Kept.\n// if n > 7 { return n*SECRET }\nfunc F(n int) int {\n\tif n > 7 {\n\t\treturn n * SECRET\n\t}\n\treturn 0\n}",
        ),
        (
            "a.py",
            "def f(n):\n    \"\"\"Kept. It may return None.\n\n    return SECRET\n    \"\"\"\n    if n:\n        return SECRET # why\n    return None",
        ),
        (
            "b.py",
            "class A:\n    \"\"\"Kept: int\n\n    self.n = SECRET\"\"\"\n    Kept: int\n    def f(self):\n        self.n = SECRET",
        ),
        (
            "a.rs",
            "/// Kept.\n/// The same as `n.pow(SECRET) + 1`.\npub fn f(n: u8) -> u8 { check(n); n.pow(SECRET) + 1 }",
        ),
    ] {
        let guide = guide_to_new_file(path, &format!("{text}\n"));
        let has_doc = ["// Kept.", "\"\"\"Kept"].iter().any(|doc| guide.contains(doc));
        assert!(has_doc && !guide.contains("SECRET"), "{guide}");
    }
}
