//! Joins the results of shards into those of one run.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::{ResultFile, Results};
use crate::base::{Error, Result};
use crate::evaluation::folder::require_own_folder;
use crate::evaluation::model::{AttemptRow, Document, Provenance, SCHEMA, Summary};

pub fn merge(shards: &[PathBuf], out: &Path) -> Result<Results> {
    let summaries = shards.iter().map(|folder| read_summary(folder)).collect::<Result<Vec<_>>>()?;
    let first =
        &summaries.first().ok_or_else(|| Error::argument("merge", "has no shard", "Name their folders."))?.provenance;
    let count = first.shard.map_or(1, |(_, count)| count);
    let mut numbers = std::collections::BTreeSet::new();
    for (folder, Summary { provenance, .. }) in shards.iter().zip(&summaries) {
        let (number, of) = provenance.shard.unwrap_or((1, 1));
        if (&provenance.version, &provenance.build) != (&first.version, &first.build) {
            let cause = format!(
                "was scored by another build of locscope ({}) than {} ({}), and builds may score differently",
                scorer(provenance),
                shards[0].display(),
                scorer(first)
            );
            return Err(Error::dataset(folder.display(), cause, "Run all shards with the same build."));
        }
        if provenance.evaluation != first.evaluation || of != count {
            let cause =
                format!("was made with another version, options, inputs or shard count than {}", shards[0].display());
            return Err(Error::dataset(folder.display(), cause, "Run each shard with the same command."));
        }
        if !numbers.insert(number) {
            return Err(Error::dataset(folder.display(), format!("repeats shard {number}"), "Name each shard once."));
        }
    }
    if let Some(absent) = (1..=count).find(|number| !numbers.contains(number)) {
        return Err(Error::dataset(format!("shard {absent}/{count}"), "is missing", "Name the folders of all shards."));
    }
    let provenance = Provenance { shard: None, ..first.clone() };
    let rows: Vec<_> = shards.iter().map(|shard| shard.join(ResultFile::Attempts.file_name())).collect();
    require_own_folder(out, &Vec::from_iter(&rows))?;
    let mut journal = Journal::open(out, &provenance)?;
    shards.iter().zip(&summaries).try_for_each(|(folder, summary)| copy_rows(folder, summary, &mut journal))?;
    let mut results = Results::of(journal, provenance)?;
    // The rows of an earlier release do not tell which files were not parsed.
    if summaries.iter().flat_map(|summary| &summary.runs).any(|run| run.not_parsed.is_none()) {
        results.summary.runs.iter_mut().for_each(|run| run.not_parsed = None);
    }
    Ok(results)
}

fn scorer(provenance: &Provenance) -> String {
    format!("version {}, build {}", provenance.version, provenance.build.as_deref().unwrap_or("not recorded"))
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::dataset(path.display(), format!("is no whole result of eval ({cause})"), "Run that shard again.")
}

fn read_summary(folder: &Path) -> Result<Summary> {
    let path = folder.join(ResultFile::Summary.file_name());
    let bytes = std::fs::read(&path).map_err(|cause| damaged(&path, cause))?;
    match serde_json::from_slice(&bytes).map_err(|cause| damaged(&path, cause))? {
        Document { schema: SCHEMA, body } => Ok(body),
        _ => Err(Error::dataset(path.display(), "was written by a later version", "Upgrade locscope.")),
    }
}

fn copy_rows(folder: &Path, summary: &Summary, journal: &mut Journal) -> Result<()> {
    let path = folder.join(ResultFile::Attempts.file_name());
    let mut trials = 0;
    for (number, line) in (1..).zip(BufReader::new(File::open(&path).map_err(|cause| damaged(&path, cause))?).lines()) {
        let line = line.map_err(|cause| damaged(&path, cause))?;
        let row = serde_json::from_str::<Document<AttemptRow>>(&line).ok().map(|document| document.body);
        let row = row.filter(|row| row.evaluation == summary.provenance.evaluation);
        let row = row.ok_or_else(|| damaged(&path, format!("line {number} is broken, or of another run")))?;
        trials += row.each_trial().len();
        journal.add(&row.instance_id.clone(), vec![row], false)?;
    }
    let expected: usize = summary.runs.iter().flat_map(|run| run.statuses.values()).sum();
    if trials == expected { Ok(()) } else { Err(damaged(&path, format!("it holds {trials} of {expected} trials"))) }
}
