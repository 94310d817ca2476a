//! The report in a browser. These need Chromium on the `PATH`, so they run only with `--ignored`.

use std::process::Command;

use serde_json::{Value, json};

use crate::benchmark::{Benchmark, F, M, predictions};
use crate::support::Project;

const MARKUP: &str = "</script><img src=x onerror=window.hacked=1>";

/// Opens the page, runs `script` after the page's own, and gives what that returns. The console must stay empty.
fn browse(folder: &Project, page: &str, script: &str) -> Value {
    let report =
        format!("<script>console.log('RESULT' + JSON.stringify((() => {{ {script} }})()) + 'END')</script></body>");
    folder.write("probe.html", folder.read(page).replace("</body>", &report));
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    // Chromium will not start its sandbox as root.
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        chromium.arg("--no-sandbox");
    }
    chromium
        .args(["--enable-logging=stderr", "--dump-dom", "--user-data-dir=profile"])
        .arg(folder.path().join("probe.html"));
    let log = String::from_utf8(chromium.current_dir(folder.path()).output().unwrap().stderr).unwrap();
    let console: Vec<_> = log.lines().filter(|line| line.contains("CONSOLE")).collect();
    assert_eq!(console.len(), 1, "{log}");
    serde_json::from_str(console[0].split_once("RESULT").unwrap().1.rsplit_once("END").unwrap().0).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn the_leaderboard_sorts_and_a_cell_opens_and_names_stay_text() {
    let benchmark = Benchmark::new();
    let new_file = format!("--- /dev/null\n+++ \"b/x{MARKUP}\"\n@@ -0,0 +1 @@\n+x\n");
    benchmark.folder.write("good.jsonl", predictions(&[&[F, M].concat()]));
    benchmark.folder.write("<img onerror=x>.jsonl", predictions(&[&[F, &new_file].concat()]));
    let eval = ["eval", "--tasks", "tasks.jsonl", "--repos", "repos", "--out", "out", "--explain", "good.jsonl"];
    benchmark.folder.run(&[&eval[..], &["<img onerror=x>.jsonl"]].concat()).success();
    let script =
        "const runs = () => [...document.querySelectorAll('#leaderboard tbody th')].map((it) => it.textContent);
        const before = runs();
        document.querySelector('#leaderboard th:last-child button').click();
        document.querySelector('#grid button').focus();
        document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
        document.activeElement.click();
        const shown = document.querySelector('dialog[open]').textContent;
        return { before, after: runs(), shown, images: document.images.length };";
    let seen = browse(&benchmark.folder, "out/report.html", script);
    assert_eq!(
        [&seen["before"], &seen["after"]],
        [&json!(["1. good", "2. <img onerror=x>"]), &json!(["2. <img onerror=x>", "1. good"])]
    );
    let shown = seen["shown"].as_str().unwrap();
    assert!(
        ["✓ f hit", "✗ C.m missed", "Its folder was not reached", MARKUP].iter().all(|it| shown.contains(it)),
        "{shown}"
    );
    assert_eq!(seen["images"], 0);
}

#[test]
#[ignore = "needs Chromium"]
fn a_single_score_shows_its_attempt() {
    let folder = Benchmark::new().folder;
    folder.write("r.diff", [F, M].concat());
    folder.write("c.diff", F);
    folder.command("score --repo repos/o__r.git --reference r.diff --candidate c.diff --html").success();
    let shown = browse(&folder, "report.html", "return document.querySelector('main').textContent;");
    assert!(["c.diff on r.diff", "Is unconnected"].iter().all(|it| shown.as_str().unwrap().contains(it)), "{shown}");
}
