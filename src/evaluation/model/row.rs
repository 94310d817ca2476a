//! What one run did on one task.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effort, Metrics, TestCounts};
use crate::analysis::explain::Diffs;
use crate::analysis::task::Scorecard;
use crate::analysis::trace::Trace;
use crate::base::private_paths::{shorten_in, shortened};
use crate::tree::change::Status;

/// One run on one task.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct AttemptRow {
    pub run: String,
    pub instance_id: String,
    pub repo: String,
    /// Of most of the reference's files.
    pub language: Option<String>,
    /// What the user should know about how the reference was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task_warning: Option<String>,
    /// The only trial, or the mean of several.
    #[serde(flatten)]
    pub outcome: ScoredTrial,
    /// Empty unless there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trials: Vec<ScoredTrial>,
    /// As in `summary.json`: a hash of the version, options and inputs.
    pub evaluation: String,
}

impl AttemptRow {
    pub fn is_submitted(&self) -> bool {
        self.each_trial().iter().any(|trial| trial.score.candidate.status != Status::Missing && !trial.unanswered)
    }

    /// Rows get published, so they must not tell where their author keeps files.
    pub fn shorten_absolute_paths(&mut self) {
        self.repo = shortened(&self.repo);
        self.task_warning.iter_mut().for_each(shorten_in);
        for trial in self.trials.iter_mut().chain([&mut self.outcome]) {
            let of_log = trial.trace.iter_mut().flat_map(|trace| &mut trace.warnings);
            let of_files = trial.score.warnings.iter_mut().flat_map(|it| [&mut it.path, &mut it.message]);
            let unplaced = trial.score.candidate.unplaced.iter_mut().map(|part| &mut part.path);
            let names = unplaced.chain(&mut trial.unmatched).chain(trial.ranking.values_mut().flatten());
            trial.error.iter_mut().chain(of_log).chain(of_files).chain(names).for_each(shorten_in);
        }
    }

    /// The name of its group in `by.language`.
    pub fn language_group(&self) -> &str {
        self.language.as_deref().unwrap_or(if self.outcome.error.is_some() { "unknown" } else { "other" })
    }

    pub fn each_trial(&self) -> &[ScoredTrial] {
        if self.trials.is_empty() { std::slice::from_ref(&self.outcome) } else { &self.trials }
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct ScoredTrial {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trial: Option<String>,
    pub resolved: Option<bool>,
    /// As its verifier counted them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tests: Option<TestCounts>,
    /// From the harness or the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort>,
    #[serde(flatten)]
    pub score: Scorecard,
    /// What is wrong with the task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The task is at fault, and the run has no prediction for it either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unanswered: bool,
    /// For each extra file, a hash of the lines that were added and removed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub extra_edits: BTreeMap<String, String>,
    /// By level: `file`, `class` and `function`. A level without targets is absent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ranked: BTreeMap<String, Metrics>,
    /// By level: the ids that a localizer gave, best first.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ranking: BTreeMap<String, Vec<String>>,
    /// The ranked names that the base lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmatched: Vec<String>,
    /// Of its log, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// With `--explain`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diffs: Option<Diffs>,
}

impl ScoredTrial {
    /// New files count too, as an attempt that only adds one has not given up.
    pub fn has_edits(&self) -> bool {
        [&self.score.levels.file, &self.score.added.file].iter().any(|it| !it.hit.is_empty() || !it.extra.is_empty())
    }
}

impl From<Scorecard> for ScoredTrial {
    fn from(score: Scorecard) -> Self {
        let (trial, resolved, error, unanswered, extra_edits, ranked, ranking, unmatched) = Default::default();
        Self {
            trial,
            resolved,
            score,
            error,
            unanswered,
            extra_edits,
            ranked,
            ranking,
            unmatched,
            tests: None,
            effort: None,
            trace: None,
            diffs: None,
        }
    }
}
