//! Collects the oddities in a run's files while they are read.

use serde_json::Value;

use super::records::{Fields, field, truth};

/// What was met while a run was read. Each kind is reported once, with a count and an example.
#[derive(Clone, Default)]
pub struct Doubts {
    /// The ids that name no task.
    pub unknown_ids: Vec<String>,
    /// The verdicts that are neither a yes nor a no, each with its place.
    pub odd_verdicts: Vec<String>,
    /// The trials whose harness says that their reward is void.
    pub ungraded: Vec<String>,
    /// The counts of tests that cannot be, each with its place.
    pub odd_counts: Vec<String>,
    /// The tasks of trials that have a verdict, and lack counts of tests that others have.
    pub uncounted: Vec<String>,
}

impl Doubts {
    /// The verdict in the first of the fields `names` that is filled in.
    pub fn verdict(&mut self, place: &str, fields: &Fields, names: &[&str]) -> Option<bool> {
        self.truth(place, names.iter().filter_map(|name| field(fields, name)).find(|value| !is_blank(value))?)
    }

    pub fn truth(&mut self, place: &str, value: &Value) -> Option<bool> {
        let verdict = truth(value);
        if verdict.is_none() && !is_blank(value) {
            self.odd_verdicts.push(format!("{:.40} in {place}", value.to_string()));
        }
        verdict
    }

    pub fn extend(&mut self, other: Self) {
        self.unknown_ids.extend(other.unknown_ids);
        self.odd_verdicts.extend(other.odd_verdicts);
        self.ungraded.extend(other.ungraded);
        self.odd_counts.extend(other.odd_counts);
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}
