//! Gives each source file its facts: from the earlier snapshot, from elsewhere in the cache, or by extracting them.
//! Whatever goes wrong with one file is reported, and stops no other.

use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::assemble::encode_symbols;
use super::inputs::{Input, Inputs, content_key};
use super::snapshot::{Extracted, FileState, Part, Read, Snapshot, encode, encode_bodies};
use super::{Progress, Want};
use crate::base::{Diagnostic, Facts, Name, Problem, Route, Work, text};
use crate::index::resolve::Interface;
use crate::index::store::{Key, Packs};
use crate::syntax;
use crate::syntax::language::Language;

/// Extracting so few files takes less time than reading the tables of a full cache's packs.
const MOST_EXTRACTED_UNASKED: usize = 16;

pub struct Reader<'r> {
    pub inputs: &'r Inputs<'r>,
    pub earlier: Option<&'r Snapshot>,
    pub packs: Option<&'r Packs<'r>>,
    pub reads_cache: bool,
    pub want: Want,
}

impl Reader<'_> {
    /// Gives the files that could be read, in the order of `inputs`, and a warning for each other.
    pub fn read_all(&self, inputs: &[&Input<'_>], progress: Progress<'_>) -> (Vec<FileState>, Vec<Diagnostic>) {
        let earlier: FxHashMap<Name, &FileState> =
            self.earlier.iter().flat_map(|it| &it.files).map(|it| (it.key, it)).collect();
        let (mut files, mut queue) = (Vec::with_capacity(inputs.len()), Vec::new());
        for (at, &input) in inputs.iter().enumerate() {
            let (path, version) = (&input.entry.path, input.version());
            match earlier.get(&Name::of(path)).copied() {
                Some(same) if version != 0 && same.version == version => {
                    files.push(Some(FileState { path: path.clone(), ..same.clone() }))
                }
                other => {
                    files.push(None);
                    queue.push((at, input, other));
                }
            }
        }
        // The largest go first, so that no thread is left alone with one at the end.
        queue.sort_by_key(|(_, input, _)| std::cmp::Reverse(input.entry.size));
        let asks_packs = self.reads_cache && (self.earlier.is_none() || queue.len() > MOST_EXTRACTED_UNASKED);
        let done = AtomicUsize::new(inputs.len() - queue.len());
        let read = |(at, input, earlier)| {
            let file = self.read(input, earlier, asks_packs);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, inputs.len());
            (at, file)
        };
        let mut faults = Vec::new();
        for (at, file) in queue.into_iter().par_bridge().map(read).collect::<Vec<_>>() {
            files[at] = file.map_err(|fault| faults.push(fault)).ok();
        }
        // Two threads may have reported out of order.
        progress(inputs.len(), inputs.len());
        (files.into_iter().flatten().collect(), faults)
    }

    fn read(&self, input: &Input<'_>, earlier: Option<&FileState>, asks_packs: bool) -> Result<FileState, Diagnostic> {
        let (path, mut bytes) = (&input.entry.path, None);
        let key = match input.blob_key() {
            Some(key) => key,
            None => content_key(path, bytes.insert(self.inputs.read(input)?)),
        };
        let file = if let Some(same) = earlier.filter(|earlier| earlier.content == key as u64) {
            same.clone()
        } else if asks_packs && let Some(group) = self.packs.and_then(|packs| packs.find(key)) {
            let [interface, symbols, bodies] = group.map(|location| Part { bytes: None, location: Some(location) });
            FileState { key: Name::of(path), content: key as u64, interface, symbols, bodies, ..FileState::default() }
        } else {
            let bytes = bytes.map_or_else(|| self.inputs.read(input), Ok)?;
            extracted_file(path, &bytes, key, self.packs, self.want)
        };
        Ok(FileState { path: path.clone(), version: input.version(), ..file })
    }
}

/// Extracts a file, and stores its parts under `key`.
pub fn extracted_file(path: &str, bytes: &[u8], key: Key, packs: Option<&Packs<'_>>, want: Want) -> FileState {
    Work::FilesExtracted.add(1);
    let (facts, warnings) = extract(path, bytes);
    let (mut symbols, mut bodies) = (Arc::default(), Arc::default());
    let read = facts.map(|(language, facts)| {
        let (lines, is_parsed_whole, has_errors) = (facts.lines, facts.route != Route::Outline, facts.errors > 0);
        let (interface, all_bodies, definitions) = Interface::split(language, facts);
        let count = definitions.iter().filter(|definition| definition.kind.is_symbol()).count() as u32;
        bodies = encode_bodies(all_bodies);
        if packs.is_some() || want > Want::Summary {
            symbols = encode_symbols(&definitions, &interface);
        }
        Read {
            language: language.index(),
            interface: Arc::new(interface),
            lines,
            symbols: count,
            is_parsed_whole,
            has_errors,
        }
    });
    let extracted = Extracted { read, warnings };
    let group = packs.and_then(|packs| packs.put_group(key, [&encode(&extracted), &symbols, &bodies]));
    let location = |part: usize| group.map(|group| group[part]);
    FileState {
        path: path.to_owned(),
        key: Name::of(path),
        content: key as u64,
        interface: Part { bytes: None, location: location(0) },
        extracted: Some(Arc::new(extracted)),
        symbols: Part { bytes: (want > Want::Summary).then_some(symbols), location: location(1) },
        bodies: Part { bytes: Some(bodies), location: location(2) },
        ..FileState::default()
    }
}

type Warnings = Vec<(Problem, String)>;

fn extract(path: &str, bytes: &[u8]) -> (Option<(&'static Language, Facts)>, Warnings) {
    let Some(decoded) = text::decode(bytes) else {
        return (None, vec![(Problem::Binary, "is binary, so it is left out".to_owned())]);
    };
    let mut warnings = Vec::new();
    if decoded.is_lossy {
        warnings.push((Problem::Encoding, "is not UTF-8, so its invalid bytes are read as U+FFFD".to_owned()));
    }
    let outcome = catch_unwind(|| {
        let language = Language::of_file(path, &decoded.text)?;
        Some(syntax::parse(language, &decoded.text).map(|parsed| (language, syntax::facts(parsed))))
    });
    match outcome.map(Option::transpose) {
        Ok(Ok(facts)) => return (facts, warnings),
        Ok(Err(refusal)) => {
            let Diagnostic { problem, message, .. } = refusal.diagnostic(path, "it is left out");
            warnings.push((problem, message));
        }
        Err(_) => {
            let message = "is left out, as reading it met a bug in locscope. Please report it";
            warnings.push((Problem::Unreadable, message.to_owned()));
        }
    }
    (None, warnings)
}
