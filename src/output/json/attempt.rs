//! A row of `attempts.jsonl`.

use std::collections::BTreeMap;

use super::mirror::stored_json;
use super::score::ScoreJson;
use super::trace::TraceJson;
use crate::analysis::explain::{Diffs, Excerpt};
use crate::evaluation::model::{AttemptRow, Metrics, ScoredTrial};

stored_json! {
    /// One run on one task.
    pub struct AttemptRowJson from AttemptRow {
        run: String,
        instance_id: String,
        repo: String,
        /// Of most of the reference's files.
        language: Option<String>,
        /// What the user should know about how the reference was found.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        task_warning: Option<String>,
        /// The only trial, or the mean of several.
        #[serde(flatten)]
        outcome: TrialJson,
        /// Empty unless there are several.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        trials: Vec<TrialJson>,
        /// As in `summary.json`: a hash of the version, options and inputs.
        evaluation: String,
    }
}

stored_json! {
    pub struct TrialJson from ScoredTrial {
        #[serde(skip_serializing_if = "Option::is_none")]
        trial: Option<String>,
        resolved: Option<bool>,
        #[serde(flatten)]
        score: ScoreJson,
        /// What is wrong with the task.
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
        /// The task is at fault, and the run has no prediction for it either.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unanswered: bool,
        /// For each extra file, a hash of the lines that were added and removed.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        extra_edits: BTreeMap<String, String>,
        /// By level: `file`, `class` and `function`. A level without targets is absent.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        ranked: BTreeMap<String, Metrics>,
        /// By level: the ids that a localizer gave, best first.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        ranking: BTreeMap<String, Vec<String>>,
        /// The ranked names that the base lacks.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unmatched: Vec<String>,
        /// Of its log, if it has one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        trace: Option<TraceJson>,
        /// With `--explain`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        diffs: Option<DiffsJson>,
    }
}

stored_json! {
    /// What the two changes did to the files that count, by path.
    #[schemars(rename = "Diffs")]
    pub struct DiffsJson from Diffs {
        reference: BTreeMap<String, ExcerptJson>,
        candidate: BTreeMap<String, ExcerptJson>,
    }
}

stored_json! {
    /// The start of one file's diff.
    #[schemars(rename = "Excerpt")]
    pub struct ExcerptJson from Excerpt {
        /// Each starts with a space, `-` or `+`, or is `@@ N`, where `N` is the number of the base's next line.
        lines: Vec<String>,
        /// The number of lines that were cut off.
        omitted: usize,
    }
}
