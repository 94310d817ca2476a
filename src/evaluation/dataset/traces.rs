//! Gives a run's trials their logs: from the files that the user names, or from a Harbor trial's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::harbor_job::places;
use super::harbor_logs::{self, HARBOR_LOGS, trial_of_step};
use super::logs::{effort_of_result, for_each_log, parent_thread};
use super::parts::split_name;
use super::records::word;
use super::runs::Log;
use super::{Answer, Dataset, Run, Trial, files_below, has_extension, name_of, read_json_inside, unreadable};
use crate::base::{Error, Result};
use crate::evaluation::model::Effort;

/// Enough for `JOB/TRIAL/agent/sessions/projects/NAME/SESSION.jsonl`.
const DEEPEST: usize = 6;

/// A log, with what tells whose it is.
struct Found {
    file: PathBuf,
    /// The task's index, or else the id that names none.
    task: Result<usize, String>,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Log(Log),
    /// All that was kept of the run is what it used up.
    Totals(Effort),
}

/// Of a trial with steps, whose files are found one by one below a folder.
fn of_steps(trial: &Path, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Option<Found>> {
    let result = read_json_inside(trial, "result.json").ok().flatten().unwrap_or_default();
    let Some(trajectory) = harbor_logs::read(trial, &places(trial, &result), warnings) else { return Ok(None) };
    let file = trial.join("steps");
    let task = task_by_path(&file, dataset).ok_or_else(|| name_of(trial));
    Ok(Some(Found { file, task, content: Content::Log(Log::keep(&trajectory, &dataset.spool)?) }))
}

fn read_file(file: &Path, dataset: &Dataset) -> Result<(Vec<Found>, Vec<String>)> {
    let mut found = Vec::new();
    let outcome = for_each_log(file, &mut |trajectory| {
        let task = trajectory.task.as_ref().and_then(|id| dataset.find(id)).or_else(|| task_by_path(file, dataset));
        let task = task.ok_or_else(|| trajectory.task.clone().unwrap_or_else(|| name_of(file)));
        let content = Log::keep(&trajectory, &dataset.spool).map(Content::Log);
        found.push(content.map(|content| Found { file: file.to_owned(), task, content }));
    });
    if outcome.is_err()
        && let Some(totals) = of_result(file, dataset)
    {
        return Ok((vec![totals], Vec::new()));
    }
    let warnings = outcome?.iter().map(|warning| format!("{}: {warning}", file.display())).collect();
    Ok((found.into_iter().collect::<Result<_>>()?, warnings))
}

/// A file that holds only Claude Code's last row.
fn of_result(file: &Path, dataset: &Dataset) -> Option<Found> {
    let file = std::path::absolute(file).ok().filter(|file| has_extension(file, &["json"]))?;
    let effort = effort_of_result(&read_json_inside(file.parent()?, &name_of(&file)).ok()??.into())?;
    let task = task_by_path(&file, dataset).ok_or_else(|| name_of(&file));
    Some(Found { file, task, content: Content::Totals(effort) })
}

/// By the file's name without any of its extensions, or by the nearest folder that is a task's or a Harbor trial's.
fn task_by_path(file: &Path, dataset: &Dataset) -> Option<usize> {
    let name = name_of(file);
    let of_trial = |folder: &Path| {
        let task = word(&read_json_inside(folder, "result.json").ok()??, "task_name")?;
        dataset.find(&task).or_else(|| dataset.find(task.split_once('/')?.1))
    };
    let mut folders = file.ancestors().skip(1).take(DEEPEST);
    let by_name = name.rmatch_indices('.').find_map(|(at, _)| dataset.find(&name[..at]));
    by_name.or_else(|| folders.find_map(|folder| dataset.find(&name_of(folder)).or_else(|| of_trial(folder))))
}

/// The logs in a file, or below a folder. A folder holds other files too, which are named only if their task has no log.
fn find(path: &Path, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Found>> {
    if !path.is_dir() {
        return read_file(path, dataset).map(|(found, of_file)| {
            warnings.extend(of_file);
            found
        });
    }
    let is_in_subagents = |file: &Path| {
        let folder = |up: usize| file.ancestors().nth(up).unwrap_or(file);
        folder(1).ends_with("subagents") || folder(2).ends_with("subagents/workflows")
    };
    let is_part = |file: &Path| is_in_subagents(file) || parent_thread(file).is_some();
    let may_be_log = |file: &PathBuf| {
        let is_named =
            has_extension(file, &["json", "jsonl", "traj", "gz", "parquet"]) || HARBOR_LOGS.contains(&&*name_of(file));
        is_named && file.is_file() && !is_part(file)
    };
    let mut files: Vec<_> = files_below(path, DEEPEST)?.into_iter().filter(may_be_log).collect();
    files.sort_by_key(|file| name_of(file) != HARBOR_LOGS[0]);
    let (mut all, mut faults) = (Vec::new(), Vec::new());
    let trial_inside = |file: &Path| trial_of_step(file).filter(|trial| trial.starts_with(path)).map(Path::to_owned);
    let mut with_steps = BTreeSet::new();
    for trial in files.iter().filter_map(|file| trial_inside(file)).collect::<BTreeSet<_>>() {
        if let Some(found) = of_steps(&trial, dataset, warnings)? {
            all.push(found);
            with_steps.insert(trial);
        }
    }
    files.retain(|file| !file.ancestors().any(|folder| with_steps.contains(folder)));
    for (file, outcome) in files.par_iter().map(|file| (file, read_file(file, dataset))).collect::<Vec<_>>() {
        match outcome {
            Ok((found, of_file)) => {
                all.extend(found);
                warnings.extend(of_file);
            }
            Err(fault) => faults.push((task_by_path(file, dataset), fault)),
        }
    }
    // A trial's other logs are copies of its first.
    let mut first_files = BTreeMap::new();
    all.retain(|found| {
        let agent_folder = found.file.ancestors().take(DEEPEST).find(|folder| folder.ends_with("agent"));
        if matches!(found.content, Content::Totals(_)) {
            return true;
        }
        agent_folder.is_none_or(|folder| {
            *first_files.entry((folder.to_owned(), found.task.clone())).or_insert(found.file.clone()) == found.file
        })
    });
    let is_lost = |task: &Option<usize>| task.is_some_and(|task| !all.iter().any(|found| found.task == Ok(task)));
    warnings
        .extend(faults.iter().filter(|(task, _)| is_lost(task)).map(|(_, fault)| format!("{fault} It is left out.")));
    Ok(all)
}

/// Reads the run's path as logs, whose own patches are its predictions. Gives whether there are any.
pub fn read_as_run(run: &mut Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<bool> {
    let mut own_warnings = Vec::new();
    let all = find(run.path(), dataset, &mut own_warnings)?;
    let has_logs = all.iter().any(|found| matches!(found.content, Content::Log(_)));
    if has_logs {
        warnings.extend(own_warnings);
    }
    for Found { file, task, content } in &all {
        let Content::Log(log) = content else { continue };
        run.digest.add(log.hash.to_le_bytes());
        let trial = Trial { answer: Some(Answer::OfLog), log: Some(*log), ..Trial::default() };
        match task {
            Ok(task) => warnings.extend(run.put(*task, trial, &file.display().to_string(), &dataset.tasks[*task].id)),
            Err(id) => run.doubts.unknown_ids.push(id.clone()),
        }
    }
    run.has_content |= has_logs;
    Ok(has_logs)
}

/// Each argument is `RUN=PATH`, or a path that bears a run's name, or any path if there is one run.
pub fn join_traces(
    arguments: &[PathBuf],
    runs: &mut [Run],
    dataset: &Dataset,
    warnings: &mut Vec<String>,
) -> Result<()> {
    for (name, path) in arguments.iter().map(|argument| split_name(argument)) {
        path.metadata().map_err(|cause| unreadable(path, cause))?;
        let own_names = [name_of(path), name_of(&path.with_extension(""))];
        let is_meant =
            |run: &Run| name.map_or(runs.len() == 1 || own_names.contains(&run.name), |name| name == run.name);
        let Some(at) = runs.iter().position(is_meant) else {
            let names: Vec<_> = runs.iter().map(|run| run.name.as_str()).collect();
            let advice = format!("Write the logs as RUN=PATH, where RUN is one of {}.", names.join(", "));
            return Err(Error::argument(path.display(), "belongs to no run", advice));
        };
        match find(path, dataset, warnings) {
            Ok(all) if all.is_empty() => {
                warnings.push(format!("{}: holds no log in a format that is read", path.display()))
            }
            Ok(all) => all.into_iter().for_each(|found| warnings.extend(give(found, &mut runs[at], dataset))),
            Err(fault) => warnings.push(format!("{fault} It is left out.")),
        }
    }
    Ok(())
}

/// A task that the run has no prediction for stays missing. Gives a warning if the log cannot be used.
fn give(Found { file, task, content }: Found, run: &mut Run, dataset: &Dataset) -> Option<String> {
    let place = file.display();
    let Ok(task) = task else {
        return Some(format!("{place}: is the log of no task of the dataset, so it is left out"));
    };
    if let Content::Log(log) = content {
        run.digest.add(log.hash.to_le_bytes());
    }
    let trials = run.trials.entry(task).or_insert_with(|| vec![Trial::default()]);
    let is_only = trials.len() == 1;
    let is_its =
        |trial: &&mut Trial| is_only || trial.name.as_ref().is_some_and(|name| file.iter().any(|part| part == &**name));
    let id = &dataset.tasks[task].id;
    let Some(trial) = trials.iter_mut().find(is_its) else {
        return Some(format!("{place}: does not say which trial of {id} it is of, so it is left out"));
    };
    let is_repeated = match content {
        Content::Log(log) => trial.log.replace(log).is_some_and(|other| other.hash != log.hash),
        Content::Totals(effort) => {
            ![Effort::default(), effort].contains(&std::mem::replace(&mut trial.measured, effort))
        }
    };
    is_repeated.then(|| format!("{place}: repeats {id}; the last log stands"))
}
