//! Lays a patch over a base, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Applied, IsCode, read, unreadable};
use crate::base::{ChangedFile, Content, Result};
use crate::tree::patch::{self, Budget, FilePatch, Obstacle, Operation, Patch, Repair, Repairs};
use crate::tree::source::{Entry, Mode, Source, stays_inside};

pub fn lay_over(base: &Source, patch: &Patch, is_code: IsCode) -> Result<Applied> {
    let mut overlay =
        Overlay { base, is_code, slots: BTreeMap::new(), applied: Applied::starting(patch), budget: Budget::default() };
    for commit in &patch.commits {
        overlay.apply_commit(commit)?;
    }
    Ok(overlay.finish())
}

#[derive(Clone, PartialEq)]
struct FileState {
    /// `None` where the content is not known.
    bytes: Option<Arc<[u8]>>,
    mode: Mode,
}

/// A path that the patch has mentioned. `None` stands for no file.
struct Slot {
    base: Option<FileState>,
    /// As the present commit found it.
    settled: Option<FileState>,
    current: Option<FileState>,
    /// The present commit renames the settled file away, and has not yet put another in its place.
    leaving: bool,
    /// It counts as changed, though no comparison shows it.
    touched: bool,
    is_patched: bool,
}

struct Overlay<'s> {
    base: &'s Source,
    is_code: IsCode,
    slots: BTreeMap<String, Slot>,
    applied: Applied,
    budget: Budget,
}

impl Overlay<'_> {
    fn apply_commit(&mut self, files: &[FilePatch]) -> Result<()> {
        let files: Vec<&FilePatch> = files.iter().filter(|file| self.applied.admits(file)).collect();
        for file in &files {
            if let Operation::Rename { from } = &file.operation {
                self.slot(from)?.leaving = true;
            }
        }
        files.into_iter().try_for_each(|file| self.apply_file(file))?;
        for slot in self.slots.values_mut() {
            (slot.settled, slot.leaving) = (slot.current.clone(), false);
        }
        Ok(())
    }

    fn apply_file(&mut self, file: &FilePatch) -> Result<()> {
        match &file.operation {
            Operation::Create => self.create(file),
            Operation::Edit | Operation::Delete => self.edit(file),
            Operation::Rename { from } | Operation::Copy { from } => self.derive(file, from),
        }
    }

    fn create(&mut self, file: &FilePatch) -> Result<()> {
        let created = self.patched(file, &file.path, &FileState { bytes: Some(Arc::default()), mode: Mode::File })?;
        let slot = self.slot(&file.path)?;
        let is_in_the_way = |present: &FileState| present.bytes != created.bytes && !present.is_empty();
        if !slot.leaving && slot.current.as_ref().is_some_and(is_in_the_way) {
            return self.reject(&file.path, file.line, Obstacle::FileExists);
        }
        (slot.current, slot.leaving) = (Some(created), false);
        Ok(())
    }

    fn edit(&mut self, file: &FilePatch) -> Result<()> {
        let Some((path, present)) = self.locate(file)? else {
            if file.operation == Operation::Edit && file.starts_from_nothing() {
                self.applied.repairs.insert(Repair::UndeclaredNewFile);
                return self.create(file);
            }
            return self.reject(&file.path, file.line, Obstacle::NoSuchFile);
        };
        let has_text = !file.hunks.is_empty();
        if file.operation == Operation::Edit && !has_text && !file.binary && !file.changes_mode {
            return self.reject(path, file.line, Obstacle::NoHunks);
        }
        let rejected = self.applied.unplaced.len();
        let patched = self.patched(file, path, &present)?;
        if file.operation == Operation::Edit || self.applied.unplaced.len() > rejected {
            self.slot(path)?.current = Some(patched);
        } else if has_text && patched.bytes.is_some_and(|rest| !rest.trim_ascii().is_empty()) {
            return self.reject(path, file.line, Obstacle::NoMatch);
        } else {
            self.slot(path)?.current = None;
        }
        Ok(())
    }

    /// The first of the paths that the header may mean at which a file stands.
    fn locate<'f>(&mut self, file: &'f FilePatch) -> Result<Option<(&'f str, FileState)>> {
        for path in std::iter::once(&file.path).chain(&file.other_paths).filter(|path| stays_inside(path)) {
            let slot = self.slot(path)?;
            // On disk a submodule is a mere folder, so the patch's word is taken for it.
            if slot.base.is_none() && slot.current.is_none() && stated_mode(file) == Some(Mode::Submodule) {
                slot.base = Some(FileState { bytes: None, mode: Mode::Submodule });
                slot.current = slot.base.clone();
            }
            if let Some(present) = &slot.current {
                return Ok(Some((path, present.clone())));
            }
        }
        Ok(None)
    }

    /// A rename or a copy. Git means the file as the commit found it, so that two files can swap names.
    fn derive(&mut self, file: &FilePatch, from: &str) -> Result<()> {
        let slot = self.slot(from)?;
        let moves = slot.leaving && matches!(file.operation, Operation::Rename { .. });
        let original = if moves { slot.current.take() } else { slot.settled.clone().or_else(|| slot.current.clone()) };
        let Some(original) = original else { return self.reject(from, file.line, Obstacle::NoSuchFile) };
        let patched = self.patched(file, &file.path, &original)?;
        let slot = self.slot(&file.path)?;
        (slot.current, slot.leaving) = (Some(patched), false);
        Ok(())
    }

    fn patched(&mut self, file: &FilePatch, path: &str, state: &FileState) -> Result<FileState> {
        // The mode on an `index` line only describes the file, and a checkout may have lost it.
        let sets_mode = file.changes_mode || file.operation == Operation::Create;
        let mode = if sets_mode { stated_mode(file).unwrap_or(state.mode) } else { state.mode };
        let (Some(bytes), false) = (&state.bytes, file.binary) else {
            self.slot(path)?.touched = true;
            return Ok(FileState { bytes: None, mode });
        };
        // Each further section for a file goes through all of it again, at about the cost of a comparison a word.
        if self.slots.get(path).is_some_and(|slot| slot.is_patched) {
            self.budget.spend(bytes.len() / 8);
        }
        if self.budget.is_spent() {
            self.reject(path, file.line, Obstacle::SearchLimit)?;
            return Ok(state.clone());
        }
        let mut repairs = Repairs::new();
        let result = patch::apply(bytes, &file.hunks, &mut repairs, &self.budget);
        // Git itself writes and takes patches with `\n` for a file that it checked out with `\r\n`.
        if repairs.contains(&Repair::LineEnds) && bytes.contains(&b'\r') && self.base.converts_line_ends(path) {
            repairs.remove(&Repair::LineEnds);
        }
        self.applied.repairs.extend(repairs);
        self.slot(path)?.is_patched = true;
        for (line, obstacle) in result.unplaced {
            self.reject(path, line, obstacle)?;
        }
        Ok(FileState { bytes: Some(result.bytes.into()), mode })
    }

    fn reject(&mut self, path: &str, line: usize, obstacle: Obstacle) -> Result<()> {
        self.applied.reject(path, line, obstacle);
        self.slot(path).map(|slot| slot.touched = true)
    }

    fn slot(&mut self, path: &str) -> Result<&mut Slot> {
        if !self.slots.contains_key(path) {
            let base = self.base.find(path).map_err(unreadable)?.map(|entry| self.load(&entry)).transpose()?;
            let slot = Slot {
                settled: base.clone(),
                current: base.clone(),
                base,
                leaving: false,
                touched: false,
                is_patched: false,
            };
            self.slots.insert(path.to_owned(), slot);
        }
        Ok(self.slots.get_mut(path).expect("it was just inserted"))
    }

    fn load(&mut self, entry: &Entry) -> Result<FileState> {
        self.applied.diagnostics.extend(entry.irregularity());
        let bytes = match entry.mode {
            Mode::Submodule => None,
            _ => read(self.base, entry, self.is_code, &mut self.applied.diagnostics)?,
        };
        Ok(FileState { bytes: bytes.map(Arc::from), mode: entry.mode })
    }

    fn finish(mut self) -> Applied {
        for (path, Slot { base, current, touched, .. }) in self.slots {
            if base != current || (touched && base.is_some()) {
                let [before, after] = [base, current].map(|state| state.map(FileState::into_content));
                self.applied.files.push(ChangedFile { path, before, after });
            }
        }
        self.applied
    }
}

impl FileState {
    fn is_empty(&self) -> bool {
        self.bytes.as_ref().is_some_and(|bytes| bytes.is_empty())
    }

    fn into_content(self) -> Content {
        match self.bytes {
            Some(bytes) if self.mode.is_regular() => Content::Bytes(bytes),
            _ => Content::Opaque,
        }
    }
}

fn stated_mode(file: &FilePatch) -> Option<Mode> {
    file.mode.map(|mode| match mode {
        0o120000 => Mode::Link,
        0o160000 => Mode::Submodule,
        _ if mode & 0o100 != 0 => Mode::Executable,
        _ => Mode::File,
    })
}
