//! Turns the best places of a ranking into chances, and keeps those that are more likely to be edited than not.
//!
//! A score is a share of one unit of belief, however many places the task needs. A logistic model of a place's standing
//! and of the text's shape gives each place a chance of its own. `benches/locate/likely.py` fits it.

use std::collections::BTreeMap;

use super::from_text::TaskText;
use super::weights::Blend;

/// Only so many of the best files have a chance, and so many functions. The model was fitted on no others.
pub const CANDIDATES: usize = 30;
/// The fit saw few texts outside these bounds, so one beyond them counts as one at the bound.
const LEAST_PROSE_WORDS: usize = 20;
const MOST_PROSE_WORDS: usize = 600;
const USUAL_PROSE_WORDS: f64 = 150.0;
const LEAST_SHARE: f64 = 1e-6;

/// What the model knows of one place, by the keys of `weights.toml`.
pub type Features = BTreeMap<&'static str, f64>;

/// What all places of one question share. A long specification needs more places than a report with a traceback.
pub struct Circumstances {
    prose: f64,
    block_share: f64,
    /// Without a history, its signals are 0 for every file, which must not count against it.
    has_history: bool,
}

impl Circumstances {
    pub fn of(text: &TaskText, has_history: bool) -> Self {
        let words = text.prose.split_whitespace().count().clamp(LEAST_PROSE_WORDS, MOST_PROSE_WORDS);
        Self {
            prose: (words as f64 / USUAL_PROSE_WORDS).ln(),
            block_share: text.blocks.len() as f64 / (text.blocks.len() + text.prose.len()).max(1) as f64,
            has_history,
        }
    }

    /// `ranking` has the best place first, and `own` gives the features that a place brings along.
    pub fn candidates(&self, ranking: &[usize], shares: &[f32], own: impl Fn(usize) -> Features) -> Candidates {
        let log_share = |place: usize| f64::from(shares[place]).max(LEAST_SHARE).ln();
        let describe = |(rank, &place): (u32, &usize)| {
            let (mut features, log_rank) = (own(place), f64::from(rank).ln());
            features.extend([
                ("bias", 1.0),
                ("score", f64::from(shares[place])),
                ("log_score", log_share(place)),
                ("gap_to_best", log_share(place) - log_share(ranking[0])),
                ("log_rank", log_rank),
                ("no_history", f64::from(!self.has_history)),
                ("prose", self.prose),
                ("block_share", self.block_share),
                ("block_share_by_rank", self.block_share * log_rank),
            ]);
            (place, features)
        };
        Candidates((1..).zip(ranking).take(CANDIDATES).map(describe).collect())
    }
}

/// The best places of one kind, in the order of their ranking.
pub struct Candidates(Vec<(usize, Features)>);

impl Candidates {
    /// Log odds above 0 are a chance above one half.
    pub fn likely(&self, model: &Blend) -> Vec<usize> {
        self.0.iter().filter(|(_, features)| model.sum(features) > 0.0).map(|&(place, _)| place).collect()
    }

    pub fn features(&self, place: usize) -> Option<Features> {
        self.0.iter().find(|(candidate, _)| *candidate == place).map(|(_, features)| features.clone())
    }
}
