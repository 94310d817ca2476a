//! Places the lines of one result in the base.
//!
//! A line's text may stand at many places. Each is followed up and down for as long as the neighbours match too, which
//! gives a *run*. The run with the most matching text wins, and a printed path or number counts in its favour. Where two
//! runs tie, or the best has too little text, nothing is claimed.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::places::{Place, Places};
use super::shown::{Reading, Readings};
use super::workspace::FileId;

/// So much text is taken for a file's own wherever it is shown.
const DISTINCTIVE: usize = 25;
/// So much is enough in a file that the call names.
const ENOUGH_WITH_HINT: usize = 8;
/// A text that stands at more places is tried only in the files that are hinted at.
const MOST_PLACES: usize = 32;

pub struct ShownLine<'l> {
    pub readings: Readings<'l>,
    /// The file whose path starts the line.
    pub file: Option<FileId>,
    /// The file whose path last stood on a line of its own.
    pub heading: Option<FileId>,
    /// It may stand between two lines of a run: an added line of a diff, or a separator.
    pub is_interjected: bool,
}

pub struct Placer<'p, 'l> {
    /// The hash of each line of each file.
    pub hashes: &'p [Vec<u64>],
    /// Of each text that the log shows, at least.
    pub places: &'p Places,
    /// The files that the call names.
    pub operands: &'p [FileId],
    /// The files that the agent has edited, in which numbers have moved and short lines may be its own.
    pub edited: &'p BTreeSet<FileId>,
    pub lines: &'p [ShownLine<'l>],
}

struct Run {
    file: FileId,
    /// Pairs of a shown line's index and a number in the file.
    lines: Vec<(usize, u32)>,
    score: usize,
    is_enough: bool,
}

impl<'l> Placer<'_, 'l> {
    pub fn place_all(&self) -> Vec<Place> {
        let (mut placed, mut at) = (Vec::new(), 0);
        // No run reaches back above this line.
        let mut floor = 0;
        let mut repeats: FxHashMap<(u64, Vec<Place>), usize> = FxHashMap::default();
        while at < self.lines.len() {
            let best = self.best_runs(at, floor);
            match &best[..] {
                [run] if run.is_enough => placed.extend(run.lines.iter().map(|&(_, number)| (run.file, number))),
                [run, _, ..] if run.is_enough => {
                    // A search that shows a text as often as one file holds it has shown each of them.
                    if best.iter().all(|other| other.file == run.file) && self.hints(at).any(|file| file == run.file) {
                        let all = best.iter().flat_map(|run| run.lines.iter().map(|&(_, number)| (run.file, number)));
                        let key = (self.lines[at].readings[0].hash, all.collect());
                        let count = repeats.entry(key.clone()).or_default();
                        *count += 1;
                        if *count == best.len() {
                            placed.extend(key.1);
                        }
                    }
                }
                _ => {
                    at += 1;
                    continue;
                }
            }
            at = best[0].lines.iter().map(|&(index, _)| index + 1).max().unwrap_or(at + 1);
            floor = at;
        }
        placed
    }

    fn hints(&self, at: usize) -> impl Iterator<Item = FileId> {
        let line = &self.lines[at];
        let operands = if line.file.is_none() { self.operands } else { &[] };
        line.file.or(line.heading).into_iter().chain(operands.iter().copied())
    }

    fn hash_at(&self, (file, number): Place) -> Option<u64> {
        self.hashes[file as usize].get((number as usize).checked_sub(1)?).copied()
    }

    /// The runs through one shown line that share the highest score.
    fn best_runs(&self, at: usize, floor: usize) -> Vec<Run> {
        let mut best: Vec<Run> = Vec::new();
        for reading in &self.lines[at].readings {
            for place in self.candidates(at, reading) {
                let run = self.run(at, floor, reading, place);
                best.retain(|other| other.score >= run.score);
                let is_new =
                    |other: &Run| other.score == run.score && (other.file, other.lines[0]) != (run.file, run.lines[0]);
                if best.iter().all(is_new) {
                    best.push(run);
                }
            }
        }
        best
    }

    fn candidates(&self, at: usize, reading: &Reading<'_>) -> Vec<Place> {
        let all = self.places.with_hash(reading.hash);
        let mut candidates =
            if all.len() <= MOST_PLACES { all.iter().map(|line| line.1).collect() } else { Vec::new() };
        for file in self.hints(at) {
            let start_of = |file: FileId| all.partition_point(|(_, place)| place.0 < file);
            let own = &all[start_of(file)..start_of(file + 1)];
            if all.len() > MOST_PLACES && own.len() <= MOST_PLACES {
                candidates.extend(own.iter().map(|line| line.1));
            }
            candidates.extend(
                reading.number.map(|number| (file, number)).filter(|&it| self.hash_at(it) == Some(reading.hash)),
            );
        }
        // A line that starts with its file's path is from no other file.
        candidates.retain(|place| reading.path.is_none() || self.lines[at].file.is_none_or(|file| file == place.0));
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }

    fn run(&self, at: usize, floor: usize, reading: &Reading<'l>, (file, number): Place) -> Run {
        let (mut lines, mut weight) = (vec![(at, number)], reading.weight);
        let ways: [(&mut dyn Iterator<Item = usize>, i64); 2] =
            [(&mut (at + 1..self.lines.len()), 1), (&mut (floor..at).rev(), -1)];
        for (indexes, direction) in ways {
            let (mut last, mut last_number) = (reading, number);
            for index in indexes {
                match self.continuation(index, last, (file, last_number), direction) {
                    Some((next, number)) => {
                        (last, last_number) = (next, number);
                        lines.push((index, number));
                        weight += next.weight;
                    }
                    None if self.lines[index].is_interjected && !self.lines[at].is_interjected => {}
                    None => break,
                }
            }
        }
        let is_hinted = self.hints(at).any(|hint| hint == file);
        let has_its_number = reading.number == Some(number);
        let least = match (is_hinted, self.edited.contains(&file)) {
            (true, false) if has_its_number => 0,
            (true, false) if reading.number.is_none() && reading.path.is_some() => 1,
            (true, false) if reading.number.is_none() => ENOUGH_WITH_HINT,
            (true, true) if has_its_number => ENOUGH_WITH_HINT,
            _ => DISTINCTIVE,
        };
        let score = (weight + 1) * if is_hinted { 3 } else { 1 } * if has_its_number { 2 } else { 1 };
        Run { file, lines, score, is_enough: weight >= least }
    }

    /// The reading by which a shown line goes on from `last`. Printed numbers may skip lines, as those of a search do.
    fn continuation(
        &self,
        index: usize,
        last: &Reading<'_>,
        (file, number): Place,
        direction: i64,
    ) -> Option<(&Reading<'l>, u32)> {
        self.lines[index].readings.iter().filter(|next| next.path == last.path).find_map(|next| {
            let step = match (last.number, next.number) {
                (Some(last), Some(next)) => {
                    Some(i64::from(next) - i64::from(last)).filter(|step| step * direction > 0)?
                }
                (None, None) => direction,
                _ => return None,
            };
            let number = u32::try_from(i64::from(number) + step).ok()?;
            (self.hash_at((file, number)) == Some(next.hash)).then_some((next, number))
        })
    }
}
