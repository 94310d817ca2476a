//! An evaluation's tables.

use super::comparison_tables::comparison_tables;
use super::style::{figure, with_interval};
use super::table::Table;
use super::trace_tables::trace_tables;
use crate::analysis::task::Granularity;
use crate::evaluation::model::{Estimate, On, RunSummary, Summary};
use crate::tree::change::Status;

pub fn leaderboard_text(summary: &Summary) -> String {
    tables(summary).iter().map(Table::text).collect::<Vec<_>>().join("\n")
}

pub fn leaderboard_markdown(summary: &Summary) -> String {
    tables(summary).iter().map(|table| table.markdown() + "\n").collect::<String>() + &made_by(summary) + "\n"
}

pub fn leaderboard_latex(summary: &Summary) -> String {
    tables(summary)
        .iter()
        .fold(format!("% {} Needs booktabs.\n", made_by(summary)), |text, table| text + "\n" + &table.latex())
}

pub(super) fn made_by(summary: &Summary) -> String {
    let provenance = &summary.provenance;
    format!("Made by locscope {}; evaluation {} in summary.json.", provenance.version, provenance.evaluation)
}

pub(super) fn scope(summary: &Summary) -> String {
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
pub(super) fn roles(summary: &Summary) -> String {
    let settings = &summary.provenance.options.score;
    let names: Vec<_> = settings.roles().iter().map(|role| role.name()).collect();
    let part =
        if settings.include.is_empty() { String::new() } else { format!("; only {}", settings.include.join(", ")) };
    format!(" (roles: {}{part})", names.join(", "))
}

fn tables(summary: &Summary) -> Vec<Table> {
    let mut runs: Vec<_> = summary.runs.iter().collect();
    let rank = |run: &RunSummary| {
        [Granularity::Function, Granularity::File].map(|granularity| run.levels[granularity].mean.figures.f1)
    };
    runs.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    let mut tables = vec![headline(summary, &runs), when_edited(&runs)];
    tables.extend(comparison_tables(summary));
    tables.extend([statuses(&runs), without_harness(&runs), reasons(&runs)]);
    tables.extend(
        [Granularity::File, Granularity::Class, Granularity::Function]
            .map(|granularity| ranked(summary, &runs, granularity)),
    );
    tables.extend(trace_tables(&runs));
    tables.retain(|table| table.rows.len() > 1);
    tables.iter_mut().for_each(|table| table.title += &roles(summary));
    tables
}

fn headline(summary: &Summary, runs: &[&RunSummary]) -> Table {
    const AFTER_RESOLVED: usize = 4;
    let header =
        ["Run", "Coverage", "Resolved [95%]", "n", "File P", "R", "F1 [95%]", "n", "Function P", "R", "F1 [95%]", "n"];
    let mut table = Table::new(scope(summary), header);
    let inputs = &summary.provenance.inputs;
    for run in runs {
        let submitted = inputs.runs.iter().find(|input| input.run == run.run).map_or(0, |input| input.input.tasks);
        let mut row = vec![run.run.clone(), format!("{submitted}/{}", inputs.tasks.tasks)];
        row.extend([with_interval(run.resolved.mean, run.resolved.interval, figure), run.resolved.n.to_string()]);
        for Estimate { figures, intervals } in [run.levels.file.mean, run.levels.function.mean] {
            let f1 = with_interval(figures.f1, intervals.map(|it| it.f1), figure);
            row.extend([figure(figures.precision), figure(figures.recall), f1, figures.n.to_string()]);
        }
        table.rows.push(row);
    }
    if runs.iter().any(|run| run.harness_errors.is_some_and(|count| count > 0)) {
        let counts = runs.iter().map(|run| run.harness_errors.map_or(figure(None), |count| count.to_string()));
        let cells = ["Harness errors".to_owned()].into_iter().chain(counts);
        table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(AFTER_RESOLVED, cell));
    }
    table
}

/// An attempt that gives up has a precision of 0, which says nothing of its aim.
fn when_edited(runs: &[&RunSummary]) -> Table {
    let header = ["Run", "File P", "R", "F1", "n", "Function P", "R", "F1", "n"];
    let mut table = Table::new("Means over the attempts that edited something", header);
    let differs = |run: &&RunSummary| {
        let (all, editing) = (run.levels.file.mean.figures, run.levels.file.when_edited);
        (all.n, all.precision) != (editing.n, editing.precision)
    };
    if !runs.iter().any(differs) {
        return table;
    }
    for run in runs {
        let cells = [run.levels.file.when_edited, run.levels.function.when_edited]
            .map(|it| [figure(it.precision), figure(it.recall), figure(it.f1), it.n.to_string()]);
        table.rows.push([run.run.clone()].into_iter().chain(cells.into_iter().flatten()).collect());
    }
    table
}

fn statuses(runs: &[&RunSummary]) -> Table {
    let mut table = Table::new("Predictions by status", ["Run"].into_iter().chain(Status::ALL.map(Status::name)));
    for run in runs {
        let counts = Status::ALL.map(|status| run.statuses.get(&status).unwrap_or(&0).to_string());
        table.rows.push([run.run.clone()].into_iter().chain(counts).collect());
    }
    table
}

fn without_harness(runs: &[&RunSummary]) -> Table {
    let header = ["Run", "File P", "without", "n", "Function P", "without", "n"];
    let mut table = Table::new("Precision with and without the edits that the harness made", header);
    for run in runs.iter().filter(|run| !run.harness_edits.is_empty()) {
        let cells = [&run.levels.file, &run.levels.function].map(|level| {
            let (with, without) = (level.mean.figures, level.without_harness_edits.mean);
            [figure(with.precision), figure(without.precision), with.n.to_string()]
        });
        table.rows.push([run.run.clone()].into_iter().chain(cells.into_iter().flatten()).collect());
    }
    table
}

fn reasons(runs: &[&RunSummary]) -> Table {
    let explained: Vec<_> = runs.iter().filter_map(|run| Some((&run.run, run.explained.get("function")?))).collect();
    let reasons: std::collections::BTreeSet<_> = explained.iter().flat_map(|(_, level)| level.reasons.keys()).collect();
    let header =
        ["Run", "n", "Recall inside", "Share outside"].into_iter().chain(reasons.iter().map(|reason| reason.name()));
    let mut table = Table::new("Functions, by the folders that were reached; and the misses by reason", header);
    for (run, level) in explained {
        let shares = reasons.iter().map(|reason| level.reasons.get(reason).copied().or(Some(0.0)));
        let figures = [level.recall_inside, level.share_outside].into_iter().chain(shares).map(figure);
        table.rows.push([run.clone(), level.n.to_string()].into_iter().chain(figures).collect());
    }
    table
}

fn ranked(summary: &Summary, runs: &[&RunSummary], granularity: Granularity) -> Table {
    let accuracies = summary.provenance.options.k.iter().map(|k| format!("Acc@{k}"));
    let names: Vec<_> = accuracies.chain(["MRR", "MAP", "nDCG"].map(str::to_owned)).collect();
    let header = ["Run", "n"].into_iter().chain(names.iter().map(String::as_str));
    let mut table = Table::new(format!("Rankings at {} level", granularity.name()), header);
    for (run, level) in runs.iter().filter_map(|run| Some((run, run.ranked.get(granularity.name())?))) {
        let figures = names.iter().map(|name| figure(level.metrics.get(&name.to_lowercase()).copied()));
        table.rows.push([run.run.clone(), level.n.to_string()].into_iter().chain(figures).collect());
    }
    table
}
