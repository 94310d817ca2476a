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
