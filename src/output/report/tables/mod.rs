//! An evaluation's tables. The terminal, Markdown, LaTeX and the page all show these.

mod comparisons;
mod failures;
mod logs;
mod measured;
mod scores;

use std::path::Path;

use super::table::Table;
use crate::analysis::task::Granularity;
use crate::base::printable;
use crate::evaluation::batch::ResultFile;
use crate::evaluation::model::{On, RunSummary, Summary};
pub use failures::phase_units;
pub use measured::{COLUMNS, Column};

pub const LEVELS: [Granularity; 2] = [Granularity::File, Granularity::Function];

/// The first is the main table. One that would have no row is left out.
pub fn tables(summary: &Summary) -> Vec<Table> {
    let runs = &best_first(summary);
    let mut tables = vec![scores::headline(summary, runs), scores::when_edited(runs), measured::results(runs)];
    tables.extend(comparisons::tables(summary));
    tables.extend(measured::by_language(runs));
    tables.extend([scores::statuses(runs), scores::without_harness(runs)]);
    tables.extend(LEVELS.map(|level| failures::by_reach(runs, level)));
    tables.extend(failures::by_phase_and_mode(runs));
    tables.extend(LEVELS.map(|level| scores::reasons(runs, level)));
    let ranked = [Granularity::File, Granularity::Class, Granularity::Function];
    tables.extend(ranked.map(|level| scores::ranked(summary, runs, level)));
    tables.extend(logs::tables(runs));
    tables.retain(|table| table.rows.len() > 1);
    tables.iter_mut().for_each(|table| table.title += &roles(summary));
    tables
}

/// By function F1, and then by file F1.
pub fn best_first(summary: &Summary) -> Vec<&RunSummary> {
    let mut runs: Vec<_> = summary.runs.iter().collect();
    let rank = |run: &RunSummary| [&run.levels.function, &run.levels.file].map(|level| level.mean.figures.f1);
    runs.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    runs
}

/// The main table or all of them, and where in `folder` the rest is.
pub fn leaderboard_text(summary: &Summary, folder: &Path, shows_all: bool) -> String {
    let mut tables = tables(summary);
    let path = |file: ResultFile| printable(&folder.join(file.file_name()).to_string_lossy()).into_owned();
    let mut rest = format!("The report is {}.", path(ResultFile::Page));
    if !shows_all {
        tables.truncate(1);
        rest += &format!(" All tables are in {}, and --all-tables prints them.", path(ResultFile::Markdown));
    }
    tables.iter().map(|table| table.text() + "\n").collect::<String>() + &rest + "\n"
}

pub fn leaderboard_markdown(summary: &Summary) -> String {
    tables(summary).iter().map(|table| table.markdown() + "\n").collect::<String>() + &made_by(summary) + "\n"
}

pub fn leaderboard_latex(summary: &Summary) -> String {
    /// LaTeX stops with an error when 52 floats wait for a page, and a paper has some of its own.
    const FLOATS: usize = 40;
    let tables: Vec<_> = tables(summary).iter().map(Table::latex).collect();
    let groups: Vec<_> = tables.chunks(FLOATS).map(|group| group.join("\n")).collect();
    format!("% {} Needs booktabs.\n\n{}", made_by(summary), groups.join("\n\\clearpage\n\n"))
}

pub fn made_by(summary: &Summary) -> String {
    let provenance = &summary.provenance;
    format!("Made by locscope {}; evaluation {} in summary.json.", provenance.version, provenance.evaluation)
}

pub fn scope(summary: &Summary) -> String {
    let options = &summary.provenance.options;
    let tasks = match options.on {
        On::All => "all tasks, a missing prediction scoring 0 for files and functions",
        On::Submitted => "each run's own tasks",
        On::Common => "the tasks that every run has",
    };
    let shard =
        summary.provenance.shard.map(|(number, count)| format!(", in shard {number}/{count}")).unwrap_or_default();
    let chosen = summary
        .provenance
        .inputs
        .chosen
        .as_ref()
        .map(|ids| format!(", among {} chosen", ids.len()))
        .unwrap_or_default();
    format!("Means over {tasks}{chosen}{shard}{}", if options.score.strict { "; a repair scores 0" } else { "" })
}

/// The end of each caption, since a table is often shown without the others.
pub fn roles(summary: &Summary) -> String {
    let settings = &summary.provenance.options.score;
    let names: Vec<_> = settings.roles().iter().map(|role| role.name()).collect();
    let part =
        if settings.include.is_empty() { String::new() } else { format!("; only {}", settings.include.join(", ")) };
    format!(" (roles: {}{part})", names.join(", "))
}
