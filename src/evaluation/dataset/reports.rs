//! Reads which tasks were resolved from a harness's summary, or from its folder of reports.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use super::doubts::Doubts;
use super::records::{Fields, RecordFile, as_word, field, task_id, word};
use super::test_counts::Tested;
use super::{Dataset, files_below, has_extension, name_of, read_json_inside, unreadable};
use crate::base::{Error, Result};

/// SWE-bench's harness writes `logs/run_evaluation/RUN/MODEL/ID/report.json`.
const DEEPEST: usize = 5;
/// How the names of a folder's reports end.
const REPORT_FILES: [&str; 3] = ["report.json", "_result.json", "results.json"];
/// What SWE-bench's harness leaves of a task even if it could not test the patch.
const LOG_FILES: [&str; 2] = ["run_instance.log", "patch.diff"];

// A summary's lists of tasks.
const RESOLVED_LISTS: [&str; 3] = ["resolved_ids", "success_ids", "resolved"];
const FAILED_LISTS: [&str; 3] = ["unresolved_ids", "failure_ids", "not_resolved"];
const PENDING_LIST: &str = "pending_ids";
const ERROR_LIST: &str = "error_ids";
/// The verdict in one task's report.
const VERDICT_FIELDS: [&str; 4] = ["resolved", "report.resolved", "valid", "reward"];

/// FeatureBench's `n_attempt`.
pub type Attempt = Option<String>;

#[derive(Default)]
pub struct Verdicts {
    pub by_task: BTreeMap<(String, Attempt), Option<bool>>,
    /// The attempts that have a summary. It lists all that was resolved, so it speaks of every other task too.
    pub complete: BTreeSet<Attempt>,
    /// They come from a folder with a report for each task that was tested.
    pub is_of_logs: bool,
    /// The tasks that the harness could not test for an error.
    pub errors: BTreeSet<(String, Attempt)>,
    /// What each task's own report says of its tests, with the verdict that this goes with.
    pub tests: BTreeMap<(String, Attempt), (Option<bool>, Tested)>,
    pub doubts: Doubts,
    /// Every task that is named.
    named: Vec<String>,
    /// A task on which two reports, or two lists, disagree.
    disputed: Option<String>,
}

impl Verdicts {
    pub fn read(path: &Path, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Self> {
        let mut verdicts = Self::default();
        if path.is_dir() {
            verdicts.add_folder(path, dataset, warnings)?;
        } else {
            verdicts.add_file(path, dataset, warnings)?;
        }
        let refuse = |cause: String, advice: &str| Err(Error::dataset(path.display(), cause, advice));
        if let Some(task) = &verdicts.disputed {
            return refuse(format!("holds reports that disagree on {task}"), "Give the reports of one model.");
        }
        if verdicts.by_task.values().all(Option::is_none) && verdicts.complete.is_empty() {
            let odd = verdicts.doubts.odd_verdicts.first().map(|odd| format!(" ({odd} is not understood)"));
            let advice = "Give a summary with resolved_ids, or a folder with a report.json for each task.";
            return refuse(format!("does not say what was resolved{}", odd.unwrap_or_default()), advice);
        }
        if !verdicts.named.is_empty() && verdicts.named.iter().all(|id| dataset.find(id).is_none()) {
            return refuse("names none of the dataset's tasks".to_owned(), "Give this run's own report.");
        }
        Ok(verdicts)
    }

    /// Joins the verdicts of two parts of a run. Where both have one for a task, the later stands.
    pub fn followed_by(mut self, later: Self) -> Self {
        self.errors.retain(|key| later.by_task.get(key).is_none_or(Option::is_none));
        self.errors.extend(later.errors);
        for (key, verdict) in later.by_task {
            let earlier = self.by_task.entry(key).or_default();
            *earlier = verdict.or(*earlier);
        }
        self.tests.extend(later.tests);
        self.complete.extend(later.complete);
        self.is_of_logs |= later.is_of_logs;
        self.doubts.extend(later.doubts);
        self
    }

    fn add_folder(&mut self, folder: &Path, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<()> {
        self.is_of_logs = true;
        let mut untested = Vec::new();
        for file in files_below(folder, DEEPEST)? {
            let (name, parent) = (name_of(&file), file.parent().unwrap_or(folder));
            if REPORT_FILES.iter().any(|end| name.ends_with(end)) {
                match read_json_inside(parent, &name) {
                    Ok(report) => self.add_report(&report.unwrap_or_default(), &file, dataset),
                    Err(fault) => warnings.push(fault.to_string()),
                }
            } else if LOG_FILES.contains(&name.as_str()) && !parent.join("report.json").exists() {
                untested.push(name_of(parent));
            }
        }
        for task in untested {
            self.named.push(task.clone());
            if let Entry::Vacant(vacant) = self.by_task.entry((task.clone(), None)) {
                vacant.insert(Some(false));
                self.errors.insert((task, None));
            }
        }
        Ok(())
    }

    /// One report, or else a row for each task.
    fn add_file(&mut self, path: &Path, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<()> {
        let real = path.canonicalize().map_err(|cause| unreadable(path, cause))?;
        let fault = match read_json_inside(real.parent().unwrap_or(&real), &name_of(&real)) {
            Ok(report) => {
                self.add_report(&report.unwrap_or_default(), path, dataset);
                return Ok(());
            }
            Err(fault) => fault,
        };
        let mut broken = Vec::new();
        let outcome = RecordFile::open(path)?.for_each(&mut |record| {
            match (&record.fields, record.fields.as_ref().ok().and_then(task_id)) {
                (Ok(row), Some(task)) => self.add_task(task, row, &record.place),
                _ => broken.push(format!("{}: is no task's verdict, so this row is left out", record.place)),
            }
            Ok(())
        });
        if outcome.is_err() || self.by_task.is_empty() && has_extension(path, &["json"]) {
            return Err(fault);
        }
        warnings.append(&mut broken);
        Ok(())
    }

    fn add_report(&mut self, report: &Fields, file: &Path, dataset: &Dataset) {
        let place = file.display().to_string();
        if self.add_summary(report, None, &place) {
            return;
        }
        if has_verdict(report) {
            // A report that names no task is of the one that its file or its folder names.
            let of_file = name_of(file).strip_suffix("_result.json").map(str::to_owned);
            let task = task_id(report).or(of_file).unwrap_or_else(|| name_of(file.parent().unwrap_or(file)));
            return self.add_task(task, report, &place);
        }
        let is_all_verdicts = report.values().all(Value::is_boolean);
        for (key, value) in report {
            match (value, key.strip_prefix("attempt_")) {
                (Value::Object(summary), Some(number)) => _ = self.add_summary(summary, Some(number.into()), &place),
                (Value::Object(inner), None) if has_verdict(inner) => {
                    self.add_task(key.clone(), inner, &place);
                }
                _ if is_all_verdicts || dataset.find(key).is_some() => {
                    let verdict = self.doubts.truth(&place, value);
                    self.add_verdict(key.clone(), None, verdict);
                }
                _ => {}
            }
        }
    }

    /// Gives whether it is a summary.
    fn add_summary(&mut self, summary: &Fields, attempt: Attempt, place: &str) -> bool {
        let list = |name: &str| summary.get(name)?.as_array();
        let ids = |name: &str| list(name).into_iter().flatten().filter_map(listed_task);
        let Some(resolved) = RESOLVED_LISTS.into_iter().find(|name| list(name).is_some()) else { return false };
        let odd = list(resolved).into_iter().flatten().filter(|entry| listed_task(entry).is_none());
        let odd: Vec<_> = odd.map(|entry| format!("{:.40} in {place}", entry.to_string())).collect();
        // A list that was not read whole says nothing of the tasks that it seems to lack.
        if odd.is_empty() {
            self.complete.insert(attempt.clone());
        }
        self.doubts.odd_verdicts.extend(odd);
        for task in ids(resolved) {
            self.add_verdict(task, attempt.clone(), Some(true));
        }
        for task in FAILED_LISTS.into_iter().flat_map(ids) {
            self.add_verdict(task, attempt.clone(), Some(false));
        }
        self.errors.extend(ids(ERROR_LIST).map(|task| (task, attempt.clone())));
        for task in ids(PENDING_LIST) {
            self.by_task.entry((task, attempt.clone())).or_default();
        }
        self.named.extend(summary.keys().flat_map(|name| ids(name)));
        true
    }

    fn add_task(&mut self, task: String, report: &Fields, place: &str) {
        let verdict = self.doubts.verdict(place, report, &VERDICT_FIELDS);
        let (attempt, tested) = (word(report, "n_attempt"), Tested::of(report, place, &mut self.doubts));
        if tested != Tested::default() {
            self.tests.insert((task.clone(), attempt.clone()), (verdict, tested));
        }
        self.add_verdict(task, attempt, verdict);
    }

    fn add_verdict(&mut self, task: String, attempt: Attempt, verdict: Option<bool>) {
        let earlier = self.by_task.entry((task.clone(), attempt)).or_default();
        if earlier.is_some() && verdict.is_some() && *earlier != verdict {
            self.disputed = Some(task.clone());
        }
        *earlier = verdict.or(*earlier);
        self.named.push(task);
    }
}

fn has_verdict(report: &Fields) -> bool {
    VERDICT_FIELDS.iter().any(|name| field(report, name).is_some())
}

/// A list holds ids, but FeatureBench's holds paths such as `run_outputs/ID/attempt-1/infer.log`.
fn listed_task(entry: &Value) -> Option<String> {
    let text = as_word(entry)?;
    let of_path = text.rsplit(['/', '\\']).skip_while(|part| !part.starts_with("attempt-")).nth(1);
    Some(of_path.unwrap_or(&text).to_owned())
}
