use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::changes::CacheArgument;
use super::choice::choice;
use super::datasets::{CloneArguments, TASKS_HELP, with_progress};
use super::output::{Failure, print_json, print_styled, warn, warn_all};
use super::settings::Settings;
use crate::api::{self, EvalSettings, Evaluation, FoundSettings, On, Results, SETTINGS_FILE};
use crate::output::json::{Document, FromInner, JsonCodec, SummaryJson};
use crate::output::report::{leaderboard_text, write_output};

/// Score whole runs on a dataset, and write the tables
///
/// Formats are recognized by their content. Nothing is checked out. An interrupted run resumes when the command is
/// given again.
#[derive(Args)]
pub struct Eval {
    /// Predictions or rankings (JSON Lines, JSON, CSV, Parquet), a harness's folder, a folder of ID.patch files,
    /// Harbor jobs, or agents' logs. Write NAME=PATH to name the run, and repeat a name to join its parts
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,

    #[arg(long, value_name = "PATH", help = TASKS_HELP)]
    tasks: PathBuf,

    #[command(flatten)]
    clones: CloneArguments,

    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The harness's summary or folder of reports, as RUN=PATH; or a folder that holds them under the runs' names.
    /// May be repeated
    #[arg(long, value_name = "PATH")]
    resolved: Vec<PathBuf>,

    /// A file or folder of agents' logs for a run of patches, as RUN=PATH, or as PATH if there is one run. May be
    /// repeated
    #[arg(long, value_name = "PATH")]
    traces: Vec<PathBuf>,

    /// The tasks that count
    #[arg(long, value_parser = choice(on_help), default_value = "all")]
    on: On,

    /// Compare every other run with this one, task by task; or one run with its own, as RUN=BASELINE. May be repeated
    #[arg(long, value_name = "RUN")]
    baseline: Vec<String>,

    #[command(flatten)]
    settings: Settings,

    /// Give each miss a reason from the graph, and sum the reasons up. This indexes each base and each attempt
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    cache: CacheArgument,

    /// The cutoffs for rankings
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "1,3,5,10")]
    k: Vec<NonZeroUsize>,

    /// The seed of the bootstrap
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,

    /// The bootstrap's resamples; 0 for no intervals
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    resamples: u32,

    /// Score only part I of N, counted from 1, for `merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

fn on_help(on: On) -> Option<&'static str> {
    Some(match on {
        On::All => "Every task; a missing prediction scores 0",
        On::Submitted => "Those for which that run has a prediction",
        On::Common => "Those for which every run has one",
    })
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parsed = text.split_once('/').and_then(|(number, count)| number.parse::<u32>().ok().zip(count.parse().ok()));
    let valid = parsed.filter(|&(number, count)| (1..=count).contains(&number));
    valid.map(|(number, count)| (number as usize, count as usize)).ok_or("expected I/N with I from 1 to N, such as 2/4")
}

impl Eval {
    fn evaluation(&self) -> Result<Evaluation, Failure> {
        let k = self.k.iter().map(|k| k.get()).collect();
        let (on, seed, resamples) = (self.on, self.seed, self.resamples as usize);
        let found = self.settings.find(FoundSettings::here)?;
        Ok(Evaluation {
            tasks: self.tasks.clone(),
            choice: self.clones.choice(),
            repos: self.clones.required()?.location.to_owned(),
            clone_from: self.clones.clone_from.clone(),
            runs: self.runs.clone(),
            resolved: self.resolved.clone(),
            traces: self.traces.clone(),
            out: self.out.clone(),
            shard: self.shard,
            cache: self.cache.folder(),
            found_settings: found.text.as_ref().map(|_| SETTINGS_FILE.into()),
            settings: EvalSettings {
                on,
                score: self.settings.resolve(&found)?,
                explain: self.explain,
                seed,
                resamples,
                k,
                baseline: self.baseline.clone(),
            },
        })
    }

    pub fn run(self) -> Result<(), Failure> {
        let job = self.evaluation()?;
        let evaluate = || with_progress(|progress| api::evaluate(&job, &JsonCodec, progress, &warn_all));
        finish(api::on_threads(self.threads, evaluate)??, self.json)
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

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(self) -> Result<(), Failure> {
        finish(api::merge(&self.shards, &self.out, &JsonCodec)?, self.json)
    }
}

fn finish(results: Results, json: bool) -> Result<(), Failure> {
    let summary = results.publish(write_output)?;
    summary.warnings.iter().for_each(warn);
    summary.require_scores()?;
    if json {
        print_json(&Document::from(SummaryJson::of(&summary)))
    } else {
        print_styled(&leaderboard_text(&summary))
    }
}
