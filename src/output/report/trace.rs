//! One log, for a person to follow: its phases, a timeline, the funnel, and the failure modes.

use super::rounding::Rounded;
use super::style::{BAD, FAINT, GOOD, HEADING, NOTABLE, counted, figure, paint};
use super::table::Table;
use crate::analysis::stage::Stage;
use crate::analysis::trace::{FailureMode, Funnel, Inspected, PatchSource, Reached, Reading, Trace, Turn, Validation};
use crate::base::printable;

/// Longer lists are cut. The JSON holds them whole.
const LONGEST_LIST: usize = 60;

pub fn trace_text(trace: &Trace) -> String {
    let reading = trace.reading.map(reading).unwrap_or_default();
    let funnel = trace.funnel.as_ref().map(|it| funnel(it, trace.patch)).unwrap_or_default();
    let inspected = trace.inspected.map(inspected).unwrap_or_default();
    let modes = trace.failure_modes.as_deref().map(failure_modes).unwrap_or_default();
    [phases(trace), timeline(&trace.steps), reading, inspected, funnel, modes]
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
    let mut table = Table::new(title, ["Phase", "Turns", "In repair", "Uncached input", "Share", "Output", "Share"]);
    let totals = [trace.tokens.uncached_input(), trace.tokens.output];
    let mut add = |name: &str, turns: [Option<usize>; 2], parts: [Option<u64>; 2]| {
        let share = |(part, whole): (Option<u64>, Option<u64>)| Some(part? as f64 / whole.filter(|&it| it > 0)? as f64);
        let cells = parts.into_iter().zip(totals).flat_map(|pair| [count(pair.0), figure(share(pair))]);
        let turns = turns.map(|turns| count(turns.map(|it| it as u64)));
        table.rows.push([name.to_owned()].into_iter().chain(turns).chain(cells).collect());
    };
    for (phase, cost) in &trace.phases {
        add(phase.name(), [Some(cost.turns), cost.repair.map(|it| it.turns)], [cost.uncached_input, cost.output]);
    }
    add("all", [Some(trace.turns), trace.phases.values().map(|cost| Some(cost.repair?.turns)).sum()], totals);
    table.text()
}

/// Turns of one phase that follow each other share a line, if they are alike in validation and repair.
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
        let validation = match stretch[0].validation {
            Some(Validation::Passed) => paint(GOOD, "passed"),
            Some(Validation::Failed) => paint(BAD, "failed"),
            Some(Validation::Unknown) => "outcome unknown".to_owned(),
            None => String::new(),
        };
        let repair = if stretch[0].repair == Some(true) { paint(NOTABLE, "repair") } else { String::new() };
        let notes = [repair, validation, format!("{files}{more}{shown}")];
        let notes: Vec<_> = notes.iter().map(|note| note.trim()).filter(|note| !note.is_empty()).collect();
        format!("  {turns:>7}  {:<10}  {}", stretch[0].phase.name(), notes.join(", ")).trim_end().to_owned()
    };
    let kind = |step: &Turn| (step.phase, step.validation, step.repair);
    section("Timeline", steps.chunk_by(|one, next| kind(one) == kind(next)).map(line).collect())
}

fn inspected(inspected: Inspected) -> String {
    let mut table =
        Table::new("What it read, against the reference".to_owned(), ["Level", "Precision", "Recall", "F1"]);
    for (level, it) in [("file", inspected.file), ("function", inspected.function)] {
        table.rows.push([level.to_owned()].into_iter().chain([it.precision, it.recall, it.f1].map(figure)).collect());
    }
    table.text()
}

fn failure_modes(modes: &[FailureMode]) -> String {
    let some = |label: &str, items: Vec<String>| {
        let more = if items.len() > 3 { format!(" and {} more", items.len() - 3) } else { String::new() };
        (!items.is_empty()).then(|| format!("{label}: {}{more}.", items[..items.len().min(3)].join(", ")))
    };
    let lines = |(it, weight): (&FailureMode, Rounded)| {
        let turns = some("Turns", it.turns.iter().map(usize::to_string).collect());
        let places = some("Files", it.places.iter().map(|path| printable(path).into_owned()).collect());
        let notes: Vec<_> = [it.mode.meaning().to_owned()].into_iter().chain(turns).chain(places).collect();
        format!("  {weight}  {} ({})\n        {}", it.mode.name(), it.phase.name(), paint(FAINT, &notes.join(" ")))
    };
    let weights = Rounded::parts(&modes.iter().map(|it| it.weight).collect::<Vec<_>>(), 2);
    section("Failure modes, if the attempt failed", modes.iter().zip(weights).map(lines).collect())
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
