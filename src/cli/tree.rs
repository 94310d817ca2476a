//! What the commands that read a whole tree share.

use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::changes::CacheArgument;
use super::output::{Failure, print_with, warn, warn_of};
use crate::api::{Index, IndexOptions, Problem, current_repository};
use crate::output::json::JsonRow;

/// The repository, given by its place or by the flag that the other commands use.
#[derive(Args)]
pub struct RepoArgument {
    /// A folder, a working tree or a bare repository [default: the git working tree that holds the current folder, or
    /// else that folder]
    repo: Option<PathBuf>,

    /// The same as REPO
    #[arg(long = "repo", value_name = "REPO", conflicts_with = "repo")]
    repo_flag: Option<PathBuf>,
}

impl RepoArgument {
    pub fn path(&self) -> PathBuf {
        self.repo_flag.clone().or(self.repo.clone()).unwrap_or_else(current_repository)
    }
}

#[derive(Args)]
pub struct TreeArguments {
    #[command(flatten)]
    repo: RepoArgument,

    /// Read this git revision, and not the files as they stand
    #[arg(long)]
    rev: Option<String>,

    #[command(flatten)]
    cache: CacheArgument,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl TreeArguments {
    /// Builds the index, and tells all its warnings.
    pub fn index(&self, options: IndexOptions) -> Result<ManuallyDrop<Index>, Failure> {
        self.build(options).inspect(|index| self.tell_warnings(index, &[]))
    }

    /// Leaves out the warnings about links and submodules, which would be the same for every question.
    pub fn index_for_question(&self, options: IndexOptions) -> Result<ManuallyDrop<Index>, Failure> {
        self.build(options).inspect(|index| self.tell_warnings(index, &[Problem::Link, Problem::Submodule]))
    }

    fn tell_warnings(&self, index: &Index, but: &[Problem]) {
        warn_of(&Vec::from_iter(index.warnings().iter().filter(|it| !but.contains(&it.problem)).cloned()));
        index.cache_warning().into_iter().for_each(warn);
        if index.summary().files + index.summary().files_left_out == 0 {
            warn(format_args!("{}: holds no file in a language that is parsed", self.repo.path().display()));
        }
    }

    /// The index is never freed, as the end of the process does that faster.
    pub fn build(&self, options: IndexOptions) -> Result<ManuallyDrop<Index>, Failure> {
        // The bar draws nothing unless standard error is a terminal.
        let style =
            ProgressStyle::with_template("indexing {wide_bar} {pos}/{len} files").expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style);
        let shown = bar.clone();
        let mut options = options.progress(move |done, total| {
            shown.set_length(total as u64);
            shown.set_position(done as u64);
        });
        options = options.cache(self.cache.folder());
        if let Some(revision) = &self.rev {
            options = options.revision(revision);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        let index = Index::build(self.repo.path(), &options);
        bar.finish_and_clear();
        Ok(ManuallyDrop::new(index?))
    }
}

pub fn print_json_rows(mut rows: impl Iterator<Item = impl JsonRow>) -> Result<(), Failure> {
    let mut line = Vec::new();
    print_with(|out| {
        rows.try_for_each(|row| {
            line.clear();
            serde_json::to_writer(&mut line, &row.json())?;
            line.push(b'\n');
            out.write_all(&line)
        })
    })
}
