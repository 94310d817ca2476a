//! An evaluation's figures under each choice of tasks, as `overview/runs.js` reads them.

use serde_json::{Value, json};

use super::super::tables::{roles, scope};
use super::numbered::Numbered;
use crate::evaluation::model::{On, Summary};

#[derive(Default)]
pub struct Views {
    pub list: Vec<Value>,
    /// As JSON. Where every run has every task, all views have the same figures.
    pub figures: Numbered<String>,
}

impl Views {
    pub fn add(&mut self, summary: &Summary) {
        let warnings: Vec<_> = summary.provenance.inputs.warnings.iter().chain(&summary.warnings).collect();
        let mut whole = json!(summary);
        let [runs, differences, comparisons] = ["runs", "differences", "comparisons"].map(|key| whole[key].take());
        let figures = json!({"runs": runs, "differences": differences, "comparisons": comparisons});
        let (on, figures) = (view_name(summary.provenance.options.on), self.figures.number(figures.to_string()));
        self.list.push(
            json!({"on": on, "scope": scope(summary) + &roles(summary), "warnings": warnings, "figures": figures}),
        );
    }
}

pub fn view_name(on: On) -> &'static str {
    match on {
        On::All => "all",
        On::Submitted => "submitted",
        On::Common => "common",
    }
}
