//! What a guide holds.

use schemars::JsonSchema;
use serde::Serialize;

use super::names::readable;
use super::stub::Stub;
use crate::analysis::footprint::{Edit, TouchedFile};
use crate::base::{DefinitionKind, Diagnostic, Id, Visibility};
use crate::syntax::language::Language;

/// A change's modification file tree, and the declarations that it adds, alters or removes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guide {
    /// By path. A guide does not look at lines, so these tell neither `lines` nor `cosmetic`.
    pub tree: Vec<TouchedFile>,
    /// By path, then in source order, with the removed ones last.
    pub apis: Vec<Api>,
    /// The changed files that may declare something and have no specs, because their language is not parsed or they
    /// cannot be read.
    pub unparsed: Vec<String>,
    /// At the full level: the ids of the existing functions to edit.
    pub edits: Vec<String>,
    /// At the full level: the existing code that relies on what changes.
    pub affected: Vec<Affected>,
    /// At the full level: the files, each after those that it depends on.
    pub order: Vec<String>,
    /// What a budget left no room for, and how many of each.
    pub dropped: Vec<(&'static str, usize)>,
    pub warnings: Vec<Diagnostic>,
}

/// A declaration whose signature is new, different or gone. One whose body alone changed is not listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Api {
    /// After the change, for what still exists.
    pub id: String,
    pub path: String,
    pub name: String,
    /// A re-export is a `Declaration`.
    pub kind: DefinitionKind,
    #[schemars(with = "String")]
    pub status: Edit,
    pub signature: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_signature: Option<String>,
    /// Its doc comment or docstring, without their marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doc: Option<String>,
    #[serde(skip)]
    pub(super) detail: Detail,
}

/// What the making of a guide needs to know about a declaration, beyond its public fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Detail {
    /// Its dotted names from the top of the file.
    pub chain: String,
    /// Its id before the change, unless it is new.
    pub base_id: Option<String>,
    pub parent_id: Option<String>,
    pub is_public: bool,
    /// As its own declaration says, whatever stands around it.
    pub visibility: Visibility,
    /// The tests refer to it. This is known only with [`super::GuideOptions::with_tested`].
    pub is_tested: bool,
    /// It belongs to a type.
    pub is_member: bool,
    pub is_prototype: bool,
    pub is_abstract: bool,
    pub is_constructor: bool,
    pub is_re_export: bool,
    /// A file cannot declare it without spelling its name.
    pub has_written_name: bool,
    /// The change leaves its doc as it was.
    pub has_old_doc: bool,
    /// An index into [`Language::all`].
    pub language: usize,
    pub stub: Stub,
}

impl Api {
    pub(super) fn language(&self) -> &'static Language {
        &Language::all()[self.detail.language]
    }

    /// Its doc, unless the change leaves that as it was.
    pub(super) fn new_doc(&self) -> Option<&str> {
        if self.detail.has_old_doc { None } else { self.doc.as_deref() }
    }

    pub(crate) fn is_tested(&self) -> bool {
        self.detail.is_tested
    }

    /// The dotted names of what it belongs to. This is empty at the top of a file.
    pub(crate) fn owner(&self) -> &str {
        self.owners().next().unwrap_or_default()
    }

    /// The last of those names.
    pub(super) fn owner_name(&self) -> &str {
        self.owner().rsplit('.').next().unwrap_or_default()
    }

    /// The dotted names of each scope around it, innermost first.
    pub(super) fn owners(&self) -> impl Iterator<Item = &str> {
        let chain = &self.detail.chain;
        chain.rmatch_indices('.').map(|(end, _)| &chain[..end])
    }

    pub(crate) fn readable_name(&self) -> String {
        let id = Id { path: &self.path, symbol: Id::symbol_in(&self.id, &self.path) };
        readable(id).unwrap_or_default()
    }

    /// The name of its language in a Markdown code fence.
    pub(crate) fn fence(&self) -> &'static str {
        self.language().grammar().stubs.fence.as_deref().unwrap_or(self.language().name)
    }
}

/// Existing code that relies on a declaration which changes or goes, or that a new abstract method binds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Affected {
    /// Of the declaration, as in [`Guide::apis`].
    pub id: String,
    /// Ids at the base. For a type, a constant or a macro that is removed, its users.
    pub callers: Vec<String>,
    /// The methods that override it, or the subtypes.
    pub implementers: Vec<String>,
}
