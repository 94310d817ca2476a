//! Finds the edits of a repair that take back earlier ones.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::{Confidence, Evidence, Finding, Mode};
use crate::analysis::trace::acts::Deed;
use crate::analysis::trace::effect::{Effect, below};
use crate::analysis::trace::replay::Replay;
use crate::analysis::trace::trajectory::{FileEdit, Operation, Outcome};
use crate::base::Content;

/// The hash of a file's text, or `None` while it is as in the base.
type Version = Option<u64>;

pub fn finding(evidence: &Evidence<'_>) -> Option<Finding> {
    let repairs = evidence.acts.repairs(evidence.responses.len());
    let end = repairs.iter().rposition(|&is_repair| is_repair)? + 1;
    // When each file of the project was first edited.
    let mut edited = FxHashMap::default();
    for act in &evidence.acts.all {
        if let Deed::Edit(Some(path)) = act.deed {
            edited.entry(path).or_insert(act.turn);
        }
    }
    let mut replay = Replay::new(evidence.workspace, evidence.source);
    let (mut versions, mut current) = (FxHashSet::<(&str, Version)>::default(), FxHashMap::default());
    let (mut replaced, mut undone) = (FxHashSet::default(), BTreeSet::new());
    for event in evidence.events.iter().take_while(|event| event.turn <= end) {
        replay.follow(event);
        let is_repair = repairs[event.turn - 1];
        for effect in &event.effects {
            let Effect::Edit(FileEdit { path, operation }) = effect else { continue };
            let Some(path) = evidence.workspace.relative(path).or((path == "/").then_some("")) else { continue };
            let has_run = event.call.outcome == Outcome::Done;
            if is_repair && has_run && matches!(operation, Operation::Restore | Operation::Undo) {
                let is_undone = |file: &str| path.is_empty() || below(path, file).is_some();
                let files = edited.iter().filter(|&(file, &turn)| turn < event.turn && is_undone(file));
                undone.extend(files.map(|(&file, _)| (event.turn, file)));
            }
            if !edited.contains_key(path) {
                continue;
            }
            // One edit of several can be taken back while the others stay, so the file is as it never was.
            let mut undoes = false;
            if let (Operation::Replace { old, new, .. }, true) = (operation, has_run) {
                undoes = replaced.contains(&(path, new, old));
                replaced.insert((path, old, new));
            }
            if let Ok(change) = replay.change_of(path) {
                let version = change.map(|file| match file.after {
                    Some(Content::Bytes(bytes)) => xxh3_64(&bytes),
                    _ => 0,
                });
                let is_former = !versions.insert((path, version)) || version.is_none();
                undoes |= current.insert(path, version).flatten() != version && is_former;
            }
            undone.extend((undoes && is_repair).then_some((event.turn, path)));
        }
    }
    // To restore a folder is an edit too, but not one that can be undone.
    undone.retain(|(_, path)| !evidence.workspace.layout.is_folder(path));
    let (turns, places): (Vec<_>, Vec<_>) = undone.into_iter().unzip();
    (!turns.is_empty()).then(|| Finding::new(Mode::RevertedOwnChange, Confidence::Medium).during(turns).at(places))
}
