//! How many of its tests an attempt passed, as each verifier spells it.

use serde_json::Value;

use super::amounts::count;
use super::doubts::Doubts;
use super::records::{Fields, field, truth};
use super::{Answer, Dataset, Run, Trial, harbor_tests};
use crate::evaluation::model::{Passed, TestCounts, Tests};

/// How many tests of each kind a task lists.
pub type Totals = Tests<Option<u64>>;

/// Picks one kind of count.
type Kind = fn(TestCounts) -> Option<Passed>;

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

/// An unresolved attempt that was never tested has passed no F2P test. To leave it out would reward giving up.
pub fn count_untested(run: &mut Run, dataset: &Dataset) {
    let (counts_f2p, counts_sections) = (is_mostly_counted(run, |it| it.f2p), is_mostly_counted(run, |it| it.sections));
    let none_of = |total: Option<u64>| total.map(|total| Passed { passed: 0, total });
    for (&index, trials) in &mut run.trials {
        let (f2p, sections) = (agreed_total(trials, |it| it.f2p), agreed_total(trials, |it| it.sections));
        for trial in trials.iter_mut().filter(|trial| trial.is_untested()) {
            let counts = &mut trial.tested.counts;
            if counts_f2p && counts.f2p.is_none() {
                counts.f2p =
                    none_of(f2p.or_else(|| harbor_tests::totals_of(&dataset.tasks[index], trial.suite.as_deref()).f2p));
            }
            if counts_sections && counts.sections.is_none() {
                counts.sections = none_of(sections);
            }
        }
    }
    run.doubts.uncounted = uncounted(run, dataset);
}

/// If most tested attempts lack counts, the untested ones would weigh too much among those that have them.
fn is_mostly_counted(run: &Run, kind: Kind) -> bool {
    let has_counts = |trial: &&Trial| kind(trial.tested.counts).is_some();
    let tested =
        run.trials.values().flatten().filter(|it| has_counts(it) || it.resolved.is_some() && !it.is_untested());
    let counted = tested.clone().filter(has_counts).count();
    counted > 0 && 2 * counted >= tested.count()
}

/// The tasks of the trials that have a verdict, and lack counts that others have.
fn uncounted(run: &Run, dataset: &Dataset) -> Vec<String> {
    let mut kinds: Vec<Kind> = vec![|it| it.f2p, |it| it.sections];
    kinds.retain(|kind| run.trials.values().flatten().any(|trial| kind(trial.tested.counts).is_some()));
    let lacks_some =
        |trial: &&Trial| trial.resolved.is_some() && kinds.iter().any(|kind| kind(trial.tested.counts).is_none());
    let chosen = run.trials.iter().filter(|(task, _)| dataset.tasks[**task].is_chosen);
    chosen
        .flat_map(|(&task, trials)| trials.iter().filter(lacks_some).map(move |_| dataset.tasks[task].id.clone()))
        .collect()
}

/// The total that the other trials of the task have, unless they differ.
fn agreed_total(trials: &[Trial], kind: Kind) -> Option<u64> {
    let mut totals = trials.iter().filter_map(|trial| kind(trial.tested.counts)).map(|counts| counts.total);
    let first = totals.next()?;
    totals.all(|total| total == first).then_some(first)
}

impl Trial {
    /// `None` if its verifier counted nothing.
    pub fn tests(&self) -> Option<TestCounts> {
        (self.tested.counts != TestCounts::default()).then_some(self.tested.counts)
    }

    fn is_untested(&self) -> bool {
        let is_empty = self.answer.as_ref().is_none_or(|it| matches!(it, Answer::Patch(patch) if patch.is_empty()));
        self.resolved == Some(false) && (self.tested.was_not_run || is_empty)
    }
}
