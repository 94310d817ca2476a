//! What counts in a score: from flags, and from `locscope.toml`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Deserialize, Deserializer};

use crate::api::{AppliedChange, Error, Result, Roles, ScoreSettings, read_settings_text};

const FILE_NAME: &str = "locscope.toml";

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

    /// A TOML file with the keys roles, exclude, ignore_cosmetic, outermost and strict [default: locscope.toml in the
    /// current folder, if it is there]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    config: Option<PathBuf>,
}

impl Settings {
    /// Whether a file that nobody named is in force.
    fn uses_found_file(&self) -> bool {
        self.config.is_none() && Path::new(FILE_NAME).exists()
    }

    /// Refuses a candidate that changes the file which was found, if that lies in its repository.
    pub fn require_untouched(&self, candidate: &AppliedChange) -> Result<()> {
        let is_current_folder = |folder: &Path| folder.canonicalize().ok() == Path::new(".").canonicalize().ok();
        if self.uses_found_file() && candidate.root().is_some_and(is_current_folder) && candidate.touches(FILE_NAME) {
            let cause = "the candidate changes this file, so it might set the terms of its own score";
            return Err(Error::argument(FILE_NAME, cause, "Name the settings to use with --config."));
        }
        Ok(())
    }

    pub fn resolve(&self) -> Result<ScoreSettings> {
        let path = self.config.as_deref().or(self.uses_found_file().then_some(Path::new(FILE_NAME)));
        let file = path.map(Self::read).transpose()?.unwrap_or_default();
        Ok(ScoreSettings {
            roles: self.roles.clone().or(file.roles).unwrap_or_else(Roles::scored).0,
            exclude: [&file.exclude[..], &self.exclude].concat(),
            ignore_cosmetic: self.ignore_cosmetic || file.ignore_cosmetic,
            outermost: self.outermost || file.outermost,
            strict: self.strict || file.strict,
        })
    }

    fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let text = read_settings_text(path)?;
        toml::from_str(&text).map_err(|error| {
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
