//! Precision, recall and F1 over tasks.

use super::bootstrap::Sample;
use super::counts::{Counts, Rates};
use super::rows::{Task, Trial};
use crate::evaluation::model::{Estimate, Figures, Intervals, mean};

/// The mean of a task's trials. `None` if it was not scored, or its reference has nothing at that level.
pub fn rates(task: &Task<'_>, counts: impl Fn(&Trial) -> Counts) -> Option<Rates> {
    if task.rows.is_scored { task.mean(|trial| counts(trial).rates()) } else { None }
}

pub fn over_tasks(tasks: &[Task<'_>], counts: impl Fn(&Trial) -> Counts + Copy) -> Figures {
    means(&tasks.iter().filter_map(|task| rates(task, counts)).collect::<Vec<_>>())
}

pub fn estimate(sample: &Sample<'_, 3>) -> Estimate {
    let intervals = sample.intervals().map(|[precision, recall, f1]| Intervals { precision, recall, f1 });
    Estimate { figures: means(&sample.rows), intervals }
}

/// A task weighs the same however many trials it has.
pub fn pooled(tasks: &[Task<'_>], counts: impl Fn(&Trial) -> Counts + Copy) -> Figures {
    let (mut sum, mut n) = (Counts::default(), 0);
    for task in tasks.iter().filter(|task| rates(task, counts).is_some()) {
        n += 1;
        let trials = task.trials.len() as f64;
        for counts in task.trials.iter().map(|trial| counts(trial)) {
            sum.hit += counts.hit / trials;
            sum.missed += counts.missed / trials;
            sum.extra += counts.extra / trials;
        }
    }
    let [precision, recall, f1] = [0, 1, 2].map(|column| Some(sum.rates()?[column]));
    Figures { precision, recall, f1, n }
}

fn means(rows: &[Rates]) -> Figures {
    let [precision, recall, f1] = [0, 1, 2].map(|column| mean(rows.iter().map(|row| row[column])).mean);
    Figures { precision, recall, f1, n: rows.len() }
}
