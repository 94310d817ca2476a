use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::changes::{BaseArguments, tell_application};
use super::output::{Failure, print_json, print_with, warn, warn_of};
use super::settings::Roles;
use crate::guide::{GuideLevel, GuideOptions};
use crate::report::guide_markdown;
use crate::wire::{Document, GuideJson};

/// Write hints for a change: the tree of its files, and the signatures that it adds or alters
///
/// A guide says where a change goes and what it declares, and never how it works. It is written as Markdown.
#[derive(Args)]
pub struct Guide {
    /// A patch file, `-` for standard input, or a git range BASE..HEAD
    change: PathBuf,

    #[command(flatten)]
    base: BaseArguments,

    /// How much to tell
    #[arg(long, value_enum, default_value = "api")]
    level: Level,

    /// List definitions that are not public, too
    #[arg(long)]
    private: bool,

    /// The roles to list, separated by commas, or `all` [default: all but test and docs]
    #[arg(long)]
    roles: Option<Roles>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// The files
    Tree,
    /// The files and the signatures
    Api,
}

impl Guide {
    pub fn run(self) -> Result<(), Failure> {
        let level = match self.level {
            Level::Tree => GuideLevel::Tree,
            Level::Api => GuideLevel::Api,
        };
        let options =
            GuideOptions::default().level(level).private(self.private).roles(self.roles.unwrap_or_default().0);
        let change = self.base.apply(&self.change)?;
        let guide = change.guide(&options)?;
        tell_application(&change);
        if change.is_files_only() && level > GuideLevel::Tree {
            warn("no repository is at hand, so signatures are unknown; name the base with --repo and --base");
        }
        warn_of(&guide.warnings);
        if self.json {
            print_json(&Document::from(GuideJson::from(&guide)))
        } else {
            print_with(|out| out.write_all(guide_markdown(&guide).as_bytes()))
        }
    }
}
