//! The phases before the work, the outcome of each validation, and repair loops.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::trace::{NEW, OLD, PATH, SED, claude_rows, phases, shown, trace};

/// A command, its exit status and its output.
pub type Step<'s> = (&'s str, i32, &'s str);

pub const FAILS: Step = ("pytest -q", 1, "F.\n1 failed, 1 passed in 0.02s\n");
pub const PASSES: Step = ("pytest -q", 0, "..\n2 passed in 0.02s\n");
pub const EDIT: Step = (SED, 0, "");

/// The messages of mini-swe-agent.
pub fn messages(steps: &[Step]) -> Vec<Value> {
    let usage = json!({"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens": 20});
    let mut messages = vec![json!({"role": "user", "content": "Mend the tax, as /data/brief.md says."})];
    for (command, status, output) in steps {
        let content = format!("```bash\n{command}\n```");
        messages.push(json!({"role": "assistant", "content": content, "extra": {"response": {"usage": usage}}}));
        let content = format!("<returncode>{status}</returncode>\n<output>\n{output}</output>");
        messages.push(json!({"role": "user", "content": content}));
    }
    messages
}

fn traced(steps: &[Step]) -> Value {
    trace(json!({"messages": messages(steps), "trajectory_format": "mini-swe-agent-1"}).to_string())
}

fn of_steps(traced: &Value, field: &str) -> Vec<Value> {
    traced["steps"].as_array().unwrap().iter().map(|step| step[field].clone()).collect()
}

fn repairs(steps: &[Step]) -> Vec<usize> {
    (1..).zip(of_steps(&traced(steps), "repair")).filter(|(_, it)| *it == true).map(|(turn, _)| turn).collect()
}

fn assert_outcomes(cases: &[(Step, &str)]) {
    let steps: Vec<_> = cases.iter().map(|case| case.0).collect();
    for ((step, expected), got) in cases.iter().zip(of_steps(&traced(&steps), "validation")) {
        assert_eq!(got.as_str().unwrap_or("none"), *expected, "{step:?}");
    }
}

#[test]
fn behind_a_pipe_the_output_tells_the_outcome() {
    for (command, failure, success) in [
        (
            "python -m pytest",
            "==== 2 failed, 3 passed, 1 warning in 0.31s ====",
            "==== 3 passed, 1 xfailed in 0.3s ====",
        ),
        ("pytest", "\x1b[31m1 error\x1b[0m in 0.10s", "\x1b[32m4 passed\x1b[0m in 0.10s"),
        ("python -m unittest", "Ran 2 tests in 0.1s\n\nFAILED (errors=1)", "Ran 2 tests in 0.1s\n\nOK (skipped=1)"),
        ("go test ./...", "FAIL\tshop/tax\t0.01s\nok  \tshop/cart\t0.01s", "ok  \tshop/tax\t(cached)"),
        ("cargo test", "test result: FAILED. 1 passed; 1 failed;", "test result: ok. 2 passed; 0 failed;"),
        ("cargo build", "error[E0308]: mismatched types", "    Finished `dev` profile target(s) in 1s"),
        ("npx jest", "Tests:       1 failed, 2 passed, 3 total", "Tests:       3 passed, 3 total"),
        ("npx vitest run", "      Tests  1 failed | 2 passed (3)", "      Tests  3 passed (3)"),
        ("npx mocha", "  2 passing (4ms)\n  1 failing", "  3 passing (4ms)"),
        ("mvn test", "[INFO] BUILD FAILURE", "Tests run: 3, Failures: 0, Errors: 0\n[INFO] BUILD SUCCESS"),
        ("./gradlew test", "BUILD FAILED in 3s", "BUILD SUCCESSFUL in 3s"),
        ("make check", "make[1]: *** [Makefile:4: check] Error 2", "100% tests passed, 0 tests failed out of 4"),
        ("ruff check .", "Found 2 errors.", "All checks passed!"),
        ("mypy shop", "Found 1 error in 1 file (checked 2 source files)", "Success: no issues found in 2 source files"),
        ("bundle exec rspec", "3 examples, 1 failure", "3 examples, 0 failures"),
        ("python repro.py", "ValueError: no rate", "All tests passed"),
    ] {
        let piped = format!("{command} 2>&1 | tail -5");
        let [failure, success] = [failure, success].map(|text| format!("{text}\n"));
        assert_outcomes(&[
            ((&piped, 0, &failure), "failed"),
            ((&piped, 0, &success), "passed"),
            ((&piped, 0, "collecting\n"), "unknown"),
        ]);
    }
}

#[test]
fn the_exit_status_counts_where_it_is_the_validations_own() {
    assert_outcomes(&[
        (("cd /testbed && python repro.py", 0, "7\n"), "passed"),
        (("python repro.py", 1, "7\n"), "failed"),
        (("python repro.py", 0, "FAIL: the rate is 19\n"), "failed"),
        (("python repro.py", 0, "ValueError: as it should be\n"), "passed"),
        (("python repro.py; rm repro.py", 0, "7\n"), "unknown"),
        (("python repro.py || true", 0, ""), "unknown"),
        (("python repro.py; echo \"exit: $?\"", 0, "exit: 2\n"), "failed"),
        (("pytest | grep FAILED", 1, ""), "unknown"),
        (("set -o pipefail; flake8 | head", 1, "one\n"), "failed"),
        (("bash -lc 'flake8 | head'", 0, ""), "unknown"),
        (("bash -lc 'flake8 shop'", 0, ""), "passed"),
        (("pytest && grep -c percent README", 1, "2 passed in 0.1s\n0\n"), "passed"),
        (("cat > try.sh <<'END'\npython repro.py > out\ngrep 7 out\nEND\nbash try.sh", 1, ""), "failed"),
        (("pytest -s", 0, "1 failed in 0.01s\n3 passed in 0.50s\n"), "passed"),
        (("pytest a; pytest b", 0, "1 failed in 0.01s\n3 passed in 0.50s\n"), "failed"),
        (("pytest", 0, "Process running with session ID 4\n"), "unknown"),
    ]);
}

#[test]
fn what_does_not_try_the_project_is_no_validation() {
    assert_outcomes(&[
        (EDIT, "none"),
        (("git diff", 0, ""), "none"),
        (("go mod tidy", 0, ""), "none"),
        (("python -c 'import csv; print(csv.excel)'", 0, ""), "none"),
        (("pytest --version", 0, "pytest 8\n"), "none"),
        (("pip install pytest", 1, "ERROR: no network\n"), "none"),
        (("cat > repro.py <<'END'\nimport shop\nEND", 0, ""), "none"),
        (("python -c \"print(open('shop/tax.py').read())\"", 0, ""), "none"),
        (("python -c 'import shop; print(shop.__file__)'", 0, ""), "none"),
        (("python -c \"open('shop/tax.py', 'a').write('#')\"", 0, ""), "none"),
        (("python -c 'from shop.tax import rate; print(rate(1))'", 0, "0.19\n"), "passed"),
    ]);
}

#[test]
fn a_repair_runs_from_a_failure_after_an_edit_to_the_next_pass() {
    let unknown = ("pytest | head -1", 0, "collecting\n");
    assert_eq!(repairs(&[FAILS, EDIT, FAILS, ("ls", 0, ""), unknown, FAILS, PASSES, EDIT]), [4, 5, 6, 7]);
    assert_eq!(repairs(&[(&format!("{SED} && pytest"), 1, ""), EDIT, EDIT]), [2, 3]);
    assert!(repairs(&[(&format!("pytest; {SED}"), 0, FAILS.2), EDIT]).is_empty());
    // Tests that fail without the agent's edits say nothing of them.
    assert!(repairs(&[EDIT, ("git stash", 0, ""), FAILS, ("git stash pop", 0, ""), PASSES]).is_empty());

    let verify = &traced(&[EDIT, FAILS, EDIT, PASSES, PASSES])["phases"]["verify"];
    assert_eq!(verify["turns"], 3);
    assert_eq!(verify["repair"], json!({"turns": 1, "uncached_input": 40, "output": 20}));
}

#[test]
fn the_tasks_files_are_understood_and_notes_are_planned() {
    let commands = [
        "cat /data/brief.md",
        "cat TASK.md",
        "cat /data/other.md",
        "cat /data/brief.md shop/tax.py",
        "echo '- mend' > /tmp/plan.txt",
        "echo '- mend' > NOTES.md",
        "cat NOTES.md",
        "cat repro/brief.md",
    ];
    let traced = traced(&commands.map(|command| (command, 0, "")));
    assert_eq!(phases(&traced), "understand understand other localize plan plan plan verify");
}

#[test]
fn a_thought_understands_before_the_first_look_and_plans_after_it() {
    let said =
        |id: &str| json!({"type": "assistant", "message": {"id": id, "content": [{"type": "text", "text": "Hm."}]}});
    let calls = claude_rows(&[
        ("Read", json!({"file_path": PATH}), shown(1, 11, "\t")),
        ("TodoWrite", json!({"todos": []}), String::new()),
        ("WebSearch", json!({"query": "tax"}), String::new()),
        ("Edit", json!({"file_path": PATH, "old_string": OLD, "new_string": NEW}), String::new()),
    ]);
    let prompt = json!({"type": "user", "message": {"content": "Now mend it."}});
    let rows = [&[said("a")], &calls[..3], &[said("b")], &calls[3..9], &[said("c"), prompt], &calls[9..], &[said("d")]];
    assert_eq!(phases(&trace(lines(rows.concat()))), "understand localize plan plan other other edit other");
}

#[test]
fn other_formats_tell_the_exit_status_in_their_own_ways() {
    let atif = |agent: &str, output: &str| {
        let call = json!({"tool_call_id": "c", "function_name": "bash", "arguments": {"command": "python repro.py"}});
        let results = json!([{"source_call_id": "c", "content": output}]);
        let step = json!({"step_id": 1, "source": "agent", "tool_calls": [call], "observation": {"results": results}});
        trace(json!({"agent": {"name": agent}, "steps": [step]}).to_string())["steps"][0]["validation"].clone()
    };
    assert_eq!(atif("claude-code", "7"), "passed");
    assert_eq!(atif("claude-code", "Exit code 1\n7"), "failed");
    assert_eq!(atif("codex", "Process exited with code 0\nOutput:\n7"), "passed");
    assert_eq!(atif("openhands", "7\n[The command completed with exit code 2.]"), "failed");
    assert_eq!(atif("swe-agent", "7"), "unknown");
    assert_eq!(atif("swe-agent", "Traceback (most recent call last):"), "failed");
}
