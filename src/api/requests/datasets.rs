//! Work on whole datasets: scoring runs, and telling how hard the tasks are.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use crate::analysis::locate::{LocateMethod, LocateOptions};
use crate::api::settings::{FoundSettings, SETTINGS_FILE, SettingsFile};
use crate::base::Result;
use crate::base::private_paths::shorten_in;
use crate::evaluation::batch::{self, Evaluation, Progress, Results, TaskChoice};
use crate::evaluation::dataset::{Dataset, Repositories, name_of, split_name};
use crate::evaluation::model::Stats;

/// Hears of long work while it goes on.
#[derive(Clone, Copy)]
pub struct Listener<'l> {
    pub progress: Progress<'l>,
    pub warn: &'l (dyn Fn(&[String]) + Sync),
}

/// Reads a dataset all of whose chosen tasks need their clones, and warns of what is amiss.
pub(super) fn open_tasks(
    read: fn(&Path) -> Result<Dataset>,
    path: &Option<PathBuf>,
    choice: &TaskChoice,
    listener: Listener<'_>,
) -> Result<(Dataset, Repositories)> {
    let dataset = chosen(read(path.as_deref().unwrap_or(Path::new("")))?, choice)?;
    (listener.warn)(&dataset.warnings);
    let repositories = choice.require_clones(dataset.chosen())?.require_some()?;
    (listener.warn)(&repositories.warnings);
    Ok((dataset, repositories))
}

fn chosen(mut dataset: Dataset, choice: &TaskChoice) -> Result<Dataset> {
    let warnings = choice.apply(&mut dataset)?;
    dataset.warnings.extend(warnings);
    Ok(dataset)
}

#[derive(Args, Deserialize)]
pub struct EvalRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub job: Evaluation,

    #[command(flatten)]
    #[serde(flatten)]
    file: SettingsFile,
}

impl EvalRequest {
    /// The results have yet to be published.
    pub fn run(mut self, cache: Option<PathBuf>, listener: Listener<'_>) -> Result<Results> {
        let found = self.file.find(FoundSettings::here)?;
        self.job.settings.score = self.file.under(&self.job.settings.score, &found)?;
        (self.job.cache, self.job.found_settings) = (cache, found.text.map(|_| SETTINGS_FILE.into()));
        batch::evaluate(&self.job, listener.progress, listener.warn)
    }
}

#[derive(Args, Deserialize)]
pub struct StatsRequest {
    /// A dataset: JSON Lines, JSON, CSV, Parquet, a folder of such files, or Harbor tasks. Repeat it to set several
    /// side by side, and write NAME=PATH to name one
    #[arg(long, value_name = "PATH", required = true)]
    tasks: Vec<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    choice: TaskChoice,

    /// How to rank the files from each task's text
    #[arg(long, value_enum, default_value_t)]
    method: LocateMethod,
}

impl StatsRequest {
    /// Without clones, only what the patches show is measured. A dataset that cannot be measured is left out, unless
    /// none can.
    pub fn run(&self, cache: Option<PathBuf>, progress: Progress<'_>) -> Result<Stats> {
        let locating = LocateOptions::default().method(self.method).cache(cache);
        let measure = |argument: &PathBuf| {
            let (name, path) = split_name(argument);
            let (name, dataset) = (name.map_or_else(|| self.name_of(path), str::to_owned), Dataset::read(path)?);
            let dataset = chosen(dataset, &self.choice)?;
            batch::stats(name, &dataset, self.choice.clones(dataset.chosen()).as_ref(), &locating, progress)
        };
        let (mut measured, mut faults) = (Vec::new(), Vec::new());
        for argument in &self.tasks {
            match measure(argument) {
                Ok(dataset) => measured.push(dataset),
                Err(fault) => faults.push((argument, fault)),
            }
        }
        if let (Some((_, first)), true) = (faults.first(), measured.is_empty()) {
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

    /// The name gets published, so it has no more of the path than tells it from the others.
    fn name_of(&self, path: &Path) -> String {
        if self.tasks.iter().all(|other| other == path || name_of(other) != name_of(path)) {
            return name_of(path);
        }
        let parts: Vec<_> = path.iter().collect();
        let mut ends = (1..parts.len()).rev().map(|start| PathBuf::from_iter(&parts[start..]));
        let is_unique = |end: &PathBuf| self.tasks.iter().filter(|other| other.ends_with(end)).count() == 1;
        ends.find(is_unique).unwrap_or(path.to_owned()).display().to_string()
    }
}
