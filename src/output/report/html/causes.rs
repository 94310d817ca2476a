//! Leads from each count in the tables of failures to its attempts, as `overview/failures.js` reads them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::super::rounding::Rounded;
use super::grid::{LEVELS, Members};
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

/// By column and by run: the position of each attempt's task and trial, the trial's name, and the weight.
pub fn attempts_by_cause(tasks: &[(usize, Members<'_>)]) -> Value {
    let mut lists: BTreeMap<&str, BTreeMap<usize, Vec<Value>>> = BTreeMap::new();
    for (task, members) in tasks {
        for (run, trials) in members.iter().enumerate() {
            for (position, trial) in trials {
                for (column, weight) in &trial.causes {
                    let attempt = json!([task, position, trial.name, weight.map(|it| it.to_string())]);
                    lists.entry(column).or_default().entry(run).or_default().push(attempt);
                }
            }
        }
    }
    json!(lists)
}
