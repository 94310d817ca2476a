//! An agent's run in one form, whichever harness logged it.

use bitcode::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An agent's log: the model's responses, their tool calls, and the results as the model received them.
#[derive(Clone, Default, Encode, Decode)]
pub struct Trajectory {
    pub(crate) format: String,
    /// The id of its task, if the log has one.
    pub(crate) task: Option<String>,
    /// What the model was told before its first response.
    pub(crate) statement: String,
    pub(crate) responses: Vec<Response>,
    /// For each prompt of the user to the main agent, the number of responses that came before it.
    pub(crate) prompts: Vec<usize>,
    pub(crate) tokens: Tokens,
    /// Of the whole log, with the requests that are no turns.
    pub(crate) cost_usd: Option<f64>,
    pub(crate) seconds: Option<f64>,
    /// The patch that the harness took from the run.
    pub(crate) submission: Option<String>,
    /// The working folder at the start.
    pub(crate) folder: Option<String>,
    /// Each command runs in a new shell, so a `cd` ends with it.
    pub(crate) forgets_folder: bool,
    /// Every command that failed is marked. Otherwise only a result that states an exit code proves success.
    pub(crate) marks_failures: bool,
    /// A command whose exit status is not 0 is marked, though one that was stopped may not be.
    pub(crate) marks_exits: bool,
    /// If the working folder is on Windows, the commands are PowerShell.
    pub(crate) uses_powershell: bool,
    /// Some calls are missing from the middle of the log, so its edits are not all known.
    pub(crate) has_holes: bool,
    /// They hold none of the log's text.
    pub(crate) warnings: Vec<String>,
}

impl Trajectory {
    /// The cost of the first `turns` responses. The log's own total is of no use for an attempt that ends earlier.
    pub(crate) fn cost_of(&self, turns: usize) -> Option<f64> {
        if turns == self.responses.len() {
            return self.cost_usd;
        }
        self.responses[..turns].iter().map(|response| response.cost_usd).sum()
    }

    /// The time of the first `turns` responses and their calls.
    pub(crate) fn seconds_of(&self, turns: usize) -> Option<f64> {
        if turns == self.responses.len() {
            return self.seconds;
        }
        self.responses[..turns].iter().map(|response| response.seconds).sum()
    }
}

/// A log can hold secrets, so this shows none of its text.
impl std::fmt::Debug for Trajectory {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Trajectory({}, {} turns)", self.format, self.responses.len())
    }
}

/// Counts of tokens. One that the log does not give is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tokens {
    /// The whole prompt, cache reads included.
    pub input: Option<u64>,
    /// The cache reads.
    pub cached_input: Option<u64>,
    /// With reasoning.
    pub output: Option<u64>,
}

impl Tokens {
    /// A sum is `None` if one of its parts is.
    pub(crate) fn total(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let sum = |of: fn(Self) -> Option<u64>| sum_known(parts.clone().map(of));
        Self { input: sum(|it| it.input), cached_input: sum(|it| it.cached_input), output: sum(|it| it.output) }
    }

    pub fn uncached_input(self) -> Option<u64> {
        Some(self.input?.saturating_sub(self.cached_input?))
    }
}

/// `None` if any count is.
pub fn sum_known(mut counts: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    counts.try_fold(0u64, |sum, count| Some(sum.saturating_add(count?)))
}

/// One response of the model, which is one turn.
#[derive(Clone, Default, Encode, Decode)]
pub struct Response {
    pub calls: Vec<Call>,
    pub tokens: Tokens,
    pub cost_usd: Option<f64>,
    /// With the time of its calls.
    pub seconds: Option<f64>,
    /// `None` if it has no text.
    pub claim: Option<Claim>,
    /// It is a subagent's, so without a call it is that agent's last message.
    pub is_report: bool,
}

impl Response {
    pub fn only_thinks(&self) -> bool {
        self.calls.iter().all(|call| call.action == Action::Think)
    }
}

/// What the text of a response says of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub enum Claim {
    Nothing,
    /// The task is done.
    Success,
    /// Tests or other validations pass.
    Passed,
}

#[derive(Clone, Encode, Decode)]
pub struct Call {
    pub action: Action,
    /// The working folder, where the log gives it for this call.
    pub folder: Option<String>,
    pub result: String,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Outcome {
    Done,
    Failed,
    /// The harness did not run it.
    Rejected,
    /// The log has no result for it.
    Unanswered,
}

/// What a call asks for, whatever its tool is called.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Action {
    Shell(String),
    /// Code for an interpreter, as in a notebook.
    Script(String),
    /// Waits for more output from the last command.
    Continue,
    /// Lists or searches these paths, or the working folder if there are none.
    Look(Vec<String>),
    /// Shows these files, or one that the call does not name.
    Read(Vec<String>),
    Edit(Vec<FileEdit>),
    /// Starts a subagent.
    Delegate,
    Submit,
    /// Keeps a list of things to do.
    Plan,
    /// Only holds a thought or a message.
    Think,
    /// It is known to change no file, as a web search is.
    Other,
    /// It is not understood, so it may change any file.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct FileEdit {
    pub path: String,
    pub operation: Operation,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Operation {
    Write(String),
    Append(String),
    Replace {
        old: String,
        new: String,
        everywhere: bool,
    },
    /// Each old text stands once in the file as it was, and all are replaced together.
    ReplaceEach(Vec<(String, String)>),
    /// Puts text in the place of `count` lines, after the first `after`.
    Splice {
        after: usize,
        count: usize,
        text: String,
    },
    /// The part of an `apply_patch` envelope for one file.
    Chunks(String),
    Sed {
        script: String,
        is_extended: bool,
    },
    CopyFrom(String),
    Delete,
    /// The shell's `rm`. A pattern has `*` or `?` in its last part.
    Remove {
        is_recursive: bool,
        is_pattern: bool,
    },
    /// Takes back the last edit.
    Undo,
    /// Makes it as it is in the base.
    Restore,
    /// It changes in a way that cannot be replayed.
    Unknown,
}

impl Operation {
    pub fn deletes(&self) -> bool {
        matches!(self, Self::Delete | Self::Remove { .. })
    }
}

impl FileEdit {
    pub fn new(path: impl Into<String>, operation: Operation) -> Self {
        Self { path: path.into(), operation }
    }
}
