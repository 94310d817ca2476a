//! Which tasks a run resolved, from its harness's reports.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::records::{Fields, truth};
use super::runs::split_name;
use super::{Dataset, Digest, Run, Trial, children, name_of, read_json_inside, unreadable};
use crate::model::{Error, Result};

/// The harness puts a task's report at `run/model/task/report.json`.
const DEEPEST: usize = 4;

#[derive(Default)]
struct Verdicts {
    by_task: BTreeMap<String, Option<bool>>,
    /// A summary lists all that was resolved, so it speaks of every other task too.
    of_others: Option<bool>,
    /// Every task that it names.
    named: Vec<String>,
    /// A task on which two reports disagree.
    disputed: Option<String>,
}

/// Each argument is `RUN=PATH`, or a path that names its runs, or any path if there is one run.
pub fn join_verdicts(
    arguments: &[PathBuf],
    runs: &mut [Run],
    dataset: &Dataset,
    warnings: &mut Vec<String>,
) -> Result<()> {
    for (name, path) in arguments.iter().map(|argument| split_name(argument)) {
        path.metadata().map_err(|cause| unreadable(path, cause))?;
        let report_of = |run: &Run| match name {
            Some(name) => (name == run.name).then(|| path.to_owned()),
            None if [name_of(path), name_of(&path.with_extension(""))].contains(&run.name) => Some(path.to_owned()),
            None => [path.join(format!("{}.json", run.name)), path.join(&run.name)].into_iter().find(|it| it.exists()),
        };
        let mut reports: Vec<_> = runs.iter().map(report_of).collect();
        if reports.iter().all(Option::is_none) {
            if runs.len() > 1 || name.is_some() {
                let names: Vec<_> = runs.iter().map(|run| run.name.as_str()).collect();
                let advice = format!("Write --resolved RUN=PATH, with one of {}.", names.join(", "));
                return Err(Error::new(path.display(), "belongs to no run", advice));
            }
            reports = vec![Some(path.to_owned())];
        }
        for (run, report) in runs.iter_mut().zip(reports).filter_map(|(run, report)| Some((run, report?))) {
            let verdicts = Verdicts::read(&report, warnings)?;
            if !verdicts.named.is_empty() && verdicts.named.iter().all(|id| dataset.find(id).is_none()) {
                return Err(Error::new(
                    report.display(),
                    "names none of the dataset's tasks",
                    "Give this run's own report.",
                ));
            }
            verdicts.give(run, dataset);
        }
    }
    Ok(())
}

impl Verdicts {
    fn read(path: &Path, warnings: &mut Vec<String>) -> Result<Self> {
        let mut verdicts = Self::default();
        if path.is_dir() {
            verdicts.add_folder(path, DEEPEST, warnings)?;
        } else {
            verdicts.add_file(
                &path.canonicalize().map_err(|cause| unreadable(path, cause))?,
                &name_of(path.parent().unwrap_or(path)),
            )?;
        }
        if let Some(task) = &verdicts.disputed {
            return Err(Error::new(
                path.display(),
                format!("holds reports that disagree on {task}"),
                "Give the folder of one model's reports.",
            ));
        }
        if verdicts.by_task.is_empty() && verdicts.of_others.is_none() {
            let advice = "Give a summary with resolved_ids, or a folder with a report.json for each task.";
            return Err(Error::new(path.display(), "does not say what was resolved", advice));
        }
        Ok(verdicts)
    }

    fn add_folder(&mut self, folder: &Path, depth: usize, warnings: &mut Vec<String>) -> Result<()> {
        for child in children(folder)? {
            if child.is_dir() && depth > 0 {
                self.add_folder(&child, depth - 1, warnings)?;
            } else if child.ends_with("report.json") {
                warnings.extend(self.add_file(&child, &name_of(folder)).err().map(|fault| fault.to_string()));
            }
        }
        Ok(())
    }

    /// A report that names no task is of the one that its folder names.
    fn add_file(&mut self, path: &Path, folder: &str) -> Result<()> {
        let report: Fields = read_json_inside(path.parent().unwrap_or(path), &name_of(path))?.unwrap_or_default();
        let ids = |name: &str| Some(report.get(name)?.as_array()?.iter().filter_map(Value::as_str).map(str::to_owned));
        if let Some(resolved) = ids("resolved_ids").or(ids("resolved")) {
            let untested = ids("pending_ids").into_iter().flatten();
            self.by_task.extend(untested.map(|id| (id, None)).chain(resolved.map(|id| (id, Some(true)))));
            self.of_others = Some(false);
            self.named.extend(report.keys().filter_map(|name| ids(name)).flatten());
        } else if let Some(resolved) = report.get("resolved") {
            self.add_verdict(folder, resolved);
        } else {
            report
                .iter()
                .filter_map(|(id, of)| Some((id, of.get("resolved")?)))
                .for_each(|(id, it)| self.add_verdict(id, it));
        }
        Ok(())
    }

    fn add_verdict(&mut self, task: &str, resolved: &Value) {
        self.named.push(task.to_owned());
        if self.by_task.insert(task.to_owned(), truth(resolved)).is_some_and(|earlier| earlier != truth(resolved)) {
            self.disputed = Some(task.to_owned());
        }
    }

    fn give(self, run: &mut Run, dataset: &Dataset) {
        run.verdicts.get_or_insert_with(Digest::default).add(format!("{:?} {:?}", self.by_task, self.of_others));
        let listed: BTreeMap<_, _> =
            self.by_task.iter().filter_map(|(id, it)| Some((dataset.find(id)?, *it))).collect();
        for task in 0..dataset.tasks.len() {
            if let Some(resolved) = listed.get(&task).copied().unwrap_or(self.of_others) {
                let trials = run.trials.entry(task).or_insert_with(|| vec![Trial::default()]);
                trials.iter_mut().for_each(|trial| trial.resolved = Some(resolved));
            }
        }
    }
}
