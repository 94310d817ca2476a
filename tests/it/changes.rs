//! `oracle`, `score` and `guide` from the command line: the forms of a change, its base, and what goes wrong.

use serde_json::{Value, json};

use crate::support::{Project, Run};

const CART: &str = "def total(items):\n    return sum(items)\n\n\ndef count(items):\n    return len(items)\n";
const TAX: &str = "def rate():\n    return 1\n";
const FILES: [(&str, &str); 3] = [("shop/cart.py", CART), ("tax/rate.py", TAX), ("tests/test_cart.py", "x = 1\n")];

fn edit(path: &str, line: usize, old: &str, new: &str) -> String {
    format!("--- a/{path}\n+++ b/{path}\n@@ -{line} +{line} @@\n-{old}\n+{new}\n")
}

fn cart_edit() -> String {
    edit("shop/cart.py", 2, "    return sum(items)", "    return sum(items) * 2")
}

fn tax_edit() -> String {
    edit("tax/rate.py", 2, "    return 1", "    return 2")
}

/// A plain folder whose `reference.patch` edits one function in each of two files.
fn shop() -> Project {
    let project = Project::folder(&FILES);
    project.write("reference.patch", cart_edit() + &tax_edit());
    project
}

/// A repository whose last commit edits `total`.
fn history() -> Project {
    let project = Project::repository(&FILES);
    project.write("shop/cart.py", CART.replace("sum(items)", "sum(items) * 2"));
    project.commit();
    project
}

fn score(project: &Project, reference: &str, candidate: &str, flags: &[&str]) -> Run {
    let arguments = [&["score", "--json", "--reference", reference, "--candidate", "-"], flags].concat();
    project.run_with_input(&arguments, candidate.as_bytes())
}

fn file_statuses(footprint: &Value) -> Vec<String> {
    let spell = |file: &Value| format!("{} {}", file["status"].as_str().unwrap(), file["path"].as_str().unwrap());
    footprint["files"].as_array().unwrap().iter().map(spell).collect()
}

#[test]
fn a_candidate_that_misses_a_module_is_scored_in_a_plain_folder() {
    let project = shop();
    let score = score(&project, "reference.patch", &cart_edit(), &[]).json();
    assert_eq!((&score["schema"], &score["status"]), (&json!(1), &json!("ok")));
    assert_eq!(score["folder"]["missed"], json!(["tax"]));
    assert_eq!(score["function"]["hit"], json!(["shop/cart.py::total"]));
    assert_eq!(score["function"]["missed"], json!(["tax/rate.py::rate"]));
    assert_eq!(std::fs::read_to_string(project.path().join("shop/cart.py")).unwrap(), CART);
}

#[test]
fn every_status_of_a_candidate_is_a_result() {
    let undone = cart_edit() + &edit("shop/cart.py", 2, "    return sum(items) * 2", "    return sum(items)");
    for (candidate, status, file_recall, line_recall) in [
        (format!("```diff\n{}```", cart_edit()), "repaired", 0.5, 0.5),
        (cart_edit() + &edit("tax/rate.py", 2, "    return 7", "    return 8"), "partial", 1.0, 0.5),
        (cart_edit() + &edit("tax/invented.py", 1, "a", "b"), "partial", 0.5, 0.5),
        ("\n".to_owned(), "empty", 0.0, 0.0),
        (undone, "empty", 0.0, 0.0),
        ("I could not fix it.".to_owned(), "unreadable", 0.0, 0.0),
    ] {
        let run = score(&shop(), "reference.patch", &candidate, &["--ignore-cosmetic"]);
        assert!(run.stderr.starts_with("warning: standard input: "), "{run:?}");
        let score = run.json();
        let got = [&score["status"], &score["file"]["recall"], &score["line"]["recall"], &score["file"]["extra"]];
        assert_eq!(got, [&json!(status), &json!(file_recall), &json!(line_recall), &json!([])], "{candidate}");
    }
}

#[test]
fn a_range_sets_the_base_of_a_patch() {
    let project = history();
    for range in ["HEAD~..HEAD", "HEAD~...main", "HEAD~.."] {
        assert_eq!(score(&project, range, &cart_edit(), &[]).json()["line"]["f1"], 1.0);
    }
    assert!(score(&project, "HEAD~..HEAD", "", &["--base", "HEAD"]).failure().contains("does not start from the base"));
    let two_bases = project.run(&["score", "--reference", "HEAD~..HEAD", "--candidate", "HEAD..HEAD~"]);
    assert!(two_bases.failure().contains("HEAD..HEAD~: does not start from the base"));
}

#[cfg(unix)]
#[test]
fn all_that_git_writes_gives_the_footprint_of_its_range() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let others = [("run.sh", "ls\n"), ("logo.png", "\0a"), ("empty", ""), ("turns", "x\n")];
    let project = Project::repository(&[&FILES[..], &others].concat());
    project.git(&["mv", "shop/cart.py", "shop/the cärt.py"]);
    project.write("tax/copy.py", TAX);
    project.write("logo.png", "\0b");
    project.remove("empty");
    project.remove("turns");
    symlink("run.sh", project.path().join("turns")).unwrap();
    std::fs::set_permissions(project.path().join("run.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    project.commit();
    let range = project.run(&["oracle", "--json", "HEAD~..HEAD"]).json();
    let expected = "deleted empty, modified logo.png, modified run.sh, renamed shop/cart.py, added shop/the cärt.py, \
                    added tax/copy.py, modified turns";
    assert_eq!(file_statuses(&range).join(", "), expected);
    for options in [&["-C", "-C", "--binary"][..], &["--no-renames"], &["-D", "--no-prefix"]] {
        let diff = project.git(&[&["diff", "HEAD~", "HEAD"], options].concat());
        let patch = project.run_with_input(&["oracle", "--json", "-", "--base", "HEAD~"], diff.as_bytes()).json();
        assert_eq!(patch["status"], "ok");
        assert_eq!((file_statuses(&patch), &patch["functions"]), (file_statuses(&range), &range["functions"]));
    }
}

#[test]
fn a_series_of_commits_is_applied_in_order() {
    let project = history();
    project.git(&["mv", "shop/cart.py", "shop/basket.py"]);
    project.commit();
    let series = project.git(&["format-patch", "--stdout", "HEAD~2"]);
    let score = score(&project, "HEAD~2..HEAD", &series, &[]).json();
    assert_eq!(
        [&score["status"], &score["file"]["f1"], &score["line"]["f1"]],
        [&json!("ok"), &json!(1.0), &json!(1.0)]
    );
}

#[test]
fn a_file_that_a_recursive_diff_only_names_is_reported() {
    let run = score(&shop(), "reference.patch", &format!("{}Only in a/tax: rate.py\n", cart_edit()), &[]);
    assert!(run.stderr.contains("a/tax/rate.py: is only named by the patch"), "{run:?}");
}

#[test]
fn with_no_repository_the_headers_give_the_file_level() {
    let project = Project::folder(&[("reference.patch", &(cart_edit() + &tax_edit()))]);
    let result = score(&project, "reference.patch", &cart_edit(), &[]).json();
    assert_eq!((&result["file"]["recall"], &result["function"]["recall"]), (&json!(0.5), &Value::Null));
    assert!(result["note"].as_str().unwrap().contains("--repo"));
    assert!(score(&project, "reference.patch", "", &["--repo", "."]).failure().contains("no such file"));
}

#[test]
fn a_fault_of_the_task_gets_one_message_and_status_1() {
    let project = history();
    project.write("stale.patch", edit("tax/rate.py", 2, "    return 7", "    return 8"));
    project.write("prose.patch", "No diff here.");
    for (arguments, message) in [
        (&["absent.patch"][..], "absent.patch: no such file"),
        (&["../absent.patch"], "../absent.patch: no such file"),
        (&["stale.patch", "--repo", "nowhere"], "nowhere: no such folder"),
        (&["stale.patch", "--base", "v9"], "v9: no such revision"),
        (&["HEAD..v9"], "v9: no such revision"),
        (&["HEAD~..HEAD", "--repo", "shop"], "shop: is not a git repository"),
        (&["stale.patch"], "stale.patch: does not apply: at line 3, for tax/rate.py"),
        (&["prose.patch"], "prose.patch: holds no unified diff"),
    ] {
        for command in [&["oracle"][..], &["guide"], &["score", "--candidate", "-", "--reference"]] {
            let failure = project.run(&[command, arguments].concat()).failure();
            assert!(failure.contains(message), "{failure}");
        }
    }
    assert_eq!(score(&project, "-", "", &[]).code, 2);
}

#[test]
fn a_path_that_leaves_the_repository_is_refused() {
    let project = shop();
    let absolute = project.path().join("tax/rate.py").display().to_string();
    for patch in [
        edit("../tax/rate.py", 2, "    return 1", "    return 2"),
        tax_edit().replace("a/tax/rate.py", &absolute).replace("b/tax/rate.py", &absolute),
        edit(".git/config", 1, "a", "b"),
        "diff --git a/x b/y\ncopy from ../tax/rate.py\ncopy to y\n".to_owned(),
    ] {
        let failure = project.run_with_input(&["oracle", "-", "--repo", "shop"], patch.as_bytes()).failure();
        assert!(failure.contains("leaves the repository"), "{failure}");
        let score = score(&project, "reference.patch", &patch, &[]).json();
        assert_eq!(
            (&score["unplaced"][0]["reason"], &score["file"]["f1"]),
            (&json!("outside_repository"), &json!(0.0))
        );
    }
}

#[test]
fn a_missing_blob_is_an_error_only_for_code() {
    let project = Project::repository(&[("data.json", "1\n"), ("a.py", "x = 1\n")]);
    project.write("data.json", "2\n");
    project.commit();
    for path in ["data.json", "a.py"] {
        let id = project.git(&["rev-parse", &format!("HEAD~:{path}")]);
        project.remove(&format!(".git/objects/{}/{}", &id[..2], id[2..].trim()));
    }
    let footprint = project.run(&["oracle", "--json", "HEAD~..HEAD"]).json();
    assert_eq!(file_statuses(&footprint), ["modified data.json"]);
    assert_eq!(footprint["warnings"][0]["problem"], "missing_blob");
    let failure = score(&project, "HEAD~..HEAD", &edit("a.py", 1, "x = 1", "x = 2"), &[]).failure();
    assert!(failure.contains("a.py: the repository lacks its content"), "{failure}");
}

#[test]
fn settings_come_from_the_file_and_flags_override_them() {
    let project = shop();
    let candidate = cart_edit() + &edit("tests/test_cart.py", 1, "x = 1", "x = 2");
    let files = |flags: &[&str]| score(&project, "reference.patch", &candidate, flags).json()["file"].take();
    project.write("locscope.toml", "\u{feff}roles = \"all\"\r\nexclude = [\"tax/\"]\r\n");
    assert_eq!((&files(&[])["missed"], &files(&[])["extra"]), (&json!([]), &json!(["tests/test_cart.py"])));
    assert_eq!(files(&["--roles", "source,config"])["f1"], 1.0);
    let meddling = "--- /dev/null\n+++ b/locscope.toml\n@@ -0,0 +1 @@\n+exclude = [\"tax/\"]\n";
    assert!(score(&project, "reference.patch", meddling, &[]).failure().contains("--config"));
    project.write("other.toml", "\nexclued = []\n");
    let failure = score(&project, "reference.patch", "", &["--config", "other.toml"]).failure();
    assert!(failure.contains("other.toml:2: unknown field `exclued`"), "{failure}");
}

#[test]
fn a_guide_lists_files_and_new_signatures() {
    let patch = "--- a/tax/rate.py\n+++ b/tax/rate.py\n@@ -2,0 +3,2 @@\n+def rebate(amount):\n+    return 5\n";
    let guide = shop().run_with_input(&["guide", "-"], patch.as_bytes()).success();
    assert!(guide.contains("rate.py") && guide.contains("def rebate(amount)") && !guide.contains("return"), "{guide}");
}

#[test]
fn control_characters_in_a_name_are_spelled_out() {
    let patch = "--- \"a/x\\033[2J\"\n+++ \"b/x\\033[2J\"\n@@ -1 +1 @@\n-a\n+b\n";
    let failure = shop().run_with_input(&["oracle", "-", "--repo", "."], patch.as_bytes()).failure();
    assert!(failure.contains("x\\u{1b}[2J"), "{failure}");
}

#[test]
fn a_patch_from_a_tree_whose_line_ends_git_converts_needs_no_repair() {
    let project = Project::repository(&[("a.py", "a = 1\n"), ("dos.py", "a = 1\r\n")]);
    project.write("a.py", "a = 1\r\n");
    for (path, status) in [("a.py", "ok"), ("dos.py", "repaired")] {
        project.write("p.diff", format!("--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-a = 1\n+a = 2\n"));
        assert_eq!(project.command("oracle p.diff --json").json()["status"], status, "{path}");
    }
}

#[test]
fn a_decrement_that_becomes_an_increment_is_no_header() {
    let project = Project::folder(&[("repo/a.js", "function up() {\n-- i\n}\nfunction set() {\n  i = 1\n}\n")]);
    for header in ["--- a/a.js\n+++ b/a.js", "--- a.js\n+++ a.js"] {
        project.write("a.patch", format!("{header}\n@@ -2 +2 @@\n--- i\n+++ i\n@@ -5 +5 @@\n-  i = 1\n+  i = 2\n"));
        let score = project.command("score --repo repo --reference a.patch --candidate a.patch --json").json();
        assert_eq!(score["status"], "ok");
        assert_eq!(score["function"]["hit"], serde_json::json!(["a.js::set", "a.js::up"]));
    }
}

#[test]
fn a_commit_without_its_tree_is_not_called_unknown() {
    let project = Project::repository(&[("a.py", "n = 1\n")]);
    let tree = project.git(&["rev-parse", "HEAD^{tree}"]);
    project.write("a.py", "n = 2\n");
    project.commit();
    project.remove(&format!(".git/objects/{}/{}", &tree[..2], tree[2..].trim()));
    let error = project.command("oracle HEAD~..HEAD").failure();
    assert!(error.contains("has this commit and lacks its files"), "{error}");
}
