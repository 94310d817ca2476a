use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::likely::Features;
use crate::base::Diagnostic;

/// The existing files and functions that a task most likely has to edit, the likeliest first.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Located {
    pub files: Vec<RankedFile>,
    pub functions: Vec<RankedFunction>,
    /// `None` where no chances are calibrated: with edits so far, for plain BM25, and for roles that lack `source` or
    /// hold `test` or `docs`.
    pub likely: Option<Likely>,
    /// How sure the first file is. `None` for plain BM25, whose scores are no chances, and if nothing is ranked.
    pub confidence: Option<Confidence>,
    /// About the question as a whole, such as a text that was cut or a base without history.
    pub notes: Vec<String>,
    /// Of the code that could not be looked at.
    pub warnings: Vec<Diagnostic>,
}

/// The places that are more likely to be edited than not, in the order of the ranking, however many of that are listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Likely {
    /// Paths. There may be none.
    pub files: Vec<String>,
    /// Ids of functions in those files.
    pub functions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RankedFile {
    pub path: String,
    /// Its share of the belief. The scores of all of the base's files add up to 1.
    pub score: f64,
    /// The strongest first.
    pub evidence: Vec<Evidence>,
    /// Only for the script that fits the weights, and no part of the promised JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) signals: Option<BTreeMap<&'static str, f64>>,
    /// Likewise, for the script that fits the chances.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) features: Option<Features>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RankedFunction {
    pub id: String,
    pub path: String,
    /// The line of its name.
    pub line: u32,
    /// As written, on one line, and cut if it is long.
    pub signature: String,
    /// Its share of the belief, among the functions of the best files.
    pub score: f64,
    /// The strongest first.
    pub evidence: Vec<Evidence>,
    /// As for a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) signals: Option<BTreeMap<&'static str, f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) features: Option<Features>,
}

/// One reason why a place is ranked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    pub kind: EvidenceKind,
    /// For a person to read, such as "holds discount, invoice".
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EvidenceKind {
    /// It holds words of the text, or of the changed lines.
    Words,
    /// The text names its path or its module, or its name is like that of a changed file.
    Path,
    /// A stack frame or a link in the text points into it.
    Frame,
    /// It defines a name that the text mentions, or that the change touches elsewhere.
    Name,
    /// It shares a run of words with the text, or with the changed lines.
    Phrase,
    /// Earlier commits changed it with a likely file, or had a similar message.
    History,
    /// It is a neighbour in the graph of a likely or a changed place.
    Graph,
    /// It changed together with a test that is like the text.
    Test,
    /// It lies in the folder of a likely or a changed file.
    Folder,
    /// The change looks unfinished there, as when it lists the siblings of something new and lacks that.
    Unfinished,
}

/// How far the first file leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Confidence {
    /// Its score is below 0.3.
    Low,
    Medium,
    /// Its score is 0.6 or more.
    High,
}

impl Confidence {
    pub(super) fn of(score: f64) -> Self {
        match score {
            0.6.. => Self::High,
            0.3.. => Self::Medium,
            _ => Self::Low,
        }
    }

    /// As spelled in JSON.
    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }
}
