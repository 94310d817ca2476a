use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a file, or a definition inside it, is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    Source,
    Test,
    Docs,
    Generated,
    Vendored,
    Config,
}

impl Role {
    pub const ALL: &[Self] = &[Self::Source, Self::Test, Self::Docs, Self::Generated, Self::Vendored, Self::Config];
    /// What a score counts by default. Harnesses edit the configuration, and tools write what is generated.
    pub const SCORED: &[Self] = &[Self::Source];
    /// What guides and rankings take in by default: all but tests and docs.
    pub const COUNTED: &[Self] = &[Self::Source, Self::Generated, Self::Vendored, Self::Config];

    /// As spelled in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Test => "test",
            Self::Docs => "docs",
            Self::Generated => "generated",
            Self::Vendored => "vendored",
            Self::Config => "config",
        }
    }
}
