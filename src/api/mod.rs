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
mod settings;
mod symbols;

pub use crate::analysis::task::{AppliedChange, Attempt, Base, Change, Reference, Reward, Weights};
#[cfg(feature = "python")]
pub use crate::analysis::{score::ScoreOptions, task::Granularity, task::Scorecard};
pub(crate) use crate::base::Setting;
pub use crate::base::{DefinitionKind, Diagnostic, Error, Id, Problem, Result, Visibility, on_threads, printable};
#[cfg(feature = "python")]
pub use crate::base::{ErrorKind, STACK_SIZE};
pub use crate::evaluation::batch::{Results, TaskChoice, merge};
pub use crate::evaluation::bench::{Plan as BenchRequest, run as bench};
pub use crate::index::build::{IndexSummary, LanguageSummary, StageSeconds};
pub use crate::index::graph::{Certainty, Dependency, EdgeKind};
pub use crate::index::resolve::ReferenceCounts;
pub use crate::tree::change::Status;
pub use crate::tree::patch::Repair;
pub use cache::{CacheUsage, cache_folder};
pub use index::{Edge, Index, IndexOptions, Symbol};
pub use input::ChangeArgument;
pub use questions::{Step, UnknownCall};
pub use repository::Repository;
pub use requests::*;
#[cfg(feature = "python")]
pub use settings::Scoring;
pub use symbols::{ListedSymbol, SymbolsRequest};
