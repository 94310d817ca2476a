//! Says where a run's files contradict the dataset, or themselves.

use super::{Dataset, Run};
use crate::base::{Error, Result, Setting};

/// Leaves out the runs that could only score 0, and warns of what is doubtful in the others.
///
/// # Errors
///
/// If no run is left.
pub fn vet(runs: Vec<Run>, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Run>> {
    let faults: Vec<_> = runs.iter().filter_map(|run| fault(run, dataset)).collect();
    if let Some(first) = faults.first()
        && faults.len() == runs.len()
    {
        return Err(first.clone());
    }
    warnings.extend(faults.iter().map(|fault| format!("{fault} This run is left out.")));
    let sound: Vec<_> = runs.into_iter().filter(|run| fault(run, dataset).is_none()).collect();
    for run in &sound {
        let is_unexplained = |task: &&usize| {
            !run.is_ranked && run.trials[task].iter().any(|it| it.resolved == Some(true) && it.answer.is_none())
        };
        let unexplained = run.trials.keys().filter(is_unexplained).map(|&task| dataset.tasks[task].id.clone());
        for (what, instances) in [
            ("predictions for tasks that the dataset lacks are not scored", &run.doubts.unknown_ids),
            ("verdicts that are not understood count as unknown", &run.doubts.odd_verdicts),
            (
                "trials whose agent never started, or with reward_valid false or harness_ok 0, have no verdict",
                &run.doubts.ungraded,
            ),
            ("counts of passed tests that cannot be right count as unknown", &run.doubts.odd_counts),
            (
                "attempts have a verdict but no count of tests or sections, so the pass rates leave them out",
                &run.doubts.uncounted,
            ),
            ("tasks are resolved and yet have no patch, so the predictions are incomplete", &unexplained.collect()),
        ] {
            if let Some(first) = instances.first() {
                warnings.push(format!("{}: {what}: {}, such as {first}", run.name, instances.len()));
            }
        }
    }
    Ok(sound)
}

fn fault(run: &Run, dataset: &Dataset) -> Option<Error> {
    let is_answered = run.trials.keys().any(|&task| run.has_answer(task));
    let subject = format!("{} ({})", run.name, run.path().display());
    match run.doubts.unknown_ids.first() {
        _ if is_answered && run.has_content => None,
        Some(unknown_id) if !is_answered && run.has_content => {
            let cause =
                format!("matches no task: it has ids such as {unknown_id}, not such as {}", dataset.tasks[0].id);
            Some(
                Error::dataset(subject, cause, "Give the dataset on which the run was made.").mended_by(Setting::Tasks),
            )
        }
        _ if run.trials.values().flatten().any(|trial| trial.name.is_some()) || run.agent.is_some() => {
            let advice = "Harbor collects none by itself: have each task write `git diff` to \
                          /logs/artifacts/solution.patch.";
            Some(Error::dataset(subject, "has no trial that holds a patch or a log", advice))
        }
        _ => Some(Error::dataset(
            subject,
            "has no row that holds a patch",
            "Give rows with instance_id and model_patch.",
        )),
    }
}
