//! From an evaluation's rows to its summary. Nothing else goes in, so merged shards give what one run does.

mod bootstrap;
mod harness;
mod run;
mod tally;

use std::io;

use rayon::prelude::*;

use super::journal::Journal;
use crate::wire::{Difference, EvalSettings, Grain, Provenance, RunSummary, Summary};
use run::RunTally;

/// More tasks in error than this are counted and not named.
const ERRORS_NAMED: usize = 10;

pub fn summarize(journal: &Journal, provenance: Provenance) -> io::Result<Summary> {
    let (settings, inputs) = (&provenance.options, &provenance.inputs);
    let tallies = inputs.runs.iter().map(|input| RunTally::read(journal, input)).collect::<io::Result<Vec<_>>>()?;
    let runs: Vec<_> = tallies.par_iter().map(|tally| tally.summary(settings, inputs.tasks.tasks)).collect();
    let pairs: Vec<_> = tallies
        .iter()
        .enumerate()
        .flat_map(|(at, one)| tallies[at + 1..].iter().map(move |other| (one, other)))
        .collect();
    let differences = pairs.into_par_iter().map(|(one, other)| difference(one, other, settings)).collect();

    let errors: std::collections::BTreeMap<_, _> = tallies.iter().flat_map(|tally| &tally.errors).collect();
    let mut warnings: Vec<_> =
        errors.iter().take(ERRORS_NAMED).map(|(task, error)| format!("{task}: {error}")).collect();
    if !errors.is_empty() {
        warnings.push(format!("tasks left out for an error of their own: {}; attempts.jsonl has each", errors.len()));
    }
    warnings.extend(runs.iter().flat_map(run_warnings));
    Ok(Summary { provenance, runs, differences, warnings })
}

fn difference(one: &RunTally, other: &RunTally, settings: &EvalSettings) -> Difference {
    let at = |grain: Grain| {
        let paired = one.tasks.iter().filter_map(|(id, mine)| {
            let (mine, theirs) = (mine.levels[grain].shares()?, other.tasks.get(id)?.levels[grain].shares()?);
            Some([0, 1, 2].map(|column| mine[column] - theirs[column]))
        });
        tally::estimate(&paired.collect::<Vec<_>>(), settings)
    };
    let (run, against) = (one.input.run.clone(), other.input.run.clone());
    Difference { run, against, file: at(Grain::File), function: at(Grain::Function) }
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
