//! `index`, `symbols` and `graph` from the command line.

use serde_json::{Value, json};

use crate::support::Project;

const CODE: &str = "def first():\n    second()\n\ndef second():\n    _third()\n\ndef _third():\n    print(1)\n";

fn column(rows: &[Value], field: &str) -> Vec<String> {
    rows.iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_summary_counts_what_the_other_commands_print() {
    let project = Project::folder(&[("a.py", CODE), ("notes.txt", "text\n")]);
    let summary = project.run(&["index", "--json", "--no-cache", "--threads", "1"]).json();
    assert_eq!([&summary["schema"], &summary["files"], &summary["lines"]], [1, 1, 8]);
    assert_eq!(summary["definitions"], project.run(&["symbols", "--json"]).json_lines().len());
    assert_eq!(summary["edges"], project.run(&["graph", "--json"]).json_lines().len());
    let calls = &summary["languages"][0]["calls"];
    assert_eq!([&calls["resolved"], &calls["ambiguous"], &calls["external"], &calls["unknown"]], [2, 0, 1, 0]);
    assert!(project.run(&["index"]).success().starts_with("1 file, 8 lines, 3 definitions and 5 edges in "));
}

#[test]
fn rows_have_the_promised_fields() {
    let project = Project::folder(&[("a.py", CODE)]);
    let symbol = json!({
        "id": "a.py::_third", "path": "a.py", "kind": "function", "name": "_third", "line": 7, "start": 7, "end": 8,
        "visibility": "private",
    });
    assert_eq!(project.run(&["symbols", "--json", "--name", "_*"]).json_lines(), [symbol]);
    let edge = json!({
        "kind": "calls", "from": "a.py::first", "to": "a.py::second", "path": "a.py", "line": 2, "to_path": "a.py",
        "to_line": 4, "certainty": "resolved",
    });
    assert_eq!(project.run(&["graph", "--json", "--kind", "calls"]).json_lines()[0], edge);
}

#[test]
fn a_revision_is_read_without_its_working_tree() {
    let project = Project::repository(&[("a.py", "def old(): pass\n")]);
    project.write("a.py", "def new(): pass\n");
    assert_eq!(column(&project.run(&["symbols", "--json", "--rev", "HEAD"]).json_lines(), "name"), ["old"]);
    assert!(project.run(&["index", "--rev", "v9"]).failure().contains("v9: no such revision"));
    assert!(project.run(&["index", "nowhere"]).failure().contains("nowhere: no such folder"));
}

#[test]
fn odd_files_are_reported_and_stop_nothing() {
    let project = Project::folder(&[("video.ts", "\0\0\0\x01"), ("a.py", CODE)]);
    project.write("latin.py", b"# \xe9\ndef kept(): pass\n");
    let run = project.run(&["index", "--json"]);
    assert!(run.stderr.contains("video.ts: is binary") && run.stderr.contains("latin.py: is not UTF-8"), "{run:?}");
    let summary = run.json();
    assert_eq!([&summary["files"], &summary["files_left_out"], &summary["definitions"]], [2, 1, 4]);
}

#[test]
fn references_are_calls_imports_and_types() {
    let code = "import os\nfrom b import Box\ndef f(box: Box, other):\n    other.g()\n";
    let project = Project::folder(&[("a.py", code), ("b.py", "class Box: pass\n")]);
    let expected = json!({
        "resolved": 2, "resolved_share": 0.5, "ambiguous": 0, "ambiguous_share": 0.0,
        "external": 1, "external_share": 0.25, "unknown": 1, "unknown_share": 0.25,
    });
    assert_eq!(project.run(&["index", "--json"]).json()["languages"][0]["references"], expected);
    let text = project.run(&["index"]).success();
    assert!(
        text.lines().any(|line| line.split_whitespace().eq(["python", "4", "50.0%", "0.0%", "25.0%", "25.0%"])),
        "{text}"
    );
}
