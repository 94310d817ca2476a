//! The part of `summary.json` that says what the results follow from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mirror::{FromInner, IntoInner, stored_json};
use crate::base::Role;
use crate::evaluation::model::{EvalSettings, Input, Inputs, On, Provenance, RunInput, ScoreSettings};

stored_json! {
    /// All that the results follow from.
    pub struct ProvenanceJson from Provenance {
        /// Always `locscope`.
        tool: String,
        version: String,
        /// A fingerprint of the source code that scored the rows. The first release wrote none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        build: Option<String>,
        /// A hash of the version, the build, the options and the inputs' content.
        evaluation: String,
        options: EvalSettingsJson,
        inputs: InputsJson,
        /// Its number from 1, and the number of shards.
        #[serde(skip_serializing_if = "Option::is_none")]
        shard: Option<(usize, usize)>,
    }
}

stored_json! {
    #[schemars(rename = "EvalSettings")]
    pub struct EvalSettingsJson from EvalSettings {
        on: OnJson,
        #[serde(flatten)]
        score: ScoreSettingsJson,
        explain: bool,
        seed: u64,
        resamples: usize,
        k: Vec<usize>,
        /// Each is a run that all others are compared with, or `RUN=BASELINE`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        baseline: Vec<String>,
    }
}

stored_json! {
    pub struct ScoreSettingsJson from ScoreSettings {
        roles: Vec<Role>,
        exclude: Vec<String>,
        ignore_cosmetic: bool,
        outermost: bool,
        strict: bool,
    }
}

stored_json! {
    #[schemars(rename = "Inputs")]
    pub struct InputsJson from Inputs {
        tasks: InputJson,
        /// The ids of the tasks that were chosen, unless all were. The counts of tasks here are then of those.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        chosen: Option<Vec<String>>,
        runs: Vec<RunInputJson>,
        /// What was passed over in them.
        warnings: Vec<String>,
    }
}

stored_json! {
    #[schemars(rename = "Input")]
    pub struct InputJson from Input {
        /// The last part of its path.
        name: String,
        sha256: String,
        /// The tasks that it holds, or has predictions for.
        tasks: usize,
    }
}

stored_json! {
    #[schemars(rename = "RunInput")]
    pub struct RunInputJson from RunInput {
        run: String,
        #[serde(flatten)]
        input: InputJson,
        resolved_sha256: Option<String>,
        harness_errors: Option<usize>,
    }
}

/// The tasks that count for a run.
#[derive(Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "On")]
enum OnJson {
    /// Every task; a missing prediction scores 0
    All,
    /// Those for which that run has a prediction
    Submitted,
    /// Those for which every run has one
    Common,
}

impl FromInner for OnJson {
    type Inner = On;

    fn of(on: &On) -> Self {
        match on {
            On::All => Self::All,
            On::Submitted => Self::Submitted,
            On::Common => Self::Common,
        }
    }
}

impl IntoInner for OnJson {
    fn into_inner(self) -> On {
        match self {
            Self::All => On::All,
            Self::Submitted => On::Submitted,
            Self::Common => On::Common,
        }
    }
}
