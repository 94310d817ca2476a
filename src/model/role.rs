use serde::{Deserialize, Serialize};

/// What a file, or a definition inside it, is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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
