//! Ranked places for one task, or for each task of a dataset.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::Start;
use super::datasets::{Listener, open_tasks};
use crate::analysis::locate::{LocateMethod, LocateOptions, Located};
use crate::api::input::read_settings_text;
use crate::api::{AppliedChange, ChangeArgument, Error, Repository, Result};
use crate::base::{Role, Roles};
use crate::evaluation::batch::{LocatedRow, TASKS_HELP, TaskChoice, located_rows};
use crate::evaluation::dataset::Dataset;

#[derive(Default, clap::Args, serde::Deserialize)]
#[serde(default)]
pub struct LocateRequest {
    /// The task, in words
    words: Vec<String>,

    /// A file with the task's text, or `-` for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    pub text: Option<ChangeArgument>,

    /// The edits so far: a patch file, `-` for standard input, or a git range BASE..HEAD. With no value, the working
    /// tree against --base, or against HEAD
    #[arg(long, value_name = "CHANGE")]
    pub change: Option<Option<ChangeArgument>>,

    /// Python's way to give `change` no value.
    #[arg(skip)]
    uncommitted: bool,

    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// How many files to list, and how many functions [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,

    /// How to rank
    #[arg(long, value_enum, default_value_t)]
    method: LocateMethod,

    /// The roles to rank, separated by commas, or `all` [default: all but test and docs]
    #[arg(long)]
    roles: Option<Roles>,

    #[arg(long, value_name = "PATH", help = TASKS_HELP, conflicts_with_all = ["words", "text", "change", "repo", "base"])]
    pub tasks: Option<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    pub choice: TaskChoice,

    /// For the script that fits the weights: try those in this file, and add each place's signals to the JSON
    #[arg(long, value_name = "FILE", hide = true)]
    weights: Option<PathBuf>,
}

impl LocateRequest {
    /// Also gives the edits so far, if there are any.
    pub fn run(&self, repository: &Repository) -> Result<(Option<AppliedChange>, Located)> {
        let text = self.text.as_ref().map_or_else(|| Ok(self.words.join(" ")), ChangeArgument::task_text)?;
        let (options, revision) = (self.options()?, self.start.revision());
        let change = match &self.change {
            Some(Some(change)) => {
                let change = change.read("the change")?;
                repository.start_of(revision, &[&change])?.apply(&change)?
            }
            None if !self.uncommitted => {
                return Ok((None, repository.start_of(revision, &[])?.locate(&text, &options)?));
            }
            _ => self.start.committed(repository)?.all_uncommitted()?,
        };
        change.locate(&text, &options).map(|located| (Some(change), located))
    }

    /// Hands each task's ranking to `take`, in the dataset's order.
    pub fn run_on_tasks<E: From<Error>>(
        &self,
        cache: Option<PathBuf>,
        listener: Listener<'_>,
        take: impl FnMut(LocatedRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let options = self.options()?.cache(cache);
        let (dataset, clones) = open_tasks(Dataset::read_texts, &self.tasks, &self.choice, listener)?;
        located_rows((&dataset, &clones), &options, listener.progress, |it| (listener.warn)(&[it]), take)
    }

    fn options(&self) -> Result<LocateOptions> {
        let options = listing(LocateOptions::default().method(self.method), self.top, &self.roles);
        match &self.weights {
            Some(path) => options.with_weights(&path.to_string_lossy(), &read_settings_text(path)?),
            None => Ok(options),
        }
    }
}

pub(super) fn listing(options: LocateOptions, top: Option<NonZeroUsize>, roles: &Option<Roles>) -> LocateOptions {
    let options = options.roles(Roles::or(roles, Role::COUNTED).iter().copied());
    if let Some(top) = top { options.top(top.get()) } else { options }
}
