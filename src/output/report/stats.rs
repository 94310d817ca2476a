//! The tables of `stats`.

use super::table::{Table, TableFormat};
use crate::evaluation::model::Stats;

/// In the order of `Measures::list`: each measure's name for a person, and its field in JSON.
const NAMES: [(&str, &str); 11] = [
    ("Changed lines", "lines"),
    ("Changed files", "files"),
    ("Changed classes", "classes"),
    ("Changed functions", "functions"),
    ("Repository's lines of code, without comments and blanks", "repo_code_lines"),
    ("All lines of its parsed files", "repo_lines"),
    ("Share of class names mentioned", "class_mention_rate"),
    ("Share of function names mentioned", "function_mention_rate"),
    ("Share of file names mentioned", "file_mention_rate"),
    ("Median rank of its files by locate", "file_rank"),
    ("Share of its files in locate's top ten", "file_recall_at_10"),
];

/// A row for each measure, with the datasets side by side.
pub fn stats_table(stats: &Stats, format: TableFormat) -> String {
    let counts: Vec<_> =
        stats.datasets.iter().map(|it| format!("{} tasks of {}", it.difficulty.tasks, it.name)).collect();
    let mut header = vec!["Measure".to_owned()];
    for dataset in &stats.datasets {
        let mean = if stats.datasets.len() > 1 { format!("{}: mean", dataset.name) } else { "Mean".to_owned() };
        header.extend([mean, "Median".to_owned(), "n".to_owned()]);
    }
    let title = format!("{}; each reference with its tests", counts.join(", "));
    let mut table = Table::new(title, header.iter().map(String::as_str));
    for at in known_measures(stats) {
        let mut row = vec![NAMES[at].0.to_owned()];
        for difficulty in stats.datasets.iter().map(|dataset| &dataset.difficulty) {
            row.extend([difficulty.mean, difficulty.median].map(|values| spelled(values.list()[at], format)));
            row.push(difficulty.n.list()[at].unwrap_or(0).to_string());
        }
        table.rows.push(row);
    }
    table.in_format(format)
}

/// A row for each task.
pub fn task_stats_table(stats: &Stats, format: TableFormat) -> String {
    let header = ["instance_id", "dataset", "repo"].into_iter().chain(known_measures(stats).map(|at| NAMES[at].1));
    let mut table = Table::new("Each task's reference with its tests", header);
    for dataset in &stats.datasets {
        for task in &dataset.by_task {
            let values = known_measures(stats).map(|at| spelled(task.measures.list()[at], format));
            table
                .rows
                .push([&task.instance_id, &dataset.name, &task.repo].into_iter().cloned().chain(values).collect());
        }
    }
    table.in_format(format)
}

fn known_measures(stats: &Stats) -> impl Iterator<Item = usize> {
    (0..NAMES.len()).filter(|&at| stats.all.n.list()[at].is_some())
}

/// CSV is for programs, and keeps every digit.
fn spelled(value: Option<f64>, format: TableFormat) -> String {
    match value {
        _ if format == TableFormat::Csv => value.map(|value| value.to_string()).unwrap_or_default(),
        Some(value) if value.fract() == 0.0 || value >= 1000.0 => format!("{value:.0}"),
        Some(value) => format!("{value:.*}", if value < 10.0 { 3 } else { 2 }),
        None => "-".to_owned(),
    }
}
