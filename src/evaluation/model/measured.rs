//! What a harness or a log measured of one trial, and how far the trial came.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ScoredTrial;
use crate::analysis::task::Granularity;

/// One value for each kind of thing that a verifier counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Tests_of_{T}")]
pub struct Tests<T> {
    /// The tests that fail before the change, and must pass after it.
    pub f2p: T,
    /// The tests that must pass both before and after it.
    pub p2p: T,
    /// The sections of the task. One is completed when all its tests pass.
    pub sections: T,
}

/// `None` where the verifier gives no count.
pub type TestCounts = Tests<Option<Passed>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Passed {
    pub passed: u64,
    pub total: u64,
}

/// One value for each thing that an attempt uses up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Effort_of_{T}")]
pub struct Effort<T = Option<f64>> {
    pub turns: T,
    /// The agent's own time, without the set-up and the verifier.
    pub minutes: T,
    /// With the cached ones.
    pub input_tokens: T,
    /// With those of reasoning.
    pub output_tokens: T,
    /// As the harness or the log gives it. It is never estimated.
    pub cost_usd: T,
}

/// How many of the reference's places an attempt edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// It edited nothing that counts.
    NoEdit,
    /// None of them, but something else.
    WrongPlace,
    Partly,
    /// All of them.
    RightPlace,
}

impl Reach {
    pub const ALL: [Self; 4] = [Self::NoEdit, Self::WrongPlace, Self::Partly, Self::RightPlace];

    /// As spelled in JSON.
    pub fn name(self) -> &'static str {
        ["no_edit", "wrong_place", "partly", "right_place"][self as usize]
    }

    /// `None` if the trial was not scored, or the reference has no existing place at this level.
    pub fn of(trial: &ScoredTrial, granularity: Granularity) -> Option<Self> {
        let level = &trial.score.levels[granularity];
        if trial.error.is_some() || level.hit.is_empty() && level.missed.is_empty() {
            return None;
        }
        Some(match (level.hit.is_empty(), level.missed.is_empty()) {
            (true, _) if trial.has_edits() => Self::WrongPlace,
            (true, _) => Self::NoEdit,
            (false, false) => Self::Partly,
            (false, true) => Self::RightPlace,
        })
    }
}
