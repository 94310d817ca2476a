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

impl<T> Tests<T> {
    pub fn from_fn(of: impl FnMut(usize) -> T) -> Self {
        let [f2p, p2p, sections] = std::array::from_fn(of);
        Self { f2p, p2p, sections }
    }

    pub fn values(self) -> [T; 3] {
        [self.f2p, self.p2p, self.sections]
    }
}

impl Tests<()> {
    /// As spelled in JSON, in the order of [`Self::values`].
    pub const NAMES: [&str; 3] = ["f2p", "p2p", "sections"];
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

impl<T> Effort<T> {
    pub fn from_fn(of: impl FnMut(usize) -> T) -> Self {
        let [turns, minutes, input_tokens, output_tokens, cost_usd] = std::array::from_fn(of);
        Self { turns, minutes, input_tokens, output_tokens, cost_usd }
    }

    pub fn values(self) -> [T; 5] {
        [self.turns, self.minutes, self.input_tokens, self.output_tokens, self.cost_usd]
    }
}

impl Effort<()> {
    /// As spelled in JSON, in the order of [`Self::values`].
    pub const NAMES: [&str; 5] = ["turns", "minutes", "input_tokens", "output_tokens", "cost_usd"];
}

/// Under which count of `failures` a trial stands, if it is unresolved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    Agent,
    Solution,
    Unknown,
}

impl Blame {
    pub fn of(trial: &ScoredTrial) -> Self {
        match &trial.trace {
            Some(trace) if trace.failure_modes.as_ref().is_some_and(|modes| !modes.is_empty()) => Self::Solution,
            // The log of a task that cannot be scored is not read, so its lack says nothing of the agent.
            None if trial.error.is_none() => Self::Agent,
            _ => Self::Unknown,
        }
    }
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
