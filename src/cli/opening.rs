//! The flags that say which repository to open, and how.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::api::{IndexOptions, Repository, Result, cache_folder};

#[derive(Args)]
pub struct RepoFlag {
    /// The repository, bare or not, or a plain folder [default: the git working tree that holds the current folder,
    /// or else that folder]
    #[arg(long, value_name = "FOLDER")]
    repo: Option<PathBuf>,
}

impl RepoFlag {
    pub fn open(&self, cache: Option<PathBuf>) -> Repository {
        Repository::for_one_question(self.repo.as_deref(), &IndexOptions::default().cache(cache))
    }

    /// For a command that answers many questions.
    pub fn keep_open(&self, cache: Option<PathBuf>) -> Result<Repository> {
        Repository::open(self.open(None).root(), &IndexOptions::default().cache(cache))
    }
}

#[derive(Args)]
pub struct CacheFlag {
    /// Do all the work of indexing, and neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
}

impl CacheFlag {
    pub fn folder(&self) -> Option<PathBuf> {
        cache_folder(!self.no_cache)
    }
}

// The repository, given by its place or by the flag that the other commands use.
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
    pub fn open(&self, options: &IndexOptions) -> Repository {
        Repository::for_one_question(self.repo_flag.as_deref().or(self.repo.as_deref()), options)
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
    cache: CacheFlag,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl TreeArguments {
    pub fn open(&self) -> Repository {
        let bar = progress_bar("indexing {wide_bar} {pos}/{len} files");
        let options =
            IndexOptions::of(self.rev.clone(), self.threads, self.cache.folder()).progress(move |done, total| {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
                if done == total {
                    bar.finish_and_clear();
                }
            });
        self.repo.open(&options)
    }
}

/// It draws nothing unless standard error is a terminal.
pub fn progress_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
