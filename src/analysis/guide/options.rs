use std::path::PathBuf;

use crate::base::Role;

/// How much a guide tells. Each level adds to the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GuideLevel {
    /// The files.
    Tree,
    /// The declarations.
    #[default]
    Api,
    /// The functions to edit, the code that is affected, and an order of work. This indexes the repository.
    Full,
}

/// What a guide tells.
#[derive(Clone, Debug)]
pub struct GuideOptions {
    pub(crate) level: GuideLevel,
    pub(super) private: bool,
    pub(super) docs: bool,
    pub(super) tested: bool,
    pub(super) with_tested: bool,
    pub(crate) tests: Vec<u8>,
    /// Schemas, such as `.proto` files, get specs.
    pub(super) has_schemas: bool,
    pub(super) roles: Vec<Role>,
    pub(super) has_no_tests: bool,
    pub(crate) cache: Option<PathBuf>,
}

impl Default for GuideOptions {
    fn default() -> Self {
        let (level, private, tested, with_tested, tests, has_no_tests, cache) = Default::default();
        Self {
            level,
            private,
            docs: true,
            tested,
            with_tested,
            tests,
            has_schemas: true,
            roles: Role::COUNTED.to_vec(),
            has_no_tests,
            cache,
        }
    }
}

impl GuideOptions {
    /// The default is [`GuideLevel::Api`].
    pub fn level(self, level: GuideLevel) -> Self {
        Self { level, ..self }
    }

    /// Lists declarations that are not public, too.
    pub fn private(self, private: bool) -> Self {
        Self { private, ..self }
    }

    /// Whether doc comments and docstrings are given, as they are by default.
    pub fn docs(self, docs: bool) -> Self {
        Self { docs, ..self }
    }

    /// Lists only the declarations, public or not, that the lines added to tests name.
    pub fn tested(self, tested: bool) -> Self {
        Self { tested, ..self }
    }

    /// Lists what the tests refer to, besides what is public. This indexes the repository. It has no effect together
    /// with [`GuideOptions::tested`].
    pub fn with_tested(self, with_tested: bool) -> Self {
        Self { with_tested, ..self }
    }

    /// A patch of tests, for [`GuideOptions::tested`] and [`GuideOptions::with_tested`] to read besides those in the
    /// change.
    pub fn tests(self, patch: impl Into<Vec<u8>>) -> Self {
        Self { tests: patch.into(), ..self }
    }

    /// Takes in these roles, in place of all but tests and docs.
    pub fn roles(self, roles: impl IntoIterator<Item = Role>) -> Self {
        Self { roles: roles.into_iter().collect(), ..self }
    }

    /// Keeps the repository's index in this folder for later runs.
    pub fn cache(self, folder: Option<PathBuf>) -> Self {
        Self { cache: folder, ..self }
    }

    /// Takes no file of the change for a test.
    pub(crate) fn has_no_tests(self) -> Self {
        Self { has_no_tests: true, ..self }
    }

    /// For the declarations that a score depends on. No score reads docs or schemas.
    pub(super) fn for_scores() -> Self {
        Self { docs: false, has_schemas: false, ..Self::default() }
    }

    /// Whether the graph must tell which declarations the tests refer to.
    pub(crate) fn follows_tests(&self) -> bool {
        self.with_tested && !self.tested && self.level >= GuideLevel::Api
    }

    pub(super) fn takes(&self, role: Role) -> bool {
        self.roles.contains(if role == Role::Test && self.has_no_tests { &Role::Source } else { &role })
    }
}
