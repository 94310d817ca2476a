//! Which subagents a run has started, and which of them have been read.

use rustc_hash::FxHashSet;

/// What is known of a run's subagents, so that a missing one is noticed.
#[derive(Default)]
pub struct Subagents {
    /// The ids of those that the log names.
    pub named: FxHashSet<String>,
    /// The ids of those whose turns were read.
    pub read: FxHashSet<String>,
    /// One key for each call whose subagents were read. A workflow is one call with many.
    pub answered: FxHashSet<String>,
    /// The sessions of those that were read, by which their own subagents refer to them.
    pub sessions: FxHashSet<String>,
    pub links: Vec<Link>,
}

/// A file that holds more of the run, as the log names it.
pub struct Link {
    pub path: String,
    pub id: Option<String>,
    pub is_continuation: bool,
}

impl Subagents {
    pub fn add(&mut self, id: &str) {
        self.read.insert(id.to_owned());
        self.answered.insert(id.to_owned());
    }

    pub fn extend(&mut self, other: Self) {
        self.named.extend(other.named);
        self.read.extend(other.read);
        self.answered.extend(other.answered);
        self.sessions.extend(other.sessions);
        self.links.extend(other.links);
    }

    pub fn lacks_some(&self, started: usize) -> bool {
        self.answered.len() < started || !self.named.is_subset(&self.read)
    }
}
