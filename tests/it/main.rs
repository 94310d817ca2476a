//! Tests of the command and the library from outside, in one binary so that they link once.

mod bench;
mod cache;
mod changes;
mod example;
mod graph;
mod index;
mod limits;
mod questions;
mod support;
