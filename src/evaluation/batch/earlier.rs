//! Keeps what another build left in a folder of results. This build may score differently, so it can neither take
//! those rows up nor make them again.

use std::path::{Path, PathBuf};
use std::{fs, io};

use xxhash_rust::xxh3::xxh3_64;

use crate::evaluation::folder::{JOURNAL, ResultFile};
use crate::evaluation::model::Provenance;

const EARLIER: &str = ".locscope-earlier";

/// Copies finished results aside, unless the build that scored `next` scored them too. Gives a warning if it did.
pub fn keep_results(folder: &Path, next: &Provenance) -> io::Result<Option<String>> {
    let Ok(bytes) = fs::read(folder.join(ResultFile::Summary.file_name())) else { return Ok(None) };
    let summary: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let is_same_release = summary["tool"] == Provenance::TOOL && summary["version"] == next.version;
    if is_same_release && summary["build"].as_str() == next.build.as_deref() {
        return Ok(None);
    }
    let kept = folder_for(folder, &bytes)?;
    let figures = ResultFile::figures().filter(|figure| figure.is_at(&folder.join(figure.file_name())));
    for name in figures.chain(ResultFile::ALL).map(ResultFile::file_name) {
        if folder.join(name).is_file() {
            fs::copy(folder.join(name), kept.join(name))?;
        }
    }
    Ok(Some(warning(folder, "results", &kept)))
}

/// Copies an interrupted run's journal to a folder in which its own build can resume it, and gives a warning.
pub fn keep_journal(folder: &Path, journal: &[u8]) -> io::Result<String> {
    let kept = folder_for(folder, journal)?;
    fs::write(kept.join(JOURNAL), journal)?;
    Ok(warning(folder, "an interrupted run", &kept))
}

/// The name follows from the content, so nothing that is kept replaces anything else.
fn folder_for(folder: &Path, content: &[u8]) -> io::Result<PathBuf> {
    let kept = folder.join(EARLIER).join(format!("{:016x}", xxh3_64(content)));
    fs::create_dir_all(&kept).map(|()| kept)
}

fn warning(folder: &Path, what: &str, kept: &Path) -> String {
    format!(
        "{} holds {what} of another build of locscope, which may score differently. Every task is scored again, and \
         the earlier rows are kept in {}.",
        folder.display(),
        kept.display()
    )
}
