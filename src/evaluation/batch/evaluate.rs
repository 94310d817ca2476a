//! Scores runs on a dataset, into a folder.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::attempts::Scorer;
use super::journal::Journal;
use super::stretch::{Kept, stretches};
use super::{Progress, Results, TaskChoice};
use crate::base::{Error, Result, Setting};
use crate::evaluation::dataset::{Dataset, Digest, Run, name_of, read_runs, split_name};
use crate::evaluation::folder::require_own_folder;
use crate::evaluation::model::{EvalSettings, Input, Inputs, MOST_RESAMPLES, On, Provenance, RunInput};

// What to score, and where to put the results.
#[derive(Clone, clap::Args, serde::Deserialize)]
pub struct Evaluation {
    /// Predictions or rankings (JSON Lines, JSON, CSV, Parquet), a harness's folder, a folder of ID.patch files,
    /// Harbor jobs, or agents' logs. Write NAME=PATH to name the run, and repeat a name to join its parts
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,

    #[arg(long, value_name = "PATH", help = TASKS_HELP)]
    tasks: PathBuf,

    #[command(flatten)]
    #[serde(flatten)]
    pub choice: TaskChoice,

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

    #[command(flatten)]
    #[serde(flatten)]
    pub settings: EvalSettings,

    /// Score only part I of N, counted from 1, for `merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,

    #[arg(skip)]
    #[serde(skip)]
    pub cache: Option<PathBuf>,

    /// The file that gave some of the settings, if nobody named it.
    #[arg(skip)]
    #[serde(skip)]
    pub found_settings: Option<PathBuf>,
}

pub const TASKS_HELP: &str = "A dataset: JSON Lines, JSON, CSV, Parquet, a folder of such files, or Harbor tasks";

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parsed = text.split_once('/').and_then(|(number, count)| number.parse::<u32>().ok().zip(count.parse().ok()));
    let valid = parsed.filter(|&(number, count)| (1..=count).contains(&number));
    valid.map(|(number, count)| (number as usize, count as usize)).ok_or("expected I/N with I from 1 to N, such as 2/4")
}

/// `warn` hears at once of what is wrong with the inputs. The results have yet to be published.
pub fn evaluate(job: &Evaluation, progress: Progress<'_>, warn: &dyn Fn(&[String])) -> Result<Results> {
    let options = job.settings.score.options()?;
    let (number, shards) = job.shard.unwrap_or((1, 1));
    let has_counts = !job.settings.k.contains(&0) && job.settings.resamples as u64 <= MOST_RESAMPLES;
    if !(1..=shards).contains(&number) || !has_counts || job.runs.is_empty() {
        return Err(Error::argument(
            "the options",
            "are out of range",
            "Give a run, count shards and cutoffs from 1, and ask for a million resamples at most.",
        ));
    }
    let mut dataset = Dataset::read(&job.tasks)?;
    let mut warnings = job.choice.apply(&mut dataset)?;
    warnings.extend_from_slice(&dataset.warnings);
    let runs = read_runs(&job.runs, &job.resolved, &job.traces, &dataset, &mut warnings)?;
    warn(&warnings);
    job.settings.compared(&runs.iter().map(|run| run.name.as_str()).collect::<Vec<_>>())?;
    let provenance = provenance(job, &dataset, &runs, warnings);

    let counting = |task: usize| -> Vec<&Run> {
        let counts = |run: &&Run| match job.settings.on {
            On::All => true,
            On::Submitted => run.has_answer(task),
            On::Common => runs.iter().all(|run| run.has_answer(task)),
        };
        runs.iter().filter(counts).collect()
    };
    let mut chosen: Vec<usize> =
        (0..dataset.tasks.len()).filter(|&task| dataset.tasks[task].is_chosen && !counting(task).is_empty()).collect();
    if chosen.is_empty() {
        return Err(Error::argument(
            "the selection of tasks",
            "leaves no task to score",
            "Check the runs' ids, or score all tasks.",
        )
        .mended_by(Setting::TaskSelection));
    }
    // A repository's tasks stay together, so that its caches are warm.
    chosen.sort_by_key(|&task| (&dataset.tasks[task].repo, &dataset.tasks[task].id));
    let chosen = &chosen[chosen.len() * (number - 1) / shards..chosen.len() * number / shards];
    let tasks = chosen.iter().map(|&task| &dataset.tasks[task]);
    let repositories = job.choice.require_clones(tasks)?;
    let repositories = if job.shard.is_some() { repositories } else { repositories.require_some()? };
    warn(&repositories.warnings);
    if let Some(file) = job.found_settings.as_ref().filter(|file| repositories.hold(file)) {
        let cause = "lies in a task's repository, where an agent may have written it";
        return Err(Error::argument(file.display(), cause, "Name the settings to use with --config."));
    }

    let by_run = job.resolved.iter().chain(&job.traces).map(|argument| split_name(argument).1.to_owned());
    let by_run: Vec<_> = by_run.collect();
    let inputs: Vec<_> = runs.iter().flat_map(|run| &run.paths).chain(&by_run).chain([&job.tasks]).collect();
    require_own_folder(&job.out, &inputs)?;
    let journal = Journal::open(&job.out, &provenance)?;
    warn(&journal.warnings);
    let pending: Vec<_> = chosen.iter().copied().filter(|&task| !journal.holds(&dataset.tasks[task].id)).collect();
    let scorer = Scorer {
        dataset: &dataset,
        repositories: &repositories,
        options,
        provenance: &provenance,
        cache: job.cache.as_deref(),
    };
    let state = Mutex::new((journal, chosen.len() - pending.len()));
    let has_logs = runs.iter().flat_map(|run| run.trials.values().flatten()).any(|trial| trial.log.is_some());
    let reads_whole_bases = job.settings.explain || has_logs;
    let stretches = if reads_whole_bases {
        stretches(&pending, |task| &dataset.tasks[task].repo)
    } else {
        pending.chunks(1).collect()
    };
    stretches.into_iter().par_bridge().try_for_each(|stretch| {
        let mut kept = Kept::default();
        stretch.iter().try_for_each(|&task| {
            let rows = scorer.rows(task, &counting(task), &mut kept);
            let mut state = state.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            state.0.add(&dataset.tasks[task].id, rows, dataset.tasks[task].is_pinned())?;
            state.1 += 1;
            progress(state.1, chosen.len())
        })
    })?;
    Results::of(state.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).0, provenance)
}

fn provenance(job: &Evaluation, dataset: &Dataset, runs: &[Run], warnings: Vec<String>) -> Provenance {
    let input = |path: &Path, sha256, tasks| Input { name: name_of(path), sha256, tasks };
    let of_run = |run: &Run| RunInput {
        run: run.name.clone(),
        input: input(
            run.path(),
            run.digest.hex(),
            run.trials.keys().filter(|&&task| dataset.tasks[task].is_chosen && run.has_answer(task)).count(),
        ),
        resolved_sha256: run.verdicts.as_ref().map(Digest::hex),
        harness_errors: run.count_harness_errors(dataset),
    };
    let tasks = input(&job.tasks, dataset.sha256.clone(), dataset.chosen().count());
    let chosen =
        (tasks.tasks < dataset.tasks.len()).then(|| dataset.chosen().map(|task| task.id.clone()).collect::<Vec<_>>());
    let inputs = Inputs { tasks, chosen, runs: runs.iter().map(of_run).collect(), warnings };
    let version = env!("CARGO_PKG_VERSION");
    let hashes: Vec<_> = inputs.runs.iter().map(|run| (&run.run, &run.input.sha256, &run.resolved_sha256)).collect();
    let mut digest = Digest::default();
    let settings = serde_json::json!(job.settings).to_string();
    digest.add(serde_json::json!([version, Provenance::BUILD, settings, inputs.tasks.sha256, hashes]).to_string());
    runs.iter().for_each(|run| digest.add(run.measured_digest().hex()));
    inputs.chosen.iter().for_each(|ids| digest.add(serde_json::json!(ids).to_string()));
    Provenance {
        tool: Provenance::TOOL.to_owned(),
        version: version.to_owned(),
        build: Some(Provenance::BUILD.to_owned()),
        evaluation: digest.hex()[..16].to_owned(),
        options: job.settings.clone(),
        inputs,
        shard: job.shard,
    }
}
