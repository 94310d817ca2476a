//! Chooses some of a dataset's tasks by id, repository or language.

use std::collections::BTreeMap;
use std::path::PathBuf;

use globset::{GlobBuilder, GlobSet};

use super::start::{Start, written_change};
use crate::base::{Error, Result, Role, Setting};
use crate::evaluation::dataset::{Dataset, Repositories, Solution, Task};
use crate::syntax::language::{Language, role_of};

// Where the tasks' repositories are, and which tasks are wanted. A task must fit some entry of each list that is not
// empty.
#[derive(Clone, Debug, Default, clap::Args, serde::Deserialize)]
#[serde(default)]
pub struct TaskChoice {
    /// A folder of clones (owner/name, owner__name or name), or a template such as mirrors/{owner}+{name}
    #[arg(long, value_name = "WHERE", requires = "tasks")]
    pub repos: Option<PathBuf>,

    /// Clone what --repos lacks, from a template such as https://github.com/{owner}/{name}.git
    #[arg(long, value_name = "URL", requires = "repos")]
    clone_from: Option<String>,

    /// Take only the tasks with these ids, separated by commas. Globs such as 'kafka_*' work
    #[arg(long, value_name = "IDS", value_delimiter = ',', requires = "tasks")]
    only_id: Vec<String>,

    /// Take only the tasks in these repositories, as owner/name or name
    #[arg(long, value_name = "REPOS", value_delimiter = ',', requires = "tasks")]
    only_repo: Vec<String>,

    /// Take only the tasks whose reference is mostly in one of these languages
    #[arg(long, value_name = "LANGUAGES", value_delimiter = ',', requires = "tasks")]
    only_language: Vec<String>,
}

impl TaskChoice {
    pub fn is_narrowing(&self) -> bool {
        [&self.only_id, &self.only_repo, &self.only_language].iter().any(|list| !list.is_empty())
    }

    /// Finds the tasks' repositories, and clones those that are missing. `None` if no place for them is named.
    pub fn clones<'t>(&self, tasks: impl IntoIterator<Item = &'t Task>) -> Option<Repositories> {
        Some(Repositories::find(self.repos.as_ref()?, tasks, self.clone_from.as_deref()))
    }

    pub fn require_clones<'t>(&self, tasks: impl IntoIterator<Item = &'t Task>) -> Result<Repositories> {
        let unnamed = || Error::argument("the tasks", "need their repositories", "Name a folder of clones.");
        self.clones(tasks).ok_or_else(|| unnamed().mended_by(Setting::Clones))
    }

    /// Marks the other tasks as not chosen. Gives a warning for each entry that fits no task, and for tasks whose
    /// language is unknown. It is an error if no task is left.
    pub fn apply(&self, dataset: &mut Dataset) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        let ids = |task: &Task| [&task.id].into_iter().chain(&task.aliases).cloned().collect();
        let repos = |task: &Task| vec![task.repo.clone(), task.repo.rsplit('/').next().unwrap_or_default().to_owned()];
        narrow(&mut dataset.tasks, &self.only_id, ids, &mut warnings)?;
        narrow(&mut dataset.tasks, &self.only_repo, repos, &mut warnings)?;
        if !self.only_language.is_empty() {
            self.require_known_languages()?;
            // No patch tells a range's language, so only a range is worth a clone before it is chosen.
            self.clones(dataset.chosen().filter(|task| matches!(task.solution, Solution::Commit(_))));
            let repositories = self.repos.as_ref().map(|place| Repositories::find(place, dataset.chosen(), None));
            let mut languages = BTreeMap::new();
            for task in dataset.chosen() {
                match language(dataset, repositories.as_ref(), task) {
                    Ok(language) => languages.extend(language.map(|name| (task.id.clone(), name.to_owned()))),
                    Err(fault) => {
                        warnings.push(format!("{}: is not chosen, as its language is unknown: {fault}", task.id))
                    }
                }
            }
            let own = |task: &Task| Vec::from_iter(languages.get(&task.id).cloned());
            narrow(&mut dataset.tasks, &self.only_language, own, &mut warnings)?;
        }
        dataset.require_chosen(&warnings)?;
        Ok(warnings)
    }

    fn require_known_languages(&self) -> Result<()> {
        let known: std::collections::BTreeSet<_> = Language::all().iter().map(|language| language.name).collect();
        let Some(unknown) = self.only_language.iter().find(|name| !known.contains(&*name.to_lowercase())) else {
            return Ok(());
        };
        let advice = format!("Give some of {}.", Vec::from_iter(known).join(", "));
        Err(Error::argument(unknown, "is no language that is parsed", advice))
    }
}

fn narrow(
    tasks: &mut [Task],
    patterns: &[String],
    names: impl Fn(&Task) -> Vec<String>,
    warnings: &mut Vec<String>,
) -> Result<()> {
    if patterns.is_empty() {
        return Ok(());
    }
    let globs = patterns.iter().map(|pattern| GlobBuilder::new(pattern.trim()).case_insensitive(true).build());
    let globs = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
    let globs = globs
        .map_err(|cause| Error::argument("the choice of tasks", cause, "Give names, or globs such as kafka_*."))?;
    let mut is_used = vec![false; patterns.len()];
    for task in tasks.iter_mut().filter(|task| task.is_chosen) {
        let fitting: Vec<_> = names(task).iter().flat_map(|name| globs.matches(name)).collect();
        task.is_chosen = !fitting.is_empty();
        fitting.into_iter().for_each(|pattern| is_used[pattern] = true);
    }
    let idle = patterns.iter().zip(is_used).filter(|(_, is_used)| !is_used);
    warnings.extend(idle.map(|(pattern, _)| format!("`{pattern}` chooses no task")));
    Ok(())
}

/// Of most of the reference's parsed files, tests and docs aside.
fn language(dataset: &Dataset, repositories: Option<&Repositories>, task: &Task) -> Result<Option<&'static str>> {
    let change = written_change(dataset, task)?;
    let files: Vec<_> = match (&task.solution, repositories.filter(|found| found.has(task))) {
        (_, Some(repositories)) => {
            let start = Start::with_change(repositories, task, change)?;
            let applied = start.base.apply(&start.change)?;
            applied.size().1.into_iter().map(|path| (role_of(path, b""), applied.language_of(path))).collect()
        }
        (Solution::Patch(patch) | Solution::Removal(patch), _) => {
            // A header's own text would tell whether it is C or C++. The patch is what is at hand.
            let (patch, paths) = (dataset.spool.get(*patch)?, change.written_size().unwrap_or_default().1);
            let patch = String::from_utf8_lossy(&patch);
            paths.into_iter().map(|path| (role_of(path, b""), Language::of_file(path, &patch))).collect()
        }
        _ => {
            return Err(Error::repository("a range", "needs its repository", "Name a folder of clones.")
                .mended_by(Setting::Clones));
        }
    };
    let mut counts = BTreeMap::new();
    for language in files.into_iter().filter(|(role, _)| Role::COUNTED.contains(role)).filter_map(|(_, it)| it) {
        *counts.entry(language.name).or_insert(0) += 1;
    }
    Ok(counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(name, _)| name))
}
