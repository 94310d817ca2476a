//! Ranks the places that a task must edit, from its text or from the edits so far, with no reference and no model.
//!
//! A *signal* gives each file or function a value of about 0 to 1, and a ranking is a weighted sum of signals. Files are
//! ranked in two rounds. The first uses what is known of every file. The second adds what the best files' functions
//! hold, and what lies near those files in the graph and the history.
//!
//! `corpus`, `functions`, `history`, `blame` and `links` hold what is known of the base. `from_text` and `from_edits` turn that
//! into signals, and `locator` weighs them. `likely` says which of the best places are more likely to be edited than not.
//! `forgotten` hands the same signals to `omissions`.

mod blame;
mod bm25;
mod corpus;
mod forgotten;
mod from_edits;
mod from_text;
mod functions;
mod history;
mod likely;
mod links;
mod listing;
mod locator;
mod options;
mod question;
mod result;
mod signal;
mod terms;
mod weights;

pub use forgotten::{Candidate, candidates, line_near};
pub use from_edits::{Lead, SuggestionKind};
pub use from_text::without_preamble;
pub use locator::locate;
pub use options::{LocateMethod, LocateOptions};
pub use result::{Confidence, Evidence, EvidenceKind, Likely, Located, RankedFile, RankedFunction};
pub use terms::{Term, each_term};
