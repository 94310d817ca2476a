//! Rounds the parts of a whole so that they still add up to it, by the method of largest remainders.

use std::fmt;

/// A number that is not negative, with a fixed number of decimals.
#[derive(Clone, Copy, Default)]
pub struct Rounded {
    /// In units of the last decimal.
    units: u64,
    decimals: u8,
}

impl Rounded {
    /// They sum to their rounded sum.
    pub fn parts(values: &[f64], decimals: u8) -> Vec<Self> {
        let units = (values.iter().sum::<f64>() * scale(decimals)).round_ties_even() as u64;
        Self { units, decimals }.split(values)
    }

    /// Rounds each value up or down so that they sum to `self`, which must be their sum, rounded up or down.
    pub fn split(self, values: &[f64]) -> Vec<Self> {
        let exact: Vec<_> = values.iter().map(|value| value.max(0.0) * scale(self.decimals)).collect();
        let mut parts: Vec<_> = exact.iter().map(|&value| Self { units: value as u64, ..self }).collect();
        let mut order: Vec<_> = (0..parts.len()).collect();
        order.sort_by(|&a, &b| exact[b].fract().total_cmp(&exact[a].fract()));
        let lacking = self.units.saturating_sub(Self::total(&parts).units);
        order.into_iter().take(lacking as usize).for_each(|at| parts[at].units += 1);
        parts
    }

    pub fn total(parts: &[Self]) -> Self {
        parts.iter().fold(Self::default(), |sum, part| Self { units: sum.units.saturating_add(part.units), ..*part })
    }
}

fn scale(decimals: u8) -> f64 {
    10f64.powi(decimals.into())
}

impl fmt::Display for Rounded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.*}", usize::from(self.decimals), self.units as f64 / scale(self.decimals))
    }
}

#[cfg(test)]
mod tests {
    use super::Rounded;

    #[test]
    fn thirds_sum_to_one_and_nothing_stays_nothing() {
        let parts = Rounded::parts(&[1.0 / 3.0, 0.0, 1.0 / 3.0, 1.0 / 3.0], 2);
        assert_eq!(parts.iter().map(Rounded::to_string).collect::<Vec<_>>(), ["0.34", "0.00", "0.33", "0.33"]);
        assert_eq!(Rounded::total(&parts[0].split(&[0.114, 0.114, 0.105_333])).to_string(), "0.34");
    }
}
