//! One page that works offline. Users' text reaches it only as JSON, and the script sets it only as text.
//!
//! Every mean, interval and test comes from a summary. The script only chooses, orders and draws them.

mod diffs;
mod numbered;
mod task;
mod trace;
mod views;

use std::collections::BTreeMap;
use std::io;

use serde_json::{Value, json};

use super::style::counted;
use super::tables::made_by;
use crate::analysis::explain::Diffs;
use crate::analysis::task::Scorecard;
use crate::analysis::trace::Trace;
use crate::base::private_paths::shortened;
use crate::evaluation::batch::{Results, Subset};
use crate::evaluation::model::{On, ScoredTrial};
use task::{DiffRoom, Task};
use views::{Views, view_name};

/// The files share one scope. Only `main.js` draws anything on loading.
const SCRIPTS: [&str; 18] = [
    include_str!("js/dom.js"),
    include_str!("js/terms.js"),
    include_str!("js/address.js"),
    include_str!("js/trace.js"),
    include_str!("js/attempt/details.js"),
    include_str!("js/attempt/reasons.js"),
    include_str!("js/attempt/lines.js"),
    include_str!("js/attempt/places.js"),
    include_str!("js/attempt/ranking.js"),
    include_str!("js/attempt/view.js"),
    include_str!("js/overview/runs.js"),
    include_str!("js/overview/comparison.js"),
    include_str!("js/overview/leaderboard.js"),
    include_str!("js/overview/scatter.js"),
    include_str!("js/overview/breakdowns.js"),
    include_str!("js/overview/grid.js"),
    include_str!("js/overview/view.js"),
    include_str!("js/main.js"),
];

/// The bytes that the text of all references may take in a page, and that of all candidates. Each gets an equal share.
const ROOM_FOR_DIFFS: DiffRoom = DiffRoom { reference: 2 << 20, candidate: 3 << 20 };

/// Diffs are what a page can best do without. A task's are left out if they would take the data past this size.
const MOST_BYTES_WITH_DIFFS: usize = 19_000_000;

pub fn evaluation_page(results: &Results) -> io::Result<String> {
    let summary = &results.summary;
    let attempts: usize = summary.runs.iter().map(|run| run.tasks).sum();
    let most_tasks = summary.runs.iter().map(|run| run.tasks).max().unwrap_or_default();
    let room = DiffRoom {
        reference: ROOM_FOR_DIFFS.reference / most_tasks.max(1),
        candidate: ROOM_FOR_DIFFS.candidate / attempts.max(1),
    };
    let mut tasks: BTreeMap<String, (String, Task)> = BTreeMap::new();
    for row in results.rows() {
        let row = row?;
        let run = summary.runs.iter().position(|run| run.run == row.run).unwrap_or_default();
        let (_, task) = tasks.entry(row.instance_id.clone()).or_insert_with(|| (row.repo.clone(), Task::default()));
        task.add(run, &row.outcome, row.each_trial(), room);
    }

    let mut views = Views::default();
    for on in [On::All, On::Submitted, On::Common] {
        if on == summary.provenance.options.on {
            views.add(summary);
        } else if let Some(other) = results.view(&Subset::on(on)) {
            let runs = summary.runs.len();
            let pairs = (0..runs).flat_map(|one| (one + 1..runs).map(move |against| (one, against)));
            let differences = pairs.map(|(one, against)| other.difference(one, against)).collect();
            views.add(&crate::evaluation::model::Summary { differences, ..other.summary });
        }
    }
    let runs: Vec<_> = summary.runs.iter().map(|run| &run.run).collect();
    let on = view_name(summary.provenance.options.on);
    let title = format!("{} on {}", counted(runs.len(), "run", "runs"), summary.provenance.inputs.tasks.name);
    let overview = json!({"title": title, "footer": made_by(summary), "runs": runs, "views": views.list, "on": on});
    let figures = views.figures.in_order().into_iter().enumerate();
    Ok(page(overview, &tasks, figures.map(|(index, json)| block(&format!("figures-{index}"), json)).collect()))
}

/// A trace may come without a score. If it was made without a reference, `reference` is not shown.
pub fn score_page(
    reference: &str,
    candidate: &str,
    score: Option<&Scorecard>,
    diffs: Option<Diffs>,
    trace: Option<&Trace>,
) -> String {
    let is_scored = score.is_some();
    let score = score.cloned().unwrap_or_else(Scorecard::of_error);
    let (mut task, trial) = (Task::default(), ScoredTrial { trace: trace.cloned(), diffs, ..score.into() });
    task.add(0, &trial, std::slice::from_ref(&trial), ROOM_FOR_DIFFS);
    let footer = format!("Made by locscope {}.", env!("CARGO_PKG_VERSION"));
    let overview = json!({"isSingle": true, "isScored": is_scored, "footer": footer, "runs": [shortened(candidate)]});
    page(overview, &[(shortened(reference), (String::new(), task))].into(), String::new())
}

/// A block of data is parsed only when the script asks for it.
fn block(id: &str, json: &str) -> String {
    format!("<script type=\"application/json\" id=\"{id}\">{}</script>\n", json.replace('<', "\\u003c"))
}

/// `tasks` has each task's repository and attempts, by its id.
fn page(mut overview: Value, tasks: &BTreeMap<String, (String, Task)>, mut blocks: String) -> String {
    overview["tasks"] =
        tasks.iter().map(|(id, (repo, task))| json!({"id": id, "repo": repo, "cells": task.cells})).collect();
    blocks += &block("overview", &overview.to_string());
    blocks += &block("trace-words", &trace::trace_words().to_string());
    blocks
        .extend(tasks.values().enumerate().map(|(index, (_, task))| block(&format!("task-{index}"), &task.details())));
    for (index, (_, task)) in tasks.values().enumerate() {
        let Some(diffs) = task.diffs() else { continue };
        let id = format!("diffs-{index}");
        let whole = block(&id, &diffs.to_string());
        blocks += &if blocks.len() + whole.len() <= MOST_BYTES_WITH_DIFFS { whole } else { block(&id, "{}") };
    }
    // The data goes in last, so that nothing in it is taken for a slot.
    include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", &SCRIPTS.concat())
        .replace("<!-- data -->", &blocks)
}
