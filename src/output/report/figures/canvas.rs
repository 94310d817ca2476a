//! A sheet as wide as one column of a paper, which grows downwards. Lengths are in points.
//!
//! It uses plain attributes and no style sheet, so that every converter draws it alike.

use svg::node::element::{Description, Element, Line, Rectangle, Text, Title};
use svg::{Document, Node};

use super::text::{FONT_FAMILY, FONT_SIZE, LINE_HEIGHT, widest, wrapped, writable};

const WIDTH: f64 = 240.0;
pub const LEFT: f64 = 2.0;
pub const RIGHT: f64 = WIDTH - LEFT;

pub const INK: &str = "#1a1a1a";
pub const FAINT_INK: &str = "#666666";
pub const GRID: &str = "#d9d9d9";
pub const PAPER: &str = "#ffffff";

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Canvas {
    nodes: Vec<Box<dyn Node>>,
    /// The top of what is still blank.
    pub bottom: f64,
}

/// A run's name at the left of its row.
pub struct RowLabel {
    lines: Vec<String>,
    pub height: f64,
}

impl Canvas {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), bottom: LEFT }
    }

    pub fn add(&mut self, node: impl Into<Box<dyn Node>>) {
        self.nodes.push(node.into());
    }

    /// Takes a strip of this height, and gives its middle.
    pub fn strip(&mut self, height: f64) -> f64 {
        self.bottom += height;
        self.bottom - height / 2.0
    }

    /// Lines of text around the height `middle`.
    pub fn lines(&mut self, [x, middle]: [f64; 2], anchor: Anchor, lines: &[String]) {
        let first = middle - (lines.len() as f64 - 1.0) * LINE_HEIGHT / 2.0;
        for (at, line) in lines.iter().enumerate() {
            self.add(text([x, first + at as f64 * LINE_HEIGHT], anchor, line));
        }
    }

    /// Takes a strip for the row, and gives its middle. The label ends a little before `edge`.
    pub fn row(&mut self, label: &RowLabel, edge: f64) -> f64 {
        let middle = self.strip(label.height);
        self.lines([edge - 3.0, middle], Anchor::End, &label.lines);
        middle
    }

    /// Text in a strip of its own, centred between `left` and the right margin.
    pub fn note(&mut self, left: f64, note: &str) {
        let lines = wrapped(note, RIGHT - left);
        let middle = self.strip(lines.len() as f64 * LINE_HEIGHT + 2.0);
        self.lines([left.midpoint(RIGHT), middle], Anchor::Middle, &lines);
    }

    /// A legend in as many columns as fit. `key` draws the sample of an entry around a point.
    pub fn legend(&mut self, names: &[String], key: impl Fn(&mut Self, usize, [f64; 2])) {
        const KEY: f64 = 12.0;
        const GAP: f64 = 6.0;
        let column = (widest(names) + KEY + GAP).min(RIGHT - LEFT);
        let columns = (((RIGHT - LEFT) / column) as usize).min(names.len()).max(1);
        let left = (WIDTH - column * columns as f64) / 2.0;
        for (row, names) in names.chunks(columns).enumerate() {
            let entries: Vec<_> = names.iter().map(|name| wrapped(name, column - KEY - 1.0)).collect();
            let middle = self.strip(entries.iter().map(Vec::len).max().unwrap_or(1) as f64 * LINE_HEIGHT + 2.0);
            for (at, lines) in entries.iter().enumerate() {
                let x = left + at as f64 * column;
                key(self, row * columns + at, [x + KEY / 2.0 - 1.0, middle]);
                self.lines([x + KEY, middle], Anchor::Start, lines);
            }
        }
    }

    pub fn into_document(self, title: &str, description: &str) -> Document {
        let height = (self.bottom + LEFT).ceil();
        let mut document = Document::new()
            .set("width", format!("{WIDTH}pt"))
            .set("height", format!("{height}pt"))
            .set("viewBox", (0, 0, WIDTH, height))
            .set("role", "img")
            .set("font-family", FONT_FAMILY)
            .set("font-size", FONT_SIZE)
            .set("fill", INK)
            .add(Title::new(writable(title)))
            .add(Description::new().add(svg::node::Text::new(writable(description))))
            .add(rectangle([0.0, 0.0], [WIDTH, height], PAPER));
        self.nodes.into_iter().for_each(|node| document.append(node));
        document
    }
}

/// The labels, and the edge at which the rows' content starts.
pub fn row_labels<'n>(names: impl Iterator<Item = &'n String>) -> (Vec<RowLabel>, f64) {
    const WIDEST: f64 = 80.0;
    let label = |lines: Vec<String>| RowLabel { height: lines.len() as f64 * LINE_HEIGHT + 3.0, lines };
    let labels: Vec<_> = names.map(|name| label(wrapped(name, WIDEST))).collect();
    let edge = LEFT + widest(labels.iter().flat_map(|label| &label.lines)) + 3.0;
    (labels, edge)
}

/// One line around the height `middle`. Converters differ in `dominant-baseline`, so the baseline is set here.
pub fn text([x, middle]: [f64; 2], anchor: Anchor, content: &str) -> Element {
    let anchor = ["start", "middle", "end"][anchor as usize];
    let text = Text::new(writable(content)).set("x", short(x)).set("y", short(middle + 0.35 * FONT_SIZE));
    text.set("text-anchor", anchor).into()
}

/// The same, read from the bottom up.
pub fn upright_text([x, y]: [f64; 2], anchor: Anchor, content: &str) -> Element {
    let mut text = text([x, y], anchor, content);
    text.assign("transform", format!("rotate(-90 {} {})", short(x), short(y)));
    text
}

pub fn coloured(mut text: Element, colour: &str) -> Element {
    text.assign("fill", colour);
    text
}

pub fn rectangle([left, top]: [f64; 2], [width, height]: [f64; 2], fill: &str) -> Rectangle {
    let placed = Rectangle::new().set("x", short(left)).set("y", short(top));
    placed.set("width", short(width)).set("height", short(height)).set("fill", fill)
}

pub fn outlined(rectangle: Rectangle, colour: &str) -> Rectangle {
    rectangle.set("stroke", colour).set("stroke-width", 0.3)
}

pub fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> Line {
    let placed = Line::new().set("x1", short(x1)).set("y1", short(y1)).set("x2", short(x2)).set("y2", short(y2));
    placed.set("stroke", colour).set("stroke-width", 0.5)
}

/// Finer than any printer.
pub fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
