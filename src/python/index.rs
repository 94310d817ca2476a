use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;

use super::errors::{of_kind, of_repository, of_value};
use super::to_json;
use super::waiting::interruptibly;
use crate::api::{self, Choice, EdgeKind, IndexOptions, Question, cache_folder};
use crate::output::json::{FromInner, IndexJson, JsonRow};

#[pyclass(frozen, module = "locscope._native")]
pub struct Index(api::Index);

#[pymethods]
impl Index {
    #[new]
    fn new(
        py: Python<'_>,
        repository: Option<PathBuf>,
        revision: Option<String>,
        threads: Option<NonZeroUsize>,
        cache: bool,
    ) -> PyResult<Self> {
        let mut options = IndexOptions::default().cache(cache_folder(cache));
        if let Some(revision) = revision {
            options = options.revision(revision);
        }
        if let Some(threads) = threads {
            options = options.threads(threads);
        }
        let repository = repository.unwrap_or_else(api::current_repository);
        interruptibly(py, move |_| api::Index::build(repository, &options).map(Self).map_err(of_repository))
    }

    fn summary(&self) -> PyResult<String> {
        to_json(IndexJson::of(&self.0))
    }

    fn symbols(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| json_list(self.0.symbols()))
    }

    fn edges(&self, py: Python<'_>, kind: Option<&str>) -> PyResult<String> {
        let kind = kind.map(EdgeKind::named).transpose().map_err(of_value)?;
        py.detach(|| json_list(self.0.edges_of(kind.as_slice())))
    }

    fn ask(&self, py: Python<'_>, question: &str, name: &str, depth: u32) -> PyResult<String> {
        use Question::{Callees, Callers, Dependencies, Dependents, Subtypes};
        let questions = [Callers, Callees, Subtypes, Dependents(&[]), Dependencies(&[])];
        let question = questions.into_iter().find(|it| it.noun() == question).ok_or_else(|| of_value(question))?;
        py.detach(|| json_list(self.0.ask(question, name, depth).map_err(of_kind)?.into_iter()))
    }

    fn unknown_callers(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        py.detach(|| json_list(self.0.unknown_callers(name).map_err(of_kind)?.into_iter()))
    }

    fn path(&self, py: Python<'_>, start: &str, goal: &str) -> PyResult<Option<String>> {
        py.detach(|| self.0.path(start, goal).map_err(of_kind)?.map(|steps| json_list(steps.into_iter())).transpose())
    }
}

fn json_list(rows: impl Iterator<Item = impl JsonRow>) -> PyResult<String> {
    let rows: Vec<_> = rows.collect();
    serde_json::to_string(&rows.iter().map(JsonRow::json).collect::<Vec<_>>()).map_err(of_value)
}
