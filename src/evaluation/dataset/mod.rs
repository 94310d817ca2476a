//! Other tools' files, as tasks and attempts. Each format is recognized by its content.
//!
//! Long texts go to a [`Spool`] as they are read, so memory does not grow with the files.

mod agent;
mod amounts;
mod digest;
mod doubts;
mod effort;
mod guided;
mod harbor_job;
mod harbor_logs;
mod harbor_tasks;
mod harbor_tests;
mod logs;
mod parts;
mod ranking;
mod read_runs;
mod read_tasks;
pub mod records;
mod reports;
mod repositories;
mod run_files;
mod runs;
mod shards;
mod spool;
mod tasks;
mod test_counts;
mod traces;
mod untested;
mod verdicts;
mod vetting;

use std::path::{Path, PathBuf};

use crate::base::text::decode;
use crate::base::{Error, Result};
use crate::evaluation::folder::ResultFile;
use crate::tree::patch::{MOST_PATCH_BYTES, read_up_to_limit};
pub use digest::Digest;
pub use guided::{GuidedCopy, around_guide};
pub use parts::split_name;
pub use ranking::{Guess, Ranking, Wanted};
pub use read_runs::read_runs;
pub use repositories::Repositories;
pub use runs::{Answer, Run, Trial};
pub use spool::{Spool, Text};
pub use tasks::{Dataset, Solution, Task};

/// The system would not give the file.
fn unreadable(path: &Path, cause: std::io::Error) -> Error {
    use std::io::ErrorKind::{InvalidData, InvalidInput, NotFound, PermissionDenied, UnexpectedEof};
    let advice = match cause.kind() {
        NotFound => "Check the path.",
        PermissionDenied => "Check its permissions.",
        InvalidData | InvalidInput | UnexpectedEof => return malformed(path, cause),
        _ => "Check that it is a file or folder that other programs can open.",
    };
    Error::dataset(path.display(), format!("cannot be read ({cause})"), advice)
}

/// The file was read, and its content is at fault.
fn malformed(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::dataset(path.display(), format!("cannot be read ({cause})"), "Mend its content, or write the file again.")
}

/// Sorted.
fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| unreadable(folder, cause))?;
    paths.sort();
    Ok(paths)
}

/// The files in `folder` and up to `depth` folders below it, sorted. Hidden ones are passed over, and so are the
/// results of an earlier `eval`.
fn files_below(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let is_result = |file: &Path| {
        ResultFile::figures().chain(ResultFile::ALL).any(|kind| file.ends_with(kind.file_name()) && kind.is_at(file))
    };
    for child in children(folder)?.into_iter().filter(|child| !name_of(child).starts_with('.') && !is_result(child)) {
        if !child.is_dir() {
            files.push(child);
        } else if depth > 0 {
            files.extend(files_below(&child, depth - 1)?);
        }
    }
    Ok(files)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub fn name_of(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or_default();
    absolute.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file at `relative`, or `None` if there is none. An agent may have left it, so no link leads out of `folder`.
fn read_inside(folder: &Path, relative: &str) -> Result<Option<Vec<u8>>> {
    let path = folder.join(relative);
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let real = |path: &Path| path.canonicalize().map_err(|cause| unreadable(path, cause));
    let target = real(&path)?;
    if !target.starts_with(real(folder)?) || !target.is_file() {
        return Err(Error::dataset(path.display(), "is no file of its folder", "Put the file itself there."));
    }
    std::fs::File::open(target).and_then(read_up_to_limit).map(Some).map_err(|cause| unreadable(&path, cause))
}

fn read_text_inside(folder: &Path, relative: &str) -> Result<Option<String>> {
    let Some(bytes) = read_inside(folder, relative)? else { return Ok(None) };
    let decoded = if bytes.len() <= MOST_PATCH_BYTES { decode(&bytes) } else { None };
    decoded.map(|it| Some(it.text.into_owned())).ok_or_else(|| malformed(&folder.join(relative), "it is no text"))
}

fn read_json_inside(folder: &Path, relative: &str) -> Result<Option<records::Fields>> {
    let parse = |text: String| records::parse_object(text.as_bytes());
    read_text_inside(folder, relative)?
        .map(parse)
        .transpose()
        .map_err(|cause| malformed(&folder.join(relative), format!("it {cause}")))
}
