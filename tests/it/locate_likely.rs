//! The places that are more likely to be edited than not, and the preamble that is no part of a task.

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, lines};
use crate::support::Project;

const NARROW: &str = "In shop/tax.py, `vat_rate` gives the wrong rate for a country.";
const WIDE: &str = "Add gift cards\n\nIn shop/tax.py, `vat_rate` must give no rate for a gift card in any country. In \
    shop/mail.py, `send_receipt` must mail the card to the address. In shop/stock.py, `reserve_item` must leave the \
    shelf alone, as a card takes no room.";
const VAGUE: &str = "The handler is slow";
const PREAMBLE: &str = "> Implement the requirement below, and mail no receipt.\n> Keep clear of b.py and \
    shop/mail.py.\n>\n> Do not call `send_receipt` or `m`.\n\n---\n\n";

/// Three files with words of their own, and forty that are all alike.
fn shop() -> Project {
    let project = Project::folder(&[
        ("shop/tax.py", "def vat_rate(country):\n    if country:\n        return RATES[country]\n"),
        ("shop/mail.py", "def send_receipt(address):\n    deliver(address)\n"),
        ("shop/stock.py", "def reserve_item(shelf):\n    shelf.pop()\n"),
    ]);
    for number in 0..40 {
        project.write(&format!("jobs/j{number}.py"), "def run(handler):\n    handler()\n");
    }
    project
}

fn locate(project: &Project, text: &str, options: &[&str]) -> Value {
    project.run_with_input(&[&["locate", "--text", "-", "--json"], options].concat(), text.as_bytes()).json()
}

/// A dataset of one task on the shop.
fn dataset(text: &str) -> Project {
    let (shop, folder) = (shop(), Project::folder(&[]));
    shop.git(&["init", "-q"]);
    let base = shop.commit();
    folder.git(&["clone", "-q", "--bare", shop.path().to_str().unwrap(), "repos/o__r.git"]);
    let task = json!({"instance_id": "t", "repo": "o/r", "base_commit": base, "problem_statement": text});
    folder.write("tasks.jsonl", lines([task]));
    folder
}

/// The text of that task, once it is guided.
fn guessed(text: &str, options: &str) -> String {
    let folder = dataset(text);
    folder.command(format!("guide --tasks tasks.jsonl --repos repos --out out --from-text {options}").trim()).success();
    let row: Value = serde_json::from_str(&folder.read("out/tasks.jsonl")).unwrap();
    row["problem_statement"].as_str().unwrap().to_owned()
}

#[test]
fn as_many_places_are_likely_as_the_text_speaks_for_however_many_are_listed() {
    let project = shop();
    let narrow = locate(&project, NARROW, &[]);
    assert_eq!(narrow["likely"], json!({"files": ["shop/tax.py"], "functions": ["shop/tax.py::vat_rate"]}));
    assert_eq!(locate(&project, VAGUE, &[])["likely"], json!({"files": [], "functions": []}));

    let wide = locate(&project, WIDE, &["--top", "1"]);
    let files: Vec<_> = wide["likely"]["files"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert!(files.len() > 1 && files.iter().all(|path| path.starts_with("shop/")), "{files:?}");
    assert_eq!(wide["files"].as_array().unwrap().len(), 1);
    assert_eq!(wide["likely"], locate(&project, WIDE, &["--top", "100"])["likely"]);
}

#[test]
fn nothing_is_claimed_where_no_chances_are_calibrated() {
    let project = shop();
    project.write("edit.patch", "--- a/shop/stock.py\n+++ b/shop/stock.py\n@@ -2 +2 @@\n-    shelf.pop()\n+    pass\n");
    for options in [["--method", "bm25"], ["--change", "edit.patch"], ["--roles", "all"], ["--roles", "config"]] {
        assert_eq!(locate(&project, NARROW, &options).get("likely"), Some(&Value::Null), "{options:?}");
    }
    assert_eq!(locate(&project, NARROW, &["--roles", "source"])["likely"]["files"], json!(["shop/tax.py"]));
}

#[test]
fn the_printed_ranking_ends_with_the_likely_places() {
    let project = shop();
    let printed = |text: &str| project.run_with_input(&["locate", "--text", "-"], text.as_bytes()).stdout;
    assert!(printed(NARROW).ends_with("edited than not:\n    shop/tax.py\n    shop/tax.py::vat_rate\n"));
    assert!(printed(VAGUE).ends_with("No place is more likely to be edited than not.\n"));
}

#[test]
fn every_feature_has_a_weight_and_every_weight_a_feature() {
    let (project, weights) = (shop(), include_str!("../../src/analysis/locate/weights.toml"));
    project.write("weights.toml", weights);
    let located = locate(&project, NARROW, &["--weights", "weights.toml"]);
    let weights: Value = toml::from_str(weights).unwrap();
    let names = |table: &Value| table.as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>();
    for (level, list) in [("file", "files"), ("function", "functions")] {
        assert_eq!(names(&located[list][0]["features"]), names(&weights["likely"][level]), "{level}");
    }
}

#[test]
fn a_datasets_rows_have_the_likely_places() {
    let folder = dataset(NARROW);
    let likely = |method| {
        let rows = folder.command(&format!("locate --tasks tasks.jsonl --repos repos --method {method}")).json_lines();
        rows[0].get("likely").cloned()
    };
    assert_eq!(likely("blend").unwrap()["files"], json!(["shop/tax.py"]));
    assert_eq!(likely("bm25"), Some(Value::Null));
}

#[test]
fn a_guess_names_the_likely_places_unless_a_number_is_given() {
    let text = format!("{NARROW} The handler is slow too.");
    let likely = guessed(&text, "");
    assert!(likely.contains("tax.py  (guess 1)\n") && !likely.contains("(guess 2)"), "{likely}");
    assert!(likely.contains("\nshop/tax.py::vat_rate\n"), "{likely}");
    let four = guessed(&text, "--top 4");
    assert!(four.contains("(guess 4)") && !four.contains("(guess 5)") && !four.contains("than not"), "{four}");
    let vague = guessed(VAGUE, "");
    assert!(vague.contains("only places to start") && vague.matches("(guess ").count() == 3, "{vague}");
}

#[test]
fn a_quoted_preamble_is_not_read_but_stays_in_a_guided_copy() {
    let project = shop();
    let (plain, opened) = (locate(&project, NARROW, &[]), format!("{PREAMBLE}{NARROW}"));
    let saved_on_windows = format!("\u{feff}\n{opened}").replace('\n', "\r\n");
    for text in [&opened, &saved_on_windows, &opened.replace("---\n\n", "")] {
        assert_eq!(locate(&project, text, &[]), plain, "{text}");
    }
    for other_quote in [opened.replace("Implement the requirement", "See"), format!("{NARROW}\n{PREAMBLE}")] {
        assert!(locate(&project, &other_quote, &[])["files"].to_string().contains("shop/mail.py"), "{other_quote}");
    }
    assert!(guessed(&opened, "").starts_with(&opened));
}

#[test]
fn a_name_in_the_preamble_is_no_mention() {
    let benchmark = Benchmark::new();
    let mut task = benchmark.task("t1");
    let stats = |task: &Value| {
        benchmark.folder.write("tasks.jsonl", lines([task.clone()]));
        benchmark.folder.command("stats --tasks tasks.jsonl --repos repos --json").json()["mean"].clone()
    };
    let plain = stats(&task);
    task["problem_statement"] = format!("{PREAMBLE}{}", task["problem_statement"].as_str().unwrap()).into();
    assert_eq!(stats(&task), plain);
}
