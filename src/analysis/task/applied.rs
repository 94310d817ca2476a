use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Base, Change};
use crate::analysis::footprint::{Footprint, size};
use crate::analysis::guide::{Guide, GuideLevel, GuideOptions, Tests};
use crate::analysis::locate::{LocateOptions, Located, candidates, locate};
use crate::analysis::omissions::{self, Omissions};
use crate::base::{ChangedFile, Content, Diagnostic, Error, Problem, Result, Setting, join_in_pool, with_room};
use crate::syntax::language::Language;
use crate::tree::change::{Applied, Status, Unplaced};
use crate::tree::patch::{Obstacle, Repair};
use crate::tree::source::Source;

/// A change laid over its base: both sides of each file that it touches.
#[derive(Debug)]
pub struct AppliedChange {
    pub(super) name: String,
    pub(super) applied: Applied,
    pub(super) base: Base,
    /// It was read from a working tree, and not from a patch or a range.
    pub(crate) is_work: bool,
}

impl AppliedChange {
    pub fn status(&self) -> Status {
        self.applied.status()
    }

    /// What had to be forgiven, each kind once.
    pub fn repairs(&self) -> Vec<Repair> {
        self.applied.repairs.iter().copied().collect()
    }

    /// What found no place. It counts for its file and folder, if the file exists, and no further.
    pub fn unplaced(&self) -> &[Unplaced] {
        &self.applied.unplaced
    }

    /// Parses the touched files, and tells what the change adds, modifies and deletes.
    pub fn footprint(&self) -> Footprint {
        let of = if self.is_files_only() { Footprint::of_paths } else { Footprint::of };
        let mut footprint = of(&self.applied.files);
        // What an unplaced hunk meant to change is unknown, so its file cannot be called a cosmetic change.
        let in_doubt: FxHashSet<&str> = self.unplaced().iter().map(|part| part.path.as_str()).collect();
        footprint.files.iter_mut().for_each(|file| file.cosmetic &= !in_doubt.contains(file.path.as_str()));
        self.add_diagnostics(&mut footprint.warnings);
        footprint
    }

    /// # Errors
    ///
    /// Unless the change applied whole, since a guide to part of it would mislead.
    pub fn guide(&self, options: &GuideOptions) -> Result<Guide> {
        self.require_whole()?;
        let mut guide = with_room(|| Guide::of(&self.applied.files, options));
        let is_full = options.level >= GuideLevel::Full;
        if (is_full || options.follows_tests()) && !self.is_files_only() {
            let changed = &self.applied.files;
            let patched = if options.follows_tests() { self.laid_over(&options.tests)? } else { Some(Vec::new()) };
            if patched.is_none() {
                let message = "does not apply after the change, so every declaration that it names is listed";
                guide.warnings.push(Diagnostic::new("the patch of tests", Problem::Unreadable, message));
            }
            self.base.with_index(options.cache.as_deref(), |before| {
                let after = before.after(&in_sequence(changed, patched.as_deref().unwrap_or_default()))?;
                if options.follows_tests() {
                    let tests = Tests { changed, patched: patched.as_deref(), graph: after.graph() };
                    with_room(|| guide.keep_public_and_tested(&tests, options));
                }
                if is_full {
                    guide.plan(changed, &self.footprint(), [before.graph(), after.graph()], options);
                }
                guide.warnings.extend(before.gaps().cloned());
                Ok(())
            })??;
        }
        self.add_diagnostics(&mut guide.warnings);
        Ok(guide)
    }

    /// The files that `patch` changes when it follows this change. `None` unless it applies whole.
    fn laid_over(&self, patch: &[u8]) -> Result<Option<Vec<ChangedFile>>> {
        if patch.trim_ascii().is_empty() {
            return Ok(Some(Vec::new()));
        }
        let next = Base::of(self.changed_tree()?).apply(&Change::patch("the tests", patch))?;
        Ok(next.require_whole().is_ok().then_some(next.applied.files))
    }

    /// Tells what the change leaves out of step. This indexes the repository twice, through `cache` if given.
    ///
    /// # Errors
    ///
    /// Unless the change applied whole to a repository.
    pub fn omissions(&self, cache: Option<&Path>) -> Result<Omissions> {
        self.omissions_on_trial(cache, false)
    }

    /// With `shows_signals`, the result also holds what the suggestions are fitted on.
    pub(crate) fn omissions_on_trial(&self, cache: Option<&Path>, shows_signals: bool) -> Result<Omissions> {
        self.require_whole()?;
        let (base, changed) = (self.base.require_source()?, &self.applied.files);
        self.base.with_index(cache, |before| {
            let (graph, resources) = (before.graph(), self.base.resources.through(cache));
            let check = || -> Result<_> {
                let after = before.after_for_probing(changed)?;
                let warnings: Vec<_> = after.gaps().cloned().chain(omissions::unchecked(changed)).collect();
                Ok((omissions::find(changed, before, &after)?, warnings))
            };
            let (checked, candidates) = join_in_pool(check, || candidates(base, &resources, graph, changed));
            let ((findings, mut warnings), candidates) = (checked?, candidates?);
            self.add_diagnostics(&mut warnings);
            let suggestions = omissions::suggest(base, &candidates, &findings);
            let trials = shows_signals.then(|| omissions::trials(&candidates, &findings));
            Ok(Omissions { changed_files: changed.len(), findings, suggestions, warnings, trials })
        })?
    }

    pub(super) fn changed_tree(&self) -> Result<Source> {
        Ok(self.base.require_source()?.with_changes(&self.applied.files))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// No repository was at hand.
    pub(crate) fn changed_files(&self) -> &[crate::base::ChangedFile] {
        &self.applied.files
    }

    pub(crate) fn is_files_only(&self) -> bool {
        self.base.source.is_none()
    }

    pub(crate) fn size(&self) -> (usize, BTreeSet<&str>) {
        size::size(&self.applied.files)
    }

    /// `None` unless the text at `path` changed.
    pub(crate) fn edit_hash(&self, path: &str) -> Option<u64> {
        let files = &self.applied.files;
        let file = &files[files.binary_search_by_key(&path, |file| &file.path).ok()?];
        (file.before != file.after).then(|| size::edit_hash(file))
    }

    /// Of a file that the change touches. A header's text tells whether it is C or C++.
    pub(crate) fn language_of(&self, path: &str) -> Option<&'static Language> {
        let files = &self.applied.files;
        let file = &files[files.binary_search_by_key(&path, |file| &file.path).ok()?];
        match file.before.as_ref().or(file.after.as_ref()) {
            Some(Content::Bytes(bytes)) => Language::of_file(path, &String::from_utf8_lossy(bytes)),
            _ => Language::of_path(path),
        }
    }

    pub(crate) fn touches(&self, path: &str) -> bool {
        self.applied.files.binary_search_by_key(&path, |file| &file.path).is_ok()
    }

    pub(super) fn require_whole(&self) -> Result<()> {
        if self.status() == Status::Unreadable {
            if let Some(limit) = self.applied.diagnostics.first() {
                return Err(Error::change(&self.name, &limit.message, "Give the change as a git range."));
            }
            return Err(Error::change(&self.name, "holds no unified diff", "Write the change with `git diff`."));
        }
        let Some(first) = self.refusal().or(self.unplaced().first()) else { return Ok(()) };
        let more = match self.unplaced().len() {
            1 => String::new(),
            count => format!(" ({count} parts find no place)"),
        };
        let error = |advice| Error::change(&self.name, format!("does not apply: {first}{more}"), advice);
        Err(match first.reason {
            Obstacle::OutsideRepository => {
                error("Paths must be relative to the repository's top folder, and stay inside it.")
            }
            Obstacle::NoFileNamed | Obstacle::NoHunks => error("Write the change again with `git diff`."),
            _ => error("Check that the base has the files as they were before the change.").mended_by(Setting::Base),
        })
    }

    /// Lets a change pass of which some part applied, and none was refused.
    pub(crate) fn require_some(&self) -> Result<()> {
        let took_effect = self.applied.files.iter().any(|file| file.before != file.after);
        if took_effect && self.refusal().is_none() { Ok(()) } else { self.require_whole() }
    }

    /// Files are missing and none that exists was changed. A stray `README.md` of the same name proves nothing.
    pub(crate) fn is_for_other_files(&self) -> bool {
        self.unplaced().iter().any(|part| part.reason == Obstacle::NoSuchFile)
            && self.applied.files.iter().all(|file| file.before.is_none() || file.before == file.after)
    }

    fn refusal(&self) -> Option<&Unplaced> {
        self.unplaced().iter().find(|part| part.reason == Obstacle::OutsideRepository)
    }

    fn add_diagnostics(&self, warnings: &mut Vec<Diagnostic>) {
        warnings.extend_from_slice(&self.applied.diagnostics);
        warnings.sort();
        warnings.dedup();
    }

    /// Ranks the places that are still to be edited, from this change and from the task's `text`, which may be empty.
    /// The files that the change touches are not ranked.
    ///
    /// # Errors
    ///
    /// If nothing of the change applies, or the change and the text are both empty, or no repository is at hand.
    pub fn locate(&self, text: &str, options: &LocateOptions) -> Result<Located> {
        self.require_some()?;
        locate(self.base.require_source()?, &self.base.resources, text, &self.applied.files, options)
    }
}

/// What one change and then another do together, sorted by path.
fn in_sequence(first: &[ChangedFile], second: &[ChangedFile]) -> Vec<ChangedFile> {
    let mut files: BTreeMap<&str, ChangedFile> = BTreeMap::new();
    for file in first.iter().chain(second) {
        files.entry(&file.path).or_insert_with(|| file.clone()).after.clone_from(&file.after);
    }
    files.into_values().collect()
}
