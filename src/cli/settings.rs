//! What counts in a score: from flags, and from `locscope.toml`.

use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Deserializer};

use super::output::warn;
use crate::api::{Error, FoundSettings, Result, Roles, SETTINGS_FILE, ScoreSettings, read_settings_text};

/// Flags and the file's keys alike. A flag overrides its key, except that exclusions add up.
#[derive(Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The roles that count, separated by commas, or `all`: source, test, docs, generated, vendored, config
    /// [default: source]
    #[arg(long)]
    #[serde(deserialize_with = "read_roles")]
    roles: Option<Roles>,

    /// Leave out the files that match, as a line of .gitignore would. May be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Leave out changes of comments, docstrings, layout and line ends alone
    #[arg(long)]
    #[serde(alias = "ignore-cosmetic")]
    ignore_cosmetic: bool,

    /// Count a nested function as the outermost function around it
    #[arg(long)]
    outermost: bool,

    /// Score as 0 a candidate that needed a repair, or applied only in part
    #[arg(long)]
    strict: bool,

    /// A TOML file with the keys roles, exclude, ignore_cosmetic, outermost and strict [default: the base's
    /// locscope.toml, or that of the current folder if this is no checkout of the repository]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub config: Option<PathBuf>,
}

impl Settings {
    /// Looks for a file with `find`, unless one is named.
    pub fn find(&self, find: impl FnOnce() -> Result<FoundSettings>) -> Result<FoundSettings> {
        let found = if self.config.is_some() { FoundSettings::default() } else { find()? };
        found.warning.iter().for_each(warn);
        Ok(found)
    }

    pub fn resolve(&self, found: &FoundSettings) -> Result<ScoreSettings> {
        let file = match (&self.config, &found.text) {
            (Some(path), _) => Self::parse(&path.to_string_lossy(), &read_settings_text(path)?)?,
            (None, Some(text)) => Self::parse(SETTINGS_FILE, text)?,
            (None, None) => Self::default(),
        };
        Ok(ScoreSettings {
            roles: self.roles.clone().or(file.roles).unwrap_or_else(Roles::scored).0,
            exclude: [&file.exclude[..], &self.exclude].concat(),
            ignore_cosmetic: self.ignore_cosmetic || file.ignore_cosmetic,
            outermost: self.outermost || file.outermost,
            strict: self.strict || file.strict,
        })
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            Error::argument(
                format!("{name}:{line}"),
                error.message(),
                "Correct that line; `score --help` lists the keys.",
            )
        })
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected \"all\" or a list of roles")]
enum RoleNames {
    Joined(String),
    Listed(Vec<String>),
}

fn read_roles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Roles>, D::Error> {
    let names = match RoleNames::deserialize(deserializer)? {
        RoleNames::Joined(names) => names,
        RoleNames::Listed(names) => names.join(","),
    };
    names.parse().map(Some).map_err(serde::de::Error::custom)
}
