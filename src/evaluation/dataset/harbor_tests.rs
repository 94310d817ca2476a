//! The counts of tests that a Harbor trial's verifier left, and the lists of tests that a Harbor task has.

use std::path::Path;

use serde_json::Value;

use super::amounts::number;
use super::doubts::Doubts;
use super::harbor_tasks::ROW;
use super::records::{Fields, field, word};
use super::test_counts::{Tested, Totals, totals};
use super::{Task, read_json_inside, read_text_inside};
use crate::evaluation::model::{Passed, Tests};

/// The rewards, LoLBench's report, and that of the SWE-bench adapter.
const REPORTS: [&str; 3] = ["reward.json", "agent_report.json", "report.json"];
/// A rate times its total is a whole number, up to the error of floating point.
const TOLERANCE: f64 = 1e-6;

/// What the verifier of a trial wrote.
pub struct Verifier {
    reports: Vec<Fields>,
    place: String,
    /// The tests that LoLBench's verifier was told to run.
    pub suite: Option<String>,
}

impl Verifier {
    /// The rewards of a trial with steps may be means over them, so its last step is read, as for its patch.
    pub fn read(trial: &Path, places: &[String], result: &Fields) -> Self {
        let last_step = result.get("step_results").and_then(Value::as_array).and_then(|all| all.last()?.as_object());
        let rewards = field(last_step.unwrap_or(result), "verifier_result.rewards").and_then(Value::as_object);
        let paths = places.iter().take(2).flat_map(|place| REPORTS.map(|name| format!("{place}verifier/{name}")));
        let files = paths.filter_map(|path| read_json_inside(trial, &path).ok()?);
        let reports: Vec<_> = files.map(without_task_key).chain(rewards.cloned()).collect();
        let suite = reports.iter().find_map(|report| word(report, "suite"));
        let suite = suite.or_else(|| word(result, "config.verifier.env.LOLBENCH_SUITE"));
        Self { reports, place: trial.display().to_string(), suite }
    }

    pub fn tested(&self, task: &Task, doubts: &mut Doubts) -> Tested {
        let known = doubts.odd_counts.len();
        let each = self.reports.iter().map(|report| Tested::of(report, &self.place, doubts));
        let mut tested = each.fold(Tested::default(), Tested::or);
        if doubts.odd_counts.len() > known {
            // The trial's files repeat each other.
            doubts.odd_counts.truncate(known + 1);
            return tested;
        }
        let of_rate = |kind: &str, total: fn(Totals) -> Option<u64>| {
            let names = [format!("{kind}_pass_rate"), kind.to_owned()];
            let rate =
                self.reports.iter().find_map(|report| names.iter().find_map(|name| number(report.get(name)?)))?;
            passed_at(rate, total(totals_of(task, self.suite.as_deref()))?)
        };
        tested.counts.f2p = tested.counts.f2p.or_else(|| of_rate("f2p", |totals| totals.f2p));
        tested.counts.p2p = tested.counts.p2p.or_else(|| of_rate("p2p", |totals| totals.p2p));
        tested
    }
}

/// SWE-bench's report is `{ID: {...}}`.
fn without_task_key(report: Fields) -> Fields {
    match report.values().next() {
        Some(Value::Object(inner)) if report.len() == 1 && inner.contains_key("resolved") => inner.clone(),
        _ => report,
    }
}

/// `None` if no number of these tests gives that rate, as the verifier then ran others.
fn passed_at(rate: f64, total: u64) -> Option<Passed> {
    let passed = rate * total as f64;
    let fits = (0.0..=1.0).contains(&rate) && (passed - passed.round()).abs() < TOLERANCE;
    fits.then_some(Passed { passed: passed.round() as u64, total })
}

/// From the task's row, or from its folder. `suite` chooses among LoLBench's lists, and is `union` by default.
pub fn totals_of(task: &Task, suite: Option<&str>) -> Totals {
    let Some(folder) = &task.folder else { return task.test_totals };
    let endings: &[&str] = match suite.unwrap_or("union") {
        "orig" => &[""],
        "aug" => &["_aug"],
        "union" => &["", "_aug"],
        _ => &[],
    };
    let listed = |kind: &str| {
        let list = |ending| read_text_inside(folder, &format!("tests/private/{kind}{ending}.txt")).ok()?;
        let lengths =
            endings.iter().filter_map(list).map(|list| list.lines().filter(|it| !it.trim().is_empty()).count());
        lengths.reduce(|one, other| one + other).map(|total| total as u64)
    };
    let of_row = totals(&read_json_inside(folder, ROW).ok().flatten().unwrap_or_default());
    Tests { f2p: listed("f2p").or(of_row.f2p), p2p: listed("p2p").or(of_row.p2p), sections: None }
}
