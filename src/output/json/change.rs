//! One change: its footprint and its guide.

use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::footprint::{Footprint, TouchedDefinition, TouchedFile};
use crate::analysis::guide::{Affected, Api, Guide};
use crate::analysis::task::{Application, NO_REPOSITORY};
use crate::base::{Diagnostic, Role};

impl<'a> OracleJson<'a> {
    pub fn of(change: &Application, footprint: &'a Footprint) -> Self {
        let known = |rows: &'a [TouchedDefinition]| (!footprint.files_only).then_some(rows);
        Self {
            change: change.clone(),
            files: footprint.files.iter().map(FileJson::from).collect(),
            functions: known(&footprint.functions),
            classes: known(&footprint.classes),
            note: footprint.files_only.then_some(NO_REPOSITORY),
            warnings: &footprint.warnings,
        }
    }
}

impl<'a> From<&'a Guide> for GuideJson<'a> {
    fn from(guide: &'a Guide) -> Self {
        let tree = guide.tree.iter().map(|file| FileJson { cosmetic: None, ..file.into() }).collect();
        let Guide { apis, unparsed, edits, affected, order, warnings, .. } = guide;
        Self {
            tree,
            apis,
            unparsed,
            edits,
            affected,
            order,
            dropped: guide.dropped.iter().copied().collect(),
            warnings,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct OracleJson<'a> {
    #[serde(flatten)]
    change: Application,
    files: Vec<FileJson<'a>>,
    functions: Option<&'a [TouchedDefinition]>,
    classes: Option<&'a [TouchedDefinition]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    warnings: &'a [Diagnostic],
}

/// A guide does not say whether a file's change is cosmetic.
#[derive(Serialize, JsonSchema)]
struct FileJson<'a> {
    path: &'a str,
    status: &'static str,
    role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    cosmetic: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    old_path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_path: Option<&'a str>,
}

impl<'a> From<&'a TouchedFile> for FileJson<'a> {
    fn from(file: &'a TouchedFile) -> Self {
        Self {
            path: &file.path,
            status: file.status.name(),
            role: file.role,
            cosmetic: Some(file.cosmetic),
            old_path: file.old_path.as_deref(),
            new_path: file.new_path.as_deref(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct GuideJson<'a> {
    tree: Vec<FileJson<'a>>,
    apis: &'a [Api],
    /// The changed files that have no specs, because their language is not parsed or they cannot be read.
    unparsed: &'a [String],
    edits: &'a [String],
    affected: &'a [Affected],
    order: &'a [String],
    dropped: std::collections::BTreeMap<&'static str, usize>,
    warnings: &'a [Diagnostic],
}
