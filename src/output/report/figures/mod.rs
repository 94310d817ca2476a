//! An evaluation's figures as SVG, for a paper. They draw what the summary holds, and compute no figure of their own.

mod canvas;
mod heat_map;
mod localization;
mod phases;
mod rates;
mod scale;
mod text;

use super::tables::{best_first, made_by};
use crate::evaluation::batch::{FIGURE_MARK, Figure};
use crate::evaluation::model::Summary;
use canvas::Canvas;

struct Drawing {
    title: String,
    /// What was counted, in full sentences that can serve as a caption.
    description: String,
    canvas: Canvas,
}

/// `None` if no run has what the figure shows.
pub fn figure_svg(figure: Figure, summary: &Summary) -> Option<String> {
    let runs = &best_first(summary);
    let Drawing { title, description, canvas } = match figure {
        Figure::Turns => phases::draw(runs, "turns", |phase| phase.turns),
        Figure::InputTokens => phases::draw(runs, "uncached input tokens", |phase| phase.uncached_input),
        Figure::OutputTokens => phases::draw(runs, "output tokens", |phase| phase.output),
        Figure::Localization => localization::draw(summary, runs),
        Figure::ResolvedByLanguage => rates::resolved(runs),
        Figure::SectionsByLanguage => rates::passed(runs, "sections completed", |tests| tests.sections),
        Figure::F2pByLanguage => rates::passed(runs, "fail-to-pass tests passed", |tests| tests.f2p),
        Figure::P2pByLanguage => rates::passed(runs, "pass-to-pass tests passed", |tests| tests.p2p),
        Figure::Failures => rates::failures(runs),
    }?;
    let shard = summary.provenance.shard.map(|(number, count)| format!(" This is shard {number}/{count} alone."));
    let description = format!("{description}{} {}", shard.unwrap_or_default(), made_by(summary));
    Some(format!("{FIGURE_MARK}\n{}\n", canvas.into_document(&title, &description)))
}
