//! Questions about one index. Rows go out as lines of JSON.

use pyo3::prelude::*;

use super::errors::of_value;
use super::{Given, to_json};
use crate::api::{self, GraphRequest, Rows, SymbolsRequest};
use crate::output::json::IndexJson;
use crate::output::report::{GraphFormat, write_json_rows, write_rows};

#[pyclass(frozen, module = "locscope._native")]
pub struct Index(pub(super) api::Index);

#[pymethods]
impl Index {
    fn summary(&self) -> PyResult<String> {
        to_json(IndexJson::of(&self.0))
    }

    fn symbols(&self, py: Python<'_>, request: Given<SymbolsRequest>) -> PyResult<String> {
        py.detach(|| {
            let (symbols, mut text) = (self.0.list_symbols(&request.0)?, Vec::new());
            write_json_rows(&mut text, symbols.into_iter())?;
            String::from_utf8(text).map_err(of_value)
        })
    }

    /// `None` if a path is asked for, and there is none.
    fn graph(
        &self,
        py: Python<'_>,
        request: Given<GraphRequest>,
        format: Given<GraphFormat>,
    ) -> PyResult<Option<String>> {
        py.detach(|| {
            let (rows, mut text) = (request.0.run(&self.0)?.rows, Vec::new());
            if matches!(rows, Rows::Path(None)) {
                return Ok(None);
            }
            write_rows(&mut text, rows, format.0)?;
            String::from_utf8(text).map(Some).map_err(of_value)
        })
    }
}
