//! What an agent's log shows: the phase of each turn, the lines that the model saw, and the patch that it made.
//!
//! A [`Trajectory`] is a log in one form. `session` turns its calls into effects. `shell` splits a command line, `line`
//! tells which commands ran, `changes` and `harmless` hold those that are understood, and `programs` and `scripts` guess
//! what the others are for. `workspace` finds the repository among the paths. `phase`, `acts`, `sight` and `replay` each
//! read the effects. `funnel` and `inspected` set the sight against a reference, and `modes` tells why an attempt failed.
//! Nothing in a log is ever run.

mod acts;
mod agreement;
mod changes;
mod claims;
mod effect;
mod envelope;
mod files;
mod followed;
mod funnel;
mod harmless;
mod inspected;
mod line;
mod mentions;
mod modes;
mod phase;
mod placement;
mod places;
mod programs;
mod purpose;
mod reads;
mod replay;
mod result;
mod scripts;
mod sed;
mod session;
mod shell;
mod shown;
mod sight;
mod tools;
mod tracer;
mod trajectory;
mod validation;
mod vocabulary;
mod workspace;

pub use modes::{FailureMode, FailurePhase, Mode};
pub use phase::Phase;
pub use result::{
    Cost, Funnel, Inspected, Overlap, PatchSource, PhaseCost, Reached, Reading, SeenFile, Trace, Turn, Validation,
};
pub use session::submits;
pub use tools::{COMMAND_LINE, Reply, is_message};
pub use tracer::{TracedAttempt, Tracer, UNREAD_FILES};
pub use trajectory::{Action, Call, Claim, Outcome, Response, Tokens, Trajectory, sum_known};
