use std::collections::BTreeMap;
use std::path::Path;

use super::{AppliedChange, Attempt, Reference};
use crate::analysis::explain::{BaseGraph, CandidateEffects, Diffs, Excerpt, Explanation, excerpts, explain};
use crate::analysis::guide::Guide;
use crate::analysis::score::{Level, Score};
use crate::base::{Diagnostic, Result};
use crate::index::build::Built;

/// A base's graph, to explain any number of attempts from any number of threads.
pub struct Explainer<'e> {
    base: BaseGraph<'e>,
    index: &'e Built,
    /// Of the code that the graph lacks.
    pub gaps: Vec<Diagnostic>,
}

impl Reference {
    /// Tells how each miss lies from the candidate's edits. This indexes the repository, through `cache` if given.
    ///
    /// # Errors
    ///
    /// If no repository is at hand, or it cannot be listed.
    pub fn explain(&self, attempt: &Attempt, cache: Option<&Path>) -> Result<Explanation> {
        self.with_explainer(cache, |explainer| explainer.explain(&attempt.score, Some(&attempt.change)))?
    }

    pub(crate) fn with_explainer<T: Send>(
        &self,
        cache: Option<&Path>,
        work: impl FnOnce(&Explainer<'_>) -> T + Send,
    ) -> Result<T> {
        self.base().with_index(cache, |index| work(&Explainer::new(index)))
    }

    /// Without `candidate`, as for a ranking, only the reference has diffs.
    pub(crate) fn diffs(&self, score: &Score, candidate: Option<&AppliedChange>) -> Diffs {
        Diffs {
            reference: of_side(self.change(), score, |level| &level.missed),
            candidate: candidate.map(|change| of_side(change, score, |level| &level.extra)).unwrap_or_default(),
        }
    }
}

impl<'e> Explainer<'e> {
    /// The index must be one that changes can be laid over.
    pub fn new(index: &'e Built) -> Self {
        Self { base: BaseGraph::new(index.graph()), index, gaps: index.gaps().cloned().collect() }
    }

    /// A ranking has no change.
    pub fn explain(&self, score: &Score, change: Option<&AppliedChange>) -> Result<Explanation> {
        let has_edits =
            [&score.file, &score.added.file].iter().any(|level| !level.hit.is_empty() || !level.extra.is_empty());
        let has_misses = score.function.iter().chain([&score.file]).any(|level| !level.missed.is_empty());
        let change = match change {
            Some(change) if has_edits && has_misses => change,
            _ => return Ok(explain(&self.base, score, &CandidateEffects::default())),
        };
        let after = self.index.after(&change.applied.files)?.graph_of_changes();
        let effects = CandidateEffects {
            graph: Some(&after),
            changed_signatures: Guide::changed_signatures(&change.applied.files),
        };
        Ok(explain(&self.base, score, &effects))
    }
}

/// `own` gives the files that only this change touched. Existing files come before new ones, since only they are
/// scored. The reference's order is the same whatever the candidate hit.
fn of_side(change: &AppliedChange, score: &Score, own: fn(&Level) -> &[String]) -> BTreeMap<String, Excerpt> {
    let files = &change.applied.files;
    let paths = [&score.file, &score.added.file].into_iter().flat_map(|level| {
        let mut paths: Vec<_> = level.hit.iter().chain(own(level)).collect();
        paths.sort();
        paths
    });
    excerpts(paths.filter_map(|path| Some(&files[files.binary_search_by_key(&path, |file| &file.path).ok()?])))
}
