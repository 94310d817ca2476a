//! The counts in the tables of failures that a trial is part of, so that each count can lead to its attempts.

use std::collections::BTreeMap;

use super::super::rounding::Rounded;
use super::super::tables::LEVELS;
use super::trace::weights;
use crate::evaluation::model::{Blame, Reach, ScoredTrial};

/// The columns in which a trial counts, each as its table's key and its heading. Where it counts only in part, with
/// its weight.
pub type Causes = BTreeMap<String, Option<Rounded>>;

pub fn causes(trial: &ScoredTrial) -> Causes {
    let mut causes = Causes::new();
    if trial.resolved != Some(false) {
        return causes;
    }
    for level in LEVELS {
        let headings = Reach::of(trial, level).into_iter().flat_map(|reach| ["Unresolved", reach.name()]);
        causes.extend(headings.map(|heading| (format!("unresolved-{}/{heading}", level.name()), None)));
    }
    let blame = match Blame::of(trial) {
        Blame::Agent => "Agent",
        Blame::Solution => "Solution",
        Blame::Unknown => "Not analysed",
    };
    causes.insert(format!("failures/{blame}"), None);
    let modes = trial.trace.as_ref().and_then(|trace| trace.failure_modes.as_deref()).unwrap_or_default();
    for (it, weight) in modes.iter().zip(weights(modes)) {
        let (phase, mode) = (it.phase.name(), it.mode.name());
        for column in [format!("failures/{phase}"), format!("modes-{phase}/Units"), format!("modes-{phase}/{mode}")] {
            let sum = causes.entry(column).or_default();
            *sum = Some(Rounded::total(&[sum.unwrap_or_default(), weight]));
        }
    }
    causes
}
