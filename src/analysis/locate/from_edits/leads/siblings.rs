//! Files that name the siblings of something new, and not the new thing itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::names::{NewName, NewNames};
use super::{Lead, Leading, SuggestionKind, quoted};
use crate::analysis::locate::corpus::{Corpus, stem_of};
use crate::analysis::locate::signal::Tally;

/// A list has at least this many of the siblings, and this share of them.
const LEAST_LISTED: usize = 4;
const LEAST_SHARE: f32 = 0.75;
/// Of the files that name some siblings, only the best few are heard.
const MOST_RIVALS: usize = 8;

pub fn leads(corpus: &Corpus<'_>, names: &NewNames) -> Vec<(&'static str, Leading)> {
    let [mut lists, mut of_entries, mut of_definitions, mut of_files, mut of_unused, mut of_owners] =
        [(); 6].map(|()| Tally::new(corpus.files.len()));
    for name in &names.new {
        let (listings, siblings) = listings(corpus, names, name);
        // A list that many files repeat is seldom one that must be complete.
        let all: f32 = listings.iter().map(|listing| listing.strength).sum();
        let whole_lists = listings.iter().filter(|listing| listing.is_whole).count() as f32;
        for Listing { file, held, strength, is_whole } in listings.into_iter().take(MOST_RIVALS) {
            let (lead, value) = (Arc::new(lead(name, &held, siblings)), strength * (strength / all).sqrt());
            if is_whole {
                lists.add(file, strength / whole_lists, lead.clone());
            }
            if name.is_unused {
                of_unused.add(file, value, lead.clone());
            }
            match (name.is_file, name.is_definition) {
                (true, _) => of_files.add(file, value, lead),
                (_, true) => of_definitions.add(file, value, lead),
                _ => of_entries.add(file, value, lead),
            }
        }
        if let (Some(owner), true) = (&name.owner, name.is_unused) {
            let users =
                Vec::from_iter(names.holders.of(owner).iter().copied().filter(|&it| corpus.files[it].is_ranked));
            let sentence = format!("uses `{owner}`, whose new `{}` nothing uses yet", name.name);
            let (cause, landmarks) = (name.name.clone(), vec![owner.clone()]);
            let lead = Arc::new(Lead { kind: SuggestionKind::Unused, cause, sentence, landmarks });
            users.iter().for_each(|&file| of_owners.add(file, 1.0 / users.len() as f32, lead.clone()));
        }
    }
    vec![
        ("whole_list", lists.greatest_only()),
        ("sibling_entries", of_entries.saturated()),
        ("sibling_definitions", of_definitions.saturated()),
        ("sibling_files", of_files.saturated()),
        ("siblings_of_unused", of_unused.saturated()),
        ("owner_of_unused", of_owners.saturated()),
    ]
}

struct Listing<'n> {
    file: usize,
    held: Vec<&'n str>,
    /// From 0 to 1.
    strength: f32,
    is_whole: bool,
}

/// The files that name some of the siblings and lack the name, the strongest first. Also counts the telling siblings.
fn listings<'n>(corpus: &Corpus<'_>, names: &NewNames, name: &'n NewName) -> (Vec<Listing<'n>>, usize) {
    // A common word stands in a file for any number of reasons.
    let most_holders = 25 + corpus.files.len() / 40;
    let telling = name.siblings.iter().map(|it| (it.as_str(), names.holders.of(it)));
    let telling: Vec<_> = telling.filter(|(_, holders)| !holders.is_empty() && holders.len() <= most_holders).collect();
    let mut held = BTreeMap::<usize, Vec<&str>>::new();
    for &(sibling, holders) in &telling {
        let is_other = |file: usize| corpus.files[file].is_ranked && stem_of(corpus.path(file)) != sibling;
        holders.iter().filter(|&&file| is_other(file)).for_each(|&file| held.entry(file).or_default().push(sibling));
    }
    names.holders.of(&name.name).iter().for_each(|file| _ = held.remove(file));
    let listing = |(file, held): (usize, Vec<&'n str>)| {
        let share = held.len() as f32 / telling.len() as f32;
        let strength = share * share * (held.len() as f32 / LEAST_LISTED as f32).min(1.0);
        Listing { file, is_whole: held.len() >= LEAST_LISTED && share >= LEAST_SHARE, held, strength }
    };
    let mut listings: Vec<_> = held.into_iter().map(listing).collect();
    listings.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    (listings, telling.len())
}

fn lead(name: &NewName, held: &[&str], siblings: usize) -> Lead {
    let (kind, lack) = match name.is_unused {
        true => (SuggestionKind::Unused, "which nothing uses yet"),
        false => (SuggestionKind::Siblings, "and lacks it"),
    };
    let count = if held.len() == siblings { format!("{siblings}") } else { format!("{} of {siblings}", held.len()) };
    let noun = if siblings == 1 { "sibling" } else { "siblings" };
    let place = if name.is_file { name.path.clone() } else { format!("`{}` in {}", name.name, name.path) };
    let sentence = format!("names {count} {noun} ({}) of the new {place}, {lack}", quoted(held));
    let cause = if name.is_file { name.path.clone() } else { name.name.clone() };
    Lead { kind, cause, sentence, landmarks: held.iter().map(|&it| it.to_owned()).collect() }
}
