//! Tests of the command and the library from outside, in one binary so that they link once.

mod bench;
mod benchmark;
mod cache;
mod changes;
mod choice;
mod comparison;
mod datasets;
mod defaults;
mod eval;
mod example;
mod explain;
mod fuzzing;
mod graph;
#[cfg(debug_assertions)]
mod growth;
mod guide;
mod harnesses;
mod incremental;
mod index;
mod junk;
mod layout;
mod limits;
mod locate;
mod locate_tasks;
mod manners;
mod omissions;
mod omissions_text;
mod omissions_undefined;
mod omissions_work;
mod omissions_written;
mod page;
mod questions;
mod released;
mod replay;
mod repository;
mod reward;
mod stats;
mod support;
mod trace;
mod trace_attempts;
mod trace_copies;
mod trace_files;
mod trace_formats;
mod trace_readers;
#[cfg(debug_assertions)]
mod updates;
