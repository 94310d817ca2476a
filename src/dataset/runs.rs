//! An agent's answers to a dataset's tasks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::records::{Fields, RecordFile, field, truth};
use super::{Dataset, Digest, Ranking, Text, children, harbor_job, name_of, read_inside};
use crate::model::{Error, Result};

/// Where each harness puts the patch.
const PATCH_FIELDS: [&str; 5] = ["model_patch", "test_result.git_patch", "git_patch", "fix_patch", "patch"];

#[derive(Clone, Default)]
pub struct Run {
    pub name: String,
    pub path: PathBuf,
    pub digest: Digest,
    /// By the index of the task.
    pub trials: BTreeMap<usize, Vec<Trial>>,
    /// The hash of the harness's verdicts, where they were given apart.
    pub verdicts: Option<Digest>,
    pub is_ranked: bool,
    /// The ids that name no task.
    pub(super) strangers: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Trial {
    pub name: Option<String>,
    /// `None` for a trial that left no patch.
    pub answer: Option<Answer>,
    pub resolved: Option<bool>,
}

#[derive(Clone)]
pub enum Answer {
    Patch(Text),
    /// As [`Ranking::to_bytes`] writes it.
    Ranking(Text),
}

impl Run {
    pub fn has_answer(&self, task: usize) -> bool {
        self.trials.get(&task).is_some_and(|trials| trials.iter().any(|trial| trial.answer.is_some()))
    }

    fn put(&mut self, dataset: &Dataset, place: &str, id: String, trial: Trial, warnings: &mut Vec<String>) {
        self.is_ranked |= matches!(trial.answer, Some(Answer::Ranking(_)));
        match dataset.find(&id) {
            None => self.strangers.push(id),
            Some(task) if self.trials.insert(task, vec![trial]).is_some() => {
                warnings.push(format!("{place}: repeats {id}; the last one stands"));
            }
            Some(_) => {}
        }
    }
}

/// Splits `NAME=PATH`, unless the whole is a path that exists.
pub(super) fn split_name(argument: &Path) -> (Option<&str>, &Path) {
    match argument.to_str().filter(|_| !argument.exists()).and_then(|text| text.split_once('=')) {
        Some((name, path)) if !name.is_empty() => (Some(name), Path::new(path)),
        _ => (None, argument),
    }
}

/// Each argument is a path or `NAME=PATH`.
pub fn read_runs(arguments: &[PathBuf], dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Run>> {
    let named: Vec<_> = arguments.iter().map(|argument| split_name(argument)).collect();
    if let Some((_, absent)) = named.iter().find(|(_, path)| !path.exists()) {
        return Err(Error::new(absent.display(), "no such file or folder", "Give a file of predictions, or a folder."));
    }
    let (mut runs, mut faults) = (Vec::new(), Vec::new());
    for (name, (_, path)) in names(&named)?.into_iter().zip(&named) {
        match read(Run { name, path: path.to_path_buf(), ..Run::default() }, dataset, warnings) {
            Ok(read) => runs.extend(read),
            Err(fault) => faults.push(fault),
        }
    }
    if let Some(first) = faults.first().filter(|_| runs.is_empty()) {
        return Err(first.clone());
    }
    let is_twin = |run: &&Run| runs.iter().filter(|other| other.name == run.name).count() > 1;
    runs.iter().find(is_twin).map_or(Ok(()), |run| Err(clash(&run.path)))?;
    warnings.extend(faults.iter().map(|fault| format!("{fault} This run is left out.")));
    for run in runs.iter().filter(|run| !run.strangers.is_empty()) {
        let (path, count, first) = (run.path.display(), run.strangers.len(), &run.strangers[0]);
        warnings.push(format!(
            "{path}: predictions for tasks that the dataset lacks are not scored: {count}, such as {first}"
        ));
    }
    Ok(runs)
}

fn clash(path: &Path) -> Error {
    Error::new(path.display(), "has the same name as another run", "Name each as NAME=PATH.")
}

/// The stem, with as many folders before it as tell it from the others.
fn names(named: &[(Option<&str>, &Path)]) -> Result<Vec<String>> {
    let spell = |&(name, path): &(Option<&str>, &Path), folders: usize| {
        let absolute = std::path::absolute(path).unwrap_or_default();
        let stem = if path.is_dir() { name_of(path) } else { name_of(&path.with_extension("")) };
        let above = absolute.ancestors().skip(1).take(folders).filter_map(Path::file_name);
        name.map_or_else(|| above.fold(stem, |name, folder| format!("{}/{name}", folder.display())), str::to_owned)
    };
    let unique = |run @ (_, path): &(Option<&str>, &Path)| {
        let is_unique =
            |&folders: &usize| named.iter().filter(|other| spell(other, folders) == spell(run, folders)).count() == 1;
        (0..8).find(is_unique).map(|folders| spell(run, folders)).ok_or_else(|| clash(path))
    };
    named.iter().map(unique).collect()
}

fn read(mut run: Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Run>> {
    let (path, warned) = (run.path.clone(), warnings.len());
    let files = if path.is_dir() { children(&path)? } else { Vec::new() };
    let is_patch = |file: &&PathBuf| file.extension().is_some_and(|it| it == "patch" || it == "diff");
    let patches: Vec<_> = files.iter().filter(is_patch).collect();
    if !path.is_dir() {
        read_file(&path, &mut run, dataset, warnings)?;
    } else if !patches.is_empty() && !files.iter().any(|folder| harbor_job::is_trial(folder)) {
        patches.into_iter().try_for_each(|file| read_patch(file, &mut run, dataset, warnings))?;
    } else if path.join("output.jsonl").is_file() {
        read_file(&path.join("output.jsonl"), &mut run, dataset, warnings)?;
    } else if let runs @ [_, ..] = &harbor_job::read(&path, &run, dataset, warnings)?[..] {
        return Ok(runs.to_vec());
    }
    if run.trials.is_empty() && run.strangers.is_empty() {
        let example = warnings.drain(warned..).next().map(|first| format!(" ({first})")).unwrap_or_default();
        let advice = "Give rows with instance_id and model_patch, a folder of ID.patch files, or a Harbor job.";
        return Err(Error::new(path.display(), format!("holds no prediction{example}"), advice));
    }
    Ok(vec![run])
}

fn read_patch(file: &Path, run: &mut Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<()> {
    let Ok(Some(patch)) = read_inside(&run.path, &name_of(file)).map_err(|fault| warnings.push(fault.to_string()))
    else {
        return Ok(());
    };
    let id = name_of(&file.with_extension(""));
    run.digest.add(&id);
    run.digest.add(&patch);
    let trial = Trial { answer: Some(Answer::Patch(dataset.spool.put(patch)?)), ..Trial::default() };
    run.put(dataset, &file.display().to_string(), id, trial, warnings);
    Ok(())
}

fn read_file(path: &Path, run: &mut Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<()> {
    let file = RecordFile::open(path)?;
    run.digest = file.digest.clone();
    file.for_each(&mut |record| {
        let row = record.fields.as_ref().map_err(String::as_str);
        let row = row.and_then(|fields| Ok((fields, record.task_id().ok_or("has no instance_id")?, content(fields)?)));
        let (fields, id, content) = match row {
            Ok(row) => row,
            Err(cause) => {
                warnings.push(format!("{}: {cause}, so this row is left out", record.place));
                return Ok(());
            }
        };
        let answer = match content {
            Content::Patch(patch) => Answer::Patch(dataset.spool.put(patch)?),
            Content::Ranking(ranking) => Answer::Ranking(dataset.spool.put(ranking.to_bytes())?),
        };
        let resolved = ["resolved", "report.resolved"].into_iter().find_map(|path| truth(field(fields, path)?));
        run.put(dataset, &record.place, id, Trial { name: None, answer: Some(answer), resolved }, warnings);
        Ok(())
    })
}

enum Content<'f> {
    Patch(&'f str),
    Ranking(Ranking),
}

fn content(fields: &Fields) -> Result<Content<'_>, &'static str> {
    // In a row that holds its task too, `patch` is the reference.
    let holds_task = ["base_commit", "base", "test_patch", "test_result"].iter().any(|name| fields.contains_key(*name));
    let names = if holds_task { &PATCH_FIELDS[..3] } else { &PATCH_FIELDS };
    match names.iter().find_map(|path| field(fields, path)) {
        Some(Value::String(patch)) => Ok(Content::Patch(patch)),
        Some(Value::Null) => Ok(Content::Patch("")),
        Some(_) => Err("has a patch that is no text"),
        // An OpenHands run that failed has a result without a patch.
        None if fields.contains_key("test_result") => Ok(Content::Patch("")),
        None => Ranking::of(fields)?.map(Content::Ranking).ok_or("has no model_patch and no ranking"),
    }
}
