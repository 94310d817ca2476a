//! The facade: all that the command and the Python package may use of the groups below it.
//!
//! What a question or a name means is decided here or below, so that both front doors give the same answers. `lib.rs`
//! exports a small part of it.

mod cache;
mod choices;
mod datasets;
mod index;
mod input;
mod questions;
mod roles;
mod settings;
mod symbols;
mod trace;

pub use crate::analysis::guide::{Guide, GuideLevel, GuideOptions};
pub use crate::analysis::locate::{LocateMethod, LocateOptions};
pub use crate::analysis::task::{AppliedChange, Attempt, Base, Change, Reference, Reward, Scorecard, Weights};
#[cfg(feature = "python")]
pub use crate::analysis::{score::ScoreOptions, task::Granularity};
pub(crate) use crate::base::Setting;
pub use crate::base::{DefinitionKind, Diagnostic, Error, Id, Problem, Result, Visibility, on_threads, printable};
#[cfg(feature = "python")]
pub use crate::base::{ErrorKind, STACK_SIZE};
pub use crate::evaluation::batch::{Evaluation, GoldForm, Progress, ResultFile, Results, TaskChoice, evaluate, merge};
pub use crate::evaluation::bench::{Plan as BenchPlan, run as bench};
pub use crate::evaluation::model::{EvalSettings, On, ScoreSettings};
pub use crate::index::build::{IndexSummary, LanguageSummary, StageSeconds};
pub use crate::index::graph::{Certainty, Dependency, EdgeKind, Unit};
pub use crate::index::resolve::ReferenceCounts;
pub use crate::tree::change::Status;
pub use crate::tree::patch::Repair;
pub use crate::tree::source::current_repository;
pub use cache::{CacheUsage, cache_folder};
pub use choices::Choice;
pub use datasets::{Benchmark, Clones, dataset_stats};
pub use index::{Edge, Index, IndexOptions, Symbol};
pub use input::{read_patch_text, read_settings_text, read_task_text};
pub use questions::{Question, Step, UnknownCall};
pub use roles::Roles;
pub use settings::{FoundSettings, SETTINGS_FILE};
pub use symbols::{ListedSymbol, SymbolFilter};
pub use trace::{TraceRequest, Traced};
