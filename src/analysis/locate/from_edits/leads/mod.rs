//! Signs that a change is not finished, each of which points at some files.
//!
//! `locate` weighs them with its other signals, and `omissions` makes its suggestions from them. Unlike those other
//! signals, their values are not scaled to the best file, so a change that gives no sign gives only zeros.

mod companions;
mod copies;
mod names;
mod parallel;
mod precedents;
mod shapes;
mod siblings;
mod undefined;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::Edits;
use crate::analysis::locate::question::Knowledge;
use crate::analysis::locate::result::EvidenceKind;
use crate::analysis::locate::signal::{Signal, Tally};
use names::NewNames;

/// The fit saw hardly a smaller change, and its weight for size would take every small one for unfinished.
const FEWEST_LINES: usize = 6;

/// Why a file probably has to be edited too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SuggestionKind {
    /// It lists the siblings of something new, and lacks that.
    Siblings,
    /// It is one of several implementations, of which others were edited alike.
    Parallel,
    /// It is generated from a file that changed.
    Generated,
    /// Nothing uses something new, and it uses the like.
    Unused,
    /// The change uses a name that seems to be defined nowhere, and the like are defined here.
    Undefined,
    /// Its tests changed, and it did not.
    Tested,
    /// It has often changed together with the edited files.
    History,
    /// It shares names with the edits, or is their neighbour in the graph.
    Related,
}

pub struct Lead {
    pub kind: SuggestionKind,
    /// The name, id or path in the change that it starts from.
    pub cause: String,
    /// It goes on from the file's path, as in "lists 4 of the 5 siblings of `parsec`".
    pub sentence: String,
    /// Names that stand near the place to edit.
    pub landmarks: Vec<String>,
}

impl Lead {
    /// For a file as a whole.
    fn of_file(kind: SuggestionKind, cause: &str, sentence: String) -> Arc<Self> {
        Arc::new(Self { kind, cause: cause.to_owned(), sentence, landmarks: Vec::new() })
    }
}

/// One signal's value for each file, with the lead that adds most to it.
type Leading = Tally<Arc<Lead>>;

pub struct Leads {
    /// Each with the name of its signal.
    pub tallies: Vec<(&'static str, Leading)>,
    /// What holds for the change as a whole, such as how many of its new definitions nothing uses.
    pub of_change: Vec<(&'static str, f32)>,
}

impl Leads {
    pub fn of(known: Knowledge<'_>, edits: &Edits) -> Self {
        let names = NewNames::of(known.corpus, edits);
        let mut tallies = siblings::leads(known.corpus, &names);
        tallies.extend(undefined::leads(known.corpus, &names));
        let copies = copies::leads(known, edits);
        tallies.extend(parallel::leads(known, edits, |file| copies.iter().any(|(_, tally)| tally.sums[file] > 0.0)));
        tallies
            .extend([copies, companions::leads(known, edits), precedents::leads(known, edits)].into_iter().flatten());
        let damped = |count: usize| (count as f32).ln_1p();
        let unused = names.new.iter().filter(|name| name.is_unused);
        let of_change = vec![
            ("unused_names", damped(unused.clone().filter(|name| name.is_definition).count())),
            ("unused_entries", damped(unused.clone().filter(|name| !name.is_definition && !name.is_file).count())),
            ("unused_files", damped(unused.filter(|name| name.is_file).count())),
            ("undefined_names", damped(names.undefined.iter().filter(|name| !name.is_in_test).count())),
            ("undefined_in_tests", damped(names.undefined.iter().filter(|name| name.is_in_test).count())),
            ("edited_files", damped(edits.code().filter(|text| !text.is_new).count().max(1))),
            ("new_files", damped(edits.code().filter(|text| text.is_new).count())),
            (
                "added_lines",
                damped(edits.code().flat_map(|text| &text.is_added).filter(|&&it| it).count().max(FEWEST_LINES)),
            ),
        ];
        Self { tallies, of_change }
    }

    pub fn signals(&self) -> impl Iterator<Item = Signal<'_>> {
        self.tallies.iter().map(|(name, tally)| {
            let describe = |file| tally.cause(file).map(|lead| lead.sentence.clone());
            Signal::new(name, tally.sums.clone()).described(EvidenceKind::Unfinished, describe)
        })
    }
}

/// Some names for a sentence, such as "`a`, `b` and 3 more".
fn quoted(names: &[impl AsRef<str>]) -> String {
    const MOST_NAMED: usize = 3;
    let named: Vec<_> = names.iter().take(MOST_NAMED).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}
