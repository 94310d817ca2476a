//! `summary.csv`: a row for each run, with the summary's fields as columns.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::table::csv_text;
use crate::analysis::task::{Granularity, Levels};
use crate::evaluation::model::{Intervals, Summary};
use crate::tree::change::Status;

/// Each cell's text, by the name of its column and in their order.
type Row = Map<String, Value>;

pub fn write_summary_csv(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let provenance = &summary.provenance;
    let options = json!(provenance.options).to_string();
    let mut rows = Vec::new();
    for (run, input) in summary.runs.iter().zip(&provenance.inputs.runs) {
        let mut row = Row::new();
        let mut put = |name: &str, value: Value| flatten(name, value, &mut row);
        put("", json!({"run": run.run, "tasks": run.tasks, "coverage": run.coverage, "resolved": run.resolved.mean}));
        for granularity in Granularity::ALL {
            let level = &run.levels[granularity];
            let bounds = |side: usize| {
                let of = |pick: fn(Intervals) -> [f64; 2]| level.mean.intervals.map(|it| pick(it)[side]);
                json!({"precision": of(|it| it.precision), "recall": of(|it| it.recall), "f1": of(|it| it.f1)})
            };
            put(granularity.name(), json!(level.mean.figures));
            put(granularity.name(), json!({"low": bounds(0), "high": bounds(1), "micro": level.micro}));
            put(
                granularity.name(),
                json!({"precision_without_harness_edits": level.without_harness_edits.mean.precision}),
            );
        }
        Status::ALL.into_iter().for_each(|status| put(status.name(), json!(run.statuses.get(&status).unwrap_or(&0))));
        put("", json!({"version": provenance.version, "options": options}));
        put("", json!({"tasks_sha256": provenance.inputs.tasks.sha256, "run_sha256": input.input.sha256}));
        put("not_parsed", json!(run.not_parsed));
        put("ranked", json!(run.ranked));
        put("resolved", json!({"n": run.resolved.n, "interval": run.resolved.interval}));
        for granularity in [Granularity::File, Granularity::Function] {
            put(granularity.name(), json!({"when_edited": run.levels[granularity].when_edited}));
        }
        put("harness_errors", json!(run.harness_errors));
        if let Some(traces) = &run.traces {
            put("traces", json!(traces));
        }
        put("", json!({"tests": run.tests, "effort": run.effort}));
        run.unresolved.iter().for_each(|unresolved| put("unresolved", json!(unresolved)));
        run.failures.iter().for_each(|failures| put("failures", json!(failures)));
        for (language, group) in &run.by.language {
            let Levels { file, function, .. } = group.levels;
            let figures = json!({"resolved": group.resolved, "tests": group.tests, "file": file, "function": function});
            put(&format!("by_language_{language}"), figures);
        }
        for (number, pair) in (1..).zip(summary.comparisons.iter().filter(|pair| pair.run == run.run)) {
            put(&format!("comparison_{number}"), json!(pair));
        }
        rows.push(row);
    }
    let columns: Row = rows.iter().flat_map(Row::keys).map(|name| (name.clone(), Value::Null)).collect();
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(columns.keys())?;
    for row in &rows {
        csv.write_record(columns.keys().map(|name| row.get(name).and_then(Value::as_str).unwrap_or_default()))?;
    }
    csv.flush()
}

fn flatten(name: &str, value: Value, row: &mut Row) {
    let cell = match value {
        Value::Object(fields) => {
            let inner = |field| format!("{name}_{field}").trim_start_matches('_').to_owned();
            return fields.into_iter().for_each(|(field, value)| flatten(&inner(field), value, row));
        }
        // An interval has the same two columns whether or not it is known.
        bounds if name.ends_with("_interval") => {
            return flatten(name.trim_end_matches("_interval"), json!({"low": bounds[0], "high": bounds[1]}), row);
        }
        Value::Array(bounds) => return flatten(name, json!({"low": bounds.first(), "high": bounds.last()}), row),
        Value::Null => String::new(),
        Value::String(text) => csv_text(&text),
        other => other.to_string(),
    };
    row.insert(name.to_owned(), cell.into());
}
