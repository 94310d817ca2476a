//! The user's cache folder.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::{Error, Result};
use crate::index::store::{CAPACITY, FileKind, cache_files, default_folder};

/// The folder to index through. `None` if no cache is wanted, or the user has no folder for one.
pub fn cache_folder(is_wanted: bool) -> Option<PathBuf> {
    if is_wanted { default_folder() } else { None }
}

/// Where the cache lies, and how large it is.
#[derive(Serialize, JsonSchema)]
pub struct CacheUsage {
    pub folder: String,
    pub bytes: u64,
    /// The size, in bytes, to which the cache is trimmed.
    pub capacity: u64,
    /// The number of files that hold the facts of source files.
    pub packs: usize,
    /// The number of stored graphs.
    pub graphs: usize,
}

impl CacheUsage {
    /// With `clear_first`, the cache's files are removed. Other files in its folder are kept.
    pub fn measure(clear_first: bool) -> Result<Self> {
        let homeless = || Error::output("the cache", "has no folder, as the user has no home", "Set LOCSCOPE_CACHE.");
        let folder = default_folder().ok_or_else(homeless)?;
        let name = folder.to_string_lossy();
        let failure = |verb, error| {
            Error::output(
                &name,
                format!("cannot be {verb} ({error})"),
                "Check that it is a folder, and its permissions.",
            )
        };
        let mut files = cache_files(&folder).map_err(|error| failure("read", error))?;
        if clear_first {
            files.drain(..).try_for_each(|file| file.remove()).map_err(|error| failure("cleared", error))?;
        }
        let bytes: u64 = files.iter().map(|file| file.bytes).sum();
        let count = |kind| files.iter().filter(|file| file.kind == kind).count();
        let (packs, graphs) = (count(FileKind::Facts), count(FileKind::Graph));
        Ok(Self { folder: name.into_owned(), bytes, capacity: CAPACITY, packs, graphs })
    }
}
