//! The operations on one repository.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::index::Index;
use super::waiting::interruptibly;
use super::{Given, to_json};
use crate::api::{self, BenchRequest, GuideRequest, IndexOptions, LocateRequest, OmissionsRequest, OracleRequest};
use crate::api::{ScoreRequest, TraceRequest, cache_folder};
use crate::output::json::{GuideJson, OracleJson, TracedJson};
use crate::output::report::{write_score_page, write_trace_page};

#[pyclass(frozen, module = "locscope._native")]
pub struct Repository(Arc<api::Repository>);

impl Repository {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&api::Repository) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let repository = self.0.clone();
        interruptibly(py, move |_| work(&repository))
    }
}

#[pymethods]
impl Repository {
    #[new]
    fn new(
        path: Option<PathBuf>,
        revision: Option<String>,
        threads: Option<NonZeroUsize>,
        cache: bool,
        stays_open: bool,
    ) -> PyResult<Self> {
        let options = IndexOptions::of(revision, threads, cache_folder(cache));
        let once = api::Repository::for_one_question(path.as_deref(), &options);
        Ok(Self(Arc::new(if stays_open { api::Repository::open(once.root(), &options)? } else { once })))
    }

    fn files_read(&self) -> usize {
        self.0.files_read()
    }

    fn index(&self, py: Python<'_>) -> PyResult<Index> {
        self.run(py, |repository| Ok(Index(repository.index()?)))
    }

    fn score(&self, py: Python<'_>, request: Given<ScoreRequest>) -> PyResult<String> {
        self.run(py, move |repository| {
            let scored = request.0.run(repository)?;
            write_score_page(&request.0, &scored)?;
            to_json(&scored.card)
        })
    }

    fn trace(&self, py: Python<'_>, request: Given<TraceRequest>) -> PyResult<String> {
        self.run(py, move |repository| {
            let traced = request.0.run(repository)?;
            write_trace_page(&request.0, &traced)?;
            to_json(TracedJson::of(&traced.trace, traced.scored.as_ref().map(|(_, card)| card)))
        })
    }

    fn oracle(&self, py: Python<'_>, request: Given<OracleRequest>) -> PyResult<String> {
        self.run(py, move |repository| {
            let (change, footprint) = request.0.run(repository)?;
            to_json(OracleJson::of(&(&change).into(), &footprint))
        })
    }

    /// The JSON and the Markdown.
    fn guide(&self, py: Python<'_>, request: Given<GuideRequest>) -> PyResult<(String, String)> {
        self.run(py, move |repository| {
            let (_, guide) = request.0.run(repository)?;
            Ok((to_json(GuideJson::from(&guide))?, guide.markdown()))
        })
    }

    fn locate(&self, py: Python<'_>, request: Given<LocateRequest>) -> PyResult<String> {
        self.run(py, move |repository| to_json(request.0.run(repository)?.1))
    }

    fn omissions(&self, py: Python<'_>, request: Given<OmissionsRequest>) -> PyResult<String> {
        self.run(py, move |repository| to_json(request.0.run(repository)?.1))
    }

    fn bench(&self, py: Python<'_>, request: Given<BenchRequest>) -> PyResult<String> {
        self.run(py, move |repository| to_json(api::bench(repository.root(), &request.0)?))
    }
}
