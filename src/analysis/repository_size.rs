//! How many lines a repository has.

use std::path::PathBuf;

use dashmap::DashMap;

use super::footprint::substance::unparsed_code_lines;
use crate::base::text::decode;
use crate::base::{Diagnostic, Error, Result, file_name};
use crate::index::Resources;
use crate::index::derived::derive_each;
use crate::syntax::code_lines;
use crate::syntax::language::{Language, is_parsed, is_unparsed_code};
use crate::tree::source::{BlobId, Entry, Source};

#[derive(Clone, Copy, bitcode::Encode, bitcode::Decode)]
struct Lines {
    all: usize,
    code: usize,
}

/// Counts each version of a file once, however many revisions hold it.
pub struct LineCounter {
    resources: Resources,
    /// By content and name, as the name tells the language. It serves with and without a cache on disk.
    known: DashMap<(BlobId, String), Lines>,
}

impl LineCounter {
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self { resources: Resources::default().through(cache.as_deref()), known: DashMap::new() }
    }

    /// All lines of the files in the parsed languages.
    pub fn parsed_lines(&self, source: &Source) -> Result<usize> {
        Ok(self.count(source, is_parsed)?.iter().map(|lines| lines.all).sum())
    }

    /// The lines of code in all programming languages. A notebook's lines are JSON, and mostly its output.
    pub fn code_lines(&self, source: &Source) -> Result<usize> {
        let is_code = |path: &str| is_parsed(path) || is_unparsed_code(path) && !path.ends_with(".ipynb");
        Ok(self.count(source, is_code)?.iter().map(|lines| lines.code).sum())
    }

    fn count(&self, source: &Source, is_wanted: fn(&str) -> bool) -> Result<Vec<Lines>> {
        let key = |entry: &Entry| Some((entry.blob?, file_name(&entry.path).to_owned()));
        let (mut counts, mut new) = (Vec::new(), Vec::new());
        for entry in source.list()?.files.into_iter().filter(|entry| is_wanted(&entry.path)) {
            match key(&entry).and_then(|key| self.known.get(&key)) {
                Some(lines) => counts.push(*lines),
                None => new.push(entry),
            }
        }
        for (entry, lines) in new.iter().zip(derive_each(source, &new, &self.resources, "size", lines_of).files) {
            let lines = lines.map_err(uncounted)?;
            if let Some(key) = key(entry) {
                self.known.insert(key, lines);
            }
            counts.push(lines);
        }
        Ok(counts)
    }
}

fn uncounted(fault: Diagnostic) -> Error {
    Error::repository(fault.path, fault.message, "Its repository's lines are not counted; use a complete clone.")
}

fn lines_of(path: &str, bytes: &[u8]) -> Lines {
    let all = bytes.split_inclusive(|&byte| byte == b'\n').count();
    let Some(decoded) = decode(bytes) else { return Lines { all, code: 0 } };
    let text = &decoded.text;
    let scanned = Language::of_file(path, text).and_then(|language| code_lines(language, text).ok());
    Lines { all, code: scanned.unwrap_or_else(|| unparsed_code_lines(path, text)) }
}
