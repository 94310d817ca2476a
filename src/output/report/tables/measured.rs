//! The tables of verdicts, tests and effort: LoLBench's main results, and their rates by language.

use std::collections::BTreeSet;

use crate::evaluation::model::{Average, Difference, Effort, PassRate, RunSummary, Tests};
use crate::output::report::style::{amount, percent, signed_with};
use crate::output::report::table::Table;

/// One column of the main results.
pub struct Column {
    /// The figure's name in JSON.
    pub key: &'static str,
    pub title: &'static str,
    /// What the figure is multiplied by to be shown, and with how many decimals.
    scale: (f64, usize),
}

const PERCENT: (f64, usize) = (100.0, 1);
/// The rates come first.
const RATES: usize = 4;

pub const COLUMNS: [Column; 9] = [
    Column { key: "resolved", title: "Resolved (%)", scale: PERCENT },
    Column { key: "sections", title: "Completed sections (%)", scale: PERCENT },
    Column { key: "f2p", title: "F2P pass (%)", scale: PERCENT },
    Column { key: "p2p", title: "P2P pass (%)", scale: PERCENT },
    Column { key: "turns", title: "Turns", scale: (1.0, 1) },
    Column { key: "minutes", title: "Minutes", scale: (1.0, 1) },
    Column { key: "input_tokens", title: "Input tokens (k)", scale: (0.001, 1) },
    Column { key: "output_tokens", title: "Output tokens (k)", scale: (0.001, 1) },
    Column { key: "cost_usd", title: "Cost ($)", scale: (1.0, 2) },
];

pub const METHOD: &str = "Pass rates are pooled over all tests or sections, and the rest are means over tasks";

impl Column {
    pub fn spell(&self, value: Option<f64>) -> String {
        match value {
            _ if self.scale == PERCENT => percent(value),
            Some(value) => format!("{:.*}", self.decimals(value), value * self.scale.0),
            None => amount(None),
        }
    }

    pub fn spell_difference(&self, difference: Option<f64>) -> String {
        signed_with(difference.map(|it| it * self.scale.0), self.decimals(difference.unwrap_or_default()))
    }

    /// A small amount, such as the cost of a cheap model, gets as many as keep it from looking like none.
    fn decimals(&self, value: f64) -> usize {
        const MOST: usize = 6;
        let (factor, usual) = self.scale;
        if self.scale == PERCENT {
            return usual;
        }
        (usual..=MOST).find(|&decimals| value.abs() * factor * 10f64.powi(decimals as i32) > 0.5).unwrap_or(usual)
    }
}

/// In the order of [`COLUMNS`].
fn columns(resolved: Average, tests: Tests<Average>, effort: Effort<Average>) -> Vec<Average> {
    [resolved, tests.sections, tests.f2p, tests.p2p].into_iter().chain(effort.values()).collect()
}

pub fn differences(pair: &Difference) -> Vec<Average> {
    columns(pair.resolved, pair.pass_rates.unwrap_or_default(), pair.effort.unwrap_or_default())
}

fn averages(tests: Tests<PassRate>) -> Tests<Average> {
    let rates = tests.values();
    Tests::from_fn(|at| Average { mean: rates[at].rate, n: rates[at].n, interval: rates[at].interval })
}

pub fn results(runs: &[&RunSummary]) -> Table {
    let figures: Vec<_> = runs.iter().map(|run| columns(run.resolved, averages(run.tests), run.effort)).collect();
    let names = runs.iter().map(|run| run.run.clone()).collect();
    let title = format!("Verdicts, tests and effort. {METHOD}");
    side_by_side(title, names, &figures, |_, column, figure| column.spell(figure.mean)).keyed("results")
}

/// A row for each name, with the columns that some row has. `spell` is also given the row's position.
///
/// It has no rows if only the verdicts are known, since other tables show those.
pub fn side_by_side(
    title: String,
    names: Vec<String>,
    figures: &[Vec<Average>],
    spell: impl Fn(usize, &Column, Average) -> String,
) -> Table {
    let known: Vec<_> = (0..COLUMNS.len()).filter(|&at| figures.iter().any(|row| row[at].n > 0)).collect();
    let header = ["Run", "n"].into_iter().chain(known.iter().map(|&at| COLUMNS[at].title));
    let mut table = Table::new(title + "; a figure that rests on fewer than n tasks says so", header);
    if known.iter().all(|&at| at == 0) {
        return table;
    }
    for (position, (name, row)) in names.into_iter().zip(figures).enumerate() {
        let n = row.iter().map(|figure| figure.n).max().unwrap_or_default();
        let cell = |&at: &usize| {
            let fewer = if (1..n).contains(&row[at].n) { format!(" (n = {})", row[at].n) } else { String::new() };
            spell(position, &COLUMNS[at], row[at]) + &fewer
        };
        table.rows.push([name, n.to_string()].into_iter().chain(known.iter().map(cell)).collect());
    }
    table
}

/// One table for each rate.
pub fn by_language(runs: &[&RunSummary]) -> Vec<Table> {
    let languages: BTreeSet<_> = runs.iter().flat_map(|run| run.by.language.keys()).collect();
    let of_rate = |(at, column): (usize, &Column)| {
        let method = if at == 0 { "as a mean over tasks" } else { "pooled" };
        let title = format!("{} by the language of the reference, {method}, with the number of tasks", column.title);
        let header = ["Run"].into_iter().chain(languages.iter().map(|language| language.as_str()));
        let mut table = Table::new(title, header).keyed(format!("language-{}", column.key));
        for run in runs {
            let rate = |language: &&String| {
                let group = run.by.language.get(*language)?;
                Some(columns(group.resolved, averages(group.tests), Effort::default())[at]).filter(|rate| rate.n > 0)
            };
            let rates: Vec<_> = languages.iter().map(rate).collect();
            let cell =
                |rate: &Option<Average>| rate.map_or(percent(None), |it| format!("{} ({})", percent(it.mean), it.n));
            if rates.iter().any(Option::is_some) {
                table.rows.push([run.run.clone()].into_iter().chain(rates.iter().map(cell)).collect());
            }
        }
        table
    };
    COLUMNS[..RATES].iter().enumerate().map(of_rate).collect()
}
