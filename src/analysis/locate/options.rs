use std::path::PathBuf;

use super::weights::{FITTED, Weights};
use crate::base::{Error, Result, Role};

/// How places are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LocateMethod {
    /// Words, paths, stack frames, the history and the graph, with fitted weights.
    #[default]
    Blend,
    /// Plain BM25 of the whole text against the words of each file and function, as a baseline.
    Bm25,
}

/// What is ranked, and how.
#[derive(Clone, Debug)]
pub struct LocateOptions {
    pub(super) top: usize,
    pub(super) method: LocateMethod,
    pub(super) roles: Vec<Role>,
    pub(crate) cache: Option<PathBuf>,
    pub(super) has_evidence: bool,
    has_likely: bool,
    /// Weights on trial. With them, each place also tells the values of its signals.
    pub(super) trial: Option<Weights>,
}

impl Default for LocateOptions {
    fn default() -> Self {
        let (method, cache, trial) = Default::default();
        Self { top: 10, method, roles: Role::COUNTED.to_vec(), cache, has_evidence: true, has_likely: true, trial }
    }
}

impl LocateOptions {
    /// How many files are listed at most, and how many functions. The default is 10.
    pub fn top(self, top: usize) -> Self {
        Self { top, ..self }
    }

    pub fn method(self, method: LocateMethod) -> Self {
        Self { method, ..self }
    }

    /// Ranks these roles, in place of all but tests and docs.
    pub fn roles(self, roles: impl IntoIterator<Item = Role>) -> Self {
        Self { roles: roles.into_iter().collect(), ..self }
    }

    /// Keeps the graph, the files' words and the history in this folder for later runs.
    pub fn cache(self, folder: Option<PathBuf>) -> Self {
        Self { cache: folder, ..self }
    }

    /// For callers that need only the order.
    pub(crate) fn without_evidence(self) -> Self {
        Self { has_evidence: false, ..self }
    }

    /// For callers that want a fixed number of places.
    pub(crate) fn without_likely(self) -> Self {
        Self { has_likely: false, ..self }
    }

    /// The chances were fitted on the default method, with source files ranked, and no tests or docs.
    pub(crate) fn gives_likely(&self) -> bool {
        let has_usual_roles =
            self.roles.contains(&Role::Source) && self.roles.iter().all(|role| Role::COUNTED.contains(role));
        self.has_likely && self.method == LocateMethod::Blend && has_usual_roles
    }

    /// `text` has the form of `weights.toml`, and `name` stands for it in messages.
    pub(crate) fn with_weights(self, name: &str, text: &str) -> Result<Self> {
        let broken = |error: toml::de::Error| Error::argument(name, error.message(), "Start from weights.toml.");
        Ok(Self { trial: Some(toml::from_str(text).map_err(broken)?), ..self })
    }

    pub(super) fn weights(&self) -> &Weights {
        self.trial.as_ref().unwrap_or(&FITTED)
    }
}
