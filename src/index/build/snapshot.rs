//! An index of one revision, as five encoded parts for each file. Revisions share the parts that they have in common.

use std::cell::RefCell;
use std::sync::Arc;

use bitcode::{Decode, DecodeOwned, Encode};
use rayon::prelude::*;

use super::IndexSummary;
use crate::base::{Diagnostic, Name, Problem, Work};
use crate::index::resolve::{Bodies, Interface, Manifest, PackedBodies, ReferenceCounts, Resolution, SourceFile};
use crate::index::store::{Location, Packs};
use crate::syntax::language::Language;

thread_local! {
    static CODEC: RefCell<bitcode::Buffer> = RefCell::default();
}

pub fn encode<T: Encode + ?Sized>(value: &T) -> Arc<[u8]> {
    CODEC.with_borrow_mut(|codec| codec.encode(value).into())
}

/// Some sections of bytes, each after its length, and then the value. A reader can thus take one without the others.
pub fn encode_after<T: Encode + ?Sized>(heads: &[&[u8]], value: &T) -> Arc<[u8]> {
    let lengths: Vec<_> = heads.iter().map(|head| (head.len() as u32).to_le_bytes()).collect();
    CODEC.with_borrow_mut(|codec| {
        let heads = lengths.iter().zip(heads).flat_map(|(length, &head)| [&length[..], head]);
        heads.chain([codec.encode(value)]).collect::<Vec<_>>().concat().into()
    })
}

/// The reverse of [`encode_after`]. No bytes give empty sections.
pub fn sections<const N: usize>(mut bytes: &[u8]) -> [&[u8]; N] {
    std::array::from_fn(|at| match bytes.split_first_chunk() {
        Some((length, rest)) if at + 1 < N => {
            let (section, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
            bytes = rest;
            section
        }
        _ => bytes,
    })
}

/// Two sections: the names that the bodies use, and the bodies.
pub fn encode_bodies(bodies: Bodies) -> Arc<[u8]> {
    let mut packed = bodies.pack();
    let names: Vec<_> = std::mem::take(&mut packed.names).into_iter().map(|name| name.0.to_le_bytes()).collect();
    encode_after(&[names.as_flattened()], &packed)
}

pub fn names_in_bodies(bytes: &[u8]) -> impl Iterator<Item = Name> {
    let [names, _] = sections(bytes);
    names.as_chunks().0.iter().map(|name| Name(u64::from_le_bytes(*name)))
}

pub fn decode_bodies(bytes: &[u8]) -> Option<Bodies> {
    let [_, bodies] = sections(bytes);
    let mut packed: PackedBodies = decode(bodies)?;
    packed.names = names_in_bodies(bytes).collect();
    Some(packed.unpack())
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
    /// Those that it was made with, if they are still needed or not worth freeing.
    pub tables: Option<Tables>,
}

self_cell::self_cell!(
    /// The resolver's tables, with the files and manifests that they borrow from.
    pub struct Tables {
        owner: (Vec<SourceFile>, Arc<[Manifest]>),
        #[covariant]
        dependent: Resolution,
    }
);

impl Tables {
    pub fn of(sources: Vec<SourceFile>, manifests: Arc<[Manifest]>) -> Self {
        Work::TablesFilled.add(1);
        Self::new((sources, manifests), |(sources, manifests)| Resolution::new(sources, manifests))
    }

    pub fn sources(&self) -> &[SourceFile] {
        &self.borrow_owner().0
    }

    pub fn resolution(&self) -> &Resolution<'_> {
        self.borrow_dependent()
    }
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

/// Brings some parts of each of these files into memory. They stand side by side, so one pass reads them all.
pub fn load<'f>(
    files: impl IntoIterator<Item = &'f mut FileState>,
    choices: &[Choice],
    packs: Option<&Packs<'_>>,
) -> Option<()> {
    let (mut files, mut absent) = (Vec::from_iter(files), Vec::new());
    for (at, file) in files.iter_mut().enumerate() {
        for choice in choices {
            absent.extend(choice(file).filter(|part| part.bytes.is_none()).map(|part| (at, choice, part.clone())));
        }
    }
    let parts = absent.iter().map(|(.., part)| part).enumerate();
    for (number, bytes) in read_parts(packs, parts, |_, bytes| Some(bytes.into()))? {
        let (at, choice, _) = absent[number];
        choice(files[at])?.bytes = Some(bytes);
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
