//! The bundled example, as the docs show it.

use serde_json::json;

use crate::support::{Project, Run};

fn run(command: &str) -> Run {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/example/");
    let words: Vec<_> = command.split(' ').map(|word| word.replace('@', example)).collect();
    Project::folder(&[]).run(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

const SCORE: &str = "score --repo @repo --reference @reference.patch --candidate @agent.patch";

#[test]
fn the_agent_makes_the_local_change_and_misses_a_module() {
    let score = run(&format!("{SCORE} --json")).json();
    let function = json!({
        "precision": 1.0, "recall": 0.5, "f1": 2.0 / 3.0,
        "hit": ["shop/cart.py::Cart.total"], "missed": ["billing/invoice.go::Line.Amount"], "extra": [],
    });
    assert_eq!((&score["function"], &score["folder"]["missed"]), (&function, &json!(["billing"])));
    assert_eq!(score["added"]["function"]["extra"], json!(["shop/prices.py::bulk_price"]));
    assert_eq!(score["left_out"][0]["id"], "tests/test_cart.py");
}

#[test]
fn the_docs_show_what_the_command_prints() {
    let printed = run(SCORE).success();
    assert!(printed.contains("Recall") && include_str!("../../README.md").contains(&printed), "{printed}");
}

#[test]
fn the_docs_show_the_leaderboard() {
    let printed =
        run("eval --tasks @tasks.jsonl --repos @.. --out results @runs/careful.jsonl @runs/hasty.jsonl").success();
    let page = include_str!("../../docs/scoring-a-benchmark.md");
    assert!(printed.contains("hasty") && page.contains(&printed), "{printed}");
}

#[test]
fn the_docs_show_the_trace() {
    let printed = run("trace @logs/bulk-discount.json --repo @repo --reference @reference.patch").success();
    let patch = printed.find("\nThe patch is").unwrap();
    assert!(include_str!("../../docs/trajectories.md").contains(&printed[..patch]), "{printed}");
}

#[test]
fn the_oracle_lists_every_role() {
    let oracle = run("oracle @reference.patch --repo @repo --json").json();
    let amount = json!({
        "id": "billing/invoice.go::Line.Amount", "path": "billing/invoice.go", "name": "Amount",
        "status": "modified", "role": "source", "cosmetic": false, "base_line": 12, "line": 12,
    });
    assert_eq!((&oracle["functions"][0], &oracle["files"][3]["role"]), (&amount, &json!("test")));
    let text = run("oracle @reference.patch --repo @repo").success();
    assert!(text.contains("modified tests/test_cart.py  (test)\n  added    function test_bulk_discount\n"), "{text}");
    assert!(text.ends_with("Existing: 4 files, 2 classes, 2 functions. Added: 0 files, 0 classes, 3 functions.\n"));
}

#[test]
fn the_docs_show_the_ranking() {
    let printed = run("locate Show the bulk discount on invoices --repo @repo --top 2").success();
    let page = include_str!("../../docs/helping-an-agent.md");
    assert!(printed.contains("invoice.go") && page.contains(&printed), "{printed}");
}

#[test]
fn the_docs_show_the_omission() {
    let prices = include_str!("../../fixtures/example/repo/shop/prices.py");
    let cart = include_str!("../../fixtures/example/repo/shop/cart.py");
    let project = Project::repository(&[("shop/prices.py", prices), ("shop/cart.py", cart)]);
    project.write("shop/prices.py", prices.replace("def unit_price(product", "def unit_price(product, currency"));
    let run = project.command("omissions");
    let printed = run.stderr + &run.stdout;
    assert!(
        printed.contains("cart.py") && include_str!("../../docs/helping-an-agent.md").contains(&printed),
        "{printed}"
    );
}
