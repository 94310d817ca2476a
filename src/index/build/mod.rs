//! Runs extraction and resolution in parallel over a source, and redoes only what differs from an earlier revision.
//!
//! An index is a [`Snapshot`]. It comes whole from the cache, or is made in two steps from the nearest one there:
//! [`read`] extracts the files that changed, and [`update`] resolves those whose edges may have.

mod assemble;
mod focus;
mod inputs;
mod manifests;
mod probe;
mod read;
mod snapshot;
mod stored;
mod summary;
mod update;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crate::base::{ChangedFile, Content, Diagnostic, Error, Name, Problem, Result, drop_later, on_a_pool};
use crate::index::graph::Graph;
use crate::index::resolve::{Manifest, may_be_manifest};
use crate::index::store::{Key, Packs, Store};
use crate::syntax::language::Language;
use crate::tree::source::{Listing, Source};
use assemble::{Extent, graph_of};
pub use focus::Focus;
use inputs::{Inputs, content_key, is_code};
pub use probe::Probe;
use read::Reader;
use snapshot::{BODIES, EDGES, READS, SYMBOLS, Snapshot, load, load_interfaces};
pub use summary::{IndexSummary, LanguageSummary, StageSeconds};
use update::Update;

/// Is told how many of the source files have been read, and how many there are. It is called from many threads.
pub type Progress<'p> = &'p (dyn Fn(usize, usize) + Sync);

/// What a caller will ask of an index. Each includes those before it, and keeps more in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    Summary,
    #[default]
    Graph,
    /// Changes will be laid over it, with [`Built::after`].
    Base,
    /// It will be brought up to date, with [`Built::refreshed`].
    Kept,
}

pub struct Built {
    pub source: Source,
    snapshot: Snapshot,
    /// Of all its inputs, and of the manifests alone. `None` if equal keys would not prove equal content.
    keys: Option<[Key; 2]>,
    graph: OnceLock<Graph>,
    /// What the listing met. It is not stored, as every run meets it anew.
    listing_warnings: Vec<Diagnostic>,
    pub summary: IndexSummary,
    /// Sorted.
    pub warnings: Vec<Diagnostic>,
    /// Kept apart from the other warnings, which never depend on the cache.
    pub cache_warning: Option<String>,
}

impl Built {
    fn new(source: Source, snapshot: Snapshot, listing_warnings: Vec<Diagnostic>, seconds: StageSeconds) -> Self {
        let mut warnings = [&snapshot.faults[..], &snapshot.warnings, &listing_warnings].concat();
        warnings.sort_unstable();
        let summary = IndexSummary { seconds, ..snapshot.summary.clone() };
        let (keys, graph, cache_warning) = Default::default();
        Self { source, snapshot, keys, graph, listing_warnings, summary, warnings, cache_warning }
    }

    /// The index must have been built with [`Want::Graph`] or more.
    pub fn graph(&self) -> &Graph {
        let files = &self.snapshot.files;
        self.graph.get_or_init(|| graph_of(files, |_| Extent::Whole))
    }

    /// For the result of [`Self::after`]: a graph with only the edges that may differ from the base's. Those are all the
    /// edges of the changed files, and all that lead to a new definition.
    pub fn graph_of_changes(&self) -> Graph {
        let Snapshot { files, redone, .. } = &self.snapshot;
        graph_of(files, |at| if redone.binary_search(&at).is_ok() { Extent::Whole } else { Extent::Definitions })
    }

    /// The warnings about code that the graph lacks.
    pub fn gaps(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings
            .iter()
            .filter(|warning| matches!(warning.problem, Problem::MissingBlob | Problem::Unreadable | Problem::Limit))
    }

    /// The index of the same tree with a change laid over it, all in memory. This one must have been built with
    /// [`Want::Base`]. `changed` is sorted by path.
    pub fn after(&self, changed: &[ChangedFile]) -> Result<Self> {
        self.laid_over(changed, false)
    }

    /// The same, and it keeps the resolver's tables for [`Self::probe`].
    pub fn after_for_probing(&self, changed: &[ChangedFile]) -> Result<Self> {
        self.laid_over(changed, true)
    }

    fn laid_over(&self, changed: &[ChangedFile], keeps_tables: bool) -> Result<Self> {
        let is_kept = |path: &str| changed.binary_search_by_key(&path, |file| &file.path).is_err();
        let base = &self.snapshot;
        let mut files: Vec<_> = base.files.iter().filter(|file| is_kept(&file.path)).cloned().collect();
        let (source, mut manifests) = (self.source.with_changes(changed), base.manifests.clone());
        let mut faults: Vec<_> = base.faults.iter().filter(|fault| is_kept(&fault.path)).cloned().collect();
        let snapshot = on_a_pool(|| {
            for ChangedFile { path, after, .. } in changed {
                let Some(Content::Bytes(bytes)) = after else { continue };
                if Language::of_path(path).is_some() {
                    files.push(read::extracted_file(path, bytes, content_key(path, bytes), None, Want::Graph));
                }
            }
            files.sort_by(|a, b| a.path.cmp(&b.path));
            if changed.iter().any(|file| may_be_manifest(&file.path)) {
                faults.retain(|fault| !may_be_manifest(&fault.path));
                manifests =
                    manifests::read_all(&Inputs::new(&source, &source.list()?.files, false), &mut faults).into();
            }
            Update { files, manifests, faults, earlier: Some(base), packs: None, want: Want::Graph, keeps_tables }.run()
        })??;
        Ok(Self::new(source, snapshot.ok_or_else(lost_part)?, self.listing_warnings.clone(), StageSeconds::default()))
    }

    /// The index of `source` as it is now. Only the files that changed are read, and the cache is left alone. This one
    /// must have been built with [`Want::Kept`].
    pub fn refreshed(self: &Arc<Self>, listed: &Listed<'_>, progress: Progress<'_>) -> Result<Arc<Self>> {
        let &Listed { source, ref listing, started: clock } = listed;
        let inputs = Inputs::new(source, &listing.files, true);
        if self.keys == inputs.keys() && self.listing_warnings == listing.diagnostics {
            return Ok(self.clone());
        }
        let (store, kept, seconds) = (None, Some(&**self), StageSeconds::default());
        let mut run = Run { inputs: &inputs, store, kept, want: Want::Kept, focus: None, progress, clock, seconds };
        run.seconds.list = run.lap();
        let (snapshot, _) = run.make(false)?.ok_or_else(lost_part)?;
        let mut built = Self::new(source.clone(), snapshot, listing.diagnostics.clone(), run.seconds);
        built.keys = inputs.keys();
        Ok(Arc::new(built))
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        drop_later((std::mem::take(&mut self.snapshot), self.graph.take()));
    }
}

/// A source's files at one moment.
pub struct Listed<'l> {
    pub source: &'l Source,
    pub listing: Listing,
    started: Instant,
}

impl<'l> Listed<'l> {
    pub fn of(source: &'l Source) -> Result<Self> {
        Ok(Self { started: Instant::now(), source, listing: source.list()? })
    }
}

/// Works on the current rayon pool.
pub fn build(
    listed: &Listed<'_>,
    cache: Option<&Path>,
    want: Want,
    focus: Option<&Focus>,
    progress: Progress<'_>,
) -> Result<Built> {
    let &Listed { source, ref listing, started: clock } = listed;
    let (store, refusal) = match cache.map(|folder| Store::open(folder, source.root())).transpose() {
        Ok(store) => (store, None),
        Err(refusal) => (None, Some(refusal)),
    };
    let inputs = Inputs::new(source, &listing.files, store.is_some() || want == Want::Kept);
    let mut run = Run {
        inputs: &inputs,
        store: store.as_ref(),
        kept: None,
        want,
        focus,
        progress,
        clock,
        seconds: StageSeconds::default(),
    };
    let stored = run.open_stored();
    run.seconds.list = run.lap();
    // A cache can lose a part at any time. Then everything is done afresh, and stored again.
    let (snapshot, graph) = match stored {
        Some(opened) => opened,
        None => match run.make(true)? {
            Some(opened) => opened,
            None => run.make(false)?.ok_or_else(lost_part)?,
        },
    };
    let mut built = Built::new(source.clone(), snapshot, listing.diagnostics.clone(), run.seconds);
    built.graph = graph.map_or_else(OnceLock::new, OnceLock::from);
    built.keys = if want == Want::Kept { inputs.keys() } else { None };
    built.cache_warning = store.and_then(Store::close).or(refusal);
    Ok(built)
}

fn lost_part() -> Error {
    Error::other("the graph", "cannot be built, as a part of it was lost by a bug in locscope", "Please report it.")
}

/// A snapshot, and the graph for the focus if there is one.
type Opened = (Snapshot, Option<Graph>);

struct Run<'r> {
    inputs: &'r Inputs<'r>,
    store: Option<&'r Store>,
    /// An earlier index in memory, to start from in place of one in the cache.
    kept: Option<&'r Built>,
    want: Want,
    focus: Option<&'r Focus>,
    progress: Progress<'r>,
    clock: Instant,
    seconds: StageSeconds,
}

impl Run<'_> {
    fn lap(&mut self) -> f64 {
        std::mem::replace(&mut self.clock, Instant::now()).elapsed().as_secs_f64()
    }

    /// The snapshot of exactly these files, if the cache holds it whole.
    fn open_stored(&self) -> Option<Opened> {
        let (mut snapshot, packs) = stored::get(self.store?, self.inputs.graph_key())?;
        if self.want > Want::Summary {
            let mut paths = self.inputs.files.iter().map(|input| &input.entry.path);
            for file in &mut snapshot.files {
                file.path.clone_from(paths.find(|path| Name::of(path) == file.key)?);
            }
        }
        if self.want >= Want::Base {
            snapshot.manifests = manifests::read_all(self.inputs, &mut Vec::new()).into();
        }
        let graph = self.load_wanted(&mut snapshot, Some(&packs))?;
        Some((snapshot, graph))
    }

    /// Gives the graph for the focus, if there is one. `None` if the cache has lost a part.
    fn load_wanted(&self, snapshot: &mut Snapshot, packs: Option<&Packs<'_>>) -> Option<Option<Graph>> {
        let files = &mut snapshot.files[..];
        match (self.focus, self.want) {
            (Some(focus), _) => return focus.graph(files, packs).map(Some),
            (None, Want::Summary) => {}
            (None, Want::Graph) => load(files, &[SYMBOLS, EDGES], packs)?,
            (None, Want::Base | Want::Kept) => {
                load(&mut *files, &[SYMBOLS, EDGES, BODIES, READS], packs)?;
                load_interfaces(files, packs)?;
            }
        }
        Some(None)
    }

    fn manifests(&self, faults: &mut Vec<Diagnostic>) -> Arc<[Manifest]> {
        match self.kept {
            Some(kept) if kept.keys.zip(self.inputs.keys()).is_some_and(|([_, old], [_, new])| old == new) => {
                faults.extend(
                    kept.snapshot.faults.iter().filter(|fault| Language::of_path(&fault.path).is_none()).cloned(),
                );
                kept.snapshot.manifests.clone()
            }
            _ => manifests::read_all(self.inputs, faults).into(),
        }
    }

    /// `None` if the cache has lost a part, which cannot happen unless `reads_cache`.
    fn make(&mut self, reads_cache: bool) -> Result<Option<Opened>> {
        let code: Vec<_> = self.inputs.files.iter().filter(|input| is_code(input.entry)).collect();
        let versions = code.iter().map(|input| (Name::of(&input.entry.path), input.version()));
        let nearest = if reads_cache { self.store.and_then(|store| stored::nearest(store, versions)) } else { None };
        let (earlier, packs) = nearest.unzip();
        let packs = packs.or_else(|| self.store.map(Packs::new));
        let (earlier, packs, want) =
            (earlier.as_ref().or(self.kept.map(|kept| &kept.snapshot)), packs.as_ref(), self.want);

        let reader = Reader { inputs: self.inputs, earlier, packs, reads_cache, want };
        let (mut files, mut faults) = reader.read_all(&code, self.progress);
        let manifests = self.manifests(&mut faults);
        let has_interfaces = load_interfaces(&mut files, packs).is_some();
        self.seconds.extract += self.lap();
        if !has_interfaces {
            return Ok(None);
        }
        // An index for one question is dropped soon, and freeing parts of it earlier would only delay the answer.
        let is_brief = want == Want::Summary || self.focus.is_some();
        let Some(mut snapshot) =
            (Update { files, manifests, faults, earlier, packs, want, keeps_tables: is_brief }).run()?
        else {
            return Ok(None);
        };
        if let (Some(store), Some(packs), true) = (self.store, packs, self.inputs.is_repeatable()) {
            stored::put(store, packs, self.inputs.graph_key(), &mut snapshot);
        }
        let Some(graph) = self.load_wanted(&mut snapshot, packs) else { return Ok(None) };
        if want < Want::Base && !is_brief {
            let unwanted: Vec<_> =
                snapshot.files.iter_mut().map(|it| (it.extracted.take(), it.bodies.bytes.take())).collect();
            drop_later(unwanted);
        }
        self.seconds.resolve += self.lap();
        Ok(Some((snapshot, graph)))
    }
}
