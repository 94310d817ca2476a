//! Set arithmetic on two footprints.

mod adherence;
mod forfeits;
mod level;
mod options;
mod selection;
#[cfg(test)]
mod tests;

pub use adherence::{Adherence, Deviation};
pub(crate) use forfeits::Forfeits;
pub use level::Level;
pub use options::{ScoreOptions, ScoreSettings};
pub use selection::{LeftOut, LeftOutReason};

use crate::analysis::footprint::Footprint;
use selection::Filter;

/// How far a candidate changed what the reference changed.
///
/// A level is `None` where it is unknown, because no repository was at hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    pub folder: Level,
    pub file: Level,
    pub class: Option<Level>,
    pub function: Option<Level>,
    pub line: Option<Level>,
    pub added: Additions,
    /// What the options kept out of the figures.
    pub left_out: Vec<LeftOut>,
}

/// New code, compared by name. It may be named freely, so it stays out of the other levels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Additions {
    pub file: Level,
    pub class: Option<Level>,
    pub function: Option<Level>,
    /// What the candidate made of the declarations that a guide specifies.
    pub declarations: Option<Adherence>,
}

impl Score {
    pub(crate) fn of(reference: &Footprint, candidate: &Footprint, options: &ScoreOptions) -> Self {
        let filter = Filter::new(options, reference);
        let (wanted, got) = (filter.select(reference), filter.select(candidate));
        let known = |level: Level| (!reference.files_only && !candidate.files_only).then_some(level);
        let spell = |&(path, line): &(&str, u32)| format!("{path}:{line}");
        Self {
            folder: Level::of_ids(&wanted.folders, &got.folders),
            file: Level::of_ids(&wanted.files.existing, &got.files.existing),
            class: known(Level::of_ids(&wanted.classes.existing, &got.classes.existing)),
            function: known(Level::of_ids(&wanted.functions.existing, &got.functions.existing)),
            line: known(Level::of(&wanted.lines, &got.lines, spell)),
            added: Additions {
                file: Level::of_ids(&wanted.files.added, &got.files.added),
                class: known(Level::of_ids(&wanted.classes.added, &got.classes.added)),
                function: known(Level::of_ids(&wanted.functions.added, &got.functions.added)),
                declarations: None,
            },
            left_out: LeftOut::merge(&wanted.left_out, &got.left_out),
        }
    }
}
