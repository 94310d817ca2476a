//! Gives each run the verdicts of its harness.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::parts::split_name;
use super::reports::{Attempt, Verdicts};
use super::test_counts::Tested;
use super::{Answer, Dataset, Digest, Run, Trial, name_of, unreadable};
use crate::base::{Error, Result, Setting};

/// Each argument is `RUN=PATH`, or a path that names its runs, or any path if there is one run.
///
/// A run for which none is given has the reports in its own folder.
pub fn join_verdicts(
    arguments: &[PathBuf],
    runs: &mut [Run],
    dataset: &Dataset,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let mut given = vec![Vec::new(); runs.len()];
    for (name, path) in arguments.iter().map(|argument| split_name(argument)) {
        given.iter_mut().zip(reports_by_run(name, path, runs)?).for_each(|(all, report)| all.extend(report));
    }
    for (run, given) in runs.iter_mut().zip(given) {
        let mut parts = Vec::new();
        for report in if given.is_empty() { &run.own_reports } else { &given } {
            match Verdicts::read(report, dataset, warnings) {
                Ok(mut verdicts) => {
                    if !given.is_empty() && arguments.iter().all(|argument| split_name(argument).1 != report) {
                        add_tests_beside(report, &mut verdicts, dataset);
                    }
                    parts.push(verdicts);
                }
                Err(fault) if given.is_empty() => warnings.push(fault.to_string()),
                Err(fault) => return Err(fault),
            }
        }
        if let Some(verdicts) = parts.into_iter().reduce(Verdicts::followed_by) {
            give(verdicts, run, dataset);
        }
    }
    Ok(())
}

/// A folder may hold both a run's summary and its reports, and only these count the tests.
fn add_tests_beside(summary: &Path, verdicts: &mut Verdicts, dataset: &Dataset) {
    let folder = summary.with_extension("");
    if summary.is_file()
        && folder.is_dir()
        && let Ok(reports) = Verdicts::read(&folder, dataset, &mut Vec::new())
    {
        verdicts.tests.extend(reports.tests);
        verdicts.doubts.odd_counts.extend(reports.doubts.odd_counts);
    }
}

fn reports_by_run(name: Option<&str>, path: &Path, runs: &[Run]) -> Result<Vec<Option<PathBuf>>> {
    path.metadata().map_err(|cause| unreadable(path, cause))?;
    let report_of = |run: &Run| match name {
        Some(name) => (name == run.name).then(|| path.to_owned()),
        None if [name_of(path), name_of(&path.with_extension(""))].contains(&run.name) => Some(path.to_owned()),
        None => [path.join(format!("{}.json", run.name)), path.join(&run.name)].into_iter().find(|it| it.exists()),
    };
    let reports: Vec<_> = runs.iter().map(report_of).collect();
    if reports.iter().any(Option::is_some) {
        return Ok(reports);
    }
    if runs.len() == 1 && name.is_none() {
        return Ok(vec![Some(path.to_owned())]);
    }
    let names: Vec<_> = runs.iter().map(|run| run.name.as_str()).collect();
    let advice = format!("Write it as RUN=PATH, where RUN is one of {}.", names.join(", "));
    Err(Error::argument(path.display(), "belongs to no run", advice).mended_by(Setting::Verdicts))
}

fn give(verdicts: Verdicts, run: &mut Run, dataset: &Dataset) {
    let Verdicts { by_task, complete, is_of_logs, errors, tests, doubts, .. } = verdicts;
    run.verdicts.get_or_insert_with(Digest::default).add(format!("{by_task:?} {complete:?} {is_of_logs}"));
    run.doubts.extend(doubts);
    run.harness_errors.extend(errors.iter().filter_map(|(id, _)| dataset.find(id)));
    let listed: BTreeMap<(usize, &Attempt), Option<bool>> =
        by_task.iter().filter_map(|((id, attempt), it)| Some(((dataset.find(id)?, attempt), *it))).collect();
    let not_run = errors.iter().map(|key| (key, &(Some(false), Tested::NOT_RUN)));
    let tests: BTreeMap<(usize, &Attempt), _> =
        not_run.chain(&tests).filter_map(|((id, attempt), it)| Some(((dataset.find(id)?, attempt), *it))).collect();
    let verdict = |task: usize, trial: &Trial| {
        let attempts = attempts_of(trial);
        if let Some(&verdict) = attempts.iter().find_map(|attempt| listed.get(&(task, attempt))) {
            return verdict;
        }
        // A harness does not run an empty patch, so it writes no log for one.
        let was_skipped = is_of_logs && matches!(trial.answer, Some(Answer::Patch(patch)) if patch.is_empty());
        (was_skipped || attempts.iter().any(|attempt| complete.contains(attempt))).then_some(false)
    };
    for task in 0..dataset.tasks.len() {
        if verdict(task, &Trial::default()).is_some() {
            run.trials.entry(task).or_insert_with(|| vec![Trial::default()]);
        }
        for trial in run.trials.get_mut(&task).into_iter().flatten() {
            let resolved = verdict(task, trial).or(trial.resolved);
            // Counts that go with another verdict are from another run of the tests.
            if trial.resolved.is_some() && trial.resolved != resolved {
                trial.tested = Tested::default();
            }
            let reported = attempts_of(trial).iter().find_map(|attempt| tests.get(&(task, attempt)).copied());
            if let Some((_, tested)) = reported.filter(|(its_verdict, _)| *its_verdict == resolved) {
                trial.tested = tested.or(trial.tested);
            }
            trial.resolved = resolved;
        }
    }
}

/// A report that names no attempt speaks of all, and a row that names none is the first.
fn attempts_of(trial: &Trial) -> [Attempt; 2] {
    [trial.attempt.clone().or_else(|| Some("1".to_owned())), None]
}
