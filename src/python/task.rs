use std::path::PathBuf;

use pyo3::prelude::*;

use super::errors::of_value;
use super::waiting::{between_forks, interruptibly};
use super::{Given, to_json};
use crate::api::{
    Change, ChangeArgument, Diagnostic, Granularity, IndexOptions, Problem, Reference, Repository, Reward,
};
use crate::api::{ScoreOptions, Scorecard, Scoring, Weights};

/// A candidate is only ever bytes here, so it cannot name a file or a range.
#[pyclass(frozen, module = "locscope._native")]
pub struct Task {
    /// At least one.
    references: Vec<Reference>,
    options: ScoreOptions,
    /// The base and each reference that is a range, by ids that stay true when branches move.
    #[pyo3(get)]
    lasting_names: (Option<String>, Vec<Option<String>>),
}

impl Task {
    fn best(&self, candidate: &Change, levels: [f64; 5]) -> (usize, Reward) {
        Reference::best_reward(&self.references, candidate, &self.options, weights(levels))
            .expect("there is a reference")
    }
}

/// `by_level` is in the order of the module's `LEVELS`.
fn weights(by_level: [f64; 5]) -> Weights {
    let mut weights = Weights::NONE;
    for (level, weight) in Granularity::ALL.into_iter().zip(by_level) {
        weights = weights.with(level, weight);
    }
    weights
}

#[pymethods]
impl Task {
    #[new]
    fn new(
        py: Python<'_>,
        start: (Option<PathBuf>, Option<String>),
        references: Vec<Given<ChangeArgument>>,
        scoring: Given<Scoring>,
    ) -> PyResult<Self> {
        let options = scoring.0.options(&Default::default())?;
        if references.is_empty() {
            return Err(of_value("a task needs at least one reference"));
        }
        interruptibly(py, move |_| {
            let name =
                |at: usize| if references.len() == 1 { "the reference".to_owned() } else { format!("reference {at}") };
            let changes: Vec<_> =
                references.iter().zip(1..).map(|(given, at)| given.0.read(&name(at))).collect::<Result<_, _>>()?;
            let repository = Repository::for_one_question(start.0.as_deref(), &IndexOptions::default());
            let base = repository.start_or_absent(start.1.as_deref(), &Vec::from_iter(&changes))?;
            let lasting_names = (base.lasting_name(), changes.iter().map(|it| base.lasting_name_of(it)).collect());
            let analyse = |change| Reference::new(base.clone(), change);
            Ok(Self { references: changes.iter().map(analyse).collect::<Result<_, _>>()?, options, lasting_names })
        })
    }

    /// Against the reference that gives the highest reward.
    fn score(&self, py: Python<'_>, candidate: &[u8], levels: [f64; 5]) -> PyResult<String> {
        between_forks(py, || {
            let candidate = Change::patch("the candidate", candidate);
            let best = if self.references.len() == 1 { 0 } else { self.best(&candidate, levels).0 };
            let reference = &self.references[best];
            match reference.score(&candidate, &self.options) {
                Ok(attempt) => to_json(Scorecard::of(reference, &attempt)),
                Err(fault) => {
                    let warnings = vec![Diagnostic::new("the base", Problem::Unreadable, fault.to_string())];
                    to_json(Scorecard { warnings, ..Scorecard::of_error() })
                }
            }
        })
    }

    /// The value, the status, and the position of the reference that gave it.
    fn reward(&self, py: Python<'_>, candidate: &[u8], levels: [f64; 5]) -> (f64, &'static str, usize) {
        let (best, reward) = between_forks(py, || self.best(&Change::patch("the candidate", candidate), levels));
        (reward.value, reward.status.name(), best)
    }

    fn can_reward(&self, levels: [f64; 5]) -> bool {
        self.references.iter().any(|reference| reference.can_reward(&self.options, weights(levels)))
    }
}
