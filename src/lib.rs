//! Shows where a coding agent changed code, against where it should have.

mod api;
mod batch;
mod bench;
mod change;
mod cli;
mod dataset;
mod explain;
mod extract;
mod footprint;
mod graph;
mod guide;
mod index;
mod language;
mod model;
mod omissions;
mod patch;
mod report;
mod resolve;
mod score;
mod source;
mod store;
mod wire;

pub use api::{AppliedChange, Attempt, Base, Change, Reference};
pub use api::{Edge, Id, Index, IndexOptions, Symbol};
#[doc(hidden)]
pub use bench::stages::STAGES;
pub use change::{Status, Unplaced};
#[doc(hidden)]
pub use cli::run_command_line;
pub use explain::{Explanation, Reason, Relation};
pub use footprint::{Edit, Footprint, TouchedDefinition, TouchedFile, TouchedLine};
pub use graph::{Certainty, EdgeKind};
pub use guide::{Adherence, Affected, Api, Deviation, Guide, GuideLevel, GuideOptions};
pub use index::{IndexSummary, LanguageSummary, StageSeconds};
pub use model::{DefinitionKind, Visibility};
pub use model::{Diagnostic, Error, Problem, Result, Role};
pub use omissions::{Omission, OmissionKind, Omissions};
pub use patch::{Obstacle, Repair};
pub use resolve::ReferenceCounts;
pub use score::{Additions, LeftOut, LeftOutReason, Level, Score, ScoreOptions};
