//! What `omissions` compares in a working tree.

use std::fs::File;
use std::time::{Duration, SystemTime};

use locscope::{Change, IndexOptions, Repository};

use crate::support::{Project, Run};

const TAX: &str = "shop/tax.py";
const PAGE: &str = "from shop.tax import levy\n\ndef page():\n    return levy(1)\n";

fn shop() -> Project {
    Project::repository(&[(TAX, "def levy(sum):\n    return sum\n"), ("web/page.py", PAGE), ("notes.md", "One.\n")])
}

fn git(project: &Project, line: &str) -> String {
    project.git(&line.split(' ').collect::<Vec<_>>())
}

fn break_call(project: &Project) {
    project.write(TAX, "def levy(sum, rate):\n    return sum\n");
}

fn commit_note(project: &Project, path: &str) {
    project.write(path, "A note.\n");
    project.commit();
}

/// A clone of `origin`, made with these options.
fn clone(origin: &Project, options: &str) -> Project {
    let project = Project::folder(&[]);
    let url = format!("file://{}", origin.path().display());
    project.git(&[&["clone"][..], &options.split(' ').collect::<Vec<_>>(), &[&url, "."]].concat());
    project
}

/// Asserts how many files were compared and how many findings they gave, and what the work was compared with.
#[track_caller]
fn assert_compared(run: Run, counts: (u64, usize), start: &str) {
    assert!(run.stderr.contains(start), "{}", run.stderr);
    let found = run.json();
    assert_eq!((found["changed_files"].as_u64().unwrap(), found["findings"].as_array().unwrap().len()), counts);
}

#[track_caller]
fn assert_work(project: &Project, counts: (u64, usize), start: &str) {
    assert_compared(project.command("omissions --json"), counts, start);
}

#[test]
fn committed_work_counts_from_where_the_branch_left_the_default_branch() {
    for default in ["main", "master"] {
        let project = shop();
        git(&project, &format!("branch -M {default}"));
        git(&project, "branch feature");
        commit_note(&project, "later.md");
        git(&project, "checkout -q feature");
        break_call(&project);
        project.commit();
        let start = format!("where the work left {default}");
        assert_work(&project, (1, 1), &start);
        assert_compared(project.command_in("web", "omissions --json"), (1, 1), &start);
        assert_compared(project.command("omissions --base HEAD --json"), (0, 0), "against HEAD");
        git(&project, "checkout -q --detach");
        assert_work(&project, (1, 1), &start);
        git(&project, &format!("merge -q --no-commit {default}"));
        assert_work(&project, (1, 1), &start);
    }
}

#[test]
fn the_default_branch_is_compared_with_its_remote_copy_or_else_head() {
    let origin = shop();
    git(&origin, "branch master");
    commit_note(&origin, "later.md");
    assert_work(&origin, (0, 0), "against HEAD");
    git(&origin, "branch -M develop");
    let project = clone(&origin, "-q");
    break_call(&project);
    project.commit();
    assert_work(&project, (1, 1), "left origin/develop");
    git(&project, "checkout -qb feature");
    commit_note(&project, "more.md");
    assert_work(&project, (1, 0), "left develop");
}

#[test]
fn pushing_does_not_hide_the_work() {
    let origin = shop();
    let project = clone(&origin, "-q");
    git(&project, "checkout -qb feature");
    break_call(&project);
    project.commit();
    for target in ["feature", "feature:review"] {
        git(&project, &format!("push -qu origin {target}"));
        assert_work(&project, (1, 1), "left origin/main");
    }
}

#[test]
fn a_branch_on_another_is_compared_with_that_upstream() {
    let origin = shop();
    git(&origin, "checkout -qb release");
    commit_note(&origin, "release.md");
    git(&origin, "checkout -q main");
    let project = clone(&origin, "-q");
    git(&project, "checkout -qb lower origin/release");
    break_call(&project);
    project.commit();
    assert_work(&project, (1, 1), "left origin/release");
    git(&project, "checkout -qb upper --track lower");
    commit_note(&project, "upper.md");
    assert_work(&project, (1, 0), "left lower");
}

#[test]
fn a_linked_worktree_has_its_own_work() {
    let (project, linked) = (shop(), Project::folder(&[]));
    project.git(&["worktree", "add", "-q", "-b", "feature", linked.path().to_str().unwrap()]);
    break_call(&linked);
    linked.commit();
    assert_work(&linked, (1, 1), "left main");
    assert_work(&project, (0, 0), "against HEAD");
}

#[test]
fn a_shallow_clone_counts_what_it_can_see() {
    let origin = shop();
    git(&origin, "checkout -qb feature");
    commit_note(&origin, "first.md");
    commit_note(&origin, "second.md");
    git(&origin, "checkout -q main");
    let project = clone(&origin, "-q --depth 1 --no-single-branch -b feature");
    break_call(&project);
    project.commit();
    assert_work(&project, (1, 1), "left origin/feature");
    git(&project, "checkout -q --detach");
    assert_work(&project, (0, 0), "this shallow clone does not show where the work began");
}

#[test]
fn before_the_first_commit_every_file_is_new() {
    let project = Project::folder(&[("a.py", "x = 1\n"), ("notes.md", "One.\n")]);
    git(&project, "init -q");
    assert_work(&project, (2, 0), "there is no commit yet");
}

#[test]
fn every_kind_of_file_counts_unless_it_is_ignored() {
    let project = shop();
    for path in ["notes.md", "pet.proto", "app.yaml", "out/built.py"] {
        project.write(path, "x = 2\n");
    }
    project.write(".git/info/exclude", "out/\n");
    assert_work(&project, (3, 0), "against HEAD");
}

#[test]
fn a_file_that_git_filters_is_unchanged_until_it_is_written() {
    let project = Project::repository(&[(".gitattributes", "*.txt ident\n")]);
    project.write("a.txt", "$Id: 1 $\n");
    let file = File::options().write(true).open(project.path().join("a.txt")).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    project.commit();
    assert_eq!(git(&project, "show HEAD:a.txt"), "$Id$\n");
    assert_work(&project, (0, 0), "against HEAD");
    project.write("a.txt", "$Id: 1 !\n");
    assert_work(&project, (1, 0), "against HEAD");
}

#[test]
fn a_piped_diff_stands_for_all_the_work() {
    let project = shop();
    git(&project, "checkout -qb feature");
    break_call(&project);
    project.commit();
    project.write("web/page.py", format!("{PAGE}\ndef other():\n    return 2\n"));
    project.write("web/untracked.py", "x = 1\n");
    for diff in ["diff", "diff -U0", "diff main", "show", "-C web diff --relative"] {
        assert_compared(project.pipe_in("web", "omissions - --json", &git(&project, diff)), (3, 1), "left main");
    }
    git(&project, "mv notes.md moved.md");
    git(&project, "rm -q shop/tax.py");
    let found = project.pipe_in("", "omissions - --json", &git(&project, "diff --cached")).json();
    assert_eq!((&found["changed_files"], &found["findings"][0]["kind"]), (&5.into(), &"removed".into()));
}

#[test]
fn a_patch_that_the_start_already_holds_is_still_checked() {
    let project = shop();
    break_call(&project);
    project.commit();
    project.write("notes.md", "Two.\n");
    for diff in ["show", "diff HEAD~"] {
        assert_compared(project.pipe_in("", "omissions - --json", &git(&project, diff)), (2, 1), "against HEAD, less");
    }
}

#[test]
fn a_held_patch_that_only_removes_lines_gives_what_the_work_gives() {
    let [first, middle, last] = ["def first(): pass\n", "def middle(): pass\n", "def last(): pass\n"];
    let user = "from lib import first, middle, last\n";
    let project = Project::repository(&[("lib.py", &[first, middle, last].concat()), ("use.py", user)]);
    for rest in [String::new(), [middle, last].concat(), [first, last].concat(), [first, middle].concat()] {
        project.write("lib.py", rest);
        let whole = project.command("omissions");
        assert!(whole.stdout.contains("use.py:1"), "{whole:?}");
        for diff in ["diff", "diff -U0"] {
            let piped = project.pipe_in("", "omissions -", &git(&project, diff));
            assert_eq!((&piped.stdout, &piped.stderr), (&whole.stdout, &whole.stderr));
        }
    }
}

#[test]
fn a_patch_that_is_not_held_is_laid_over_the_files() {
    let project = shop();
    project.remove(TAX);
    let deletion = git(&project, "diff");
    git(&project, "checkout -q .");
    project.write("notes.md", "Two.\n");
    let found = project.pipe_in("", "omissions - --json", &deletion).json();
    assert_eq!((&found["changed_files"], &found["findings"][0]["kind"]), (&1.into(), &"removed".into()));
    let foreign = "--- a/other.py\n+++ b/other.py\n@@ -1 +1 @@\n-x = 1\n+x = 2\n";
    assert!(project.pipe_in("", "omissions -", foreign).failure().contains("other.py, the base has no such file"));
}

#[test]
fn check_never_passes_for_having_compared_nothing() {
    let project = shop();
    assert!(project.command("omissions --check").failure().contains("nothing was checked. Name the commit before"));
    for line in ["omissions - --check", "omissions main..main --check --json"] {
        assert!(project.command(line).failure().contains("nothing was checked. Check the range, or the command"));
    }
    assert!(project.pipe_in("", "omissions - --check", "fatal: bad revision\n").failure().contains("no unified diff"));
    assert_eq!(project.command("omissions").success(), "No file is changed, so nothing was checked.\n");
    project.write("notes.md", "Two.\n");
    project.command("omissions --check").success();
}

#[test]
fn the_library_finds_the_same_work() {
    let project = shop();
    git(&project, "checkout -qb feature");
    break_call(&project);
    let patch = Change::patch("the diff", git(&project, "diff"));
    project.commit();
    let repository = Repository::open(project.path(), &IndexOptions::default()).unwrap();
    let changes = [repository.work(), repository.work_with(&patch), repository.uncommitted()];
    assert_eq!(changes.map(|change| change.unwrap().omissions(None).unwrap().findings.len()), [1, 1, 0]);
}
