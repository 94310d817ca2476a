//! From an evaluation's rows to its summary. Nothing else goes in, so merged shards give what one run does.

mod bootstrap;
mod harness;
mod reasons;
mod run;
mod tally;

use std::io;

use rayon::prelude::*;

use super::journal::Journal;
use crate::wire::{Difference, Grain, Provenance, RunSummary, Summary};
use run::RunTally;

/// More tasks in error than this are counted and not named.
const ERRORS_NAMED: usize = 10;

pub fn summarize(journal: &Journal, provenance: Provenance) -> io::Result<Summary> {
    let (settings, inputs) = (&provenance.options, &provenance.inputs);
    let tallies = inputs.runs.iter().map(|input| RunTally::read(journal, input)).collect::<io::Result<Vec<_>>>()?;
    let samples: Vec<_> = tallies.par_iter().map(|tally| tally.samples(settings)).collect();
    let runs: Vec<_> =
        tallies.par_iter().zip(&samples).map(|(tally, samples)| tally.summary(samples, inputs.tasks.tasks)).collect();
    let difference = |(one, other): (usize, usize)| {
        let at = |grain: Grain| samples[one][grain].less(&samples[other][grain], settings).estimate();
        let (run, against) = (runs[one].run.clone(), runs[other].run.clone());
        Difference { run, against, file: at(Grain::File), function: at(Grain::Function) }
    };
    let pairs: Vec<_> = (0..runs.len()).flat_map(|one| (one + 1..runs.len()).map(move |other| (one, other))).collect();
    let differences = pairs.into_par_iter().map(difference).collect();

    let errors: std::collections::BTreeMap<_, _> = tallies.iter().flat_map(|tally| &tally.errors).collect();
    let mut warnings: Vec<_> =
        errors.iter().take(ERRORS_NAMED).map(|(task, error)| format!("{task}: {error}")).collect();
    if !errors.is_empty() {
        warnings.push(format!("tasks left out for an error of their own: {}; attempts.jsonl has each", errors.len()));
    }
    warnings.extend(runs.iter().flat_map(run_warnings));
    Ok(Summary { provenance, runs, differences, warnings })
}

fn run_warnings(run: &RunSummary) -> Vec<String> {
    let mut warnings = Vec::new();
    let level = &run.levels.file;
    if let (Some(with), Some(without), [_, ..]) =
        (level.mean.figures.precision, level.without_harness_edits.mean.precision, &run.harness_edits[..])
    {
        let edits: Vec<_> =
            run.harness_edits.iter().map(|edit| format!("{} in {} tasks", edit.path, edit.tasks)).collect();
        warnings.push(format!(
            "{}: the same edits recur outside the reference ({}), so the harness may have made them. File precision \
             is {with:.2} with them and {without:.2} without; --exclude leaves them out",
            run.run,
            edits.join(", ")
        ));
    }
    if run.unmatched > 0 {
        let (name, count) = (&run.run, run.unmatched);
        warnings.push(format!(
            "{name}: ranked names that match nothing count as misses: {count}; see `unmatched` in attempts.jsonl"
        ));
    }
    warnings
}
