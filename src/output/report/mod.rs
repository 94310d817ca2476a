//! Results as text for a terminal, as Markdown and as JSON.
//!
//! Terminal text holds colour codes, for a stream that drops them where they are not wanted.

mod answers;
mod bench;
mod explanation;
mod export;
mod figures;
mod guide;
mod html;
mod index;
mod located;
mod markdown;
mod omissions;
mod oracle;
mod rounding;
mod rows;
mod score;
mod specs;
mod stats;
mod style;
mod summary_csv;
mod table;
mod tables;
mod trace;
mod tree;

use std::io::{self, Write};
use std::path::PathBuf;

use crate::analysis::task::NO_REPOSITORY;
use crate::api::{Error, Result, ScoreRequest, Scored, TraceRequest, Traced};
use crate::evaluation::batch::{ResultFile, Results};
use crate::output::json::Document;
pub use answers::symbols_text;
pub use bench::bench_text;
pub use explanation::explanation_text;
pub use index::index_text;
pub use located::{guess_markdown, located_text};
pub use omissions::{omissions_for_agent, omissions_text};
pub use oracle::oracle_text;
pub use rows::{GraphFormat, grouped_text, write_json_rows, write_rows};
pub use score::score_text;
pub use stats::{stats_table, task_stats_table};
pub use table::TableFormat;
pub use tables::leaderboard_text;
pub use trace::trace_text;

/// One file of an evaluation's folder.
pub fn write_output(output: ResultFile, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let summary = &results.summary;
    match output {
        ResultFile::Attempts => results.write_rows(out),
        ResultFile::Page => out.write_all(html::evaluation_page(results)?.as_bytes()),
        ResultFile::Csv => summary_csv::write_summary_csv(summary, out),
        ResultFile::Markdown => out.write_all(tables::leaderboard_markdown(summary).as_bytes()),
        ResultFile::Latex => out.write_all(tables::leaderboard_latex(summary).as_bytes()),
        ResultFile::Figure(figure) => {
            out.write_all(figures::figure_svg(figure, summary).unwrap_or_default().as_bytes())
        }
        ResultFile::Summary => {
            writeln!(out, "{}", serde_json::to_string_pretty(&Document::from(summary))?)
        }
    }
}

/// Does nothing unless the request asks for a page.
pub fn write_score_page(request: &ScoreRequest, scored: &Scored) -> Result<()> {
    let (reference, candidate) = (scored.reference.change().name(), scored.attempt.change.name());
    write_page(&request.html, || html::score_page(reference, candidate, Some(&scored.card), scored.diffs.clone(), None))
}

/// Does nothing unless the request asks for a page.
pub fn write_trace_page(request: &TraceRequest, traced: &Traced) -> Result<()> {
    let (log, card) = (request.log.to_string_lossy(), traced.scored.as_ref().map(|(_, card)| card));
    write_page(&request.html, || {
        html::score_page(&traced.reference_name, &log, card, traced.diffs.clone(), Some(&traced.trace))
    })
}

fn write_page(path: &Option<PathBuf>, page: impl FnOnce() -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let unwritable = |cause| {
        Error::output(path.display(), format!("cannot be written ({cause})"), "Choose another path for the page.")
    };
    std::fs::write(path, page()).map_err(unwritable)
}
