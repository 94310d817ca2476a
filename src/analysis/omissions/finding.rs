//! What omissions report.

use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::locate::SuggestionKind;
use crate::base::Diagnostic;

/// What a change left out of step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Omissions {
    /// How many files the change touches. If none, nothing was checked.
    pub changed_files: usize,
    /// By path and line.
    pub findings: Vec<Omission>,
    /// The likeliest first.
    pub suggestions: Vec<Suggestion>,
    /// Of the code that could not be looked at.
    pub warnings: Vec<Diagnostic>,
    /// Only for the script that fits the suggestions, and no part of the promised JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) trials: Option<serde_json::Value>,
}

/// A file that the change does not touch, and probably has to edit too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Suggestion {
    pub path: String,
    /// Where the evidence stands, or 1 if it is about the file as a whole.
    pub line: u32,
    pub kind: SuggestionKind,
    /// The name, id or path in the change that the evidence starts from.
    pub cause: String,
    /// A sentence that says why.
    pub evidence: String,
    /// The chance that it has to be edited, as fitted on commits of which half had some edits taken out.
    pub percent: u8,
}

/// One place that a change should have touched too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Omission {
    /// After the change.
    pub path: String,
    pub line: u32,
    pub kind: OmissionKind,
    /// The id of what the change removed, altered or added.
    pub cause: String,
    /// A sentence that says what no longer fits.
    pub evidence: String,
    /// For a use of something that does not exist, the file that should define it.
    pub wanted_in: Option<String>,
}

/// What is out of step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OmissionKind {
    /// A use of what was removed, renamed or moved.
    Removed,
    /// A call that does not fit the signature.
    Call,
    /// A class that lacks a new abstract method, or a method that no longer fits the one that it overrode.
    Implementer,
    /// A prototype that no longer fits its definition.
    Prototype,
    /// An error of syntax.
    Syntax,
    /// A new use of a name that a module or a type of the repository does not have.
    Undefined,
}
