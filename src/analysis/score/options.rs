use std::collections::BTreeSet;

use globset::{GlobBuilder, GlobMatcher};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, Role, Roles};

// A field here is at once a flag, a key of `locscope.toml`, a keyword in Python and a field of `summary.json`. Its
// comment is its help.
#[derive(Clone, Debug, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(!default, !deny_unknown_fields)]
pub struct ScoreSettings {
    /// The roles that count, separated by commas, or `all`: source, test, docs, generated, vendored, config
    /// [default: source]
    #[arg(long)]
    #[schemars(with = "Vec<Role>")]
    roles: Option<Roles>,

    /// Leave out the files that match, as a line of .gitignore would. May be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Count only the files that match, such as one package of a monorepo. May be repeated
    #[arg(long, value_name = "GLOB")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) include: Vec<String>,

    /// Leave out changes of comments, docstrings, layout and line ends alone
    #[arg(long)]
    #[serde(alias = "ignore-cosmetic")]
    pub(crate) ignore_cosmetic: bool,

    /// Count a nested function as the outermost function around it
    #[arg(long)]
    pub(crate) outermost: bool,

    /// Score as 0 a candidate that needed a repair, or applied only in part
    #[arg(long)]
    pub(crate) strict: bool,
}

impl ScoreSettings {
    /// A setting that is given overrides the file's, except that lists of paths add up.
    pub fn over(&self, file: Self) -> Self {
        Self {
            roles: self.roles.clone().or(file.roles).or(Some(Roles(Role::SCORED.to_vec()))),
            exclude: [&file.exclude[..], &self.exclude].concat(),
            include: [&file.include[..], &self.include].concat(),
            ignore_cosmetic: self.ignore_cosmetic || file.ignore_cosmetic,
            outermost: self.outermost || file.outermost,
            strict: self.strict || file.strict,
        }
    }

    pub fn roles(&self) -> &[Role] {
        Roles::or(&self.roles, Role::SCORED)
    }

    pub fn options(&self) -> Result<ScoreOptions> {
        let excluded = self.exclude.iter().map(|glob| matcher(glob)).collect::<Result<_>>()?;
        let included = self.include.iter().map(|glob| inclusion(glob)).collect::<Result<_>>()?;
        Ok(ScoreOptions { settings: self.clone(), excluded, included, ..ScoreOptions::default() })
    }
}

/// What counts in a score, the same for both changes.
#[derive(Clone, Debug, Default)]
pub struct ScoreOptions {
    pub(crate) settings: ScoreSettings,
    excluded: Vec<GlobMatcher>,
    /// Empty if all files are.
    included: Vec<GlobMatcher>,
    /// The paths of a real change that are no part of its task.
    pub(super) neutral: BTreeSet<String>,
    pub(crate) reference_has_no_tests: bool,
}

impl ScoreOptions {
    /// Counts these roles, in place of [`Role::Source`] alone.
    pub fn roles(mut self, roles: impl IntoIterator<Item = Role>) -> Self {
        self.settings.roles = Some(Roles(roles.into_iter().collect()));
        self
    }

    /// Leaves out what a glob matches. As in `.gitignore`, one without a slash matches a name at any depth, and one
    /// that matches a folder takes all below it.
    pub fn exclude(mut self, glob: &str) -> Result<Self> {
        self.excluded.push(matcher(glob)?);
        Ok(self)
    }

    /// Counts only what this glob or another included one matches. An exclusion still holds within it.
    pub fn include(mut self, glob: &str) -> Result<Self> {
        self.included.push(inclusion(glob)?);
        Ok(self)
    }

    /// Leaves out changes of comments, docstrings, layout and line ends alone.
    pub fn ignore_cosmetic(self, ignore_cosmetic: bool) -> Self {
        Self { settings: ScoreSettings { ignore_cosmetic, ..self.settings }, ..self }
    }

    /// Counts a nested function as the outermost function around it.
    pub fn outermost(self, outermost: bool) -> Self {
        Self { settings: ScoreSettings { outermost, ..self.settings }, ..self }
    }

    /// Scores as 0 a candidate that needed a repair, or applied only in part.
    pub fn strict(self, strict: bool) -> Self {
        Self { settings: ScoreSettings { strict, ..self.settings }, ..self }
    }

    /// Takes no file of the reference for a test, as suits a dataset that has split the tests off.
    pub fn reference_has_no_tests(self, reference_has_no_tests: bool) -> Self {
        Self { reference_has_no_tests, ..self }
    }

    /// These files are neither missed nor extra.
    pub(crate) fn neutral(self, neutral: BTreeSet<String>) -> Self {
        Self { neutral, ..self }
    }

    pub(crate) fn counts(&self, path: &str, role: Role) -> bool {
        self.settings.roles().contains(&role) && !self.excludes(path)
    }

    pub(crate) fn excludes(&self, path: &str) -> bool {
        let is_included = self.included.is_empty() || is_matched(&self.included, path);
        !is_included || self.neutral.contains(path) || is_matched(&self.excluded, path)
    }
}

/// Whether a glob matches the file or a folder above it.
fn is_matched(globs: &[GlobMatcher], path: &str) -> bool {
    let mut with_folders = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]);
    with_folders.any(|path| globs.iter().any(|glob| glob.is_match(path)))
}

/// Refuses what looks like a path or a line of `.gitignore` but would match nothing, and so leave files out unnoticed.
fn inclusion(glob: &str) -> Result<GlobMatcher> {
    if glob.starts_with('!') {
        return Err(Error::argument(glob, "an included glob cannot be negated", "Exclude those paths instead."));
    }
    if glob.trim_end_matches('/') == "." || glob.split('/').any(|part| part == "..") {
        let advice = "Write the path from the top of the repository, such as `packages/core`.";
        return Err(Error::argument(glob, "a glob does not start from the current folder", advice));
    }
    matcher(glob)
}

fn matcher(glob: &str) -> Result<GlobMatcher> {
    let trimmed = glob.trim_end_matches('/');
    if trimmed.trim().is_empty() {
        return Err(Error::argument(
            "the settings",
            "an empty glob would match every file",
            "Remove it, or name a path.",
        ));
    }
    let pattern = if trimmed.contains('/') {
        trimmed.trim_start_matches("./").trim_start_matches('/').to_owned()
    } else {
        format!("**/{trimmed}")
    };
    let advice = "Write one such as `*.lock` or `src/gen/**`.";
    let compiled = GlobBuilder::new(&pattern).literal_separator(true).build();
    Ok(compiled
        .map_err(|error| Error::argument(glob, format!("not a glob ({})", error.kind()), advice))?
        .compile_matcher())
}
