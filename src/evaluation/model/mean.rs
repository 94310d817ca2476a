//! Means that remember how many values they rest on.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default)]
pub struct Mean {
    /// `None` if there are no values.
    pub mean: Option<f64>,
    pub n: usize,
}

/// A figure over tasks, with its 95% interval.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct Average {
    /// `None` if there are no tasks.
    pub mean: Option<f64>,
    pub n: usize,
    /// 95%.
    #[serde(default)]
    pub interval: Option<[f64; 2]>,
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Mean {
    let (sum, n) = values.into_iter().fold((0.0, 0), |(sum, n), value| (sum + value, n + 1));
    Mean { mean: (n > 0).then(|| sum / n as f64), n }
}

/// `None` if there are no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut sorted: Vec<_> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

/// The metrics of a ranking by name, such as `acc@5` or `mrr`.
pub type Metrics = BTreeMap<String, f64>;

pub fn mean_metrics<'m>(all: impl Iterator<Item = &'m Metrics> + Clone) -> Metrics {
    let names = all.clone().next().into_iter().flat_map(Metrics::keys);
    names
        .filter_map(|name| Some((name.clone(), mean(all.clone().filter_map(|it| it.get(name).copied())).mean?)))
        .collect()
}
