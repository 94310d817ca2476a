//! The tables that compare runs with their baselines, over the tasks that count for both.

use super::measured::{COLUMNS, Column, METHOD, differences, side_by_side};
use crate::evaluation::model::{Average, Difference, Estimate, Summary};
use crate::output::report::style::{figure, p_value, signed, with_interval};
use crate::output::report::table::Table;

/// One for all pairs, and one with the details of each.
pub fn tables(summary: &Summary) -> Vec<Table> {
    [overview(&summary.comparisons)].into_iter().chain(summary.comparisons.iter().map(details)).collect()
}

fn overview(pairs: &[Difference]) -> Table {
    let title = format!("Runs with their differences from their baselines, over the tasks that both have. {METHOD}");
    let names = pairs.iter().map(|pair| format!("{} against {}", pair.run, pair.against)).collect();
    let spell = |at: usize, column: &Column, difference: Average| match own(&pairs[at], column.key, difference) {
        None => figure(None),
        value => format!("{} ({})", column.spell(value), column.spell_difference(difference.mean)),
    };
    side_by_side(title, names, &pairs.iter().map(differences).collect::<Vec<_>>(), spell).keyed("baselines")
}

fn details(pair: &Difference) -> Table {
    let (run, against) = (&pair.run, &pair.against);
    let title = format!("{run} against {against}, task by task. {METHOD}; p is of the exact sign test");
    let header = ["Figure", "n", "Baseline", "Run", "Difference [95%]", "Better", "Worse", "p"];
    let mut table = Table::new(title, header).keyed("comparison");
    // A figure without a column of the main results is a share.
    let mut add = |label: String, key: &str, difference: Average, column: Option<&Column>| {
        let spell = |value| column.map_or_else(|| figure(value), |column| column.spell(value));
        let spell_signed = |value| column.map_or_else(|| signed(value), |column| column.spell_difference(value));
        let (before, after) = (pair.against_means.get(key).copied(), own(pair, key, difference));
        let mut row = vec![label, difference.n.to_string(), spell(before), spell(after)];
        row.push(with_interval(difference.mean, difference.interval, spell_signed));
        row.extend(match pair.tests.get(key) {
            Some(test) => [test.wins.to_string(), test.losses.to_string(), p_value(test.p)],
            None => [(); 3].map(|()| figure(None)),
        });
        table.rows.push(row);
    };
    add("Resolved".to_owned(), "resolved", pair.resolved, None);
    for (level, Estimate { figures, intervals }) in [("File", pair.file), ("Function", pair.function)] {
        for (name, mean, interval) in [
            ("precision", figures.precision, intervals.map(|it| it.precision)),
            ("recall", figures.recall, intervals.map(|it| it.recall)),
            ("F1", figures.f1, intervals.map(|it| it.f1)),
        ] {
            let key = format!("{level}_{name}").to_lowercase();
            add(format!("{level} {name}"), &key, Average { mean, n: figures.n, interval }, None);
        }
    }
    for (column, difference) in COLUMNS.iter().zip(differences(pair)).skip(1).filter(|(_, it)| it.n > 0) {
        add(column.title.to_owned(), column.key, difference, Some(column));
    }
    table
}

/// The run's own figure, over the tasks that both have.
fn own(pair: &Difference, key: &str, difference: Average) -> Option<f64> {
    // Rounding in the sum must not turn a mean of 0 or 1 into one that is shown as nearly that.
    Some(((pair.against_means.get(key)? + difference.mean?) * 1e9).round().abs() / 1e9)
}
