//! Percentile intervals for means over tasks.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::evaluation::model::{Average, EvalSettings};

#[derive(Clone, Copy)]
pub struct Bootstrap {
    resamples: usize,
    seed: u64,
}

impl Bootstrap {
    /// It gives no intervals.
    pub const NONE: Self = Self { resamples: 0, seed: 0 };

    pub fn of(settings: &EvalSettings) -> Self {
        Self { resamples: settings.resamples, seed: settings.seed }
    }

    /// The sum of the rows' parts over the sum of their wholes, which are positive. With wholes of 1 that is a mean.
    pub fn ratio(self, rows: &[[f64; 2]]) -> Average {
        self.figure(rows, |[part, whole]| part / whole)
    }

    /// `of` makes the figure from the sums of the columns, and must give the same from their means.
    pub fn figure<const N: usize>(self, rows: &[[f64; N]], of: impl Fn([f64; N]) -> f64) -> Average {
        let figures: Vec<_> = self.resample(rows).into_iter().map(|means| [of(means)]).collect();
        Average {
            mean: (!rows.is_empty()).then(|| of(rows.iter().fold([0.0; N], add))),
            n: rows.len(),
            interval: intervals(&figures).map(|[it]| it),
        }
    }

    /// `tasks` are sorted by id.
    pub fn sample<'t, const N: usize>(self, tasks: impl Iterator<Item = (&'t str, [f64; N])>) -> Sample<'t, N> {
        let (ids, rows): (_, Vec<_>) = tasks.unzip();
        Sample { ids, means: self.resample(&rows), rows, bootstrap: self }
    }

    /// The means of each resample of the rows. Empty for fewer than two rows.
    ///
    /// The draws are hashes of a counter, so a seed gives the same intervals on any machine and in any release.
    fn resample<const N: usize>(self, rows: &[[f64; N]]) -> Vec<[f64; N]> {
        let mut draws = (0u64..).map(|count| {
            let random = xxh3_64_with_seed(&count.to_le_bytes(), self.seed);
            &rows[((u128::from(random) * rows.len() as u128) >> 64) as usize]
        });
        let mean = |_| draws.by_ref().take(rows.len()).fold([0.0; N], add).map(|sum| sum / rows.len() as f64);
        (0..if rows.len() < 2 { 0 } else { self.resamples }).map(mean).collect()
    }
}

fn add<const N: usize>(sum: [f64; N], row: &[f64; N]) -> [f64; N] {
    std::array::from_fn(|column| sum[column] + row[column])
}

/// Some figures of each of one run's tasks, and the means of their resamples.
pub struct Sample<'t, const N: usize> {
    ids: Vec<&'t str>,
    rows: Vec<[f64; N]>,
    means: Vec<[f64; N]>,
    bootstrap: Bootstrap,
}

impl<'t, const N: usize> Sample<'t, N> {
    pub fn rows(&self) -> &[[f64; N]] {
        &self.rows
    }

    pub fn intervals(&self) -> Option<[[f64; 2]; N]> {
        intervals(&self.means)
    }

    /// Task by task, over the tasks that both have.
    pub fn less(&self, other: &Self) -> Self {
        let less = |(mine, theirs): (&[f64; N], &[f64; N])| std::array::from_fn(|column| mine[column] - theirs[column]);
        if self.ids == other.ids {
            // Both drew the same tasks, so the many pairs of runs need no draws of their own.
            let [rows, means] = [(&self.rows, &other.rows), (&self.means, &other.means)]
                .map(|(a, b)| a.iter().zip(b).map(less).collect());
            return Self { ids: self.ids.clone(), rows, means, bootstrap: self.bootstrap };
        }
        self.bootstrap.sample(self.paired_with(other).map(|(id, mine, theirs)| (id, less((mine, theirs)))))
    }

    /// The tasks that both have, each with its own figures and the other's.
    pub fn paired_with<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = (&'t str, &'s [f64; N], &'s [f64; N])> {
        let paired = |(&id, mine)| Some((id, mine, &other.rows[other.ids.binary_search(&id).ok()?]));
        self.ids.iter().zip(&self.rows).filter_map(paired)
    }
}

/// For each column, the middle 95% of the means.
fn intervals<const N: usize>(means: &[[f64; N]]) -> Option<[[f64; 2]; N]> {
    let of_column = |column: usize| {
        let mut values: Vec<_> = means.iter().map(|mean| mean[column]).collect();
        [0.025, 0.975].map(|share| quantile(&mut values, share))
    };
    (!means.is_empty()).then(|| std::array::from_fn(of_column))
}

/// Interpolates between neighbours, as NumPy does.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    let position = share * (values.len() - 1) as f64;
    let (_, &mut below, rest) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = rest.iter().copied().reduce(f64::min).unwrap_or(below);
    below + (above - below) * position.fract()
}

#[cfg(test)]
mod tests {
    use super::{Bootstrap, intervals};

    #[test]
    fn a_fair_coin_gets_the_binomial_interval_and_a_constant_none_of_any_width() {
        let rows: Vec<_> = (0..100).map(|row| [f64::from(row % 2), 0.25]).collect();
        let bootstrap = Bootstrap { resamples: 5000, seed: 0 };
        let [[low, high], constant] = intervals(&bootstrap.resample(&rows)).unwrap();
        assert!((low - 0.40).abs() < 0.011 && (high - 0.60).abs() < 0.011, "{low} {high}");
        assert_eq!(constant, [0.25; 2]);
        assert_eq!(intervals(&bootstrap.resample(&rows[..1])), None);
    }
}
