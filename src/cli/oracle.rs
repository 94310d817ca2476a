use std::path::PathBuf;

use clap::Args;

use super::changes::{Application, BaseArguments, tell_application};
use super::output::{Failure, print_json, print_styled, warn_of};
use crate::report::{oracle_json, oracle_text};

/// List the files, classes and functions that a change adds, modifies or deletes
///
/// The change is applied in memory, and both sides of each touched file are parsed and compared. Every role is
/// listed. A patch that applies only in part is shown with a warning; one of which nothing applies is an error.
#[derive(Args)]
pub struct Oracle {
    /// A patch file, `-` for standard input, or a git range BASE..HEAD
    change: PathBuf,

    #[command(flatten)]
    base: BaseArguments,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Oracle {
    pub fn run(self) -> Result<(), Failure> {
        let change = self.base.apply(&self.change)?;
        change.require_some()?;
        let footprint = change.footprint();
        tell_application(&change);
        warn_of(&footprint.warnings);
        if self.json {
            print_json(&oracle_json(Application::from(&change), &footprint))
        } else {
            print_styled(&oracle_text(&footprint))
        }
    }
}
