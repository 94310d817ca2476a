//! The settings and inputs of an evaluation.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::score::ScoreSettings;
use crate::base::{Error, Result};

/// All that the results follow from.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Provenance {
    /// Always `locscope`.
    pub tool: String,
    pub version: String,
    /// A fingerprint of the source code that scored the rows. The first release wrote none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    /// A hash of the version, the build, the options and the inputs' content.
    pub evaluation: String,
    pub options: EvalSettings,
    pub inputs: Inputs,
    /// Its number from 1, and the number of shards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<(usize, usize)>,
}

// Each field is a flag of `eval`, a keyword in Python and a field of `summary.json`. Its comment is its help.
#[derive(Clone, clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct EvalSettings {
    /// The tasks that count
    #[arg(long, value_enum, default_value_t)]
    pub on: On,

    #[command(flatten)]
    #[serde(flatten)]
    pub score: ScoreSettings,

    /// Give each miss a reason from the graph, and sum the reasons up. This indexes each base and each attempt
    #[arg(long)]
    pub explain: bool,

    /// The seed of the bootstrap
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,

    /// The bootstrap's resamples; 0 for no intervals
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = Count::new().range(..=MOST_RESAMPLES))]
    pub resamples: usize,

    /// The cutoffs for rankings
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "1,3,5,10", value_parser = Count::new().range(1..))]
    pub k: Vec<usize>,

    /// Compare every other run with this one, task by task; or one run with its own, as RUN=BASELINE. May be repeated
    #[arg(long, value_name = "RUN")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub baseline: Vec<String>,
}

type Count = clap::builder::RangedU64ValueParser<usize>;

pub const MOST_RESAMPLES: u64 = 1_000_000;

impl EvalSettings {
    /// Each run that is compared and its baseline, as positions in `runs`.
    pub fn compared(&self, runs: &[&str]) -> Result<Vec<(usize, usize)>> {
        let position = |name: &str| runs.iter().position(|run| *run == name);
        let mut pairs = Vec::new();
        for given in &self.baseline {
            // A run's name may hold an equals sign too.
            let pair = |(at, _)| position(&given[..at]).zip(position(&given[at + 1..]));
            let chosen: Vec<_> = match position(given) {
                Some(baseline) => (0..runs.len()).map(|run| (run, baseline)).collect(),
                None => Vec::from_iter(given.match_indices('=').find_map(pair)),
            };
            if chosen.is_empty() {
                let advice = format!("Give a run's name, or RUN=BASELINE, from {}.", runs.join(", "));
                return Err(Error::argument(format!("the baseline `{given}`"), "names no run", advice));
            }
            if chosen.iter().all(|(run, baseline)| run == baseline) {
                return Err(Error::argument(
                    format!("the baseline `{given}`"),
                    "has no other run to compare",
                    "Give two runs.",
                ));
            }
            for pair in chosen.into_iter().filter(|(run, baseline)| run != baseline) {
                pairs.extend((!pairs.contains(&pair)).then_some(pair));
            }
        }
        Ok(pairs)
    }
}

impl Provenance {
    pub const TOOL: &str = "locscope";
    /// `build.rs` derives it, so no change of scoring can go unmarked.
    pub const BUILD: &str = env!("LOCSCOPE_SOURCE");
}

/// The tasks that count for a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum On {
    /// Every task. A missing prediction scores 0.
    #[default]
    All,
    /// The tasks for which that run has a prediction.
    Submitted,
    /// The tasks for which every run has a prediction.
    Common,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Inputs {
    pub tasks: Input,
    /// The ids of the tasks that were chosen, unless all were. The counts of tasks here are then of those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen: Option<Vec<String>>,
    pub runs: Vec<RunInput>,
    /// What was passed over in them.
    pub warnings: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Input {
    /// The last part of its path.
    pub name: String,
    pub sha256: String,
    /// The tasks that it holds, or has predictions for.
    pub tasks: usize,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct RunInput {
    pub run: String,
    #[serde(flatten)]
    pub input: Input,
    pub resolved_sha256: Option<String>,
    pub harness_errors: Option<usize>,
}
