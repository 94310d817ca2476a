//! `summary.json`.

use std::collections::BTreeMap;

use super::mirror::stored_json;
use super::provenance::ProvenanceJson;
use super::score::LevelsJson;
use crate::analysis::explain::Reason;
use crate::analysis::stage::Stage;
use crate::analysis::trace::Phase;
use crate::evaluation::model::{
    Average, Breakdowns, Difference, Estimate, Figures, HarnessEdit, Intervals, LevelSummary, Metrics, MissSummary,
    PhaseSummary, RankedSummary, RunSummary, SignTest, Summary, TraceSummary, WithoutHarness,
};
use crate::tree::change::Status;
use crate::tree::patch::Repair;

/// Means over the tasks of each group.
type BreakdownJson = BTreeMap<String, LevelsJson<FiguresJson>>;

stored_json! {
    pub struct SummaryJson from Summary {
        #[serde(flatten)]
        provenance: ProvenanceJson,
        runs: Vec<RunSummaryJson>,
        /// Of every pair of runs.
        differences: Vec<DifferenceJson>,
        /// Of the pairs that `--baseline` chose, each as a run against its baseline.
        #[serde(default)]
        comparisons: Vec<DifferenceJson>,
        warnings: Vec<String>,
    }
}

stored_json! {
    #[schemars(rename = "RunSummary")]
    pub struct RunSummaryJson from RunSummary {
        run: String,
        /// Those that were scored.
        tasks: usize,
        /// The share of the dataset's tasks for which it has a prediction.
        coverage: f64,
        /// Counts of trials.
        statuses: BTreeMap<Status, usize>,
        repairs: BTreeMap<Repair, usize>,
        /// The share of tasks, among those with a verdict, with Wilson's interval.
        resolved: AverageJson,
        /// The trials that ended in an error of the harness. Null without verdicts, and for the rows of an earlier release.
        harness_errors: Option<usize>,
        #[serde(flatten)]
        levels: LevelsJson<LevelSummaryJson>,
        harness_edits: Vec<HarnessEditJson>,
        /// By level.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        ranked: BTreeMap<String, RankedSummaryJson>,
        /// The number of ranked names that the bases lack.
        unmatched: usize,
        /// The tasks in which a scored file, of the reference or the prediction, is in a language that is not parsed.
        /// Null for the rows of a release that did not count them.
        not_parsed: Option<usize>,
        by: BreakdownsJson,
        /// With `--explain`, by level: `file` and `function`.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        explained: BTreeMap<String, MissSummaryJson>,
        /// For a run with logs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        traces: Option<TraceSummaryJson>,
    }
}

stored_json! {
    /// Over the tasks that have a log.
    #[schemars(rename = "TraceSummary")]
    pub struct TraceSummaryJson from TraceSummary {
        turns: AverageJson,
        phases: BTreeMap<Phase, PhaseSummaryJson>,
        /// By level, `file` and `function`: the mean share of the reference at each stage.
        funnel: BTreeMap<String, BTreeMap<Stage, AverageJson>>,
        lines_read: AverageJson,
        lines_needed: AverageJson,
        /// The share of the shown lines that had been shown before.
        repeated: AverageJson,
    }
}

stored_json! {
    #[schemars(rename = "PhaseSummary")]
    pub struct PhaseSummaryJson from PhaseSummary {
        turns: AverageJson,
        /// The phase's share of the tokens of all tasks together.
        uncached_input_share: AverageJson,
        output_share: AverageJson,
    }
}

stored_json! {
    #[derive(Default)]
    #[schemars(rename = "Average")]
    pub struct AverageJson from Average {
        mean: Option<f64>,
        n: usize,
        /// 95%.
        #[serde(default)]
        interval: Option<[f64; 2]>,
    }
}

stored_json! {
    /// Pooled over the attempts that touched something.
    #[schemars(rename = "MissSummary")]
    pub struct MissSummaryJson from MissSummary {
        n: usize,
        misses: f64,
        /// The share of the misses with each reason.
        reasons: BTreeMap<Reason, f64>,
        /// Within the folders that the candidate reached.
        recall_inside: Option<f64>,
        /// The share of the reference that lay in other folders.
        share_outside: Option<f64>,
    }
}

stored_json! {
    #[schemars(rename = "LevelSummary")]
    pub struct LevelSummaryJson from LevelSummary {
        /// The mean over tasks.
        #[serde(rename = "macro")]
        mean: EstimateJson,
        /// Of the pooled counts.
        micro: FiguresJson,
        without_harness_edits: WithoutHarnessJson,
        /// The mean over the attempts that edited something that counts, or ranked something.
        #[serde(default)]
        when_edited: FiguresJson,
    }
}

stored_json! {
    #[derive(Default)]
    #[schemars(rename = "Figures")]
    pub struct FiguresJson from Figures {
        precision: Option<f64>,
        recall: Option<f64>,
        f1: Option<f64>,
        /// The tasks whose reference has something at this level.
        n: usize,
    }
}

stored_json! {
    #[schemars(rename = "Estimate")]
    pub struct EstimateJson from Estimate {
        #[serde(flatten)]
        figures: FiguresJson,
        /// 95%, by the percentile bootstrap over tasks. Null for fewer than two.
        intervals: Option<IntervalsJson>,
    }
}

stored_json! {
    #[schemars(rename = "Intervals")]
    pub struct IntervalsJson from Intervals {
        precision: [f64; 2],
        recall: [f64; 2],
        f1: [f64; 2],
    }
}

stored_json! {
    #[schemars(rename = "WithoutHarness")]
    pub struct WithoutHarnessJson from WithoutHarness {
        #[serde(rename = "macro")]
        mean: FiguresJson,
        micro: FiguresJson,
    }
}

stored_json! {
    #[schemars(rename = "HarnessEdit")]
    pub struct HarnessEditJson from HarnessEdit {
        repo: String,
        path: String,
        tasks: usize,
    }
}

stored_json! {
    #[schemars(rename = "RankedSummary")]
    pub struct RankedSummaryJson from RankedSummary {
        n: usize,
        #[serde(flatten)]
        metrics: Metrics,
    }
}

stored_json! {
    #[schemars(rename = "Breakdowns")]
    pub struct BreakdownsJson from Breakdowns {
        repo: BreakdownJson,
        language: BreakdownJson,
        /// By the number of existing files that count in the reference.
        size: BreakdownJson,
        /// `resolved` and `unresolved`, of the trials that have a prediction.
        resolved: BreakdownJson,
    }
}

stored_json! {
    /// The first run's figures less the second's, task by task, over the tasks that count for both.
    #[schemars(rename = "Difference")]
    pub struct DifferenceJson from Difference {
        run: String,
        against: String,
        file: EstimateJson,
        function: EstimateJson,
        /// Over the tasks for which both have a verdict.
        #[serde(default)]
        resolved: AverageJson,
        /// By figure: `resolved`, and such as `file_recall`. A figure that no task has in both runs is absent.
        #[serde(default)]
        tests: BTreeMap<String, SignTestJson>,
        /// By the same figures: the second run's means over the tasks that count for both.
        #[serde(default)]
        against_means: BTreeMap<String, f64>,
    }
}

stored_json! {
    /// The exact sign test. For verdicts it is McNemar's exact test.
    #[schemars(rename = "SignTest")]
    pub struct SignTestJson from SignTest {
        /// The tasks on which the first run does better.
        wins: usize,
        losses: usize,
        /// Two-sided.
        p: f64,
    }
}
