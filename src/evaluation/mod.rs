//! Whole benchmarks: other tools' files, many tasks at once, and their summaries.

pub mod batch;
pub mod bench;
pub mod dataset;
mod folder;
pub mod model;
