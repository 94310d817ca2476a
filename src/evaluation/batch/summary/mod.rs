//! From an evaluation's rows to its summary. Nothing else goes in, so merged shards give what one run does.

mod bootstrap;
mod difference;
mod harness;
mod reasons;
mod run;
mod significance;
mod tally;
mod traces;
mod warnings;

use std::collections::BTreeSet;
use std::io;

use rayon::prelude::*;

use super::journal::Journal;
use crate::evaluation::model::{AttemptRow, On, Provenance, Summary};
use difference::difference;
use run::RunTally;

/// Over the tasks that `on` takes. `None` if the rows are of too few tasks for that.
pub fn summarize_on(journal: &Journal, provenance: &Provenance, on: On) -> io::Result<Option<Summary>> {
    let is_narrower =
        matches!((provenance.options.on, on), (On::All, _) | (On::Submitted, On::Submitted) | (_, On::Common));
    if !is_narrower {
        return Ok(None);
    }
    let mut unanswered = BTreeSet::new();
    if on == On::Common {
        for input in &provenance.inputs.runs {
            let mut lacking: BTreeSet<_> = journal.tasks().collect();
            journal
                .read(&input.run)
                .try_for_each(|row| row.map(|row| _ = row.is_submitted() && lacking.remove(&*row.instance_id)))?;
            unanswered.extend(lacking);
        }
    }
    let mut provenance = provenance.clone();
    provenance.options.on = on;
    let counts = |row: &AttemptRow| on == On::All || row.is_submitted() && !unanswered.contains(&*row.instance_id);
    summarize_rows(journal, provenance, &counts).map(Some)
}

pub fn summarize(journal: &Journal, provenance: Provenance) -> io::Result<Summary> {
    summarize_rows(journal, provenance, &|_| true)
}

fn summarize_rows(
    journal: &Journal,
    provenance: Provenance,
    counts: &dyn Fn(&AttemptRow) -> bool,
) -> io::Result<Summary> {
    let (settings, inputs) = (&provenance.options, &provenance.inputs);
    let tallies =
        inputs.runs.iter().map(|input| RunTally::read(journal, input, counts)).collect::<io::Result<Vec<_>>>()?;
    let samples: Vec<_> = tallies.par_iter().map(|tally| tally.samples(settings)).collect();
    let runs: Vec<_> = tallies
        .par_iter()
        .zip(&samples)
        .map(|(tally, samples)| tally.summary(samples, settings, inputs.tasks.tasks))
        .collect();
    let difference =
        |(one, other): (usize, usize)| difference([one, other].map(|at| (&tallies[at], &samples[at])), settings);
    let pairs: Vec<_> = (0..runs.len()).flat_map(|one| (one + 1..runs.len()).map(move |other| (one, other))).collect();
    let differences = pairs.into_par_iter().map(difference).collect();
    let names: Vec<_> = tallies.iter().map(RunTally::name).collect();
    let comparisons = settings.compared(&names).map_err(io::Error::other)?.into_iter().map(difference).collect();

    let mut warnings = warnings::of_tasks(&tallies.iter().map(|tally| &tally.caveats).collect::<Vec<_>>());
    warnings.extend(runs.iter().zip(&tallies).flat_map(|(run, tally)| warnings::of_run(run, &tally.caveats)));
    warnings.extend(warnings::of_coverage(
        &tallies.iter().map(|it| (it.name(), it.submitted())).collect::<Vec<_>>(),
        settings.on,
    ));
    Ok(Summary { provenance, runs, differences, comparisons, warnings })
}
