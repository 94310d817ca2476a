//! The tables that only the page has, since it shows one of them at a time: the means of each group of tasks.

use std::collections::BTreeSet;

use super::super::style::figure;
use super::super::table::Table;
use super::super::tables::LEVELS;
use crate::analysis::task::Granularity;
use crate::evaluation::model::{Breakdown, Breakdowns, RunSummary};

type Grouping = (&'static str, &'static str, fn(&Breakdowns) -> &Breakdown);

/// Each with its key, and with how a caption names it.
const GROUPINGS: [Grouping; 4] = [
    ("repo", "repository", |by| &by.repo),
    ("language", "language", |by| &by.language),
    ("size", "the number of files in the reference", |by| &by.size),
    ("verdict", "verdict", |by| &by.resolved),
];

pub fn group_tables(runs: &[&RunSummary]) -> Vec<Table> {
    let of_level = |grouping, level| [0, 1, 2].map(|rate| table(runs, grouping, level, rate));
    let tables = GROUPINGS.into_iter().flat_map(|grouping| LEVELS.map(|level| of_level(grouping, level))).flatten();
    tables.filter(|table| table.rows.len() > 1).collect()
}

fn table(runs: &[&RunSummary], (key, noun, of): Grouping, granularity: Granularity, rate: usize) -> Table {
    let (level, name) = (granularity.name(), super::board::RATES[rate]);
    let groups: BTreeSet<_> = runs.iter().flat_map(|run| of(&run.by).keys()).collect();
    let mut groups = Vec::from_iter(groups);
    if key == "size" {
        // Such as `4-10` and `31+`.
        groups.sort_by_key(|range| range.split(['-', '+']).next().and_then(|least| least.parse::<usize>().ok()));
    }
    let title = format!("The mean of {level} {name} over tasks, by {noun}, with the number of tasks");
    let header = ["Run"].into_iter().chain(groups.iter().map(|group| group.as_str()));
    let mut table = Table::new(title, header).keyed(format!("groups-{key}-{}-{level}", name.to_lowercase()));
    for run in runs.iter().filter(|run| !of(&run.by).is_empty()) {
        let cell = |group: &&String| {
            let it = of(&run.by).get(*group).map(|group| group.levels[granularity]).unwrap_or_default();
            format!("{} ({})", figure([it.precision, it.recall, it.f1][rate]), it.n)
        };
        table.rows.push([run.run.clone()].into_iter().chain(groups.iter().map(cell)).collect());
    }
    table
}
