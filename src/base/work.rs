//! Counts work, so that a test can bound it without a clock. A release build counts nothing.

use std::cell::Cell;
use std::num::NonZeroUsize;

use super::{Result, on_threads};

#[derive(Clone, Copy, Debug)]
pub enum Work {
    FilesRead,
    FilesExtracted,
    /// Of the outlines that the parser read, without the parts that it knew already.
    BytesParsed,
    FilesResolved,
    /// How often the resolver's phases ran over all files.
    TablesFilled,
    /// The files whose edges a graph decoded.
    FilesLinked,
    /// Of one name in one scope.
    LookUps,
    /// The words of the sets of included files that were merged.
    Inclusions,
    /// Of a Go interface and a type.
    InterfacePairs,
    /// The definitions and lines that omissions looked at.
    Comparisons,
    /// The lines that were split off a file or compared, to apply a patch.
    PatchLines,
}

const KINDS: usize = Work::PatchLines as usize + 1;

thread_local! {
    static DONE: [Cell<usize>; KINDS] = const { [const { Cell::new(0) }; KINDS] };
}

impl Work {
    #[inline]
    pub(crate) fn add(self, amount: usize) {
        if cfg!(debug_assertions) {
            DONE.with(|done| done[self as usize].update(|sum| sum + amount));
        }
    }

    /// Does a job on one new thread, and gives its result and how much work of each of these kinds it took.
    pub fn of<T: Send, const N: usize>(kinds: [Self; N], job: impl FnOnce() -> T + Send) -> Result<(T, [usize; N])> {
        on_threads(Some(NonZeroUsize::MIN), || (job(), DONE.with(|done| kinds.map(|kind| done[kind as usize].get()))))
    }
}
