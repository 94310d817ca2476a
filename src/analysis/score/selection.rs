//! Picks from a footprint the sets that count, and notes what does not.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ScoreOptions;
use crate::analysis::footprint::{Edit, Footprint, TouchedDefinition, TouchedFile};
use crate::base::{Role, folder_of};

/// A file, or a definition in a file that counts, which stayed out of the figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    pub id: String,
    #[serde(serialize_with = "write_reason", deserialize_with = "read_reason")]
    #[schemars(with = "String")]
    pub reason: LeftOutReason,
    pub in_reference: bool,
    pub in_candidate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LeftOutReason {
    Role(Role),
    Excluded,
    Cosmetic,
    /// The dataset says that the file is part of the real change, but not of the task.
    Neutral,
}

fn write_reason<S: Serializer>(reason: &LeftOutReason, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(reason.name())
}

fn read_reason<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LeftOutReason, D::Error> {
    use LeftOutReason::{Cosmetic, Excluded, Neutral};
    let name = String::deserialize(deserializer)?;
    let mut all = Role::ALL.iter().copied().map(LeftOutReason::Role).chain([Excluded, Cosmetic, Neutral]);
    all.find(|reason| reason.name() == name).ok_or_else(|| serde::de::Error::custom(format!("unknown reason `{name}`")))
}

type Omitted<'f> = BTreeSet<(LeftOutReason, &'f str)>;

impl LeftOut {
    pub(super) fn merge(reference: &Omitted, candidate: &Omitted) -> Vec<Self> {
        let row = |key @ &(reason, id): &(LeftOutReason, &str)| Self {
            id: id.to_owned(),
            reason,
            in_reference: reference.contains(key),
            in_candidate: candidate.contains(key),
        };
        reference.union(candidate).map(row).collect()
    }
}

#[derive(Default)]
pub struct Ids<'f> {
    pub existing: BTreeSet<&'f str>,
    pub added: BTreeSet<&'f str>,
}

impl<'f> Ids<'f> {
    fn insert(&mut self, id: &'f str, is_new: bool) {
        let ids = if is_new { &mut self.added } else { &mut self.existing };
        ids.insert(id);
    }
}

#[derive(Default)]
pub struct Selection<'f> {
    pub folders: BTreeSet<&'f str>,
    pub files: Ids<'f>,
    pub classes: Ids<'f>,
    pub functions: Ids<'f>,
    pub lines: BTreeSet<(&'f str, u32)>,
    pub left_out: Omitted<'f>,
}

pub struct Filter<'a> {
    options: &'a ScoreOptions,
    not_tests: FxHashSet<&'a str>,
}

impl<'a> Filter<'a> {
    pub fn new(options: &'a ScoreOptions, reference: &'a Footprint) -> Self {
        let mut not_tests = FxHashSet::default();
        if options.reference_has_no_tests {
            not_tests.extend(reference.files.iter().map(|file| file.path.as_str()));
        }
        Self { options, not_tests }
    }

    pub fn select<'f>(&self, footprint: &'f Footprint) -> Selection<'f> {
        let mut selection = Selection::default();
        let mut files = BTreeMap::new();
        for file in &footprint.files {
            let exclusion = self.exclusion(file, false, file.cosmetic);
            files.insert(file.path.as_str(), (file, exclusion));
            if let Some(reason) = exclusion {
                selection.left_out.insert((reason, &file.path));
            } else {
                selection.files.insert(&file.path, file.status == Edit::Added);
                if file.status != Edit::Added {
                    selection.folders.insert(folder_of(&file.path));
                }
            }
            if !matches!(exclusion, Some(LeftOutReason::Excluded | LeftOutReason::Neutral)) {
                let lines =
                    file.lines.iter().filter(|it| self.exclusion_by_kind(file, it.in_test, it.cosmetic).is_none());
                selection.lines.extend(lines.map(|line| (file.path.as_str(), line.number)));
            }
        }
        let mut counts = |row: &&'f TouchedDefinition| {
            let Some(&(file, of_file)) = files.get(row.path.as_str()) else { return false };
            let exclusion = self.exclusion(file, row.in_test, row.cosmetic);
            // A file that is left out is listed once, without its definitions.
            if let (Some(reason), None) = (exclusion, of_file) {
                selection.left_out.insert((reason, row.id.as_str()));
            }
            exclusion.is_none()
        };
        for class in footprint.classes.iter().filter(&mut counts) {
            selection.classes.insert(&class.id, class.status == Edit::Added);
        }
        for function in footprint.functions.iter().filter(&mut counts) {
            match &function.outermost {
                Some(outer) if self.options.settings.outermost => selection.functions.insert(&outer.id, outer.is_new),
                _ => selection.functions.insert(&function.id, function.status == Edit::Added),
            }
        }
        selection
    }

    /// Why an edit in `file` does not count.
    fn exclusion(&self, file: &TouchedFile, in_test: bool, cosmetic: bool) -> Option<LeftOutReason> {
        if self.options.neutral.contains(&file.path) {
            Some(LeftOutReason::Neutral)
        } else if self.options.excludes(&file.path) {
            Some(LeftOutReason::Excluded)
        } else {
            self.exclusion_by_kind(file, in_test, cosmetic)
        }
    }

    fn exclusion_by_kind(&self, file: &TouchedFile, in_test: bool, cosmetic: bool) -> Option<LeftOutReason> {
        let role = match file.role {
            Role::Test if self.not_tests.contains(file.path.as_str()) => Role::Source,
            _ if in_test => Role::Test,
            role => role,
        };
        if !self.options.settings.roles().contains(&role) {
            return Some(LeftOutReason::Role(role));
        }
        (cosmetic && self.options.settings.ignore_cosmetic).then_some(LeftOutReason::Cosmetic)
    }
}

impl LeftOutReason {
    /// As spelled in JSON: a role, `excluded`, `cosmetic` or `neutral`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Role(role) => role.name(),
            Self::Excluded => "excluded",
            Self::Cosmetic => "cosmetic",
            Self::Neutral => "neutral",
        }
    }
}
