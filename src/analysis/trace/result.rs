//! What a trace holds: places and counts, and none of the log's text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::modes::FailureMode;
use super::phase::Phase;
use super::trajectory::Tokens;
use crate::analysis::stage::Stage;

/// What an agent did in one run, what it saw, and what that cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trace {
    /// The log's format, such as `claude-session`.
    pub format: String,
    /// How many prompts the whole log holds. `None` in results that were stored without it.
    pub prompts: Option<usize>,
    pub turns: usize,
    pub tokens: Tokens,
    /// As the log gives it. It is never estimated.
    pub cost_usd: Option<f64>,
    /// It has every phase, but results that were stored without `understand` and `plan` count those as `other`.
    pub phases: BTreeMap<Phase, PhaseCost>,
    pub steps: Vec<Turn>,
    /// By path. `None` without a repository.
    pub seen: Option<Vec<SeenFile>>,
    pub reading: Option<Reading>,
    /// Where the patch that was scored came from. `None` without a reference, as is the funnel.
    pub patch: Option<PatchSource>,
    /// Also `None` if the log and the patch disagree.
    pub funnel: Option<Funnel>,
    /// The places that it read, against those of the reference. `None` without a reference.
    pub inspected: Option<Inspected>,
    /// As if the attempt had failed. `None` without a reference, or without a patch that agrees with the log.
    pub failure_modes: Option<Vec<FailureMode>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Inspected {
    pub file: Overlap,
    pub function: Overlap,
}

/// Each figure is `None` if the reference has no existing place at this level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Overlap {
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
}

/// The turns of one phase, and their tokens. Uncached input is charged to the turn that was billed for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PhaseCost {
    pub turns: usize,
    pub uncached_input: Option<u64>,
    pub output: Option<u64>,
    /// The part of these that lies in repair loops. `None` in results that were stored without it.
    pub repair: Option<Cost>,
}

impl PhaseCost {
    /// The first solution and the repair loops together.
    pub(crate) fn whole(&self) -> Cost {
        Cost { turns: self.turns, uncached_input: self.uncached_input, output: self.output }
    }
}

/// Some turns, and their tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cost {
    pub turns: usize,
    pub uncached_input: Option<u64>,
    pub output: Option<u64>,
}

/// How a run of tests, a build, a linter or a script that tries the project ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Validation {
    Passed,
    Failed,
    Unknown,
}

/// One response of the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Turn {
    /// From 1.
    pub turn: usize,
    pub phase: Phase,
    /// `None` if the turn validates nothing.
    pub validation: Option<Validation>,
    /// Whether it lies in a repair loop. `None` in results that were stored without it.
    pub repair: Option<bool>,
    pub uncached_input: Option<u64>,
    pub output: Option<u64>,
    /// How many base lines it showed for the first time. `None` without a repository.
    pub new_lines: Option<usize>,
    /// The base's files that it edits or, if there are none, up to three of which it showed the most new lines.
    pub paths: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SeenFile {
    pub path: String,
    /// 0 for the task's text.
    pub first_turn: usize,
    /// The first and last line of each stretch, as numbered in the base.
    pub lines: Vec<[u32; 2]>,
}

/// How much of the base was read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    pub files: usize,
    /// Each line counts once.
    pub lines: usize,
    /// The share of the shown lines that had been shown before. `None` if none was shown.
    pub repeated: Option<f64>,
    /// The reference's existing files. `None` without a reference.
    pub needed_files: Option<usize>,
    /// The lines of the reference's existing functions, and those that it changes outside them.
    pub needed_lines: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PatchSource {
    /// The run has a prediction apart from its log.
    Prediction,
    /// The log holds the patch that was submitted.
    Submitted,
    /// The log's edits were replayed on the base.
    Replayed,
    /// Some edit cannot be replayed. Nothing is scored, and no stage is `edited`.
    Unknown,
}

/// The stage of each existing file and function of the reference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Funnel {
    pub file: Vec<Reached>,
    pub function: Vec<Reached>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reached {
    pub id: String,
    pub stage: Stage,
    /// The turn that first showed one of its lines.
    pub first_turn: Option<usize>,
    /// The turn that first showed its file's path, or any part of its file.
    pub named_turn: Option<usize>,
}
