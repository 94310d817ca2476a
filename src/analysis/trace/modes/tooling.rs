//! The modes of calls that did not work: refused edits, and reads of files that do not exist.

use std::collections::BTreeMap;

use super::Confidence::Medium;
use super::{Evidence, Finding, Mode};
use crate::analysis::trace::acts::Deed;
use crate::base::file_name;

pub fn findings(evidence: &Evidence<'_>) -> Vec<Finding> {
    // By file, the turns of the refusals since its last edit. By name, the reads that found nothing.
    let (mut refused, mut missing) = (BTreeMap::<&str, Vec<usize>>::new(), BTreeMap::<&str, Vec<_>>::new());
    let (mut repeated, mut last_blind_edit) = (Vec::new(), 0);
    for act in &evidence.acts.all {
        match &act.deed {
            Deed::Refused(path) => {
                let turns = refused.entry(path).or_default();
                turns.push(act.turn);
                repeated.extend(turns.last_chunk::<3>().into_iter().flatten().map(|&turn| (turn, Some(&**path))));
            }
            Deed::Edit(Some(path)) | Deed::Test(path) | Deed::Change(Some(path)) => {
                refused.remove(path);
                // An agent may look whether a file exists before it writes it.
                if evidence.workspace.layout.file(path).is_none() {
                    missing.remove(file_name(path));
                }
            }
            Deed::Edit(None) | Deed::Change(None) => last_blind_edit = act.turn,
            Deed::Miss(path) => {
                missing.entry(file_name(path)).or_default().push((act.turn, evidence.workspace.relative(path)));
            }
            Deed::Read(path) => _ = missing.remove(file_name(path)),
            Deed::Validate(_) => {}
        }
    }
    // A later call whose files are not known may be what changed a file of the patch.
    let files = &evidence.score.file;
    let is_in_patch = |path: &str| [&files.hit, &files.extra].iter().any(|it| it.iter().any(|file| file == path));
    refused.retain(|path, turns| turns.last() >= Some(&last_blind_edit) || !is_in_patch(path));
    let left = refused.iter().flat_map(|(&path, turns)| turns.iter().map(move |&turn| (turn, Some(path)))).collect();

    let finding = |(mode, shown): (Mode, Vec<(usize, Option<&str>)>)| {
        let (turns, places): (Vec<_>, Vec<_>) = shown.into_iter().unzip();
        (!turns.is_empty()).then(|| Finding::new(mode, Medium).during(turns).at(places.into_iter().flatten()))
    };
    let all = [
        (Mode::ToolFailureNotRetried, left),
        (Mode::RepeatedPatchApplyFailure, repeated),
        (Mode::HallucinatedPathUnrecovered, missing.into_values().flatten().collect()),
    ];
    all.into_iter().filter_map(finding).collect()
}
