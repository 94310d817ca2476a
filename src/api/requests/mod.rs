//! One request for each operation. The command fills it from its arguments, and Python from its keywords.
//!
//! A field's comment is the help of its flag, and its name is the keyword. So a new option is written once.

mod changes;
mod datasets;
mod graph;
mod guide;
mod locate;
mod reward;
mod score;

pub use changes::{OmissionsRequest, OracleRequest};
pub use datasets::{EvalRequest, Listener, StatsRequest};
pub use graph::{GraphRequest, Rows};
pub use guide::GuideRequest;
pub use locate::LocateRequest;
pub use reward::RewardRequest;
pub use score::{ScoreRequest, Scored, TraceRequest, Traced};

use super::{AppliedChange, Base, ChangeArgument, Repository, Result};

#[derive(Default, clap::Args, serde::Deserialize)]
struct Start {
    /// The revision that patches start from. It need not be checked out [default: the start of a range, else the
    /// folder's files as they stand]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
}

impl Start {
    fn revision(&self) -> Option<&str> {
        self.base.as_deref()
    }

    /// The base of uncommitted work.
    fn committed(&self, repository: &Repository) -> Result<Base> {
        repository.revision(self.revision().unwrap_or("HEAD"))
    }

    /// For an operation that can tell something from a patch's headers alone.
    fn apply(&self, repository: &Repository, change: Option<&ChangeArgument>) -> Result<AppliedChange> {
        let change = change.unwrap_or(&ChangeArgument::Content(Vec::new())).read("the change")?;
        repository.start_or_absent(self.revision(), &[&change])?.apply(&change)
    }
}
