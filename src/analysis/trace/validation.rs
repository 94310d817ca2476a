//! How a run of tests, a build, a linter or a script ended, by its exit status and its output.

use super::result::Validation;
use super::session::Event;
use super::shown::without_colours;
use super::tools::stated_success;
use super::trajectory::{Action, Outcome};
use super::vocabulary::VOCABULARY;

/// What a line's exit status says of the last validation in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It is the validation's own.
    #[default]
    Own,
    /// Other commands follow after `&&`, so a failure may be theirs.
    Shared,
    /// It is another command's, as after a pipe or a `;`.
    Hidden,
}

/// `marks_exits` says that the log marks every command whose status is not 0. `runs` counts the call's validations.
pub fn outcome(event: &Event<'_>, marks_exits: bool, runs: usize) -> Validation {
    let rules = &VOCABULARY.validations;
    let output = without_colours(&event.call.result);
    let last = |pattern: &regex::bytes::Regex| pattern.find_iter(output.as_bytes()).last().map(|found| found.end());
    let (failed, passed) = (last(&rules.failed), last(&rules.passed));
    if event.call.outcome == Outcome::Unanswered || rules.unfinished.is_match(output.as_bytes()) {
        return if failed.is_some() { Validation::Failed } else { Validation::Unknown };
    }
    let succeeded = if event.status == Status::Hidden { None } else { succeeded(event, marks_exits) };
    match succeeded {
        Some(false) if event.status == Status::Own || passed.is_none() => Validation::Failed,
        // The tests of a test runner print failures of their own before the summary.
        Some(true) if runs == 1 && passed > failed => Validation::Passed,
        _ if failed.is_some() => Validation::Failed,
        Some(true) => Validation::Passed,
        _ if last(&rules.errors) > passed => Validation::Failed,
        _ if passed.is_some() => Validation::Passed,
        _ => Validation::Unknown,
    }
}

/// Whether the exit status was 0, if the log tells.
fn succeeded(event: &Event<'_>, marks_exits: bool) -> Option<bool> {
    let call = event.call;
    if call.outcome == Outcome::Failed {
        return Some(false);
    }
    let closing = || {
        let found = VOCABULARY.validations.closing_status.captures_iter(call.result.as_bytes()).last()?;
        Some(&found["status"] == b"0")
    };
    // A notebook's cell has no status, and the tool that waits for a command has its own.
    let is_marked = marks_exits && matches!(call.action, Action::Shell(_));
    stated_success(&call.result).or_else(closing).or(is_marked.then_some(true))
}
