//! Holds a base's paths and lines, and traces any number of logs against it.

use std::path::Path;

use super::followed::Followed;
use super::inspected::Outlines;
use super::result::{PatchSource, Trace};
use super::session::events;
use super::sight::line_hashes;
use super::trajectory::Trajectory;
use super::workspace::{Layout, Workspace};
use crate::analysis::score::{Score, ScoreOptions};
use crate::analysis::task::{AppliedChange, Attempt, Base, Reference};
use crate::base::Result;
use crate::index::derived::derive_each;

/// A log against a reference.
#[derive(Debug)]
#[non_exhaustive]
pub struct TracedAttempt {
    /// It has a funnel.
    pub trace: Trace,
    /// Of the log's own patch. `None` if that is not known whole.
    pub attempt: Option<Attempt>,
}

impl Base {
    /// Tells what a log's turns did, and which of this base's lines they showed. The hashes of those lines are kept in
    /// `cache`, if it is given.
    ///
    /// # Errors
    ///
    /// If the repository cannot be listed.
    pub fn trace(&self, trajectory: &Trajectory, cache: Option<&Path>) -> Result<Trace> {
        Ok(Tracer::new(self, cache)?.follow(trajectory).look().trace())
    }

    /// Whether some call of the log names a file or folder of this base.
    pub(crate) fn is_named_by(&self, trajectory: &Trajectory) -> Result<bool> {
        let layout = Layout::of(self.require_source()?.list()?.files);
        Ok(Workspace::infer(&layout, &events(trajectory), None).is_recognized)
    }
}

impl Reference {
    /// As [`Base::trace`], and also scores the log's patch and gives the funnel.
    ///
    /// ```
    /// use locscope::{Base, Change, Reference, ScoreOptions, Stage, Trajectory};
    ///
    /// let base = Base::folder("fixtures/example/repo")?;
    /// let reference = Reference::new(base, &Change::patch_file("fixtures/example/reference.patch")?)?;
    /// let log = Trajectory::read("fixtures/example/logs/bulk-discount.json")?;
    /// let traced = reference.trace(&log, &ScoreOptions::default(), None)?;
    /// assert_eq!(traced.trace.funnel.unwrap().function[0].stage, Stage::Glimpsed);
    /// # Ok::<(), locscope::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no repository is at hand, or it cannot be read.
    pub fn trace(
        &self,
        trajectory: &Trajectory,
        options: &ScoreOptions,
        cache: Option<&Path>,
    ) -> Result<TracedAttempt> {
        self.base().require_source()?;
        Tracer::new(self.base(), cache)?.of_own_patch(trajectory, self, options)
    }
}

pub struct Tracer {
    layout: Layout,
    /// `None` without a repository.
    hashes: Option<Vec<Vec<u64>>>,
    outlines: Outlines,
    warnings: Vec<String>,
}

impl Tracer {
    pub fn new(base: &Base, cache: Option<&Path>) -> Result<Self> {
        let Ok(source) = base.require_source() else {
            return Ok(Self {
                layout: Layout::default(),
                hashes: None,
                outlines: Outlines::default(),
                warnings: Vec::new(),
            });
        };
        let layout = Layout::of(source.list()?.files);
        let resources = base.resources.through(cache);
        let derived = resources.run(|| derive_each(source, &layout.entries, &resources, "lines", line_hashes))?;
        let faults: Vec<_> = derived.files.iter().filter_map(|file| file.as_ref().err()).collect();
        let unread = faults.first().map(|first| {
            format!("files of the base that cannot be read count as unseen: {}, such as {}", faults.len(), first.path)
        });
        let hashes = derived.files.into_iter().map(Result::unwrap_or_default).collect();
        let warnings = unread.into_iter().chain(derived.cache_warning).collect();
        Ok(Self { layout, hashes: Some(hashes), outlines: Outlines::default(), warnings })
    }

    pub fn of_own_patch(
        &self,
        trajectory: &Trajectory,
        reference: &Reference,
        options: &ScoreOptions,
    ) -> Result<TracedAttempt> {
        let mut followed = self.follow(trajectory);
        let (source, change) = followed.patch(reference, options)?;
        let attempt = change.map(|change| reference.score(&change, options)).transpose()?;
        if let Some(attempt) = &attempt
            && source == PatchSource::Submitted
        {
            followed.join(&attempt.change, reference, options)?;
        }
        let score = attempt.as_ref().map(|it| &it.score);
        let trace = followed.trace_against((reference, options), score, source, &self.outlines)?;
        Ok(TracedAttempt { trace, attempt })
    }

    /// `score` is that of a prediction which the harness kept apart from the log. A ranking has no `patch`.
    pub fn of_prediction(
        &self,
        trajectory: &Trajectory,
        reference: &Reference,
        options: &ScoreOptions,
        score: &Score,
        patch: Option<&AppliedChange>,
    ) -> Result<Trace> {
        let mut followed = self.follow(trajectory);
        if let Some(patch) = patch {
            followed.join(patch, reference, options)?;
        }
        let mut trace =
            followed.trace_against((reference, options), Some(score), PatchSource::Prediction, &self.outlines)?;
        if patch.is_none() {
            trace.failure_modes = None;
        }
        Ok(trace)
    }

    fn follow<'f>(&'f self, trajectory: &'f Trajectory) -> Followed<'f> {
        Followed::new(trajectory, &self.layout, self.hashes.as_deref(), &self.warnings)
    }
}
