//! The tables of what logs show: the places that were inspected, the phases, the funnels, and the lines read.

use super::LEVELS;
use crate::analysis::stage::Stage;
use crate::analysis::task::Granularity;
use crate::analysis::trace::Phase;
use crate::evaluation::model::{Average, PhaseFigures, RunSummary, TraceSummary};
use crate::output::report::rounding::Rounded;
use crate::output::report::style::{amount, figure, with_interval};
use crate::output::report::table::Table;

type Traced<'r> = (&'r RunSummary, &'r TraceSummary);

pub fn tables(runs: &[&RunSummary]) -> Vec<Table> {
    let runs: &Vec<_> = &runs.iter().filter_map(|&run| Some((run, run.traces.as_ref()?))).collect();
    let mut tables = Vec::from(LEVELS.map(|level| inspected(runs, level)));
    let percent = |kind: &str| format!("The percentage of the {kind} tokens in each phase, pooled over tasks");
    tables.extend([
        phases(runs, "Turns in each phase, as means over tasks", 1.0, |it| it.turns).keyed("phases-turns"),
        phases(runs, &percent("uncached input"), 100.0, |it| it.uncached_input_share).keyed("phases-input"),
        phases(runs, &percent("output"), 100.0, |it| it.output_share).keyed("phases-output"),
    ]);
    tables.extend(LEVELS.map(|level| funnel(runs, level)));
    tables.push(reading(runs));
    tables
}

fn inspected(runs: &[Traced<'_>], granularity: Granularity) -> Table {
    let level = granularity.name();
    let title = format!(
        "The {level}s that were inspected and those that were modified, against the reference's existing ones, as means \
         over tasks. The inspected ones are of the attempts with a log, and the modified ones of those in the main table"
    );
    let header = ["Run", "Inspected P", "R", "F1 [95%]", "n", "Modified P", "R", "F1 [95%]", "n"];
    let mut table = Table::new(title, header).keyed(format!("inspected-{level}"));
    for (run, traces) in runs.iter().filter(|(_, traces)| traces.inspected.at(granularity).f1.n > 0) {
        let (read, edited) = (traces.inspected.at(granularity), run.levels[granularity].mean);
        let mut row = vec![run.run.clone(), figure(read.precision.mean), figure(read.recall.mean)];
        row.extend([with_interval(read.f1.mean, read.f1.interval, figure), read.f1.n.to_string()]);
        row.extend(super::scores::cells(edited));
        table.rows.push(row);
    }
    table
}

/// A run has a row for its first solution and one for its repair loops.
fn phases(runs: &[Traced<'_>], title: &str, scale: f64, of: fn(&PhaseFigures) -> Average) -> Table {
    let header = ["Run", "Part", "n"].into_iter().chain(Phase::ALL.map(Phase::name)).chain(["Total"]);
    let mut table = Table::new(title, header);
    for (run, traces) in runs {
        let figures = Phase::ALL.map(|phase| traces.phases.get(&phase).map(|it| [of(&it.whole), of(&it.repair)]));
        let [whole, repair] = [0, 1].map(|part| figures.map(|it| Some(it?[part].mean? * scale)));
        let n = figures.iter().flatten().map(|[whole, _]| whole.n).max().unwrap_or_default();
        let first = std::array::from_fn(|at| Some(whole[at]? - repair[at]?));
        // Rows that were stored without repair loops have only the whole.
        let parts = match (n, repair.iter().any(Option::is_some)) {
            (0, _) => continue,
            (_, true) => vec![("first solution", first), ("repair loops", repair)],
            (_, false) => vec![("all", whole)],
        };
        let values: Vec<_> = parts.iter().flat_map(|(_, values)| values.map(Option::unwrap_or_default)).collect();
        for ((part, known), rounded) in parts.iter().zip(Rounded::parts(&values, 1).chunks(Phase::ALL.len())) {
            let mut row = vec![run.run.clone(), (*part).to_owned(), n.to_string()];
            row.extend(known.iter().zip(rounded).map(|(known, it)| known.map_or(amount(None), |_| it.to_string())));
            row.push(Rounded::total(rounded).to_string());
            table.rows.push(row);
        }
    }
    table
}

fn funnel(runs: &[Traced<'_>], granularity: Granularity) -> Table {
    let level = granularity.name();
    let title =
        format!("The share of the reference's {level}s by the furthest stage that they reached, as means over tasks");
    let header = ["Run", "n"].into_iter().chain(Stage::ALL.map(Stage::name));
    let mut table = Table::new(title, header).keyed(format!("funnel-{level}"));
    for (run, traces) in runs {
        let stages: Vec<_> = traces.funnel.get(level).into_iter().flat_map(|stages| stages.values()).collect();
        let Some(shares) = stages.iter().map(|stage| stage.mean).collect::<Option<Vec<_>>>() else { continue };
        let Some(first) = stages.first() else { continue };
        let shares = Rounded::parts(&shares, 2).into_iter().map(|share| share.to_string());
        table.rows.push([run.run.clone(), first.n.to_string()].into_iter().chain(shares).collect());
    }
    table
}

fn reading(runs: &[Traced<'_>]) -> Table {
    let title = "The lines of the base that were read and that were needed, and the share of the shown lines that had \
                 been shown before, as means over tasks";
    let header = ["Run", "n", "Read [95%]", "Needed [95%]", "Shown before [95%]", "n"];
    let mut table = Table::new(title, header).keyed("reading");
    for (run, traces) in runs.iter().filter(|(_, traces)| traces.lines_read.n > 0) {
        let mut row = vec![run.run.clone(), traces.lines_read.n.to_string()];
        row.extend([traces.lines_read, traces.lines_needed].map(|it| with_interval(it.mean, it.interval, amount)));
        row.extend([
            with_interval(traces.repeated.mean, traces.repeated.interval, figure),
            traces.repeated.n.to_string(),
        ]);
        table.rows.push(row);
    }
    table
}
