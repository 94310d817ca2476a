use pyo3::prelude::*;

use super::waiting::{between_forks, interruptibly};
use super::{GivenChange, Start, of_change, open, score_options, to_json};
use crate::api::{Change, Reference, Weights};
use crate::model::{Diagnostic, Problem};
use crate::score::ScoreOptions;
use crate::wire::ScoreJson;

/// A candidate is only ever bytes here, so it cannot name a file or a range.
#[pyclass(frozen, module = "locscope._native")]
pub struct Task {
    reference: Reference,
    options: ScoreOptions,
}

fn weights([folder, file, class, function, line]: [f64; 5]) -> Weights {
    Weights::NONE.folder(folder).file(file).class(class).function(function).line(line)
}

#[pymethods]
impl Task {
    #[new]
    fn new(py: Python<'_>, start: Start, reference: GivenChange, settings: (String, bool)) -> PyResult<Self> {
        let options = score_options(&settings.0, settings.1)?;
        interruptibly(py, move |_| {
            let change = reference.read("the reference")?;
            Ok(Self { reference: Reference::new(open(&start, &[&change])?, &change).map_err(of_change)?, options })
        })
    }

    fn score(&self, py: Python<'_>, candidate: &[u8]) -> PyResult<String> {
        between_forks(py, || match self.reference.score(&Change::patch("the candidate", candidate), &self.options) {
            Ok(attempt) => to_json(ScoreJson::of(&self.reference, &attempt)),
            Err(fault) => {
                let warnings = vec![Diagnostic::new("the base", Problem::Unreadable, fault.to_string())];
                to_json(ScoreJson { warnings, ..ScoreJson::of_error() })
            }
        })
    }

    fn reward(&self, py: Python<'_>, candidate: &[u8], levels: [f64; 5]) -> (f64, &'static str) {
        let reward = between_forks(py, || {
            self.reference.reward(&Change::patch("the candidate", candidate), &self.options, weights(levels))
        });
        (reward.value, reward.status.name())
    }

    fn can_reward(&self, levels: [f64; 5]) -> bool {
        self.reference.can_reward(&self.options, weights(levels))
    }
}
