//! A score as one number, for training. It gives nothing for edits that only look like work.

use super::{Change, Reference};
use crate::change::Status;
use crate::footprint::{Edit, Footprint, substance};
use crate::model::{ChangedFile, Content, Problem, folder_of};
use crate::score::{Level, Score, ScoreOptions};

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
    fn mean(self, figures: [Option<f64>; 5]) -> Option<f64> {
        let known = || figures.into_iter().zip(self.0).filter_map(|(f1, weight)| Some((f1?, weight)));
        // Scaled, so that huge weights do not overflow.
        let largest = known().map(|(_, weight)| weight).fold(0.0, f64::max);
        let scaled = || known().map(|(f1, weight)| (f1, weight / largest));
        let total: f64 = scaled().map(|(_, weight)| weight).sum();
        (largest > 0.0).then(|| scaled().map(|(f1, weight)| f1 * weight).sum::<f64>() / total)
    }
}

/// Files whose hits earn nothing. They still count against precision, so that spoiling a file never pays.
#[derive(Default)]
struct Forfeits<'a> {
    /// Deleted, emptied or moved, though the reference keeps them.
    removed: Vec<&'a str>,
    /// With new errors of syntax. The file itself is still a hit.
    broken: Vec<&'a str>,
}

impl Forfeits<'_> {
    fn figures(&self, score: &Score) -> [Option<f64>; 5] {
        let f1 = |level: &Level, is_void: &dyn Fn(&str) -> bool| {
            let earned = level.hit.iter().filter(|id| !is_void(id)).count();
            level.f1.map(|f1| f1 * (earned as f64 / level.hit.len().max(1) as f64))
        };
        let is_removed = |path: &str| self.removed.contains(&path);
        let is_emptied_folder = |folder: &str| {
            let mut files = score.file.hit.iter().chain(&score.file.extra).filter(|path| folder_of(path) == folder);
            self.removed.iter().any(|path| folder_of(path) == folder) && files.all(|path| is_removed(path))
        };
        let is_spoiled = |id: &str| {
            let holds = |path: &&str| id.strip_prefix(path).is_some_and(|rest| rest.starts_with(':'));
            self.removed.iter().chain(&self.broken).any(holds)
        };
        let [class, function, line] =
            [&score.class, &score.function, &score.line].map(|level| f1(level.as_ref()?, &is_spoiled));
        [f1(&score.folder, &is_emptied_folder), f1(&score.file, &is_removed), class, function, line]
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
    /// A candidate that does not apply whole gets 0. Edits of comments, layout and modes count on neither side. No
    /// class, function or line is a hit in a file whose syntax the candidate breaks, and nothing is in one that it
    /// deletes, empties or moves while the reference keeps it.
    pub fn reward(&self, candidate: &Change, options: &ScoreOptions, weights: Weights) -> Reward {
        let Ok(change) = self.base().apply(candidate) else { return Reward { value: 0.0, status: Status::Error } };
        let status = change.status();
        if status != Status::Ok && (status != Status::Repaired || options.strict) {
            return Reward { value: 0.0, status };
        }
        let footprint = substantial(change.footprint(), &change.applied.files);
        let kept_by_reference = |path: &&str| removed(&self.change().applied.files).all(|other| other != *path);
        let forfeits = Forfeits {
            removed: removed(&change.applied.files).filter(kept_by_reference).collect(),
            broken: broken(&footprint).filter(|path| broken(self.footprint()).all(|other| other != *path)).collect(),
        };
        Reward { value: weights.mean(forfeits.figures(&self.compare(&footprint, options))).unwrap_or(0.0), status }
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

fn removed(files: &[ChangedFile]) -> impl Iterator<Item = &str> {
    let is_blank = |side: &Content| matches!(side, Content::Bytes(bytes) if bytes.trim_ascii().is_empty());
    files.iter().filter(move |file| file.after.as_ref().is_none_or(is_blank)).map(|file| file.path.as_str())
}

fn broken(footprint: &Footprint) -> impl Iterator<Item = &str> {
    footprint.warnings.iter().filter(|it| it.problem == Problem::Syntax).map(|it| it.path.as_str())
}

/// Marks as cosmetic also the files in which no code changes.
fn substantial(mut footprint: Footprint, changed: &[ChangedFile]) -> Footprint {
    for file in footprint.files.iter_mut().filter(|file| file.status == Edit::Modified && !footprint.files_only) {
        let sides = changed.binary_search_by_key(&&file.path, |it| &it.path).map(|at| &changed[at]);
        if sides.is_ok_and(|sides| !substance::may_change_code(sides)) {
            file.cosmetic = true;
            file.lines.clear();
        }
    }
    footprint
}
