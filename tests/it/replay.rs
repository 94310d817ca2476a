//! A replayed patch is the true one or unknown. Random commands are held against Bash and Git themselves.

use serde_json::{Value, json};

use crate::benchmark::lines;
use crate::trace::{NEW, OLD, PATH, SED, claude_rows, mini, phases, trace};

/// Where the patch of a session of Claude Code comes from, and the functions that it hits.
fn outcome(calls: &[(&str, Value)]) -> Value {
    let turns: Vec<_> = calls.iter().map(|(tool, input)| (*tool, input.clone(), "Done.".to_owned())).collect();
    let traced = trace(lines(claude_rows(&turns)));
    if traced["patch"] == "unknown" { json!("unknown") } else { traced["score"]["function"]["hit"].clone() }
}

fn after_an_edit(tool: &str, input: Value) -> Value {
    outcome(&[("Bash", json!({"command": SED})), (tool, input)])
}

#[test]
fn what_is_not_known_to_be_harmless_makes_the_patch_unknown() {
    for command in [
        "frobnicate",
        "npm run format",
        "make generate",
        "UPDATE_EXPECT=1 cargo test",
        "env INSTA_UPDATE=always cargo test",
        "export UPDATE_EXPECT=1",
        "chmod +x shop/stock.py",
        "mvn test fmt:format",
        "./gradlew test ktlintFormat",
        "cmake --build . --target format",
        "ctags -R .",
        "rg --pre ./fix.sh rate",
        "eslint -o shop/stock.py web",
        "./cat shop/tax.py",
        "pytest --snapshot-update",
        "ruff check --fix .",
        "sort -ro shop/stock.py shop/stock.py",
        "sed -n 'w shop/stock.py' shop/tax.py",
        "awk '{print > \"shop/stock.py\"}' shop/tax.py",
        "git diff --output=shop/stock.py",
        "echo $(frobnicate)",
        "cat fix.py | python",
        "python -c 'import fileinput'",
        "python shop/stock.py",
        "node -e 'fix()'",
        "date > shop/new.py",
        "Get-Content a | Set-Content shop\\stock.py",
        "Get-ChildItem | Select-Object { Remove-Item shop }",
    ] {
        assert_eq!(after_an_edit("Bash", json!({"command": command})), "unknown", "{command}");
    }
    for tool in ["Frobnicate", "mcp__files__read", "codemode"] {
        assert_eq!(after_an_edit(tool, json!({})), "unknown", "{tool}");
    }
}

#[test]
fn reads_tests_and_plans_leave_the_patch_known() {
    for command in [
        "cd /testbed && timeout 60 python -m pytest -q tests 2>&1 | tail -5",
        "cargo test && go vet ./... && npm test && make -j4",
        "if [ -f notes.md ]; then sed -n '1,20p' notes.md; fi",
        "find . -name '*.py' -exec grep -l rate {} \\; | xargs wc -l",
        "python -c 'from shop.tax import rate; print(rate(1))'",
        "cat > /tmp/try.py <<'END'\nimport shop.tax\nEND\npython /tmp/try.py",
        "go test -run Rate -count=1 ./... ; python -u -m pytest --fixtures",
        "mvn -q -pl core clean test -Dtest=TaxTest; ./gradlew :core:test --tests TaxTest",
        "cmake --build build --target all -j4; cargo +nightly test; pnpm run test; yarn jest tax; node -v",
        ". .venv/bin/activate; RUST_BACKTRACE=1 pytest; grep UPDATE=1 shop/tax.py",
        "chmod +x shop/tax.py /tmp/try.sh",
        "black --check . || true",
        "git diff > /tmp/change.patch",
        "Get-Content shop\\tax.py | Select-Object -First 5",
    ] {
        assert_eq!(after_an_edit("Bash", json!({"command": command})), json!(["shop/tax.py::rate"]), "{command}");
    }
    assert_eq!(after_an_edit("TodoWrite", json!({})), json!(["shop/tax.py::rate"]));
}

#[test]
fn a_line_that_bash_could_not_parse_changed_nothing() {
    let mut log = mini(&[(SED, String::new()), ("rm shop/tax.py; grep \"a`b\" .", String::new())]);
    let refusal = "<returncode>2</returncode>\nbash: -c: line 1: unexpected EOF while looking for matching ``'";
    log["messages"][4]["content"] = json!(refusal);
    assert_eq!(trace(log.to_string())["score"]["function"]["hit"], json!(["shop/tax.py::rate"]));
}

#[test]
fn code_that_is_written_where_the_repository_may_lie_makes_the_patch_unknown() {
    let log = mini(&[("mkdir -p /app && echo 'x = 1' > /app/new.py", String::new())]);
    assert_eq!(trace(log.to_string())["patch"], "unknown");
}

#[test]
fn pis_edit_is_read_in_each_of_its_forms() {
    let edit = json!({"oldText": OLD, "newText": NEW});
    for mut input in
        [json!({"edits": [edit]}), json!({"edits": edit}), json!({"edits": json!([edit]).to_string()}), edit]
    {
        input["path"] = json!(PATH);
        assert_eq!(outcome(&[("edit", input.clone())]), json!(["shop/tax.py::rate"]), "{input}");
    }
    // The second text is unique only in the file as it was.
    let edits = json!([{"oldText": OLD, "newText": "return cents + surcharge"}, {"oldText": "cents + surcharge", "newText": "0"}]);
    assert_eq!(outcome(&[("edit", json!({"path": PATH, "edits": edits}))]).as_array().unwrap().len(), 2);
}

#[test]
fn edits_count_in_one_working_tree_and_not_in_two() {
    let edit = |top: &str| json!({"file_path": format!("{top}/shop/tax.py"), "old_string": OLD, "new_string": NEW});
    let usual = ("Edit", edit("/testbed/.claude/worktrees/tax"));
    assert_eq!(outcome(&[("EnterWorktree", json!({})), usual.clone()]), json!(["shop/tax.py::rate"]));
    let add = ("Bash", json!({"command": "git worktree add -b tax ../other"}));
    assert_eq!(outcome(&[add, ("Edit", edit("/other"))]), json!(["shop/tax.py::rate"]));
    assert_eq!(outcome(&[("Bash", json!({"command": "rm /testbed/shop/stock.py"})), usual]), "unknown");
}

#[test]
fn a_look_up_is_no_trial_and_a_read_in_powershell_localizes() {
    let commands =
        ["go doc ./shop", "python -m shop --version", "pytest --help", "get-content shop\\tax.py", "go test ./..."];
    let traced = trace(mini(&commands.map(|command| (command, String::new()))).to_string());
    assert_eq!(phases(&traced), "other other other localize verify");
}

/// The commands are written for GNU's programs.
#[cfg(target_os = "linux")]
mod against_bash {
    use std::process::{Command, Stdio};

    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;
    use crate::support::Project;

    /// Each line is a function, so that a score tells whether two patches add the same lines.
    const BASE: [(&str, &str); 4] = [
        ("a.py", "def one1(): 0\ntwo = 2\n"),
        ("src/a.py", "def one3(): 0\nthree = 4\n"),
        ("src/b.py", "def two5(): 0\none = 6\n"),
        ("src/sub/c.py", "def three7(): 0\ntwo = 8\n"),
    ];
    const FILES: [&str; 8] = ["a.py", "a.py", "src/a.py", "src/b.py", "src/b.py", "src/sub/c.py", "new.py", "lib/d.py"];
    const FOLDERS: [&str; 4] = ["src", "src", "src/sub", "lib"];
    /// `F` is a file, `D` a folder and `N` a number.
    const PLAIN: &[&str] = &[
        "sed -i 's/one/oneN/' F",
        "sed -i '1a def xN(): 0' F",
        "sed -i -e 1d F",
        "echo 'def yN(): 0' >> F",
        "echo 'def zN(): 0' > F",
        "printf 'def pN(): 0\\n' >> F",
        "rm F",
        "rm -f F",
        "rm -rf D",
        "cp F F",
        "mv F F",
        "mv F D",
        "mkdir -p D",
        "cat F",
        "grep -q three F",
        "test -f F",
        "true",
        "false",
        "cd D",
        "git checkout -- F",
        "git stash",
        "git status",
    ];
    const ODD: &[&str] = &[
        "git stash pop",
        "git add -A",
        "git restore F",
        "git reset --hard",
        "git checkout .",
        "git rm F",
        "git mv F F",
        "git commit -qam N",
        "mv D D",
        "cp -r D D",
        "cp -n F F",
        "rm D/*.py",
        "rm '*.py'",
        "rm D",
        "mkdir D",
        "exit",
        "set -e",
        "sort -o F F",
        "cat F > F",
        "find D -name a.py -delete",
        "echo N | tee F",
        "echo N > F 2> F",
        "echo N >> F >&2",
        "sed -i.bak 1d F",
        "sed -i 1d D/*.py",
        "echo N >> F < F",
        "echo F | xargs rm",
        "cp F D/",
    ];
    /// `C` is a command.
    const FORMS: &[&str] = &[
        "C && C",
        "C; C",
        "C || C",
        "C && C; C",
        "C && C && C",
        "C && C || C",
        "(C && C); C",
        "{ C; C; } && C",
        "! C && C",
        "C | cat; C",
        "if C; then C; fi",
        "for i in 1 2; do C; done",
        "echo $(C); C",
        "bash -c \"C\" && C",
        "cat > F <<'END'\ndef hN(): 0\nEND\nC",
        "C && cat <<END >> F && C\ndef hN(): 0\nEND",
        "[ -d D ] && C",
        "C & wait",
    ];

    fn pick<'a>(random: &mut TestRng, choices: &[&'a str]) -> &'a str {
        choices[random.next_u32() as usize % choices.len()]
    }

    fn fill(form: &str, random: &mut TestRng) -> String {
        let part = |(at, letter): (usize, char)| match letter {
            _ if form[at.saturating_sub(2)..(at + 3).min(form.len())].contains("END") => letter.to_string(),
            'F' => pick(random, &FILES).to_owned(),
            'D' => pick(random, &FOLDERS).to_owned(),
            'N' => (random.next_u32() % 100).to_string(),
            'C' => {
                let commands = if random.next_u32().is_multiple_of(5) { ODD } else { PLAIN };
                fill(pick(random, commands), random)
            }
            _ => letter.to_string(),
        };
        form.char_indices().map(part).collect()
    }

    #[test]
    fn random_commands_give_the_true_patch_or_none() {
        let count = std::env::var("LOCSCOPE_REPLAY_RUNS").map_or(150, |count| count.parse().unwrap());
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let (base, work, files) = (Project::folder(&BASE), Project::repository(&BASE), Project::folder(&[]));
        let start = work.git(&["rev-parse", "HEAD"]).trim().to_owned();
        let bash = |line: &str| {
            let mut bash = Command::new("bash");
            bash.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
            bash.args(["-c", line]).current_dir(work.path()).stdin(Stdio::null()).output().unwrap()
        };
        bash("git config user.name Test; git config user.email test@example.com");
        let (mut known, mut wrong) = (0, Vec::new());
        for _ in 0..count {
            // Each run has a change that nothing else touches, so that its true patch is never empty.
            let mut commands = vec!["echo kept = 1 > kept.py".to_owned()];
            for _ in 0..=random.next_u32() % 3 {
                let form = if random.next_u32().is_multiple_of(2) { pick(&mut random, FORMS) } else { "C" };
                commands.push(fill(form, &mut random));
            }
            let mut messages = vec![json!({"role": "user", "content": "Change it."})];
            for command in &commands {
                let code = bash(command).status.code().unwrap();
                messages.push(json!({"role": "assistant", "content": format!("```bash\n{command}\n```")}));
                messages.push(json!({"role": "user", "content": format!("<returncode>{code}</returncode>")}));
            }
            let reset = format!("git add -A; git diff --cached {start}; git reset -q --hard {start}; git clean -qfd");
            files.write("true.patch", bash(&format!("{reset}; git stash clear")).stdout);
            files.write("log.json", json!({"messages": messages, "trajectory_format": "mini-swe-agent-1"}).to_string());
            let repo = base.path().to_str().unwrap();
            let traced =
                files.run(&["trace", "log.json", "--repo", repo, "--reference", "true.patch", "--json"]).json();
            if traced["patch"] == "replayed" {
                known += 1;
                let score = &traced["score"];
                let levels = [
                    &score["file"],
                    &score["function"],
                    &score["line"],
                    &score["added"]["file"],
                    &score["added"]["function"],
                ];
                if levels.iter().any(|level| level["missed"] != json!([]) || level["extra"] != json!([])) {
                    wrong.push(commands);
                }
            }
        }
        println!("{known} of {count} are known");
        assert!(wrong.is_empty(), "{wrong:#?}");
        assert!(known * 4 >= count, "only {known} of {count} are known");
    }
}
