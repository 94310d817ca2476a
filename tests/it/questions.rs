//! The questions and exports of `graph`.

use serde_json::json;

use crate::support::Project;

fn shop() -> Project {
    Project::folder(&[
        ("app/main.py", "from core.cart import total\ndef main():\n    total()\n"),
        ("core/cart.py", "from core.tax import rate\ndef total():\n    rate()\ndef fee(): pass\n"),
        ("core/tax.py", "from core.cart import fee\ndef rate():\n    fee()\n"),
        ("A.java", "class A { A() {} void put(int x) {} void put(String x) {} void run(int x) { put(x); } }\n"),
        ("B.java", "class B extends A { void run(int x) {} }\nclass C extends B {}\n"),
    ])
}

/// Each row as its depth and ends, without their folders.
fn ask(question: &[&str]) -> Vec<String> {
    let rows = shop().run(&[&["graph", "--json"], question].concat()).json_lines();
    let end = |id: &serde_json::Value| id.as_str().unwrap().rsplit([':', '/']).next().unwrap().to_owned();
    rows.iter().map(|row| format!("{} {} {}", row["depth"], end(&row["from"]), end(&row["to"]))).collect()
}

#[test]
fn calls_are_followed_either_way_to_a_depth() {
    assert_eq!(ask(&["--callers", "fee"]), ["1 rate fee"]);
    assert_eq!(ask(&["--callers", "fee", "--depth", "all"]), ["1 rate fee", "2 total rate", "3 main total"]);
    assert_eq!(ask(&["--callees", "main.py", "--depth", "2"]), ["1 main total", "2 total rate"]);
    assert_eq!(shop().run(&["graph", "--callers", "fee", "--depth", "0"]).code, 2);
    assert_eq!(shop().run(&["graph", "--depth", "2"]).code, 2);
}

#[test]
fn subtypes_importers_and_dependents_follow_their_own_edges() {
    assert_eq!(ask(&["--subtypes", "A", "--depth", "2"]), ["1 B A", "2 C B"]);
    assert_eq!(ask(&["--subtypes", "A.run"]), ["1 B.run(int) A.run(int)"]);
    assert_eq!(ask(&["--importers", "tax.py", "--depth", "2"]), ["1 cart.py rate", "2 main.py total", "2 tax.py fee"]);
    assert_eq!(ask(&["--dependents", "total"]), ["1 main.py total", "1 main total"]);
    assert_eq!(ask(&["--dependencies", "main.py", "--kind", "imports"]), ["1 main.py total"]);
}

#[test]
fn a_path_is_a_shortest_chain_or_a_warning() {
    assert_eq!(ask(&["--path", "main", "fee"]), ["1 main total", "2 total rate", "3 rate fee"]);
    assert_eq!(ask(&["--path", "main.py", "tax.py", "--kind", "imports"]), ["1 main.py total", "2 cart.py rate"]);
    let run = shop().run(&["graph", "--path", "fee", "main"]);
    assert!(run.stderr.contains("no chain of references leads from fee to main"), "{run:?}");
    assert_eq!(run.success(), "");
}

#[test]
fn a_name_is_any_tail_that_fits_one_thing() {
    for name in ["put(int)", "A.put(int)", "A.java::A.put(int)"] {
        assert_eq!(ask(&["--callers", name]), ["1 A.run(int) A.put(int)"]);
    }
    assert_eq!(ask(&["--callers", "cart.py::fee"]), ["1 rate fee"]);
    let failure = |name| shop().run(&["graph", "--callers", name]).failure();
    assert!(failure("put").contains("fits 2 files or symbols: A.java::A.put(int), A.java::A.put(String)"));
    assert!(failure("ee").contains("no such file or symbol"));
}

#[test]
fn dependencies_are_rolled_up_with_their_cycles() {
    let rows = |flags: &[&str]| shop().run(&[&["graph", "--format", "jsonl"], flags].concat()).json_lines();
    assert_eq!(rows(&["--by", "folder"]), [json!({"from": "app", "to": "core", "edges": 2, "cycle": null})]);
    let (cart, tax) = ("core/cart.py", "core/tax.py");
    let cycle = [(cart, tax), (tax, cart)].map(|(from, to)| json!({"from": from, "to": to, "edges": 2, "cycle": 1}));
    assert_eq!(rows(&["--by", "file", "--cycles"]), cycle);
}

#[cfg(unix)]
#[test]
fn exports_keep_hostile_names_as_text() {
    let project = Project::folder(&[("a\"<b>&\\N\n.py", "def f(): pass\n")]);
    let export = |format| project.run(&["graph", "--format", format]).success();
    assert!(export("dot").contains(r#"n0 [label="a\"<b>&amp;\\N\\n.py"];"#));
    assert!(export("graphml").contains(r#"<node id="n0"><data key="label">a"&lt;b&gt;&amp;\N\n.py</data></node>"#));
}
