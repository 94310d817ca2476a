use std::path::PathBuf;

use clap::Args;

use super::changes::{BaseArguments, CacheArgument, read_change, require_page_path, tell_application, write_page};
use super::output::{Failure, note, print_json, print_styled, warn, warn_of};
use super::settings::Settings;
use crate::api::{FoundSettings, TraceRequest, Traced};
use crate::output::json::{Document, TracedJson};
use crate::output::report::{explanation_text, score_page, score_text, trace_text};

/// Read an agent's log: what each turn was spent on, and which lines the model saw
///
/// With --reference, also scores the log's own patch, and tells how far the agent came with each file and function of
/// the reference: unseen, named, glimpsed, read or edited. Nothing in the log is run, and none of its text is printed.
#[derive(Args)]
pub struct Trace {
    /// A log of Harbor (ATIF), mini-swe-agent, SWE-agent, OpenHands, Claude Code, Codex, OpenCode or Gemini CLI, or a
    /// list of messages. It may be gzipped
    log: PathBuf,

    /// The task whose log to read, in a file that has several
    #[arg(long, value_name = "ID")]
    id: Option<String>,

    /// The change that solved the task: a patch file, `-` for standard input, or a git range BASE..HEAD
    #[arg(long, value_name = "CHANGE")]
    reference: Option<PathBuf>,

    #[command(flatten)]
    base: BaseArguments,

    #[command(flatten)]
    settings: Settings,

    /// Say how each miss lies from the agent's edits. This indexes the repository
    #[arg(long, requires = "reference")]
    explain: bool,

    /// Also write the score and the timeline as a page that works offline
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "report.html", requires = "reference")]
    html: Option<PathBuf>,

    #[command(flatten)]
    cache: CacheArgument,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Trace {
    pub fn run(self) -> Result<(), Failure> {
        require_page_path(self.html.as_ref(), &Vec::from_iter(self.reference.iter().chain([&self.log])))?;
        let (reference, cache) = (self.reference.as_deref().map(read_change).transpose()?, self.cache.folder());
        let found = self.settings.find(|| match &reference {
            Some(reference) => FoundSettings::for_task(&self.base.open(&[reference])?, reference),
            None => Ok(FoundSettings::default()),
        })?;
        let request = TraceRequest {
            log: &self.log,
            task: self.id.as_deref(),
            repository: self.base.repo.as_deref(),
            revision: self.base.base.as_deref(),
            reference: reference.as_ref(),
            options: &self.settings.resolve(&found)?.options()?,
            explain: self.explain || self.html.is_some(),
            cache: cache.as_deref(),
        };
        let Traced { trace, scored, diffs } = request.run()?;
        let card = scored.as_ref().map(|(_, card)| card);
        if let Some((attempt, card)) = &scored {
            found.require_untouched(&attempt.change)?;
            tell_application(&attempt.change);
            warn_of(&card.warnings);
        }
        if let Some((path, reference)) = self.html.as_ref().zip(self.reference.as_ref()) {
            let names = [reference, &self.log].map(|path| path.to_string_lossy());
            write_page(path, &score_page(&names[0], &names[1], card, diffs, Some(&trace)))?;
        }
        trace.warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", self.log.display())));
        if trace.seen.is_none() {
            note("no repository is at hand, so what the model saw is unknown; name the base with --repo and --base");
        }
        if self.json {
            return print_json(&Document::from(TracedJson::of(&trace, card)));
        }
        let score =
            scored.map(|(attempt, card)| format!("\n{}{}", score_text(&attempt.score), explanation_text(&card)));
        print_styled(&(trace_text(&trace) + &score.unwrap_or_default()))
    }
}
