//! A table with a row for each run, whose cells are the darker the larger their share.

use super::canvas::{Anchor, Canvas, FAINT_INK, GRID, INK, LEFT, PAPER, RIGHT};
use super::canvas::{coloured, line, outlined, rectangle, row_labels, text, upright_text};
use super::scale::Scale;
use super::text::{LINE_HEIGHT, widest};
use crate::evaluation::model::RunSummary;

pub struct Column {
    /// Its lines.
    pub heading: Vec<String>,
    /// One for each run. `None` is unknown.
    pub cells: Vec<Option<Cell>>,
}

pub struct Cell {
    pub text: String,
    /// `None` leaves the cell blank.
    pub share: Option<f64>,
}

/// `meaning` says what the shade stands for. `None` if every cell is unknown.
pub fn heat_map(runs: &[&RunSummary], columns: &[Column], meaning: &str) -> Option<Canvas> {
    const WIDEST_CELL: f64 = 60.0;
    let cells = || columns.iter().flat_map(|column| column.cells.iter().flatten());
    cells().next()?;
    let scale = Scale::covering(0.0, cells().filter_map(|cell| cell.share).fold(0.0, f64::max) * 100.0, 5.0);
    let (labels, left) = row_labels(runs.iter().map(|run| &run.run));
    // Columns that do not fit continue in a block below.
    let narrowest = widest(cells().map(|cell| &cell.text)).max(2.0 * LINE_HEIGHT) + 1.4;
    let blocks = columns.len().div_ceil((((RIGHT - left) / narrowest) as usize).max(1));
    let across = columns.len().div_ceil(blocks);
    let width = ((RIGHT - left) / across as f64).min(WIDEST_CELL);

    let mut canvas = Canvas::new();
    for block in columns.chunks(across) {
        headings(&mut canvas, block, left, width);
        for (row, label) in labels.iter().enumerate() {
            let middle = canvas.row(label, left);
            for (at, column) in block.iter().enumerate() {
                let (x, cell) = (left + at as f64 * width, column.cells[row].as_ref());
                let depth = cell.and_then(|cell| cell.share).map(|share| scale.share(share * 100.0));
                let fill = depth.map_or(PAPER.to_owned(), shade);
                canvas.add(outlined(rectangle([x, middle - label.height / 2.0], [width, label.height], &fill), GRID));
                let (content, ink) = match cell {
                    None => ("?", FAINT_INK),
                    Some(cell) if depth.is_some_and(|depth| depth > 0.6) => (&*cell.text, PAPER),
                    Some(cell) => (&*cell.text, INK),
                };
                canvas.add(coloured(text([x + width / 2.0, middle], Anchor::Middle, content), ink));
            }
        }
        canvas.strip(5.0);
    }
    colour_bar(&mut canvas, &scale);
    let has_unknown = columns.iter().any(|column| column.cells.iter().any(Option::is_none));
    canvas.note(LEFT, &format!("{meaning}{}", if has_unknown { " (? is unknown)" } else { "" }));
    Some(canvas)
}

/// They stand upright if one of them is wider than its column.
fn headings(canvas: &mut Canvas, columns: &[Column], left: f64, width: f64) {
    let longest = widest(columns.iter().flat_map(|column| &column.heading));
    let lines = columns.iter().map(|column| column.heading.len()).max().unwrap_or(1);
    let is_upright = longest + 2.0 > width;
    let middle = canvas.strip(if is_upright { longest } else { lines as f64 * LINE_HEIGHT } + 2.0);
    for (at, column) in columns.iter().enumerate() {
        let x = left + (at as f64 + 0.5) * width;
        if !is_upright {
            canvas.lines([x, middle], Anchor::Middle, &column.heading);
            continue;
        }
        for (number, content) in column.heading.iter().enumerate() {
            let offset = (number as f64 - (column.heading.len() as f64 - 1.0) / 2.0) * (LINE_HEIGHT - 1.0);
            canvas.add(upright_text([x + offset, canvas.bottom - 2.0], Anchor::Start, content));
        }
    }
}

fn colour_bar(canvas: &mut Canvas, scale: &Scale) {
    const LENGTH: f64 = 120.0;
    const STEPS: u32 = 20;
    let (left, top) = (LEFT.midpoint(RIGHT) - LENGTH / 2.0, canvas.bottom);
    for start in (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS)) {
        // Each step lies over the last, so no seam shows between them.
        let fill = shade(start + 0.5 / f64::from(STEPS));
        canvas.add(rectangle([left + start * LENGTH, top], [(1.0 - start) * LENGTH, 5.0], &fill));
    }
    canvas.add(outlined(rectangle([left, top], [LENGTH, 5.0], "none"), INK));
    for (share, label) in scale.ticks() {
        let x = left + share * LENGTH;
        canvas.add(line([x, top + 5.0], [x, top + 7.0], INK));
        canvas.add(text([x, top + 11.5], Anchor::Middle, &label));
    }
    canvas.strip(16.0);
}

/// From nearly white to dark blue. One hue reads the same in greyscale, and with any colour vision.
fn shade(depth: f64) -> String {
    let channel = |(light, dark): (f64, f64)| (light + (dark - light) * depth.clamp(0.0, 1.0)).round() as u8;
    let [red, green, blue] = [(244.0, 8.0), (249.0, 58.0), (255.0, 128.0)].map(channel);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
