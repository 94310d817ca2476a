//! Times the index of one tree: cold, warm, by threads and beside ctags.

mod ctags;
pub mod stages;
mod survey;

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::base::{ChangedFile, Diagnostic, Error, Result, on_threads};
use crate::index::build::{Listed, StageSeconds, Want, build};
use crate::syntax::language::Language;
use crate::tree::source::{Entry, Source};
pub use ctags::Ctags;
use survey::LanguageSize;
pub use survey::Survey;

#[derive(clap::Args, serde::Deserialize)]
pub struct Plan {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Give the median of this many runs
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZeroUsize,

    /// Also parse each file whole, and list where its outline gives other definitions
    #[arg(long)]
    verify: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Bench {
    pub threads: usize,
    pub runs: usize,
    #[serde(flatten)]
    pub survey: Survey,
    pub cold: Timing,
    pub warm: Timing,
    /// Of the process, up to the end of the first cold run.
    pub peak_memory_bytes: Option<u64>,
    /// Without a cache.
    pub scaling: Vec<Scaling>,
    pub ctags: Option<Ctags>,
    /// Why `ctags` is absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Timing {
    /// With what belongs to no stage, such as opening the source.
    pub seconds: f64,
    pub stages: StageSeconds,
    pub lines_per_second: f64,
}

#[derive(Serialize, JsonSchema)]
pub struct Scaling {
    pub threads: usize,
    pub seconds: f64,
    pub speedup: f64,
}

pub fn run(root: &Path, plan: &Plan) -> Result<Bench> {
    let threads = plan.threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let source = Source::open(root, None)?;
    let mut entries = source.list()?.files;
    entries.retain(|entry| Language::of_path(&entry.path).is_some());
    if entries.is_empty() {
        return Err(Error::repository(
            root.display(),
            "holds no file in a language that is parsed",
            "Name a folder of code.",
        ));
    }
    // Else the first run alone would wait for the disk. The index reports what cannot be read.
    entries.par_iter().for_each(|entry| drop(source.read(entry)));

    let (mut colds, mut warms, mut first) = (Vec::new(), Vec::new(), None);
    for _ in 0..plan.runs.get() {
        let cache = scratch_folder()?;
        let (cold, warnings) = time_index(root, threads, Some(cache.path()))?;
        first.get_or_insert_with(|| (peak_memory(), warnings));
        colds.push(cold);
        warms.push(time_index(root, threads, Some(cache.path()))?.0);
    }
    let (peak_memory_bytes, warnings) = first.unwrap_or_default();
    let (cold, warm) = (median(colds, |run| run.seconds), median(warms, |run| run.seconds));
    let ctags = Ctags::time(&source, &entries, plan.runs, [cold, warm]);
    let mut survey = Survey::of(&source, &entries, plan.verify);
    for language in &mut survey.languages {
        language.bytes_per_second = Some(rate(&source, &entries, language, plan.runs, threads)?);
    }
    Ok(Bench {
        threads: threads.get(),
        runs: plan.runs.get(),
        cold,
        warm,
        peak_memory_bytes,
        scaling: scaling(root, plan, threads)?,
        note: ctags.as_ref().err().map(|cause| format!("ctags is not compared: {cause}.")),
        ctags: ctags.ok(),
        survey,
        warnings,
    })
}

fn time_index(root: &Path, threads: NonZeroUsize, cache: Option<&Path>) -> Result<(Timing, Vec<Diagnostic>)> {
    let start = Instant::now();
    let source = Source::open(root, None)?;
    let index = on_threads(Some(threads), || build(&Listed::of(&source)?, cache, Want::Summary, None, &|_, _| {}))??;
    let (seconds, summary) = (start.elapsed().as_secs_f64(), &index.summary);
    let timing = Timing { seconds, stages: summary.seconds, lines_per_second: summary.lines as f64 / seconds };
    Ok((timing, index.warnings.clone()))
}

/// In bytes a second, of a tree that lacks all other `code`. Listing is left out, as it still walks the whole tree.
fn rate(
    source: &Source,
    code: &[Entry],
    language: &LanguageSize,
    runs: NonZeroUsize,
    threads: NonZeroUsize,
) -> Result<f64> {
    let others = code.iter().filter(|entry| !language.paths.contains(&entry.path));
    let removed: Vec<_> = others.map(|it| ChangedFile { path: it.path.clone(), before: None, after: None }).collect();
    let alone = source.with_changes(&removed);
    let time = |_| {
        let index = on_threads(Some(threads), || build(&Listed::of(&alone)?, None, Want::Summary, None, &|_, _| {}))??;
        Ok(index.summary.seconds.extract + index.summary.seconds.resolve)
    };
    Ok(language.size.bytes as f64 / median((0..runs.get()).map(time).collect::<Result<_>>()?, |&seconds| seconds))
}

/// On 1, 2, 4 and so on, up to the most threads.
fn scaling(root: &Path, plan: &Plan, most: NonZeroUsize) -> Result<Vec<Scaling>> {
    let doubling = std::iter::successors(Some(1usize), |threads| threads.checked_mul(2)).filter_map(NonZeroUsize::new);
    let mut rows: Vec<Scaling> = Vec::new();
    for threads in doubling.take_while(|&threads| threads < most).chain([most]) {
        let runs = (0..plan.runs.get()).map(|_| Ok(time_index(root, threads, None)?.0.seconds));
        let seconds = median(runs.collect::<Result<_>>()?, |&seconds| seconds);
        let speedup = rows.first().map_or(1.0, |one| one.seconds / seconds);
        rows.push(Scaling { threads: threads.get(), seconds, speedup });
    }
    Ok(rows)
}

/// The slower of the middle two, for an even count. There must be a run.
fn median<T>(mut runs: Vec<T>, seconds: impl Fn(&T) -> f64) -> T {
    runs.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
    runs.swap_remove(runs.len() / 2)
}

fn scratch_folder() -> Result<tempfile::TempDir> {
    let advice = "Set TMPDIR to a folder that can be written.";
    tempfile::tempdir().map_err(|cause| Error::output("temporary folder", format!("cannot be made ({cause})"), advice))
}

/// Known on Linux alone.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}
