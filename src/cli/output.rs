//! Results to standard output, and warnings to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::opening::progress_bar;
use crate::api::{AppliedChange, Diagnostic, Error, Listener, Repair, Setting, Status, printable};
use crate::output::json::Document;

/// More warnings of one kind than this are counted and not shown.
const WARNINGS_OF_A_KIND: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}{advice}", advice = flag_advice(.0))]
    Job(#[from] Error),
    #[error("{0}")]
    Usage(&'static str),
    #[error("standard output: {0}. Check the place that it is sent to.")]
    Output(#[from] io::Error),
}

/// The parser cannot tell these mistakes where `--tasks` is one of several ways to ask.
pub fn require_dataset_flags(has_tasks: bool, choice: &crate::api::TaskChoice) -> Result<(), Failure> {
    if has_tasks && choice.repos.is_none() {
        Err(Failure::Usage("--tasks needs --repos, the place of the clones"))
    } else if !has_tasks && choice.is_narrowing() {
        Err(Failure::Usage("--only-id, --only-repo and --only-language need --tasks"))
    } else {
        Ok(())
    }
}

/// The library's errors name no flags, so this sentence follows them.
fn flag_advice(error: &Error) -> &'static str {
    match error.setting() {
        Some(Setting::Base) => " Name the base with --repo and --base.",
        Some(Setting::Clones) => " Name the folder with --repos, and a URL to clone from with --clone-from.",
        Some(Setting::Output) => " Name it with --out.",
        Some(Setting::Tasks) => " Name it with --tasks.",
        Some(Setting::TaskSelection) => " For that, use `--on all`.",
        Some(Setting::Verdicts) => " Give that to --resolved.",
        None => "",
    }
}

/// Lends out buffered standard output, for text that holds no colours.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Colours are dropped unless a terminal wants them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    Ok(anstream::stdout().lock().write_all(text.as_bytes())?)
}

pub fn print_json(document: &impl Serialize) -> Result<(), Failure> {
    print_with(|out| {
        serde_json::to_writer_pretty(&mut *out, document)?;
        writeln!(out)
    })
}

/// Prints a result as a document of JSON, or else as text.
pub fn print_result(json: bool, body: impl Serialize, text: impl FnOnce() -> String) -> Result<(), Failure> {
    if json { print_json(&Document::from(body)) } else { print_styled(&text()) }
}

pub fn print_row(row: &impl Serialize) -> Result<(), Failure> {
    print_with(|out| {
        serde_json::to_writer(&mut *out, row)?;
        writeln!(out)
    })
}

/// Shows the progress and the warnings of work on a dataset.
pub fn with_listener<T>(work: impl FnOnce(Listener<'_>) -> T) -> T {
    let bar = progress_bar("{wide_bar} {pos}/{len} tasks, {eta} left");
    let progress = |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        Ok(())
    };
    work(Listener { progress: &progress, warn: &warn_all })
}

/// Warns of anything but a change that applied as written.
pub fn tell_application(change: &AppliedChange) {
    const UNPLACED_SHOWN: usize = 10;
    let name = change.name();
    let repairs: Vec<_> = change.repairs().iter().map(Repair::to_string).collect();
    if !repairs.is_empty() {
        warn(format_args!("{name}: repaired: {}", repairs.join(", ")));
    }
    match change.status() {
        Status::Empty => warn(format_args!("{name}: changes nothing")),
        Status::Unreadable => warn(format_args!("{name}: holds no unified diff")),
        Status::Partial => {
            change.unplaced().iter().take(UNPLACED_SHOWN).for_each(|part| warn(format_args!("{name}: {part}")));
            let count = change.unplaced().len();
            warn(format_args!("{name}: applies in part; what found no place ({count}) counts only for its file"));
        }
        _ => {}
    }
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Long lists are cut; the command's JSON holds them whole.
pub fn warn_all(messages: &[String]) {
    const MOST_SHOWN: usize = 30;
    messages.iter().take(MOST_SHOWN).for_each(warn);
    if messages.len() > MOST_SHOWN {
        warn(format_args!("and {} more", messages.len() - MOST_SHOWN));
    }
}

pub fn warn_of(diagnostics: &[Diagnostic]) {
    let mut sorted: Vec<_> = diagnostics.iter().collect();
    sorted.sort_by_key(|diagnostic| diagnostic.problem);
    for kind in sorted.chunk_by(|a, b| a.problem == b.problem) {
        for diagnostic in kind.iter().take(WARNINGS_OF_A_KIND) {
            warn(format_args!("{}: {}", diagnostic.path, diagnostic.message));
        }
        if kind.len() > WARNINGS_OF_A_KIND {
            warn(format_args!("and {} more of that kind", kind.len() - WARNINGS_OF_A_KIND));
        }
    }
}

pub fn fail(failure: &Failure) {
    let Failure::Job(error) = failure else { return tell("error", AnsiColor::Red, failure) };
    let (message, choices) = error.split();
    tell("error", AnsiColor::Red, Failure::Job(message));
    choices.iter().for_each(|choice| _ = writeln!(anstream::stderr(), "  {}", printable(choice)));
}

/// Tells something about a result that is no part of it.
pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&message.to_string()));
}
