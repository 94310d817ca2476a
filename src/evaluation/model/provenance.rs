//! The settings and inputs of an evaluation.

use crate::analysis::score::ScoreOptions;
use crate::base::{Error, Result, Role};

/// All that the results follow from.
#[derive(Clone)]
pub struct Provenance {
    /// Always `locscope`.
    pub tool: String,
    pub version: String,
    /// A fingerprint of the source code that scored the rows. The first release wrote none.
    pub build: Option<String>,
    /// A hash of the version, the build, the options and the inputs' content.
    pub evaluation: String,
    pub options: EvalSettings,
    pub inputs: Inputs,
    /// Its number from 1, and the number of shards.
    pub shard: Option<(usize, usize)>,
}

#[derive(Clone)]
pub struct EvalSettings {
    pub on: On,
    pub score: ScoreSettings,
    pub explain: bool,
    pub seed: u64,
    pub resamples: usize,
    pub k: Vec<usize>,
    /// Each is a run that all others are compared with, or `RUN=BASELINE`.
    pub baseline: Vec<String>,
}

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

#[derive(Clone)]
pub struct ScoreSettings {
    pub roles: Vec<Role>,
    pub exclude: Vec<String>,
    pub ignore_cosmetic: bool,
    pub outermost: bool,
    pub strict: bool,
}

impl ScoreSettings {
    pub fn options(&self) -> Result<ScoreOptions> {
        let options = ScoreOptions::default().roles(self.roles.clone()).ignore_cosmetic(self.ignore_cosmetic);
        let options = options.outermost(self.outermost).strict(self.strict);
        self.exclude.iter().try_fold(options, |options, glob| options.exclude(glob))
    }
}

impl Provenance {
    pub const TOOL: &str = "locscope";
    /// `build.rs` derives it, so no change of scoring can go unmarked.
    pub const BUILD: &str = env!("LOCSCOPE_SOURCE");
}

/// The tasks that count for a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum On {
    /// Every task. A missing prediction scores 0.
    #[default]
    All,
    /// The tasks for which that run has a prediction.
    Submitted,
    /// The tasks for which every run has a prediction.
    Common,
}

#[derive(Clone)]
pub struct Inputs {
    pub tasks: Input,
    /// The ids of the tasks that were chosen, unless all were. The counts of tasks here are then of those.
    pub chosen: Option<Vec<String>>,
    pub runs: Vec<RunInput>,
    /// What was passed over in them.
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct Input {
    /// The last part of its path.
    pub name: String,
    pub sha256: String,
    /// The tasks that it holds, or has predictions for.
    pub tasks: usize,
}

#[derive(Clone)]
pub struct RunInput {
    pub run: String,
    pub input: Input,
    pub resolved_sha256: Option<String>,
    pub harness_errors: Option<usize>,
}
