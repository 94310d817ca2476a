//! What counts in a score, from a request and from `locscope.toml`. A candidate must never set the terms of its own score.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use super::input::{read_settings_text, read_text};
use crate::analysis::score::{ScoreOptions, ScoreSettings};
use crate::analysis::task::{AppliedChange, Base, Change};
use crate::base::{Error, Result, Role};
use crate::syntax::language::role_of;
use crate::tree::source::{GitRepository, Source, current_repository, real_path};

pub const SETTINGS_FILE: &str = "locscope.toml";

#[derive(Args, Deserialize)]
pub struct Scoring {
    #[command(flatten)]
    #[serde(flatten)]
    settings: ScoreSettings,

    #[command(flatten)]
    #[serde(flatten)]
    pub(super) file: SettingsFile,

    #[arg(skip)]
    #[serde(default)]
    reference_has_no_tests: bool,
}

impl Scoring {
    pub fn options(&self, found: &FoundSettings) -> Result<ScoreOptions> {
        let options = self.file.under(&self.settings, found)?.options()?;
        Ok(options.reference_has_no_tests(self.reference_has_no_tests))
    }
}

#[derive(Args, Deserialize)]
pub struct SettingsFile {
    /// A TOML file whose keys are the flags that choose what counts, such as roles and ignore_cosmetic [default: the
    /// base's locscope.toml, or that of the current folder if this is no checkout of the repository]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Only the command reads a file that nobody named.
    #[arg(skip = true)]
    #[serde(skip)]
    is_sought: bool,
}

impl SettingsFile {
    pub(super) fn find(&self, find: impl FnOnce() -> Result<FoundSettings>) -> Result<FoundSettings> {
        if self.is_sought && self.config.is_none() { find() } else { Ok(FoundSettings::default()) }
    }

    /// The settings that are `given`, over those of the file that was named or found.
    pub(super) fn under(&self, given: &ScoreSettings, found: &FoundSettings) -> Result<ScoreSettings> {
        Ok(given.over(match (&self.config, &found.text) {
            (Some(path), _) => parse(&path.to_string_lossy(), &read_settings_text(path)?)?,
            (None, Some(text)) => parse(SETTINGS_FILE, text)?,
            (None, None) => ScoreSettings::default(),
        }))
    }
}

fn parse(name: &str, text: &str) -> Result<ScoreSettings> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Error::argument(format!("{name}:{line}"), error.message(), "Correct that line; `score --help` lists the keys.")
    })
}

/// The `locscope.toml` that nobody named.
#[derive(Default)]
pub struct FoundSettings {
    pub text: Option<String>,
    /// Says that a file which the user may expect to count does not.
    pub warning: Option<String>,
    /// It is that of a plain folder, which has no commit to tell what it held before the candidate was made.
    is_of_plain_base: bool,
}

impl FoundSettings {
    /// Those of the current folder.
    pub fn here() -> Result<Self> {
        let path = Path::new(SETTINGS_FILE);
        Ok(Self { text: path.exists().then(|| read_settings_text(path)).transpose()?, ..Self::default() })
    }

    /// Those of the current folder if that is the user's own, and else the base's.
    pub fn for_task(base: &Base, reference: &Change) -> Result<Self> {
        let here = Self::here()?;
        let Ok(source) = base.require_source() else { return Ok(here) };
        if here.text.is_some() && !is_inside_copy_of(source, &base.apply(reference)?) {
            return Ok(here);
        }
        // An agent may have worked in a working tree, and what it left there untracked outlives a `git checkout`.
        let is_working_tree = matches!(source, Source::Folder(_)) && GitRepository::open(source.root()).is_ok();
        let text = if is_working_tree {
            Source::open(source.root(), Some("HEAD")).map_or(Ok(None), |head| text_in(&head))?
        } else {
            text_in(source)?
        };
        let on_disk = match Source::open(source.root(), None) {
            Ok(folder @ Source::Folder(_)) => here.text.or(text_in(&folder)?),
            // A bare repository has no files that an agent could have left, and need not have a `HEAD`.
            _ => here.text,
        };
        let is_same = |other: &String| text.as_ref().is_some_and(|own| own.lines().eq(other.lines()));
        let warning = on_disk.is_some_and(|other| !is_same(&other)).then(|| {
            format!(
                "{SETTINGS_FILE}: differs from the base's, so a candidate may have written it, and it is not read. \
                 To use it, name it with --config."
            )
        });
        let is_of_plain_base = text.is_some() && matches!(source, Source::Folder(_)) && !is_working_tree;
        Ok(Self { text, warning, is_of_plain_base })
    }

    /// Refuses a candidate that may already have been applied to the file that was read.
    pub fn require_untouched(&self, candidate: &AppliedChange) -> Result<()> {
        let is_named =
            candidate.touches(SETTINGS_FILE) || candidate.unplaced().iter().any(|it| it.path == SETTINGS_FILE);
        if self.is_of_plain_base && is_named {
            let cause = "the candidate changes this file, so it might set the terms of its own score";
            return Err(Error::argument(SETTINGS_FILE, cause, "Name the settings to use with --config."));
        }
        Ok(())
    }
}

/// Whether the current folder lies in the repository, or in another checkout that has the reference's source files.
fn is_inside_copy_of(source: &Source, reference: &AppliedChange) -> bool {
    let top = current_repository();
    let is_here = |path: &&str| role_of(path, b"") == Role::Source && top.join(path).is_file();
    real_path(Path::new(".")).starts_with(real_path(source.root())) || reference.size().1.iter().any(is_here)
}

fn text_in(source: &Source) -> Result<Option<String>> {
    let read = || {
        let entry = source.find(SETTINGS_FILE)?.filter(|entry| entry.mode.is_regular());
        entry.map(|entry| source.read(&entry)).transpose()
    };
    let advice = "Name the settings to use with --config.";
    let bytes = read().map_err(|fault| Error::repository(SETTINGS_FILE, fault.message, advice))?;
    bytes.map(|bytes| read_text(SETTINGS_FILE, Ok(&bytes[..]), advice)).transpose()
}
