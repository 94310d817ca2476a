use std::sync::OnceLock;

use super::harm::Allowances;
use super::{AppliedChange, Base, Change};
use crate::analysis::footprint::Footprint;
use crate::analysis::guide::Specification;
use crate::analysis::score::{Adherence, Score, ScoreOptions};
use crate::base::Result;
use crate::tree::change::Status;

/// The change that solved a task, analysed once, to score any number of candidates from any number of threads.
///
/// ```
/// use locscope::{Base, Change, Reference, ScoreOptions};
///
/// let edit = |path: &str| format!("--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-old\n+new\n");
/// // With `Base::revision(repository, commit)?`, classes, functions and lines are scored too.
/// let reference = Reference::new(Base::absent(), &Change::patch("reference", edit("a.py") + &edit("b.py")))?;
/// let attempt = reference.score(&Change::patch("candidate", edit("a.py")), &ScoreOptions::default())?;
/// assert_eq!(attempt.score.file.recall, Some(0.5));
/// assert_eq!(attempt.score.file.missed, ["b.py"]);
/// # Ok::<(), locscope::Error>(())
/// ```
#[derive(Debug)]
pub struct Reference {
    change: AppliedChange,
    footprint: Footprint,
    /// As a reward sees it. Scores never need it.
    pub(super) substantial: OnceLock<Footprint>,
    /// What it does itself of the things that a reward charges for.
    pub(super) allowances: Allowances,
    /// What its guide specifies.
    specified: Specification,
}

/// A candidate, and how it compares with the reference.
#[derive(Debug)]
#[non_exhaustive]
pub struct Attempt {
    pub change: AppliedChange,
    pub footprint: Footprint,
    pub score: Score,
}

impl Reference {
    /// # Errors
    ///
    /// As [`Base::apply`], and unless the change applies whole.
    pub fn new(base: Base, change: &Change) -> Result<Self> {
        let change = base.apply(change)?;
        change.require_whole()?;
        let (footprint, files) = (change.footprint(), &change.applied.files);
        let (substantial, allowances) = Default::default();
        Ok(Self { substantial, allowances, footprint, specified: Specification::of(files), change })
    }

    pub(crate) fn base(&self) -> &Base {
        &self.change.base
    }

    pub fn change(&self) -> &AppliedChange {
        &self.change
    }

    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    /// A candidate that applies in part or not at all gets a score too; see [`AppliedChange::status`].
    ///
    /// # Errors
    ///
    /// As [`Base::apply`]: only where the task is at fault.
    pub fn score(&self, candidate: &Change, options: &ScoreOptions) -> Result<Attempt> {
        let change = self.base().apply(candidate)?;
        let footprint = change.footprint();
        let nothing = Footprint { files_only: footprint.files_only, ..Footprint::default() };
        let counts = !options.settings.strict || change.status() == Status::Ok;
        let mut score = Score::of(&self.footprint, if counts { &footprint } else { &nothing }, options);
        let specified = self.specified.declarations.iter().filter(|it| !options.excludes(&it.path));
        let delivered = || if counts { self.specified.delivered_by(&change.applied.files) } else { Vec::new() };
        score.added.declarations = (!footprint.files_only).then(|| Adherence::of(specified, delivered()));
        Ok(Attempt { score, change, footprint })
    }
}
