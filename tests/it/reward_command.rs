use crate::support::Project;

const CODE: &str = "def f():\n    return 1\n";

fn edit(path: &str) -> String {
    format!("--- a/{path}\n+++ b/{path}\n@@ -1,2 +1,2 @@\n def f():\n-    return 1\n+    return 2\n")
}

fn project() -> Project {
    let project = Project::repository(&[("a.py", CODE), ("b.py", CODE)]);
    project.write("a.patch", edit("a.py"));
    project.write("both.patch", edit("a.py") + &edit("b.py"));
    project
}

#[test]
fn the_best_reference_counts_and_a_bad_candidate_earns_nothing() {
    let project = project();
    let reward = |flags: &str| project.command(&format!("reward --reference both.patch {flags}")).success();
    assert_eq!(reward("--candidate a.patch"), format!("{}\n", 2.0 / 3.0));
    assert_eq!(reward("--candidate a.patch --reference a.patch"), "1\n");
    assert_eq!(reward("--candidate a.patch --exclude b.py --weights line=2,file=0"), "1\n");
    let invented = "--- a/c.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-x = 1\n";
    for bad in ["", "both.patch", invented, &(edit("a.py") + &edit("c.py"))] {
        project.write("bad.patch", bad);
        assert_eq!(reward("--candidate bad.patch"), "0\n", "{bad}");
    }
}

#[test]
fn a_bad_task_prints_no_number() {
    let project = project();
    project.write("other.patch", edit("c.py"));
    project.write("new.patch", "--- /dev/null\n+++ b/c.py\n@@ -0,0 +1 @@\n+x = 1\n");
    for (flags, cause) in [
        ("--reference a.patch --repo missing", "missing"),
        ("--reference a.patch --reference other.patch", "does not apply"),
        ("--reference other.patch", "does not apply"),
        ("--reference new.patch", "every reward would be 0"),
        ("--reference a.patch --weights class=1", "every reward would be 0"),
    ] {
        assert!(project.command(&format!("reward --candidate a.patch {flags}")).failure().contains(cause), "{flags}");
    }
    for weights in ["file=0", "file=-1", "file=nan", "files=1", "file"] {
        assert_eq!(
            project.command(&format!("reward --candidate a.patch --reference a.patch --weights {weights}")).code,
            2
        );
    }
}

#[test]
fn the_agent_s_edits_and_settings_in_the_working_tree_do_not_move_the_base() {
    let project = project();
    let start = project.git(&["rev-parse", "HEAD"]);
    project.write("a.py", CODE.replace('1', "2"));
    project.write("locscope.toml", "exclude = [\"b.py\"]\n");
    let (line, expected) = ("reward --reference both.patch --candidate a.patch", format!("{}\n", 2.0 / 3.0));
    assert_eq!(project.command(line).success(), expected);

    project.write("b.patch", edit("b.py"));
    project.commit();
    assert_eq!(project.command(&format!("{line} --base {}", start.trim())).success(), expected);
    project.remove("locscope.toml");
    project.commit();
    assert!(project.command("reward --reference b.patch --candidate a.patch").failure().contains("already committed"));
}
