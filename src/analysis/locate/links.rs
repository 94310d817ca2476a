//! Spreads weight from some files or definitions to their neighbours in the graph.

use super::corpus::Corpus;
use super::signal::Tally;
use crate::index::graph::{Direction, EdgeKind, Neighbours, Vertex};

pub struct Links<'l> {
    corpus: &'l Corpus<'l>,
    neighbours: Neighbours<'l>,
    /// For each direction and each file, the other files that its edges lead to.
    files: [Vec<Vec<u32>>; 2],
}

/// A neighbour of a definition.
pub struct Step {
    pub from: Vertex,
    pub to: Vertex,
    pub kind: EdgeKind,
    pub direction: Direction,
    pub weight: f32,
}

impl<'l> Links<'l> {
    pub fn new(corpus: &'l Corpus<'l>) -> Self {
        let [mut forward, mut backward] = [(); 2].map(|()| vec![Vec::new(); corpus.files.len()]);
        for (from, file) in corpus.files.iter().enumerate() {
            let used = file.vertex.into_iter().flat_map(|file| corpus.graph.files_used_by(file));
            for to in used.filter_map(|used| corpus.home(used)) {
                forward[from].push(to as u32);
                backward[to].push(from as u32);
            }
        }
        let neighbours = Neighbours::new(corpus.graph, |link| link.kind != EdgeKind::Contains);
        Self { corpus, neighbours, files: [forward, backward] }
    }

    /// An edge counts for less, the more edges its two files have. Each file's cause is a seed.
    pub fn files_near(&self, seeds: &[(usize, f32)], direction: Direction) -> Tally<usize> {
        let mut tally = Tally::new(self.corpus.files.len());
        let (out, back) = (&self.files[direction as usize], &self.files[1 - direction as usize]);
        for &(seed, weight) in seeds {
            for other in out[seed].iter().map(|&other| other as usize) {
                tally.add(other, weight / ((out[seed].len() * back[other].len()) as f32).sqrt(), seed);
            }
        }
        tally
    }

    /// One step from each seed, along the kinds that `follows` takes. A step counts for less, the more there are.
    pub fn steps(&self, seeds: &[(Vertex, f32)], direction: Direction, follows: fn(EdgeKind) -> bool) -> Vec<Step> {
        let mut steps = Vec::new();
        for &(from, weight) in seeds {
            let links = self.neighbours.of(from, direction).filter(|&(link, to)| follows(link.kind) && to != from);
            let mut ends: Vec<_> = links.map(|(link, to)| (to, link.kind)).collect();
            ends.sort_unstable();
            ends.dedup_by_key(|&mut (to, _)| to);
            let weight = weight / (ends.len() as f32).sqrt();
            steps.extend(ends.into_iter().map(|(to, kind)| Step { from, to, kind, direction, weight }));
        }
        steps
    }

    /// How the end of a step lies from its start, such as "calls `Cart.total`".
    pub fn describe(&self, step: &Step) -> String {
        let [forward, backward] = match step.kind {
            EdgeKind::Calls => ["is called by", "calls"],
            EdgeKind::Inherits => ["is extended by", "extends"],
            EdgeKind::Overrides => ["is overridden by", "overrides"],
            EdgeKind::Declares => ["is declared by", "declares"],
            EdgeKind::Imports => ["is imported by", "imports"],
            EdgeKind::Uses | EdgeKind::Contains => ["is used by", "uses"],
        };
        let (path, definition) = self.corpus.graph.vertex(step.from);
        let verb = if step.direction == Direction::Forward { forward } else { backward };
        format!("{verb} {}", definition.map_or(path, |definition| &definition.id))
    }
}
