//! Reads one file or folder of predictions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::logs::{holds_log, log_in_row};
use super::records::{Fields, RecordFile, field, word};
use super::runs::Log;
use super::test_counts::Tested;
use super::{Answer, Dataset, Ranking, Run, Trial, harbor_job, shards, traces};
use super::{children, files_below, has_extension, name_of, read_inside};
use crate::base::{Error, Result};

/// Where each harness puts the patch.
const PATCH_FIELDS: [&str; 4] = ["model_patch", "output_patch", "test_result.git_patch", "git_patch"];
/// In a row that holds its task too, these are the reference.
const AMBIGUOUS_PATCH_FIELDS: [&str; 2] = ["fix_patch", "patch"];
const TASK_FIELDS: [&str; 4] = ["base_commit", "base", "test_patch", "test_result"];
const VERDICT_FIELDS: [&str; 3] = ["resolved", "report.resolved", "reward"];

/// The file in which each harness's folder has all its predictions.
const PREDICTION_FILES: [&str; 8] = [
    "output.jsonl",
    "all_preds.jsonl",
    "all_preds.json",
    "preds.json",
    "preds.jsonl",
    "predictions.jsonl",
    "merged_loc_outputs_mrr.jsonl",
    "loc_outputs.jsonl",
];
/// The file in which a folder for one task has its prediction. `ID` stands for the task.
const TASK_FILES: [&str; 6] = ["ID.pred", "patch.diff", "ID.patch", "ID.diff", "model.patch", "solution.patch"];
/// The file in which a harness's folder has its verdicts.
const VERDICT_FILES: [&str; 3] = ["results/results.json", "report.json", "eval_results.json"];

/// SWE-bench's harness writes `logs/run_evaluation/RUN/MODEL/ID/patch.diff`.
const DEEPEST: usize = 4;

/// One part of a run, or one for each agent of a Harbor job. `run` has its name and path.
pub fn read(run: Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Run>> {
    let (path, warned) = (run.path().to_owned(), warnings.len());
    let mut builder = RunBuilder { run, dataset, warnings };
    if !path.is_dir() {
        let outcome = builder.add_rows(&path);
        if builder.add_logs_if_empty(warned) {
            return Ok(vec![builder.run]);
        }
        outcome?;
    } else if !builder.add_top_files(&path)? {
        let mut of_trials = Vec::new();
        let jobs = harbor_job::read(&path, &builder.run, dataset, &mut of_trials)?;
        // Another harness's folder may have a config.json too, and is no broken trial.
        if !jobs.is_empty() || !builder.add_task_folders(&path)? {
            builder.warnings.append(&mut of_trials);
        }
        if !jobs.is_empty() {
            return Ok(jobs);
        }
        if !builder.add_logs_if_empty(warned) && builder.is_empty() && builder.warnings.len() == warned {
            builder.add_shards(&path)?;
        }
    }
    if builder.is_empty() {
        let example = warnings.drain(warned..).next().map(|first| format!(" ({first})")).unwrap_or_default();
        let advice =
            "Give rows with instance_id and model_patch, a harness's folder, a folder of ID.patch files, or logs.";
        return Err(Error::dataset(path.display(), format!("holds no prediction{example}"), advice));
    }
    if let Some(report) = VERDICT_FILES.iter().map(|name| path.join(name)).find(|file| file.is_file()) {
        builder.run.own_reports = vec![report];
    }
    Ok(vec![builder.run])
}

struct RunBuilder<'r> {
    run: Run,
    dataset: &'r Dataset,
    warnings: &'r mut Vec<String>,
}

impl RunBuilder<'_> {
    fn is_empty(&self) -> bool {
        self.run.trials.is_empty() && self.run.doubts.unknown_ids.is_empty()
    }

    /// Reads the path as logs if it has given no prediction. What was then wrong with it as predictions is taken back.
    fn add_logs_if_empty(&mut self, warned: usize) -> bool {
        let mut of_logs = Vec::new();
        let has_logs =
            self.is_empty() && traces::read_as_run(&mut self.run, self.dataset, &mut of_logs).unwrap_or(false);
        if has_logs {
            self.warnings.splice(warned.., of_logs);
        }
        has_logs
    }

    /// Reads `ID.patch` files, or a harness's file of predictions. Gives whether the folder has either.
    fn add_top_files(&mut self, folder: &Path) -> Result<bool> {
        let files = children(folder)?;
        let patches: Vec<_> = files.iter().filter(|file| has_extension(file, &["patch", "diff"])).collect();
        if !patches.is_empty() && !files.iter().any(|child| harbor_job::is_harbors(child)) {
            for file in patches {
                self.add_patch(file, name_of(&file.with_extension("")))?;
            }
            return Ok(true);
        }
        let rows = PREDICTION_FILES.iter().map(|name| folder.join(name)).find(|file| file.is_file());
        rows.map_or(Ok(false), |file| self.add_rows(&file).map(|()| true))
    }

    /// Reads a folder for each task, with its patch in it or further down. Gives whether there are any.
    fn add_task_folders(&mut self, root: &Path) -> Result<bool> {
        let all = files_below(root, DEEPEST)?;
        // The nearest folder that names a task, or else the file's own.
        let folder_of = |file: &Path| -> PathBuf {
            let mut folders = file.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
            let named = folders.find(|folder| self.dataset.find(&name_of(folder)).is_some());
            named.or(file.parent()).unwrap_or(file).to_owned()
        };
        let called = |name: &str| -> Vec<(&PathBuf, PathBuf)> {
            let placed = all.iter().map(|file| (file, folder_of(file)));
            placed.filter(|(file, folder)| name_of(file) == name.replace("ID", &name_of(folder))).collect()
        };
        let Some(files) = TASK_FILES.into_iter().map(called).find(|it| !it.is_empty()) else { return Ok(false) };
        let known = files.iter().filter(|(_, folder)| self.dataset.find(&name_of(folder)).is_some());
        let layout = |(file, folder): &(&PathBuf, PathBuf)| {
            Some(folder.parent()?.join("ID").join(file.parent()?.strip_prefix(folder).ok()?))
        };
        let layouts: BTreeSet<_> = known.filter_map(layout).collect();
        if let [one, other, ..] = layouts.iter().collect::<Vec<_>>()[..] {
            let cause = format!("holds several runs, such as {} and {}", one.display(), other.display());
            return Err(Error::dataset(root.display(), cause, "Give a folder that holds one of them alone."));
        }
        if files.iter().any(|(file, _)| file.with_file_name("report.json").is_file()) {
            self.run.own_reports.push(root.to_owned());
        }
        for (file, folder) in files {
            if has_extension(file, &["pred"]) {
                self.add_part(file);
            } else {
                self.add_patch(file, name_of(&folder))?;
            }
        }
        Ok(true)
    }

    /// Reads files of rows that share the tasks out. Files that answer the same task are several runs.
    fn add_shards(&mut self, folder: &Path) -> Result<()> {
        for file in shards::find(folder, self.warnings)? {
            let run = Run { paths: vec![file.clone()], ..Run::default() };
            let mut shard = RunBuilder { run, dataset: self.dataset, warnings: self.warnings };
            shard.add_part(&file);
            let part = shard.run;
            if let Some(&task) = part.trials.keys().find(|task| self.run.trials.contains_key(task)) {
                let cause = format!("holds several runs, as two files answer {}", self.dataset.tasks[task].id);
                return Err(Error::dataset(folder.display(), cause, "Give each file as a run."));
            }
            self.run.absorb(part, self.dataset, self.warnings);
        }
        Ok(())
    }

    fn add_patch(&mut self, file: &Path, id: String) -> Result<()> {
        let patch = read_inside(file.parent().unwrap_or(file), &name_of(file));
        let Ok(Some(patch)) = patch.map_err(|fault| self.warnings.push(fault.to_string())) else { return Ok(()) };
        self.run.digest.add(&id);
        self.run.digest.add(&patch);
        self.run.has_content = true;
        let trial = Trial { answer: Some(Answer::Patch(self.dataset.spool.put(patch)?)), ..Trial::default() };
        self.put(&file.display().to_string(), id, trial);
        Ok(())
    }

    /// One of several files of rows, whose fault stops no other.
    fn add_part(&mut self, file: &Path) {
        let earlier = self.run.digest.hex();
        let outcome = self.add_rows(file);
        self.run.digest.add(earlier);
        self.warnings.extend(outcome.err().map(|fault| fault.to_string()));
    }

    fn add_rows(&mut self, path: &Path) -> Result<()> {
        let file = RecordFile::open(path)?;
        self.run.digest = file.digest.clone();
        file.for_each(&mut |record| {
            let row = record.fields.as_ref().map_err(String::as_str);
            let row = row.and_then(|it| Ok((it, record.task_id().ok_or("has no instance_id")?, content(it)?)));
            match row {
                Ok((fields, id, content)) => self.add_row(&record.place, fields, id, content)?,
                Err(cause) => self.warnings.push(format!("{}: {cause}, so this row is left out", record.place)),
            }
            Ok(())
        })
    }

    fn add_row(&mut self, place: &str, fields: &Fields, id: String, content: Content<'_>) -> Result<()> {
        let has_no_patch = matches!(content, Content::Log);
        self.run.has_content |= !matches!(content, Content::Nothing | Content::Log);
        let spool = &self.dataset.spool;
        let answer = match content {
            Content::Nothing | Content::Log => Answer::Patch(spool.put("")?),
            Content::Patch(patch) => Answer::Patch(spool.put(patch)?),
            Content::Ranking(ranking) => {
                self.run.is_ranked = true;
                self.run.ranks_classes |= ranking.ranks_classes();
                self.run.ranks_functions |= ranking.ranks_functions();
                Answer::Ranking(spool.put(ranking.to_bytes())?)
            }
        };
        let resolved = self.run.doubts.verdict(place, fields, &VERDICT_FIELDS);
        let log = log_in_row(fields).map(|trajectory| Log::keep(&trajectory, spool)).transpose()?;
        if log.is_none() && has_no_patch {
            self.warnings
                .push(format!("{place}: has no model_patch, and no log in a format that is read, so it is left out"));
            return Ok(());
        }
        let answer = if has_no_patch { Answer::OfLog } else { answer };
        self.run.has_content |= log.is_some();
        let (attempt, tested) = (word(fields, "n_attempt"), Tested::of(fields, place, &mut self.run.doubts));
        self.put(place, id, Trial { attempt, answer: Some(answer), resolved, log, tested, ..Trial::default() });
        Ok(())
    }

    fn put(&mut self, place: &str, id: String, trial: Trial) {
        match self.dataset.find(&id) {
            Some(task) => self.warnings.extend(self.run.put(task, trial, place, &id)),
            None => self.run.doubts.unknown_ids.push(id),
        }
    }
}

enum Content<'f> {
    Patch(&'f str),
    Ranking(Ranking),
    /// The agent gave no patch, not even an empty one.
    Nothing,
    /// The row has only a log.
    Log,
}

fn content(fields: &Fields) -> Result<Content<'_>, &'static str> {
    let holds_task = TASK_FIELDS.iter().any(|name| fields.contains_key(*name));
    let ambiguous: &[&str] = if holds_task { &[] } else { &AMBIGUOUS_PATCH_FIELDS };
    let mut names = PATCH_FIELDS.iter().chain(ambiguous);
    match names.find_map(|name| field(fields, name)) {
        Some(Value::String(patch)) => Ok(Content::Patch(patch)),
        Some(Value::Null) => Ok(Content::Nothing),
        Some(_) => Err("has a patch that is no text"),
        // An OpenHands run that failed has a result without a patch.
        None if fields.contains_key("test_result") => Ok(Content::Nothing),
        None if holds_log(fields) => Ok(Content::Log),
        None => Ranking::of(fields)?.map(Content::Ranking).ok_or("has no model_patch and no ranking"),
    }
}
