//! A benchmark as tables.

use super::style::{HEADING, counted, paint, row};
use crate::base::printable;
use crate::evaluation::bench::{Bench, Survey};

/// JSON lists all the files.
const FILES_SHOWN: usize = 5;

pub fn bench_text(bench: &Bench) -> String {
    let Bench { survey, threads, runs, .. } = bench;
    let mut lines = vec![heading("language", ["files", "lines", "bytes", "bytes/s"])];
    let sizes = survey.languages.iter().map(|row| (row.language, row.size, row.bytes_per_second));
    for (name, size, rate) in sizes.chain([("all", survey.total, None)]) {
        let counts = [size.files, size.lines, size.bytes].map(|it| it.to_string());
        lines.push(row(name, counts.into_iter().chain(rate.map(|rate| format!("{rate:.0}")))));
    }

    lines.extend([String::new(), heading("seconds", ["list", "extract", "resolve", "total", "lines/s"])]);
    for (name, timing) in [("cold", bench.cold), ("warm", bench.warm)] {
        let times = [timing.stages.list, timing.stages.extract, timing.stages.resolve, timing.seconds];
        lines.push(row(name, times.map(seconds).into_iter().chain([format!("{:.0}", timing.lines_per_second)])));
    }

    lines.extend([String::new(), heading("threads", ["no cache", "speedup"])]);
    for step in &bench.scaling {
        lines.push(row(&step.threads.to_string(), [seconds(step.seconds), format!("{:.2}", step.speedup)]));
    }

    let (threads, runs) = (counted(*threads, "thread", "threads"), counted(*runs, "run", "runs"));
    lines.push(format!("\nCold and warm on {threads}; each time is the median of {runs}."));
    lines.extend(bench.peak_memory_bytes.map(|bytes| format!("Peak memory: {} MB.", bytes / 1_000_000)));
    lines.extend(bench.ctags.as_ref().map(|ctags| {
        let (time, cold, warm) = (seconds(ctags.seconds), ctags.cold_ratio, ctags.warm_ratio);
        format!("ctags: {time} s. Cold takes {cold:.2} times as long, and warm {warm:.2} times.")
    }));
    lines.extend(bench.note.as_deref().map(|note| printable(note).into_owned()));
    lines.extend(files(&survey.parsed_whole, "parsed whole, and not by outline"));
    lines.extend(files(&survey.with_errors, "with code that could not be parsed"));
    lines.extend(verification(survey));
    lines.join("\n") + "\n"
}

fn seconds(seconds: f64) -> String {
    format!("{seconds:.3}")
}

fn heading<const N: usize>(label: &str, cells: [&str; N]) -> String {
    paint(HEADING, &row(label, cells.map(str::to_owned)))
}

fn files(paths: &[String], what: &str) -> Vec<String> {
    let mut lines = vec![format!("{} {what}", counted(paths.len(), "file", "files"))];
    lines.extend(paths.iter().take(FILES_SHOWN).map(|path| format!("  {}", printable(path))));
    lines.extend((paths.len() > FILES_SHOWN).then(|| format!("  and {} more", paths.len() - FILES_SHOWN)));
    lines
}

fn verification(survey: &Survey) -> Vec<String> {
    let Some(verify) = &survey.verify else { return Vec::new() };
    let (differing, compared) = (verify.disagreements.len(), counted(verify.compared, "file", "files"));
    let mut lines = vec![format!("\nThe outline and the whole parse disagree on {differing} of {compared} compared.")];
    for file in &verify.disagreements {
        lines.push(paint(HEADING, &file.path));
        for (side, rows) in [("outline", &file.only_outline), ("whole", &file.only_whole)] {
            lines.extend(rows.iter().map(|row| format!("  only {side:<8} {}", printable(row))));
        }
    }
    lines
}
