//! A file while it is being patched, and the bound on the work of searching it.

use std::cell::{Cell, OnceCell};
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashSet, FxHasher};

use super::text::{lines, spaced_pieces};
use crate::base::Work;

/// How many lines one patch may have compared in its searches.
const MOST_COMPARISONS: usize = 50_000_000;

/// What is left of a patch's comparisons.
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self::with_comparisons(MOST_COMPARISONS)
    }
}

impl Budget {
    pub fn with_comparisons(count: usize) -> Self {
        Self(Cell::new(count))
    }

    pub fn spend(&self, comparisons: usize) {
        Work::PatchLines.add(comparisons);
        self.0.set(self.0.get().saturating_sub(comparisons));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

#[derive(Clone, Copy, Default)]
pub struct Row<'t> {
    pub text: &'t [u8],
    /// Its index among the file's original lines. An added line has that of the line before it.
    pub origin: usize,
    /// An earlier hunk wrote it or used it as context.
    pub claimed: bool,
    /// It came from a hunk that matched loosely, so it ends as the file's lines do.
    pub takes_line_end: bool,
}

pub struct Rows<'t> {
    pub all: Vec<Row<'t>>,
    /// Every line that the file has held since the first search. A hunk with any other line needs no search.
    held: OnceCell<Held<'t>>,
}

#[derive(Default)]
struct Held<'t> {
    exactly: FxHashSet<&'t [u8]>,
    /// Hashes that ignore the width of white space.
    loosely: FxHashSet<u64>,
}

impl<'t> Held<'t> {
    fn add(&mut self, rows: &[Row<'t>]) {
        self.loosely.extend(rows.iter().filter(|row| self.exactly.insert(row.text)).map(|row| loose_hash(row.text)));
    }
}

impl<'t> Rows<'t> {
    pub fn of(bytes: &'t [u8]) -> Self {
        let all: Vec<_> = lines(bytes).zip(0..).map(|(text, origin)| Row { text, origin, ..Row::default() }).collect();
        Work::PatchLines.add(all.len());
        Self { all, held: OnceCell::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, replacement: Vec<Row<'t>>) {
        if let Some(held) = self.held.get_mut() {
            held.add(&replacement);
        }
        self.all.splice(range, replacement);
    }

    pub fn may_hold_exactly(&self, line: &[u8]) -> bool {
        self.held().exactly.contains(line)
    }

    pub fn may_hold_loosely(&self, line: &[u8]) -> bool {
        self.held().loosely.contains(&loose_hash(line))
    }

    fn held(&self) -> &Held<'t> {
        self.held.get_or_init(|| {
            let mut held = Held::default();
            held.add(&self.all);
            held
        })
    }
}

fn loose_hash(line: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    spaced_pieces(line).for_each(|piece| piece.hash(&mut hasher));
    hasher.finish()
}
