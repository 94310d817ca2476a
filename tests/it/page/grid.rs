//! The grid of attempts, and the address.

use serde_json::json;

use super::browser::{assert_shows, browse};
use super::three_runs;
use crate::benchmark::{Benchmark, F, lines, predictions};

#[test]
#[ignore = "needs Chromium"]
fn cells_tell_verdicts_and_absence_apart_and_can_be_filtered() {
    let script = "const tasks = () => texts('#grid tbody th').join(' ');
        const seen = { cells: rows('#grid') };
        pick('tasks', 'hardest');
        seen.hardest = tasks();
        pick('lacks', 'missing');
        seen.missing = tasks();
        pick('lacks', '');
        await pick('outcome', 'unresolved');
        pick('tasks', 'id');
        seen.unresolved = rows('#grid').map((row) => row.slice(1).sort().join());
        await pick('outcome', '');
        type('T2');
        return { ...seen, found: tasks(), count: one('#grid-count').textContent };";
    let cells = [
        ["t1", "1.00 ✓", "1.00", "0.67 ✗"],
        ["t2", "1.00 ✓", "1.00", "0.67 ✗"],
        ["t3", "1.00 ✗", "none", "0.00 ✗"],
        ["t4", "1.00 ✗", "none", "empty ✗"],
    ];
    let unresolved = ["0.67 ✗,·,·", "0.67 ✗,·,·", "0.00 ✗,1.00 ✗,·", "1.00 ✗,empty ✗,·"];
    let wanted = json!({
        "cells": cells, "hardest": "t3 t4 t1 t2", "missing": "t3 t4", "unresolved": unresolved, "found": "t2", "count": "1 of 4 tasks.",
    });
    assert_eq!(browse(&three_runs("").folder, "out/report.html", script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn an_attempt_has_an_address_and_a_step_in_the_history() {
    let folder = three_runs("").folder;
    let script = "const title = () => one('dialog[open] h1')?.textContent ?? null;
        pick('level', 'file');
        type('t3');
        one('#grid td button').click();
        const [opened, address] = [title(), location.hash];
        history.back();
        await next(window, 'popstate');
        const back = [title(), one('#search').value];
        history.forward();
        await next(window, 'popstate');
        const forward = title();
        one('dialog').close();
        await next(one('dialog'), 'close');
        return { titles: [opened, back, forward], address, closed: location.hash };";
    let seen = browse(&folder, "out/report.html", script);
    assert_eq!(seen["titles"], json!(["good on t3", [null, "t3"], "good on t3"]));
    assert_eq!(seen["closed"], "#level=file&search=t3");

    let script = "return [texts('dialog[open] h1'), one('#choose-level').value, texts('#grid tbody th')];";
    let copied = format!("out/report.html{}", seen["address"].as_str().unwrap());
    assert_eq!(browse(&folder, &copied, script), json!([["good on t3"], "file", ["t3"]]));
    let stale = "out/report.html#on=x&level=x&sort=x&task=x&run=good&repo=x&baseline=x&tasks=constructor";
    assert_eq!(browse(&folder, stale, script), json!([[], "function", ["t1", "t2", "t3", "t4"]]));
    let notices = browse(&folder, stale, "return texts('[role=alert]').join();");
    assert_shows(&notices, &["This page has no task “x”", "no figures of its own for the repository “x”"]);
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_large_grid_the_focus_and_the_names_stay_in_view() {
    let benchmark = Benchmark::new();
    // The last task is of another repository.
    benchmark.folder.git(&["clone", "-q", "--bare", "repos/o__r.git", "repos/o__s.git"]);
    let mut tasks: Vec<_> = (1..=201).map(|task| benchmark.task(&format!("t{task}"))).collect();
    tasks[200]["repo"] = json!("o/s");
    benchmark.folder.write("tasks.jsonl", lines(tasks));
    let runs: Vec<_> =
        (0..8).map(|run| format!("an-agent-with-a-very-long-name-and-a-date-2026-01-0{run}.jsonl")).collect();
    runs.iter().for_each(|run| benchmark.folder.write(run, predictions(&[F; 201])));
    benchmark.eval(&format!("--on submitted {}", runs.join(" ")));
    let script = "one('#grid td button').focus();
        const keys = ['End', ...Array(5).fill('PageDown'), ...Array(40).fill('ArrowUp'), ...Array(7).fill('ArrowLeft')];
        const hidden = keys.filter((key) => {
            press(key);
            const cell = document.activeElement.parentNode;
            return ![cell, cell.parentNode.cells[0], one('#grid tr').cells[cell.cellIndex]].every(isInView);
        });
        const isCut = (it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1;
        const seen = {
            hidden, at: document.activeElement.closest('tr').rowIndex, cutNames: all('#grid thead th, .name').filter(isCut).length,
            count: one('#grid-count').textContent,
        };
        one('#all-rows').click();
        seen.rows = rows('#grid').length;
        one('#grid .scroll').scrollTop = 500;
        pick('level', 'file');
        seen.tops = [one('#grid .scroll').scrollTop];
        pick('tasks', 'hardest');
        seen.tops.push(one('#grid .scroll').scrollTop);
        await pick('repo', 'o/s');
        return { ...seen, ofRepository: texts('#grid tbody th') };";
    let wanted = json!({
        "hidden": [], "at": 11, "cutNames": 0, "count": "201 of 201 tasks. The first 200 are shown. Show all", "rows": 201,
        "tops": [500, 0], "ofRepository": ["t201"],
    });
    assert_eq!(browse(&benchmark.folder, "out/report.html", script), wanted);
}
