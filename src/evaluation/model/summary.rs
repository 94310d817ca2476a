//! The figures of a whole evaluation.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Average, Effort, Metrics, Provenance, Reach, Tests};
use crate::analysis::explain::Reason;
use crate::analysis::stage::Stage;
use crate::analysis::task::{Granularity, Levels};
use crate::analysis::trace::{FailurePhase, Mode, Phase};
use crate::base::{Error, Result};
use crate::tree::change::Status;
use crate::tree::patch::Repair;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub runs: Vec<RunSummary>,
    /// Of every pair of runs.
    pub differences: Vec<Difference>,
    /// Of the pairs that the user chose, each as a run against its baseline.
    #[serde(default)]
    pub comparisons: Vec<Difference>,
    pub warnings: Vec<String>,
}

impl Summary {
    /// Fails if the figures rest on nothing. A shard may well be empty, or hold only faulty tasks.
    pub fn require_scores(&self) -> Result<()> {
        if self.provenance.shard.is_some() {
            return Ok(());
        }
        if self.runs.iter().all(|run| run.tasks == 0) {
            let first = self.warnings.first().cloned().unwrap_or_default();
            return Err(Error::dataset(&self.provenance.inputs.tasks.name, "no task could be scored", first));
        }
        if let Some(run) = self.runs.first()
            && self.runs.iter().all(RunSummary::is_unreadable)
        {
            return Err(Error::dataset(&run.run, "no prediction holds a diff", "Give the file that has the patches."));
        }
        Ok(())
    }
}

impl RunSummary {
    pub fn has_status(&self, statuses: &[Status]) -> bool {
        statuses.iter().any(|status| self.statuses.contains_key(status))
    }

    /// Its predictions hold text, and none of it is a diff.
    pub fn is_unreadable(&self) -> bool {
        self.has_status(&[Status::Unreadable]) && !self.has_status(&[Status::Ok, Status::Repaired, Status::Partial])
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct RunSummary {
    pub run: String,
    /// Those that were scored.
    pub tasks: usize,
    /// The share of the dataset's tasks for which it has a prediction.
    pub coverage: f64,
    /// Counts of trials.
    pub statuses: BTreeMap<Status, usize>,
    pub repairs: BTreeMap<Repair, usize>,
    /// The share of tasks, among those with a verdict, with Wilson's interval.
    pub resolved: Average,
    /// The trials that ended in an error of the harness. `None` without verdicts, and for the rows of an earlier release.
    pub harness_errors: Option<usize>,
    /// Pooled over all tests.
    #[serde(default)]
    pub tests: Tests<PassRate>,
    /// Means over tasks.
    #[serde(default)]
    pub effort: Effort<Average>,
    /// The unresolved attempts, by how many of the reference's places they edited. `None` without verdicts.
    pub unresolved: Option<FileAndFunction<BTreeMap<Reach, usize>>>,
    /// Why the unresolved attempts failed. `None` without verdicts, or without logs.
    pub failures: Option<Failures>,
    #[serde(flatten)]
    pub levels: Levels<LevelSummary>,
    pub harness_edits: Vec<HarnessEdit>,
    /// By level.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ranked: BTreeMap<String, RankedSummary>,
    /// The number of ranked names that the bases lack.
    pub unmatched: usize,
    /// The tasks in which a scored file, of the reference or the prediction, is in a language that is not parsed.
    /// `None` for the rows of a release that did not count them.
    pub not_parsed: Option<usize>,
    pub by: Breakdowns,
    /// Where misses are explained, by level: `file` and `function`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub explained: BTreeMap<String, MissSummary>,
    /// `None` for a run without logs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traces: Option<TraceSummary>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FileAndFunction_of_{T}")]
pub struct FileAndFunction<T> {
    pub file: T,
    pub function: T,
}

impl<T> FileAndFunction<T> {
    pub fn from_fn(of: impl FnMut(Granularity) -> T) -> Self {
        let [file, function] = [Granularity::File, Granularity::Function].map(of);
        Self { file, function }
    }

    pub fn at(&self, granularity: Granularity) -> &T {
        if granularity == Granularity::File { &self.file } else { &self.function }
    }
}

/// All but `n` are `None` if no verifier gave counts.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct PassRate {
    pub passed: Option<u64>,
    pub total: Option<u64>,
    pub rate: Option<f64>,
    /// The tasks that have counts.
    pub n: usize,
    /// 95%, by the bootstrap over tasks.
    pub interval: Option<[f64; 2]>,
}

/// Each trial is an attempt.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Failures {
    /// The unresolved attempts that have no usable log.
    pub agent: usize,
    /// Those whose log was analysed. Each is one unit, which its modes share.
    pub solution: usize,
    /// Those whose task cannot be scored, whose patch is not known, or whose log disagrees with their patch.
    pub unknown: usize,
    pub phases: BTreeMap<FailurePhase, f64>,
    pub modes: BTreeMap<Mode, f64>,
}

/// Over the tasks that have a log.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct TraceSummary {
    pub turns: Average,
    pub phases: BTreeMap<Phase, PhaseSummary>,
    /// By level, `file` and `function`: the mean share of the reference at each stage.
    pub funnel: BTreeMap<String, BTreeMap<Stage, Average>>,
    /// The places that were read, against those of the reference.
    #[serde(default)]
    pub inspected: FileAndFunction<InspectedSummary>,
    pub lines_read: Average,
    pub lines_needed: Average,
    /// The share of the shown lines that had been shown before.
    pub repeated: Average,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct InspectedSummary {
    pub precision: Average,
    pub recall: Average,
    pub f1: Average,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct PhaseSummary {
    #[serde(flatten)]
    pub whole: PhaseFigures,
    /// The part that lies in repair loops. The rest belongs to the first solution.
    #[serde(default)]
    pub repair: PhaseFigures,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct PhaseFigures {
    /// Means over tasks.
    pub turns: Average,
    #[serde(default)]
    pub uncached_input: Average,
    #[serde(default)]
    pub output: Average,
    /// The phase's share of the tokens of all tasks together.
    pub uncached_input_share: Average,
    pub output_share: Average,
}

/// Pooled over the attempts that touched something.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct MissSummary {
    pub n: usize,
    pub misses: f64,
    /// The share of the misses with each reason.
    pub reasons: BTreeMap<Reason, f64>,
    /// Within the folders that the candidate reached.
    pub recall_inside: Option<f64>,
    /// The share of the reference that lay in other folders.
    pub share_outside: Option<f64>,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct LevelSummary {
    /// The mean over tasks.
    #[serde(rename = "macro")]
    pub mean: Estimate,
    /// Of the pooled counts.
    pub micro: Figures,
    pub without_harness_edits: WithoutHarness,
    /// The mean over the attempts that edited something that counts, or ranked something.
    #[serde(default)]
    pub when_edited: Figures,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct Figures {
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
    /// The tasks whose reference has something at this level.
    pub n: usize,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct Estimate {
    #[serde(flatten)]
    pub figures: Figures,
    /// 95%, by the percentile bootstrap over tasks. `None` for fewer than two.
    pub intervals: Option<Intervals>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Intervals {
    pub precision: [f64; 2],
    pub recall: [f64; 2],
    pub f1: [f64; 2],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct WithoutHarness {
    #[serde(rename = "macro")]
    pub mean: Figures,
    pub micro: Figures,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct HarnessEdit {
    pub repo: String,
    pub path: String,
    pub tasks: usize,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct RankedSummary {
    pub n: usize,
    #[serde(flatten)]
    pub metrics: Metrics,
}

/// By the name of each group of tasks.
pub type Breakdown = BTreeMap<String, Group>;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    /// Means over its tasks.
    #[serde(flatten)]
    pub levels: Levels<Figures>,
    #[serde(default)]
    pub resolved: Average,
    /// Without intervals.
    #[serde(default)]
    pub tests: Tests<PassRate>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Breakdowns {
    pub repo: Breakdown,
    pub language: Breakdown,
    /// By the number of existing files that count in the reference.
    pub size: Breakdown,
    /// `resolved` and `unresolved`, of the trials that have a prediction.
    pub resolved: Breakdown,
}

/// The first run's figures less the second's, task by task, over the tasks that count for both.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    pub run: String,
    pub against: String,
    pub file: Estimate,
    pub function: Estimate,
    /// Over the tasks for which both have a verdict.
    #[serde(default)]
    pub resolved: Average,
    /// Of the pooled rates. Only the `comparisons` have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass_rates: Option<Tests<Average>>,
    /// Only the `comparisons` have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort<Average>>,
    /// By figure: `resolved`, and such as `file_recall`, `f2p` or `turns`. A figure that no task has in both runs is absent.
    #[serde(default)]
    pub tests: BTreeMap<String, SignTest>,
    /// By the same figures: the second run's means over the tasks that count for both.
    #[serde(default)]
    pub against_means: BTreeMap<String, f64>,
}

/// The exact sign test. For verdicts it is McNemar's exact test.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct SignTest {
    /// The tasks on which the first run does better. Less effort is better.
    pub wins: usize,
    pub losses: usize,
    /// Two-sided.
    pub p: f64,
}
