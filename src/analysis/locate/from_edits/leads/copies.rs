//! Files that have the very lines at which the change edits another file.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::edits::{EditedText, Edits};
use super::{Lead, Leading, SuggestionKind};
use crate::analysis::locate::question::Knowledge;
use crate::analysis::locate::signal::{Tally, best};
use crate::analysis::locate::terms::words;
use crate::base::text::decode;

/// A shorter line, such as `return None`, says nothing, and a longer one is data.
const LINE_LENGTHS: std::ops::Range<usize> = 14..200;
const MOST_LINES: usize = 3000;
/// A line is looked for only if one of its words stands in no more files than this.
const MOST_HOLDERS: usize = 60;
const MOST_FILES_READ: usize = 120;

/// A line of the base at which the change is made.
struct Site<'t> {
    /// The edited files that have it.
    paths: Vec<&'t str>,
    /// The line that the change puts beside it. `None` if the change replaces it.
    addition: Option<&'t str>,
}

pub fn leads(known: Knowledge<'_>, edits: &Edits) -> Vec<(&'static str, Leading)> {
    let (corpus, sites) = (known.corpus, sites(edits));
    let holders = corpus.holders(sites.keys().flat_map(|line| words(line)));
    let mut votes = vec![0.0; corpus.files.len()];
    for line in sites.keys() {
        let rarest = words(line).map(|word| holders.of(word)).filter(|it| !it.is_empty()).min_by_key(|it| it.len());
        for files in rarest.iter().filter(|files| files.len() <= MOST_HOLDERS) {
            files.iter().for_each(|&file| votes[file] += 1.0 / files.len() as f32);
        }
    }
    let read = best(&votes, MOST_FILES_READ, |file| corpus.files[file].is_ranked && votes[file] > 0.0);
    let lines_in = |&file: &usize| -> Option<Vec<(&str, usize)>> {
        let bytes = known.source.read(&corpus.files[file].entry).ok()?;
        let text = decode(&bytes)?.text;
        let own = lines_of(&text);
        let is_open = |line, site: &Site<'_>| own.contains(line) && site.addition.is_none_or(|it| !own.contains(it));
        Some(sites.iter().filter(|&(line, site)| is_open(line, site)).map(|(&line, _)| (line, file)).collect())
    };
    let mut copies: Vec<_> = read.par_iter().filter_map(lines_in).flatten_iter().collect();
    copies.sort_unstable();

    let [mut replaced, mut extended] = [(); 2].map(|()| Tally::new(corpus.files.len()));
    for copies in copies.chunk_by(|a, b| a.0 == b.0) {
        let (line, Site { paths, addition }) = (copies[0].0, &sites[copies[0].0]);
        let places = match paths[..] {
            [path] => path.to_owned(),
            _ => format!("{} files", paths.len()),
        };
        let (tally, sentence) = match addition {
            None => (&mut replaced, format!("still has `{line}`, which the change replaces in {places}")),
            Some(addition) => (&mut extended, format!("has `{line}` without `{addition}`, which is new in {places}")),
        };
        let (cause, landmarks) = (paths[0].to_owned(), words(line).map(str::to_owned).collect());
        let lead = Arc::new(Lead { kind: SuggestionKind::Parallel, cause, sentence, landmarks });
        // The more of a line's copies were edited, the more likely the rest must be.
        let edited_share = paths.len() as f32 / (paths.len() + copies.len()) as f32;
        copies.iter().for_each(|&(_, file)| tally.add(file, edited_share.powi(2), lead.clone()));
    }
    vec![("has_replaced_lines", replaced.saturated()), ("has_extended_lines", extended.saturated())]
}

fn sites(edits: &Edits) -> BTreeMap<&str, Site<'_>> {
    let mut sites = BTreeMap::<&str, Site<'_>>::new();
    for text in edits.code().filter(|text| !text.is_new) {
        for (line, addition) in sites_in(text) {
            if sites.len() < MOST_LINES || sites.contains_key(line) {
                sites.entry(line).or_insert(Site { paths: Vec::new(), addition }).paths.push(&text.path);
            }
        }
    }
    sites
}

/// Each line that is gone from the file, and each that stands next to an added one, with that.
fn sites_in(text: &EditedText) -> BTreeMap<&str, Option<&str>> {
    let (before, after) = (lines_of(&text.before), lines_of(&text.after));
    let mut sites: FxHashMap<_, _> = before.difference(&after).map(|&line| (line, None)).collect();
    let lines = text.after.lines().map(str::trim).zip(&text.is_added);
    let lines: Vec<_> = lines.filter(|(line, _)| is_telling(line)).collect();
    for pair in lines.windows(2) {
        if let [(old, false), (new, true)] | [(new, true), (old, false)] = *pair {
            sites.entry(old).or_insert(Some(new));
        }
    }
    sites.into_iter().collect()
}

fn lines_of(text: &str) -> FxHashSet<&str> {
    text.lines().map(str::trim).filter(|line| is_telling(line)).collect()
}

fn is_telling(line: &str) -> bool {
    LINE_LENGTHS.contains(&line.len())
}
