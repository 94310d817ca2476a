//! An agent's log: its phases, what it saw, and the funnel.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::mirror::{FromInner, stored_json};
use super::score::ScoreJson;
use crate::analysis::stage::Stage;
use crate::analysis::task::Scorecard;
use crate::analysis::trace::{Funnel, PatchSource, Phase, PhaseCost, Reached, Reading, SeenFile, Tokens, Trace, Turn};

/// What `trace` prints.
#[derive(Serialize, JsonSchema)]
pub struct TracedJson {
    #[serde(flatten)]
    trace: TraceJson,
    /// Of the log's own patch. Null without a reference. Where the patch is not known, its status is `error` and its
    /// figures are null.
    score: Option<ScoreJson>,
}

impl TracedJson {
    pub fn of(trace: &Trace, score: Option<&Scorecard>) -> Self {
        let unknown = (trace.patch == Some(PatchSource::Unknown)).then(Scorecard::of_error);
        Self { trace: TraceJson::of(trace), score: score.or(unknown.as_ref()).map(ScoreJson::of) }
    }
}

stored_json! {
    #[schemars(rename = "Trace")]
    pub struct TraceJson from Trace {
        format: String,
        /// How many prompts the whole log holds. Null in results that were stored without it.
        prompts: Option<usize>,
        turns: usize,
        tokens: TokensJson,
        phases: BTreeMap<Phase, PhaseCostJson>,
        steps: Vec<TurnJson>,
        /// Null without a repository.
        seen: Option<Vec<SeenFileJson>>,
        reading: Option<ReadingJson>,
        /// Where the patch that was scored came from. Null without a reference, as is the funnel.
        patch: Option<PatchSource>,
        /// Also null if the log and the patch disagree.
        funnel: Option<FunnelJson>,
        warnings: Vec<String>,
    }
}

stored_json! {
    #[schemars(rename = "Tokens")]
    pub struct TokensJson from Tokens {
        /// The whole prompt, cache reads included.
        input: Option<u64>,
        cached_input: Option<u64>,
        /// With reasoning.
        output: Option<u64>,
    }
}

stored_json! {
    #[schemars(rename = "PhaseCost")]
    pub struct PhaseCostJson from PhaseCost {
        turns: usize,
        uncached_input: Option<u64>,
        output: Option<u64>,
    }
}

stored_json! {
    #[schemars(rename = "Turn")]
    pub struct TurnJson from Turn {
        turn: usize,
        phase: Phase,
        uncached_input: Option<u64>,
        output: Option<u64>,
        /// How many base lines it showed for the first time.
        new_lines: Option<usize>,
        /// The base's files that it edits or, if there are none, up to three of which it showed the most new lines.
        paths: Vec<String>,
    }
}

stored_json! {
    #[schemars(rename = "SeenFile")]
    pub struct SeenFileJson from SeenFile {
        path: String,
        /// 0 for the task's text.
        first_turn: usize,
        /// The first and last line of each stretch, as numbered in the base.
        lines: Vec<[u32; 2]>,
    }
}

stored_json! {
    #[schemars(rename = "Reading")]
    pub struct ReadingJson from Reading {
        files: usize,
        lines: usize,
        /// The share of the shown lines that had been shown before.
        repeated: Option<f64>,
        needed_files: Option<usize>,
        /// The lines of the reference's existing functions, and those that it changes outside them.
        needed_lines: Option<usize>,
    }
}

stored_json! {
    #[schemars(rename = "Funnel")]
    pub struct FunnelJson from Funnel {
        file: Vec<ReachedJson>,
        function: Vec<ReachedJson>,
    }
}

stored_json! {
    #[schemars(rename = "Reached")]
    pub struct ReachedJson from Reached {
        id: String,
        stage: Stage,
        /// The turn that first showed one of its lines.
        first_turn: Option<usize>,
        /// The turn that first showed its file's path, or any part of its file.
        named_turn: Option<usize>,
    }
}
