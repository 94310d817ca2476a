//! `stats` for each task, and for several datasets.

use serde_json::json;

use crate::benchmark::{Benchmark, F, lines};
use crate::support::Project;

/// In `tasks.jsonl` each reference has 5 lines with its test. In `small.jsonl` they have 3, 3 and 5.
fn with_two_datasets() -> Benchmark {
    let benchmark = Benchmark::new();
    let mut tasks = ["=s1", "s2", "s3"].map(|id| benchmark.task(id));
    tasks[..2].iter_mut().for_each(|task| task["patch"] = F.into());
    benchmark.folder.write("small.jsonl", lines(tasks));
    benchmark
}

#[test]
fn datasets_stand_side_by_side_with_their_medians() {
    let folder = with_two_datasets().folder;
    let stats = folder.command("stats --tasks tasks.jsonl --tasks mine=small.jsonl --json").json();
    let small = &stats["datasets"][1];
    assert_eq!(
        (&small["name"], &small["median"]["lines"], &small["by_task"][2]["lines"]),
        (&json!("mine"), &json!(3.0), &json!(5.0))
    );
    assert_eq!((&stats["tasks"], &stats["median"]["lines"]), (&json!(7), &json!(5.0)));

    let table = folder.command("stats --tasks tasks.jsonl --tasks small.jsonl --format markdown").success();
    assert!(table.contains("| Changed lines | 5 | 5 | 4 | 3.667 | 3 | 3 |"), "{table}");
}

#[test]
fn each_task_gets_a_row_and_its_id_stays_text() {
    let table = with_two_datasets().folder.command("stats --tasks small.jsonl --each --format csv").success();
    assert!(
        table.starts_with("instance_id,dataset,repo,lines,files,file_mention_rate\n'=s1,small.jsonl,o/r,3,2,0.5\n"),
        "{table}"
    );
}

#[test]
fn a_dataset_that_cannot_be_read_stops_no_other() {
    let run = with_two_datasets().folder.command("stats --tasks absent.jsonl --tasks small.jsonl --json");
    assert!(run.stderr.contains("absent.jsonl is left out"), "{run:?}");
    assert_eq!(run.json()["tasks"], 3);
}

/// Each file with its lines of code.
#[rustfmt::skip]
const COMMENTED: [(&str, &str, u32); 18] = [
    ("a.py", "#!/bin/python\n\"\"\"Doc.\n\nMore.\"\"\"\n\ndef f():  # why\n    'Doc.'\n    return '''\n# text\n\n'''\n", 4),
    ("a.c", "/* one\n two */\n#if 0\nint a; /* x\n*/\n#else\n#define B \\\n  1\n#endif\n// end", 6),
    ("a.cpp", "// one\nauto s = R\"(\n// text\n)\";\n", 3),
    ("A.cs", "/// <summary/>\n#region r\nclass A {}\n\n#endregion\n", 3),
    ("a.go", "//go:build linux\n\npackage a\n\nvar s = `\n/* text */\n`\n", 4),
    ("A.java", "\u{feff}/**\r\n * Doc.\r\n */\r\nclass A {\r\n\r\n  /* x */ int a;\r\n}\r\n", 3),
    ("a.js", "// one\nconst r = /\\/*/;\nf(a\n,\n);\n", 4),
    ("a.tsx", "// one\nconst v = <p>\n  it's // text\n\n</p>;\n/* two */\n", 3),
    ("a.rs", "//! Doc.\n/* a /* b */\n c */\nfn f() {}\n", 1),
    ("A.scala", "/** Doc. */\nobject A {\n  // one\n}\n", 2),
    ("a.rb", "# one\n=begin\ntwo\n=end\ndef f\n  '# text'\nend\n", 3),
    ("a.php", "<?php\n# one\n/** Doc.\n */\nfunction f() {}\n", 2),
    ("A.kt", "/*\n * Doc.\n */\nfun f() = 1 // one\n\n", 1),
    ("a.sql", "-- one\nselect 1\nfrom t;\n", 2),
    ("tests/test_a.py", "# one\nassert True\n", 1),
    ("a.ipynb", "{\n}\n", 0),
    ("a.yaml", "a: 1\n", 0),
    ("a.ts", "\0\0\0\n\0", 0),
];

#[test]
fn a_repositorys_lines_of_code_leave_out_comments_and_blank_lines() {
    let folder = Project::folder(&[]);
    let patch = "--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1 @@\n+new\n";
    let task = |at: usize| json!({"instance_id": at.to_string(), "repo": format!("o/r{at}"), "base_commit": ".", "patch": patch});
    for (at, (path, text, _)) in COMMENTED.iter().enumerate() {
        folder.write(&format!("repos/r{at}/{path}"), text);
    }
    folder.write("tasks.jsonl", lines((0..COMMENTED.len()).map(task)));
    let stats = folder.command("stats --tasks tasks.jsonl --repos repos --json").json();
    let by_task = &stats["datasets"][0]["by_task"];
    for (at, (path, _, expected)) in COMMENTED.into_iter().enumerate() {
        assert_eq!(by_task[at]["repo_code_lines"], f64::from(expected), "{path}");
    }
    assert_eq!((&by_task[0]["repo_lines"], &by_task[12]["repo_lines"]), (&json!(11.0), &json!(0.0)));
    let table = folder.command("stats --tasks tasks.jsonl --repos repos --format markdown").success();
    assert!(table.contains("lines of code, without comments and blanks | 2.333 | 2.500 | 18 |"), "{table}");
}
