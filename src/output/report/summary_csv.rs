//! `summary.csv`: a row for each run, with the summary's fields as columns.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::table::csv_text;
use crate::analysis::task::Granularity;
use crate::evaluation::model::{Intervals, Summary};
use crate::tree::change::Status;

pub fn write_summary_csv(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let provenance = &summary.provenance;
    let options = json!(provenance.options).to_string();
    let mut rows = Vec::new();
    for (run, input) in summary.runs.iter().zip(&provenance.inputs.runs) {
        let mut row = Vec::new();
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
        rows.push(row);
    }
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in rows.iter().flatten() {
        names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
    }
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(&names)?;
    for row in &rows {
        csv.write_record(names.iter().map(|name| row.iter().find(|cell| cell.0 == *name).map_or("", |cell| &cell.1)))?;
    }
    csv.flush()
}

fn flatten(name: &str, value: Value, row: &mut Vec<(String, String)>) {
    let cell = match value {
        Value::Object(fields) => {
            let inner = |field| format!("{name}_{field}").trim_start_matches('_').to_owned();
            return fields.into_iter().for_each(|(field, value)| flatten(&inner(field), value, row));
        }
        // An interval has the same two columns whether or not it is known.
        bounds if name.ends_with("_interval") => {
            return flatten(name.trim_end_matches("_interval"), json!({"low": bounds[0], "high": bounds[1]}), row);
        }
        Value::Null => String::new(),
        Value::String(text) => csv_text(&text),
        other => other.to_string(),
    };
    row.push((name.to_owned(), cell));
}
