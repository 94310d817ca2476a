//! The leaderboard's columns, as `overview/leaderboard.js` reads them.

use serde_json::{Map, Value, json};

use super::super::style::figure;
use super::super::tables::LEVELS;
use crate::evaluation::model::{Average, Estimate, RunSummary};

/// A figure that is compared task by task.
#[derive(Clone, Copy)]
pub enum Paired {
    Resolved,
    /// Positions in `LEVELS` and in `RATES`.
    Rate(usize, usize),
}

pub const RATES: [&str; 3] = ["precision", "recall", "F1"];

impl Paired {
    pub fn all() -> impl Iterator<Item = Self> {
        let rates = (0..LEVELS.len()).flat_map(|level| (0..RATES.len()).map(move |rate| Self::Rate(level, rate)));
        [Self::Resolved].into_iter().chain(rates)
    }

    /// Its name in the address, and among the tests of a difference.
    pub fn key(self) -> String {
        match self {
            Self::Resolved => "resolved".to_owned(),
            Self::Rate(..) => self.phrase().replace(' ', "_").to_lowercase(),
        }
    }

    pub fn phrase(self) -> String {
        match self {
            Self::Resolved => "the resolved rate".to_owned(),
            Self::Rate(level, rate) => format!("{} {}", LEVELS[level].name(), RATES[rate]),
        }
    }

    /// Picks it from the figures of a run or of a difference.
    pub fn among(self, resolved: Average, levels: [Estimate; 2]) -> Average {
        let Self::Rate(level, rate) = self else { return resolved };
        let Estimate { figures, intervals } = levels[level];
        let interval = intervals.map(|it| [it.precision, it.recall, it.f1][rate]);
        Average { mean: [figures.precision, figures.recall, figures.f1][rate], n: figures.n, interval }
    }

    pub fn of(self, run: &RunSummary) -> Average {
        self.among(run.resolved, LEVELS.map(|level| run.levels[level].mean))
    }
}

/// What the runs are ordered by. Means that differ only by the order of a sum are equal in it.
pub fn sort_key(mean: Option<f64>) -> Option<i64> {
    mean.map(|mean| (mean * 1e6).round() as i64)
}

/// By the key of each column: what it is sorted by, its text, and the bounds of its interval.
pub fn board_cells(run: &RunSummary) -> Map<String, Value> {
    let share = |mean: Option<f64>, interval: Option<[f64; 2]>| {
        json!([sort_key(mean), figure(mean), interval.map(|bounds| bounds.map(|bound| figure(Some(bound))))])
    };
    let count = |count: Option<usize>| json!([count, count.map(|it| it.to_string())]);
    let mut cells = Map::new();
    cells.insert("coverage".to_owned(), share(Some(run.coverage), None));
    cells.insert("resolved_n".to_owned(), count(Some(run.resolved.n)));
    cells.insert("harness_errors".to_owned(), count(run.harness_errors));
    cells.extend(Paired::all().map(|paired| (paired.key(), share(paired.of(run).mean, paired.of(run).interval))));
    for level in LEVELS {
        let (name, figures) = (level.name(), &run.levels[level]);
        cells.insert(format!("{name}_n"), count(Some(figures.mean.figures.n)));
        cells.insert(format!("{name}_edited"), share(figures.when_edited.precision, None));
        cells.insert(format!("{name}_edited_n"), count(Some(figures.when_edited.n)));
    }
    cells
}
