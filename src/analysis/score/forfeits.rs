//! What a candidate destroyed and the reference keeps. In a reward such a hit earns nothing and still counts against
//! precision, so that destroying code never pays.

use rustc_hash::FxHashSet;

use super::{Level, Score};
use crate::analysis::footprint::{Damage, Edit, Footprint, LostTest, TouchedDefinition};
use crate::base::{ChangedFile, Content, folder_of};

#[derive(Default)]
pub struct Forfeits {
    files: FxHashSet<String>,
    /// The ids of classes, functions and lines.
    inside_files: FxHashSet<String>,
    /// These are extra even where a score leaves them out, as it does new files and tests.
    extra_files: FxHashSet<String>,
    extra_functions: FxHashSet<String>,
    extra_lines: FxHashSet<String>,
}

impl Forfeits {
    /// Finds the forfeits, and adds to `candidate` every definition that a file which it spoiled may have lost.
    /// `broken` are the files in which it leaves an error of syntax.
    pub fn charge(
        candidate: &mut Footprint,
        changed: &[ChangedFile],
        broken: Vec<String>,
        reference: (&Footprint, &[ChangedFile]),
    ) -> Self {
        let mut forfeits = Self { files: spoiled_files(candidate, changed, reference), ..Self::default() };
        forfeits.files.extend(broken.iter().cloned());
        forfeits.extra_files.extend(broken);
        candidate.count_doubtful(|path| forfeits.files.contains(path));

        let (reference, _) = reference;
        let dropped_by_reference: FxHashSet<&str> =
            definitions(reference).filter(|it| is_dropped(it)).map(|it| it.id.as_str()).collect();
        for definition in definitions(candidate) {
            if forfeits.files.contains(&definition.path) {
                forfeits.inside_files.insert(definition.id.clone());
                forfeits.inside_files.extend(definition.outermost.iter().map(|outer| outer.id.clone()));
            } else if is_dropped(definition) && !dropped_by_reference.contains(definition.id.as_str()) {
                forfeits.inside_files.insert(definition.id.clone());
                forfeits.add_lines(&definition.path, definition.base_lines.clone());
            }
        }
        for file in &candidate.files {
            if forfeits.files.contains(&file.path) {
                forfeits.add_lines(&file.path, file.lines.iter().map(|line| line.number));
            }
        }
        forfeits
    }

    pub fn add_lost_tests(&mut self, lost: Vec<LostTest>) {
        for LostTest { path, id, lines } in lost {
            if !lines.is_empty() {
                self.inside_files.insert(id.clone());
                self.extra_functions.insert(id);
            }
            self.extra_lines.extend(lines.map(|line| format!("{path}:{line}")));
            self.extra_files.insert(path);
        }
    }

    fn add_lines(&mut self, path: &str, lines: impl Iterator<Item = u32>) {
        self.inside_files.extend(lines.map(|line| format!("{path}:{line}")));
    }

    /// The F1 of folders, files, classes, functions and lines, with each forfeited hit taken for an extra.
    pub fn figures(&self, score: &Score) -> [Option<f64>; 5] {
        let touched = score.file.hit.iter().chain(&score.file.extra);
        let earning_folders: FxHashSet<&str> =
            touched.filter(|path| !self.files.contains(*path)).map(|path| folder_of(path)).collect();
        let extra_folders = self.extra_files.iter().map(|path| folder_of(path).to_owned()).collect();
        let inside =
            |level: &Option<Level>, extra| earned_f1(level.as_ref()?, extra, |id| !self.inside_files.contains(id));
        let no_classes = FxHashSet::default();
        [
            earned_f1(&score.folder, &extra_folders, |folder| earning_folders.contains(folder)),
            earned_f1(&score.file, &self.extra_files, |path| !self.files.contains(path)),
            inside(&score.class, &no_classes),
            inside(&score.function, &self.extra_functions),
            inside(&score.line, &self.extra_lines),
        ]
    }
}

/// `extra` adds to the candidate's side what the level does not hold there yet.
fn earned_f1(level: &Level, extra: &FxHashSet<String>, earns: impl Fn(&str) -> bool) -> Option<f64> {
    let earned = level.hit.iter().filter(|id| earns(id)).count();
    let others = level.hit.iter().chain(&level.extra).filter(|id| !extra.contains(*id)).count();
    let both_sides = level.hit.len() + level.missed.len() + others + extra.len();
    level.f1.map(|_| (2 * earned) as f64 / both_sides as f64)
}

fn definitions(footprint: &Footprint) -> impl Iterator<Item = &TouchedDefinition> {
    footprint.classes.iter().chain(&footprint.functions)
}

fn is_dropped(definition: &TouchedDefinition) -> bool {
    definition.status == Edit::Deleted || definition.emptied
}

/// The files that the candidate removes or makes unreadable, unless the reference does so too.
fn spoiled_files(
    candidate: &Footprint,
    changed: &[ChangedFile],
    (reference, changed_by_reference): (&Footprint, &[ChangedFile]),
) -> FxHashSet<String> {
    let removed_by_reference: FxHashSet<&str> = removed(changed_by_reference).collect();
    let allowed: FxHashSet<&str> = unreadable(reference).collect();
    let damaged = unreadable(candidate).filter(|path| !allowed.contains(path));
    let removed = removed(changed).filter(|path| !removed_by_reference.contains(path));
    removed.chain(damaged).map(str::to_owned).collect()
}

fn unreadable(footprint: &Footprint) -> impl Iterator<Item = &str> {
    footprint.files.iter().filter(|file| file.damage == Damage::Unreadable).map(|file| file.path.as_str())
}

/// Deleted, emptied or moved.
fn removed(files: &[ChangedFile]) -> impl Iterator<Item = &str> {
    let is_blank = |side: &Content| matches!(side, Content::Bytes(bytes) if bytes.trim_ascii().is_empty());
    files.iter().filter(move |file| file.after.as_ref().is_none_or(is_blank)).map(|file| file.path.as_str())
}
