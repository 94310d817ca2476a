//! Results as text for a terminal, as Markdown and as JSON.
//!
//! Terminal text holds colour codes, for a stream that drops them where they are not wanted.

mod bench;
mod export;
mod guide;
mod index;
mod json;
mod markdown;
mod oracle;
mod score;
mod style;
mod tree;

pub use bench::bench_text;
pub use export::{Arrow, write_dot, write_graphml};
pub use guide::guide_markdown;
pub use index::{dependency_line, edge_line, index_text, step_line, symbol_line};
pub use json::{bench_json, guide_json, index_json, oracle_json, score_json};
pub use oracle::oracle_text;
pub use score::score_text;

/// Why a score or a footprint stops at the file level.
const NO_REPOSITORY: &str =
    "No repository is at hand, so classes, functions and lines are unknown. Name the base with --repo and --base.";
