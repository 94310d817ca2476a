//! The operations on a whole dataset. Those that give a pair give their warnings too.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use serde::Serialize;

use super::errors::of_value;
use super::waiting::interruptibly;
use super::{Given, to_json};
use crate::api::{self, EvalRequest, GuideRequest, Listener, LocateRequest, OracleRequest, Results, StatsRequest};
use crate::api::{cache_folder, on_threads};
use crate::output::json::GoldJson;
use crate::output::report::{TableFormat, guess_markdown, stats_table, task_stats_table, write_output};

type Warned<T> = PyResult<(T, Vec<String>)>;

/// Works on a pool, stops at Ctrl-C, and gathers the warnings.
fn listening<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    work: impl FnOnce(Listener<'_>) -> PyResult<T> + Send + 'static,
) -> Warned<T> {
    interruptibly(py, move |interruption| {
        let warnings = Mutex::new(Vec::new());
        let warn = |more: &[String]| warnings.lock().unwrap_or_else(PoisonError::into_inner).extend_from_slice(more);
        let result = on_threads(threads, || work(Listener { progress: &|_, _| interruption.check(), warn: &warn }))??;
        Ok((result, warnings.into_inner().unwrap_or_else(PoisonError::into_inner)))
    })
}

fn add_row(lines: &mut String, row: impl Serialize) -> PyResult<()> {
    lines.extend([&serde_json::to_string(&row).map_err(of_value)?, "\n"]);
    Ok(())
}

#[pyfunction]
pub fn oracle_tasks(py: Python<'_>, request: Given<OracleRequest>) -> Warned<String> {
    listening(py, None, move |listener| {
        let mut lines = String::new();
        request.0.run_on_tasks(listener, |row| add_row(&mut lines, GoldJson::from(&row))).map(|()| lines)
    })
}

#[pyfunction]
pub fn locate_tasks(py: Python<'_>, request: Given<LocateRequest>, cache: bool) -> Warned<String> {
    listening(py, None, move |listener| {
        let mut lines = String::new();
        let take = |row| add_row(&mut lines, row);
        request.0.run_on_tasks(cache_folder(cache), listener, take).map(|()| lines)
    })
}

#[pyfunction]
pub fn guide_tasks(py: Python<'_>, request: Given<GuideRequest>, cache: bool) -> Warned<String> {
    listening(py, None, move |listener| {
        to_json(request.0.run_on_tasks(cache_folder(cache), guess_markdown, listener)?)
    })
}

/// The JSON, the table of means and medians, and the table of tasks.
#[pyfunction]
pub fn stats(
    py: Python<'_>,
    request: Given<StatsRequest>,
    format: Given<TableFormat>,
    cache: bool,
) -> PyResult<[String; 3]> {
    let measure = move |listener: Listener<'_>| {
        let stats = request.0.run(cache_folder(cache), listener.progress)?;
        let plain = |table: String| anstream::adapter::strip_str(&table).to_string();
        Ok([to_json(&stats)?, plain(stats_table(&stats, format.0)), plain(task_stats_table(&stats, format.0))])
    };
    Ok(listening(py, None, measure)?.0)
}

fn publish(results: Results) -> PyResult<()> {
    Ok(results.publish(write_output)?.require_scores()?)
}

/// Its warnings are in the summary.
#[pyfunction]
pub fn evaluate(
    py: Python<'_>,
    request: Given<EvalRequest>,
    threads: Option<NonZeroUsize>,
    cache: bool,
) -> PyResult<()> {
    listening(py, threads, move |listener| publish(request.0.run(cache_folder(cache), listener)?)).map(drop)
}

#[pyfunction]
pub fn merge(py: Python<'_>, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<()> {
    interruptibly(py, move |_| publish(api::merge(&shards, &out)?))
}
