//! A score as one number, for training. It gives nothing for edits that only look like work.

use super::{Change, Reference};
use crate::change::Status;
use crate::footprint::{Edit, Footprint, substance};
use crate::model::{ChangedFile, Problem};
use crate::score::{Score, ScoreOptions};

/// How much each level's F1 counts in a reward. By default, files and functions count alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([f64; 5]);

impl Default for Weights {
    fn default() -> Self {
        Self::NONE.file(1.0).function(1.0)
    }
}

impl Weights {
    /// No level counts. Only the ratios of the weights that are then set matter; one that is not positive is 0.
    pub const NONE: Self = Self([0.0; 5]);

    pub fn folder(self, weight: f64) -> Self {
        self.with(0, weight)
    }

    pub fn file(self, weight: f64) -> Self {
        self.with(1, weight)
    }

    pub fn class(self, weight: f64) -> Self {
        self.with(2, weight)
    }

    pub fn function(self, weight: f64) -> Self {
        self.with(3, weight)
    }

    pub fn line(self, weight: f64) -> Self {
        self.with(4, weight)
    }

    fn with(mut self, level: usize, weight: f64) -> Self {
        self.0[level] = if weight > 0.0 && weight.is_finite() { weight } else { 0.0 };
        self
    }

    /// `None` if the reference has nothing at any level that counts.
    fn mean(self, score: &Score) -> Option<f64> {
        let levels = [
            Some(&score.folder),
            Some(&score.file),
            score.class.as_ref(),
            score.function.as_ref(),
            score.line.as_ref(),
        ];
        let known = levels.into_iter().zip(self.0).filter_map(|(level, weight)| Some((level?.f1?, weight)));
        let (sum, total) = known.fold((0.0, 0.0), |(sum, total), (f1, weight)| (sum + f1 * weight, total + weight));
        (total > 0.0).then(|| sum / total)
    }
}

/// What a candidate earned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reward {
    /// From 0 to 1.
    pub value: f64,
    pub status: Status,
}

impl Reference {
    /// The weighted mean of the levels' F1, over the levels at which the reference has something.
    ///
    /// A candidate that does not apply whole gets 0. Edits of comments, layout and modes count on neither side, and
    /// in a file whose syntax the candidate breaks, no class, function or line counts for it.
    pub fn reward(&self, candidate: &Change, options: &ScoreOptions, weights: Weights) -> Reward {
        let Ok(change) = self.base().apply(candidate) else { return Reward { value: 0.0, status: Status::Error } };
        let status = change.status();
        if status != Status::Ok && (status != Status::Repaired || options.strict) {
            return Reward { value: 0.0, status };
        }
        let mut footprint = substantial(change.footprint(), &change.applied.files);
        let broken: Vec<_> =
            footprint.warnings.iter().filter(|it| it.problem == Problem::Syntax).map(|it| it.path.clone()).collect();
        let is_broken =
            |path: &String| broken.contains(path) && !self.footprint().warnings.iter().any(|it| it.path == *path);
        footprint.functions.retain(|row| !is_broken(&row.path));
        footprint.classes.retain(|row| !is_broken(&row.path));
        footprint.files.iter_mut().filter(|file| is_broken(&file.path)).for_each(|file| file.lines.clear());
        Reward { value: self.weigh(&footprint, options, weights).unwrap_or(0.0), status }
    }

    /// Whether any candidate could earn something: the reference must edit existing code at a level that counts.
    pub fn can_reward(&self, options: &ScoreOptions, weights: Weights) -> bool {
        self.weigh(&Footprint::default(), options, weights).is_some()
    }

    fn weigh(&self, candidate: &Footprint, options: &ScoreOptions, weights: Weights) -> Option<f64> {
        weights.mean(&Score::of(&self.substantial, candidate, &options.clone().ignore_cosmetic(true)))
    }
}

/// Marks as cosmetic also the files in which no code changes.
pub(super) fn substantial(mut footprint: Footprint, changed: &[ChangedFile]) -> Footprint {
    for file in footprint.files.iter_mut().filter(|file| file.status == Edit::Modified && !footprint.files_only) {
        let sides = changed.binary_search_by_key(&&file.path, |it| &it.path).map(|at| &changed[at]);
        if sides.is_ok_and(|sides| !substance::may_change_code(sides)) {
            file.cosmetic = true;
            file.lines.clear();
        }
    }
    footprint
}
