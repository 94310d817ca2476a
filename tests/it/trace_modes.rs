//! What an attempt inspected, and each failure mode with a near miss.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::support::Project;
use crate::trace::{TRACE, claude_rows};
use crate::trace_validations::{FAILS, PASSES, Step, messages};

const CART: &str = "def total(prices):\n    return sum(prices) + 1\n\n\ndef discount(prices):\n    \
    def tenth(price):\n        return price // 10\n    return sum(map(tenth, prices))\n";
const TAX: &str = "def levy(amount):\n    return amount * 7 + 1\n";
const BILL: &str = "def invoice(customer):\n    return customer.due + 1\n";
const TEST: &str = "def test_total():\n    assert total([]) == 1\n";

const EDIT: Step = ("sed -i 's/+ 1/+ 2/' shop/cart.py", 0, "");
const EDIT_AGAIN: Step = ("sed -i 's/+ 2/+ 3/' shop/cart.py", 0, "");
const EDIT_ONCE_MORE: Step = ("sed -i 's/+ 3/+ 4/' shop/cart.py", 0, "");
const EDIT_TAX: Step = ("sed -i 's/+ 1/+ 2/' shop/tax.py", 0, "");
const READ_TAX: Step = ("cat shop/tax.py", 0, TAX);

/// Its reference changes the second line of each of these files, or adds the file if the base lacks it.
fn project(reference: &[&str]) -> Project {
    let files = [("shop/cart.py", CART), ("shop/tax.py", TAX), ("billing/bill.py", BILL), ("tests/test_cart.py", TEST)];
    let project = Project::folder(&[]);
    files.iter().for_each(|(path, text)| project.write(&format!("repo/{path}"), text));
    let diff = |path: &&str| match files.iter().find(|file| file.0 == *path) {
        Some((_, text)) => {
            let line = text.lines().nth(1).unwrap();
            format!("--- a/{path}\n+++ b/{path}\n@@ -2 +2 @@\n-{line}\n+{line}0\n")
        }
        None => format!("--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+RATE = 1\n"),
    };
    project.write("reference.patch", reference.iter().map(diff).collect::<String>());
    project
}

fn trace(reference: &[&str], log: String, flags: &str) -> Value {
    let project = project(reference);
    project.write("log.json", log);
    project.command(&format!("{TRACE} --json{flags}")).json()
}

/// With a last message, the agent then submits.
fn log(steps: &[Step], last: Option<&str>) -> String {
    let mut messages = messages(steps);
    let submit = "```bash\necho COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT\n```";
    messages.extend(last.map(|text| json!({"role": "assistant", "content": format!("{text}\n\n{submit}")})));
    json!({"messages": messages, "trajectory_format": "mini-swe-agent-1"}).to_string()
}

/// Each mode with its turns and places.
fn described(traced: &Value) -> Vec<String> {
    let modes = traced["failure_modes"].as_array().unwrap();
    let total: f64 = modes.iter().map(|it| it["weight"].as_f64().unwrap()).sum();
    assert!((total - 1.0).abs() < 1e-9, "{total}");
    modes.iter().map(|it| format!("{} {} {}", it["mode"], it["turns"], it["places"]).replace('"', "")).collect()
}

fn modes(reference: &[&str], steps: &[Step]) -> Vec<String> {
    described(&trace(reference, log(steps, Some("")), ""))
}

/// Those of an attempt that edits the right file, besides `incorrect_patch`.
fn further(log: String) -> Vec<String> {
    let mut modes = described(&trace(&["shop/cart.py"], log, ""));
    assert!(modes.remove(0).starts_with("incorrect_patch"));
    modes
}

fn conduct(steps: &[Step]) -> Vec<String> {
    further(log(steps, Some("Done.")))
}

const NONE: [&str; 0] = [];

#[test]
fn only_what_a_read_shows_is_inspected() {
    let inspected = |steps: &[Step], flags| {
        let all = &trace(&["shop/cart.py", "shop/tax.py"], log(steps, None), flags)["inspected"];
        ["file", "function"].map(|level| ["precision", "recall"].map(|it| all[level][it].as_f64().unwrap()))
    };
    let hit = "    return amount * 7 + 1\n";
    for search in ["grep return shop/tax.py", "cat shop/tax.py | grep return", "sed -n '/return/p' shop/tax.py"] {
        assert_eq!(inspected(&[(search, 0, hit)], ""), [[0.0; 2]; 2], "{search}");
    }
    for read in
        ["sed -n 2p shop/tax.py", "nl shop/tax.py | tail -1", "tail -n 1 shop/t*.py", "git show HEAD:shop/tax.py"]
    {
        assert_eq!(inspected(&[(read, 0, &format!("def levy(amount):\n{hit}"))], ""), [[1.0, 0.5]; 2], "{read}");
    }
    let both = "def total(prices):\n7:        return price // 10\n";
    assert_eq!(inspected(&[("head -1 shop/cart.py; grep -n '// 10' shop/cart.py", 0, both)], ""), [[1.0, 0.5]; 2]);

    let (cart, test) = (("cat shop/cart.py", 0, CART), ("cat tests/test_cart.py", 0, TEST));
    assert_eq!(inspected(&[cart, test], ""), [[1.0, 0.5], [1.0 / 3.0, 0.5]]);
    assert_eq!(inspected(&[cart, test], " --outermost"), [[1.0, 0.5], [0.5, 0.5]]);
    assert_eq!(inspected(&[cart, test], " --roles all"), [[0.5, 0.5], [0.25, 0.5]]);
    assert_eq!(trace(&["shop/new.py"], log(&[cart], None), "")["inspected"]["file"]["recall"], Value::Null);
}

#[test]
fn a_missed_file_weighs_more_in_a_folder_that_the_patch_did_not_reach() {
    let weight = |other| trace(&["shop/cart.py", other], log(&[EDIT], None), "")["failure_modes"][0].clone();
    let expected = json!({"mode": "cross_module_context_missing", "phase": "localize", "weight": 0.5, "turns": [],
        "places": ["billing/bill.py"]});
    assert_eq!(weight("billing/bill.py"), expected);
    assert_eq!(weight("shop/tax.py")["weight"], 0.6 / 1.6);
}

#[test]
fn the_files_of_the_patch_always_give_a_mode() {
    let (cart, both) = (["shop/cart.py"], ["shop/cart.py", "shop/tax.py"]);
    let (read_cart, add) = (("cat shop/cart.py", 0, CART), ("echo 'A = 1' > shop/rates.py", 0, ""));
    assert_eq!(modes(&both, &[EDIT, EDIT_TAX, PASSES]), ["incorrect_patch [1,2] [shop/cart.py,shop/tax.py]"]);
    assert_eq!(
        modes(&both, &[READ_TAX, EDIT, PASSES]),
        ["cross_module_context_missing [] [shop/tax.py]", "relevant_change_omitted [1] [shop/tax.py]"]
    );
    let (wrong, missed) = ("wrong_file_localization [1] [shop/tax.py]", "missed_relevant_file [] [shop/cart.py]");
    assert_eq!(modes(&cart, &[EDIT_TAX, PASSES]), [wrong, missed]);
    assert_eq!(modes(&cart, &[EDIT_TAX, read_cart, PASSES]), [wrong, "relevant_change_omitted [2] [shop/cart.py]"]);
    assert_eq!(modes(&cart, &[add, PASSES]), [missed]);
    assert_eq!(modes(&cart, &[READ_TAX]), [missed, "no_patch_produced [] []"]);

    assert_eq!(
        modes(&["shop/new.py"], &[add, EDIT_TAX, PASSES]),
        ["incorrect_patch [1,2] [shop/rates.py,shop/tax.py]"]
    );
    assert_eq!(modes(&["shop/new.py"], &[EDIT_TAX, PASSES]), [wrong]);
    assert_eq!(
        modes(&["new.py"], &[("echo 'A = 1' > new.py", 0, "")]),
        ["incorrect_patch [1] [new.py]", "no_validation_attempted [] []"]
    );
    assert_eq!(modes(&["shop/new.py"], &[]), ["no_patch_produced [] []"]);
}

#[test]
fn modes_are_unknown_without_a_patch_that_agrees_with_the_log() {
    let unknown = trace(&["shop/tax.py"], log(&[READ_TAX, ("./generate", 0, "")], None), "");
    assert_eq!((&unknown["failure_modes"], &unknown["inspected"]["file"]["f1"]), (&Value::Null, &json!(1.0)));

    let submission = project(&["shop/tax.py"]).read("reference.patch");
    let log = json!({"messages": messages(&[EDIT]), "info": {"exit_status": "Submitted", "submission": submission}});
    let disagrees = trace(&["shop/tax.py"], log.to_string(), "");
    assert!(disagrees["failure_modes"].is_null() && disagrees["inspected"].is_null());
}

#[test]
fn edits_and_tests_that_no_validation_follows() {
    let write_test = ("echo 'assert True' >> tests/test_cart.py", 0, "");
    assert_eq!(conduct(&[EDIT, PASSES]), NONE);
    assert_eq!(conduct(&[EDIT, ("git diff", 0, "")]), ["no_validation_attempted [1] [shop/cart.py]"]);
    assert_eq!(conduct(&[FAILS, EDIT]), ["no_validation_attempted [2] [shop/cart.py]"]);
    assert_eq!(conduct(&[EDIT, PASSES, EDIT_AGAIN]), ["no_test_after_final_edit [3] [shop/cart.py]"]);
    assert_eq!(conduct(&[EDIT, PASSES, ("echo x > notes.md", 0, ""), ("rm -f repro.py", 0, "")]), NONE);
    assert_eq!(conduct(&[EDIT, PASSES, ("echo x >> shop/CHANGELOG.rst", 0, "")]), NONE);
    assert_eq!(conduct(&[EDIT, PASSES, ("git checkout shop/tax.py", 0, "")]), NONE);
    assert_eq!(conduct(&[EDIT, FAILS, EDIT_AGAIN]), ["repair_not_reverified [2,3] [shop/cart.py]"]);
    assert_eq!(conduct(&[EDIT, FAILS, EDIT_AGAIN, PASSES]), NONE);
    assert_eq!(conduct(&[EDIT, PASSES, write_test]), ["authored_test_never_run [3] [tests/test_cart.py]"]);
    assert_eq!(conduct(&[EDIT, write_test, PASSES]), NONE);
}

#[test]
fn the_last_message_after_a_failure_gives_up_or_misreads_it() {
    let after = |last| further(log(&[EDIT, FAILS], last));
    for message in ["", "I could not get the tests to pass.", "The tests should pass with another version."] {
        assert_eq!(after(Some(message)), ["gave_up_early [2,3] []"], "{message}");
    }
    for message in ["All tests pass.", "Fixed. The suite is green, with no failures.", "The failing test now passes."] {
        assert_eq!(after(Some(message)), ["test_result_misinterpreted [2,3] []"], "{message}");
    }
    assert_eq!(after(Some("Everything looks correct.")), NONE);
    assert_eq!(after(Some("I fixed the total.")), NONE);
    assert_eq!(after(Some("One test passes. The other failed before my change too, and still fails.")), NONE);
    assert_eq!(after(None), NONE);
    assert_eq!(further(log(&[EDIT, PASSES], Some("All tests pass."))), NONE);
}

#[test]
fn repairs_that_lead_nowhere() {
    assert_eq!(
        conduct(&[EDIT, FAILS, EDIT_AGAIN, FAILS, EDIT_ONCE_MORE, FAILS]),
        ["repeated_ineffective_attempt [2,4,6] []"]
    );
    assert_eq!(conduct(&[EDIT, FAILS, EDIT_AGAIN, FAILS, EDIT_ONCE_MORE, FAILS, PASSES]), NONE);
    assert_eq!(conduct(&[EDIT, FAILS, EDIT_AGAIN, FAILS, FAILS]), ["retry_without_change [4,5] []"]);
    assert_eq!(conduct(&[EDIT, FAILS, ("pytest -x tests/test_cart.py", 1, "")]), NONE);
    assert_eq!(conduct(&[EDIT, FAILS, ("echo 'import shop' > repro.py", 0, ""), FAILS]), NONE);
}

#[test]
fn an_edit_that_is_undone_counts_only_during_a_repair() {
    for undo in ["git checkout -- shop/tax.py", "git restore shop/tax.py", "sed -i 's/+ 2/+ 1/' shop/tax.py"] {
        let undo = (undo, 0, "");
        assert_eq!(conduct(&[EDIT, EDIT_TAX, FAILS, undo, PASSES]), ["reverted_own_change [4] [shop/tax.py]"]);
        assert_eq!(conduct(&[EDIT, EDIT_TAX, PASSES, undo, PASSES]), NONE);
        assert_eq!(conduct(&[EDIT, FAILS, undo, PASSES]), NONE);
    }
}

/// A session of Claude Code that first edits the right file, and ends with tests that pass.
fn session(calls: &[(&str, Value, &str)]) -> Vec<String> {
    let first = ("Edit", json!({"file_path": "/testbed/shop/cart.py", "old_string": "+ 1", "new_string": "+ 2"}), "");
    let last = ("Bash", json!({"command": "pytest"}), "2 passed in 0.1s");
    let all = [&[first], calls, &[last]].concat().into_iter().map(|(tool, input, result)| (tool, input, result.into()));
    further(lines(claude_rows(&all.collect::<Vec<_>>())))
}

#[test]
fn edits_that_a_tool_refuses() {
    let edit = |old| json!({"file_path": "/testbed/shop/tax.py", "old_string": old, "new_string": "+ 2"});
    let refused = || ("Edit", edit("+ 9"), "<tool_use_error>String to replace not found</tool_use_error>");
    let made = || ("Edit", edit("+ 1"), "");
    assert_eq!(session(&[refused()]), ["tool_failure_not_retried [2] [shop/tax.py]"]);
    assert_eq!(session(&[refused(), refused(), made()]), NONE);
    assert_eq!(
        session(&[refused(), refused(), refused(), made()]),
        ["repeated_patch_apply_failure [2,3,4] [shop/tax.py]"]
    );
    let back = ("Edit", json!({"file_path": "/testbed/shop/tax.py", "old_string": "* 7", "new_string": "* 8"}), "");
    assert_eq!(session(&[refused(), refused(), back, refused(), made()]), NONE);
}

#[test]
fn a_path_that_does_not_exist() {
    let read = |path: &str, result| ("Read", json!({"file_path": format!("/testbed/{path}")}), result);
    let missing = |path| read(path, "<tool_use_error>File does not exist.</tool_use_error>");
    assert_eq!(session(&[missing("billing/tax.py")]), ["hallucinated_path_unrecovered [2] [billing/tax.py]"]);
    assert_eq!(session(&[missing("billing/tax.py"), read("shop/tax.py", TAX)]), NONE);
    assert_eq!(session(&[missing("CHANGES.md"), missing("tests/test_tax.py")]), NONE);
    let both = ("cat shop/vat.py shop/tax.py", 1, &*format!("cat: shop/vat.py: No such file or directory\n{TAX}"));
    assert_eq!(conduct(&[both, EDIT, PASSES]), ["hallucinated_path_unrecovered [1] [shop/vat.py]"]);
}
