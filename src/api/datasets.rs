//! Work on all the tasks of a dataset, other than scoring runs.

use std::path::{Path, PathBuf};

use crate::analysis::guide::{Guide, GuideOptions};
use crate::analysis::locate::{LocateOptions, Located};
use crate::base::private_paths::shorten_in;
use crate::base::{Error, Result};
use crate::evaluation::batch::{self, GoldForm, GoldRow, GuidedDataset, LocatedRow, Progress, TaskChoice};
use crate::evaluation::dataset::{Dataset, GuidedCopy, Repositories, Task, name_of, split_name};
use crate::evaluation::model::Stats;

/// Where the repositories of a dataset's tasks are.
#[derive(Clone, Copy)]
pub struct Clones<'c> {
    /// A folder of clones, or a template of their paths.
    pub location: &'c Path,
    /// A template of URLs, from which the missing repositories are cloned.
    pub clone_from: Option<&'c str>,
}

impl Clones<'_> {
    fn find<'t>(self, tasks: impl IntoIterator<Item = &'t Task>) -> Repositories {
        Repositories::find(self.location, tasks, self.clone_from)
    }
}

/// Adds the warnings of the choice to the dataset's own.
fn choose(dataset: &mut Dataset, choice: &TaskChoice, clones: Option<Clones<'_>>) -> Result<Vec<String>> {
    let warnings = choice.apply(dataset, |tasks, may_clone| {
        let clones = clones?;
        Some(Clones { clone_from: clones.clone_from.filter(|_| may_clone), ..clones }.find(tasks.iter().copied()))
    })?;
    dataset.warnings.extend_from_slice(&warnings);
    Ok(warnings)
}

/// A dataset with its repositories.
pub struct Benchmark<'b> {
    path: &'b Path,
    dataset: Dataset,
    repositories: Repositories,
}

impl<'b> Benchmark<'b> {
    /// `warn` hears of the rows that are passed over, and then of the clones that are missing.
    ///
    /// # Errors
    ///
    /// If the dataset has no task, or none of its clones is found.
    pub fn open(path: &'b Path, choice: &TaskChoice, clones: Clones<'_>, warn: impl Fn(&[String])) -> Result<Self> {
        Self::of(path, Dataset::read(path)?, choice, clones, warn)
    }

    /// Like [`Self::open`], for work that needs no references.
    pub fn open_texts(
        path: &'b Path,
        choice: &TaskChoice,
        clones: Clones<'_>,
        warn: impl Fn(&[String]),
    ) -> Result<Self> {
        Self::of(path, Dataset::read_texts(path)?, choice, clones, warn)
    }

    fn of(
        path: &'b Path,
        mut dataset: Dataset,
        choice: &TaskChoice,
        clones: Clones<'_>,
        warn: impl Fn(&[String]),
    ) -> Result<Self> {
        let warnings = choose(&mut dataset, choice, Some(clones))?;
        dataset.require_chosen(&warnings)?;
        warn(&dataset.warnings);
        let repositories = clones.find(dataset.chosen()).require_some()?;
        warn(&repositories.warnings);
        Ok(Self { path, dataset, repositories })
    }

    /// Hands each task's gold locations to `take`, in the dataset's order.
    pub fn gold_rows<E: From<Error>>(
        &self,
        form: GoldForm,
        progress: Progress<'_>,
        warn: impl Fn(String),
        take: impl FnMut(GoldRow<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        batch::gold_rows((&self.dataset, &self.repositories), form, progress, warn, take)
    }

    /// Copies the dataset into the folder `out`. `text` turns a task's guide into what is appended to its statement.
    pub fn write_guided_copy(
        &self,
        out: &Path,
        options: &GuideOptions,
        text: impl Fn(Guide) -> Result<String> + Sync,
        progress: Progress<'_>,
    ) -> Result<GuidedDataset> {
        let copy = GuidedCopy::plan(self.path, &self.dataset, out)?;
        batch::guide_all((&self.dataset, &self.repositories), &copy, options, text, progress)
    }

    /// Hands each task's ranking to `take`, in the dataset's order.
    pub fn located_rows<E: From<Error>>(
        &self,
        options: &LocateOptions,
        progress: Progress<'_>,
        warn: impl Fn(String),
        take: impl FnMut(LocatedRow) -> Result<(), E>,
    ) -> Result<(), E> {
        batch::located_rows((&self.dataset, &self.repositories), options, progress, warn, take)
    }

    /// Like [`Self::write_guided_copy`], with the places that each task's own text suggests.
    pub fn write_guessed_copy(
        &self,
        out: &Path,
        options: &LocateOptions,
        text: impl Fn(&Located) -> String + Sync,
        progress: Progress<'_>,
    ) -> Result<GuidedDataset> {
        let copy = GuidedCopy::plan(self.path, &self.dataset, out)?;
        batch::guess_all((&self.dataset, &self.repositories), &copy, options, text, progress)
    }
}

/// Tells how hard some datasets are. Without clones, only what their patches show is measured.
///
/// Each argument is a path or `NAME=PATH`. A dataset that cannot be measured is left out, unless none can.
pub fn dataset_stats(
    arguments: &[PathBuf],
    choice: &TaskChoice,
    clones: Option<Clones<'_>>,
    locating: &LocateOptions,
    progress: Progress<'_>,
) -> Result<Stats> {
    // The name gets published, so it has no more of the path than tells it from the others.
    let with_folders = |path: &Path| {
        let parts: Vec<_> = path.iter().collect();
        let mut ends = (1..parts.len()).rev().map(|start| PathBuf::from_iter(&parts[start..]));
        let is_unique = |end: &PathBuf| arguments.iter().filter(|other| other.ends_with(end)).count() == 1;
        ends.find(is_unique).unwrap_or(path.to_owned()).display().to_string()
    };
    let measure = |argument: &PathBuf| {
        let (name, path) = split_name(argument);
        let is_taken = arguments.iter().any(|other| other != argument && name_of(other) == name_of(path));
        let name = name.map_or_else(|| if is_taken { with_folders(path) } else { name_of(path) }, str::to_owned);
        let mut dataset = Dataset::read(path)?;
        let warnings = choose(&mut dataset, choice, clones)?;
        dataset.require_chosen(&warnings)?;
        let repositories = clones.map(|clones| clones.find(dataset.chosen()));
        batch::stats(name, &dataset, repositories.as_ref(), locating, progress)
    };
    let (mut measured, mut faults) = (Vec::new(), Vec::new());
    for argument in arguments {
        match measure(argument) {
            Ok(dataset) => measured.push(dataset),
            Err(fault) => faults.push((argument, fault)),
        }
    }
    if let Some((_, first)) = faults.first().filter(|_| measured.is_empty()) {
        return Err(first.clone());
    }
    let mut stats = Stats::of(measured);
    stats
        .warnings
        .extend(faults.iter().map(|(argument, fault)| format!("{} is left out: {fault}", argument.display())));
    let of_datasets = stats.datasets.iter_mut().flat_map(|dataset| &mut dataset.warnings);
    stats.warnings.iter_mut().chain(of_datasets).for_each(shorten_in);
    Ok(stats)
}
