//! Caches what a command derives from each file or commit alone, by its content. Revisions thus share their work, and
//! nothing is derived until a command asks for it.

use std::path::Path;

use bitcode::{DecodeOwned, Encode};
use rayon::prelude::*;
use xxhash_rust::const_xxh3;
use xxhash_rust::xxh3::Xxh3Default;

use crate::base::{Diagnostic, with_room};
use crate::index::Resources;
use crate::index::store::{Key, Packs, Store};
use crate::tree::source::{Entry, Source};

/// The fingerprint of the code that derives. It is part of every key, so a change of it leaves the graphs in the cache.
const DERIVER: Key = const_xxh3::xxh3_128(env!("LOCSCOPE_ANALYSIS").as_bytes());

pub struct Derived<T, E = Diagnostic> {
    /// In the order of the entries.
    pub files: Vec<Result<T, E>>,
    pub cache_warning: Option<String>,
}

/// `kind` keeps one command's records apart from another's. `derive` is given a path and that file's bytes. It works on
/// the current rayon pool.
pub fn derive_each<T: Encode + DecodeOwned + Send + Sync>(
    source: &Source,
    entries: &[Entry],
    resources: &Resources,
    kind: &'static str,
    derive: impl Fn(&str, &[u8]) -> T + Sync,
) -> Derived<T> {
    let make = |entry: &Entry| source.read(entry).map(|bytes| with_room(|| derive(&entry.path, &bytes)));
    derive_keyed(source.root(), entries, resources, kind, |entry| key(source, entry, kind), make)
}

/// What has no key, and what fails, is not kept.
pub fn derive_keyed<I: Sync, T: Encode + DecodeOwned + Send + Sync, E: Send + Sync>(
    repository: &Path,
    entries: &[I],
    resources: &Resources,
    kind: &'static str,
    key: impl Fn(&I) -> Option<Key> + Sync,
    derive: impl Fn(&I) -> Result<T, E> + Sync,
) -> Derived<T, E> {
    let (store, refusal) = match resources.cache.as_deref().map(|folder| Store::open(folder, repository)).transpose() {
        Ok(store) => (store, None),
        Err(refusal) => (None, Some(refusal)),
    };
    let packs = store.as_ref().map(Packs::new);
    let remembered = resources.remembered(kind);
    let is_keyed = packs.is_some() || remembered.is_some();
    let keys: Vec<_> =
        entries.par_iter().map(|entry| if is_keyed { Some(key(entry)? ^ DERIVER) } else { None }).collect();
    let in_memory = |key: &Option<Key>| remembered.as_ref()?.get(key.as_ref()?);
    let mut stored: Vec<Option<T>> = keys.par_iter().map(|key| bitcode::decode(in_memory(key)?).ok()).collect();
    if let Some(packs) = &packs {
        let lacking = keys.iter().zip(0..).filter(|&(_, at)| stored[at].is_none());
        let wanted: Vec<_> = lacking.filter_map(|(key, at)| Some((packs.find((*key)?)?[0], at))).collect();
        packs.mark_used(wanted.iter().map(|&(location, _)| location));
        for (at, value) in packs.read_each(wanted, |_, bytes| bitcode::decode(bytes).ok()).unwrap_or_default() {
            stored[at] = Some(value);
        }
    }
    let make = |entry: &I, key: Option<Key>| {
        let value = derive(entry)?;
        if let Some((packs, key)) = packs.as_ref().zip(key) {
            packs.put_group(key, [&bitcode::encode(&value), &[], &[]]);
        }
        Ok(value)
    };
    let each = stored.into_par_iter().zip(entries).zip(&keys).with_max_len(16);
    let files: Vec<_> = each.map(|((stored, entry), &key)| stored.map_or_else(|| make(entry, key), Ok)).collect();
    if remembered.is_some() {
        let record = |(key, value): (&Option<Key>, &Result<T, E>)| {
            let (own, value) = ((*key)?, value.as_ref().ok()?);
            Some((own, in_memory(key).cloned().unwrap_or_else(|| bitcode::encode(value).into())))
        };
        resources.remember(kind, keys.par_iter().zip(&files).filter_map(record).collect());
    }
    drop(packs);
    Derived { files, cache_warning: store.and_then(Store::close).or(refusal) }
}

/// `None` where only the file's bytes could tell whether it has changed.
fn key(source: &Source, entry: &Entry, kind: &str) -> Option<Key> {
    let mut hasher = Xxh3Default::new();
    match entry.blob {
        // Another clone may have cached a blob that this one lacks, and the cache must not change the result.
        Some(blob) if source.lacks(blob) => return None,
        Some(blob) => hasher.update(blob.as_bytes()),
        None => hasher.update(&entry.stamp?.to_le_bytes()),
    }
    [kind, "\0", &entry.path].iter().for_each(|part| hasher.update(part.as_bytes()));
    Some(hasher.digest128())
}
