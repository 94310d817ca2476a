//! The cache on disk: bytes under keys, in immutable files that are published by renaming.
//!
//! Nothing is locked and nothing is synced. Each record has a checksum that covers its key, so whatever a crash or
//! another program leaves behind is a miss. No failure here stops a run: the first is kept as a warning.

mod draft;
mod folder;
mod packs;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_128;

use draft::Draft;
pub use folder::{CAPACITY, CacheFile, FileKind, cache_files, default_folder};
pub use packs::{Location, Pack, Packs};

/// A hash of all that a record depends on, besides the build.
pub type Key = u128;

const BUILD: &str = env!("LOCSCOPE_INDEX");
const CHECKSUM_BYTES: usize = size_of::<u128>();
/// A graph starts with the length of its sketch, and room for the longest.
const SKETCH_BYTES: usize = 8 + 8 * Store::SKETCH_LENGTH;

/// A sample of a graph's files: parts of the hashes of each one's path and version.
pub type Sketch = Vec<(u32, u32)>;

pub struct Store {
    folder: PathBuf,
    /// The files that were there when they were first asked for.
    listing: OnceLock<Vec<CacheFile>>,
    has_grown: AtomicBool,
    warning: OnceLock<String>,
}

/// The bytes of a record whose checksum held.
pub struct Record(Vec<u8>);

impl Record {
    fn verify(key: Key, bytes: Vec<u8>) -> Option<Self> {
        let (payload, found) = bytes.split_last_chunk()?;
        (payload.len() >= SKETCH_BYTES && *found == checksum(key, payload)).then_some(Self(bytes))
    }

    pub fn payload(&self) -> &[u8] {
        &self.0[SKETCH_BYTES..self.0.len() - CHECKSUM_BYTES]
    }
}

fn checksum(key: Key, payload: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxh3_128(payload) ^ key ^ xxh3_128(BUILD.as_bytes())).to_le_bytes()
}

impl Store {
    pub const SKETCH_LENGTH: usize = 128;

    /// Refuses, with a warning, a folder inside the repository. The folder is made when it is first written to.
    pub fn open(folder: &Path, repository: &Path) -> Result<Self, String> {
        if repository
            .canonicalize()
            .is_ok_and(|repository| crate::tree::source::real_path(folder).starts_with(repository))
        {
            return Err(advice(folder, "lies inside the repository, so it is not used"));
        }
        Ok(Self {
            folder: folder.to_owned(),
            listing: OnceLock::new(),
            has_grown: AtomicBool::new(false),
            warning: OnceLock::new(),
        })
    }

    pub fn graph(&self, key: Key) -> Option<Record> {
        Record::verify(key, self.read(FileKind::Graph, key)?).or_else(|| self.discard(&self.path(FileKind::Graph, key)))
    }

    /// A few bytes that one run leaves for the next. The reader must check them.
    pub fn note(&self, key: Key) -> Option<Vec<u8>> {
        self.read(FileKind::Note, key)
    }

    pub fn put_note(&self, key: Key, bytes: &[u8]) {
        self.write(FileKind::Note, key, bytes);
    }

    fn read(&self, kind: FileKind, key: Key) -> Option<Vec<u8>> {
        let path = self.path(kind, key);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let mut file = File::open(&path).ok()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        mark_used(&file);
        Some(bytes)
    }

    fn write(&self, kind: FileKind, key: Key, bytes: &[u8]) {
        self.attempt(|| {
            let mut draft = Draft::create(self)?;
            draft.append(bytes)?;
            draft.publish(&self.path(kind, key))
        });
    }

    pub fn put_graph(&self, key: Key, sketch: &Sketch, payload: &[u8]) {
        let pairs = std::iter::once((sketch.len() as u32, 0)).chain(sketch.iter().copied());
        let mut bytes: Vec<u8> =
            pairs.flat_map(|(low, high)| (u64::from(high) << 32 | u64::from(low)).to_le_bytes()).collect();
        bytes.resize(SKETCH_BYTES, 0);
        bytes.extend_from_slice(payload);
        bytes.extend(checksum(key, &bytes));
        self.write(FileKind::Graph, key, &bytes);
    }

    /// The graphs' keys and sketches, the most recently used first. A sketch only guides a choice, and is not verified.
    pub fn recent_graphs(&self) -> impl Iterator<Item = (Key, Sketch)> {
        self.files_of_kind(FileKind::Graph).rev().filter_map(|file| {
            let mut bytes = [0; SKETCH_BYTES];
            File::open(&file.path).ok()?.read_exact(&mut bytes).ok()?;
            let mut pairs = bytes
                .as_chunks()
                .0
                .iter()
                .map(|pair| u64::from_le_bytes(*pair))
                .map(|it| (it as u32, (it >> 32) as u32));
            let (length, _) = pairs.next()?;
            Some((file.key, pairs.take(length as usize).collect()))
        })
    }

    /// This build's files of one kind, the least recently used first.
    fn files_of_kind(&self, kind: FileKind) -> impl DoubleEndedIterator<Item = &CacheFile> {
        let listing = self.listing.get_or_init(|| cache_files(&self.folder).unwrap_or_default());
        listing.iter().filter(move |file| file.kind == kind && file.is_of_this_build)
    }

    /// Keeps the packs from being evicted soon. `None` if one of them is gone.
    pub fn mark_packs_used(&self, packs: &[Pack]) -> Option<()> {
        packs
            .iter()
            .try_for_each(|pack| File::open(self.path(FileKind::Facts, pack.id)).ok().map(|file| mark_used(&file)))
    }

    /// Brings the cache back within its bounds, and gives the run's warning.
    pub fn close(self) -> Option<String> {
        if self.has_grown.into_inner() {
            folder::trim(&self.folder, CAPACITY);
        }
        self.warning.into_inner()
    }

    fn path(&self, kind: FileKind, key: Key) -> PathBuf {
        self.folder.join(kind.file_name(key))
    }

    /// `None` if the write failed.
    fn attempt<T>(&self, write: impl FnOnce() -> io::Result<T>) -> Option<T> {
        self.has_grown.store(true, Ordering::Relaxed);
        let warn = |error| self.warning.set(advice(&self.folder, format_args!("cannot be written ({error})")));
        write().map_err(warn).ok()
    }

    /// Removes a damaged file, so that a sound one can take its place.
    fn discard<T>(&self, path: &Path) -> Option<T> {
        let _ = fs::remove_file(path);
        self.warning.get_or_init(|| format!("{}: this cache file is damaged, so its work is redone", path.display()));
        None
    }
}

fn advice(folder: &Path, cause: impl Display) -> String {
    format!("{}: the cache {cause}. Set LOCSCOPE_CACHE to another folder, or pass --no-cache.", folder.display())
}

/// Eviction goes by the time of modification. A read-only cache keeps its times, and evicts nothing.
fn mark_used(file: &File) {
    let _ = file.set_modified(SystemTime::now());
}
