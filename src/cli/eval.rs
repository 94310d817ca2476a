//! The commands that sum up whole datasets.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::opening::CacheFlag;
use super::output::{Failure, print_result, require_dataset_flags, warn, warn_all, with_listener};
use crate::api::{self, EvalRequest, Results, StatsRequest};
use crate::output::report::{TableFormat, leaderboard_text, stats_table, task_stats_table, write_output};

/// Score whole runs on a dataset, and write the tables
///
/// Formats are recognized by their content. Nothing is checked out. An interrupted run resumes when the command is
/// given again.
#[derive(Args)]
pub struct Eval {
    #[command(flatten)]
    request: EvalRequest,
    #[command(flatten)]
    cache: CacheFlag,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    printed: Printed,
}

/// What is printed of the results. The folder always gets all of them.
#[derive(Args)]
struct Printed {
    /// Print every table, and not only the main one
    #[arg(long, conflicts_with = "json")]
    all_tables: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Eval {
    pub fn run(self) -> Result<(), Failure> {
        require_dataset_flags(true, &self.request.job.choice)?;
        let evaluate = || with_listener(|listener| self.request.run(self.cache.folder(), listener));
        finish(api::on_threads(self.threads, evaluate)??, &self.printed)
    }
}

/// Join the results of `eval --shard` into those of one run
///
/// All shards must be there, from the same version, options and inputs.
#[derive(Args)]
pub struct Merge {
    /// The shards' folders
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    printed: Printed,
}

impl Merge {
    pub fn run(self) -> Result<(), Failure> {
        finish(api::merge(&self.shards, &self.out)?, &self.printed)
    }
}

fn finish(results: Results, printed: &Printed) -> Result<(), Failure> {
    let folder = results.folder().to_owned();
    let summary = results.publish(write_output)?;
    summary.warnings.iter().for_each(warn);
    summary.require_scores()?;
    print_result(printed.json, &summary, || leaderboard_text(&summary, &folder, printed.all_tables))
}

/// Tell how hard datasets are
///
/// Gives the size of the references with their tests, how many of their names the tasks' texts mention, and where
/// `locate` ranks their files. Lines and files need no clone.
#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    request: StatsRequest,
    #[command(flatten)]
    cache: CacheFlag,
    /// Print a row for each task, in place of the means and medians
    #[arg(long)]
    each: bool,
    /// The form of the table
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: TableFormat,
    /// Print JSON, which has both the tasks and the means and medians
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self) -> Result<(), Failure> {
        let stats = with_listener(|listener| self.request.run(self.cache.folder(), listener.progress))?;
        warn_all(&stats.warnings);
        let table = if self.each { task_stats_table } else { stats_table };
        print_result(self.json, &stats, || table(&stats, self.format))
    }
}
