//! The command that prints a reward.

use clap::Args;

use super::opening::RepoFlag;
use super::output::{Failure, print_with, warn};
use crate::api::{RewardRequest, Status};

/// Print a candidate's reward, a number from 0 to 1
///
/// It is the weighted mean of the levels' F1, by stricter rules than those of `score`. A candidate that does not apply
/// whole earns 0. Comments earn nothing, and broken syntax and deleted tests count as extra. A fault of the task, such
/// as a reference that does not apply, is an error and prints no number.
#[derive(Args)]
pub struct Reward {
    #[command(flatten)]
    request: RewardRequest,
    #[command(flatten)]
    repo: RepoFlag,
}

impl Reward {
    pub fn run(self) -> Result<(), Failure> {
        let changes = self.request.reference.iter().chain([&self.request.candidate]);
        if changes.filter(|change| change.is_piped()).count() > 1 {
            return Err(Failure::Usage("only one --reference or --candidate can be standard input"));
        }
        let rewarded = self.request.run(&self.repo.open(None))?;
        rewarded.settings_warning.iter().for_each(warn);
        let status = rewarded.candidate.status();
        if status != Status::Ok {
            let cause = rewarded.candidate.unplaced().first().map(|part| format!(": {part}")).unwrap_or_default();
            warn(format_args!("the candidate has the status `{}`{cause}", status.name()));
        }
        print_with(|out| writeln!(out, "{}", rewarded.value))
    }
}
