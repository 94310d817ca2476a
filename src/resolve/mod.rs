//! Facts to edges.
//!
//! Resolution runs in phases. Each reads only what earlier phases wrote, works on all files in parallel and is then
//! merged in the order of the files, so no result depends on threads.

mod calls;
mod edges;
mod evaluate;
mod generics;
mod hierarchy;
mod implicit;
mod imports;
mod library;
mod lookup;
mod members;
mod modules;
mod overloads;
mod program;
mod traits;
mod types;
mod value;
mod variants;

use serde::Serialize;

use crate::graph::Link;
use crate::language::Language;
use crate::model::Facts;
pub use modules::{Manifest, is_manifest};
use program::Program;

pub struct SourceFile {
    pub path: String,
    pub language: &'static Language,
    pub facts: Facts,
}

/// What became of the calls in some code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CallCounts {
    pub resolved: u64,
    /// Several definitions fit equally well.
    pub ambiguous: u64,
    /// The callee lies outside the repository.
    pub external: u64,
    /// The callee, or the type of its receiver, could not be told.
    pub unknown: u64,
}

impl std::ops::AddAssign for CallCounts {
    fn add_assign(&mut self, other: Self) {
        self.resolved += other.resolved;
        self.ambiguous += other.ambiguous;
        self.external += other.external;
        self.unknown += other.unknown;
    }
}

/// The edges whose references stand in one file, in order.
#[derive(Default)]
pub struct Resolved {
    pub links: Vec<Link>,
    pub calls: CallCounts,
}

/// Gives a result for each file. `files` are sorted by path.
pub fn resolve(files: &[SourceFile], manifests: &[Manifest]) -> Vec<Resolved> {
    let mut program = Program::new(files, manifests);
    program.resolve_imports();
    program.resolve_aliases();
    program.adopt_members();
    program.resolve_hierarchy();
    program.resolve_signatures();
    program.infer_types();
    program.each_file(|evaluator| evaluator.edges())
}
