//! The modes that follow from the order of edits and validations.

use rustc_hash::FxHashMap;

use super::Confidence::{High, Medium};
use super::{Evidence, Finding, Mode};
use crate::analysis::trace::acts::{Act, Check, Deed, Run};
use crate::analysis::trace::result::Validation;
use crate::analysis::trace::trajectory::Claim;

pub fn findings(evidence: &Evidence<'_>) -> Vec<Finding> {
    let acts = &evidence.acts.all;
    let is_check = |act: &Act<'_>| matches!(act.deed, Deed::Validate(run) if !run.is_of_base);
    let unchecked = &acts[acts.iter().rposition(is_check).map_or(0, |at| at + 1)..];
    let edits: Vec<_> = unchecked.iter().filter(|act| matches!(act.deed, Deed::Edit(_))).collect();
    let tests: Vec<_> = unchecked.iter().filter(|act| matches!(act.deed, Deed::Test(_))).collect();
    let last = evidence.acts.checks.last();

    let mut found = Vec::new();
    match last {
        // The patch shows that there was an edit, even if no call does.
        None if evidence.has_patch() => found.push(Finding::new(Mode::NoValidationAttempted, High).shown_by(&edits)),
        _ if edits.is_empty() => {}
        Some(last @ Check { edits: 1.., outcome: Validation::Failed, .. }) => {
            found.push(Finding::new(Mode::RepairNotReverified, High).during([last.turn]).shown_by(&edits));
        }
        Some(Check { edits: 1.., .. }) => found.push(Finding::new(Mode::NoTestAfterFinalEdit, Medium).shown_by(&edits)),
        _ => found.push(Finding::new(Mode::NoValidationAttempted, High).shown_by(&edits)),
    }
    if !tests.is_empty() {
        found.push(Finding::new(Mode::AuthoredTestNeverRun, Medium).shown_by(&tests));
    }
    if let Some(last) = last.filter(|last| last.outcome == Validation::Failed) {
        // What was said before the result came is no claim about it.
        let later = (last.turn + 1..).zip(&evidence.responses[last.turn..]);
        let message = later.filter_map(|(turn, response)| Some((turn, response.claim?))).last();
        match message {
            Some((turn, Claim::Passed)) => {
                found.push(Finding::new(Mode::TestResultMisinterpreted, Medium).during([last.turn, turn]));
            }
            Some((_, Claim::Success)) => {}
            _ if evidence.has_ended_itself() && edits.is_empty() && tests.is_empty() => {
                found.push(Finding::new(Mode::GaveUpEarly, Medium).during([last.turn, evidence.responses.len()]));
            }
            _ => {}
        }
    }
    found.extend(ineffective_attempts(&evidence.acts.checks));
    found.extend(retries(acts));
    found
}

fn ineffective_attempts(checks: &[Check]) -> Option<Finding> {
    let last: &[Check; 3] = checks.last_chunk()?;
    let holds =
        last.iter().all(|it| it.outcome == Validation::Failed) && last.is_sorted_by(|one, next| one.edits < next.edits);
    holds.then(|| Finding::new(Mode::RepeatedIneffectiveAttempt, Medium).during(last.map(|check| check.turn)))
}

fn retries(acts: &[Act<'_>]) -> Option<Finding> {
    // The turn in which each command last failed, since the last change of any file.
    let (mut failed, mut turns) = (FxHashMap::default(), Vec::new());
    for act in acts {
        match act.deed {
            Deed::Edit(_) | Deed::Test(_) | Deed::Change(_) => failed = FxHashMap::default(),
            Deed::Validate(Run { command: Some(command), outcome: Validation::Failed, .. }) => {
                if let Some(earlier) = failed.insert(command, act.turn).filter(|&earlier| earlier != act.turn) {
                    turns.extend([earlier, act.turn]);
                }
            }
            Deed::Validate(Run { command: Some(command), .. }) => _ = failed.remove(command),
            _ => {}
        }
    }
    (!turns.is_empty()).then(|| Finding::new(Mode::RetryWithoutChange, Medium).during(turns))
}
