//! The commands that compare an agent's work with a reference.

use clap::Args;

use super::opening::{CacheFlag, RepoFlag};
use super::output::{Failure, note, print_result, tell_application, warn, warn_of};
use crate::api::{ScoreRequest, TraceRequest};
use crate::output::json::TracedJson;
use crate::output::report::{explanation_text, score_text, trace_text, write_score_page, write_trace_page};

/// Compare where a candidate changed code with where the reference did
///
/// Gives precision, recall and F1 over existing folders, files, classes, functions and lines. Only the touched files
/// are parsed. The reference must apply whole; a candidate is repaired where that is safe, and scored as far as it
/// applies. With no repository at hand, the patches' headers give the folder and file levels.
#[derive(Args)]
pub struct Score {
    #[command(flatten)]
    request: ScoreRequest,
    #[command(flatten)]
    repo: RepoFlag,
    #[command(flatten)]
    cache: CacheFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Score {
    pub fn run(self) -> Result<(), Failure> {
        if self.request.reference.is_piped() && self.request.candidate.is_piped() {
            return Err(Failure::Usage("only one of --reference and --candidate can be standard input"));
        }
        let scored = self.request.run(&self.repo.open(self.cache.folder()))?;
        write_score_page(&self.request, &scored)?;
        scored.settings_warning.iter().for_each(warn);
        tell_application(scored.reference.change());
        tell_application(&scored.attempt.change);
        warn_of(&scored.card.warnings);
        let text = || score_text(&scored.attempt.score) + &explanation_text(&scored.card);
        print_result(self.json, &scored.card, text)
    }
}

/// Read an agent's log: what each turn was spent on, and which lines the model saw
///
/// With --reference, also scores the log's own patch, and tells how far the agent came with each file and function of
/// the reference: unseen, named, glimpsed, read or edited. Nothing in the log is run, and none of its text is printed.
#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    request: TraceRequest,
    #[command(flatten)]
    repo: RepoFlag,
    #[command(flatten)]
    cache: CacheFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Trace {
    pub fn run(self) -> Result<(), Failure> {
        let traced = self.request.run(&self.repo.open(self.cache.folder()))?;
        write_trace_page(&self.request, &traced)?;
        traced.settings_warning.iter().for_each(warn);
        let (trace, scored, mut score) = (&traced.trace, traced.scored.as_ref(), String::new());
        if let Some((attempt, card)) = scored {
            tell_application(&attempt.change);
            warn_of(&card.warnings);
            score = format!("\n{}{}", score_text(&attempt.score), explanation_text(card));
        }
        trace.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", self.request.log.display())));
        if trace.seen.is_none() {
            note("no repository is at hand, so what the model saw is unknown; name the base with --repo and --base");
        }
        print_result(self.json, TracedJson::of(trace, scored.map(|(_, card)| card)), || trace_text(trace) + &score)
    }
}
