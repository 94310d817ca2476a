//! The ways in which an unresolved trial is counted.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ScoredTrial;
use crate::analysis::task::Granularity;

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
