//! The leaderboard, and the figures below it.

use serde_json::json;

use super::browser::{assert_shows, browse};
use super::{three_runs, with_ranking};
use crate::benchmark::{Benchmark, F, M, TOX, lines, predictions};

#[test]
#[ignore = "needs Chromium"]
fn sorting_tells_whether_the_lead_is_real() {
    let script = "one('#sort-file_recall').click();
        const seen = { lead: one('#lead').textContent, rows: rows('#leaderboard') };
        one('#sort-file_recall').click();
        return { ...seen, rising: texts('#leaderboard tbody th'), terms: texts('#leaderboard dt') };";
    let seen = browse(&three_runs("").folder, "out/report.html", script);
    assert_shows(
        &seen["lead"],
        &["In file recall, good less few is +0.50 [", "better on 2 and worse on 0 (p = 0.500)"],
    );
    assert_eq!(seen["rising"], json!(["3. weak", "2. few", "1. good"]));
    let [good, few, weak] = [0, 1, 2].map(|row| &seen["rows"][row]);
    // The resolved rate has an interval and an n of its own, and is unknown without verdicts.
    assert_eq!(json!([good[2], good[3], few[2], few[3]]), json!(["0.50 0.15–0.85", "4", "–", "0"]));
    // Giving up lowers precision, and is left out of the precision of the attempts that edited something.
    assert_shows(&weak[4], &["0.50 "]);
    assert_eq!(json!([weak[7], weak[8], weak[9]]), json!(["4", "0.67", "3"]));
    assert_shows(&weak[16], &["-0.75* [-", "n = 4, p = 0.125"]);
    assert_shows(&seen["terms"][2], &["If edited"]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_choice_of_tasks_changes_the_figures_and_the_grid() {
    let script = "const seen = [];
        for (const on of ['all', 'submitted', 'common']) {
            await pick('on', on);
            const few = rows('#leaderboard').find((row) => row[0].endsWith('few'));
            seen.push([few[5].slice(0, 4), few[7], rows('#grid').length]);
        }
        return seen;";
    let seen = browse(&three_runs("").folder, "out/report.html", script);
    assert_eq!(seen, json!([["0.50", "4", 4], ["1.00", "2", 4], ["1.00", "2", 2]]));

    let script = "return all('#choose-on option').map((it) => it.value);";
    assert_eq!(browse(&three_runs("--on submitted").folder, "out/report.html", script), json!(["submitted", "common"]));
}

#[test]
#[ignore = "needs Chromium"]
fn any_run_can_be_the_baseline() {
    let script = "const given = figures('comparison');
        pick('baseline', 'good');
        return { given, mirrored: rows('#comparison') };";
    let seen = browse(&three_runs("--baseline good=weak").folder, "out/report.html", script);
    assert_shows(&seen["given"][0][4], &["+0.50"]);
    assert_eq!(
        json!([seen["given"][0][0], seen["given"][0][5], seen["given"][0][7]]),
        json!(["Resolved", "2", "0.500"])
    );
    assert_shows(&seen["mirrored"][1][1], &["-0.50", "n = 4, 0↑ 2↓, p = 0.500"]);
    assert_eq!(seen["mirrored"][0][1], "–");
}

#[test]
#[ignore = "needs Chromium"]
fn a_localizer_has_its_own_figures() {
    let script =
        "return [texts('#rankings thead th').slice(0, 8), rows('#rankings').at(-1), texts('#leaderboard .tag')];";
    let seen = browse(&with_ranking().folder, "out/report.html", script);
    assert_eq!(seen[0], json!(["Run", "Coverage", "n", "Acc@1", "Acc@3", "Acc@5", "Acc@10", "MRR"]));
    assert_eq!(json!([seen[1][1], seen[1][3], seen[1][7], seen[2]]), json!(["1/4", "1.00", "1.00", ["ranking"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn terms_are_explained_labels_are_apart_and_the_level_keeps_the_place() {
    // `good` and `few` are the same point on their own tasks.
    let script = "const labels = all('.plot .label').map(box);
        const covers = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const isApart = labels.every((a) => labels.every((b) => !covers(a, b)));
        one('#groups').scrollIntoView();
        const before = box(one('#groups')).top;
        one('#choose-level').focus();
        pick('level', 'file');
        return {
            labels: labels.length, isApart, moved: Math.round(Math.abs(box(one('#groups')).top - before)),
            focus: document.activeElement.id, isLevelInView: isInView(one('#choose-level')),
            columns: texts('#reasons thead th').slice(4), terms: texts('#reasons dt').slice(2), byRepository: rows('#groups')[2],
            overflow: document.documentElement.scrollWidth > innerWidth,
        };";
    let seen = browse(&three_runs("--explain").folder, "out/report.html#on=submitted", script);
    let wanted = json!({
        "labels": 3, "isApart": true, "moved": 0, "focus": "choose-level", "isLevelInView": true,
        "columns": ["unconnected"], "terms": ["unconnected"], "byRepository": ["3. weak", "0.33 (4)"], "overflow": false,
    });
    assert_eq!(seen, wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn the_sentence_about_the_lead_says_what_the_lead_rests_on() {
    let (benchmark, whole) = (Benchmark::new(), [F, M].concat());
    // `wide` has the higher mean, and does worse on the one task that both have.
    benchmark.folder.write("wide.jsonl", predictions(&[TOX, &whole, &whole, &whole]));
    benchmark.folder.write("narrow.jsonl", predictions(&[F]));
    benchmark.eval("--on submitted wide.jsonl narrow.jsonl");
    let script = "const lead = one('#lead').textContent;
        one('#sort-file_edited').click();
        return [lead, one('#lead').textContent, texts('#leaderboard .groups th')];";
    let seen = browse(&benchmark.folder, "out/report.html", script);
    assert_shows(&seen[0], &["wide less narrow is -0.67", "So wide is behind there"]);
    assert_shows(
        &seen[1],
        &["In file precision if edited, wide has 1.00 over 3 tasks, and narrow has 1.00 over 1 task"],
    );
    assert_eq!(seen[2], json!(["Tasks", "Files", "Functions"]));

    benchmark.folder.write("chat.jsonl", predictions(&[F, "I would edit f.", F]));
    benchmark.eval("wide.jsonl chat.jsonl");
    let lead = browse(&benchmark.folder, "out/report.html", "return one('#lead').textContent;");
    let wins = [
        "better on 3",
        "In 1 of its wins, the prediction of chat holds no diff",
        "1 of its wins, the prediction of chat is missing",
    ];
    assert_shows(&lead, &wins);
}

#[test]
#[ignore = "needs Chromium"]
fn rankings_of_unlike_coverage_say_so() {
    let benchmark = Benchmark::new();
    let row = |task: &str| json!({"instance_id": task, "ids": ["a.py::f"]});
    benchmark.folder.write("one.jsonl", lines([row("t1")]));
    benchmark.folder.write("two.jsonl", lines([row("t1"), row("t2")]));
    benchmark.eval("one.jsonl two.jsonl");
    let script = "return [texts('#rankings .caution').join(), figures('rankings-file').map((row) => row[1])];";
    let seen = browse(&benchmark.folder, "out/report.html", script);
    assert_shows(&seen[0], &["marked down for the tasks that it skipped"]);
    assert_eq!(seen[1], json!(["2/4", "1/4"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_focused_heading_is_clear_of_the_fixed_column() {
    let script = "one('main').style.width = '380px';
        return all('#leaderboard thead button').reverse().filter((button) => {
            button.focus({ focusVisible: true });
            button.dispatchEvent(new FocusEvent('focusin', { bubbles: true }));
            return !isInView(button);
        }).map((it) => it.id);";
    assert_eq!(browse(&three_runs("").folder, "out/report.html", script), json!([]));
}
