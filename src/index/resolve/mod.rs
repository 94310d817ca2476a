//! Facts to edges.
//!
//! Resolution runs in phases. Each reads only what earlier phases wrote, works on all files in parallel and is then
//! merged in the order of the files, so no result depends on threads.
//!
//! - [`phases`] fill the tables of the [`Program`], and [`edges`] writes each file's edges from them.
//! - Both see the tables through a [`view::FileView`], whose parts in [`view`] each answer one kind of question.
//! - The phases read only each file's [`interface`]. [`changes`] tells whose edges a new revision may change.
//! - [`absences`] tells, on request, which names a file looks for in vain.
//! - What is particular to a language is in [`languages`], behind the traits of [`modules`] and [`semantics`].

mod absences;
mod blame;
mod bodies;
mod changes;
mod counts;
mod edges;
mod inclusions;
mod interface;
mod languages;
mod limits;
mod marks;
mod modules;
mod name_filter;
mod names;
mod phases;
mod program;
mod semantics;
mod value;
mod view;
mod wildcards;

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::{Diagnostic, Name, Work};
use crate::syntax::language::Language;
pub use absences::{Absence, Access, Holder, Holders, Question};
pub use blame::without_culprits;
pub use bodies::{Bodies, PackedBodies};
pub use changes::{Changes, FileSet, Offer, Reads};
pub use counts::ReferenceCounts;
pub use edges::Edges;
pub use interface::{FILE_KEY, Interface};
use languages::Implementations;
pub use languages::{fault_of, is_dotnet_extension, is_manifest, may_be_manifest, named_by};
pub use limits::Limit;
pub use modules::Manifest;
use program::Program;
use view::FileView;

#[derive(Clone)]
pub struct SourceFile {
    pub path: String,
    /// The hash of its path.
    pub key: Name,
    pub language: &'static Language,
    pub facts: Arc<Interface>,
}

/// The edges whose references stand in one file, and what they depend on.
pub struct Resolved {
    pub edges: Edges,
    /// The bytes of its [`Reads`].
    pub reads: Vec<u8>,
    /// Of its offers.
    pub digest: u64,
    pub calls: ReferenceCounts,
    pub imports_and_types: ReferenceCounts,
    /// It has met [`Limit::Search`].
    pub has_met_limit: bool,
}

/// The filled tables, from which any file's edges can be found.
pub struct Resolution<'p> {
    program: Program<'p>,
    implicit: Implementations,
}

impl<'p> Resolution<'p> {
    /// `files` are sorted by path.
    pub fn new(files: &'p [SourceFile], manifests: &'p [Manifest]) -> Self {
        let mut program = Program::new(files, manifests);
        program.resolve_imports();
        program.resolve_aliases();
        program.adopt_members();
        program.index_wide_scopes();
        program.resolve_hierarchy();
        program.resolve_signatures();
        program.infer_types();
        let implicit = program.implicit_implementations();
        Self { program, implicit }
    }

    /// One for each file and limit that the tables met there.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let warning = |&(file, limit): &(u32, Limit)| limit.warning(&self.program.files[file as usize].path);
        self.program.limits_met.iter().map(warning).collect()
    }

    pub fn edges(&self, file: usize, bodies: &Bodies) -> Resolved {
        Work::FilesResolved.add(1);
        blame::on_file(file, || edges::write(&self.program, file, bodies, &self.implicit))
    }

    /// For each file, the digest that [`Self::edges`] would give, and the files that it mentions.
    pub fn digests(&self) -> (Vec<u64>, Vec<FileSet>) {
        self.program.each_file(|view| changes::summarize(view, &self.implicit)).into_iter().unzip()
    }

    /// `differing` holds each file whose digest is not the earlier one, with its earlier offers. `gone` are the offers
    /// of the files that are no more, and `mentioned` comes from [`Self::digests`]. `None` if every file must be
    /// resolved again.
    pub fn changes(&self, differing: &[(usize, &[Offer])], gone: &[Offer], mentioned: &[FileSet]) -> Option<Changes> {
        let present = |file| changes::offers(&FileView::new(&self.program, file), &self.implicit);
        let differing: Vec<_> = differing.par_iter().map(|&(file, earlier)| (file, earlier, present(file))).collect();
        Changes::find(&self.program, &differing, gone, mentioned)
    }
}
