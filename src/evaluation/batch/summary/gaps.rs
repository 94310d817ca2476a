//! The mean difference of two samples, task by task, with its interval.
//!
//! The pairs of runs grow as the square of the runs, so few get draws of their own. Two samples of the same tasks drew
//! alike, and the means of their resamples are subtracted. The other pairs that have equally many tasks in common draw
//! the same positions, so they are resampled together, as the columns of one table.

use rayon::prelude::*;

use super::bootstrap::{Bootstrap, Sample, interval};
use crate::evaluation::model::{Average, Mean, mean};

const COLUMNS: usize = 12;

type Pair<'p, const N: usize> = [&'p Sample<'p, N>; 2];

/// For each pair and figure, the first sample less the second, over the tasks that both have.
pub fn gaps<const N: usize>(pairs: &[Pair<'_, N>], bootstrap: &Bootstrap) -> Vec<[Average; N]> {
    let tasks_to_draw = |[own, other]: &Pair<'_, N>| (own.ids != other.ids).then(|| own.paired_with(other).count());
    let mut order: Vec<_> = pairs.par_iter().map(tasks_to_draw).zip(0..pairs.len()).collect();
    order.sort_unstable();
    let batches = order.chunk_by(|one, next| one.0 == next.0).flat_map(|alike| alike.chunks(COLUMNS / N));
    let of_batch = |batch: &[(Option<usize>, usize)]| {
        let pairs: Vec<_> = batch.iter().map(|&(_, at)| pairs[at]).collect();
        let gaps = match batch[0].0 {
            Some(tasks) => drawn_together(&pairs, tasks, bootstrap),
            None => pairs.into_iter().map(of_same_tasks).collect(),
        };
        batch.iter().map(|&(_, at)| at).zip(gaps).collect::<Vec<_>>()
    };
    let mut gaps: Vec<_> = batches.collect::<Vec<_>>().into_par_iter().flat_map_iter(of_batch).collect();
    gaps.sort_unstable_by_key(|&(at, _)| at);
    gaps.into_iter().map(|(_, gap)| gap).collect()
}

fn of_same_tasks<const N: usize>([own, other]: Pair<'_, N>) -> [Average; N] {
    std::array::from_fn(|column| {
        let less = |(mine, theirs): (&[f64; N], &[f64; N])| mine[column] - theirs[column];
        average(own.rows.iter().zip(&other.rows).map(less), own.means.iter().zip(&other.means).map(less))
    })
}

/// Each pair has so many `tasks` in common.
fn drawn_together<const N: usize>(pairs: &[Pair<'_, N>], tasks: usize, bootstrap: &Bootstrap) -> Vec<[Average; N]> {
    let mut table = vec![[0.0; COLUMNS]; tasks];
    for (pair, [own, other]) in pairs.iter().enumerate() {
        for (row, (mine, theirs)) in table.iter_mut().zip(own.paired_with(other)) {
            (0..N).for_each(|figure| row[pair * N + figure] = mine[figure] - theirs[figure]);
        }
    }
    let means = bootstrap.resample(&table);
    let of_column = |column: usize| average(table.iter().map(|row| row[column]), means.iter().map(|row| row[column]));
    (0..pairs.len()).map(|pair| std::array::from_fn(|figure| of_column(pair * N + figure))).collect()
}

fn average(of_tasks: impl Iterator<Item = f64>, of_resamples: impl Iterator<Item = f64>) -> Average {
    let Mean { mean, n } = mean(of_tasks);
    Average { mean, n, interval: interval(of_resamples) }
}

#[cfg(test)]
mod tests {
    use super::{Bootstrap, gaps};

    #[test]
    fn a_pair_gets_among_others_what_its_own_differences_would() {
        let (bootstrap, ids) = (Bootstrap::new(50, 3, 8), ["a", "b", "c", "d", "e", "f", "g", "h"]);
        let of_run = |run: usize| {
            let tasks = (0..8).filter(|task| task % 6 != run);
            bootstrap.sample(tasks.map(|task| (ids[task], [1, 2].map(|k| ((k * task * (run + 2)) % 7) as f64 / 7.0))))
        };
        let samples: Vec<_> = (0..6).map(of_run).collect();
        let pairs: Vec<_> = (0..6).flat_map(|one| (0..one).map(move |other| [one, other])).collect();
        let pairs: Vec<_> = pairs.iter().map(|pair| pair.map(|run| &samples[run])).collect();
        for ([own, other], [_, gap]) in pairs.iter().zip(gaps(&pairs, &bootstrap)) {
            let rows: Vec<_> = own.paired_with(other).map(|(mine, theirs)| [mine[1] - theirs[1], 1.0]).collect();
            let alone = bootstrap.ratio(&rows);
            assert!(gap.interval.is_some() && (gap.n, gap.interval) == (alone.n, alone.interval));
        }
    }
}
