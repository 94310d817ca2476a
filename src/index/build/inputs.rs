//! The files that a graph depends on, and the keys under which work on them is cached.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::base::{Diagnostic, Problem};
use crate::index::resolve::may_be_manifest;
use crate::index::store::Key;
use crate::syntax::language::Language;
use crate::tree::source::{Entry, Source};

/// The source files of one listing, and the files that may be manifests.
pub struct Inputs<'s> {
    source: &'s Source,
    /// Sorted by path.
    pub files: Vec<Input<'s>>,
    is_repeatable: AtomicBool,
}

pub struct Input<'s> {
    pub entry: &'s Entry,
    version: Version,
}

/// What stands for a file's content in the key of the graph.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Blob(Key),
    Stamp(Key),
    Hash(Key),
    /// The repository lacks the blob, or the file could not be read, or no cache asks.
    Unknown,
}

impl<'s> Inputs<'s> {
    pub fn new(source: &'s Source, entries: &'s [Entry], has_versions: bool) -> Self {
        let wanted = entries.par_iter().filter(|entry| is_code(entry) || may_be_manifest(&entry.path));
        let version = |entry| if has_versions { Version::of(source, entry) } else { Version::Unknown };
        let files = wanted.map(|entry| Input { entry, version: version(entry) }).collect();
        Self { source, files, is_repeatable: AtomicBool::new(true) }
    }

    pub fn graph_key(&self) -> Key {
        self.key_of(|_| true)
    }

    /// The graph's key and that of the manifests alone, if another run with those keys would read what this one did.
    pub fn keys(&self) -> Option<[Key; 2]> {
        self.is_repeatable().then(|| [self.graph_key(), self.key_of(may_be_manifest)])
    }

    fn key_of(&self, is_wanted: fn(&str) -> bool) -> Key {
        let mut hasher = Xxh3Default::new();
        for input in self.files.iter().filter(|input| is_wanted(&input.entry.path)) {
            let (tag, key) = input.tagged_version();
            [input.entry.path.as_bytes(), &[0, tag], &key.to_le_bytes()].iter().for_each(|part| hasher.update(part));
        }
        hasher.digest128()
    }

    /// Reads a file, and notes if it is not what the graph's key says.
    pub fn read(&self, input: &Input<'_>) -> Result<Vec<u8>, Diagnostic> {
        let outcome = self.source.read(input.entry);
        let is_as_keyed = match (&outcome, input.version) {
            (Ok(bytes), Version::Hash(hash)) => xxh3_128(bytes) == hash,
            (Ok(_), version) => version != Version::Unknown,
            (Err(fault), _) if fault.problem == Problem::Limit => true,
            (Err(fault), version) => version == Version::Unknown && fault.problem == Problem::MissingBlob,
        };
        if !is_as_keyed {
            self.is_repeatable.store(false, Ordering::Relaxed);
        }
        outcome
    }

    /// Whether another run with the same key would read what this one did.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable.load(Ordering::Relaxed)
    }
}

pub fn is_code(entry: &Entry) -> bool {
    Language::of_path(&entry.path).is_some()
}

impl Input<'_> {
    fn tagged_version(&self) -> (u8, Key) {
        match self.version {
            Version::Blob(key) => (1, key),
            Version::Stamp(key) => (2, key),
            Version::Hash(key) => (3, key),
            // The warning names the missing blob.
            Version::Unknown => (4, self.entry.blob.map_or(0, |blob| xxh3_128(blob.as_bytes()))),
        }
    }

    /// Equal for a file that has not changed. Zero where that cannot be told without reading it.
    pub fn version(&self) -> u64 {
        let (tag, key) = self.tagged_version();
        if self.version == Version::Unknown { 0 } else { key as u64 ^ u64::from(tag) }
    }

    /// The key of the file's facts, where it is known without reading the file.
    pub fn blob_key(&self) -> Option<Key> {
        let Version::Blob(blob) = self.version else { return None };
        Some(with_extension(&self.entry.path, b'b', blob))
    }
}

/// The key of the facts of a file with these bytes.
pub fn content_key(path: &str, bytes: &[u8]) -> Key {
    with_extension(path, b'c', xxh3_128(bytes))
}

/// The extension is all that extraction knows of a path.
fn with_extension(path: &str, tag: u8, content: Key) -> Key {
    let extension = path.rsplit('.').next().unwrap_or_default();
    xxh3_128(&[&[tag], &content.to_le_bytes()[..], extension.as_bytes()].concat())
}

impl Version {
    fn of(source: &Source, entry: &Entry) -> Self {
        match (entry.blob, entry.stamp) {
            // Another clone may have cached a blob that this one lacks, and the cache must not change the result.
            (Some(blob), _) if source.lacks(blob) => Self::Unknown,
            (Some(blob), _) => Self::Blob(xxh3_128(blob.as_bytes())),
            (_, Some(stamp)) => Self::Stamp(stamp),
            _ => source.read(entry).map_or(Self::Unknown, |bytes| Self::Hash(xxh3_128(&bytes))),
        }
    }
}
