//! Why a run's unresolved attempts failed. Each trial counts as an attempt.

use std::collections::BTreeMap;

use super::rows::{Task, Trial};
use crate::analysis::trace::{FailurePhase, Mode};
use crate::evaluation::model::{Blame, Failures, FileAndFunction, Reach};

/// `None` without verdicts.
fn unresolved<'t>(tasks: &[Task<'t>]) -> Option<Vec<&'t Trial>> {
    let judged: Vec<_> = tasks.iter().flat_map(|task| &task.trials).filter(|trial| trial.resolved.is_some()).collect();
    (!judged.is_empty()).then(|| judged.into_iter().copied().filter(|trial| trial.resolved == Some(false)).collect())
}

pub fn by_reach(tasks: &[Task<'_>]) -> Option<FileAndFunction<BTreeMap<Reach, usize>>> {
    let trials = unresolved(tasks)?;
    Some(FileAndFunction::from_fn(|granularity| {
        let count = |reach| trials.iter().filter(|trial| *trial.reach.at(granularity) == Some(reach)).count();
        Reach::ALL.map(|reach| (reach, count(reach))).into()
    }))
}

pub fn by_mode(tasks: &[Task<'_>]) -> Option<Failures> {
    let mut failures = Failures {
        phases: FailurePhase::ALL.map(|phase| (phase, 0.0)).into(),
        modes: Mode::ALL.iter().map(|&mode| (mode, 0.0)).collect(),
        ..Failures::default()
    };
    for trial in unresolved(tasks)? {
        match trial.blame {
            Blame::Agent => failures.agent += 1,
            Blame::Solution => failures.solution += 1,
            Blame::Unknown => failures.unknown += 1,
        }
        for &(mode, weight) in trial.log.iter().flat_map(|log| &log.modes) {
            *failures.modes.entry(mode).or_default() += weight;
            *failures.phases.entry(mode.phase()).or_default() += weight;
        }
    }
    Some(failures)
}
