//! The part of `summary.json` that says what the results follow from.

use super::mirror::stored_json;
use crate::evaluation::model::{EvalSettings, Input, Inputs, Provenance, RunInput};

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
        options: EvalSettings,
        inputs: InputsJson,
        /// Its number from 1, and the number of shards.
        #[serde(skip_serializing_if = "Option::is_none")]
        shard: Option<(usize, usize)>,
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
