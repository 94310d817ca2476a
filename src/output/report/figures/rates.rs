//! The heat maps: rates by language, and the phases that failures are laid to.

use std::collections::BTreeSet;

use super::Drawing;
use super::heat_map::{Cell, Column, heat_map};
use crate::analysis::trace::FailurePhase;
use crate::evaluation::model::{Failures, Group, PassRate, RunSummary, Tests};
use crate::output::report::style::percent;
use crate::output::report::tables::phase_units;

pub fn resolved(runs: &[&RunSummary]) -> Option<Drawing> {
    let method = "Each is a mean over the tasks that have a verdict.";
    by_language(runs, "tasks resolved", method, |group| Some((group.resolved.mean?, group.resolved.n)))
}

pub fn passed(runs: &[&RunSummary], what: &str, of: fn(&Tests<PassRate>) -> PassRate) -> Option<Drawing> {
    let method = "The counts of all tasks whose verifier gives them are pooled.";
    by_language(runs, what, method, |group| Some((of(&group.tests).rate?, of(&group.tests).n)))
}

/// `of` gives a rate, and the number of tasks behind it.
fn by_language(
    runs: &[&RunSummary],
    what: &str,
    method: &str,
    of: impl Fn(&Group) -> Option<(f64, usize)>,
) -> Option<Drawing> {
    let column = |language: &String| {
        let rates: Vec<_> = runs.iter().map(|run| of(run.by.language.get(language)?)).collect();
        let counts = || rates.iter().flatten().map(|&(_, tasks)| tasks);
        let tasks = match counts().min().zip(counts().max()) {
            Some((fewest, most)) if fewest < most => format!("n = {fewest}–{most}"),
            known => format!("n = {}", known.map_or(0, |(_, most)| most)),
        };
        let cell = |(rate, _)| Cell { text: percent(Some(rate)), share: Some(rate) };
        Column { heading: vec![language.clone(), tasks], cells: rates.iter().map(|rate| rate.map(cell)).collect() }
    };
    let languages: BTreeSet<_> = runs.iter().flat_map(|run| run.by.language.keys()).collect();
    let columns: Vec<_> = languages.into_iter().map(column).collect();
    let canvas = heat_map(runs, &columns, &format!("Percent of {what}"))?;
    let description = format!(
        "The share of {what}, for each run and by the language of most of the reference's files. {method} n is the \
         number of these tasks."
    );
    Some(Drawing { title: format!("Share of {what}, by language"), description, canvas })
}

pub fn failures(runs: &[&RunSummary]) -> Option<Drawing> {
    let column = |heading: &[&str], cell: &dyn Fn(&Failures) -> Cell| Column {
        heading: heading.iter().map(|&line| line.to_owned()).collect(),
        cells: runs.iter().map(|run| run.failures.as_ref().map(cell)).collect(),
    };
    let count = |count: usize| Cell { text: count.to_string(), share: None };
    let mut columns = vec![
        column(&["agent", "failures"], &|failures| count(failures.agent)),
        column(&["solution", "failures"], &|failures| count(failures.solution)),
    ];
    columns.extend(FailurePhase::ALL.map(|phase| {
        column(&[phase.name()], &|failures| {
            let units = failures.phases.get(&phase).copied().unwrap_or_default();
            let share = (failures.solution > 0).then(|| units / failures.solution as f64);
            Cell { text: phase_units(failures)[phase as usize].to_string(), share }
        })
    }));
    if runs.iter().filter_map(|run| run.failures.as_ref()).any(|failures| failures.unknown > 0) {
        columns.push(column(&["not", "analysed"], &|failures| count(failures.unknown)));
    }
    let canvas = heat_map(runs, &columns, "Shade: percent of the run's solution failures")?;
    let description = "Counts of each run's unresolved attempts. An agent failure has no usable log. Each solution \
                       failure is one unit, which is shared among the phases of the failure modes that rules find in \
                       it. Failures of understanding and planning are not told.";
    Some(Drawing {
        title: "Unresolved attempts, by the phase at fault".to_owned(),
        description: description.to_owned(),
        canvas,
    })
}
