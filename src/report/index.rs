//! An index's summary, and its symbols and edges as lines of text.

use std::fmt::Write;

use super::style::{FAINT, HEADING, counted, paint};
use crate::api::{Edge, Symbol};
use crate::graph::Certainty;
use crate::index::{IndexSummary, LanguageSummary, StageSeconds};
use crate::model::printable;

pub fn index_text(summary: &IndexSummary) -> String {
    let StageSeconds { list, extract, resolve } = summary.seconds;
    let mut text = format!(
        "{}, {}, {} and {} in {:.2} s\n",
        counted(summary.files, "file", "files"),
        counted(summary.lines as usize, "line", "lines"),
        counted(summary.definitions, "definition", "definitions"),
        counted(summary.edges, "edge", "edges"),
        list + extract + resolve,
    );
    if !summary.languages.is_empty() {
        let header = ["files", "lines", "definitions", "calls", "resolved", "ambiguous", "external", "unknown"];
        let _ = writeln!(text, "\n{}", paint(HEADING, &row("language", header.map(str::to_owned))));
        summary.languages.iter().for_each(|language| text += &(language_row(language) + "\n"));
        text += "\n";
    }
    let total = |count: fn(&LanguageSummary) -> usize| summary.languages.iter().map(count).sum();
    for (count, note) in [
        (total(|language| language.files_parsed_whole), "parsed whole, and not by outline"),
        (total(|language| language.files_with_errors), "with code that could not be parsed"),
        (summary.files_left_out, "left out"),
    ] {
        if count > 0 {
            let _ = writeln!(text, "{} {note}", counted(count, "file", "files"));
        }
    }
    text + &paint(FAINT, &format!("list {list:.2} s, extract {extract:.2} s, resolve {resolve:.2} s")) + "\n"
}

fn language_row(language: &LanguageSummary) -> String {
    let calls = language.calls;
    let parts = [calls.resolved, calls.ambiguous, calls.external, calls.unknown];
    let total: u64 = parts.iter().sum();
    let counts =
        [language.files as u64, language.lines, language.definitions as u64, total].map(|count| count.to_string());
    let share = |part| if total == 0 { "-".to_owned() } else { format!("{:.1}%", 100.0 * part as f64 / total as f64) };
    row(language.language, counts.into_iter().chain(parts.map(share)))
}

fn row(label: &str, cells: impl IntoIterator<Item = String>) -> String {
    let widths = [7, 10, 12, 9, 10, 10, 9, 8];
    cells.into_iter().zip(widths).fold(format!("{label:<10}"), |row, (cell, width)| format!("{row} {cell:>width$}"))
}

pub fn symbol_line(symbol: &Symbol<'_>) -> String {
    let words = format!("{:<12}{:<10}", format!("{:?}", symbol.kind), format!("{:?}", symbol.visibility));
    printable(&format!("{}{}  {}-{}", words.to_lowercase(), symbol.id, symbol.start, symbol.end)).into_owned()
}

pub fn edge_line(edge: &Edge<'_>) -> String {
    let doubt = if edge.certainty == Certainty::Ambiguous { "  (ambiguous)" } else { "" };
    let Edge { path, line, from, to, .. } = edge;
    printable(&format!("{path}:{line}  {from}  {}  {to}{doubt}", edge.kind.name())).into_owned()
}
