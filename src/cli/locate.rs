use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::changes::{BaseArguments, CacheArgument, STANDARD_INPUT, read_change, tell_application};
use super::choice::choice;
use super::datasets::{CloneArguments, TASKS_HELP, with_progress};
use super::output::{Failure, note, print_json, print_styled, warn, warn_of};
use crate::api::{AppliedChange, Base, LocateMethod, LocateOptions, Result, Roles};
use crate::api::{read_settings_text, read_task_text};
use crate::output::json::{Document, FromInner, LocatedJson, LocatedRowJson};
use crate::output::report::located_text;

/// Rank the files and functions that a task must edit, with no reference and no model
///
/// Works from the task's text, from the edits made so far, or from both. Only existing code is ranked, and no file that
/// the change already touches. No commit after the base is read.
///
/// With --tasks, prints a row for each task of a dataset, as a run for `eval`.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("question").args(["words", "text", "change", "tasks"]).multiple(true).required(true))]
pub struct Locate {
    /// The task, in words
    words: Vec<String>,

    /// A file with the task's text, or `-` for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    text: Option<PathBuf>,

    /// The edits so far: a patch file, `-` for standard input, or a git range BASE..HEAD. With no value, the working
    /// tree against --base, or against HEAD
    #[arg(long, value_name = "CHANGE")]
    change: Option<Option<PathBuf>>,

    #[command(flatten)]
    base: BaseArguments,

    /// How many files to list, and how many functions
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    /// How to rank
    #[arg(long, value_parser = choice(method_help), default_value = "blend")]
    method: LocateMethod,

    /// The roles to rank, separated by commas, or `all` [default: all but test and docs]
    #[arg(long)]
    roles: Option<Roles>,

    #[arg(long, value_name = "PATH", help = TASKS_HELP, conflicts_with_all = ["words", "text", "change", "repo", "base"])]
    tasks: Option<PathBuf>,

    #[command(flatten)]
    clones: CloneArguments,

    #[command(flatten)]
    cache: CacheArgument,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// For the script that fits the weights: try those in this file, and add each place's signals to the JSON
    #[arg(long, value_name = "FILE", hide = true)]
    weights: Option<PathBuf>,
}

pub fn method_help(method: LocateMethod) -> Option<&'static str> {
    Some(match method {
        LocateMethod::Blend => "Words, paths, stack frames, the history and the graph",
        LocateMethod::Bm25 => "Plain BM25 of the text, as a baseline",
    })
}

impl Locate {
    pub fn run(self) -> Result<(), Failure> {
        let options = self.options()?;
        if let Some(tasks) = &self.tasks {
            return self.of_dataset(tasks, &options);
        }
        self.clones.refuse_choice()?;
        let is_piped = |path: Option<&PathBuf>| path.is_some_and(|path| path == Path::new(STANDARD_INPUT));
        if is_piped(self.text.as_ref()) && is_piped(self.change.iter().flatten().next()) {
            return Err(Failure::Usage("--text and --change cannot both be standard input"));
        }
        let text = match &self.text {
            Some(_) if is_piped(self.text.as_ref()) => read_task_text("standard input", Ok(std::io::stdin()))?,
            Some(path) => read_task_text(&path.to_string_lossy(), std::fs::File::open(path))?,
            None => self.words.join(" "),
        };
        let located = match self.applied_change()? {
            Some(change) => {
                tell_application(&change);
                change.locate(&text, &options)?
            }
            None => self.base.open(&[])?.locate(&text, &options)?,
        };
        located.notes.iter().for_each(note);
        warn_of(&located.warnings);
        if self.json {
            print_json(&Document::from(LocatedJson::of(&located)))
        } else {
            print_styled(&located_text(&located))
        }
    }

    fn options(&self) -> Result<LocateOptions> {
        let options = LocateOptions::default().top(self.top.get()).method(self.method);
        let options = options.roles(self.roles.clone().unwrap_or_default().0).cache(self.cache.folder());
        match &self.weights {
            Some(path) => options.with_weights(&path.to_string_lossy(), &read_settings_text(path)?),
            None => Ok(options),
        }
    }

    fn applied_change(&self) -> Result<Option<AppliedChange>> {
        let Some(argument) = &self.change else { return Ok(None) };
        let Some(argument) = argument else { return self.base.committed()?.all_uncommitted().map(Some) };
        // The repository is named outright, so that a patch for other files is an error.
        let (change, repository) = (read_change(argument)?, self.base.repository());
        Base::choose(Some(&repository), self.base.base.as_deref(), &[&change])?.apply(&change).map(Some)
    }

    fn of_dataset(&self, tasks: &Path, options: &LocateOptions) -> Result<(), Failure> {
        let benchmark = self.clones.open_texts(tasks)?;
        let print = |row| {
            let line = serde_json::to_string(&LocatedRowJson::of(&row)).map_err(std::io::Error::from)?;
            Ok(writeln!(std::io::stdout(), "{line}")?)
        };
        with_progress(|progress| benchmark.located_rows(options, progress, warn, print))
    }
}
