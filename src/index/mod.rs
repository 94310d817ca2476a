//! A whole repository's graph: resolving references across files, and caching the work.

pub mod build;
pub mod derived;
pub mod graph;
pub mod resolve;
mod resources;
pub mod store;

pub use resources::Resources;
