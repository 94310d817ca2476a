//! Percentile intervals for means over tasks.

use std::borrow::Cow;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::evaluation::model::Average;

/// Past so many, the random numbers are made anew for each figure.
const MOST_KEPT_NUMBERS: usize = 1 << 22;
/// One sum must wait for its last addition, so the processor is given several resamples to sum at once.
const AT_ONCE: usize = 4;

/// Every figure draws its tasks with the same random numbers, so they are made once.
pub struct Bootstrap {
    resamples: usize,
    seed: u64,
    /// The first of them.
    numbers: Vec<u64>,
}

/// It gives no intervals.
pub static NO_INTERVALS: Bootstrap = Bootstrap { resamples: 0, seed: 0, numbers: Vec::new() };

impl Bootstrap {
    /// It is fastest for up to `tasks` tasks.
    pub fn new(resamples: usize, seed: u64, tasks: usize) -> Self {
        let count = resamples.next_multiple_of(AT_ONCE).saturating_mul(tasks).min(MOST_KEPT_NUMBERS);
        Self { resamples, seed, numbers: random_numbers(0..count, seed) }
    }

    /// The sum of the rows' parts over the sum of their wholes, which are positive. With wholes of 1 that is a mean.
    pub fn ratio(&self, rows: &[[f64; 2]]) -> Average {
        self.figure(rows, |[part, whole]| part / whole)
    }

    /// `of` makes the figure from the sums of the columns, and must give the same from their means.
    pub fn figure<const N: usize>(&self, rows: &[[f64; N]], of: impl Fn([f64; N]) -> f64) -> Average {
        Average {
            mean: (!rows.is_empty()).then(|| of(rows.iter().fold([0.0; N], add))),
            n: rows.len(),
            interval: interval(self.resample(rows).into_iter().map(&of)),
        }
    }

    /// `tasks` are sorted by id.
    pub fn sample<'t, const N: usize>(&self, tasks: impl Iterator<Item = (&'t str, [f64; N])>) -> Sample<'t, N> {
        let (ids, rows): (_, Vec<_>) = tasks.unzip();
        Sample { ids, means: self.resample(&rows), rows }
    }

    /// The means of each resample of the rows. Empty for fewer than two rows.
    pub fn resample<const N: usize>(&self, rows: &[[f64; N]]) -> Vec<[f64; N]> {
        let (count, resamples) = (rows.len(), if rows.len() < 2 { 0 } else { self.resamples });
        let drawn = |number: u64| &rows[((u128::from(number) * count as u128) >> 64) as usize];
        let mut means = Vec::with_capacity(resamples + AT_ONCE);
        for first in (0..resamples).step_by(AT_ONCE) {
            let numbers = self.numbers(first * count..(first + AT_ONCE) * count);
            let numbers: [_; AT_ONCE] = std::array::from_fn(|resample| &numbers[resample * count..][..count]);
            let mut sums = [[0.0; N]; AT_ONCE];
            for draw in 0..count {
                sums.iter_mut().zip(numbers).for_each(|(sum, own)| *sum = add(*sum, drawn(own[draw])));
            }
            means.extend(sums.map(|sums| sums.map(|sum| sum / count as f64)));
        }
        means.truncate(resamples);
        means
    }

    fn numbers(&self, range: Range<usize>) -> Cow<'_, [u64]> {
        self.numbers.get(range.clone()).map_or_else(|| random_numbers(range, self.seed).into(), Cow::from)
    }
}

/// They are hashes of a counter, so a seed gives the same intervals on any machine and in any release.
fn random_numbers(range: Range<usize>, seed: u64) -> Vec<u64> {
    range.map(|count| xxh3_64_with_seed(&(count as u64).to_le_bytes(), seed)).collect()
}

fn add<const N: usize>(sum: [f64; N], row: &[f64; N]) -> [f64; N] {
    std::array::from_fn(|column| sum[column] + row[column])
}

/// Some figures of each of one run's tasks, and the means of their resamples.
pub struct Sample<'t, const N: usize> {
    pub ids: Vec<&'t str>,
    pub rows: Vec<[f64; N]>,
    pub means: Vec<[f64; N]>,
}

impl<const N: usize> Sample<'_, N> {
    pub fn intervals(&self) -> Option<[[f64; 2]; N]> {
        intervals(&self.means)
    }

    /// The tasks that both have, each with its own figures and the other's.
    pub fn paired_with<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = (&'s [f64; N], &'s [f64; N])> {
        let mut others = other.ids.iter().zip(&other.rows).peekable();
        self.ids.iter().zip(&self.rows).filter_map(move |(id, mine)| {
            while others.next_if(|theirs| theirs.0 < id).is_some() {}
            Some((mine, others.next_if(|theirs| theirs.0 == id)?.1))
        })
    }
}

fn intervals<const N: usize>(means: &[[f64; N]]) -> Option<[[f64; 2]; N]> {
    let columns = (0..N).map(|column| interval(means.iter().map(|mean| mean[column])));
    columns.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The middle 95% of the means. `None` if there are none.
pub fn interval(means: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    let mut keys: Vec<_> = means.map(|mean| in_order(mean.to_bits().cast_signed())).collect();
    (!keys.is_empty()).then(|| [0.025, 0.975].map(|share| quantile(&mut keys, share)))
}

/// From a float's bits to an integer that sorts as the float does, and back. Integers compare faster.
fn in_order(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// Interpolates between neighbours, as NumPy does.
fn quantile(keys: &mut [i64], share: f64) -> f64 {
    let position = share * (keys.len() - 1) as f64;
    let (_, &mut below, rest) = keys.select_nth_unstable(position as usize);
    let above = rest.iter().copied().min().unwrap_or(below);
    let [below, above] = [below, above].map(|key| f64::from_bits(in_order(key).cast_unsigned()));
    below + (above - below) * position.fract()
}

#[cfg(test)]
mod tests {
    use super::{Bootstrap, intervals};

    #[test]
    fn a_fair_coin_gets_the_binomial_interval_and_a_constant_none_of_any_width() {
        let rows: Vec<_> = (0..100).map(|row| [f64::from(row % 2), 0.25]).collect();
        let bootstrap = Bootstrap::new(5000, 0, 100);
        let [[low, high], constant] = intervals(&bootstrap.resample(&rows)).unwrap();
        assert!((low - 0.40).abs() < 0.011 && (high - 0.60).abs() < 0.011, "{low} {high}");
        assert_eq!(constant, [0.25; 2]);
        assert_eq!(intervals(&bootstrap.resample(&rows[..1])), None);
    }

    #[test]
    fn the_numbers_that_are_kept_change_no_mean() {
        let rows: Vec<_> = (0..9).map(|row| [f64::from(row).sqrt() - 2.0]).collect();
        let [none, some, all] = [0, 5, 9].map(|tasks| Bootstrap::new(30, 7, tasks).resample(&rows));
        assert!(none.len() == 30 && none == some && none == all);
    }
}
