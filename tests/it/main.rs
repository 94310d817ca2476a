//! Tests of the command and the library from outside, in one binary so that they link once.

mod changes;
mod example;
mod graph;
mod index;
mod questions;
mod support;
