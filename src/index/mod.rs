//! Runs extraction and resolution in parallel over a source.

mod read;
mod summary;

use std::sync::Mutex;
use std::time::Instant;

use rayon::prelude::*;

use crate::graph::Graph;
use crate::language::Language;
use crate::model::{Diagnostic, Result};
use crate::resolve::{self, Resolved, SourceFile, is_manifest};
use crate::source::{Entry, Source};
pub use summary::{IndexSummary, LanguageSummary, StageSeconds};

/// Is told how many of the source files have been read, and how many there are. It is called from many threads.
pub type Progress<'p> = &'p (dyn Fn(usize, usize) + Sync);

pub struct Built {
    pub graph: Graph,
    pub summary: IndexSummary,
    /// Sorted.
    pub warnings: Vec<Diagnostic>,
}

/// Works on the current rayon pool.
pub fn build(source: &Source, progress: Progress<'_>) -> Result<Built> {
    let mut clock = Instant::now();
    let mut lap = || std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();
    let listing = source.list()?;
    let list = lap();

    let mut warnings = listing.diagnostics;
    let code: Vec<&Entry> = listing.files.iter().filter(|entry| Language::of_path(&entry.path).is_some()).collect();
    let files = read_files(source, &code, progress, &mut warnings);
    let manifests = listing.files.iter().filter(|entry| is_manifest(&entry.path));
    let manifests =
        manifests.filter_map(|entry| read::manifest(source, entry).map_err(|fault| warnings.push(fault)).ok());
    let manifests: Vec<_> = manifests.collect();
    let extract = lap();

    let resolved = resolve::resolve(&files, &manifests);
    let mut summary = IndexSummary::new(&files, &resolved, code.len() - files.len());
    let graph = assemble(files, resolved);
    summary.seconds = StageSeconds { list, extract, resolve: lap() };
    warnings.sort_unstable();
    Ok(Built { graph, summary, warnings })
}

/// Gives the files that could be read, in the order of `entries`.
fn read_files(
    source: &Source,
    entries: &[&Entry],
    progress: Progress<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<SourceFile> {
    // The largest go first, so that no thread is left alone with one at the end.
    let mut queue = entries.to_vec();
    queue.sort_by_key(|entry| std::cmp::Reverse(entry.size));
    let finished = Mutex::new((0, warnings));
    let read = |entry: &Entry| {
        let mut faults = Vec::new();
        let file = read::source_file(source, entry, &mut faults);
        let mut finished = finished.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        finished.0 += 1;
        finished.1.append(&mut faults);
        progress(finished.0, entries.len());
        file
    };
    let mut files: Vec<_> = queue.into_iter().par_bridge().filter_map(read).collect();
    files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    files
}

fn assemble(files: Vec<SourceFile>, resolved: Vec<Resolved>) -> Graph {
    let mut graph = Graph::default();
    for ((index, file), resolved) in (0..).zip(files).zip(resolved) {
        graph.paths.push(file.path);
        graph.definitions.extend(file.facts.definitions.into_iter().map(|definition| (index, definition)));
        graph.links.extend(resolved.links);
    }
    graph
}
