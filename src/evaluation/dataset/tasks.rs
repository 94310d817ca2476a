//! A benchmark's tasks: SWE-bench and its offspring, Multi-SWE-bench, FeatureBench, ranges, and Harbor folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::records::{Fields, Record, RecordFile, field, word};
use super::test_counts::{Totals, totals};
use super::{Spool, Text};
use crate::base::{Error, Result};
use crate::tree::patch::{self, Operation};

/// What agents are given, in this order. Only SWE-bench Pro has the last two.
const STATEMENT_FIELDS: [&str; 3] = ["problem_statement", "requirements", "interface"];

pub struct Task {
    pub id: String,
    /// Such as `owner/name`.
    pub repo: String,
    /// A revision, or [`Task::AS_IT_STANDS`].
    pub base: String,
    pub solution: Solution,
    /// Present where the dataset has split the tests off the solution.
    pub tests: Option<Text>,
    /// The rest of the real change, which is no part of the task.
    pub omitted: Option<Text>,
    /// The part of `tests` that only supports them, and may lie among the sources.
    pub helpers: Option<Text>,
    pub statement: Option<Text>,
    /// The lengths of its row's lists of tests.
    pub(super) test_totals: Totals,
    /// Of a Harbor task.
    pub folder: Option<PathBuf>,
    /// What else predictions may call it.
    pub aliases: Vec<String>,
    /// One that the user did not choose is still known by its id, so that its predictions are passed over in silence.
    pub is_chosen: bool,
}

pub enum Solution {
    Patch(Text),
    /// A patch that takes the feature out of the base commit. The task starts from its result, and is to undo it.
    Removal(Text),
    /// The range from the base to this commit.
    Commit(String),
    /// The dataset gives none. Only [`Dataset::read_texts`] takes such a task.
    Unknown,
}

impl Task {
    /// The base of a task that starts from a folder's files, and from no revision.
    pub const AS_IT_STANDS: &str = ".";

    /// The files that are neither missed nor extra. One that the solution's patch has too is part of the task.
    pub fn neutral_paths(&self, spool: &Spool) -> Result<BTreeSet<String>> {
        let mut paths = BTreeSet::new();
        for text in [self.omitted, self.helpers].into_iter().flatten() {
            paths.extend(paths_in(&spool.get(text)?));
        }
        match self.solution {
            Solution::Patch(text) if !paths.is_empty() => Ok(&paths - &paths_in(&spool.get(text)?)),
            _ => Ok(paths),
        }
    }

    /// Whether its id and its text settle what its files hold.
    pub fn is_pinned(&self) -> bool {
        let is_id = |name: &str| name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_id(&self.base) && !matches!(&self.solution, Solution::Commit(head) if !is_id(head))
    }
}

pub struct Dataset {
    /// In the order of the file.
    pub tasks: Vec<Task>,
    /// The files of rows, where it is a folder of them.
    pub(super) shards: Vec<PathBuf>,
    pub spool: Spool,
    pub sha256: String,
    /// The rows that were passed over.
    pub warnings: Vec<String>,
    by_name: FxHashMap<String, usize>,
    needs_solutions: bool,
}

impl Dataset {
    pub(super) fn empty(needs_solutions: bool) -> Result<Self> {
        let (tasks, shards, sha256, warnings, by_name) = Default::default();
        Ok(Self { tasks, shards, spool: Spool::new()?, sha256, warnings, by_name, needs_solutions })
    }

    /// What stands in for the solution of a task that has none, if such a task is taken.
    pub(super) fn without_solution(&self) -> Option<Solution> {
        (!self.needs_solutions).then_some(Solution::Unknown)
    }

    /// Lets [`Self::find`] take aliases and lower-case names too. An id goes before an alias, so this is called last.
    pub(super) fn learn_aliases(&mut self) {
        for (index, task) in self.tasks.iter().enumerate() {
            task.aliases.iter().for_each(|alias| _ = self.by_name.entry(alias.clone()).or_insert(index));
        }
        for (index, task) in self.tasks.iter().enumerate() {
            for name in task.aliases.iter().chain([&task.id]) {
                self.by_name.entry(name.to_lowercase()).or_insert(index);
            }
        }
    }

    pub fn chosen(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.is_chosen)
    }

    /// # Errors
    ///
    /// If no task is chosen. `warnings` are those of the choice.
    pub fn require_chosen(&self, warnings: &[String]) -> Result<()> {
        let (Some(example), None) = (self.tasks.first(), self.chosen().next()) else { return Ok(()) };
        let cause = format!("leaves no task ({})", warnings.first().map_or("", String::as_str));
        let advice = format!("The dataset has ids such as {}, in repositories such as {}.", example.id, example.repo);
        Err(Error::argument("the choice of tasks", cause, advice))
    }

    /// The index of the task with this id or alias. Ids hold names of repositories, which tools often lower-case.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).or_else(|| self.by_name.get(&name.to_lowercase())).copied()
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

    pub(super) fn read_file(&mut self, path: &Path) -> Result<String> {
        let file = RecordFile::open(path)?;
        file.for_each(&mut |record| {
            if record.fields.as_ref().is_ok_and(is_swe_smith) {
                let cause = "is SWE-smith, whose patches add the bug and whose tasks name no base commit";
                return Err(Error::dataset(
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
        let of_patch = if is_feature_bench(fields) { Solution::Removal } else { Solution::Patch };
        let solution = keep(patch)?.map(of_patch).or(word(fields, "merge_commit").map(Solution::Commit));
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
                solution: solution.or(self.without_solution()).ok_or("has no patch and no merge_commit")?,
                tests,
                omitted: None,
                helpers: None,
                statement,
                test_totals: totals(fields),
                folder: None,
                aliases: word(fields, "instance_id").into_iter().chain(alias).collect(),
                is_chosen: true,
            })
        };
        Ok(task())
    }
}

/// Multi-SWE-bench gives agents the issues that its pull request resolved.
fn statement(fields: &Fields) -> Option<String> {
    if fields.contains_key(STATEMENT_FIELDS[0]) {
        let parts: Vec<_> = STATEMENT_FIELDS.iter().filter_map(|name| fields.get(*name)?.as_str()).collect();
        return (!parts.is_empty()).then(|| parts.join("\n\n"));
    }
    let issues = fields.get("resolved_issues")?.as_array()?;
    let parts: Vec<_> =
        issues.iter().flat_map(|issue| [&issue["title"], &issue["body"]]).filter_map(|it| it.as_str()).collect();
    Some(parts.join("\n"))
}

fn is_feature_bench(fields: &Fields) -> bool {
    let has_level = |id: String| id.rsplit(['.', '-', '_']).next().is_some_and(|end| end == "lv1" || end == "lv2");
    let has_settings =
        word(fields, "repo_settings").is_some() || fields.get("repo_settings").is_some_and(|it| it.is_object());
    has_settings || word(fields, "instance_id").is_some_and(has_level)
}

/// A renamed file has both of its paths.
fn paths_in(patch: &[u8]) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for file in patch::read(patch).commits.into_iter().flatten() {
        if let Operation::Rename { from } = file.operation {
            paths.insert(from);
        }
        paths.insert(file.path);
    }
    paths
}

fn is_swe_smith(fields: &Fields) -> bool {
    let is_named = |name| word(fields, name).is_some_and(|text| text.contains("swesmith"));
    let has_no_base = word(fields, "base_commit").is_none() && fields.contains_key("patch");
    is_named("repo") || is_named("image_name") || has_no_base && fields.contains_key("image_name")
}
