//! The modes that compare the files of the patch with the reference's. At least one of them always holds.

use std::collections::BTreeSet;

use super::{Confidence, Evidence, Finding, Mode};
use crate::analysis::score::Level;
use crate::base::folder_of;

pub fn findings(evidence: &Evidence<'_>) -> Vec<Finding> {
    use Confidence::{High, Medium};
    let Level { hit, missed, extra, .. } = &evidence.score.file;
    // A new file may be named freely, so the reference's new files are never missed.
    let added = &evidence.score.added.file;
    let new: Vec<_> = added.hit.iter().chain(&added.extra).collect();
    // Where the reference only adds files, a patch that adds some too has found the place.
    let is_in_place = missed.is_empty() && (!hit.is_empty() || !new.is_empty() || added.missed.is_empty());
    let first_read = |path: &String| {
        let lines = evidence.sight.inspected.get(&evidence.workspace.layout.file(path)?)?;
        lines.values().min().copied()
    };
    let (read, unread): (Vec<_>, Vec<_>) = missed.iter().partition(|path| first_read(path).is_some());

    let mut found = Vec::new();
    if !hit.is_empty() && !missed.is_empty() {
        let reached: BTreeSet<_> = hit.iter().chain(extra).chain(new.iter().copied()).map(|it| folder_of(it)).collect();
        let is_elsewhere = missed.iter().any(|path| !reached.contains(folder_of(path)));
        found.push(Finding::new(Mode::CrossModuleContextMissing, if is_elsewhere { High } else { Medium }).at(missed));
    }
    if hit.is_empty() && !extra.is_empty() && !is_in_place {
        found.push(Finding::new(Mode::WrongFileLocalization, High).at(extra).during(evidence.edits_of(extra)));
    }
    if hit.is_empty() && !unread.is_empty() {
        found.push(Finding::new(Mode::MissedRelevantFile, High).at(unread));
    }
    if !read.is_empty() {
        let turns = read.iter().filter_map(|path| first_read(path));
        found.push(Finding::new(Mode::RelevantChangeOmitted, Medium).during(turns).at(&read));
    }
    if !evidence.has_patch() {
        found.push(Finding::new(Mode::NoPatchProduced, High));
    } else if is_in_place {
        let files: Vec<_> = if hit.is_empty() { extra.iter().chain(new).cloned().collect() } else { hit.clone() };
        found.push(Finding::new(Mode::IncorrectPatch, High).during(evidence.edits_of(&files)).at(files));
    }
    found
}
