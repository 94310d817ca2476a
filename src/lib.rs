//! Shows where a coding agent changed code, against where it should have.
//!
//! A [`Change`] is applied to a [`Base`] in memory. A [`Reference`] is analysed once, and scores any number of
//! candidates from any thread:
//!
//! ```
//! use locscope::{Base, Change, Reference, ScoreOptions, Weights};
//!
//! let base = Base::folder("fixtures/example/repo")?;
//! let reference = Reference::new(base, &Change::patch_file("fixtures/example/reference.patch")?)?;
//! let candidate = Change::patch_file("fixtures/example/agent.patch")?;
//!
//! let attempt = reference.score(&candidate, &ScoreOptions::default())?;
//! assert_eq!(attempt.score.file.missed, ["billing/invoice.go"]);
//! assert!(!reference.explain(&attempt, None)?.misses[0].folder_reached);
//!
//! let reward = reference.reward(&candidate, &ScoreOptions::default(), Weights::NONE.function(1.0));
//! assert_eq!(reward.value, 2.0 / 3.0);
//! # Ok::<(), locscope::Error>(())
//! ```
//!
//! An [`AppliedChange`] tells its [`Footprint`], its [`Guide`] and its [`Omissions`]:
//!
//! ```
//! use locscope::{Base, Change, GuideOptions};
//!
//! let patch = Change::patch_file("fixtures/example/reference.patch")?;
//! let change = Base::folder("fixtures/example/repo")?.apply(&patch)?;
//! assert_eq!(change.footprint().functions[0].id, "billing/invoice.go::Line.Amount");
//! assert!(change.guide(&GuideOptions::default())?.markdown().contains("func (l Line) IsBulk() bool"));
//! assert!(change.omissions(None)?.findings.is_empty());
//! # Ok::<(), locscope::Error>(())
//! ```
//!
//! An [`Index`] holds a whole repository's definitions and graph, and [`Base::locate`] ranks places with no reference.
//! A [`Repository`] stays open for many questions, and keeps up with edits.
//!
//! Results are `#[non_exhaustive]` and options are builders, so later releases can add to both. Scoring uses the
//! current rayon pool if it is called on one, and else starts no thread.

mod analysis;
mod api;
mod base;
mod cli;
mod evaluation;
mod index;
mod output;
#[cfg(feature = "python")]
mod python;
mod syntax;
mod tree;

pub use analysis::explain::{Explanation, PathEdge, Reason, Relation};
pub use analysis::footprint::{Edit, Footprint, TouchedDefinition, TouchedFile, TouchedLine};
pub use analysis::guide::{Affected, Api, Guide, GuideLevel, GuideOptions};
pub use analysis::locate::{Confidence, Evidence, EvidenceKind, LocateMethod, LocateOptions, SuggestionKind};
pub use analysis::locate::{Likely, Located, RankedFile, RankedFunction};
pub use analysis::omissions::{Omission, OmissionKind, Omissions, Suggestion};
pub use analysis::score::{Additions, Adherence, Deviation, LeftOut, LeftOutReason, Level, Score, ScoreOptions};
pub use analysis::stage::Stage;
pub use analysis::trace::{Cost, FailureMode, FailurePhase, Inspected, Mode, Overlap, Validation};
pub use analysis::trace::{Funnel, PatchSource, Phase, PhaseCost, Reached, Reading, SeenFile};
pub use analysis::trace::{Tokens, Trace, TracedAttempt, Trajectory, Turn};
pub use api::{AppliedChange, Attempt, Base, Change, Reference, Reward, Weights};
pub use api::{Edge, Index, IndexOptions, Repository, Step, Symbol, UnknownCall};
#[doc(hidden)]
pub use base::Work;
pub use base::{DefinitionKind, Visibility};
pub use base::{Diagnostic, Error, ErrorKind, Id, Problem, Result, Role};
#[doc(hidden)]
pub use cli::run_command_line;
#[doc(hidden)]
pub use evaluation::bench::stages::STAGES;
pub use index::build::{IndexSummary, LanguageSummary, StageSeconds};
pub use index::graph::{Certainty, EdgeKind};
pub use index::resolve::ReferenceCounts;
pub use tree::change::{Status, Unplaced};
pub use tree::patch::{Obstacle, Repair};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
