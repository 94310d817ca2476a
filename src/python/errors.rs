//! Turns errors into the exceptions of `locscope.errors`.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

use crate::api::{Error, ErrorKind};

pyo3::import_exception!(locscope.errors, LocscopeError);
pyo3::import_exception!(locscope.errors, RepositoryError);
pyo3::import_exception!(locscope.errors, ChangeError);
pyo3::import_exception!(locscope.errors, DatasetError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error.kind() {
            ErrorKind::Repository => RepositoryError::new_err(message),
            ErrorKind::Change => ChangeError::new_err(message),
            ErrorKind::Dataset => DatasetError::new_err(message),
            ErrorKind::Argument => PyValueError::new_err(message),
            ErrorKind::Output | ErrorKind::Other => LocscopeError::new_err(message),
        }
    }
}

pub fn of_value(error: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
