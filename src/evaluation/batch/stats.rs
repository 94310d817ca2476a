//! How hard a dataset's tasks are.

use std::collections::BTreeSet;

use super::each_task::{Progress, each_task, guarded};
use super::locate::locate_task;
use super::start::{Start, written_change};
use crate::analysis::footprint::{Edit, Footprint, TouchedDefinition};
use crate::analysis::locate::{LocateOptions, without_preamble};
use crate::analysis::repository_size::LineCounter;
use crate::analysis::task::Change;
use crate::base::private_paths::shortened;
use crate::base::{Error, ErrorKind, Result, Role, Setting, file_name};
use crate::evaluation::dataset::{Dataset, Repositories, Task};
use crate::evaluation::model::{DatasetStats, Difficulty, Measures, TaskStats, mean, median};
use crate::syntax::language::role_of;

pub fn stats(
    name: String,
    dataset: &Dataset,
    repositories: Option<&Repositories>,
    locating: &LocateOptions,
    progress: Progress<'_>,
) -> Result<DatasetStats> {
    let mut warnings = dataset.warnings.clone();
    warnings.extend(repositories.into_iter().flat_map(|found| found.warnings.clone()));
    let counter = LineCounter::new(locating.cache.clone());
    let surveyor = Surveyor { dataset, repositories, locating: locating.clone().top(usize::MAX), counter };
    let measure = |task: &Task| {
        let mut measures = Measures::default();
        let outcome = guarded(task, || surveyor.measure(task, &mut measures));
        (measures, outcome)
    };
    let mut by_task = Vec::new();
    each_task(&dataset.tasks, progress, measure, |task, (measures, outcome)| {
        let warning = outcome.unwrap_or_else(|fault| Some(fault.to_string()));
        warnings.extend(warning.map(|warning| format!("{}: {warning}", task.id)));
        by_task.push(TaskStats { instance_id: task.id.clone(), repo: shortened(&task.repo), measures });
        Ok(())
    })?;
    let difficulty = Difficulty::of(by_task.iter());
    if difficulty.mean.lines.is_none() {
        let advice = warnings.last().cloned().unwrap_or_default();
        return Err(Error::dataset("the dataset", "has no task that can be measured", advice));
    }
    Ok(DatasetStats { name, difficulty, by_task, warnings })
}

struct Surveyor<'s> {
    dataset: &'s Dataset,
    repositories: Option<&'s Repositories>,
    locating: LocateOptions,
    counter: LineCounter,
}

impl Surveyor<'_> {
    /// Fills in what it can before it fails. Gives the warning about the reference, if there is one.
    fn measure(&self, task: &Task, measures: &mut Measures<f64>) -> Result<Option<String>> {
        let spool = &self.dataset.spool;
        let mut change = written_change(self.dataset, task)?;
        if change.written_size().is_some_and(|(_, paths)| paths.is_empty()) {
            return Err(Error::change("the reference", "holds no unified diff", "It is not measured."));
        }
        if let Some(tests) = task.tests {
            change = change.followed_by(Change::patch("the tests", spool.get(tests)?));
        }
        if let Some(omitted) = task.omitted {
            let omitted = Change::patch("the omitted tests", spool.get(omitted)?);
            change = change.followed_by(omitted.only(|path| role_of(path, b"") == Role::Test));
        }
        let statement = task.statement.map(|text| spool.get(text)).transpose()?.unwrap_or_default();
        let statement = String::from_utf8_lossy(&statement);
        let statement = without_preamble(&statement);
        let mut note_size = |(lines, paths): (usize, BTreeSet<&str>)| {
            (measures.lines, measures.files) = (Some(lines as f64), Some(paths.len() as f64));
            measures.file_mention_rate = mention_rate(statement, paths.iter().map(|path| file_name(path)));
        };
        let is_range = change.written_size().map(&mut note_size).is_none();
        let repositories = match self.repositories {
            Some(repositories) if is_range || repositories.has(task) => repositories,
            None if is_range => {
                return Err(Error::repository("a range", "needs its repository", "Name a folder of clones.")
                    .mended_by(Setting::Clones));
            }
            _ => return Ok(None),
        };
        let (reference, warning) = Start::with_change(repositories, task, change)?.reference()?;
        if is_range {
            note_size(reference.change().size());
        }
        let footprint = reference.footprint();
        // What only moved with its file is one thing, at its old id.
        let count =
            |rows: &[TouchedDefinition]| Some(rows.iter().filter(|row| row.moved_from.is_none()).count() as f64);
        let rate = |rows: &[TouchedDefinition]| mention_rate(statement, rows.iter().map(|row| row.name.as_str()));
        (measures.classes, measures.class_mention_rate) = (count(&footprint.classes), rate(&footprint.classes));
        (measures.functions, measures.function_mention_rate) =
            (count(&footprint.functions), rate(&footprint.functions));
        let source = reference.base().require_source()?;
        measures.repo_lines = Some(self.counter.parsed_lines(source)? as f64);
        if !statement.trim().is_empty() {
            let ranks = self.file_ranks(task, repositories, footprint)?;
            measures.file_rank = median(ranks.iter().copied());
            measures.file_recall_at_10 = mean(ranks.iter().map(|&rank| f64::from(rank <= 10.0))).mean;
        }
        // This comes last, as it alone needs the files that are not parsed.
        measures.repo_code_lines = Some(self.counter.code_lines(source)? as f64);
        Ok(warning)
    }

    /// Of the files that a ranking could name. Those that it does not name come after its end, and after the tenth.
    fn file_ranks(&self, task: &Task, repositories: &Repositories, reference: &Footprint) -> Result<Vec<f64>> {
        let ranked = match locate_task(self.dataset, repositories, task, &self.locating) {
            // The text has no word of the code, so nothing is ranked.
            Err(fault) if fault.kind() == ErrorKind::Argument => Vec::new(),
            located => located?.files,
        };
        let neutral = task.neutral_paths(&self.dataset.spool)?;
        let targets = reference.files.iter().filter(|file| file.status != Edit::Added && !neutral.contains(&file.path));
        let rank = |path: &str| ranked.iter().position(|file| file.path == path).unwrap_or(ranked.len().max(10)) + 1;
        Ok(targets.filter(|file| Role::COUNTED.contains(&file.role)).map(|file| rank(&file.path) as f64).collect())
    }
}

/// The share of the distinct names that stand in the text as whole words. `None` without text or names.
fn mention_rate<'n>(text: &str, names: impl Iterator<Item = &'n str>) -> Option<f64> {
    if text.is_empty() {
        return None;
    }
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_mentioned = |name: &str| {
        text.match_indices(name)
            .any(|(at, _)| !text[..at].ends_with(is_word) && !text[at + name.len()..].starts_with(is_word))
    };
    mean(names.collect::<BTreeSet<_>>().into_iter().map(|name| f64::from(is_mentioned(name)))).mean
}
