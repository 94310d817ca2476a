//! The rows of `graph` and `symbols`, in each of their forms.

use std::io::{self, Write};

use serde::Serialize;

use super::answers::{steps_text, unknown_calls_text};
use super::export::{Arrow, write_dot, write_graphml};
use super::index::{dependency_line, edge_line};
use crate::api::Rows;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GraphFormat {
    Text,
    Jsonl,
    Dot,
    Graphml,
}

/// The text of the answers that are grouped and coloured. `None` for plain lists, which [`write_rows`] writes.
pub fn grouped_text(rows: &Rows<'_>) -> Option<String> {
    match rows {
        Rows::Steps { steps, is_forward } => Some(steps_text(steps, *is_forward)),
        Rows::Path(steps) => Some(steps_text(steps.as_deref().unwrap_or_default(), false)),
        Rows::UnknownCalls(calls) => Some(unknown_calls_text(calls)),
        Rows::Edges(_) | Rows::Dependencies(_) => None,
    }
}

pub fn write_rows(out: &mut dyn Write, rows: Rows<'_>, format: GraphFormat) -> io::Result<()> {
    match (rows, format) {
        (Rows::Edges(mut edges), GraphFormat::Text) => edges.try_for_each(|it| writeln!(out, "{}", edge_line(&it))),
        (Rows::Dependencies(all), GraphFormat::Text) => {
            all.iter().try_for_each(|it| writeln!(out, "{}", dependency_line(it)))
        }
        (Rows::Edges(edges), _) => export(out, edges, format),
        (Rows::Dependencies(all), _) => export(out, all.into_iter(), format),
        (Rows::Steps { steps, .. }, _) => export(out, steps.into_iter(), format),
        (Rows::Path(steps), _) => export(out, steps.into_iter().flatten(), format),
        (Rows::UnknownCalls(calls), _) => write_json_rows(out, calls.into_iter()),
    }
}

fn export(
    out: &mut dyn Write,
    rows: impl Iterator<Item = impl Arrow + Serialize>,
    format: GraphFormat,
) -> io::Result<()> {
    match format {
        GraphFormat::Dot => write_dot(out, rows),
        GraphFormat::Graphml => write_graphml(out, rows),
        GraphFormat::Text | GraphFormat::Jsonl => write_json_rows(out, rows),
    }
}

pub fn write_json_rows(out: &mut dyn Write, mut rows: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
    let mut line = Vec::new();
    rows.try_for_each(|row| {
        line.clear();
        serde_json::to_writer(&mut line, &row)?;
        line.push(b'\n');
        out.write_all(&line)
    })
}
