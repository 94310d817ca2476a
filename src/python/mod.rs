//! The native half of the Python package. Options come in as JSON, and results go out as the commands' own JSON.

#[path = "../allocator.rs"]
mod allocator;
mod arguments;
mod errors;
mod index;
mod task;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Serialize;

use crate::api::{self, Reference, Results, Scorecard, TraceRequest, Traced, cache_folder, on_threads};
use crate::output::json::{Document, FromInner, GuideJson, JsonCodec, LocatedJson, OracleJson, ScoreJson, TracedJson};
use crate::output::report::write_output;
use arguments::{GivenChange, Start, apply, evaluation, guide_options, locate_options, open, score_options};
use errors::{of_change, of_dataset, of_kind, of_repository, of_value};
use waiting::interruptibly;

fn to_json(body: impl Serialize) -> PyResult<String> {
    serde_json::to_string(&Document::from(body)).map_err(of_value)
}

#[pyfunction]
fn score(
    py: Python<'_>,
    start: Start,
    changes: [GivenChange; 2],
    settings: (String, bool),
    explain: bool,
    cache: bool,
) -> PyResult<String> {
    let options = score_options(&settings.0, settings.1)?;
    interruptibly(py, move |_| {
        let (reference, candidate) = (changes[0].read("the reference")?, changes[1].read("the candidate")?);
        let reference = Reference::new(open(&start, &[&reference, &candidate])?, &reference).map_err(of_change)?;
        let attempt = reference.score(&candidate, &options).map_err(of_change)?;
        let card = if explain {
            Scorecard::explained(&reference, &attempt, cache_folder(cache).as_deref()).map_err(of_repository)?
        } else {
            Scorecard::of(&reference, &attempt)
        };
        to_json(ScoreJson::of(&card))
    })
}

#[pyfunction]
fn oracle(py: Python<'_>, start: Start, change: GivenChange) -> PyResult<String> {
    interruptibly(py, move |_| {
        let change = apply(&start, &change)?;
        change.require_some().map_err(of_kind)?;
        to_json(OracleJson::of(&(&change).into(), &change.footprint()))
    })
}

/// The JSON and the Markdown.
#[pyfunction]
fn guide(
    py: Python<'_>,
    start: Start,
    change: GivenChange,
    settings: &str,
    tests: Vec<u8>,
) -> PyResult<(String, String)> {
    let (options, budget) = guide_options(settings)?;
    interruptibly(py, move |_| {
        let guide = apply(&start, &change)?.guide(&options.tests(tests)).map_err(of_change)?;
        let guide = match budget {
            Some(bytes) => guide.within(bytes).map_err(of_kind)?,
            None => guide,
        };
        Ok((to_json(GuideJson::from(&guide))?, guide.markdown()))
    })
}

/// `log` is the file, and the task whose log to read in it.
#[pyfunction]
fn trace(
    py: Python<'_>,
    log: (PathBuf, Option<String>),
    start: Start,
    reference: Option<GivenChange>,
    settings: (String, bool),
    explain: bool,
    cache: bool,
) -> PyResult<String> {
    let options = score_options(&settings.0, settings.1)?;
    interruptibly(py, move |_| {
        let (reference, cache) = (reference.map(|it| it.read("the reference")).transpose()?, cache_folder(cache));
        let request = TraceRequest {
            log: &log.0,
            task: log.1.as_deref(),
            repository: start.0.as_deref(),
            revision: start.1.as_deref(),
            reference: reference.as_ref(),
            options: &options,
            explain,
            cache: cache.as_deref(),
        };
        let Traced { trace, scored, .. } = request.run().map_err(of_kind)?;
        to_json(TracedJson::of(&trace, scored.as_ref().map(|(_, card)| card)))
    })
}

#[pyfunction]
fn locate(
    py: Python<'_>,
    start: Start,
    text: Vec<u8>,
    change: Option<GivenChange>,
    settings: &str,
) -> PyResult<String> {
    let options = locate_options(settings)?;
    // The repository is named outright, so that a patch for other files is an error.
    let start = (start.0.or_else(|| Some(api::current_repository())), start.1);
    interruptibly(py, move |_| {
        let text = String::from_utf8_lossy(&text);
        let located = match change {
            Some(change) => apply(&start, &change)?.locate(&text, &options),
            None => open(&start, &[])?.locate(&text, &options),
        };
        to_json(LocatedJson::of(&located.map_err(of_kind)?))
    })
}

fn publish(results: Results) -> api::Result<()> {
    results.publish(write_output)?.require_scores()
}

#[pyfunction]
fn evaluate(py: Python<'_>, job: &str, threads: Option<std::num::NonZeroUsize>, cache: bool) -> PyResult<()> {
    let job = evaluation(job, cache)?;
    interruptibly(py, move |interruption| {
        let progress = |_, _| interruption.check();
        on_threads(threads, || publish(api::evaluate(&job, &JsonCodec, &progress, &|_| {})?))
            .flatten()
            .map_err(of_dataset)
    })
}

#[pyfunction]
fn merge(py: Python<'_>, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<()> {
    interruptibly(py, move |_| api::merge(&shards, &out, &JsonCodec).and_then(publish).map_err(of_dataset))
}

#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::index::Index;
    #[pymodule_export]
    use super::task::Task;
    #[pymodule_export]
    use super::waiting::{after_fork, before_fork};
    #[pymodule_export]
    use super::{evaluate, guide, locate, main, merge, oracle, score, trace};

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        // SAFETY: the parsers are linked into this extension alone, and none can run before it is imported.
        unsafe { super::allocator::share_with_parsers() };
        Ok(())
    }

    #[pymodule_export]
    const LEVELS: [&str; 5] = crate::api::Granularity::NAMES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
