//! A score as one number, for training. It gives nothing for edits that only look like work.

use super::{Change, Granularity, Reference};
use crate::analysis::footprint::{Damage, Edit, Footprint, substance};
use crate::analysis::score::{Forfeits, Score, ScoreOptions};
use crate::base::ChangedFile;
use crate::tree::change::Status;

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
        self.with(Granularity::Folder, weight)
    }

    pub fn file(self, weight: f64) -> Self {
        self.with(Granularity::File, weight)
    }

    pub fn class(self, weight: f64) -> Self {
        self.with(Granularity::Class, weight)
    }

    pub fn function(self, weight: f64) -> Self {
        self.with(Granularity::Function, weight)
    }

    pub fn line(self, weight: f64) -> Self {
        self.with(Granularity::Line, weight)
    }

    pub(crate) fn with(mut self, level: Granularity, weight: f64) -> Self {
        self.0[level as usize] = if weight > 0.0 && weight.is_finite() { weight } else { 0.0 };
        self
    }

    /// `None` if the reference has nothing at any level that counts.
    fn mean(self, figures: [Option<f64>; 5]) -> Option<f64> {
        let known = || figures.into_iter().zip(self.0).filter_map(|(f1, weight)| Some((f1?, weight)));
        // Scaled, so that huge weights do not overflow.
        let largest = known().map(|(_, weight)| weight).fold(0.0, f64::max);
        let scaled = || known().map(|(f1, weight)| (f1, weight / largest));
        let total: f64 = scaled().map(|(_, weight)| weight).sum();
        (largest > 0.0).then(|| scaled().map(|(f1, weight)| f1 * weight).sum::<f64>() / total)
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
    /// A candidate that does not apply whole gets 0. Edits of comments, layout and modes count on neither side. What
    /// the candidate destroys and the reference keeps counts as extra: a file that it breaks, deletes, empties or
    /// moves, with all that is in it, and a function or a test that it deletes or empties.
    pub fn reward(&self, candidate: &Change, options: &ScoreOptions, weights: Weights) -> Reward {
        let Ok(change) = self.base().apply(candidate) else { return Reward { value: 0.0, status: Status::Error } };
        let status = change.status();
        if status != Status::Ok && (status != Status::Repaired || options.settings.strict) {
            return Reward { value: 0.0, status };
        }
        let mut footprint = substantial(change.footprint(), &change.applied.files);
        let reference = (self.footprint(), &self.change().applied.files[..]);
        let (broken, lost) = self.allowances.exceeded_by(&change.applied.files, reference.1, options);
        let mut forfeits = Forfeits::charge(&mut footprint, &change.applied.files, broken, reference);
        forfeits.add_lost_tests(lost);
        Reward { value: weights.mean(forfeits.figures(&self.compare(&footprint, options))).unwrap_or(0.0), status }
    }

    /// For a task with several right solutions: the highest [`reward`](Self::reward) that any of them gives, and the
    /// position of the first that gives it. `None` if there is no reference.
    pub fn best_reward<'r>(
        references: impl IntoIterator<Item = &'r Self>,
        candidate: &Change,
        options: &ScoreOptions,
        weights: Weights,
    ) -> Option<(usize, Reward)> {
        let rewards = references.into_iter().map(|reference| reference.reward(candidate, options, weights));
        rewards.enumerate().reduce(|best, next| if next.1.value > best.1.value { next } else { best })
    }

    /// Whether any candidate could earn something: the reference must edit existing code at a level that counts.
    pub fn can_reward(&self, options: &ScoreOptions, weights: Weights) -> bool {
        weights.mean(Forfeits::default().figures(&self.compare(&Footprint::default(), options))).is_some()
    }

    fn compare(&self, candidate: &Footprint, options: &ScoreOptions) -> Score {
        let own = self.substantial.get_or_init(|| substantial(self.footprint().clone(), &self.change().applied.files));
        Score::of(own, candidate, &options.clone().ignore_cosmetic(true))
    }
}

/// Marks as cosmetic also the files in which no code changes.
fn substantial(mut footprint: Footprint, changed: &[ChangedFile]) -> Footprint {
    for file in footprint.files.iter_mut().filter(|file| file.status == Edit::Modified && !footprint.files_only) {
        let sides = changed.binary_search_by_key(&&file.path, |it| &it.path).map(|at| &changed[at]);
        if file.damage == Damage::None && sides.is_ok_and(|sides| !substance::may_change_code(sides)) {
            file.cosmetic = true;
            file.lines.clear();
        }
    }
    footprint
}
