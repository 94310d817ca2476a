//! The JSON documents whose shape differs from that of any inner type. All other results are serialized as they are.

mod change;
mod dataset;

use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::task::Scorecard;
use crate::analysis::trace::{PatchSource, Trace};
use crate::api::{Diagnostic, Index, IndexSummary};
pub use crate::evaluation::model::Document;
pub use change::{GuideJson, OracleJson};
pub use dataset::GoldJson;

/// What `index` prints.
#[derive(Serialize, JsonSchema)]
pub struct IndexJson<'a> {
    #[serde(flatten)]
    summary: &'a IndexSummary,
    warnings: &'a [Diagnostic],
}

impl<'a> IndexJson<'a> {
    pub fn of(index: &'a Index) -> Self {
        Self { summary: index.summary(), warnings: index.warnings() }
    }
}

/// What `trace` prints.
#[derive(Serialize, JsonSchema)]
pub struct TracedJson<'a> {
    #[serde(flatten)]
    trace: &'a Trace,
    /// Of the log's own patch. Null without a reference. Where the patch is not known, its status is `error` and its
    /// figures are null.
    score: Option<Scorecard>,
}

impl<'a> TracedJson<'a> {
    pub fn of(trace: &'a Trace, score: Option<&Scorecard>) -> Self {
        let unknown = (trace.patch == Some(PatchSource::Unknown)).then(Scorecard::of_error);
        Self { trace, score: score.cloned().or(unknown) }
    }
}
