//! How far an agent came with each file and function of the reference.

use std::collections::{BTreeMap, BTreeSet};

use super::inspected::Outlines;
use super::result::{Funnel, Reached};
use super::sight::Sight;
use super::workspace::Layout;
use crate::analysis::explain::Relation;
use crate::analysis::footprint::{Footprint, Named};
use crate::analysis::score::{Level, Score, ScoreOptions};
use crate::analysis::stage::Stage;
use crate::analysis::task::Reference;
use crate::base::{Id, Result};

/// Also gives the number of lines that were needed. `score` is the candidate's, if that is known.
pub fn funnel(
    reference: &Reference,
    options: &ScoreOptions,
    score: Option<&Score>,
    (layout, sight): (&Layout, &Sight),
    outlines: &Outlines,
) -> Result<(Funnel, usize)> {
    let wanted = Score::of(reference.footprint(), &Footprint::default(), options);
    let ids = |level: Option<&Level>, of: fn(&Level) -> &Vec<String>| level.map(of).cloned().unwrap_or_default();
    let functions = ids(wanted.function.as_ref(), |level| &level.missed);
    let hits =
        [score.map(|it| &it.file), score.and_then(|it| it.function.as_ref())].map(|it| ids(it, |level| &level.hit));
    let hits: BTreeSet<_> = hits.iter().flatten().collect();
    let counted_lines: BTreeSet<_> = ids(wanted.line.as_ref(), |level| &level.missed).into_iter().collect();

    let (mut funnel, mut needed_lines) = (Funnel { file: Vec::new(), function: Vec::new() }, 0);
    for touched in &reference.footprint().files {
        let path = &touched.path;
        let own_functions: Vec<_> = functions.iter().filter_map(|id| Some((id, Id::symbol_in(id, path)?))).collect();
        let is_wanted = wanted.file.missed.binary_search(path).is_ok();
        if !is_wanted && own_functions.is_empty() {
            continue;
        }
        let file = layout.file(path);
        let nothing = BTreeMap::new();
        let seen = file.and_then(|file| sight.lines.get(&file)).unwrap_or(&nothing);
        let named_turn = file.and_then(|file| sight.named.get(&file)).copied();
        let reached = |id: &String, first_turn: Option<usize>, changed: &BTreeSet<u32>| {
            let is_read =
                !changed.is_empty() && 2 * changed.iter().filter(|it| seen.contains_key(it)).count() >= changed.len();
            let stage = match (first_turn, named_turn) {
                _ if hits.contains(id) => Stage::Edited,
                (Some(_), _) if is_read => Stage::Read,
                (Some(_), _) => Stage::Glimpsed,
                (None, Some(_)) => Stage::Named,
                (None, None) => Stage::Unseen,
            };
            Reached { id: id.clone(), stage, first_turn, named_turn }
        };
        let counts = |number: &u32| counted_lines.contains(&format!("{path}:{number}"));
        // An insertion at the top of a file follows line 0.
        let changed: BTreeSet<_> =
            touched.lines.iter().map(|line| line.number).filter(counts).map(|it| it.max(1)).collect();
        funnel.file.extend(is_wanted.then(|| reached(path, seen.values().min().copied(), &changed)));

        let outline = outlines.of(reference.base(), path)?;
        let units = outline.as_ref().as_ref().map_or(&[][..], |(_, units)| units);
        let mut needed = changed.clone();
        for (id, symbol) in own_functions {
            let own = own_lines(units, symbol, options);
            let mut changed = &own & &changed;
            // A decorator that is added above a function changes none of its lines.
            if changed.is_empty() {
                changed.extend(own.first());
            }
            funnel.function.push(reached(id, own.iter().filter_map(|line| seen.get(line)).min().copied(), &changed));
            needed.extend(own);
        }
        needed_lines += needed.len();
    }
    Ok((funnel, needed_lines))
}

/// A function's lines, without those of the functions in it, unless these count as a part of it.
fn own_lines(units: &[Named], id: &str, options: &ScoreOptions) -> BTreeSet<u32> {
    let Some(function) = units.iter().find(|unit| !unit.is_class && unit.id == id) else { return BTreeSet::new() };
    let is_inner = |unit: &&Named| function.lines.start < unit.lines.start && unit.lines.end <= function.lines.end;
    let inner: Vec<_> =
        units.iter().filter(|unit| !unit.is_class && !options.settings.outermost).filter(is_inner).collect();
    function.lines.clone().filter(|line| !inner.iter().any(|unit| unit.lines.contains(line))).collect()
}

impl Funnel {
    /// Gives each miss of an explanation its stage.
    pub(crate) fn add_stages(&self, misses: &mut [Relation]) {
        let stages: BTreeMap<_, _> = self.file.iter().chain(&self.function).map(|it| (&it.id, it.stage)).collect();
        misses.iter_mut().for_each(|miss| miss.stage = stages.get(&miss.id).copied());
    }
}
