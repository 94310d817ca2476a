//! An agent's answers to a dataset's tasks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::agent::Agent;
use super::doubts::Doubts;
use super::test_counts::Tested;
use super::{Dataset, Digest, Spool, Text};
use crate::analysis::trace::Trajectory;
use crate::base::Result;
use crate::evaluation::model::{Effort, TestCounts};

#[derive(Clone, Default)]
pub struct Run {
    pub name: String,
    /// Of each of its parts. There is at least one.
    pub paths: Vec<PathBuf>,
    pub digest: Digest,
    /// By the index of the task.
    pub trials: BTreeMap<usize, Vec<Trial>>,
    /// The hash of the harness's verdicts, where they stand apart from the predictions.
    pub verdicts: Option<Digest>,
    /// The task of each trial that ended in an error of the harness.
    pub(super) harness_errors: Vec<usize>,
    pub is_ranked: bool,
    /// Whether any of its rankings reaches this level. If none does, the run has no figure there.
    pub ranks_classes: bool,
    pub ranks_functions: bool,
    /// The user gave the name.
    pub(super) is_named: bool,
    /// Of Harbor trials.
    pub(super) agent: Option<Agent>,
    /// Some patch or ranking was found, even if it is empty or for another dataset.
    pub(super) has_content: bool,
    /// The harness's reports in the run's own folders.
    pub(super) own_reports: Vec<PathBuf>,
    pub(super) doubts: Doubts,
}

#[derive(Clone, Default)]
pub struct Trial {
    /// Of a Harbor trial's folder.
    pub name: Option<String>,
    /// FeatureBench's `n_attempt`.
    pub attempt: Option<String>,
    /// `None` for a trial that left no patch.
    pub answer: Option<Answer>,
    pub resolved: Option<bool>,
    pub log: Option<Log>,
    pub(super) tested: Tested,
    /// The tests that LoLBench's verifier was told to run.
    pub(super) suite: Option<String>,
    /// By the harness, apart from the log.
    pub(super) measured: Effort,
}

impl Trial {
    /// `None` if its verifier counted nothing.
    pub fn tests(&self) -> Option<TestCounts> {
        (self.tested.counts != TestCounts::default()).then_some(self.tested.counts)
    }
}

/// A trajectory in the spool.
#[derive(Clone, Copy)]
pub struct Log {
    text: Text,
    pub(super) hash: u128,
}

impl Log {
    pub(super) fn keep(trajectory: &Trajectory, spool: &Spool) -> Result<Self> {
        let bytes = bitcode::encode(trajectory);
        Ok(Self { hash: xxhash_rust::xxh3::xxh3_128(&bytes), text: spool.put(bytes)? })
    }

    pub fn get(self, spool: &Spool) -> Result<Trajectory> {
        Ok(bitcode::decode(&spool.get(self.text)?).expect("this process wrote it"))
    }
}

#[derive(Clone)]
pub enum Answer {
    Patch(Text),
    /// As [`Ranking::to_bytes`](super::Ranking::to_bytes) writes it.
    Ranking(Text),
    /// The patch that the trial's log submits, or that its edits make.
    OfLog,
}

impl Run {
    /// Of its first part.
    pub fn path(&self) -> &Path {
        &self.paths[0]
    }

    pub fn has_answer(&self, task: usize) -> bool {
        self.trials.get(&task).is_some_and(|trials| trials.iter().any(|trial| trial.answer.is_some()))
    }

    /// Of what the harness counted and measured, which comes from files that no other hash covers.
    pub fn measured_digest(&self) -> Digest {
        let mut digest = Digest::default();
        for (task, trials) in &self.trials {
            trials
                .iter()
                .for_each(|trial| digest.add(serde_json::json!([task, trial.tests(), trial.measured]).to_string()));
        }
        digest
    }

    /// Among the chosen tasks. `None` if the harness said nothing of this run.
    pub fn count_harness_errors(&self, dataset: &Dataset) -> Option<usize> {
        let has_verdicts = self.trials.values().flatten().any(|trial| trial.resolved.is_some());
        let chosen = self.harness_errors.iter().filter(|&&task| dataset.tasks[task].is_chosen);
        (has_verdicts || !self.harness_errors.is_empty()).then(|| chosen.count())
    }

    /// A row replaces an earlier one of the same task and attempt, and then there is a warning to give.
    pub(super) fn put(&mut self, task: usize, trial: Trial, place: &str, id: &str) -> Option<String> {
        let trials = self.trials.entry(task).or_default();
        let is_same =
            |other: &&mut Trial| trial.name.is_none() && other.name.is_none() && other.attempt == trial.attempt;
        if let Some(earlier) = trials.iter_mut().find(is_same) {
            *earlier = trial;
            return Some(format!("{place}: repeats {id}; the last one stands"));
        }
        trials.push(trial);
        None
    }

    pub(super) fn absorb(&mut self, part: Self, dataset: &Dataset, warnings: &mut Vec<String>) {
        let place = part.path().display().to_string();
        for (task, trials) in part.trials {
            for trial in trials {
                warnings.extend(self.put(task, trial, &place, &dataset.tasks[task].id));
            }
        }
        self.digest.add(part.digest.hex());
        self.paths.extend(part.paths);
        self.harness_errors.extend(part.harness_errors);
        self.own_reports.extend(part.own_reports);
        self.doubts.extend(part.doubts);
        self.is_ranked |= part.is_ranked;
        self.ranks_classes |= part.ranks_classes;
        self.ranks_functions |= part.ranks_functions;
        self.has_content |= part.has_content;
    }
}
