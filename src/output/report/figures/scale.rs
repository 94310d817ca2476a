//! Axes that begin and end at round numbers.

pub struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
}

impl Scale {
    /// Covers the values with about this many steps, each of which is 1, 2 or 5 times a power of ten.
    pub fn covering(low: f64, high: f64, steps: f64) -> Self {
        let least = if high > low { (high - low) / steps } else { 1.0 };
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= least).unwrap_or(10.0) * power;
        // A quotient such as 0.6 / 0.2 may miss its whole number by a little.
        let (first, last) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil());
        Self { low: first * step, high: last.max(first + 1.0) * step, step }
    }

    /// From 0 at its start to 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Each tick's share and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10() - 1e-9).ceil().max(0.0) as usize;
        let count = ((self.high - self.low) / self.step).round() as u32;
        let values = (0..=count).map(|at| self.low + f64::from(at) * self.step);
        values.map(move |value| (self.share(value), format!("{value:.decimals$}")))
    }
}
