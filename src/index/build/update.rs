//! Resolves the files whose edges may differ from an earlier snapshot's, and takes the others' edges from there.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::assemble::{decode_offers, encode_edges};
use super::snapshot::{FileState, Outcome, Part, Snapshot, Tables, decode_bodies, read_parts};
use super::{IndexSummary, LanguageSummary, Want};
use crate::base::{Diagnostic, Name, Result, drop_later};
use crate::index::resolve::{self, Limit, Manifest, Reads, Resolution, SourceFile};
use crate::index::store::Packs;
use crate::syntax::language::Language;

type Outcomes = Vec<(usize, Outcome)>;

pub struct Update<'u> {
    /// With their interfaces. A file has an outcome if it is unchanged since `earlier`.
    pub files: Vec<FileState>,
    pub manifests: Arc<[Manifest]>,
    /// About the files that could not be read.
    pub faults: Vec<Diagnostic>,
    pub earlier: Option<&'u Snapshot>,
    pub packs: Option<&'u Packs<'u>>,
    pub want: Want,
    /// The snapshot holds on to the resolver's tables.
    pub keeps_tables: bool,
}

impl Update<'_> {
    /// `None` if the cache has lost a part.
    pub fn run(mut self) -> Result<Option<Snapshot>> {
        let manifests_hash = self.manifests.iter().fold(0, |hash, manifest| {
            xxh3_64_with_seed(manifest.text.as_bytes(), xxh3_64_with_seed(manifest.path.as_bytes(), hash))
        });
        let mut warnings = Vec::new();
        let mut sources = Vec::with_capacity(self.files.len());
        for file in &self.files {
            let Some(extracted) = &file.extracted else { return Ok(None) };
            warnings
                .extend(extracted.warnings.iter().map(|(problem, text)| Diagnostic::new(&file.path, *problem, text)));
            sources.extend(file.source());
        }
        // A manifest can move any module, and what depends on that is not recorded.
        let earlier = self.earlier.filter(|earlier| earlier.manifests_hash == manifests_hash);
        let outcomes =
            resolve::without_culprits(&mut sources, &mut warnings, |sources| self.resolve(sources, earlier))?;
        let Some((outcomes, tables)) = outcomes else { return Ok(None) };
        warnings.extend(tables.resolution().warnings());
        let tables = if self.keeps_tables {
            Some(tables)
        } else {
            drop_later(tables);
            None
        };
        let mut redone: Vec<usize> = outcomes.iter().map(|&(at, _)| at).collect();
        redone.sort_unstable();

        let mut kept = sources.iter().map(|source| source.key).peekable();
        for file in &mut self.files {
            if kept.next_if_eq(&file.key).is_none() {
                file.outcome = None;
            }
        }
        outcomes.into_iter().for_each(|(at, outcome)| self.files[at].outcome = Some(outcome));
        let cut_short = self.files.iter().filter(|file| file.outcome.as_ref().is_some_and(|it| it.has_met_limit));
        warnings.extend(cut_short.map(|file| Limit::Search.warning(&file.path)));
        let unread = self.faults.iter().filter(|fault| Language::of_path(&fault.path).is_some()).count();
        let summary = summarize(&self.files, unread);
        Ok(Some(Snapshot {
            files: self.files,
            manifests: self.manifests,
            manifests_hash,
            summary,
            faults: self.faults,
            warnings,
            redone,
            tables,
        }))
    }

    /// The new outcomes, each with its file's place in `self.files`, and the tables that they were found in.
    fn resolve(&self, sources: &[SourceFile], earlier: Option<&Snapshot>) -> Option<(Outcomes, Tables)> {
        let mut places = 0..self.files.len();
        let places: Vec<usize> =
            sources.iter().filter_map(|source| places.find(|&at| self.files[at].key == source.key)).collect();
        let states: Vec<&FileState> = places.iter().map(|&at| &self.files[at]).collect();
        let tables = Tables::of(sources.to_vec(), self.manifests.clone());
        let resolution = tables.resolution();
        let is_stale = match earlier {
            Some(earlier) => self.stale_files(resolution, &states, earlier)?,
            None => vec![true; sources.len()],
        };
        let stale = states.iter().enumerate().filter(|&(file, _)| is_stale[file]);
        let outcomes = read_parts(self.packs, stale.map(|(file, state)| (file, &state.bodies)), |file, bodies| {
            let bodies = decode_bodies(bodies)?;
            Some(self.keep(resolution.edges(file, &bodies), states[file].outcome.as_ref()))
        })?;
        Some((outcomes.into_iter().map(|(file, outcome)| (places[file], outcome)).collect(), tables))
    }

    /// For each file, whether its edges must be found again.
    fn stale_files(&self, resolution: &Resolution<'_>, states: &[&FileState], earlier: &Snapshot) -> Option<Vec<bool>> {
        let mut earlier: FxHashMap<Name, &Outcome> =
            earlier.files.iter().filter_map(|file| Some((file.key, file.outcome.as_ref()?))).collect();
        // The numbers past the files' own stand for the files that are gone.
        let (mut differing, mut parts) = (Vec::new(), Vec::new());
        let (digests, mentioned) = resolution.digests();
        for (file, (state, digest)) in states.iter().zip(digests).enumerate() {
            let outcome = earlier.remove(&state.key);
            if outcome.is_none_or(|outcome| outcome.digest != digest) {
                differing.push(file);
                parts.extend(outcome.map(|outcome| (file, &outcome.edges)));
            }
        }
        parts.extend((states.len()..).zip(earlier.into_values().map(|outcome| &outcome.edges)));
        let offers = read_parts(self.packs, parts.into_iter(), |_, bytes| decode_offers(bytes))?;
        let (mut offers, gone): (Vec<_>, Vec<_>) = offers.into_iter().partition(|&(file, _)| file < states.len());
        offers.sort_unstable_by_key(|&(file, _)| file);
        let earlier_offers =
            |file: usize| offers.binary_search_by_key(&file, |it| it.0).map_or(&[][..], |at| &offers[at].1);
        let differing: Vec<_> = differing.into_iter().map(|file| (file, earlier_offers(file))).collect();
        let gone: Vec<_> = gone.into_iter().flat_map(|(_, offers)| offers).collect();
        let Some(changes) = resolution.changes(&differing, &gone, &mentioned) else {
            return Some(vec![true; states.len()]);
        };

        let mut is_stale: Vec<bool> = states
            .iter()
            .enumerate()
            .map(|(file, state)| state.outcome.is_none() || changes.touches_file(file))
            .collect();
        if changes.touches_entries() {
            let others = states.iter().enumerate().filter(|&(file, _)| !is_stale[file]);
            let reads = others.filter_map(|(file, state)| Some((file, &state.outcome.as_ref()?.reads)));
            for (file, has_read) in read_parts(self.packs, reads, |_, bytes| Some(changes.touches(&Reads(bytes))))? {
                is_stale[file] = has_read;
            }
        }
        Some(is_stale)
    }

    /// Encodes and stores what a file came to, unless that is what it had.
    fn keep(&self, resolved: resolve::Resolved, earlier: Option<&Outcome>) -> Outcome {
        let resolve::Resolved { edges, reads, digest, calls, imports_and_types, has_met_limit } = resolved;
        let edge_count = edges.links.len() as u32;
        let is_needed = self.packs.is_some() || self.want > Want::Summary;
        let edges = if is_needed { encode_edges(edges) } else { Arc::default() };
        let hash = xxh3_64_with_seed(&reads, xxh3_64(&edges));
        let [reads_location, edges_location] = match earlier {
            Some(earlier) if earlier.hash == hash => [earlier.reads.location, earlier.edges.location],
            _ => self.packs.and_then(|packs| packs.put_pair(&reads, &edges)).map_or([None; 2], |pair| pair.map(Some)),
        };
        let edges = Part { bytes: (self.want >= Want::Graph).then_some(edges), location: edges_location };
        let reads = Part { bytes: (self.want >= Want::Graph).then(|| reads.into()), location: reads_location };
        Outcome { digest, hash, edges, reads, edge_count, calls, imports_and_types, has_met_limit }
    }
}

/// `unread` counts the source files that are not even among `files`.
fn summarize(files: &[FileState], unread: usize) -> IndexSummary {
    let mut languages: BTreeMap<_, LanguageSummary> = BTreeMap::new();
    let (mut edges, mut files_left_out) = (0, unread);
    for file in files {
        let Some((read, outcome)) = file.extracted.as_ref().and_then(|it| it.read.as_ref()).zip(file.outcome.as_ref())
        else {
            files_left_out += 1;
            continue;
        };
        let language = Language::all()[read.language].name;
        let row = languages.entry(language).or_default();
        row.language = language;
        row.files += 1;
        row.lines += u64::from(read.lines);
        row.definitions += read.symbols as usize;
        row.files_parsed_whole += usize::from(read.is_parsed_whole);
        row.files_with_errors += usize::from(read.has_errors);
        row.calls += outcome.calls;
        row.references += outcome.calls;
        row.references += outcome.imports_and_types;
        edges += outcome.edge_count as usize;
    }
    IndexSummary::of_languages(languages.into_values().collect(), edges, files_left_out)
}
