//! Precision against recall, of the files and functions that each run inspected and modified.

use svg::node::element::{Circle, Element, Polygon};

use super::Drawing;
use super::canvas::{Anchor, Canvas, FAINT_INK, GRID, INK, LEFT, PAPER, RIGHT};
use super::canvas::{coloured, line, outlined, rectangle, short, text, upright_text};
use super::scale::Scale;
use crate::evaluation::model::{Figures, InspectedSummary, RunSummary, Summary};
use crate::output::report::tables::{roles, scope};

/// Each run's recall and precision, where both are known.
type Points = Vec<Option<[f64; 2]>>;

const PANEL_WIDTH: f64 = (RIGHT - LEFT) / 2.0;
/// The room for the labels of the vertical axis.
const AXIS_WIDTH: f64 = 26.0;
const SIDE: f64 = PANEL_WIDTH - AXIS_WIDTH - 4.0;
/// Keeps the markers at the ends of an axis inside the frame.
const INSET: f64 = 5.0;

pub fn draw(summary: &Summary, runs: &[&RunSummary]) -> Option<Drawing> {
    let points = |of: &dyn Fn(&RunSummary) -> Option<[f64; 2]>| runs.iter().copied().map(of).collect::<Points>();
    let read = |it: InspectedSummary| Some([it.recall.mean?, it.precision.mean?]);
    let edited = |it: Figures| Some([it.recall?, it.precision?]);
    let inspected = [
        points(&|run| read(run.traces.as_ref()?.inspected.file)),
        points(&|run| read(run.traces.as_ref()?.inspected.function)),
    ];
    let modified =
        [points(&|run| edited(run.levels.file.mean.figures)), points(&|run| edited(run.levels.function.mean.figures))];
    let mut rows = vec![("Inspected", inspected), ("Modified", modified)];
    rows.retain(|(_, panels)| panels.iter().flatten().any(Option::is_some));
    rows.first()?;

    let mut canvas = Canvas::new();
    let mut names: Vec<_> = runs.iter().map(|run| run.run.clone()).collect();
    let mut unknown = vec![Vec::new(); runs.len()];
    let mut letters = 'a'..;
    for (verb, panels) in &rows {
        let top = canvas.bottom;
        for (at, (points, letter)) in panels.iter().zip(&mut letters).enumerate() {
            let title = format!("({letter}) {verb} {}", ["files", "functions"][at]);
            panel(&mut canvas, [LEFT + at as f64 * PANEL_WIDTH + AXIS_WIDTH, top + 11.0], &title, points);
            for (letters, _) in unknown.iter_mut().zip(points).filter(|(_, point)| point.is_none()) {
                letters.push(letter.to_string());
            }
        }
        canvas.strip(SIDE + 34.0);
    }
    for ((name, run), letters) in names.iter_mut().zip(runs).zip(unknown) {
        if !run.ranked.is_empty() {
            *name += " (a ranking)";
        }
        if !letters.is_empty() {
            *name += &format!(" (unknown in {})", letters.join(", "));
        }
    }
    canvas.legend(&names, |canvas, at, centre| canvas.add(marker(at, runs.len(), centre)));
    let description = format!(
        "Precision and recall against the existing files and functions that the reference changes{}. Inspected: a \
         call that reads it showed at least one of its lines; means over the tasks that have a log. Modified: {}. \
         Each panel's axes cover its own points.",
        roles(summary),
        scope(summary).replacen('M', "m", 1),
    );
    Some(Drawing { title: "Precision against recall, of files and functions".to_owned(), description, canvas })
}

fn panel(canvas: &mut Canvas, [left, top]: [f64; 2], title: &str, points: &Points) {
    let (centre, bottom) = ([left + SIDE / 2.0, top + SIDE / 2.0], top + SIDE);
    canvas.add(text([centre[0], top - 6.0], Anchor::Middle, title));
    canvas.add(text([centre[0], bottom + 15.0], Anchor::Middle, "Recall"));
    canvas.add(upright_text([left - AXIS_WIDTH + 4.0, centre[1]], Anchor::Middle, "Precision"));
    canvas.add(outlined(rectangle([left, top], [SIDE; 2], "none"), INK));
    if points.iter().all(Option::is_none) {
        return canvas.add(coloured(text(centre, Anchor::Middle, "unknown"), FAINT_INK));
    }
    let [recall, precision] = [0, 1].map(|axis| axis_for(points.iter().flatten().map(|point| point[axis])));
    let x = |share: f64| left + INSET + share * (SIDE - 2.0 * INSET);
    let y = |share: f64| bottom - INSET - share * (SIDE - 2.0 * INSET);
    for (share, label) in recall.ticks() {
        canvas.add(line([x(share), top], [x(share), bottom], GRID));
        canvas.add(text([x(share), bottom + 6.0], Anchor::Middle, &label));
    }
    for (share, label) in precision.ticks() {
        canvas.add(line([left, y(share)], [left + SIDE, y(share)], GRID));
        canvas.add(text([left - 2.0, y(share)], Anchor::End, &label));
    }
    for (at, point) in points.iter().enumerate() {
        if let Some([across, up]) = *point {
            canvas.add(marker(at, points.len(), [x(recall.share(across)), y(precision.share(up))]));
        }
    }
}

/// Runs often lie close together, so an axis covers only their range. It is never so short as to magnify noise.
fn axis_for(shares: impl Iterator<Item = f64> + Clone) -> Scale {
    const SHORTEST: f64 = 0.15;
    let (low, high) = (shares.clone().fold(1.0, f64::min), shares.fold(0.0, f64::max));
    let length = (high - low).max(SHORTEST);
    let start = (low.midpoint(high) - length / 2.0).min(1.0 - length).max(0.0);
    Scale::covering(start, start + length, 4.0)
}

/// A shape and a fill that no other run has. Where there are too many runs for that, each has its number.
fn marker(run: usize, runs: usize, [x, y]: [f64; 2]) -> Element {
    /// They differ in lightness, so greyscale keeps them apart.
    const FILLS: [&str; 4] = ["#12356b", "#f5c04a", "#d1495b", PAPER];
    /// The number of corners, the angle of the first, and the radii of the even and of the odd ones.
    const POLYGONS: [(u32, f64, [f64; 2]); 9] = [
        (4, 45.0, [2.9, 2.9]),
        (3, 0.0, [3.2, 3.2]),
        (4, 0.0, [3.0, 3.0]),
        (3, 180.0, [3.2, 3.2]),
        (10, 0.0, [3.5, 1.6]),
        (8, 45.0, [3.6, 1.3]),
        (3, 90.0, [3.2, 3.2]),
        (8, 0.0, [3.6, 1.3]),
        (3, 270.0, [3.2, 3.2]),
    ];
    const SHAPES: usize = POLYGONS.len() + 1;
    if runs > SHAPES * FILLS.len() {
        return text([x, y], Anchor::Middle, &(run + 1).to_string());
    }
    let mut shape: Element = match POLYGONS.get((run % SHAPES).wrapping_sub(1)) {
        None => Circle::new().set("cx", short(x)).set("cy", short(y)).set("r", 2.3).into(),
        Some(&(corners, first, radii)) => {
            let corner = |at: u32| {
                let (sine, cosine) = (first + 360.0 * f64::from(at) / f64::from(corners)).to_radians().sin_cos();
                let radius = radii[at as usize % 2];
                format!("{},{}", short(x + radius * sine), short(y - radius * cosine))
            };
            Polygon::new().set("points", (0..corners).map(corner).collect::<Vec<_>>().join(" ")).into()
        }
    };
    let fill = FILLS[(run % SHAPES + run / SHAPES) % FILLS.len()];
    for (name, value) in [("fill", fill), ("fill-opacity", "0.85"), ("stroke", INK), ("stroke-width", "0.4")] {
        svg::Node::assign(&mut shape, name, value);
    }
    shape
}
