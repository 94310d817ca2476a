//! From an evaluation's rows to its summary. Nothing else goes in, so merged shards give what one run does.
//!
//! `rows` reads the rows once and keeps their counts. A `View` sums up all of them, or a subset.

mod bootstrap;
mod counts;
mod difference;
mod failures;
mod gaps;
mod harness;
mod measured;
mod reasons;
mod rows;
mod run;
mod significance;
mod tally;
mod traces;
mod view;
mod warnings;

pub use view::{Subset, Tallies, View};
