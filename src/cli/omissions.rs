//! The command that tells a change what it forgot.

use clap::Args;

use super::opening::{CacheFlag, RepoFlag};
use super::output::{Failure, note, print_result, tell_application, warn};
use crate::api::{AppliedChange, Diagnostic, Error, OmissionsRequest};
use crate::output::report::omissions_text;

/// An agent reads standard error too, so further warnings are only counted.
const WARNINGS_SHOWN: usize = 3;

/// Tell what a change forgot, with no reference
///
/// A finding is sure: the change breaks the code there, as with a use of a name that it removed or never defined, or a
/// call that does not fit. A suggestion is a place that probably needs an edit too, such as a table that lists the
/// siblings of something new.
///
/// Without CHANGE, or with a patch that the working tree already holds, all the work since the branch began is checked,
/// committed or not. The text is cut to about 40 lines, and --json lists everything.
#[derive(Args)]
pub struct Omissions {
    #[command(flatten)]
    request: OmissionsRequest,
    #[command(flatten)]
    repo: RepoFlag,
    #[command(flatten)]
    cache: CacheFlag,
    /// End with status 1 if there is a finding, or no change to check. Suggestions never fail
    #[arg(long)]
    check: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Omissions {
    pub fn run(self) -> Result<(), Failure> {
        let (change, omissions) = self.request.run(&self.repo.open(self.cache.folder()))?;
        if self.check && omissions.changed_files == 0 {
            let advice = if change.is_work {
                "Name the commit before the work with --base, such as `--base HEAD~1`."
            } else {
                "Check the range, or the command that wrote the patch; or give no change, to check the working tree."
            };
            return Err(Error::change(change.name(), "no file is changed, so nothing was checked", advice).into());
        }
        if change.is_work {
            note(format_args!("compared {}", change.name()));
        } else {
            tell_application(&change);
        }
        warn_briefly(&omissions.warnings, &change);
        print_result(self.json, &omissions, || omissions_text(&omissions, &change))?;
        if self.check && !omissions.findings.is_empty() {
            let advice = "Mend the places that are listed.";
            return Err(Error::change("the change", "leaves code out of step", advice).into());
        }
        Ok(())
    }
}

/// Those of the changed files come first.
fn warn_briefly(warnings: &[Diagnostic], change: &AppliedChange) {
    let mut sorted: Vec<_> = warnings.iter().collect();
    sorted.sort_by_key(|warning| !change.touches(&warning.path));
    for warning in sorted.iter().take(WARNINGS_SHOWN) {
        warn(format_args!("{}: {}", warning.path, warning.message));
    }
    if warnings.len() > WARNINGS_SHOWN {
        warn(format_args!("and {} more; --json lists all", warnings.len() - WARNINGS_SHOWN));
    }
}
