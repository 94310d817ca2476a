//! A small benchmark: four tasks on one repository, each of which edits `a.py::f` and `lib/b.py::C.m`.

use serde_json::{Value, json};

use crate::support::Project;

pub const F: &str = "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n def f():\n-    return 1\n+    return 2\n";
pub const M: &str =
    "--- a/lib/b.py\n+++ b/lib/b.py\n@@ -2,2 +2,2 @@\n     def m(self):\n-        return 1\n+        return 2\n";
pub const TOX: &str = "--- a/tox.ini\n+++ b/tox.ini\n@@ -1 +1 @@\n-pytest\n+pytest -rA\n";
pub const TEST: &str = "--- /dev/null\n+++ b/tests/test_a.py\n@@ -0,0 +1 @@\n+def test_f(): pass\n";

pub struct Benchmark {
    pub folder: Project,
    pub repository: Project,
    pub base: String,
}

pub fn lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

pub fn predictions(patches: &[&str]) -> String {
    lines((1..).zip(patches).map(|(task, patch)| json!({"instance_id": format!("t{task}"), "model_patch": patch})))
}

impl Benchmark {
    pub fn new() -> Self {
        let class = "class C:\n    def m(self):\n        return 1\n    def n(self):\n        return 3\n";
        let repository =
            Project::repository(&[("a.py", "def f():\n    return 1\n"), ("lib/b.py", class), ("tox.ini", "pytest\n")]);
        let (folder, base) = (Project::folder(&[]), repository.commit());
        folder.git(&["clone", "-q", "--bare", repository.path().to_str().unwrap(), "repos/o__r.git"]);
        let benchmark = Self { folder, repository, base };
        benchmark.folder.write("tasks.jsonl", lines((1..=4).map(|task| benchmark.task(&format!("t{task}")))));
        benchmark
    }

    pub fn task(&self, id: &str) -> Value {
        let (patch, statement) = ([F, M].concat(), "Make f in a.py give 2.");
        json!({"instance_id": id, "repo": "o/r", "base_commit": self.base, "patch": patch, "test_patch": TEST, "problem_statement": statement})
    }

    pub fn write_harbor_task(&self, id: &str) {
        let manifest =
            format!("[task]\nname = 'lolbench/{id}'\n[metadata]\nrepo = 'o/r'\nbase_commit = '{}'\n", self.base);
        self.folder.write(&format!("harbor/{id}/task.toml"), manifest);
        self.folder.write(&format!("harbor/{id}/instruction.md"), "Make f give 2.\n");
        self.folder.write(&format!("harbor/{id}/solution/solution.patch"), [F, M].concat());
    }

    /// A Harbor trial in `job/NAME`, where the name starts with its task's two letters. `result` holds its other fields.
    pub fn write_harbor_trial(&self, name: &str, patch: Option<&str>, mut result: Value) {
        result["task_name"] = json!(name[..2]);
        self.folder.write(&format!("job/{name}/result.json"), result.to_string());
        patch.into_iter().for_each(|patch| self.folder.write(&format!("job/{name}/artifacts/model.patch"), patch));
    }

    /// The summary. `rest` may name other tasks.
    pub fn eval(&self, rest: &str) -> Value {
        let tasks = if rest.contains("--tasks") { "" } else { " --tasks tasks.jsonl" };
        self.folder.command(&format!("eval --repos repos --out out --json --resamples 50{tasks} {rest}")).json()
    }

    pub fn rows(&self) -> Vec<Value> {
        self.folder.read("out/attempts.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
