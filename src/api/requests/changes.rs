//! What one change touches, and what it leaves out.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use super::Start;
use super::datasets::{Listener, open_tasks};
use crate::analysis::footprint::Footprint;
use crate::analysis::omissions::Omissions;
use crate::api::{AppliedChange, ChangeArgument, Error, Repository, Result};
use crate::evaluation::batch::{GoldForm, GoldRow, TASKS_HELP, TaskChoice, gold_rows};
use crate::evaluation::dataset::Dataset;

#[derive(Args, Default, Deserialize)]
#[serde(default)]
pub struct OracleRequest {
    /// A patch file, `-` for standard input, or a git range BASE..HEAD
    #[arg(required_unless_present = "tasks")]
    change: Option<ChangeArgument>,

    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    #[arg(long, value_name = "PATH", help = TASKS_HELP, conflicts_with_all = ["change", "repo", "base"])]
    pub tasks: Option<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    pub choice: TaskChoice,

    /// The form of a dataset's rows
    #[arg(long, value_enum, default_value_t, conflicts_with = "change")]
    format: GoldForm,
}

impl OracleRequest {
    pub fn run(&self, repository: &Repository) -> Result<(AppliedChange, Footprint)> {
        let change = self.start.apply(repository, self.change.as_ref())?;
        change.require_some()?;
        let footprint = change.footprint();
        Ok((change, footprint))
    }

    /// Hands each task's gold locations to `take`, in the dataset's order.
    pub fn run_on_tasks<E: From<Error>>(
        &self,
        listener: Listener<'_>,
        take: impl FnMut(GoldRow<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (dataset, clones) = open_tasks(Dataset::read, &self.tasks, &self.choice, listener)?;
        gold_rows((&dataset, &clones), self.format, listener.progress, |it| (listener.warn)(&[it]), take)
    }
}

#[derive(Args, Deserialize)]
pub struct OmissionsRequest {
    /// A patch file, `-` for standard input, or a git range BASE..HEAD [default: the working tree, untracked files
    /// included]
    change: Option<ChangeArgument>,

    /// The revision that the change starts from [default: for the working tree, and for a patch that it already holds,
    /// where the branch left its upstream or the default branch, else HEAD; for any other patch, the files as they
    /// stand]
    #[arg(long, value_name = "REV")]
    base: Option<String>,

    /// Also print the signals of the files that are weighed, for `benches/suggestions`
    #[arg(long, hide = true)]
    #[serde(skip)]
    signals: bool,
}

impl OmissionsRequest {
    pub fn run(&self, repository: &Repository) -> Result<(AppliedChange, Omissions)> {
        let given = self.change.as_ref().map(|change| change.read("the change")).transpose()?;
        let change = match (&given, &self.base) {
            (Some(given), Some(base)) => repository.revision(base)?.apply(given)?,
            (Some(given), None) => repository.work_with(given)?,
            (None, Some(base)) => repository.revision(base)?.work(base)?,
            (None, None) => repository.work()?,
        };
        change.omissions_on_trial(None, self.signals).map(|omissions| (change, omissions))
    }
}
