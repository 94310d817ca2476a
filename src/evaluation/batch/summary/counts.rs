//! What is counted of one trial: its places, its misses and its log.

use std::collections::BTreeMap;

use crate::analysis::explain::Reason;
use crate::analysis::score::Level;
use crate::analysis::stage::Stage;
use crate::analysis::task::Granularity;
use crate::analysis::trace::{Inspected, Mode, PatchSource, Phase, PhaseCost, Reading, Trace};
use crate::evaluation::model::{FileAndFunction, ScoredTrial, mean};

/// Precision, recall and F1.
pub type Rates = [f64; 3];

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub hit: f64,
    pub missed: f64,
    pub extra: f64,
}

impl Counts {
    pub fn of(level: &Level) -> Self {
        Self { hit: level.hit.len() as f64, missed: level.missed.len() as f64, extra: level.extra.len() as f64 }
    }

    /// `None` where the reference has nothing.
    pub fn rates(self) -> Option<Rates> {
        let Self { hit, missed, extra } = self;
        let precision = if hit > 0.0 { hit / (hit + extra) } else { 0.0 };
        (hit + missed > 0.0).then(|| [precision, hit / (hit + missed), 2.0 * hit / (2.0 * hit + missed + extra)])
    }
}

/// The explained misses at one level.
#[derive(Default)]
pub struct Misses {
    pub hits: f64,
    /// The misses in folders that the candidate reached.
    pub inside: f64,
    pub by_reason: BTreeMap<Reason, f64>,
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

    pub fn add(&mut self, other: &Self, weight: f64) {
        self.hits += other.hits * weight;
        self.inside += other.inside * weight;
        other
            .by_reason
            .iter()
            .for_each(|(&reason, count)| *self.by_reason.entry(reason).or_default() += count * weight);
    }
}

/// The counts of one trace.
pub struct Logged {
    pub turns: usize,
    pub phases: BTreeMap<Phase, PhaseCost>,
    /// The share of the reference at each stage.
    pub funnel: FileAndFunction<BTreeMap<Stage, f64>>,
    pub inspected: Option<Inspected>,
    pub reading: Option<Reading>,
    pub modes: Vec<(Mode, f64)>,
}

impl Logged {
    pub fn of(trace: &Trace) -> Self {
        let funnel = FileAndFunction::from_fn(|granularity| {
            let places = match &trace.funnel {
                Some(_) if trace.patch == Some(PatchSource::Unknown) => &[][..],
                Some(funnel) if granularity == Granularity::File => &funnel.file,
                Some(funnel) => &funnel.function,
                None => &[],
            };
            let share = |stage| Some((stage, mean(places.iter().map(|place| f64::from(place.stage == stage))).mean?));
            Stage::ALL.into_iter().filter_map(share).collect()
        });
        let modes = trace.failure_modes.iter().flatten().map(|it| (it.mode, it.weight)).collect();
        let (turns, inspected, reading) = (trace.turns, trace.inspected, trace.reading);
        Self { turns, phases: trace.phases.clone(), funnel, inspected, reading, modes }
    }

    pub fn has_repair_loops(&self) -> bool {
        self.phases.values().any(|cost| cost.repair.is_some())
    }
}
