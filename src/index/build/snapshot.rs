//! An index of one revision, as five encoded parts for each file. Revisions share the parts that they have in common.

use std::cell::RefCell;
use std::sync::Arc;

use bitcode::{Decode, DecodeOwned, Encode};
use rayon::prelude::*;

use super::IndexSummary;
use crate::base::{Diagnostic, Name, Problem};
use crate::index::resolve::{Interface, Manifest, ReferenceCounts, SourceFile};
use crate::index::store::{Location, Packs};
use crate::syntax::language::Language;

thread_local! {
    static CODEC: RefCell<bitcode::Buffer> = RefCell::default();
}

pub fn encode<T: Encode + ?Sized>(value: &T) -> Arc<[u8]> {
    CODEC.with_borrow_mut(|codec| codec.encode(value).into())
}

pub fn decode<T: DecodeOwned>(bytes: &[u8]) -> Option<T> {
    CODEC.with_borrow_mut(|codec| codec.decode(bytes).ok())
}

#[derive(Default)]
pub struct Snapshot {
    /// Sorted by path.
    pub files: Vec<FileState>,
    /// Empty in a snapshot from the cache, which keeps only their hash.
    pub manifests: Arc<[Manifest]>,
    pub manifests_hash: u64,
    pub summary: IndexSummary,
    /// About the files that could not be read.
    pub faults: Vec<Diagnostic>,
    /// About the files' content.
    pub warnings: Vec<Diagnostic>,
    /// The sorted places of the files that were resolved in making it. Empty in a snapshot from the cache.
    pub redone: Vec<usize>,
}

#[derive(Clone, Default, Encode, Decode)]
pub struct FileState {
    /// The cache keeps only its hash, since every run lists the paths anew.
    #[bitcode(skip)]
    pub path: String,
    pub key: Name,
    /// A hash of what the listing says of the file. Zero where that tells nothing.
    pub version: u64,
    /// A hash of its content.
    pub content: u64,
    /// An [`Extracted`].
    pub interface: Part,
    #[bitcode(skip)]
    pub extracted: Option<Arc<Extracted>>,
    /// Its definitions as the graph shows them.
    pub symbols: Part,
    pub bodies: Part,
    /// `None` for a file that is left out, or not yet resolved.
    pub outcome: Option<Outcome>,
}

impl FileState {
    /// The file as the resolver takes it. `None` if it is left out, or its interface is not at hand.
    pub fn source(&self) -> Option<SourceFile> {
        let read = self.extracted.as_ref()?.read.as_ref()?;
        let language = &Language::all()[read.language];
        Some(SourceFile { path: self.path.clone(), key: self.key, language, facts: read.interface.clone() })
    }
}

/// What every revision needs to know of a file. It follows from the file's bytes and extension.
#[derive(Default, Encode, Decode)]
pub struct Extracted {
    /// `None` for a file that is left out.
    pub read: Option<Read>,
    pub warnings: Vec<(Problem, String)>,
}

#[derive(Encode, Decode)]
pub struct Read {
    /// Its index.
    pub language: usize,
    pub interface: Arc<Interface>,
    pub lines: u32,
    pub symbols: u32,
    pub is_parsed_whole: bool,
    pub has_errors: bool,
}

/// What resolving a file gave.
#[derive(Clone, Encode, Decode)]
pub struct Outcome {
    /// Of its offers.
    pub digest: u64,
    /// Of the two parts, so that they are not stored again if they come out the same.
    pub hash: u64,
    /// Its edges, and its offers.
    pub edges: Part,
    pub reads: Part,
    pub edge_count: u32,
    pub calls: ReferenceCounts,
    pub imports_and_types: ReferenceCounts,
    /// A search through wildcard imports was cut short.
    pub has_met_limit: bool,
}

/// Encoded bytes that are in memory, in the cache, or in both. A part that nobody will ask for may be in neither.
#[derive(Clone, Default, Encode, Decode)]
pub struct Part {
    #[bitcode(skip)]
    pub bytes: Option<Arc<[u8]>>,
    pub location: Option<Location>,
}

/// Picks one part of a file, if the file has it.
pub type Choice = fn(&mut FileState) -> Option<&mut Part>;

pub const INTERFACE: Choice = |file| Some(&mut file.interface);
pub const SYMBOLS: Choice = |file| Some(&mut file.symbols);
pub const BODIES: Choice = |file| Some(&mut file.bodies);
pub const EDGES: Choice = |file| Some(&mut file.outcome.as_mut()?.edges);
pub const READS: Choice = |file| Some(&mut file.outcome.as_mut()?.reads);

/// Hands each part's bytes to `work` with the part's number, on many threads and in no order. `None` if the cache has
/// lost one.
pub fn read_parts<'p, T: Send>(
    packs: Option<&Packs<'_>>,
    parts: impl Iterator<Item = (usize, &'p Part)>,
    work: impl Fn(usize, &[u8]) -> Option<T> + Sync,
) -> Option<Vec<(usize, T)>> {
    let (mut in_memory, mut stored) = (Vec::new(), Vec::new());
    for (number, part) in parts {
        match &part.bytes {
            Some(bytes) => in_memory.push((number, bytes)),
            None => stored.push((part.location?, number)),
        }
    }
    let done = in_memory.into_par_iter().with_max_len(4).map(|(number, bytes)| Some((number, work(number, bytes)?)));
    let mut done: Vec<_> = done.collect::<Option<_>>()?;
    if !stored.is_empty() {
        done.extend(packs?.read_each(stored, work)?);
    }
    Some(done)
}

/// Brings one part of each of these files into memory.
pub fn load<'f>(
    files: impl IntoIterator<Item = &'f mut FileState>,
    choice: Choice,
    packs: Option<&Packs<'_>>,
) -> Option<()> {
    let mut absent: Vec<_> = files.into_iter().filter_map(choice).filter(|part| part.bytes.is_none()).collect();
    for (at, bytes) in read_parts(packs, absent.iter().map(|part| &**part).enumerate(), |_, bytes| Some(bytes.into()))?
    {
        absent[at].bytes = Some(bytes);
    }
    Some(())
}

/// Decodes the interfaces that are not yet at hand.
pub fn load_interfaces(files: &mut [FileState], packs: Option<&Packs<'_>>) -> Option<()> {
    let absent = files.iter().enumerate().filter(|(_, file)| file.extracted.is_none());
    for (at, extracted) in read_parts(packs, absent.map(|(at, file)| (at, &file.interface)), |_, bytes| decode(bytes))?
    {
        files[at].extracted = Some(Arc::new(extracted));
    }
    Some(())
}
