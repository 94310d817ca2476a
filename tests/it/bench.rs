use serde_json::json;

use crate::support::Project;

#[test]
fn bench_counts_times_and_verifies() {
    let project = Project::folder(&[("a.py", "def f():\n    g()\n"), ("b.c", "int h(void) {\n"), ("notes.txt", "x")]);
    let mut bench = project.run(&["bench", "--threads", "3", "--runs", "1", "--verify", "--json"]).json();
    for language in bench["languages"].as_array_mut().unwrap() {
        assert!(language.as_object_mut().unwrap().remove("bytes_per_second").unwrap().as_f64().unwrap() > 0.0);
    }
    let languages = json!([
        {"language": "c", "files": 1, "lines": 1, "bytes": 14},
        {"language": "python", "files": 1, "lines": 2, "bytes": 17},
    ]);
    assert_eq!(bench["languages"], languages);
    assert_eq!((&bench["parsed_whole"], &bench["with_errors"]), (&json!(["b.c"]), &json!(["b.c"])));
    assert_eq!(bench["verify"], json!({"compared": 1, "disagreements": []}));
    let threads: Vec<_> = bench["scaling"].as_array().unwrap().iter().map(|row| &row["threads"]).collect();
    assert_eq!(threads, [1, 2, 3]);
    assert!(bench["warm"]["stages"]["extract"].is_number());
    assert_ne!(bench["ctags"].is_object(), bench["note"].is_string());
    assert!(project.run(&["bench", "--runs", "1"]).success().contains("could not be parsed\n  b.c"));
}

#[test]
fn the_samples_of_cargo_bench_cover_each_language() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/definitions");
    let bench = Project::folder(&[]).run(&["bench", samples, "--runs", "1", "--json"]).json();
    let timed = bench["languages"].as_array().unwrap().iter().filter(|row| row["bytes_per_second"].is_number());
    let names: Vec<_> = timed.map(|row| row["language"].as_str().unwrap()).collect();
    assert_eq!(names.join(" "), "c cpp csharp cython go java javascript php python ruby rust scala typescript");
}

#[test]
fn a_repository_cannot_steer_ctags() {
    let project = Project::folder(&[("a.c", "int a;\n"), ("b\n--version\n.c", "int b;\n")]);
    let bench = project.run(&["bench", "--runs", "1", "--json"]).json();
    assert!(bench["note"].as_str().unwrap().contains("line break"));
}

#[test]
fn a_folder_without_code_is_an_error() {
    assert!(Project::folder(&[]).run(&["bench"]).failure().contains("no file in a language"));
}
