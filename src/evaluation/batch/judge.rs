//! Scores one trial against its task's reference: a patch, a ranking, or the patch of a log.

use std::collections::BTreeMap;

use super::ranked::Ranker;
use crate::analysis::score::{Score, ScoreOptions};
use crate::analysis::task::{AppliedChange, Attempt, Change, Explainer, Reference, Scorecard};
use crate::analysis::trace::{TracedAttempt, Tracer, Trajectory};
use crate::base::Result;
use crate::evaluation::dataset::{Answer, Ranking, Run, Spool, Trial};
use crate::evaluation::model::ScoredTrial;
use crate::tree::change::Status;

const UNKNOWN_PATCH: &str = "the log's edits cannot all be replayed, so its patch is not known. Give the run's \
                             patches as the run, and add the logs as its traces.";

/// A trial's row, its score, and its patch unless it is a ranking.
type Judged = (ScoredTrial, Score, Option<AppliedChange>);

/// What all trials of one task share.
pub struct Judge<'j> {
    pub reference: &'j Reference,
    pub options: &'j ScoreOptions,
    pub explainer: Option<&'j Explainer<'j>>,
    /// Of the reference's base, if some trial has a log.
    pub tracer: Option<&'j Tracer>,
}

impl Judge<'_> {
    pub fn score(
        &self,
        run: &Run,
        (trial, log): (&Trial, Option<&Trajectory>),
        spool: &Spool,
        cutoffs: &[usize],
    ) -> Result<ScoredTrial> {
        let log = log.zip(self.tracer);
        let (mut scored, score, patch) = match (&trial.answer, log) {
            (Some(Answer::OfLog), Some((log, tracer))) => {
                return self.of_log(tracer.of_own_patch(log, self.reference, self.options)?);
            }
            (Some(Answer::Patch(text)), _) => self.of_patch(spool.get(*text)?)?,
            (Some(Answer::Ranking(text)), _) => {
                self.of_ranking(&Ranking::from_bytes(&spool.get(*text)?), run, cutoffs)?
            }
            _ if run.is_ranked => self.of_ranking(&Ranking::default(), run, cutoffs)?,
            _ => self.of_patch(Vec::new())?,
        };
        if trial.answer.is_none() {
            scored.score.candidate.status = Status::Missing;
        }
        scored.trace = log
            .map(|(log, tracer)| tracer.of_prediction(log, self.reference, self.options, &score, patch.as_ref()))
            .transpose()?;
        Ok(with_stages(scored))
    }

    fn of_ranking(&self, ranking: &Ranking, run: &Run, cutoffs: &[usize]) -> Result<Judged> {
        let (mut scored, score) = Ranker::new(self.reference, self.options).score(ranking, run, cutoffs)?;
        if let Some(explainer) = self.explainer {
            scored.score.explain(explainer, &score, None)?;
            scored.diffs = Some(self.reference.diffs(&score, None));
        }
        Ok((scored, score, None))
    }

    fn of_patch(&self, patch: Vec<u8>) -> Result<Judged> {
        let attempt = self.reference.score(&Change::patch("the prediction", patch), self.options)?;
        Ok((self.of_attempt(&attempt)?, attempt.score, Some(attempt.change)))
    }

    /// A patch that is not known is no empty one, so the trial is left out of the scores. Its phases still count.
    fn of_log(&self, TracedAttempt { trace, attempt }: TracedAttempt) -> Result<ScoredTrial> {
        let mut scored = match attempt {
            Some(attempt) => self.of_attempt(&attempt)?,
            None => ScoredTrial { error: Some(UNKNOWN_PATCH.to_owned()), ..Scorecard::of_error().into() },
        };
        // A log can hold secrets, and this patch's lines are its text.
        if let Some(diffs) = &mut scored.diffs {
            diffs.candidate.clear();
        }
        Ok(with_stages(ScoredTrial { trace: Some(trace), ..scored }))
    }

    fn of_attempt(&self, attempt: &Attempt) -> Result<ScoredTrial> {
        let mut scored =
            ScoredTrial { extra_edits: extra_edits(attempt), ..Scorecard::of(self.reference, attempt).into() };
        if let Some(explainer) = self.explainer {
            scored.score.explain(explainer, &attempt.score, Some(&attempt.change))?;
            scored.diffs = Some(self.reference.diffs(&attempt.score, Some(&attempt.change)));
        }
        Ok(scored)
    }
}

fn with_stages(mut scored: ScoredTrial) -> ScoredTrial {
    if let Some((trace, misses)) = scored.trace.as_ref().zip(scored.score.misses.as_mut()) {
        trace.funnel.iter().for_each(|funnel| funnel.add_stages(misses));
    }
    scored
}

fn extra_edits(attempt: &Attempt) -> BTreeMap<String, String> {
    let hashed = |path: &String| Some((path.clone(), format!("{:016x}", attempt.change.edit_hash(path)?)));
    attempt.score.file.extra.iter().filter_map(hashed).collect()
}
