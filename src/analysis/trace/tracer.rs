//! Holds a base's paths and lines, and traces any number of logs against it.

use std::path::Path;

use super::followed::Followed;
use super::inspected::Outlines;
use super::places::Places;
use super::result::{PatchSource, Trace};
use super::session::events;
use super::sight::{BaseLines, line_hashes};
use super::trajectory::Trajectory;
use super::workspace::{FileId, Layout, Workspace};
use crate::analysis::score::{Score, ScoreOptions};
use crate::analysis::task::{AppliedChange, Attempt, Base, Reference};
use crate::base::Result;
use crate::index::derived::derive_each;
use crate::tree::source::Entry;

/// How the warning about a base's unreadable files starts.
pub const UNREAD_FILES: &str = "files of the base that cannot be read count as unseen";

/// To find the places of all a base's lines takes about as long as to find those that so many logs show.
const LOGS_FOR_ALL_PLACES: usize = 8;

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

#[derive(Default)]
pub struct Tracer {
    layout: Layout,
    /// `None` without a repository.
    lines: Option<BaseLines>,
    /// The files that could not be read, in order.
    unread: Vec<FileId>,
    outlines: Outlines,
    warnings: Vec<String>,
}

impl Tracer {
    /// For one log.
    pub fn new(base: &Base, cache: Option<&Path>) -> Result<Self> {
        Self::default().moved_to(base, cache, 1)
    }

    /// For some logs of another base of the same repository. The files that both have are not read again.
    pub fn moved_to(self, base: &Base, cache: Option<&Path>, logs: usize) -> Result<Self> {
        let Ok(source) = base.require_source() else { return Ok(Self::default()) };
        let layout = Layout::of(source.list()?.files);
        let Self { layout: earlier, lines, unread, mut outlines, .. } = self;
        let same_as_earlier = |entry: &Entry| {
            let file = earlier.file(&entry.path)?;
            let is_same = entry.blob.is_some() && earlier.entries[file as usize] == *entry;
            (is_same && unread.binary_search(&file).is_err()).then_some(file as usize)
        };
        outlines.retain(|path| {
            layout.file(path).is_some_and(|file| same_as_earlier(&layout.entries[file as usize]).is_some())
        });
        let mut earlier_hashes = lines.map(|lines| lines.hashes).unwrap_or_default();
        let (mut hashes, mut new_files, mut new_entries) = (Vec::new(), Vec::new(), Vec::new());
        for (file, entry) in (0..).zip(&layout.entries) {
            let same = same_as_earlier(entry);
            hashes.push(same.map(|file| std::mem::take(&mut earlier_hashes[file])).unwrap_or_default());
            if same.is_none() {
                new_files.push(file);
                new_entries.push(entry.clone());
            }
        }

        let resources = base.resources.through(cache);
        let derived = resources.run(|| derive_each(source, &new_entries, &resources, "lines", line_hashes))?;
        let mut unread = Vec::new();
        for (file, lines) in new_files.into_iter().zip(derived.files) {
            match lines {
                Ok(lines) => hashes[file as usize] = lines,
                Err(_) => unread.push(file),
            }
        }
        let of_unread =
            unread.first().map(|&first| format!("{UNREAD_FILES}: {}, such as {}", unread.len(), layout.path(first)));
        let warnings = of_unread.into_iter().chain(derived.cache_warning).collect();
        let places = (logs >= LOGS_FOR_ALL_PLACES).then(|| Places::of(&hashes, |_| true));
        Ok(Self { layout, lines: Some(BaseLines { hashes, places }), unread, outlines, warnings })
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
        Followed::new(trajectory, &self.layout, self.lines.as_ref(), &self.warnings)
    }
}
