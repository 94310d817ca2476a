//! What the sums need of each row: its counts, without its lists of places.

use std::collections::BTreeMap;
use std::io;

use super::counts::{Counts, Logged, Misses};
use super::harness::{Recurrences, extras_in};
use super::warnings::Caveats;
use crate::analysis::task::{Granularity, Levels};
use crate::evaluation::batch::journal::Journal;
use crate::evaluation::model::{
    AttemptRow, Blame, Effort, FileAndFunction, HarnessEdit, Metrics, Reach, ScoredTrial, TestCounts, mean,
};
use crate::tree::change::Status;
use crate::tree::patch::Repair;

pub struct RunRows {
    pub name: String,
    /// By id.
    pub tasks: Vec<TaskRows>,
    pub harness_edits: Vec<HarnessEdit>,
    /// Some trial has a log in which failure modes were sought. The rows of an earlier release have none.
    pub has_modes: bool,
}

pub struct TaskRows {
    pub id: String,
    pub repo: String,
    pub language: String,
    pub is_submitted: bool,
    /// A task with an error has no scores. Its verdict, its tests and its effort still count.
    pub is_scored: bool,
    pub caveats: Caveats,
    trials: Vec<Trial>,
}

pub struct Trial {
    pub resolved: Option<bool>,
    pub status: Status,
    pub repairs: Vec<Repair>,
    pub counts: Levels<Counts>,
    pub without_harness: Levels<Counts>,
    pub has_edits: bool,
    pub reach: FileAndFunction<Option<Reach>>,
    pub misses: FileAndFunction<Option<Misses>>,
    pub ranked: BTreeMap<String, Metrics>,
    pub unmatched: usize,
    pub tests: TestCounts,
    pub effort: Effort,
    pub blame: Blame,
    pub log: Option<Logged>,
}

/// A task, and those of its trials that count. There is at least one.
#[derive(Clone)]
pub struct Task<'t> {
    pub rows: &'t TaskRows,
    pub trials: Vec<&'t Trial>,
}

impl RunRows {
    pub fn read(journal: &Journal, run: &str) -> io::Result<Self> {
        let mut recurrences = Recurrences::default();
        let mut tasks = Vec::new();
        for row in journal.read(run) {
            let row = row?;
            recurrences.add(&row);
            tasks.push(TaskRows::of(&row, &[]));
        }
        // Which edits are the harness's is known only after the last row, and most runs have none.
        let harness_edits = recurrences.harness_edits();
        if !harness_edits.is_empty() {
            tasks = journal.read(run).map(|row| Ok(TaskRows::of(&row?, &harness_edits))).collect::<io::Result<_>>()?;
        }
        let has_modes = tasks.iter().flat_map(|task| &task.trials).flat_map(|it| &it.log).any(Logged::has_repair_loops);
        Ok(Self { name: run.to_owned(), tasks, harness_edits, has_modes })
    }
}

impl TaskRows {
    fn of(row: &AttemptRow, harness_edits: &[HarnessEdit]) -> Self {
        let swept: Vec<_> = harness_edits.iter().filter(|it| it.repo == row.repo).map(|it| &*it.path).collect();
        Self {
            id: row.instance_id.clone(),
            repo: row.repo.clone(),
            language: row.language_group().to_owned(),
            is_submitted: row.is_submitted(),
            is_scored: row.outcome.error.is_none(),
            caveats: Caveats::of(row),
            trials: row.each_trial().iter().map(|trial| Trial::of(trial, &swept)).collect(),
        }
    }

    /// With the trials that have this verdict, or with all.
    pub fn with_verdict(&self, resolved: Option<bool>) -> Option<Task<'_>> {
        let all = Task { rows: self, trials: self.trials.iter().collect() };
        all.only(|trial| resolved.is_none() || trial.resolved == resolved)
    }
}

impl Trial {
    fn of(trial: &ScoredTrial, swept: &[&str]) -> Self {
        let counts = |granularity: Granularity, swept: &[&str]| {
            let counts = Counts::of(&trial.score.levels[granularity]);
            Counts { extra: counts.extra - extras_in(swept, trial, granularity) as f64, ..counts }
        };
        Self {
            resolved: trial.resolved,
            status: trial.score.candidate.status,
            repairs: trial.score.candidate.repairs.to_vec(),
            counts: Levels::from_fn(|granularity| counts(granularity, &[])),
            without_harness: Levels::from_fn(|granularity| counts(granularity, swept)),
            has_edits: trial.has_edits(),
            reach: FileAndFunction::from_fn(|granularity| Reach::of(trial, granularity)),
            misses: FileAndFunction::from_fn(|granularity| Misses::of(trial, granularity)),
            ranked: trial.ranked.clone(),
            unmatched: trial.unmatched.len(),
            tests: trial.tests.unwrap_or_default(),
            effort: trial.effort.unwrap_or_default(),
            blame: Blame::of(trial),
            log: trial.trace.as_ref().map(Logged::of),
        }
    }
}

impl Task<'_> {
    /// `None` if no trial is left.
    pub fn only(&self, keeps: impl Fn(&Trial) -> bool) -> Option<Self> {
        let trials: Vec<_> = self.trials.iter().copied().filter(|trial| keeps(trial)).collect();
        (!trials.is_empty()).then_some(Self { rows: self.rows, trials })
    }

    /// The means over the trials that have the values, so that a task weighs the same however many trials it has.
    pub fn mean<const N: usize>(&self, of: impl Fn(&Trial) -> Option<[f64; N]>) -> Option<[f64; N]> {
        let rows: Vec<_> = self.trials.iter().filter_map(|trial| of(trial)).collect();
        let column = |column: usize| mean(rows.iter().map(|row| row[column])).mean.unwrap_or_default();
        (!rows.is_empty()).then(|| std::array::from_fn(column))
    }

    /// The share of its judged trials that are resolved.
    pub fn resolved(&self) -> Option<[f64; 1]> {
        self.mean(|trial| Some([f64::from(trial.resolved?)]))
    }
}
