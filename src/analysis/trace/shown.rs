//! The ways to read one line of a tool's result as a line of a file. Tools put numbers, paths and signs before it.

use std::borrow::Cow;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::workspace::Layout;
use crate::base::file_name;

/// No file system has longer paths, so a longer word is not taken apart.
pub const LONGEST_PATH: usize = 4096;

#[derive(Clone, Copy)]
pub struct Reading<'l> {
    pub hash: u64,
    /// The length of the text, by which it is more or less likely to be there by chance.
    pub weight: usize,
    pub number: Option<u32>,
    pub path: Option<&'l str>,
}

pub type Readings<'l> = SmallVec<[Reading<'l>; 3]>;

/// Indentation does not count, since tracebacks and some editors change it.
pub fn line_hash(line: &str) -> u64 {
    xxh3_64(line.trim().as_bytes())
}

pub fn readings<'l>(line: &'l str, layout: &Layout) -> Readings<'l> {
    let mut readings = Readings::new();
    // Gemini CLI puts a label before a command's first line, and `cat -A` ends each line with a dollar sign.
    let unlabelled = ["Output: ", "Stdout: "].iter().find_map(|label| line.strip_prefix(label));
    for line in [Some(line), unlabelled, unlabelled.unwrap_or(line).strip_suffix('$')].into_iter().flatten() {
        let mut add = |text: &str, number, path| {
            let text = text.trim();
            readings.push(Reading { hash: xxh3_64(text.as_bytes()), weight: text.len(), number, path });
        };
        add(line, None, None);
        if let Some(text) = after_sign(line) {
            add(text, None, None);
        }
        if let Some((number, text)) = after_blame(line) {
            add(text, Some(number), None);
        }
        let (path, rest) = after_path(line, layout).map_or((None, line), |(path, rest)| (Some(path), rest));
        if path.is_some() {
            add(rest, None, path);
        }
        if let Some((number, text)) = after_number(rest) {
            add(text, Some(number), path);
            // `cat -n | grep -n` prints two numbers, and `rg --column` a number and a column.
            if let Some((inner, text)) = after_number(text) {
                add(text, Some(if path.is_some() { number } else { inner }), path);
            } else if let Some(text) = after_sign(text) {
                add(text, None, path);
            }
        }
    }
    readings
}

/// The signs of diffs, debuggers and pytest, and the heading of a hunk.
fn after_sign(line: &str) -> Option<&str> {
    if line.starts_with("@@ ") {
        return line.split_once(" @@").map(|(_, heading)| heading);
    }
    ["-> ", "+", "-", ">", "< ", "E "].iter().find_map(|sign| line.strip_prefix(sign))
}

fn after_number(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start_matches([' ', '>']);
    let line = ["Line ", "L", "--> ", "----> "].iter().find_map(|word| line.strip_prefix(word)).unwrap_or(line);
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok()?;
    let after_bar =
        rest.strip_prefix(' ').and_then(|rest| rest.trim_start().strip_prefix(['|', '│']).or(rest.strip_prefix(" ->")));
    let text =
        after_bar.or_else(|| rest.strip_prefix(['\t', '→', ':', '-', '|', ' '])).or(rest.is_empty().then_some(""));
    Some((number, text?))
}

/// As a search prints it: `path:` before a hit, and `path-` before its context.
fn after_path<'l>(line: &'l str, layout: &Layout) -> Option<(&'l str, &'l str)> {
    let first_word = line.split([' ', '\t']).next()?;
    first_word.match_indices([':', '-']).take(40).take_while(|&(at, _)| at <= LONGEST_PATH).find_map(|(at, _)| {
        // `git grep` puts a revision first.
        let path = line[..at].rsplit(':').next()?;
        (!layout.named(file_name(path)).is_empty()).then(|| (path, &line[at + 1..]))
    })
}

/// Of a line such as `1a2b3c4d (A. Writer 2020-01-01 10:00:00 +0000 12) text`.
fn after_blame(line: &str) -> Option<(u32, &str)> {
    line.trim_start_matches('^').get(..7).filter(|commit| commit.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    let (head, text) = line.split_once(')')?;
    Some((head.rsplit(' ').next()?.parse().ok()?, text))
}

pub fn without_colours(text: &str) -> Cow<'_, str> {
    if text.contains('\x1b') { anstream::adapter::strip_str(text).to_string().into() } else { text.into() }
}
