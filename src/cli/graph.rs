use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::output::Failure;
use super::tree::{TreeArguments, print_rows};
use crate::graph::{Direction, EdgeKind};
use crate::report::edge_line;

/// Print the edges of a repository's graph
///
/// Each line gives where a reference stands, the file or definition that holds it, and its target. Where several
/// targets fit equally well, each gets an edge that is marked ambiguous. References to code outside the repository,
/// and calls on values of unknown type, get no edge.
#[derive(Args)]
pub struct Graph {
    #[command(flatten)]
    tree: TreeArguments,

    /// Print only edges of these kinds
    #[arg(long, value_delimiter = ',')]
    kind: Vec<EdgeKind>,

    /// Print only the edges that lead on from this file or symbol, in any number of steps
    #[arg(long, value_name = "ID")]
    from: Option<String>,

    /// Print only the edges that lead to this file or symbol, in any number of steps
    #[arg(long, value_name = "ID", conflicts_with = "from")]
    to: Option<String>,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Graph {
    pub fn run(self) -> Result<(), Failure> {
        let kinds = if self.kind.is_empty() { &EdgeKind::ALL } else { &self.kind[..] };
        let index = self.tree.index()?;
        let start = self.from.map(|id| (id, Direction::Forward)).or(self.to.map(|id| (id, Direction::Backward)));
        match start {
            Some((id, direction)) => {
                print_rows(index.edges_around(&id, direction, kinds)?.into_iter(), self.json, edge_line)
            }
            None => print_rows(index.edges().filter(|edge| kinds.contains(&edge.kind)), self.json, edge_line),
        }
    }
}

impl ValueEnum for EdgeKind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
