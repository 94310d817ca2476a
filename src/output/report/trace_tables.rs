//! An evaluation's tables of phases and funnels.

use super::style::{amount, figure, with_interval};
use super::table::Table;
use crate::analysis::stage::Stage;
use crate::analysis::trace::Phase;
use crate::evaluation::model::{Average, PhaseSummary, RunSummary, TraceSummary};

pub fn trace_tables(runs: &[&RunSummary]) -> Vec<Table> {
    let traced: Vec<_> = runs.iter().filter_map(|run| Some((&run.run, run.traces.as_ref()?))).collect();
    // All figures of a row rest on the same tasks, so their number stands once.
    let table =
        |title: &str, names: &[&str], spell: fn(Option<f64>) -> String, of: &dyn Fn(&TraceSummary) -> Vec<Average>| {
            let mut table =
                Table::new(format!("{title}, with 95% intervals"), ["Run", "n"].iter().chain(names).copied());
            for (run, averages) in traced.iter().map(|(run, traces)| (run, of(traces))) {
                let Some(first) = averages.first().filter(|first| first.n > 0) else { continue };
                let cells = averages.iter().map(|it| with_interval(it.mean, it.interval, spell));
                table.rows.push([(*run).clone(), first.n.to_string()].into_iter().chain(cells).collect());
            }
            table
        };
    let phases = Phase::ALL.map(Phase::name);
    let by_phase = |traces: &TraceSummary, of: fn(&PhaseSummary) -> Average| traces.phases.values().map(of).collect();
    let funnel = |level: &str| {
        let title = format!("The reference's {level}s, by the furthest stage that they reached");
        let stages =
            |traces: &TraceSummary| traces.funnel.get(level).into_iter().flat_map(|it| it.values().copied()).collect();
        table(&title, &Stage::ALL.map(Stage::name), figure, &stages)
    };
    vec![
        table("Mean turns by phase", &phases, amount, &|traces| by_phase(traces, |it| it.whole.turns)),
        table("Share of the uncached input tokens", &phases, figure, &|traces| {
            by_phase(traces, |it| it.whole.uncached_input_share)
        }),
        table("Share of the output tokens", &phases, figure, &|traces| by_phase(traces, |it| it.whole.output_share)),
        funnel("file"),
        funnel("function"),
        table("Mean lines of the base", &["read", "needed"], amount, &|traces| {
            vec![traces.lines_read, traces.lines_needed]
        }),
        table("Share of the shown lines", &["shown before"], figure, &|traces| vec![traces.repeated]),
    ]
}
