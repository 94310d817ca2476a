//! How many of its tests an attempt passed, as each verifier spells it.

use serde_json::Value;

use super::amounts::count;
use super::doubts::Doubts;
use super::records::{Fields, field, truth};
use crate::evaluation::model::{Passed, TestCounts, Tests};

/// How many tests of each kind a task lists.
pub type Totals = Tests<Option<u64>>;

/// A report is false in one of these if its patch was not tested.
const APPLIED_FIELDS: [&str; 4] = ["patch_successfully_applied", "patch_exists", "applied", "build_ok"];

/// What a verifier says of one attempt, beside its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tested {
    pub counts: TestCounts,
    /// No test ran, as when the patch did not apply.
    pub was_not_run: bool,
}

impl Tested {
    pub const NOT_RUN: Self = Self { counts: Tests { f2p: None, p2p: None, sections: None }, was_not_run: true };

    /// Reads a report, a row that holds one, or Harbor's rewards.
    pub fn of(fields: &Fields, place: &str, doubts: &mut Doubts) -> Self {
        let report = fields.get("report").and_then(Value::as_object).unwrap_or(fields);
        let says = |name: &str, value: bool| report.get(name).and_then(truth) == Some(value);
        let lists = report.get("tests_status").and_then(Value::as_object).unwrap_or(report);
        let mut counted = |kind| counted(report, kind, place, doubts);
        Self {
            counts: Tests {
                f2p: listed(lists.get("FAIL_TO_PASS")).or_else(|| counted("f2p")),
                p2p: listed(lists.get("PASS_TO_PASS")).or_else(|| counted("p2p")),
                sections: counted("sections"),
            },
            was_not_run: APPLIED_FIELDS.iter().any(|name| says(name, false)) || says("apply_failed", true),
        }
    }

    /// What this lacks is taken from another file of the same verifier.
    pub fn or(self, other: Self) -> Self {
        let (own, others) = (self.counts, other.counts);
        let counts = Tests {
            f2p: own.f2p.or(others.f2p),
            p2p: own.p2p.or(others.p2p),
            sections: own.sections.or(others.sections),
        };
        Self { counts, was_not_run: self.was_not_run || other.was_not_run }
    }
}

/// SWE-bench's lists. A test that was skipped is in neither.
fn listed(lists: Option<&Value>) -> Option<Passed> {
    let length = |name: &str| Some(lists?[name].as_array()?.len() as u64);
    Some(Passed { passed: length("success")?, total: length("success")? + length("failure")? })
}

/// `f2p_passed` and `f2p_total`, or an object `f2p` with `passed` and `total`.
fn counted(report: &Fields, kind: &str, place: &str, doubts: &mut Doubts) -> Option<Passed> {
    let part = |name: &str| {
        let spellings = [format!("{kind}_{name}"), format!("{kind}.{name}")];
        spellings.iter().find_map(|path| field(report, path)).filter(|value| !value.is_null() && *value != "")
    };
    let (passed, total) = (part("passed").or_else(|| part("completed"))?, part("total")?);
    let sound = count(passed).zip(count(total)).filter(|&(passed, total)| passed <= total && total <= u32::MAX.into());
    if sound.is_none() {
        doubts.odd_counts.push(format!("{:.20} of {:.20} in {place}", passed.to_string(), total.to_string()));
    }
    sound.map(|(passed, total)| Passed { passed, total })
}

/// The lengths of a task's lists, which SWE-bench keeps as JSON text.
pub fn totals(task: &Fields) -> Totals {
    let length = |names: [&str; 3]| {
        let list = names.iter().find_map(|name| task.get(*name))?;
        let parsed: Option<Value> = list.as_str().and_then(|text| serde_json::from_str(text).ok());
        Some(parsed.as_ref().unwrap_or(list).as_array()?.len() as u64)
    };
    Tests {
        f2p: length(["FAIL_TO_PASS", "fail_to_pass", "f2p_node_ids"]),
        p2p: length(["PASS_TO_PASS", "pass_to_pass", "p2p_node_ids"]),
        sections: None,
    }
}
