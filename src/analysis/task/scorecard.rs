//! All that is reported about one candidate: how it applied, its score, and the reasons for its misses.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AppliedChange, Attempt, Explainer, Levels, Reference};
use crate::analysis::explain::{Explanation, Relation};
use crate::analysis::score::{Adherence, LeftOut, Level, Score};
use crate::base::{Diagnostic, Result};
use crate::tree::change::{Status, Unplaced};
use crate::tree::patch::Repair;

/// Why a score or a footprint stops at the file level.
pub const NO_REPOSITORY: &str =
    "No repository is at hand, so classes, functions and lines are unknown. Name the base with --repo and --base.";

/// One candidate against one reference. It has every level. One that is unknown has no figures, and empty lists.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Scorecard {
    #[serde(flatten)]
    pub candidate: Application,
    pub warnings: Vec<Diagnostic>,
    #[serde(flatten)]
    pub levels: Levels<Level>,
    pub added: AddedLevels,
    pub left_out: Vec<LeftOut>,
    /// No repository was at hand, so only folders and files were compared. In JSON, a sentence says so.
    #[serde(rename = "note", default, skip_serializing_if = "std::ops::Not::not")]
    #[serde(serialize_with = "write_note", deserialize_with = "has_note")]
    #[schemars(with = "Option<String>")]
    pub is_files_only: bool,
    /// `None` until the score is explained.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misses: Option<Vec<Relation>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Vec<Relation>>,
}

/// How a change applied.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Application {
    pub status: Status,
    pub repairs: Vec<Repair>,
    pub unplaced: Vec<Unplaced>,
}

/// The new code of the two changes, compared.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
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

fn write_note<S: Serializer>(_is_files_only: &bool, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(NO_REPOSITORY)
}

fn has_note<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.is_some())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::score::ScoreOptions;
    use crate::analysis::task::{Base, Change};

    #[test]
    fn a_score_without_a_repository_has_a_note_and_survives_being_stored() {
        let edit = |path: &str| format!("--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-old\n+new\n");
        let change = Change::patch("the change", edit("a.py") + &edit("tests/test_a.py"));
        let reference = Reference::new(Base::absent(), &change).unwrap();
        let card = Scorecard::of(&reference, &reference.score(&change, &ScoreOptions::default()).unwrap());
        let json = serde_json::json!(card);
        assert!(json["function"]["f1"].is_null() && json["note"] == NO_REPOSITORY);
        assert_eq!(json["left_out"][0]["reason"], "test");

        let read = serde_json::from_value::<Scorecard>(json.clone()).unwrap();
        assert_eq!(serde_json::json!(read), json);
    }
}
