//! One log, for a person to follow: its phases, a timeline, and the funnel.

use super::style::{BAD, FAINT, GOOD, HEADING, NOTABLE, counted, figure, paint};
use super::table::Table;
use crate::analysis::stage::Stage;
use crate::analysis::trace::{Funnel, PatchSource, Reached, Reading, Trace, Turn};
use crate::base::printable;

/// Longer lists are cut. The JSON holds them whole.
const LONGEST_LIST: usize = 60;

pub fn trace_text(trace: &Trace) -> String {
    let reading = trace.reading.map(reading).unwrap_or_default();
    let funnel = trace.funnel.as_ref().map(|it| funnel(it, trace.patch)).unwrap_or_default();
    [phases(trace), timeline(&trace.steps), reading, funnel]
        .into_iter()
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

fn count(count: Option<u64>) -> String {
    count.map_or("-".to_owned(), |count| count.to_string())
}

fn phases(trace: &Trace) -> String {
    let prompts = trace.prompts.filter(|&count| count > 1).map(|count| format!(", with {count} prompts"));
    let turns = counted(trace.turns, "turn", "turns");
    let title = format!("{turns} in a log of the format {}{}", trace.format, prompts.unwrap_or_default());
    let mut table = Table::new(title, ["Phase", "Turns", "Uncached input", "Share", "Output", "Share"]);
    let totals = [trace.tokens.uncached_input(), trace.tokens.output];
    let mut add = |name: &str, turns: usize, parts: [Option<u64>; 2]| {
        let share = |(part, whole): (Option<u64>, Option<u64>)| Some(part? as f64 / whole.filter(|&it| it > 0)? as f64);
        let cells = parts.into_iter().zip(totals).flat_map(|pair| [count(pair.0), figure(share(pair))]);
        table.rows.push([name.to_owned(), turns.to_string()].into_iter().chain(cells).collect());
    };
    trace.phases.iter().for_each(|(phase, cost)| add(phase.name(), cost.turns, [cost.uncached_input, cost.output]));
    add("all", trace.turns, totals);
    table.text()
}

/// Turns of one phase that follow each other share a line.
fn timeline(steps: &[Turn]) -> String {
    let line = |stretch: &[Turn]| {
        let (first, last) = (stretch[0].turn, stretch[stretch.len() - 1].turn);
        let turns = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let mut paths: Vec<&str> = Vec::new();
        for path in stretch.iter().flat_map(|step| &step.paths) {
            paths.extend((paths.len() < 3 && !paths.contains(&&**path)).then_some(&**path));
        }
        let more = if paths.len() > 2 { " and others" } else { "" };
        let new_lines: usize = stretch.iter().filter_map(|step| step.new_lines).sum();
        let shown =
            if new_lines > 0 { format!(" ({})", counted(new_lines, "new line", "new lines")) } else { String::new() };
        let files = printable(&paths[..paths.len().min(2)].join(", ")).into_owned();
        format!("  {turns:>7}  {:<8}  {files}{more}{shown}", stretch[0].phase.name()).trim_end().to_owned()
    };
    section("Timeline", steps.chunk_by(|one, next| one.phase == next.phase).map(line).collect())
}

fn reading(reading: Reading) -> String {
    let amount = |lines, files| format!("{} in {}", counted(lines, "line", "lines"), counted(files, "file", "files"));
    let needed = reading
        .needed_lines
        .zip(reading.needed_files)
        .map(|(lines, files)| format!(", and needed {}", amount(lines, files)));
    let repeated = reading.repeated.map(|share| format!(" Of the lines shown, {:.0}% were repeats.", 100.0 * share));
    format!(
        "The model saw {}{}.{}\n",
        amount(reading.lines, reading.files),
        needed.unwrap_or_default(),
        repeated.unwrap_or_default()
    )
}

fn funnel(funnel: &Funnel, patch: Option<PatchSource>) -> String {
    let line = |reached: &Reached| {
        let style = match reached.stage {
            Stage::Edited => GOOD,
            Stage::Read | Stage::Glimpsed => NOTABLE,
            Stage::Named | Stage::Unseen => BAD,
        };
        let when = match (reached.first_turn, reached.named_turn) {
            (Some(turn), _) => format!("  first seen at turn {turn}"),
            (None, Some(turn)) => format!("  named at turn {turn}"),
            (None, None) => String::new(),
        };
        format!(
            "  {} {}{}",
            paint(style, &format!("{:<9}", reached.stage.name())),
            printable(&reached.id),
            paint(FAINT, &when)
        )
    };
    let list = |title: &str, level: &[Reached]| {
        let mut sorted: Vec<_> = level.iter().collect();
        sorted.sort_by_key(|reached| std::cmp::Reverse(reached.stage));
        section(title, sorted.into_iter().map(line).collect())
    };
    let source = patch_sentence(patch.unwrap_or(PatchSource::Unknown)).unwrap_or_default();
    format!(
        "{}\n{}\n{source}\n",
        list("The reference's files", &funnel.file),
        list("The reference's functions", &funnel.function)
    )
}

/// Where the scored patch came from. A run's own prediction needs no word.
pub(super) fn patch_sentence(source: PatchSource) -> Option<&'static str> {
    match source {
        PatchSource::Prediction => None,
        PatchSource::Submitted => Some("The patch is the one that the log submits."),
        PatchSource::Replayed => Some("The patch is the log's edits, replayed on the base."),
        PatchSource::Unknown => Some("The patch is not known, so nothing is scored or marked as edited."),
    }
}

fn section(title: &str, lines: Vec<String>) -> String {
    let rest =
        lines.len().checked_sub(LONGEST_LIST + 1).map(|more| format!("  and {} more; --json lists all", more + 1));
    lines
        .into_iter()
        .take(LONGEST_LIST)
        .chain(rest)
        .fold(paint(HEADING, title) + "\n", |text, line| text + &line + "\n")
}
