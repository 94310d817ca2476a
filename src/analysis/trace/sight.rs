//! Which lines of the base a model was shown, and which of its paths, with the first turn of each.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::effect::{Access, Effect, below};
use super::mentions::Mentions;
use super::placement::{Placer, ShownLine};
use super::places::{Place, Places};
use super::session::Event;
use super::shown::{Reading, Readings, line_hash, readings, without_colours};
use super::vocabulary::VOCABULARY;
use super::workspace::{FileId, Workspace};
use crate::base::file_name;
use crate::base::text::decode;

/// No more of a call's operands serve as hints.
const MOST_OPERANDS: usize = 32;
/// No more of the paths that one call reads are followed.
const MOST_READS: usize = 1024;
/// A longer result is placed in parts of so many lines, which bounds the memory that placing takes.
const MOST_LINES_AT_ONCE: usize = 1 << 16;

/// The numbers of some lines, by file.
type Placed = BTreeMap<FileId, Vec<u32>>;

#[derive(Default)]
pub struct Sight {
    /// By file and line: the turn of first sight.
    pub lines: BTreeMap<FileId, BTreeMap<u32, usize>>,
    /// The same for the lines that a call showed which reads their file.
    pub inspected: BTreeMap<FileId, BTreeMap<u32, usize>>,
    /// By file: the first turn that showed its path or one of its lines.
    pub named: BTreeMap<FileId, usize>,
    /// How many base lines were shown, with repeats.
    pub shown: usize,
}

/// What placing needs of a base.
pub struct BaseLines {
    /// The hash of each line of each file.
    pub hashes: Vec<Vec<u64>>,
    /// Of all lines. It is made only where enough logs share it.
    pub places: Option<Places>,
}

/// What placing needs of one file. A binary file has no lines.
pub fn line_hashes(_path: &str, bytes: &[u8]) -> Vec<u64> {
    decode(bytes).map(|decoded| decoded.text.lines().map(line_hash).collect()).unwrap_or_default()
}

impl Sight {
    pub fn of(statement: &str, events: &[Event<'_>], workspace: &Workspace<'_>, base: &BaseLines) -> Self {
        let results = events.iter().map(|event| (Some(event), event.call.result.as_str()));
        let results = [(None, statement)].into_iter().chain(results);
        let hashes = &base.hashes[..];
        let places = match &base.places {
            Some(places) => places,
            None => &places_of(results.clone().map(|(_, text)| text), workspace, hashes),
        };
        let (mut sight, mut edited) = (Self::default(), BTreeSet::new());
        for (event, text) in results {
            let (turn, mut operands) = (event.map_or(0, |event| event.turn), Vec::new());
            for effect in event.iter().flat_map(|event| &event.effects) {
                let files = |paths: &[String]| paths.iter().filter_map(|path| workspace.file(path)).collect::<Vec<_>>();
                match effect {
                    Effect::Look(paths) | Effect::Script { paths, access: Access::Reads, .. } => {
                        operands.extend(files(paths))
                    }
                    Effect::Script { paths, .. } => edited.extend(files(paths)),
                    Effect::Edit(edit) => {
                        edited.extend(workspace.file(&edit.path));
                        operands.extend(workspace.file(&edit.path));
                    }
                    _ => {}
                }
            }
            operands.truncate(MOST_OPERANDS);
            let placer = Placer { hashes, places, operands: &operands, edited: &edited, lines: &[] };
            let text = without_colours(text);
            let mut placed = sight.read(&text, turn, Mentions::new(workspace, event), workspace, &placer);
            let effects = event.map_or(&[][..], |event| &event.effects);
            let read = read_paths(effects);
            // One line may both read a file and search it, and then the hits are told by their numbers.
            if !read.is_empty() && effects.contains(&Effect::Search) {
                let rest: Vec<_> = text.lines().filter(|it| !VOCABULARY.results.hit.is_match(it.as_bytes())).collect();
                placed =
                    Self::default().read(&rest.join("\n"), turn, Mentions::new(workspace, event), workspace, &placer);
            }
            for (file, numbers) in placed {
                if read.iter().any(|path| covers(path, file, workspace)) {
                    let lines = sight.inspected.entry(file).or_default();
                    numbers.into_iter().for_each(|number| _ = lines.entry(number).or_insert(turn));
                }
            }
        }
        sight
    }

    /// Notes the lines of the base that one result shows, and the paths that it holds. Gives those lines.
    fn read(
        &mut self,
        text: &str,
        turn: usize,
        mut mentions: Mentions<'_>,
        workspace: &Workspace<'_>,
        placer: &Placer<'_, '_>,
    ) -> Placed {
        let mut placed = Placed::new();
        let (mut heading, mut is_in_diff) = (None, false);
        let (mut lines, mut last_foreign) = (Vec::new(), None);
        for line in text.lines() {
            // A program that is stuck prints one line without end, and the repeats tell nothing new.
            if last_foreign == Some(line) {
                continue;
            }
            let readings = readings(line, workspace.layout);
            let path = readings.iter().find_map(|reading| reading.path);
            let file = path.and_then(|path| workspace.printed(path, &mentions.folders));
            let mut mentioned = file;
            self.named.extend(file.filter(|file| !self.named.contains_key(file)).map(|file| (file, turn)));
            mentions.in_line(line, |file| {
                self.named.entry(file).or_insert(turn);
                mentioned = Some(file);
            });
            is_in_diff |= line.starts_with("@@ ");
            let is_interjected = line == "--" || is_in_diff && line.starts_with(['+', '\\']);
            let is_code = path.is_none() && readings.iter().any(|reading| reading.number.is_some());
            let is_of_base =
                |reading: &Reading<'_>| reading.weight == 0 || !placer.places.with_hash(reading.hash).is_empty();
            // The later readings have less of a tool's signs, and so are the likelier.
            let is_foreign = !is_interjected && !readings.iter().rev().any(is_of_base);
            last_foreign = is_foreign.then_some(line);
            // One line that is not of the base parts two runs as well as many do.
            let repeats_gap = is_foreign && lines.last().is_none_or(|last: &ShownLine<'_>| last.readings.is_empty());
            if !repeats_gap {
                let readings = if is_foreign { Readings::new() } else { readings };
                lines.push(ShownLine { readings, file, heading, is_interjected });
            }
            if !is_code {
                heading = mentioned.or(heading);
            }
            if lines.len() == MOST_LINES_AT_ONCE {
                self.note(Placer { lines: &lines, ..*placer }.place_all(), turn, &mut placed);
                lines.clear();
            }
        }
        self.note(Placer { lines: &lines, ..*placer }.place_all(), turn, &mut placed);
        placed
    }

    fn note(&mut self, places: Vec<Place>, turn: usize, placed: &mut Placed) {
        self.shown += places.len();
        for of_file in places.chunk_by(|one, next| one.0 == next.0) {
            let (file, numbers) = (of_file[0].0, of_file.iter().map(|place| place.1));
            placed.entry(file).or_default().extend(numbers.clone());
            self.named.entry(file).or_insert(turn);
            let lines = self.lines.entry(file).or_default();
            numbers.for_each(|number| _ = lines.entry(number).or_insert(turn));
        }
    }
}

/// A script that only handles text reads the files that it names.
fn read_paths(effects: &[Effect]) -> Vec<&String> {
    let paths = effects.iter().flat_map(|effect| match effect {
        Effect::Read(paths) | Effect::Script { paths, access: Access::Reads, tries: false } => paths.as_slice(),
        _ => &[],
    });
    paths.take(MOST_READS).collect()
}

/// Whether a read of the path may show the file. A path that is not the base's may be that of a copy.
fn covers(path: &str, file: FileId, workspace: &Workspace<'_>) -> bool {
    let own = workspace.layout.path(file);
    if let Some(named) = workspace.file(path) {
        return named == file;
    }
    let folder = path.find(['*', '?', '{', '[']).map_or(path, |at| &path[..path[..at].rfind('/').unwrap_or(0)]);
    file_name(path) == file_name(own)
        || match workspace.relative(folder) {
            Some(inside) => inside.is_empty() || below(inside, own).is_some(),
            None => workspace.overlaps(folder),
        }
}

/// The places in the base of each text that the log may show.
fn places_of<'t>(
    results: impl Iterator<Item = &'t str> + Clone,
    workspace: &Workspace<'_>,
    hashes: &[Vec<u64>],
) -> Places {
    // Most logs are much smaller than the base, and then only their texts are looked for.
    let base_lines = hashes.iter().map(Vec::len).sum();
    let is_small = results.clone().flat_map(str::lines).nth(base_lines).is_none();
    let mut shown = FxHashSet::default();
    if is_small {
        for text in results.map(without_colours) {
            shown.extend(text.lines().flat_map(|line| readings(line, workspace.layout)).map(|reading| reading.hash));
        }
    }
    Places::of(hashes, |hash| !is_small || shown.contains(&hash))
}
