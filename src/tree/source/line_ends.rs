//! Whether git converts a working tree's line ends. Its patches then have `\n` where the files have `\r\n`.

use super::{GitRepository, Source, folder::holds_repository};

impl Source {
    /// Whether this is a working tree in which git reads the file's `\r\n` as `\n`.
    ///
    /// The setting may lie in attributes or in the user's own configuration, which is never read. So a file that git
    /// has stored without carriage returns proves it too.
    pub fn converts_line_ends(&self, path: &str) -> bool {
        let Self::Folder(folder) = self else { return false };
        if !holds_repository(folder.root()) {
            return false;
        }
        GitRepository::open(folder.root()).is_ok_and(|repository| match repository.staged(path) {
            Some(stored) => !stored.contains(&b'\r'),
            None => repository.has_autocrlf(),
        })
    }
}
