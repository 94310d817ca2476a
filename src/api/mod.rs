//! The facade: all that the command and the Python package may use of the groups below it.
//!
//! A [`Repository`] is opened, and a request is run on it. Both front doors fill the same requests, so they give the
//! same answers. `lib.rs` exports a small part of all this.

mod cache;
mod index;
mod input;
mod questions;
mod repository;
mod requests;
mod session;
mod settings;
mod symbols;

pub use crate::analysis::task::{AppliedChange, Attempt, Base, Change, Reference, Reward, Weights};
pub use crate::analysis::{locate::Located, omissions::Omissions, task::Scorecard};
#[cfg(feature = "python")]
pub use crate::analysis::{score::ScoreOptions, task::Granularity};
pub use crate::base::{Diagnostic, Error, Id, Problem, Result, on_threads, printable};
#[cfg(feature = "python")]
pub use crate::base::{ErrorKind, STACK_SIZE};
pub(crate) use crate::base::{Setting, text::utf8_reader};
pub use crate::evaluation::batch::{GuidedDataset, LocatedRow, Results, TaskChoice, merge};
pub use crate::evaluation::bench::{Bench, Plan as BenchRequest, run as bench};
pub use crate::evaluation::model::{AttemptRow, Stats, Summary};
pub use crate::index::build::IndexSummary;
pub use crate::index::graph::Dependency;
pub use crate::tree::change::Status;
pub use crate::tree::patch::Repair;
pub use cache::{CacheUsage, cache_folder};
pub use index::{Edge, Index, IndexOptions, Symbol};
pub use input::ChangeArgument;
pub use questions::{Step, UnknownCall};
pub use repository::Repository;
pub use requests::*;
pub use session::Session;
#[cfg(feature = "python")]
pub use settings::Scoring;
pub use symbols::{ListedSymbol, SymbolsRequest};
