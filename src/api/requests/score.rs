//! A candidate or a log against a reference.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use super::Start;
use crate::analysis::explain::Diffs;
use crate::analysis::task::Scorecard;
use crate::analysis::trace::{Trace, TracedAttempt, Trajectory};
use crate::api::settings::{FoundSettings, Scoring};
use crate::api::{Attempt, Base, ChangeArgument, Error, Reference, Repository, Result};
use crate::evaluation::batch::ResultFile;

#[derive(Args, Deserialize)]
pub struct ScoreRequest {
    /// The change that solved the task: a patch file, `-` for standard input, or a git range BASE..HEAD
    #[arg(long, value_name = "CHANGE")]
    pub reference: ChangeArgument,

    /// The change to score, in any of the same forms
    #[arg(long, value_name = "CHANGE")]
    pub candidate: ChangeArgument,

    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    #[command(flatten)]
    #[serde(flatten)]
    scoring: Scoring,

    /// Say how each miss lies from the candidate's edits, and each extra edit from the reference's. This indexes the
    /// repository
    #[arg(long)]
    explain: bool,

    /// Also write the score as a page that works offline, explained if a repository is at hand
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "report.html")]
    pub html: Option<PathBuf>,
}

pub struct Scored {
    pub reference: Reference,
    pub attempt: Attempt,
    pub card: Scorecard,
    /// For a page, if the score was explained.
    pub diffs: Option<Diffs>,
    pub settings_warning: Option<String>,
}

impl ScoreRequest {
    pub fn run(&self, repository: &Repository) -> Result<Scored> {
        require_page_path(&self.html, [self.reference.path(), self.candidate.path()])?;
        let (reference, candidate) = (self.reference.read("the reference")?, self.candidate.read("the candidate")?);
        let base = repository.start_or_absent(self.start.revision(), &[&reference, &candidate])?;
        let found = self.scoring.file.find(|| FoundSettings::for_task(&base, &reference))?;
        let (options, reference) = (self.scoring.options(&found)?, Reference::new(base, &reference)?);
        let attempt = reference.score(&candidate, &options)?;
        found.require_untouched(&attempt.change)?;
        let is_shown = self.html.is_some() && !attempt.change.is_files_only();
        let card = scorecard(&reference, &attempt, self.explain || is_shown)?;
        let diffs = is_shown.then(|| reference.diffs(&attempt.score, Some(&attempt.change)));
        Ok(Scored { reference, attempt, card, diffs, settings_warning: found.warning })
    }
}

#[derive(Args, Deserialize)]
pub struct TraceRequest {
    /// A log of Harbor (ATIF), mini-swe-agent, SWE-agent, OpenHands, Claude Code, Codex, OpenCode, Gemini CLI or Pi, or
    /// a list of messages. It may be gzipped
    pub log: PathBuf,

    /// The task whose log to read, in a file that has several
    #[arg(long, value_name = "ID")]
    id: Option<String>,

    /// The change that solved the task: a patch file, `-` for standard input, or a git range BASE..HEAD
    #[arg(long, value_name = "CHANGE")]
    reference: Option<ChangeArgument>,

    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    #[command(flatten)]
    #[serde(flatten)]
    scoring: Scoring,

    /// Say how each miss lies from the agent's edits. This indexes the repository
    #[arg(long, requires = "reference")]
    explain: bool,

    /// Also write the score and the timeline as a page that works offline
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "report.html", requires = "reference")]
    pub html: Option<PathBuf>,
}

pub struct Traced {
    pub trace: Trace,
    /// Empty without a reference.
    pub reference_name: String,
    /// Of the log's own patch, if there is a reference and the patch is known.
    pub scored: Option<(Attempt, Scorecard)>,
    /// For a page. They are the reference's alone, as the patch's lines are the log's text, which can hold secrets.
    pub diffs: Option<Diffs>,
    pub settings_warning: Option<String>,
}

impl TraceRequest {
    pub fn run(&self, repository: &Repository) -> Result<Traced> {
        require_page_path(&self.html, [Some(&self.log), self.reference.as_ref().and_then(ChangeArgument::path)])?;
        let (trajectory, explains) =
            (Trajectory::choose(&self.log, self.id.as_deref())?, self.explain || self.html.is_some());
        let Some(reference) = &self.reference else {
            if explains {
                return Err(Error::argument("explaining a log", "needs a reference", "Give one."));
            }
            self.scoring.options(&FoundSettings::default())?;
            let (trace, (reference_name, scored, diffs, settings_warning)) =
                (self.trace_alone(repository, &trajectory)?, Default::default());
            return Ok(Traced { trace, reference_name, scored, diffs, settings_warning });
        };
        let reference = reference.read("the reference")?;
        let base = repository.start_or_absent(self.start.revision(), &[&reference])?;
        let found = self.scoring.file.find(|| FoundSettings::for_task(&base, &reference))?;
        let (options, reference) = (self.scoring.options(&found)?, Reference::new(base, &reference)?);
        let TracedAttempt { trace, attempt } = reference.trace(&trajectory, &options, None)?;
        let (mut scored, mut diffs) = (None, None);
        if let Some(attempt) = attempt {
            found.require_untouched(&attempt.change)?;
            let mut card = scorecard(&reference, &attempt, explains)?;
            if let Some((funnel, misses)) = trace.funnel.as_ref().zip(card.misses.as_mut()) {
                funnel.add_stages(misses);
            }
            diffs = self.html.is_some().then(|| reference.diffs(&attempt.score, None));
            scored = Some((attempt, card));
        }
        let reference_name = reference.change().name().to_owned();
        Ok(Traced { trace, reference_name, scored, diffs, settings_warning: found.warning })
    }

    /// A repository that nobody named is the base only if the log shows lines of it.
    fn trace_alone(&self, repository: &Repository, trajectory: &Trajectory) -> Result<Trace> {
        let base = repository.start_of(self.start.revision(), &[])?;
        let is_named = repository.is_named() || self.start.base.is_some();
        if is_named || base.is_named_by(trajectory)? {
            let trace = base.trace(trajectory, None)?;
            if is_named || trace.reading.is_some_and(|reading| reading.lines > 0) {
                return Ok(trace);
            }
        }
        Base::absent().trace(trajectory, None)
    }
}

fn scorecard(reference: &Reference, attempt: &Attempt, explains: bool) -> Result<Scorecard> {
    if explains { Scorecard::explained(reference, attempt) } else { Ok(Scorecard::of(reference, attempt)) }
}

/// Is asked before any work, as the shell may have handed an input to `--html`.
fn require_page_path(page: &Option<PathBuf>, inputs: [Option<&PathBuf>; 2]) -> Result<()> {
    let inputs: Vec<_> = inputs.into_iter().flatten().collect();
    page.as_ref().map_or(Ok(()), |page| ResultFile::Page.require_replaceable(page, &inputs))
}
