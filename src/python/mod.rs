//! The native half of the Python package. A request comes in as a dict, and its result goes out as the command's JSON.

#[path = "../allocator.rs"]
mod allocator;
mod datasets;
mod errors;
mod index;
mod repository;
mod task;
mod waiting;

use std::ffi::OsString;

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::CacheUsage;
use crate::output::json::Document;
use errors::of_value;

/// A Python value, read as a request or a part of one.
struct Given<T>(T);

impl<T: DeserializeOwned> FromPyObject<'_, '_> for Given<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        pythonize::depythonize(&value).map(Self).map_err(of_value)
    }
}

fn to_json(body: impl Serialize) -> PyResult<String> {
    serde_json::to_string(&Document::from(body)).map_err(of_value)
}

#[pyfunction]
fn cache(clear: bool) -> PyResult<String> {
    to_json(CacheUsage::measure(clear)?)
}

#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::datasets::{evaluate, guide_tasks, locate_tasks, merge, oracle_tasks, stats};
    #[pymodule_export]
    use super::index::Index;
    #[pymodule_export]
    use super::repository::Repository;
    #[pymodule_export]
    use super::task::Task;
    #[pymodule_export]
    use super::waiting::{after_fork, before_fork};
    #[pymodule_export]
    use super::{cache, main};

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
