use locscope::{Base, Change, Reference, ScoreOptions, Status, Weights};

use crate::support::Project;

#[test]
fn edits_that_only_look_like_work_earn_nothing() {
    let project = Project::folder(&[("a.py", "def f():\n    return 1\n"), ("b.cfg", "size = 1\n")]);
    let code = |lines: &str| {
        format!(
            "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,{} @@\n def f():\n-    return 1\n{lines}",
            lines.lines().count() + 1
        )
    };
    let settings = |line: &str| format!("--- a/b.cfg\n+++ b/b.cfg\n@@ -1 +1,2 @@\n size = 1\n+{line}\n");
    let solution = code("+    return 2\n") + &settings("depth = 2");
    let reference =
        Reference::new(Base::folder(project.path()).unwrap(), &Change::patch("reference", &solution)).unwrap();
    let reward = |patch: &str| {
        reference.reward(&Change::patch("candidate", patch), &ScoreOptions::default(), Weights::default())
    };
    assert_eq!(reward(&solution).value, 1.0);
    for patch in [
        code("+    # Soon.\n+    return  1\n"),
        code("+    'Docs.'\n+    return 1\n"),
        settings("# Soon."),
        settings(""),
        "diff --git a/a.py b/a.py\nold mode 100644\nnew mode 100755\n".to_owned(),
        "diff --git a/a.py b/a.py\nBinary files a/a.py and b/a.py differ\n".to_owned(),
    ] {
        assert_eq!((reward(&patch).value, reward(&patch).status), (0.0, Status::Ok), "{patch}");
    }
    // Only the file counts, at an F1 of two thirds.
    assert_eq!(reward(&code("+    # Soon.\n+    return 1\n+(\n")).value, 1.0 / 3.0);
}

#[test]
fn spoiling_a_file_never_pays() {
    let code = "def f():\n    return 1\n";
    let project = Project::folder(&[("a.py", code), ("b.py", code)]);
    let edit = |path: &str, line: &str| format!("--- a/{path}\n+++ b/{path}\n@@ -2 +2 @@\n-    return 1\n+{line}\n");
    let solution = edit("a.py", "    return 2");
    let removal = "--- a/a.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-def f():\n-    return 1\n";
    let reward = |reference: &str, candidate: &str| {
        let reference = Reference::new(Base::folder(project.path()).unwrap(), &Change::patch("reference", reference));
        let weights = Weights::NONE.folder(f64::MAX).file(f64::MAX).function(f64::MAX);
        reference.unwrap().reward(&Change::patch("candidate", candidate), &ScoreOptions::default(), weights).value
    };
    let moved = "diff --git a/a.py b/c.py\nsimilarity index 100%\nrename from a.py\nrename to c.py\n";
    for candidate in [removal, &removal.replace("/dev/null", "b/a.py"), moved] {
        assert_eq!((reward(&solution, candidate), reward(candidate, candidate)), (0.0, 1.0), "{candidate}");
    }
    let [sound, broken] = ["    return 3", "    return ((("].map(|line| solution.clone() + &edit("b.py", line));
    assert_eq!(reward(&solution, &broken), reward(&solution, &sound));
}
