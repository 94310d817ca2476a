//! One run's figures.

use std::collections::{BTreeMap, BTreeSet};

use super::bootstrap::{Bootstrap, NO_INTERVALS, Sample};
use super::counts::Counts;
use super::rows::{RunRows, Task, Trial};
use super::significance::rate;
use super::tally::{estimate, over_tasks, pooled, rates};
use super::warnings::Caveats;
use super::{failures, measured, reasons, traces};
use crate::analysis::task::{Granularity, Levels};
use crate::base::occurrences;
use crate::evaluation::model::{
    Average, Breakdown, Breakdowns, Group, LevelSummary, RankedSummary, RunInput, RunSummary, WithoutHarness,
    mean_metrics,
};
use crate::tree::change::Status;

/// The attempts of one run that count in a view.
pub struct RunTally<'t> {
    rows: &'t RunRows,
    /// By id, scored or not.
    pub tasks: Vec<Task<'t>>,
    pub bootstrap: &'t Bootstrap,
    pub samples: Levels<Sample<'t, 3>>,
    pub verdicts: Sample<'t, 1>,
}

impl<'t> RunTally<'t> {
    pub fn new(rows: &'t RunRows, tasks: impl Iterator<Item = Task<'t>>, bootstrap: &'t Bootstrap) -> Self {
        let tasks: Vec<_> = tasks.collect();
        let samples = Levels::from_fn(|granularity| {
            bootstrap.sample(tasks.iter().filter_map(|it| Some((&*it.rows.id, rates(it, at(granularity))?))))
        });
        let verdicts = bootstrap.sample(tasks.iter().filter_map(|task| Some((&*task.rows.id, task.resolved()?))));
        Self { rows, tasks, bootstrap, samples, verdicts }
    }

    pub fn name(&self) -> &'t str {
        &self.rows.name
    }

    pub fn caveats(&self) -> Caveats {
        Caveats::joined(self.tasks.iter().map(|task| &task.rows.caveats))
    }

    /// The scored tasks that have a prediction.
    pub fn submitted(&self) -> BTreeSet<&'t str> {
        let is_answered = |task: &&Task<'_>| task.trials.iter().any(|trial| trial.status != Status::Missing);
        self.scored().filter(is_answered).map(|task| task.rows.id.as_str()).collect()
    }

    /// `for_shares` gives the intervals of the phases and the funnels.
    pub fn summary(&self, input: &RunInput, dataset_tasks: usize, for_shares: &Bootstrap) -> RunSummary {
        let trials = || self.tasks.iter().flat_map(|task| task.trials.iter().copied());
        RunSummary {
            run: input.run.clone(),
            tasks: self.scored().count(),
            coverage: input.input.tasks as f64 / dataset_tasks as f64,
            statuses: occurrences(trials().map(|trial| trial.status)),
            repairs: occurrences(trials().flat_map(|trial| trial.repairs.iter().copied())),
            resolved: resolved(&self.tasks),
            harness_errors: input.harness_errors,
            tests: measured::pass_rates(&self.tasks, self.bootstrap),
            effort: measured::effort(&self.tasks, self.bootstrap),
            unresolved: failures::by_reach(&self.tasks),
            failures: if self.rows.has_modes { failures::by_mode(&self.tasks) } else { None },
            levels: Levels::from_fn(|granularity| self.level(granularity)),
            harness_edits: self.rows.harness_edits.clone(),
            ranked: self.ranked(),
            unmatched: trials().map(|trial| trial.unmatched).sum(),
            not_parsed: Some(self.tasks.iter().map(|task| task.rows.caveats.not_parsed.len()).sum()),
            explained: reasons::summaries(&self.tasks),
            traces: traces::summary(&self.tasks, self.bootstrap, for_shares),
            by: self.breakdowns(),
        }
    }

    fn scored(&self) -> impl Iterator<Item = &Task<'t>> {
        self.tasks.iter().filter(|task| task.rows.is_scored)
    }

    fn level(&self, granularity: Granularity) -> LevelSummary {
        let editing: Vec<_> = self.tasks.iter().filter_map(|task| task.only(|trial| trial.has_edits)).collect();
        let without = |trial: &Trial| trial.without_harness[granularity];
        LevelSummary {
            mean: estimate(&self.samples[granularity]),
            micro: pooled(&self.tasks, at(granularity)),
            when_edited: over_tasks(&editing, at(granularity)),
            without_harness_edits: WithoutHarness {
                mean: over_tasks(&self.tasks, without),
                micro: pooled(&self.tasks, without),
            },
        }
    }

    fn ranked(&self) -> BTreeMap<String, RankedSummary> {
        let of_level = |level: &str| {
            let of_task =
                |task: &Task<'_>| mean_metrics(task.trials.iter().filter_map(|trial| trial.ranked.get(level)));
            let tasks: Vec<_> = self.scored().map(of_task).filter(|metrics| !metrics.is_empty()).collect();
            let summary = RankedSummary { n: tasks.len(), metrics: mean_metrics(tasks.iter()) };
            (summary.n > 0).then(|| (level.to_owned(), summary))
        };
        [Granularity::File, Granularity::Class, Granularity::Function]
            .iter()
            .filter_map(|it| of_level(it.name()))
            .collect()
    }

    fn breakdowns(&self) -> Breakdowns {
        Breakdowns {
            repo: self.breakdown(|task, _| Some(&task.rows.repo)),
            language: self.breakdown(|task, _| Some(&task.rows.language)),
            size: self.breakdown(|task, trial| task.rows.is_scored.then(|| size(trial.counts.file))),
            resolved: self.breakdown(|task, trial| {
                let verdict = if trial.resolved? { "resolved" } else { "unresolved" };
                (task.rows.is_scored && trial.status != Status::Missing).then_some(verdict)
            }),
        }
    }

    fn breakdown(&self, group_of: impl Fn(&Task<'t>, &Trial) -> Option<&'t str>) -> Breakdown {
        let mut groups: BTreeMap<&str, Vec<Task<'_>>> = BTreeMap::new();
        for task in &self.tasks {
            let names: BTreeSet<_> = task.trials.iter().filter_map(|trial| group_of(task, trial)).collect();
            for name in names {
                groups.entry(name).or_default().extend(task.only(|trial| group_of(task, trial) == Some(name)));
            }
        }
        let group = |tasks: &[Task<'_>]| Group {
            levels: Levels::from_fn(|granularity| over_tasks(tasks, at(granularity))),
            resolved: resolved(tasks),
            tests: measured::pass_rates(tasks, &NO_INTERVALS),
        };
        groups.iter().map(|(name, tasks)| (name.to_string(), group(tasks))).collect()
    }
}

fn at(granularity: Granularity) -> impl Fn(&Trial) -> Counts + Copy {
    move |trial| trial.counts[granularity]
}

fn resolved(tasks: &[Task<'_>]) -> Average {
    rate(tasks.iter().filter_map(Task::resolved).map(|[share]| share))
}

fn size(files: Counts) -> &'static str {
    match (files.hit + files.missed) as usize {
        0..=1 => "0-1",
        2..=3 => "2-3",
        4..=10 => "4-10",
        11..=30 => "11-30",
        _ => "31+",
    }
}
