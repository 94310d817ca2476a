//! Shows where a coding agent changed code, against where it should have.
#![allow(dead_code, unused_imports)]

mod extract;
mod language;
mod model;

pub use model::{Diagnostic, Error, Problem, Result, Role};
