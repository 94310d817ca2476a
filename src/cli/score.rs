use std::path::{Path, PathBuf};

use clap::Args;

use super::changes::{BaseArguments, CacheArgument, STANDARD_INPUT, read_change, tell_application};
use super::changes::{require_page_path, write_page};
use super::output::{Failure, print_json, print_styled, warn_of};
use super::settings::Settings;
use crate::api::{FoundSettings, Reference, Scorecard};
use crate::output::json::{Document, FromInner, ScoreJson};
use crate::output::report::{explanation_text, score_page, score_text};

/// Compare where a candidate changed code with where the reference did
///
/// Gives precision, recall and F1 over existing folders, files, classes, functions and lines. Only the touched files
/// are parsed. The reference must apply whole; a candidate is repaired where that is safe, and scored as far as it
/// applies. With no repository at hand, the patches' headers give the folder and file levels.
#[derive(Args)]
pub struct Score {
    /// The change that solved the task: a patch file, `-` for standard input, or a git range BASE..HEAD
    #[arg(long, value_name = "CHANGE")]
    reference: PathBuf,

    /// The change to score, in any of the same forms
    #[arg(long, value_name = "CHANGE")]
    candidate: PathBuf,

    #[command(flatten)]
    base: BaseArguments,

    #[command(flatten)]
    settings: Settings,

    /// Say how each miss lies from the candidate's edits, and each extra edit from the reference's. This indexes the
    /// repository
    #[arg(long)]
    explain: bool,

    /// Also write the score as a page that works offline, explained if a repository is at hand
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "report.html")]
    html: Option<PathBuf>,

    #[command(flatten)]
    cache: CacheArgument,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Score {
    pub fn run(self) -> Result<(), Failure> {
        if self.reference == self.candidate && self.reference == Path::new(STANDARD_INPUT) {
            return Err(Failure::Usage("only one of --reference and --candidate can be standard input"));
        }
        require_page_path(self.html.as_ref(), &[&self.reference, &self.candidate])?;
        let (reference, candidate) = (read_change(&self.reference)?, read_change(&self.candidate)?);
        let base = self.base.open(&[&reference, &candidate])?;
        let found = self.settings.find(|| FoundSettings::for_task(&base, &reference))?;
        let options = self.settings.resolve(&found)?.options()?;
        let reference = Reference::new(base, &reference)?;
        let attempt = reference.score(&candidate, &options)?;
        found.require_untouched(&attempt.change)?;
        let explains = self.explain || self.html.is_some() && !attempt.change.is_files_only();
        let card = if explains {
            Scorecard::explained(&reference, &attempt, self.cache.folder().as_deref())?
        } else {
            Scorecard::of(&reference, &attempt)
        };
        if let Some(path) = &self.html {
            let diffs = explains.then(|| reference.diffs(&attempt.score, Some(&attempt.change)));
            write_page(path, &score_page(reference.change().name(), attempt.change.name(), Some(&card), diffs, None))?;
        }
        tell_application(reference.change());
        tell_application(&attempt.change);
        warn_of(&card.warnings);
        if self.json {
            print_json(&Document::from(ScoreJson::of(&card)))
        } else {
            print_styled(&(score_text(&attempt.score) + &explanation_text(&card)))
        }
    }
}
