//! The graph as dependencies between files or folders, and their cycles.

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Certainty, EdgeKind, Graph};
use crate::base::folder_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    File,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Dependency<'g> {
    pub from: &'g str,
    pub to: &'g str,
    /// How many edges it stands for.
    pub edges: usize,
    /// The number, from 1, of the group of units that all depend on each other, if both ends lie in one.
    pub cycle: Option<usize>,
}

impl Graph {
    /// Sorted by their ends. An ambiguous edge could close a cycle that is not there, so only resolved ones count.
    pub fn roll_up(&self, unit: Unit, kinds: &[EdgeKind]) -> Vec<Dependency<'_>> {
        let (names, unit_of_file) = self.units(unit);
        let mut counts: BTreeMap<(u32, u32), usize> = BTreeMap::new();
        for link in self.links() {
            let (from, to) = (unit_of_file[link.file as usize], unit_of_file[self.file_of(link.to).0 as usize]);
            if from != to && link.certainty == Certainty::Resolved && kinds.contains(&link.kind) {
                *counts.entry((from, to)).or_default() += 1;
            }
        }
        let cycles = cycle_numbers(&DiGraph::from_edges(counts.keys().copied()));
        let dependencies = counts.into_iter().map(|((from, to), edges)| {
            let (from, to) = (from as usize, to as usize);
            Dependency {
                from: names[from],
                to: names[to],
                edges,
                cycle: if cycles[from] == cycles[to] { cycles[from] } else { None },
            }
        });
        dependencies.collect()
    }

    /// The sorted names of the units, and each file's place among them.
    fn units(&self, unit: Unit) -> (Vec<&str>, Vec<u32>) {
        let of_files = self.paths.iter().map(|path| match unit {
            Unit::File => path.as_str(),
            Unit::Folder => folder_of(path),
        });
        let mut names: Vec<&str> = of_files.clone().collect();
        names.sort_unstable();
        names.dedup();
        let places = of_files.map(|name| names.partition_point(|&other| other < name) as u32).collect();
        (names, places)
    }
}

/// Kosaraju's algorithm needs no recursion, so a long chain cannot overflow the stack.
fn cycle_numbers(graph: &DiGraph<(), ()>) -> Vec<Option<usize>> {
    let mut groups = kosaraju_scc(graph);
    groups.retain(|group| group.len() > 1);
    groups.sort_by_cached_key(|group| group.iter().min().copied());
    let mut numbers = vec![None; graph.node_count()];
    for (number, group) in (1..).zip(groups) {
        group.into_iter().for_each(|member| numbers[member.index()] = Some(number));
    }
    numbers
}
