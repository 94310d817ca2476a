//! Percentile intervals for means over tasks.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// For each column, the 95% interval of its mean. `None` for fewer than two rows.
///
/// The draws are hashes of a counter, so a seed gives the same intervals on any machine and in any release.
pub fn intervals<const N: usize>(rows: &[[f64; N]], resamples: usize, seed: u64) -> Option<[[f64; 2]; N]> {
    if rows.len() < 2 || resamples == 0 {
        return None;
    }
    let mut draws = (0u64..).map(|count| {
        let random = xxh3_64_with_seed(&count.to_le_bytes(), seed);
        &rows[((u128::from(random) * rows.len() as u128) >> 64) as usize]
    });
    let add = |sum: [f64; N], row: &[f64; N]| std::array::from_fn(|column| sum[column] + row[column]);
    let sums: Vec<_> = (0..resamples).map(|_| draws.by_ref().take(rows.len()).fold([0.0; N], add)).collect();
    Some(std::array::from_fn(|column| {
        let mut means: Vec<_> = sums.iter().map(|sum| sum[column] / rows.len() as f64).collect();
        [0.025, 0.975].map(|share| quantile(&mut means, share))
    }))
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
    use super::intervals;

    #[test]
    fn a_fair_coin_gets_the_binomial_interval_and_a_constant_none_of_any_width() {
        let rows: Vec<_> = (0..100).map(|row| [f64::from(row % 2), 0.25]).collect();
        let [[low, high], constant] = intervals(&rows, 5000, 0).unwrap();
        assert!((low - 0.40).abs() < 0.011 && (high - 0.60).abs() < 0.011, "{low} {high}");
        assert_eq!(constant, [0.25; 2]);
        assert_eq!(intervals(&rows[..1], 5000, 0), None);
    }
}
