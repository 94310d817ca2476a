//! Shows where a coding agent changed code, against where it should have.
#![allow(dead_code, unused_imports)]

mod change;
mod cli;
mod extract;
mod language;
mod model;
mod patch;
mod source;

#[doc(hidden)]
pub use cli::run_command_line;
pub use model::{Diagnostic, Error, Problem, Result, Role};
