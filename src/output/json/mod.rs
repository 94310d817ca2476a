//! The JSON that outside programs read. Its fields are promised, so it has types of its own, and only this layer
//! knows them. They hold no logic: each is made from an inner type, which stays free to change.

mod attempt;
mod bench;
mod change;
mod codec;
mod dataset;
mod diagnostic;
mod document;
mod graph;
mod index;
mod locate;
mod mirror;
mod omissions;
mod provenance;
mod score;
mod stats;
mod summary;
mod trace;

pub use attempt::AttemptRowJson;
pub use bench::BenchJson;
pub use change::{GuideJson, OracleJson};
pub use codec::JsonCodec;
pub use dataset::{GoldJson, GuidedJson};
pub use diagnostic::NO_REPOSITORY;
pub use document::Document;
pub use graph::{DependencyJson, EdgeJson, JsonRow, StepJson, SymbolJson, UnknownCallJson};
pub use index::{CacheJson, IndexJson};
pub use locate::{LocatedJson, LocatedRowJson};
pub use mirror::FromInner;
pub use omissions::OmissionsJson;
pub use score::ScoreJson;
pub use stats::StatsJson;
pub use summary::{FiguresJson, RankedSummaryJson, SummaryJson, TraceSummaryJson};
pub use trace::TracedJson;
