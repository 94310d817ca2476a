//! The answers to questions about a graph, and lists of symbols, grouped by file and cut to fit a terminal.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::{FAINT, HEADING, NOTABLE, paint};
use crate::api::{Id, ListedSymbol, Step, UnknownCall};
use crate::base::printable;
use crate::index::graph::Certainty;

const WIDTH: usize = 100;
/// The columns that a row's line number takes.
const MARGIN: usize = 8;

/// Rows under the paths of their files.
#[derive(Default)]
struct Grouped<'g> {
    text: String,
    path: Option<&'g str>,
}

impl<'g> Grouped<'g> {
    fn heading(&mut self, text: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.text += &format!("{gap}{}\n", paint(NOTABLE, text));
        self.path = None;
    }

    fn row(&mut self, path: &'g str, line: u32, text: &str) {
        if self.path.replace(path) != Some(path) {
            self.text += &(paint(HEADING, path) + "\n");
        }
        self.text += &format!("{}  {}\n", paint(FAINT, &format!("{line:>6}")), printable(text));
    }
}

/// Cuts the start of a text that is too wide, since the end of an id tells most.
fn keep_end(text: &str, room: usize) -> Cow<'_, str> {
    if text.width() <= room {
        return text.into();
    }
    let mut width = 1;
    let kept = text.char_indices().rev().take_while(|(_, character)| {
        width += character.width().unwrap_or(1);
        width <= room
    });
    format!("…{}", kept.last().map_or("", |(start, _)| &text[start..])).into()
}

fn keep_start(text: &str, room: usize) -> Cow<'_, str> {
    if text.width() <= room {
        return text.into();
    }
    let mut width = 1;
    let kept = text.chars().take_while(|character| {
        width += character.width().unwrap_or(1);
        width <= room
    });
    kept.chain(['…']).collect::<String>().into()
}

/// An id without its path. Parameter types are the first thing to go where there is no room.
fn short(id: Id<'_>, room: usize) -> String {
    let name = id.symbol.unwrap_or("(top level)");
    let without_types = match (name.find('('), name.rfind(')')) {
        (Some(open), Some(close)) if name.width() > room && open < close => {
            format!("{}(…){}", &name[..open], &name[close + 1..])
        }
        _ => name.to_owned(),
    };
    keep_end(&without_types, room).into_owned()
}

/// `is_forward` groups the edges by the files that they lead to, and not by those in which they stand.
pub fn steps_text(steps: &[Step<'_>], is_forward: bool) -> String {
    let mut steps = steps.to_vec();
    if is_forward {
        steps.sort_by_key(|step| (step.depth, step.edge.to_path, step.edge.to_line));
    }
    let (mut grouped, has_depths) = (Grouped::default(), steps.last().is_some_and(|step| step.depth > 1));
    for at_depth in steps.chunk_by(|a, b| a.depth == b.depth) {
        if has_depths {
            grouped.heading(&format!("Step {}", at_depth[0].depth));
        }
        for edge in at_depth.iter().map(|step| step.edge) {
            let doubt = if edge.certainty == Certainty::Ambiguous { " (ambiguous)" } else { "" };
            let place = if is_forward { format!(" at line {}", edge.line) } else { String::new() };
            let room = WIDTH - MARGIN - edge.kind.name().len() - doubt.len() - place.len() - 4;
            let name = |id: Id<'_>, room| {
                if id.symbol.is_some() { short(id, room) } else { keep_end(id.path, room).into_owned() }
            };
            let to = name(edge.to, room / 2);
            let from =
                if is_forward { name(edge.from, room - to.width()) } else { short(edge.from, room - to.width()) };
            let text = format!("{from}  {}  {to}{place}{doubt}", edge.kind.name());
            if is_forward {
                grouped.row(edge.to_path, edge.to_line, &text)
            } else {
                grouped.row(edge.path, edge.line, &text)
            }
        }
    }
    grouped.text
}

pub fn unknown_calls_text(calls: &[UnknownCall<'_>]) -> String {
    let mut grouped = Grouped::default();
    for call in calls {
        let name = keep_start(call.name, WIDTH / 3);
        grouped.row(
            call.path,
            call.line,
            &format!("{}  may call  {name}", short(call.from, WIDTH - MARGIN - 12 - name.width())),
        );
    }
    grouped.text
}

/// An outline shows the signatures alone, and indents the members.
pub fn symbols_text(symbols: &[ListedSymbol<'_>], is_outline: bool) -> String {
    let mut grouped = Grouped::default();
    for ListedSymbol { symbol, depth, signature } in symbols {
        let (kind, room) = (format!("{:?}", symbol.kind).to_lowercase(), WIDTH - MARGIN);
        let visibility = format!("{:?}", symbol.visibility).to_lowercase();
        let text = match signature {
            Some(signature) if is_outline => format!("{}{signature}", "  ".repeat(*depth)),
            Some(signature) => format!("{kind:<12}{signature}"),
            None => format!("{kind:<12}{visibility:<10}{}", short(symbol.id, room - 22)),
        };
        grouped.row(symbol.path, symbol.line, &keep_start(&text, room));
    }
    grouped.text
}
