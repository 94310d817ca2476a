use std::sync::Arc;

/// No larger file is read or parsed.
pub const MOST_FILE_BYTES: usize = 64 << 20;

/// One path at which the two sides of a change differ. A rename is a deletion and an addition, however it was spelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedFile {
    pub path: String,
    /// `None` where the base lacks the file.
    pub before: Option<Content>,
    /// `None` where the change deletes the file.
    pub after: Option<Content>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Bytes(Arc<[u8]>),
    /// The file exists but has no text to compare: a link, a submodule, a binary patch, a blob that the repository
    /// lacks, or any file when no repository is at hand.
    Opaque,
}

/// The last part of a path. On short texts `memrchr` is several times as fast as a search for a `char`.
pub fn file_name(path: &str) -> &str {
    &path[memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1)..]
}

/// The folder that directly holds a file, or `.` for the root.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(".", |(folder, _)| folder)
}
