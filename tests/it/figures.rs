//! The SVG figures in a folder of results.

use serde_json::json;
use svg::parser::Event;

use crate::benchmark::{Benchmark, F, M, lines, predictions};
use crate::trace::mini;

const RESOLVED: &str = "out/figure-resolved-by-language.svg";

/// Run `one` resolves a task of four, and has a log of one task. Run `two` has neither verdicts nor logs.
fn with_two_runs() -> Benchmark {
    let benchmark = Benchmark::new();
    benchmark.folder.write("one.jsonl", predictions(&[F; 4]));
    benchmark.folder.write("two.jsonl", predictions(&[M; 4]));
    let verdict = |task: u32| json!({"instance_id": format!("t{task}"), "resolved": task == 4});
    benchmark.folder.write("verdicts.jsonl", lines((1..=4).map(verdict)));
    let log = mini(&[
        ("cat a.py", "def f():\n    return 1\n".to_owned()),
        ("sed -i 's/1/3/' a.py", String::new()),
        ("pytest | tail -1", "1 failed in 0.01s\n".to_owned()),
        ("sed -i 's/3/2/' a.py", String::new()),
        ("pytest | tail -1", "1 passed in 0.01s\n".to_owned()),
    ]);
    benchmark.folder.write("logs/t1.json", log.to_string());
    benchmark
}

const WITH_ALL: &str = "one.jsonl two.jsonl --resolved one=verdicts.jsonl --traces one=logs";

/// The content of each element that has some, as it is written.
fn texts(drawing: &str) -> Vec<String> {
    let content = |event| match event {
        Event::Text(text) => Some(text.to_owned()),
        Event::Error(fault) => panic!("{fault}"),
        _ => None,
    };
    svg::read(drawing).unwrap().filter_map(content).collect()
}

#[track_caller]
fn assert_shows(drawing: &str, expected: &[&str]) {
    let texts = texts(drawing);
    assert!(texts.windows(expected.len()).any(|some| some == expected), "{texts:?}");
}

fn figures(benchmark: &Benchmark) -> Vec<String> {
    let files = std::fs::read_dir(benchmark.folder.path().join("out")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter_map(|name| Some(name.strip_prefix("figure-")?.replace(".svg", ""))).collect();
    names.sort();
    names
}

#[test]
fn figures_show_the_summary_and_mark_what_is_unknown() {
    let benchmark = with_two_runs();
    benchmark.eval(WITH_ALL);
    let read = |name: &str| benchmark.folder.read(&format!("out/figure-{name}.svg"));
    assert_shows(&read("resolved-by-language"), &["python", "n = 4", "one", "25.0", "two", "?"]);
    assert_shows(&read("turns"), &["one", "5.0", "two", "unknown"]);
    assert_shows(&read("input-tokens"), &["one", "200", "two", "unknown"]);
    assert_shows(&read("output-tokens"), &["one", "100", "two", "unknown"]);
    assert_shows(&read("localization"), &["one", "two (unknown in a, b)"]);
    assert_shows(&read("failures"), &["one", "2", "1"]);
    assert_shows(&read("failures"), &["two", "?", "?"]);
    // An edit and a validation lie in the repair loop.
    let is_hatched = |phase: u32| read("turns").contains(&format!("url(#repair-{phase})"));
    assert_eq!([2, 3, 4].map(is_hatched), [false, true, true]);
}

#[test]
fn a_figure_without_data_is_not_written_and_a_stale_one_goes() {
    let benchmark = with_two_runs();
    benchmark.eval(WITH_ALL);
    let all = ["failures", "input-tokens", "localization", "output-tokens", "resolved-by-language", "turns"];
    assert_eq!(figures(&benchmark), all);
    benchmark.eval("two.jsonl");
    assert_eq!(figures(&benchmark), ["localization"]);
    assert!(!benchmark.folder.read("out/figure-localization.svg").contains("Inspected files"));
}

#[test]
fn a_users_own_figure_is_neither_replaced_nor_removed() {
    let benchmark = with_two_runs();
    benchmark.eval(WITH_ALL);
    let edited = format!("<?xml version=\"1.0\"?>\n{}", benchmark.folder.read(RESOLVED));
    benchmark.folder.write(RESOLVED, &edited);
    benchmark.folder.write("out/figure-turns.svg", "");
    for (arguments, is_warned) in [(WITH_ALL, true), ("two.jsonl", false)] {
        let warnings = benchmark.eval(arguments)["warnings"].to_string();
        assert_eq!(warnings.contains("figure-resolved-by-language.svg was not written"), is_warned, "{warnings}");
        assert_eq!([RESOLVED, "out/figure-turns.svg"].map(|path| benchmark.folder.read(path)), [&*edited, ""]);
    }
}

#[test]
fn merged_shards_give_the_figures_of_the_whole() {
    let benchmark = with_two_runs();
    benchmark.eval(WITH_ALL);
    let folder = &benchmark.folder;
    for shard in [1, 2] {
        let rest = format!("--resamples 50 --shard {shard}/2 --out s{shard} {WITH_ALL}");
        folder.command(&format!("eval --tasks tasks.jsonl --repos repos {rest}")).success();
    }
    folder.command("merge s1 s2 --out merged").success();
    for name in figures(&benchmark) {
        assert_eq!(folder.read(&format!("merged/figure-{name}.svg")), folder.read(&format!("out/figure-{name}.svg")));
    }
}

#[test]
fn a_runs_name_stays_text_and_wraps_whole() {
    let benchmark = with_two_runs();
    let name = format!("<script>&{}", "W".repeat(40));
    benchmark.eval(&format!("{name}=one.jsonl --resolved verdicts.jsonl"));
    let texts = texts(&benchmark.folder.read(RESOLVED));
    assert!(texts.concat().contains(&name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")));
    assert!(texts.iter().all(|text| text.matches('W').count() <= 12), "{texts:?}");
}
