//! One log, as the command and the Python package trace it.

use std::path::Path;

use crate::analysis::explain::Diffs;
use crate::analysis::score::ScoreOptions;
use crate::analysis::task::{Attempt, Base, Change, Reference, Scorecard};
use crate::analysis::trace::{Trace, TracedAttempt, Trajectory};
use crate::base::Result;

pub struct TraceRequest<'r> {
    pub log: &'r Path,
    /// Chooses among the logs of a file that has several.
    pub task: Option<&'r str>,
    pub repository: Option<&'r Path>,
    pub revision: Option<&'r str>,
    pub reference: Option<&'r Change>,
    pub options: &'r ScoreOptions,
    pub explain: bool,
    pub cache: Option<&'r Path>,
}

pub struct Traced {
    pub trace: Trace,
    /// Of the log's own patch, if there is a reference and the patch is known.
    pub scored: Option<(Attempt, Scorecard)>,
    /// Only the reference's, if the score was explained. The patch's lines are the log's text, which can hold secrets.
    pub diffs: Option<Diffs>,
}

impl TraceRequest<'_> {
    /// Where no repository is named, the current one stands in, unless the log shows nothing of it.
    pub fn run(&self) -> Result<Traced> {
        let trajectory = Trajectory::choose(self.log, self.task)?;
        let base = Base::choose(self.repository, self.revision, self.reference.as_slice())?;
        let Some(reference) = self.reference else {
            let is_named = self.repository.is_some() || self.revision.is_some();
            let fits = |trace: &Trace| is_named || trace.reading.is_some_and(|reading| reading.lines > 0);
            let trace = (is_named || base.is_named_by(&trajectory)?).then(|| base.trace(&trajectory, self.cache));
            let trace = trace.transpose()?.filter(fits).map_or_else(|| Base::absent().trace(&trajectory, None), Ok)?;
            return Ok(Traced { trace, scored: None, diffs: None });
        };
        let reference = Reference::new(base, reference)?;
        let TracedAttempt { trace, attempt } = reference.trace(&trajectory, self.options, self.cache)?;
        let Some(attempt) = attempt else { return Ok(Traced { trace, scored: None, diffs: None }) };
        let mut card = if self.explain {
            Scorecard::explained(&reference, &attempt, self.cache)?
        } else {
            Scorecard::of(&reference, &attempt)
        };
        if let Some((funnel, misses)) = trace.funnel.as_ref().zip(card.misses.as_mut()) {
            funnel.add_stages(misses);
        }
        let diffs = self.explain.then(|| reference.diffs(&attempt.score, None));
        Ok(Traced { trace, scored: Some((attempt, card)), diffs })
    }
}
