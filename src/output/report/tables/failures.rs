//! The tables of why unresolved attempts failed.

use crate::analysis::task::Granularity;
use crate::analysis::trace::{FailurePhase, Mode};
use crate::evaluation::model::{Failures, Reach, RunSummary};
use crate::output::report::rounding::Rounded;
use crate::output::report::table::Table;

pub fn by_reach(runs: &[&RunSummary], granularity: Granularity) -> Table {
    let level = granularity.name();
    let title = format!(
        "The number of unresolved attempts that edited nothing, or none, some or all of the reference's existing \
         {level}s. Tasks whose reference has none, or that cannot be scored, are left out"
    );
    let header = ["Run", "Unresolved"].into_iter().chain(Reach::ALL.map(Reach::name));
    let mut table = Table::new(title, header).keyed(format!("unresolved-{level}"));
    for (run, levels) in runs.iter().filter_map(|run| Some((&run.run, run.unresolved.as_ref()?))) {
        let counts = Reach::ALL.map(|reach| levels.at(granularity).get(&reach).copied().unwrap_or_default());
        let counts = [counts.iter().sum()].into_iter().chain(counts).map(|count| count.to_string());
        table.rows.push([run.clone()].into_iter().chain(counts).collect());
    }
    table
}

/// One table of the phases, and one of the modes of each phase.
pub fn by_phase_and_mode(runs: &[&RunSummary]) -> Vec<Table> {
    let runs: Vec<_> = runs.iter().filter_map(|run| Some((&run.run, run.failures.as_ref()?))).collect();
    let mut tables = vec![by_phase(&runs)];
    for (at, phase) in FailurePhase::ALL.into_iter().enumerate() {
        let modes: Vec<_> = Mode::ALL.iter().filter(|mode| mode.phase() == phase).collect();
        let title = format!("The units of the phase {}, by failure mode, summed over the attempts", phase.name());
        let header = ["Run", "Units"].into_iter().chain(modes.iter().map(|mode| mode.name()));
        let mut table = Table::new(title, header).keyed(format!("modes-{}", phase.name()));
        for (run, failures) in runs.iter().filter(|(_, failures)| failures.solution > 0) {
            let whole = phase_units(failures)[at];
            let units: Vec<_> =
                modes.iter().map(|mode| failures.modes.get(mode).copied().unwrap_or_default()).collect();
            let cells = [whole].into_iter().chain(whole.split(&units)).map(|units| units.to_string());
            table.rows.push([(*run).clone()].into_iter().chain(cells).collect());
        }
        tables.push(table);
    }
    tables
}

fn by_phase(runs: &[(&String, &Failures)]) -> Table {
    let title = "Unresolved attempts without a usable log (agent failures) and with one (solution failures). Each \
                 solution failure is one unit, and the units are summed by phase";
    let has_unknown = runs.iter().any(|(_, failures)| failures.unknown > 0);
    let mut header = vec!["Run", "Agent", "Solution"];
    header.extend(FailurePhase::ALL.map(FailurePhase::name));
    header.extend(has_unknown.then_some("Not analysed"));
    let mut table = Table::new(title, header).keyed("failures");
    for &(run, failures) in runs {
        let mut row = vec![run.clone(), failures.agent.to_string(), failures.solution.to_string()];
        row.extend(phase_units(failures).iter().map(Rounded::to_string));
        row.extend(has_unknown.then(|| failures.unknown.to_string()));
        table.rows.push(row);
    }
    table
}

/// In the order of [`FailurePhase::ALL`]. They sum to the number of solution failures.
pub fn phase_units(failures: &Failures) -> Vec<Rounded> {
    Rounded::parts(&FailurePhase::ALL.map(|phase| failures.phases.get(&phase).copied().unwrap_or_default()), 1)
}
