//! Finds the headers and hunks in a text, and passes over whatever surrounds them.

use std::fs::File;
use std::io::{self, Read};

use rustc_hash::FxHashSet;

use super::header::Section;
use super::names::{self, HeaderName};
use super::{Patch, Repair, body, text};

pub const MOST_PATCH_BYTES: usize = 64 << 20;

/// Stops one byte past the limit, which is enough for [`read`] to refuse it.
pub fn read_up_to_limit(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MOST_PATCH_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A file that is too large is refused by its size. A pipe has none, so it is read up to the limit.
pub fn read_file(file: File) -> io::Result<Patch> {
    if file.metadata()?.len() > MOST_PATCH_BYTES as u64 {
        return Ok(Patch { is_too_large: true, ..Patch::default() });
    }
    read_up_to_limit(file).map(|bytes| read(&bytes))
}

/// Never fails: a text with no diff in it gives a patch with no files.
pub fn read(bytes: &[u8]) -> Patch {
    if bytes.len() > MOST_PATCH_BYTES {
        return Patch { is_too_large: true, ..Patch::default() };
    }
    let mut parser = PatchParser::default();
    let text = text::normalize(bytes, &mut parser.patch.repairs);
    parser.patch.blank = text.trim_ascii().is_empty();
    let lines: Vec<&[u8]> = text::lines(&text).collect();
    let mut at = 0;
    while at < lines.len() {
        at += parser.step(&lines[at..], at + 1);
    }
    let mut patch = parser.finish();
    patch.commits.iter_mut().for_each(super::join_sections);
    patch
}

#[derive(Default)]
struct PatchParser {
    patch: Patch,
    earlier_commits: Vec<Vec<Section>>,
    sections: Vec<Section>,
}

impl PatchParser {
    /// Reads what `lines` starts with, and tells how many lines that took.
    fn step(&mut self, lines: &[&[u8]], number: usize) -> usize {
        let line = lines[0].trim_ascii_end();
        if let Some(field) = line.strip_prefix(b"diff --git ") {
            self.begin(number).git_names = names::pair(field);
        } else if body::starts_with_sides(lines) {
            let sides = [lines[0], lines[1]].map(|line| names::side(line[4..].trim_ascii()));
            self.set_sides(sides, number);
            return 2;
        } else if line.starts_with(b"@@") {
            return self.read_hunk(lines, number);
        } else if body::is_wrapping(line) {
            self.patch.repairs.insert(Repair::Unwrapped);
        } else if body::starts_commit(line) {
            self.earlier_commits.push(std::mem::take(&mut self.sections));
        } else if let Some(path) = one_sided(line) {
            self.patch.one_sided.push(path);
        } else if let Some(section) = self.open_header() {
            section.read_extended(line);
        } else if let Some(sides) = binary_sides(line) {
            self.set_sides(sides, number).binary = true;
        }
        1
    }

    fn begin(&mut self, number: usize) -> &mut Section {
        self.sections.push(Section::at(number));
        self.sections.last_mut().expect("one was just pushed")
    }

    /// The section that `diff --git` began, while more of its header may follow.
    fn open_header(&mut self) -> Option<&mut Section> {
        self.sections.last_mut().filter(|section| section.sides.is_none() && !section.has_body && !section.binary)
    }

    fn set_sides(&mut self, sides: [HeaderName; 2], number: usize) -> &mut Section {
        if self.open_header().is_none() {
            self.begin(number);
        }
        let section = self.sections.last_mut().expect("one is open");
        section.sides = Some(sides);
        section
    }

    fn read_hunk(&mut self, lines: &[&[u8]], number: usize) -> usize {
        let is_prefixed = self.sections.last().is_some_and(|section| {
            let old_name = section.sides.as_ref().and_then(|[old, _]| old.name.as_ref());
            section.git_names.is_some() || old_name.is_some_and(|name| name.starts_with("a/"))
        });
        let (hunk, length) = body::read(lines, number, is_prefixed, &mut self.patch.repairs);
        match self.sections.last_mut() {
            // The hunks of a merge's combined diff have a column for each parent, and no one base.
            Some(section) if !lines[0].starts_with(b"@@@") => {
                section.has_body = true;
                section.hunks.extend(hunk);
            }
            _ => self.patch.stray_hunks.extend(hunk.map(|hunk| hunk.line)),
        }
        length
    }

    fn finish(mut self) -> Patch {
        self.earlier_commits.push(self.sections);
        let used = self.earlier_commits.iter().flatten().filter_map(Section::prefixes).flatten();
        let known: FxHashSet<String> = used.chain(["a", "b"]).map(str::to_owned).collect();
        for sections in self.earlier_commits.into_iter().filter(|sections| !sections.is_empty()) {
            let files = sections.into_iter().filter(|section| !section.is_idle()).map(|section| section.finish(&known));
            self.patch.commits.push(files.collect());
        }
        self.patch
    }
}

/// `Binary files X and Y differ`, which is all that `diff -r` says of such a file.
fn binary_sides(line: &[u8]) -> Option<[HeaderName; 2]> {
    let field = line.strip_prefix(b"Binary files ")?.strip_suffix(b" differ")?;
    let at = memchr::memmem::find(field, b" and ")?;
    Some([&field[..at], &field[at + 5..]].map(names::side))
}

/// `Only in FOLDER: NAME`.
fn one_sided(line: &[u8]) -> Option<String> {
    let (folder, name) = str::from_utf8(line.strip_prefix(b"Only in ")?).ok()?.split_once(": ")?;
    Some(names::tidy(&[folder, name].join("/")))
}
