//! Where the cache lies, which files in it are ours, and which of them to evict.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::{BUILD, Key};

/// In bytes, for all builds together.
pub const CAPACITY: u64 = 2 << 30;
/// Every pack's table is read when facts are looked up, so their number is bounded too.
const MOST_FILES: usize = 4096;
/// A draft that has not been written to for this long was left by a killed process.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Facts,
    Graph,
    Note,
    Draft,
}

pub struct CacheFile {
    pub path: PathBuf,
    pub kind: FileKind,
    pub(super) key: Key,
    pub bytes: u64,
    pub is_of_this_build: bool,
    used: SystemTime,
}

impl FileKind {
    fn extension(self) -> &'static str {
        match self {
            Self::Facts => "facts",
            Self::Graph => "graph",
            Self::Note => "note",
            Self::Draft => "draft",
        }
    }

    pub(super) fn file_name(self, key: Key) -> String {
        format!("locscope-{BUILD}-{key:032x}.{}", self.extension())
    }
}

impl CacheFile {
    /// `None` for whatever locscope did not write, as the folder may be one that holds other things.
    fn recognize(entry: &fs::DirEntry) -> Option<Self> {
        let name = entry.file_name();
        let (stem, extension) = name.to_str()?.strip_prefix("locscope-")?.split_once('.')?;
        let kinds = [FileKind::Facts, FileKind::Graph, FileKind::Note, FileKind::Draft];
        let kind = kinds.into_iter().find(|kind| kind.extension() == extension)?;
        let is_hex = |text: &str, length| text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let (build, key) = stem.split_once('-').filter(|(build, key)| is_hex(build, BUILD.len()) && is_hex(key, 32))?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let used = metadata.modified().ok()?;
        Some(Self {
            path: entry.path(),
            kind,
            key: Key::from_str_radix(key, 16).ok()?,
            bytes: metadata.len(),
            is_of_this_build: build == BUILD,
            used,
        })
    }

    /// It is no failure that another process came first.
    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path).or_else(|error| if is_absent(&error) { Ok(()) } else { Err(error) })
    }

    fn is_abandoned(&self) -> bool {
        self.kind == FileKind::Draft && self.used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
    }
}

fn is_absent(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

/// `LOCSCOPE_CACHE`, or else a folder in the user's cache folder.
pub fn default_folder() -> Option<PathBuf> {
    match env::var_os("LOCSCOPE_CACHE") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => Some(choose_native_strategy().ok()?.cache_dir().join("locscope")),
    }
}

/// The least recently used come first.
pub fn cache_files(folder: &Path) -> io::Result<Vec<CacheFile>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut files: Vec<_> = entries.filter_map(|entry| CacheFile::recognize(&entry.ok()?)).collect();
    files.sort_by_key(|file| file.used);
    Ok(files)
}

pub(super) fn trim(folder: &Path, capacity: u64) {
    let files = cache_files(folder).unwrap_or_default();
    let (mut count, mut bytes) = (files.len(), files.iter().map(|file| file.bytes).sum::<u64>());
    for file in files {
        if (bytes > capacity || count > MOST_FILES || file.is_abandoned()) && file.remove().is_ok() {
            count -= 1;
            bytes -= file.bytes;
        }
    }
}
