//! Hints that say where a change goes and what it declares, and never how it works.
//!
//! `entries` lists the declarations of one version of a file, each with a `signature` that is spelled from its tokens.
//! `apis` compares two versions, `stub` and `writer` turn the differences into code, and `plan` adds what the graph
//! knows. `used` finds what the tests refer to, and `digest` arranges the result so that nothing is said twice. What
//! differs between languages is data in the `[stubs]` table of each grammar, or else one of the `hooks` that the files
//! in `languages` fill.

mod apis;
mod attributes;
mod budget;
mod build;
mod decorators;
mod digest;
mod docs;
mod entries;
mod hooks;
mod implementers;
mod item;
mod languages;
mod mentions;
mod names;
mod options;
mod plan;
mod prose;
mod repeats;
mod signature;
mod spacing;
mod specification;
mod spelling;
mod stub;
mod tested;
#[cfg(test)]
mod tests;
mod types;
mod used;
mod writer;

pub use attributes::AttributeChange;
pub use digest::{Digest, FileDigest, SharedMembers};
pub use names::readable;
pub use options::{GuideLevel, GuideOptions};
pub use signature::Signatures;
pub use specification::Specification;
pub use types::{Affected, Api, Guide};
pub use used::Tests;
pub use writer::stubs;
