use locscope::{Base, Change, GuideOptions, Reference, ScoreOptions, Weights};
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
    texts.extend(["class A\n", "if a\n"].map(|open| open.repeat(2000) + &"end\n".repeat(2000)));
    texts.extend(["<", "/", "a.", "class A ", "using ", "import ", "a=", "a=>"].map(|run| run.repeat(1000)));
    for text in texts {
        let project = Project::folder(&[]);
        for sample in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/samples")).unwrap() {
            let sample: toml::Table = std::fs::read_to_string(sample.unwrap().path()).unwrap().parse().unwrap();
            let [path, head] = ["path", "head"].map(|key| sample[key].as_str().unwrap());
            project.write(path, &text);
            project.write(&format!("after_head/{path}"), format!("{head}{text}"));
        }
        let index = project.run(&["index", "--json"]).json();
        assert!(index["warnings"].as_array().unwrap().iter().all(|warning| warning["problem"] == "limit"), "{index}");
    }
}

#[test]
fn the_deepest_permitted_nesting_is_scored_on_a_small_stack() {
    let work = || {
        let nested = |open: &str, close: &str| open.repeat(990) + &close.repeat(990);
        for (path, text) in [
            ("a.cc", nested("struct A {\n", "};\n")),
            ("a.java", nested("public class A {\n", "}\n")),
            ("a.js", nested("function f() {\n", "}\n")),
        ] {
            let project = Project::folder(&[(path, "\n")]);
            let lines: String = text.lines().map(|line| format!("+{line}\n")).collect();
            let change = Change::patch("change", format!("--- a/{path}\n+++ b/{path}\n@@ -1,0 +2,1980 @@\n{lines}"));
            let reference = Reference::new(Base::folder(project.path()).unwrap(), &change).unwrap();
            let attempt = reference.score(&change, &ScoreOptions::default()).unwrap();
            assert_eq!(attempt.footprint.classes.len() + attempt.footprint.functions.len(), 990, "{path}");
            assert_eq!(reference.reward(&change, &ScoreOptions::default(), Weights::default()).value, 1.0);
            assert!(reference.change().guide(&GuideOptions::default()).unwrap().markdown().contains(path));
            assert!(reference.change().omissions(None).unwrap().findings.is_empty());
        }
    };
    const SMALL: usize = 256 << 10;
    std::thread::Builder::new().stack_size(SMALL).spawn(work).unwrap().join().unwrap();
}

#[test]
fn an_oversized_file_is_refused_by_its_size() {
    let project = Project::folder(&[
        ("huge.py", "a = 1\n"),
        ("p.diff", "--- a/huge.py\n+++ b/huge.py\n@@ -1 +1 @@\n-a = 1\n+a = 2\n"),
    ]);
    // The file is sparse, and larger than any memory.
    std::fs::File::options().write(true).open(project.path().join("huge.py")).unwrap().set_len(1 << 40).unwrap();
    for command in ["index --json", "oracle p.diff --json"] {
        let warnings = project.command(command).json()["warnings"].clone();
        assert!(
            warnings.as_array().unwrap().iter().any(|it| it["problem"] == "limit" && it["path"] == "huge.py"),
            "{warnings}"
        );
    }
    assert_eq!(project.command("score --reference p.diff --candidate huge.py --json").json()["status"], "unreadable");
}

#[test]
fn extension_methods_count_against_the_limit_only_if_they_may_take_the_receiver() {
    let run = |receiver: fn(usize) -> String| {
        let mapper = |at| {
            let method = format!("public static void ToDto(this {} it) {{}}", receiver(at));
            format!("class C{at} {{ void Run() => this.ToDto(); }}\nstatic class M{at} {{ {method} }}\n")
        };
        let project = Project::folder(&[("a.cs", &crate::growth::lines(300, mapper))]);
        let edges = project.run(&["graph", "--kind", "calls"]).stdout.lines().count();
        (edges, project.run(&["index", "--json"]).json()["warnings"][0]["problem"].clone())
    };
    assert_eq!(run(|at| format!("C{at}")), (300, json!(null)));
    assert_eq!(run(|_| "object".to_owned()), (0, json!("limit")));
}
