//! The figures of all attempts, or of some of them.

use std::collections::BTreeSet;
use std::io;

use rayon::prelude::*;

use super::bootstrap::{Bootstrap, NO_INTERVALS};
use super::difference::{differences, with_measured};
use super::rows::{RunRows, TaskRows};
use super::run::RunTally;
use super::warnings;
use crate::evaluation::batch::journal::Journal;
use crate::evaluation::model::{Difference, On, Provenance, Summary};

/// Some of an evaluation's attempts. A field that is `None` takes all.
#[derive(Clone)]
pub struct Subset {
    pub on: On,
    pub repo: Option<String>,
    /// As named in a run's `by.language`.
    pub language: Option<String>,
    /// Takes the trials with this verdict.
    pub resolved: Option<bool>,
}

impl Subset {
    pub fn on(on: On) -> Self {
        Self { on, repo: None, language: None, resolved: None }
    }

    /// Whether it goes by repository, language or verdict.
    pub fn is_filtered(&self) -> bool {
        self.repo.is_some() || self.language.is_some() || self.resolved.is_some()
    }

    fn is_about(&self, task: &TaskRows) -> bool {
        self.repo.as_ref().is_none_or(|repo| *repo == task.repo)
            && self.language.as_ref().is_none_or(|language| *language == task.language)
    }
}

/// The counts of every attempt.
pub struct Tallies {
    provenance: Provenance,
    runs: Vec<RunRows>,
    /// The tasks for which every run has a prediction.
    common: BTreeSet<String>,
    /// Each run that is compared and its baseline.
    compared: Vec<(usize, usize)>,
    bootstrap: Bootstrap,
}

pub struct View<'t> {
    /// Without the `differences` of all pairs. Under a filter, the phases and funnels have no intervals.
    pub summary: Summary,
    runs: Vec<RunTally<'t>>,
    bootstrap: &'t Bootstrap,
}

impl Tallies {
    pub fn read(journal: &Journal, provenance: Provenance) -> io::Result<Self> {
        let names: Vec<_> = provenance.inputs.runs.iter().map(|input| input.run.as_str()).collect();
        let runs = names.par_iter().map(|name| RunRows::read(journal, name)).collect::<io::Result<Vec<_>>>()?;
        let submitted = |run: &RunRows| -> BTreeSet<_> {
            run.tasks.iter().filter(|task| task.is_submitted).map(|task| task.id.clone()).collect()
        };
        let common = runs.iter().map(submitted).reduce(|common, own| &common & &own).unwrap_or_default();
        let compared = provenance.options.compared(&names).map_err(io::Error::other)?;
        let most_tasks = runs.iter().map(|run| run.tasks.len()).max().unwrap_or_default();
        let bootstrap = Bootstrap::new(provenance.options.resamples, provenance.options.seed, most_tasks);
        Ok(Self { provenance, runs, common, compared, bootstrap })
    }

    /// Of all rows, with every pair of runs.
    pub fn summary(&self) -> Summary {
        let view = self.view_of(&Subset::on(self.provenance.options.on));
        let runs = self.runs.len();
        let pairs: Vec<_> = (0..runs).flat_map(|one| (one + 1..runs).map(move |other| (one, other))).collect();
        Summary { differences: view.differences(&pairs), ..view.summary }
    }

    /// `None` if the subset takes tasks which have no rows here.
    pub fn view(&self, subset: &Subset) -> Option<View<'_>> {
        let is_narrower = matches!(
            (self.provenance.options.on, subset.on),
            (On::All, _) | (On::Submitted, On::Submitted) | (_, On::Common)
        );
        is_narrower.then(|| self.view_of(subset))
    }

    fn view_of(&self, subset: &Subset) -> View<'_> {
        let provenance = self.provenance_of(subset);
        let bootstrap = &self.bootstrap;
        // A page has many filtered views, and shows these figures without intervals.
        let for_shares = if subset.is_filtered() { &NO_INTERVALS } else { bootstrap };
        let tally = |at: usize| {
            let rows = &self.runs[at];
            let tasks = rows.tasks.iter().filter(|task| self.counts(subset.on, task) && subset.is_about(task));
            let tally = RunTally::new(rows, tasks.filter_map(|task| task.with_verdict(subset.resolved)), bootstrap);
            (tally.summary(&provenance.inputs.runs[at], provenance.inputs.tasks.tasks, for_shares), tally)
        };
        let (summaries, runs): (Vec<_>, Vec<_>) = (0..self.runs.len()).into_par_iter().map(tally).unzip();

        let caveats: Vec<_> = runs.iter().map(RunTally::caveats).collect();
        let mut warnings = warnings::of_tasks(&caveats);
        warnings.extend(summaries.iter().zip(&caveats).flat_map(|(run, caveats)| warnings::of_run(run, caveats)));
        if subset.resolved.is_none() {
            let submitted: Vec<_> = runs.iter().map(|run| (run.name(), run.submitted())).collect();
            warnings.extend(warnings::of_coverage(&submitted, subset.on));
        }
        let comparisons = differences(&runs, &self.compared, bootstrap).into_par_iter().zip(&self.compared);
        let comparisons =
            comparisons.map(|(pair, &(run, against))| with_measured(pair, &runs[run], &runs[against])).collect();
        let summary = Summary { provenance, runs: summaries, differences: Vec::new(), comparisons, warnings };
        View { summary, runs, bootstrap }
    }

    /// The counts of the inputs, from which coverage follows, are those of the subset's repository and language.
    fn provenance_of(&self, subset: &Subset) -> Provenance {
        let mut provenance = self.provenance.clone();
        provenance.options.on = subset.on;
        let inputs = &mut provenance.inputs;
        if subset.repo.is_some() || subset.language.is_some() {
            let mut ids = BTreeSet::new();
            for (rows, run) in self.runs.iter().zip(&mut inputs.runs) {
                let tasks = rows.tasks.iter().filter(|task| subset.is_about(task));
                run.input.tasks = tasks.clone().filter(|task| task.is_submitted).count();
                ids.extend(tasks.map(|task| &task.id));
            }
            inputs.tasks.tasks = ids.len();
        }
        // The rows do not tell which trials these were.
        if subset.is_filtered() {
            inputs.runs.iter_mut().for_each(|run| run.harness_errors = None);
        }
        provenance
    }

    fn counts(&self, on: On, task: &TaskRows) -> bool {
        match on {
            _ if on == self.provenance.options.on => true,
            On::Common => self.common.contains(&task.id),
            _ => task.is_submitted,
        }
    }
}

impl View<'_> {
    /// The runs are given as positions in the summary. The tests and the effort are only in its `comparisons`.
    pub fn differences(&self, pairs: &[(usize, usize)]) -> Vec<Difference> {
        differences(&self.runs, pairs, self.bootstrap)
    }
}
