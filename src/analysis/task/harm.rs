//! The files that a candidate breaks and the tests that it loses, in every role, unless the reference does so too.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::analysis::footprint::{KnownFaults, LostTest, broken_files, known_faults, lost_tests};
use crate::analysis::score::ScoreOptions;
use crate::base::{ChangedFile, with_room};

/// What a reference does itself. Each part is worked out when a candidate first needs it.
#[derive(Debug, Default)]
pub struct Allowances {
    faults: OnceLock<KnownFaults>,
    /// The ids of the tests that the reference does not keep.
    lost_tests: OnceLock<FxHashSet<String>>,
}

impl Allowances {
    /// The paths of the broken files, and the lost tests.
    pub fn exceeded_by(
        &self,
        candidate: &[ChangedFile],
        reference: &[ChangedFile],
        options: &ScoreOptions,
    ) -> (Vec<String>, Vec<LostTest>) {
        with_room(|| {
            let mut broken = broken_files(candidate, || kept(&self.faults, || known_faults(reference)));
            broken.retain(|path| !options.excludes(path));
            let allowed = || kept(&self.lost_tests, || lost_tests(reference).into_iter().map(|it| it.id).collect());
            let mut lost = lost_tests(candidate);
            lost.retain(|test| !options.excludes(&test.path) && !allowed().contains(&test.id));
            (broken, lost)
        })
    }
}

/// The work is done outside the cell's lock. A thread that waits for the pool takes on other rewards, which may ask too.
fn kept<T>(cell: &OnceLock<T>, work: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work();
        cell.get_or_init(|| value)
    })
}
