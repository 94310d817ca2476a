//! What the rules of the modes look at, and how their findings are weighed.

use std::collections::BTreeSet;

use super::{FailureMode, Mode, checking, places, tooling, undoing};
use crate::analysis::score::Score;
use crate::analysis::trace::acts::{Act, Acts, Deed};
use crate::analysis::trace::session::{Event, submits};
use crate::analysis::trace::sight::Sight;
use crate::analysis::trace::trajectory::Response;
use crate::analysis::trace::workspace::Workspace;
use crate::tree::source::Source;

/// A longer path is no place in a repository, and may be any text of the log.
const LONGEST_PLACE: usize = 255;

/// An attempt whose log and patch agree.
pub struct Evidence<'e> {
    pub responses: &'e [Response],
    pub events: &'e [Event<'e>],
    pub acts: &'e Acts<'e>,
    pub sight: &'e Sight,
    pub score: &'e Score,
    pub workspace: &'e Workspace<'e>,
    pub source: &'e Source,
}

impl Evidence<'_> {
    /// In the order of [`Mode`]. There is at least one.
    pub fn failure_modes(&self) -> Vec<FailureMode> {
        let mut found = places::findings(self);
        found.extend(checking::findings(self));
        found.extend(undoing::finding(self));
        found.extend(tooling::findings(self));
        found.sort_by_key(|finding| finding.mode);
        let total: f64 = found.iter().map(|finding| finding.confidence.weight()).sum();
        let weighed = |finding: Finding| FailureMode {
            mode: finding.mode,
            phase: finding.mode.phase(),
            weight: finding.confidence.weight() / total,
            turns: finding.turns.into_iter().collect(),
            places: finding.places.into_iter().collect(),
        };
        found.into_iter().map(weighed).collect()
    }

    /// Whether the patch touches a file that is scored.
    pub(super) fn has_patch(&self) -> bool {
        [&self.score.file, &self.score.added.file].iter().any(|files| !files.hit.is_empty() || !files.extra.is_empty())
    }

    /// The turns that edit one of these files.
    pub(super) fn edits_of(&self, paths: &[String]) -> Vec<usize> {
        let paths: BTreeSet<_> = paths.iter().map(String::as_str).collect();
        let edits = self.acts.all.iter().filter(|act| edited_path(act).is_some_and(|path| paths.contains(path)));
        edits.map(|act| act.turn).collect()
    }

    /// Whether the last turn submits or answers. A run that met a limit ends with some other call.
    pub(super) fn has_ended_itself(&self) -> bool {
        let submits = |last: &Response| last.calls.iter().any(|call| submits(&call.action));
        self.responses.last().is_some_and(|last| last.only_thinks() || submits(last))
    }
}

fn edited_path<'a>(act: &Act<'a>) -> Option<&'a str> {
    match act.deed {
        Deed::Edit(path) | Deed::Change(path) => path,
        Deed::Test(path) => Some(path),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub enum Confidence {
    High,
    Medium,
}

impl Confidence {
    fn weight(self) -> f64 {
        match self {
            Self::High => 1.0,
            Self::Medium => 0.6,
        }
    }
}

/// A mode that holds, before it is weighed against the others.
pub struct Finding {
    mode: Mode,
    confidence: Confidence,
    turns: BTreeSet<usize>,
    places: BTreeSet<String>,
}

impl Finding {
    pub fn new(mode: Mode, confidence: Confidence) -> Self {
        Self { mode, confidence, turns: BTreeSet::new(), places: BTreeSet::new() }
    }

    pub fn during(mut self, turns: impl IntoIterator<Item = usize>) -> Self {
        self.turns.extend(turns);
        self
    }

    pub fn at(mut self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let is_path = |path: &String| (1..=LONGEST_PLACE).contains(&path.len()) && !path.contains(char::is_control);
        self.places.extend(paths.into_iter().map(|path| path.as_ref().to_owned()).filter(is_path));
        self
    }

    pub fn shown_by(self, edits: &[&Act<'_>]) -> Self {
        self.during(edits.iter().map(|act| act.turn)).at(edits.iter().filter_map(|act| edited_path(act)))
    }
}
