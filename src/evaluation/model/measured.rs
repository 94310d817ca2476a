//! What a harness or a log measured of one trial.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
