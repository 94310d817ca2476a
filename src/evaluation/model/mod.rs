//! What an evaluation is asked, and what it finds. These types are also the promised JSON of its results.

mod document;
mod failure;
mod mean;
mod measured;
mod provenance;
mod row;
mod stats;
mod summary;

pub use document::{Document, SCHEMA};
pub use failure::{Blame, Reach};
pub use mean::{Average, Mean, Metrics, mean, mean_metrics, median};
pub use measured::*;
pub use provenance::{EvalSettings, Input, Inputs, MOST_RESAMPLES, On, Provenance, RunInput};
pub use row::{AttemptRow, ScoredTrial};
pub use stats::{DatasetStats, Difficulty, Measures, Stats, TaskStats};
pub use summary::*;
