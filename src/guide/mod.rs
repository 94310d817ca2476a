//! Hints that say where a change goes and what it declares, and never how it works.

mod apis;
mod signature;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use crate::footprint::{Edit, TouchedFile, renames};
use crate::model::{ChangedFile, DefinitionKind, Diagnostic, Role};

/// A change's modification file tree, and the declarations that it adds, alters or removes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guide {
    /// By path. A guide does not look at lines, so these tell neither `lines` nor `cosmetic`.
    pub tree: Vec<TouchedFile>,
    /// By path, then in source order, with the removed ones last.
    pub apis: Vec<Api>,
    pub warnings: Vec<Diagnostic>,
}

/// A definition whose signature is new, different or gone. One whose body alone changed is not listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Api {
    /// After the change, for what still exists.
    pub id: String,
    pub path: String,
    pub name: String,
    pub kind: DefinitionKind,
    pub status: Edit,
    pub signature: String,
    pub old_signature: Option<String>,
    /// The dotted names of what encloses it, or empty.
    pub(crate) scope: String,
    pub(crate) language: &'static str,
}

/// How much a guide tells. Each level adds to the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GuideLevel {
    Tree,
    #[default]
    Api,
}

#[derive(Clone, Debug)]
pub struct GuideOptions {
    level: GuideLevel,
    private: bool,
    roles: Vec<Role>,
}

impl Default for GuideOptions {
    fn default() -> Self {
        Self { level: GuideLevel::default(), private: false, roles: Role::COUNTED.to_vec() }
    }
}

impl GuideOptions {
    pub fn level(self, level: GuideLevel) -> Self {
        Self { level, ..self }
    }

    /// Lists declarations that are not public, too.
    pub fn private(self, private: bool) -> Self {
        Self { private, ..self }
    }

    /// Takes in these roles, in place of all but tests and docs.
    pub fn roles(self, roles: impl IntoIterator<Item = Role>) -> Self {
        Self { roles: roles.into_iter().collect(), ..self }
    }
}

impl Guide {
    pub(crate) fn of(changed: &[ChangedFile], options: &GuideOptions) -> Self {
        let files: Vec<_> = renames::follow(changed).par_iter().map(|file| Self::of_file(file, options)).collect();
        let mut guide = Self::default();
        for file in files {
            guide.tree.extend(file.tree);
            guide.apis.extend(file.apis);
            guide.warnings.extend(file.warnings);
        }
        guide.tree.sort_by(|a, b| a.path.cmp(&b.path));
        guide.apis.sort_by(|a, b| a.path.cmp(&b.path));
        guide.warnings.sort();
        guide
    }

    fn of_file(file: &renames::FilePair, options: &GuideOptions) -> Self {
        let mut guide = Self { tree: file.rows(), ..Self::default() };
        guide.tree.retain(|row| options.roles.contains(&row.role));
        if options.level >= GuideLevel::Api && !guide.tree.is_empty() {
            match file.texts().map(|texts| apis::changed(file, &texts, options)) {
                Ok(Ok(apis)) => guide.apis = apis,
                Ok(Err(refusal)) => {
                    guide.warnings.push(refusal.diagnostic(&guide.tree[0].path, "its definitions are not listed"))
                }
                Err(warning) => guide.warnings.extend(warning),
            }
        }
        // Of a file that moves into or out of a role that is left out, only the listed path shows.
        guide.apis.retain(|api| guide.tree.iter().any(|row| row.path == api.path));
        guide
    }
}
