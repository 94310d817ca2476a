//! How much each signal counts. The numbers are in `weights.toml`, which `benches/locate` fits.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::result::{Evidence, EvidenceKind};
use super::signal::Signal;

/// A place's evidence is cut to this many kinds.
const MOST_EVIDENCE: usize = 3;
/// A signal that adds less than this share of what the strongest adds is no evidence worth a line.
const LEAST_SHARE: f32 = 0.15;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub text: Levels,
    pub edits: Levels,
    pub bm25: Levels,
    /// These give log odds, and no ranking.
    pub likely: Levels,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Levels {
    pub file: Blend,
    pub function: Blend,
}

/// A signal that has no weight counts for nothing.
#[derive(Clone, Debug, Deserialize)]
pub struct Blend(BTreeMap<String, f32>);

impl Blend {
    fn weight(&self, name: &str) -> f32 {
        self.0.get(name).copied().unwrap_or(0.0)
    }

    pub fn sum(&self, values: &BTreeMap<&'static str, f64>) -> f64 {
        values.iter().map(|(name, value)| f64::from(self.weight(name)) * value).sum()
    }
}

pub static FITTED: LazyLock<Weights> =
    LazyLock::new(|| toml::from_str(include_str!("weights.toml")).expect("a test loads the weights"));

/// Signals with their weights, for one kind of place.
pub struct Weighed<'s> {
    signals: Vec<(f32, Signal<'s>)>,
    pub sums: Vec<f32>,
}

impl<'s> Weighed<'s> {
    pub fn new(places: usize) -> Self {
        Self { signals: Vec::new(), sums: vec![0.0; places] }
    }

    pub fn add(&mut self, blend: &Blend, signals: Vec<Signal<'s>>) {
        for signal in signals {
            let weight = blend.weight(signal.name);
            self.sums.iter_mut().zip(&signal.values).for_each(|(sum, value)| *sum += weight * value);
            self.signals.push((weight, signal));
        }
    }

    /// Whether anything in the question itself speaks for the place.
    pub fn has_evidence(&self, place: usize) -> bool {
        self.signals.iter().any(|(weight, signal)| signal.kind().is_some() && weight * signal.values[place] > 0.0)
    }

    /// The kinds that add most come first, each described by its strongest signal.
    pub fn evidence(&self, place: usize) -> Vec<Evidence> {
        let mut kinds: BTreeMap<EvidenceKind, (f32, f32, &Signal<'s>)> = BTreeMap::new();
        for (weight, signal) in &self.signals {
            let part = weight * signal.values[place];
            let kind = match signal.kind() {
                Some(kind) if part > 0.0 => kind,
                _ => continue,
            };
            let (sum, greatest, strongest) = kinds.entry(kind).or_insert((0.0, 0.0, signal));
            *sum += part;
            if part > *greatest {
                (*greatest, *strongest) = (part, signal);
            }
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = kinds.first().map_or(0.0, |first| first.0 * LEAST_SHARE);
        let worthy = kinds.into_iter().filter(|&(sum, ..)| sum >= least);
        worthy.filter_map(|(.., signal)| signal.evidence(place)).take(MOST_EVIDENCE).collect()
    }

    pub fn values(&self, place: usize) -> BTreeMap<&'static str, f64> {
        self.signals.iter().map(|(_, signal)| (signal.name, f64::from(signal.values[place]))).collect()
    }
}
