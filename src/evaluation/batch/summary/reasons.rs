//! Sums up why a run missed what it missed.

use std::collections::BTreeMap;

use super::counts::Misses;
use super::rows::Task;
use crate::analysis::task::Granularity;
use crate::evaluation::model::MissSummary;

/// By level.
pub fn summaries(tasks: &[Task<'_>]) -> BTreeMap<String, MissSummary> {
    let of_level = |granularity: Granularity| Some((granularity.name().to_owned(), summary(tasks, granularity)?));
    [Granularity::File, Granularity::Function].into_iter().filter_map(of_level).collect()
}

/// The counts are pooled. A task weighs the same however many trials it has.
fn summary(tasks: &[Task<'_>], granularity: Granularity) -> Option<MissSummary> {
    let (mut sum, mut n) = (Misses::default(), 0);
    for task in tasks.iter().filter(|task| task.rows.is_scored) {
        let explained: Vec<_> = task.trials.iter().flat_map(|trial| trial.misses.at(granularity)).collect();
        explained.iter().for_each(|misses| sum.add(misses, 1.0 / task.trials.len() as f64));
        n += usize::from(!explained.is_empty());
    }
    let misses = sum.by_reason.values().fold(0.0, |sum, count| sum + count);
    let share = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
    (n > 0).then(|| MissSummary {
        n,
        misses,
        reasons: sum.by_reason.iter().map(|(&reason, count)| (reason, count / misses)).collect(),
        recall_inside: share(sum.hits, sum.hits + sum.inside),
        share_outside: share(misses - sum.inside, sum.hits + misses),
    })
}
