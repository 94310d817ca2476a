use std::num::NonZeroUsize;

use clap::Args;
use indicatif::ProgressBar;

use super::output::{Failure, print_json, print_styled, warn_of};
use super::tree::RepoArgument;
use crate::api::{BenchPlan, bench};
use crate::output::json::{BenchJson, Document, FromInner};
use crate::output::report::bench_text;

/// Time the index of a tree: cold, warm, by threads and beside ctags
///
/// The runs use a temporary cache, and leave yours alone. Universal Ctags is timed on the same files if it is
/// installed.
#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    repo: RepoArgument,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Give the median of this many runs
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZeroUsize,

    /// Also parse each file whole, and list where its outline gives other definitions
    #[arg(long)]
    verify: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        let threads = self.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        // It is drawn once, so that it takes no time from the runs.
        let notice = ProgressBar::new_spinner();
        notice.set_message("timing");
        let bench = bench(&self.repo.path(), &BenchPlan { threads, runs: self.runs, verify: self.verify });
        notice.finish_and_clear();
        let bench = bench?;
        warn_of(&bench.warnings);
        if self.json { print_json(&Document::from(BenchJson::of(&bench))) } else { print_styled(&bench_text(&bench)) }
    }
}
