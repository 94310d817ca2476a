//! Why an attempt failed, as far as rules can tell. The names and the weighing are LoLBench's, and the rules our own.

mod checking;
mod evidence;
mod places;
mod tooling;
mod undoing;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use evidence::Evidence;
use evidence::{Confidence, Finding};

/// One reason for a failure, with what shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FailureMode {
    pub mode: Mode,
    pub phase: FailurePhase,
    /// The weights of an attempt sum to 1.
    pub weight: f64,
    pub turns: Vec<usize>,
    /// Paths in the repository.
    pub places: Vec<String>,
}

/// The part of the work that a failure is laid to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailurePhase {
    Localize,
    Edit,
    Verify,
    Repair,
    Tool,
}

impl FailurePhase {
    pub(crate) const ALL: [Self; 5] = [Self::Localize, Self::Edit, Self::Verify, Self::Repair, Self::Tool];

    /// As spelled in JSON.
    pub fn name(self) -> &'static str {
        ["localize", "edit", "verify", "repair", "tool"][self as usize]
    }
}

/// Declares each mode once, with its name in JSON, its phase and its meaning.
macro_rules! modes {
    ($($mode:ident, $name:literal, $phase:ident, $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum Mode {
            $(#[doc = $meaning] #[serde(rename = $name)] $mode,)*
        }

        impl Mode {
            pub(crate) const ALL: &[Self] = &[$(Self::$mode),*];

            /// As spelled in JSON.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn phase(self) -> FailurePhase {
                [$(FailurePhase::$phase),*][self as usize]
            }

            /// One sentence.
            pub fn meaning(self) -> &'static str {
                [$($meaning),*][self as usize]
            }
        }
    };
}

modes! {
    CrossModuleContextMissing, "cross_module_context_missing", Localize,
        "It edited some of the reference's files, and left others.";
    WrongFileLocalization, "wrong_file_localization", Localize,
        "It edited existing files, but none of the reference's.";
    MissedRelevantFile, "missed_relevant_file", Localize,
        "It edited none of the reference's files, and never read one of them.";
    RelevantChangeOmitted, "relevant_change_omitted", Edit,
        "It read a file of the reference, and did not edit it.";
    IncorrectPatch, "incorrect_patch", Edit,
        "It edited every file of the reference, so the fault lies in what it wrote.";
    NoPatchProduced, "no_patch_produced", Edit,
        "Its patch touches no source.";
    GaveUpEarly, "gave_up_early", Edit,
        "It stopped by itself after a failed validation, without another edit or a claim of success.";
    NoValidationAttempted, "no_validation_attempted", Verify,
        "It validated nothing after its first edit.";
    NoTestAfterFinalEdit, "no_test_after_final_edit", Verify,
        "It edited again after its last validation, which had not failed.";
    AuthoredTestNeverRun, "authored_test_never_run", Verify,
        "It wrote or changed a test, and validated nothing afterwards.";
    TestResultMisinterpreted, "test_result_misinterpreted", Verify,
        "Its last validation failed, and its last message claims that it passed.";
    RepairNotReverified, "repair_not_reverified", Repair,
        "It edited after its last validation had failed, and did not try the repair.";
    RepeatedIneffectiveAttempt, "repeated_ineffective_attempt", Repair,
        "Its last three validations failed, with edits between them.";
    RetryWithoutChange, "retry_without_change", Repair,
        "It ran a failed validation again without an edit, and that failed too.";
    RevertedOwnChange, "reverted_own_change", Repair,
        "It undid one of its edits during a repair.";
    ToolFailureNotRetried, "tool_failure_not_retried", Tool,
        "A tool refused an edit, and that file was not edited afterwards.";
    RepeatedPatchApplyFailure, "repeated_patch_apply_failure", Tool,
        "Three edits of one file in a row were refused.";
    HallucinatedPathUnrecovered, "hallucinated_path_unrecovered", Tool,
        "It tried to read a source file that does not exist, and read no file of that name later.";
}
