//! From the paths that the user names to whole runs with their verdicts.

use std::path::{Path, PathBuf};

use super::parts::{self, split_name};
use super::traces::join_traces;
use super::untested::count_untested;
use super::verdicts::join_verdicts;
use super::vetting::vet;
use super::{Dataset, Run, has_extension, run_files};
use crate::base::{Error, Result, map_in_pool};

/// Each of `arguments` is a path or `NAME=PATH`. `reports` are those of `--resolved`, and `logs` those of
/// `--traces`.
pub fn read_runs(
    arguments: &[PathBuf],
    reports: &[PathBuf],
    logs: &[PathBuf],
    dataset: &Dataset,
    warnings: &mut Vec<String>,
) -> Result<Vec<Run>> {
    // LoLBench's scripts put `ID.log` beside each folder `ID`, and a shell's `*` takes both.
    let is_log = |path: &&PathBuf| has_extension(path, &["log"]) && arguments.contains(&path.with_extension(""));
    let named: Vec<_> = arguments.iter().filter(|path| !is_log(path)).map(|argument| split_name(argument)).collect();
    if let Some((_, absent)) = named.iter().find(|(_, path)| !path.exists()) {
        return Err(Error::dataset(
            absent.display(),
            "no such file or folder",
            "Give a file of predictions, or a folder.",
        ));
    }
    let (mut all, mut faults) = (Vec::new(), Vec::new());
    let blank = |(name, (given, path)): (String, &(Option<&str>, &Path))| Run {
        name,
        paths: vec![path.to_path_buf()],
        is_named: given.is_some(),
        ..Run::default()
    };
    let blanks: Vec<_> = parts::names(&named)?.into_iter().zip(&named).map(blank).collect();
    let read = map_in_pool(&blanks, |blank| {
        let mut warnings = Vec::new();
        (run_files::read(blank.clone(), dataset, &mut warnings), warnings)
    });
    for ((read, own_warnings), (given, _)) in read.into_iter().zip(&named) {
        warnings.extend(own_warnings);
        let mut read = read.map_err(|fault| faults.push(fault)).unwrap_or_default();
        parts::complete_agents(&mut read);
        // A name that is given to one agent's job holds, whichever agents its other parts are of.
        if given.is_some() && parts::agents(&read).len() == 1 {
            read.iter_mut().for_each(|part| part.agent = None);
        }
        all.extend(read);
    }
    if let Some(first) = faults.first()
        && all.is_empty()
    {
        return Err(first.clone());
    }
    warnings.extend(faults.iter().map(|fault| format!("{fault} It is left out.")));
    let mut runs = parts::join(all, dataset, warnings)?;
    join_traces(logs, &mut runs, dataset, warnings)?;
    join_verdicts(reports, &mut runs, dataset, warnings)?;
    runs.iter_mut().for_each(|run| count_untested(run, dataset));
    vet(runs, dataset, warnings)
}
