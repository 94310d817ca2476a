//! The commands that tell of one change, or of each task of a dataset.

use clap::Args;

use super::opening::{CacheFlag, RepoFlag};
use super::output::{Failure, note, print_result, print_row, print_with, require_dataset_flags, tell_application};
use super::output::{warn, warn_all, warn_of, with_listener};
use crate::api::{ChangeArgument, GuideRequest, LocateRequest, OracleRequest, printable};
use crate::output::json::OracleJson;
use crate::output::json::{GoldJson, GuideJson};
use crate::output::report::{guess_markdown, located_text, oracle_text};

/// List the files, classes and functions that a change adds, modifies or deletes
///
/// The change is applied in memory, and both sides of each touched file are parsed and compared. Every role is
/// listed. A patch that applies only in part is shown with a warning; one of which nothing applies is an error.
///
/// With --tasks, prints the gold locations of a whole dataset, as a line of JSON for each task.
#[derive(Args)]
pub struct Oracle {
    #[command(flatten)]
    request: OracleRequest,
    #[command(flatten)]
    repo: RepoFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Oracle {
    pub fn run(self) -> Result<(), Failure> {
        require_dataset_flags(self.request.tasks.is_some(), &self.request.choice)?;
        if self.request.tasks.is_some() {
            return with_listener(|listener| {
                self.request.run_on_tasks(listener, |row| print_row(&GoldJson::from(&row)))
            });
        }
        let (change, footprint) = self.request.run(&self.repo.open(None))?;
        tell_application(&change);
        warn_of(&footprint.warnings);
        print_result(self.json, OracleJson::of(&(&change).into(), &footprint), || oracle_text(&footprint))
    }
}

/// Write hints for a change: the tree of its files, and stubs of what it declares
///
/// A guide says where a change goes and what it declares, and never how it works. It is written as Markdown.
///
/// With --tasks, writes a copy of a dataset in which each task's text ends with its guide.
#[derive(Args)]
pub struct Guide {
    #[command(flatten)]
    request: GuideRequest,
    #[command(flatten)]
    repo: RepoFlag,
    #[command(flatten)]
    cache: CacheFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Guide {
    pub fn run(self) -> Result<(), Failure> {
        require_dataset_flags(self.request.tasks.is_some(), &self.request.choice)?;
        if self.request.tasks.is_some() {
            let done =
                with_listener(|listener| self.request.run_on_tasks(self.cache.folder(), guess_markdown, listener))?;
            warn_all(&done.warnings);
            let (guided, all, path) = (done.guided, done.guided + done.unguided.len(), printable(&done.path));
            return print_result(self.json, &done, || format!("Guided {guided} of {all} tasks, in {path}\n"));
        }
        let (change, guide) = self.request.run(&self.repo.open(self.cache.folder()))?;
        tell_application(&change);
        if change.is_files_only() && self.request.needs_code() {
            warn("no repository is at hand, so signatures are unknown; name the base with --repo and --base");
        }
        warn_of(&guide.warnings);
        if self.json {
            print_result(true, GuideJson::from(&guide), String::new)
        } else {
            print_with(|out| out.write_all(guide.markdown().as_bytes()))
        }
    }
}

/// Rank the files and functions that a task must edit, with no reference and no model
///
/// Works from the task's text, from the edits made so far, or from both. Only existing code is ranked, and no file that
/// the change already touches. No commit after the base is read.
///
/// With --tasks, prints a row for each task of a dataset, as a run for `eval`.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("question").args(["words", "text", "change", "tasks"]).multiple(true).required(true))]
pub struct Locate {
    #[command(flatten)]
    request: LocateRequest,
    #[command(flatten)]
    repo: RepoFlag,
    #[command(flatten)]
    cache: CacheFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Locate {
    pub fn run(self) -> Result<(), Failure> {
        let request = &self.request;
        require_dataset_flags(request.tasks.is_some(), &request.choice)?;
        if request.tasks.is_some() {
            let print = |row| print_row(&row);
            return with_listener(|listener| request.run_on_tasks(self.cache.folder(), listener, print));
        }
        if request.text.iter().chain(request.change.iter().flatten()).filter(|it| ChangeArgument::is_piped(it)).count()
            > 1
        {
            return Err(Failure::Usage("--text and --change cannot both be standard input"));
        }
        let (change, located) = request.run(&self.repo.open(self.cache.folder()))?;
        change.iter().for_each(tell_application);
        located.notes.iter().for_each(note);
        warn_of(&located.warnings);
        print_result(self.json, &located, || located_text(&located))
    }
}
