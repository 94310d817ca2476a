//! Sums up why a run missed what it missed.

use std::collections::BTreeMap;

use super::rows::Task;
use crate::analysis::explain::Reason;
use crate::analysis::task::Granularity;
use crate::evaluation::model::{MissSummary, ScoredTrial};

/// Counts at one level.
#[derive(Default)]
pub struct Misses {
    hits: f64,
    /// The misses in folders that the candidate reached.
    inside: f64,
    by_reason: BTreeMap<Reason, f64>,
}

impl Misses {
    /// An attempt that touched nothing has no place to be near to, and stays out.
    pub fn of(trial: &ScoredTrial, granularity: Granularity) -> Option<Self> {
        let (level, explained) = (&trial.score.levels[granularity], trial.score.misses.as_ref()?);
        if !trial.has_edits() || level.recall.is_none() {
            return None;
        }
        let mut misses = Self { hits: level.hit.len() as f64, ..Self::default() };
        for miss in explained.iter().filter(|miss| miss.is_file == (granularity == Granularity::File)) {
            *misses.by_reason.entry(miss.reason).or_default() += 1.0;
            misses.inside += f64::from(miss.folder_reached);
        }
        Some(misses)
    }

    fn add(&mut self, other: &Self, weight: f64) {
        self.hits += other.hits * weight;
        self.inside += other.inside * weight;
        other
            .by_reason
            .iter()
            .for_each(|(&reason, count)| *self.by_reason.entry(reason).or_default() += count * weight);
    }
}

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
