//! All that is reported about one candidate: how it applied, its score, and the reasons for its misses.

use super::{AppliedChange, Attempt, Explainer, Levels, Reference};
use crate::analysis::explain::{Explanation, Relation};
use crate::analysis::score::{Adherence, LeftOut, Level, Score};
use crate::base::{Diagnostic, Result};
use crate::tree::change::{Status, Unplaced};
use crate::tree::patch::Repair;

/// Unlike a [`Score`], a scorecard has every level. One that is unknown has no figures, and empty lists.
#[derive(Clone)]
pub struct Scorecard {
    pub candidate: Application,
    pub warnings: Vec<Diagnostic>,
    pub levels: Levels<Level>,
    pub added: AddedLevels,
    pub left_out: Vec<LeftOut>,
    /// No repository was at hand, so only folders and files were compared.
    pub is_files_only: bool,
    /// `None` until the score is explained.
    pub misses: Option<Vec<Relation>>,
    pub extras: Option<Vec<Relation>>,
}

/// How a change applied.
#[derive(Clone)]
pub struct Application {
    pub status: Status,
    pub repairs: Vec<Repair>,
    pub unplaced: Vec<Unplaced>,
}

/// The new code of the two changes, compared.
#[derive(Clone)]
pub struct AddedLevels {
    pub file: Level,
    pub class: Level,
    pub function: Level,
    pub declarations: Option<Adherence>,
}

impl Scorecard {
    pub fn of(reference: &Reference, attempt: &Attempt) -> Self {
        let mut warnings = [&reference.footprint().warnings[..], &attempt.footprint.warnings].concat();
        warnings.sort();
        warnings.dedup();
        Self::new((&attempt.change).into(), warnings, &attempt.score)
    }

    /// Also gives each miss its reason. This indexes the repository.
    pub fn explained(reference: &Reference, attempt: &Attempt) -> Result<Self> {
        let mut card = Self::of(reference, attempt);
        reference
            .with_explainer(None, |explainer| card.explain(explainer, &attempt.score, Some(&attempt.change)))??;
        Ok(card)
    }

    pub fn new(candidate: Application, warnings: Vec<Diagnostic>, score: &Score) -> Self {
        let or_unknown = |level: Option<Level>| level.unwrap_or_else(unknown_level);
        let Score { folder, file, class, function, line, added, left_out, .. } = score.clone();
        Self {
            candidate,
            warnings,
            is_files_only: function.is_none(),
            levels: Levels {
                folder,
                file,
                class: or_unknown(class),
                function: or_unknown(function),
                line: or_unknown(line),
            },
            added: AddedLevels {
                file: added.file,
                class: or_unknown(added.class),
                function: or_unknown(added.function),
                declarations: added.declarations,
            },
            left_out,
            misses: None,
            extras: None,
        }
    }

    /// The scorecard of a task that is itself at fault, so that nothing could be compared.
    pub fn of_error() -> Self {
        Self {
            candidate: Status::Error.into(),
            warnings: Vec::new(),
            levels: Levels::from_fn(|_| unknown_level()),
            added: AddedLevels::unknown(),
            left_out: Vec::new(),
            is_files_only: false,
            misses: None,
            extras: None,
        }
    }

    pub fn explain(&mut self, explainer: &Explainer<'_>, score: &Score, change: Option<&AppliedChange>) -> Result<()> {
        let Explanation { misses, extras } = explainer.explain(score, change)?;
        (self.misses, self.extras) = (Some(misses), Some(extras));
        self.warnings.extend_from_slice(&explainer.gaps);
        Ok(())
    }
}

impl AddedLevels {
    pub fn unknown() -> Self {
        Self { file: unknown_level(), class: unknown_level(), function: unknown_level(), declarations: None }
    }
}

fn unknown_level() -> Level {
    Level { precision: None, recall: None, f1: None, hit: Vec::new(), missed: Vec::new(), extra: Vec::new() }
}

impl From<&AppliedChange> for Application {
    fn from(change: &AppliedChange) -> Self {
        Self { status: change.status(), repairs: change.repairs(), unplaced: change.unplaced().to_vec() }
    }
}

impl From<Status> for Application {
    fn from(status: Status) -> Self {
        Self { status, repairs: Vec::new(), unplaced: Vec::new() }
    }
}
