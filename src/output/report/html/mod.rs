//! One page that works offline. Users' text reaches it only as JSON, and the script sets it only as text.
//!
//! Every figure is computed, rounded and spelled here, for each choice of the filters. The script only chooses, orders
//! and draws.

mod board;
mod causes;
mod diffs;
mod grid;
mod groups;
mod numbered;
mod pairs;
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
use crate::evaluation::batch::Results;
use crate::evaluation::model::{RunSummary, ScoredTrial};
use grid::GridRow;
use task::{DiffRoom, Task};
use views::Views;

/// The files share one scope. Only `main.js` draws anything on loading.
const SCRIPTS: [&str; 22] = [
    include_str!("js/dom.js"),
    include_str!("js/terms.js"),
    include_str!("js/address.js"),
    include_str!("js/bars.js"),
    include_str!("js/attempt/trace.js"),
    include_str!("js/attempt/details.js"),
    include_str!("js/attempt/reasons.js"),
    include_str!("js/attempt/lines.js"),
    include_str!("js/attempt/places.js"),
    include_str!("js/attempt/ranking.js"),
    include_str!("js/attempt/view.js"),
    include_str!("js/overview/runs.js"),
    include_str!("js/overview/toolbar.js"),
    include_str!("js/overview/tables.js"),
    include_str!("js/overview/failures.js"),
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
    let mut by_id: BTreeMap<String, (GridRow, Task)> = BTreeMap::new();
    for row in results.rows() {
        let row = row?;
        let run = summary.runs.iter().position(|run| run.run == row.run).unwrap_or_default();
        let (grid_row, task) = by_id.entry(row.instance_id.clone()).or_default();
        grid_row.add(run, &row);
        task.add(run, row.each_trial(), room);
    }
    let names: Vec<_> = by_id.iter().map(|(id, (row, _))| json!({"id": id, "repo": row.repo})).collect();
    let (grid, tasks): (Vec<_>, Vec<_>) = by_id.into_values().unzip();

    let views = Views::of(results, &grid)?;
    let about = |run: &RunSummary| json!({"isRanking": !run.ranked.is_empty(), "harnessEdits": run.harness_edits});
    let overview = json!({
        "title": format!("{} on {}", counted(summary.runs.len(), "run", "runs"), summary.provenance.inputs.tasks.name),
        "footer": made_by(summary), "tasks": names,
        "runs": summary.runs.iter().map(|run| &run.run).collect::<Vec<_>>(),
        "about": summary.runs.iter().map(about).collect::<Vec<_>>(),
        "hasVerdicts": summary.runs.iter().any(|run| run.resolved.n > 0),
        "isExplained": summary.provenance.options.explain,
        "ons": views.ons, "repos": views.repos, "moreRepos": views.more_repos, "languages": views.languages,
        "views": views.list, "warnings": views.warnings,
    });
    let packed = views.packed.iter().enumerate();
    Ok(page(
        &overview,
        &tasks,
        packed.map(|(index, view)| block(&format!("view-{index}"), &json!(view).to_string())).collect(),
    ))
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
    task.add(0, std::slice::from_ref(&trial), ROOM_FOR_DIFFS);
    let footer = format!("Made by locscope {}.", env!("CARGO_PKG_VERSION"));
    let overview = json!({
        "isSingle": true, "isScored": is_scored, "footer": footer,
        "runs": [shortened(candidate)], "tasks": [{"id": shortened(reference)}],
    });
    page(&overview, &[task], String::new())
}

/// A block of data is parsed only when the script asks for it.
fn block(id: &str, json: &str) -> String {
    format!("<script type=\"application/json\" id=\"{id}\">{}</script>\n", json.replace('<', "\\u003c"))
}

fn page(overview: &Value, tasks: &[Task], mut blocks: String) -> String {
    blocks += &block("overview", &overview.to_string());
    blocks += &block("trace-words", &trace::trace_words().to_string());
    blocks.extend(tasks.iter().enumerate().map(|(index, task)| block(&format!("task-{index}"), &task.details())));
    for (index, task) in tasks.iter().enumerate() {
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
