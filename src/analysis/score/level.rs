use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Two sets compared. The figures are `None` where the reference's set is empty, and 0 where only the candidate's is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Level {
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
    /// In both changes.
    pub hit: Vec<String>,
    /// Only in the reference.
    pub missed: Vec<String>,
    /// Only in the candidate.
    pub extra: Vec<String>,
}

impl Level {
    pub(super) fn of<T: Ord>(reference: &BTreeSet<T>, candidate: &BTreeSet<T>, spell: impl Fn(&T) -> String) -> Self {
        let hit: Vec<_> = reference.intersection(candidate).map(&spell).collect();
        let share = |part: usize, whole: usize| (!reference.is_empty()).then(|| part as f64 / whole.max(1) as f64);
        Self {
            precision: share(hit.len(), candidate.len()),
            recall: share(hit.len(), reference.len()),
            f1: share(2 * hit.len(), reference.len() + candidate.len()),
            hit,
            missed: reference.difference(candidate).map(&spell).collect(),
            extra: candidate.difference(reference).map(&spell).collect(),
        }
    }

    pub(crate) fn of_ids(reference: &BTreeSet<&str>, candidate: &BTreeSet<&str>) -> Self {
        Self::of(reference, candidate, |id| (*id).to_owned())
    }
}
