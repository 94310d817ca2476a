//! The tables of precision and recall, of misses, and of rankings.

use std::collections::BTreeSet;

use super::scope;
use crate::analysis::task::Granularity;
use crate::evaluation::model::{Estimate, RunSummary, Summary};
use crate::output::report::rounding::Rounded;
use crate::output::report::style::{figure, with_interval};
use crate::output::report::table::Table;
use crate::tree::change::Status;

pub fn headline(summary: &Summary, runs: &[&RunSummary]) -> Table {
    const AFTER_RESOLVED: usize = 4;
    let header =
        ["Run", "Coverage", "Resolved [95%]", "n", "File P", "R", "F1 [95%]", "n", "Function P", "R", "F1 [95%]", "n"];
    let mut table = Table::new(scope(summary), header).keyed("leaderboard");
    for run in runs {
        let mut row = vec![run.run.clone(), coverage(summary, run)];
        row.extend([with_interval(run.resolved.mean, run.resolved.interval, figure), run.resolved.n.to_string()]);
        row.extend([run.levels.file.mean, run.levels.function.mean].into_iter().flat_map(cells));
        table.rows.push(row);
    }
    if runs.iter().any(|run| run.harness_errors.is_some_and(|count| count > 0)) {
        let counts = runs.iter().map(|run| run.harness_errors.map_or(figure(None), |count| count.to_string()));
        let cells = ["Harness errors".to_owned()].into_iter().chain(counts);
        table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(AFTER_RESOLVED, cell));
    }
    table
}

/// Precision, recall, F1 with its interval, and n.
pub fn cells(Estimate { figures, intervals }: Estimate) -> [String; 4] {
    let f1 = with_interval(figures.f1, intervals.map(|it| it.f1), figure);
    [figure(figures.precision), figure(figures.recall), f1, figures.n.to_string()]
}

/// The tasks that the run answered, of all in the dataset.
fn coverage(summary: &Summary, run: &RunSummary) -> String {
    let inputs = &summary.provenance.inputs;
    let submitted = inputs.runs.iter().find(|input| input.run == run.run).map_or(0, |input| input.input.tasks);
    format!("{submitted}/{}", inputs.tasks.tasks)
}

/// An attempt that gives up has a precision of 0, which says nothing of its aim.
pub fn when_edited(runs: &[&RunSummary]) -> Table {
    let header = ["Run", "File P", "R", "F1", "n", "Function P", "R", "F1", "n"];
    let mut table = Table::new("Means over the attempts that edited something", header).keyed("when-edited");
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

pub fn statuses(runs: &[&RunSummary]) -> Table {
    let mut table =
        Table::new("The number of predictions, by status", ["Run"].into_iter().chain(Status::ALL.map(Status::name)))
            .keyed("statuses");
    for run in runs {
        let counts = Status::ALL.map(|status| run.statuses.get(&status).unwrap_or(&0).to_string());
        table.rows.push([run.run.clone()].into_iter().chain(counts).collect());
    }
    table
}

pub fn without_harness(runs: &[&RunSummary]) -> Table {
    let header = ["Run", "File P", "without", "n", "Function P", "without", "n"];
    let mut table = Table::new("Mean precision over tasks, with and without the edits that the harness made", header)
        .keyed("harness");
    for run in runs.iter().filter(|run| !run.harness_edits.is_empty()) {
        let cells = [&run.levels.file, &run.levels.function].map(|level| {
            let (with, without) = (level.mean.figures, level.without_harness_edits.mean);
            [figure(with.precision), figure(without.precision), with.n.to_string()]
        });
        table.rows.push([run.run.clone()].into_iter().chain(cells.into_iter().flatten()).collect());
    }
    table
}

pub fn reasons(runs: &[&RunSummary], granularity: Granularity) -> Table {
    let level = granularity.name();
    let explained: Vec<_> = runs.iter().filter_map(|run| Some((&run.run, run.explained.get(level)?))).collect();
    let reasons: BTreeSet<_> = explained.iter().flat_map(|(_, misses)| misses.reasons.keys()).collect();
    let header =
        ["Run", "n", "Recall inside", "Share outside"].into_iter().chain(reasons.iter().map(|reason| reason.name()));
    let title = format!(
        "The reference's {level}s by the folders that were reached, and the shares of the missed ones by reason, pooled \
         over the tasks in which something was edited"
    );
    let mut table = Table::new(title, header).keyed(format!("reasons-{level}"));
    for (run, misses) in explained {
        let mut row =
            vec![run.clone(), misses.n.to_string(), figure(misses.recall_inside), figure(misses.share_outside)];
        let shares = reasons.iter().map(|reason| misses.reasons.get(reason).copied().unwrap_or_default());
        let shares = Rounded::parts(&shares.collect::<Vec<_>>(), 2);
        row.extend(shares.iter().map(|share| if misses.misses > 0.0 { share.to_string() } else { figure(None) }));
        table.rows.push(row);
    }
    table
}

pub fn ranked(summary: &Summary, runs: &[&RunSummary], granularity: Granularity) -> Table {
    let level = granularity.name();
    let accuracies = summary.provenance.options.k.iter().map(|k| format!("Acc@{k}"));
    let names: Vec<_> = accuracies.chain(["MRR", "MAP", "nDCG"].map(str::to_owned)).collect();
    let header = ["Run", "Coverage", "n"].into_iter().chain(names.iter().map(String::as_str));
    let title = format!("Rankings at {level} level. {}", scope(summary));
    let mut table = Table::new(title, header).keyed(format!("rankings-{level}"));
    for (run, ranked) in runs.iter().filter_map(|run| Some((run, run.ranked.get(level)?))) {
        let figures = names.iter().map(|name| figure(ranked.metrics.get(&name.to_lowercase()).copied()));
        table
            .rows
            .push([run.run.clone(), coverage(summary, run), ranked.n.to_string()].into_iter().chain(figures).collect());
    }
    table
}
