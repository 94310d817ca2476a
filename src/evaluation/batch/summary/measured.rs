//! Sums up what harnesses and logs measured: the tests that pass, and the effort.

use super::bootstrap::Bootstrap;
use super::rows::Task;
use crate::evaluation::model::{Average, Effort, PassRate, Tests};

/// The passed and all tests of the kind at `index`, of all trials together. `None` if there is no such test.
pub fn tests_of(task: &Task<'_>, index: usize) -> Option<[f64; 2]> {
    let counts = task.trials.iter().filter_map(|trial| trial.tests.values()[index]);
    let [passed, total] =
        counts.fold([0.0; 2], |[passed, total], it| [passed + it.passed as f64, total + it.total as f64]);
    (total > 0.0).then_some([passed, total])
}

/// The mean of the trials' effort of the kind at `index`, as a part with a whole of 1.
pub fn effort_of(task: &Task<'_>, index: usize) -> Option<[f64; 2]> {
    task.mean(|trial| Some([trial.effort.values()[index]?, 1.0]))
}

pub fn pass_rates(tasks: &[Task<'_>], bootstrap: &Bootstrap) -> Tests<PassRate> {
    Tests::from_fn(|index| {
        let rows: Vec<_> = tasks.iter().filter_map(|task| tests_of(task, index)).collect();
        let [passed, total] =
            [0, 1].map(|column| rows.iter().map(|row| row[column] as u64).reduce(u64::saturating_add));
        let Average { mean, n, interval } = bootstrap.ratio(&rows);
        PassRate { passed, total, rate: mean, n, interval }
    })
}

pub fn effort(tasks: &[Task<'_>], bootstrap: &Bootstrap) -> Effort<Average> {
    Effort::from_fn(|index| bootstrap.ratio(&tasks.iter().filter_map(|it| effort_of(it, index)).collect::<Vec<_>>()))
}
