use serde_json::json;

use crate::support::Project;

#[test]
fn a_file_past_a_limit_is_refused_by_name_and_the_run_goes_on() {
    let stairs: String = (0..300).map(|depth| " ".repeat(depth) + "if a:\n").collect();
    let cases = [
        ("a.c", "#if A\n".repeat(1001), "#if"),
        ("b.java", "{".repeat(1001), "brackets"),
        ("c.js", "`${".repeat(1001), "brackets"),
        ("d.py", stairs, "indentation"),
        ("e.rs", ";".repeat(8_000_002), "words and signs"),
    ];
    let project = Project::folder(&[("sound.go", "package p\nfunc F() {}\n")]);
    cases.iter().for_each(|(path, text, _)| project.write(path, text));
    let index = project.run(&["index", "--json"]).json();
    assert_eq!((&index["definitions"], &index["files_left_out"]), (&json!(1), &json!(cases.len())));
    for (at, (path, _, cause)) in cases.iter().enumerate() {
        let warning = &index["warnings"][at];
        assert_eq!((&warning["path"], &warning["problem"]), (&json!(path), &json!("limit")));
        assert!(warning["message"].as_str().unwrap().contains(cause), "{warning}");
    }
}

#[test]
fn a_change_past_a_limit_counts_as_a_file_and_deletes_nothing() {
    let patch = format!("--- a/a.py\n+++ b/a.py\n@@ -1 +1,2 @@\n def f(): pass\n+x = {}\n", "[".repeat(1001));
    let project = Project::folder(&[("a.py", "def f(): pass\n"), ("p.diff", &patch)]);
    let oracle = project.run(&["oracle", "p.diff", "--json"]).json();
    assert_eq!((&oracle["files"][0]["path"], &oracle["functions"]), (&json!("a.py"), &json!([])));
    let guide = project.run(&["guide", "p.diff", "--json"]).json();
    assert_eq!(guide["apis"], json!([]));
    let score = project.run(&["score", "--reference", "p.diff", "--candidate", "p.diff", "--json"]).json();
    for document in [oracle, guide, score] {
        assert_eq!(document["warnings"][0]["problem"], "limit");
    }
}

#[test]
fn nesting_at_the_limit_and_long_runs_are_read_without_a_crash() {
    let mut texts = vec!["class A{".repeat(999) + &"}".repeat(999), "f(".repeat(999) + &")".repeat(999)];
    texts.extend(["<", "/", "a.", "class A ", "using ", "import ", "a=", "a=>"].map(|run| run.repeat(1000)));
    for text in texts {
        let project = Project::folder(&[]);
        for extension in ["py", "c", "cc", "java", "scala", "cs", "go", "rs", "ts", "js"] {
            project.write(&format!("a.{extension}"), &text);
        }
        let index = project.run(&["index", "--json"]).json();
        assert!(index["warnings"].as_array().unwrap().iter().all(|warning| warning["problem"] == "limit"), "{index}");
    }
}
