//! Times Universal Ctags on the files that the index reads.

use std::error::Error;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Timing, median, scratch_folder};
use crate::tree::source::{Entry, Source};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Serialize, JsonSchema)]
pub struct Ctags {
    pub seconds: f64,
    /// The index's time divided by that of ctags.
    pub cold_ratio: f64,
    pub warm_ratio: f64,
}

impl Ctags {
    pub fn time(source: &Source, entries: &[Entry], runs: NonZeroUsize, [cold, warm]: [Timing; 2]) -> Outcome<Self> {
        if matches!(source, Source::Revision(_)) {
            return Err("a bare repository has no files for it to read".into());
        }
        let scratch = scratch_folder()?;
        std::fs::write(scratch.path().join("files"), file_list(source.root(), entries)?)?;
        let runs = (0..runs.get()).map(|_| run_in(scratch.path())).collect::<Outcome<_>>()?;
        let seconds = median(runs, |&seconds| seconds);
        Ok(Self { seconds, cold_ratio: cold.seconds / seconds, warm_ratio: warm.seconds / seconds })
    }
}

/// ctags takes a line that starts with `-` for an option, so each is one whole, absolute path.
fn file_list(root: &Path, entries: &[Entry]) -> Outcome<Vec<u8>> {
    let root = std::path::absolute(root)?;
    let mut list = Vec::new();
    for entry in entries {
        let path = root.join(&entry.path).into_os_string().into_encoded_bytes();
        if memchr::memchr2(b'\n', b'\r', &path).is_some() {
            return Err(format!("the path of {:?} holds a line break", entry.path).into());
        }
        list.extend(path);
        list.push(b'\n');
    }
    Ok(list)
}

/// Runs outside the repository and without option files, so that nothing in it can steer ctags.
fn run_in(scratch: &Path) -> Outcome<f64> {
    let mut ctags = Command::new("ctags");
    ctags.args(["--options=NONE", "--sort=no", "-L", "files", "-f", "tags"]).current_dir(scratch);
    let start = Instant::now();
    match ctags.output() {
        Ok(output) if output.status.success() => Ok(start.elapsed().as_secs_f64()),
        Ok(output) => Err(format!("it failed ({}), and may not be Universal Ctags", output.status).into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err("it is not installed".into()),
        Err(error) => Err(error.into()),
    }
}
