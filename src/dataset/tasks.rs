//! A benchmark's tasks: SWE-bench and its offspring, Multi-SWE-bench, ranges, and Harbor folders.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::records::{Fields, Record, RecordFile, field, word};
use super::{Spool, Text, harbor_tasks};
use crate::model::{Error, Result};

pub struct Task {
    pub id: String,
    /// Such as `owner/name`.
    pub repo: String,
    /// A revision, or [`Task::AS_IT_STANDS`].
    pub base: String,
    pub solution: Solution,
    /// Present where the dataset has split the tests off the solution.
    pub tests: Option<Text>,
    pub statement: Option<Text>,

    /// Of a Harbor task.
    pub folder: Option<PathBuf>,
    /// What else predictions may call it.
    pub aliases: Vec<String>,
}

pub enum Solution {
    Patch(Text),
    /// The range from the base to this commit.
    Commit(String),
}

impl Task {
    /// The base of a task that starts from a folder's files, and from no revision.
    pub const AS_IT_STANDS: &str = ".";

    /// Whether its id and its text settle what its files hold.
    pub fn is_pinned(&self) -> bool {
        let is_id = |name: &str| name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_id(&self.base) && !matches!(&self.solution, Solution::Commit(head) if !is_id(head))
    }
}

pub struct Dataset {
    /// In the order of the file.
    pub tasks: Vec<Task>,
    pub spool: Spool,
    pub sha256: String,
    /// The rows that were passed over.
    pub warnings: Vec<String>,
    by_name: FxHashMap<String, usize>,
}

impl Dataset {
    pub fn read(path: &Path) -> Result<Self> {
        let (tasks, warnings, by_name) = Default::default();
        let mut dataset = Self { tasks, spool: Spool::new()?, sha256: String::new(), warnings, by_name };
        dataset.sha256 =
            if path.is_dir() { harbor_tasks::read(path, &mut dataset)? } else { dataset.read_file(path)? };
        if dataset.tasks.is_empty() {
            let example = dataset.warnings.first().map(|first| format!(" ({first})")).unwrap_or_default();
            let advice = "Give rows with instance_id, repo, base_commit and patch, or a folder of Harbor tasks.";
            return Err(Error::new(path.display(), format!("holds no task{example}"), advice));
        }
        for (index, task) in dataset.tasks.iter().enumerate() {
            task.aliases.iter().for_each(|alias| _ = dataset.by_name.entry(alias.clone()).or_insert(index));
        }
        Ok(dataset)
    }

    /// The index of the task with this id or alias.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub(super) fn add(&mut self, place: &str, task: Result<Task, String>) {
        match task.map(|task| (*self.by_name.entry(task.id.clone()).or_insert(self.tasks.len()), task)) {
            Err(cause) => self.warnings.push(format!("{place}: {cause}, so this task is left out")),
            Ok((index, task)) if index == self.tasks.len() => self.tasks.push(task),
            Ok((index, task)) => {
                self.warnings.push(format!("{place}: repeats the task {}; the last one stands", task.id));
                self.tasks[index] = task;
            }
        }
    }

    fn read_file(&mut self, path: &Path) -> Result<String> {
        let file = RecordFile::open(path)?;
        file.for_each(&mut |record| {
            if record.fields.as_ref().is_ok_and(is_swe_smith) {
                let cause = "is SWE-smith, whose patches add the bug and whose tasks name no base commit";
                return Err(Error::new(
                    &record.place,
                    cause,
                    "Give each task its broken commit and the reversed patch.",
                ));
            }
            let task = self.task(&record)?;
            self.add(&record.place, task);
            Ok(())
        })?;
        Ok(file.digest.hex())
    }

    /// The inner error is the row's fault.
    fn task(&self, record: &Record) -> Result<Result<Task, String>> {
        let fields = match &record.fields {
            Ok(fields) => fields,
            Err(cause) => return Ok(Err(cause.clone())),
        };
        let text = |name| field(fields, name)?.as_str();
        let keep = |text: Option<&str>| text.map(|text| self.spool.put(text)).transpose();
        let patch = ["patch", "fix_patch"].into_iter().filter_map(text).find(|patch| !patch.trim().is_empty());
        let solution = keep(patch)?.map(Solution::Patch).or(word(fields, "merge_commit").map(Solution::Commit));
        let tests = keep(patch.and(fields.get("test_patch")).map(|tests| tests.as_str().unwrap_or_default()))?;
        let statement = keep(statement(fields).as_deref())?;
        let owner = word(fields, "org").map(|owner| owner + "/").unwrap_or_default();
        let alias = word(fields, "number").zip(word(fields, "repo"));
        let alias = alias.map(|(number, name)| format!("{}{name}-{number}", owner.replace('/', "__")));
        let task = || {
            Ok(Task {
                id: record.task_id().ok_or("has no instance_id")?,
                repo: word(fields, "repo")
                    .map(|repo| if repo.contains('/') { repo } else { owner + &repo })
                    .ok_or("has no repo")?,
                base: word(fields, "base_commit").or(word(fields, "base.sha")).ok_or("has no base_commit")?,
                solution: solution.ok_or("has no patch and no merge_commit")?,
                tests,
                statement,
                folder: None,
                aliases: word(fields, "instance_id").into_iter().chain(alias).collect(),
            })
        };
        Ok(task())
    }
}

/// Multi-SWE-bench gives agents the issues that its pull request resolved.
fn statement(fields: &Fields) -> Option<String> {
    if let Some(statement) = fields.get("problem_statement") {
        return statement.as_str().map(str::to_owned);
    }
    let issues = fields.get("resolved_issues")?.as_array()?;
    let parts: Vec<_> =
        issues.iter().flat_map(|issue| [&issue["title"], &issue["body"]]).filter_map(|it| it.as_str()).collect();
    Some(parts.join("\n"))
}

fn is_swe_smith(fields: &Fields) -> bool {
    let is_named = |name| word(fields, name).is_some_and(|text| text.contains("swesmith"));
    let has_no_base = word(fields, "base_commit").is_none() && fields.contains_key("patch");
    is_named("repo") || is_named("image_name") || has_no_base && fields.contains_key("image_name")
}
