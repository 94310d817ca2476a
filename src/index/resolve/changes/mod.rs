//! Tells which files' edges may differ from those of an earlier revision.
//!
//! The program's tables are filled anew for every revision, so they are never stale. A file's edges follow from its own
//! facts and from what it reads in those tables, and it reaches another file's symbols only by looking up a name, by one
//! of its own imports, or through what such a symbol mentions in turn. So each file keeps two records:
//!
//! - its [`Offer`]s: each entry that it adds to the tables, with a digest of all that can be read there;
//! - its [`Reads`]: the scopes and names that its edges looked up.
//!
//! A symbol has changed if its digest has, or if it mentions a changed symbol. A file is resolved again if one of its
//! own symbols or imports has changed, or if it may have read a changed entry. Whatever new data resolution reads of
//! another file must therefore be added to [`describe`].

mod describe;
mod offers;
mod reads;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::program::Program;
use super::value::{Scope, Symbol};
use super::view::FileView;
pub use describe::FileSet;
use describe::{Mentions, describe_symbol};
use offers::{Cause, INCLUDES};
pub use offers::{Offer, digest_of, offers, summarize};
pub use reads::{ReadLog, Reads};

/// Each round follows mentions at least one symbol further. Past this many, every file is resolved again.
const MOST_ROUNDS: usize = 24;

/// Logged by a look-up that would find its name in any of many scopes.
pub const ANY_SCOPE: Scope = Scope::root("any");

/// A file whose digest is not the earlier one, with its earlier and its present offers.
type Differing<'d> = (usize, &'d [Offer], Vec<(Offer, Cause)>);

/// What differs from the earlier revision.
pub struct Changes {
    /// For each file, whether something of its own has changed.
    files: Vec<bool>,
    /// Each scope with a changed entry, and the names of those entries.
    entries: Vec<(u32, Vec<u32>)>,
}

impl Changes {
    /// `gone` are the offers of the files that are no more, and `mentioned` holds for each file those that its offers
    /// mention. `None` if the changes spread too far to follow.
    pub(super) fn find(
        program: &Program<'_>,
        differing: &[Differing<'_>],
        gone: &[Offer],
        mentioned: &[FileSet],
    ) -> Option<Self> {
        let mut files = vec![false; program.files.len()];
        let mut is_changed = vec![false; program.symbols.len()];
        let mut entries: Vec<_> = gone.iter().map(Offer::entry).collect();
        let mut with_new_includes = Vec::new();
        for (file, earlier, present) in differing {
            files[*file] = true;
            let mut unmatched: FxHashSet<Offer> = earlier.iter().copied().collect();
            for (offer, cause) in present.iter().filter(|(offer, _)| !unmatched.remove(offer)) {
                entries.push(offer.entry());
                match *cause {
                    Cause::Symbol(symbol) => is_changed[symbol.index()] = true,
                    Cause::File if offer.entry() == INCLUDES => with_new_includes.push(*file as u32),
                    _ => {}
                }
            }
            entries.extend(unmatched.iter().map(Offer::entry));
        }
        // What a file can see decides what its functions' names mean to others too.
        for file in includers(program, with_new_includes) {
            files[file as usize] = true;
            program.symbols_of(file as usize).for_each(|symbol| {
                is_changed[symbol.index()] = program.is_function(symbol) || is_changed[symbol.index()]
            });
        }
        if is_changed.contains(&true) {
            let homes = spread(program, &mut is_changed, mentioned)?;
            let reached = program.each_file(|view| {
                if mentioned[view.file].meets(&homes) {
                    changed_through_symbols(view, &is_changed)
                } else {
                    Default::default()
                }
            });
            for (is_reached, (has_changed, own_entries)) in files.iter_mut().zip(reached) {
                *is_reached |= has_changed;
                entries.extend(own_entries);
            }
        }
        entries.sort_unstable();
        entries.dedup();
        let by_scope =
            entries.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|it| it.1).collect()));
        Some(Self { files, entries: by_scope.collect() })
    }

    pub fn touches_file(&self, file: usize) -> bool {
        self.files[file]
    }

    /// Whether any file could have read something that changed.
    pub fn touches_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn touches(&self, reads: &Reads<'_>) -> bool {
        let reads_any_scope = reads.may_hold(ANY_SCOPE.short());
        let is_read = |(scope, names): &(u32, Vec<u32>)| {
            (reads_any_scope || reads.may_hold(*scope)) && names.iter().any(|&it| reads.may_hold(it))
        };
        self.entries.iter().any(is_read)
    }
}

/// These files, and those that include one of them, directly or not.
fn includers(program: &Program<'_>, mut pending: Vec<u32>) -> FxHashSet<u32> {
    let mut found: FxHashSet<u32> = pending.iter().copied().collect();
    if pending.is_empty() {
        return found;
    }
    let mut included_by: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    for (file, info) in (0..).zip(&program.file_infos) {
        info.includes.iter().for_each(|&included| included_by.entry(included).or_default().push(file));
    }
    while let Some(file) = pending.pop() {
        pending.extend(included_by.get(&file).into_iter().flatten().filter(|&&includer| found.insert(includer)));
    }
    found
}

/// Marks every symbol that mentions a changed one, until there are no more. Gives the files that hold a changed one.
fn spread(program: &Program<'_>, is_changed: &mut [bool], mentioned: &[FileSet]) -> Option<FileSet> {
    for _ in 0..MOST_ROUNDS {
        let mut homes = FileSet::default();
        let changed = is_changed.iter().enumerate().filter(|(_, is_changed)| **is_changed);
        changed.for_each(|(at, _)| homes.add(program.symbols[at].file));
        let mentions_change = |&symbol: &Symbol| {
            let mut mentions = Mentions { is_changed, has_found: false };
            describe_symbol(program, symbol, &mut mentions);
            mentions.has_found
        };
        let near: Vec<usize> = (0..mentioned.len()).filter(|&file| mentioned[file].meets(&homes)).collect();
        let symbols = near.into_par_iter().flat_map_iter(|file| program.symbols_of(file));
        let unchanged = symbols.filter(|it| !is_changed[it.index()]);
        let reached: Vec<Symbol> = unchanged.filter(mentions_change).collect();
        if reached.is_empty() {
            return Some(homes);
        }
        reached.into_iter().for_each(|symbol| is_changed[symbol.index()] = true);
        // A symbol mentions its next namesake, so one pass backward follows the longest list of those.
        for at in (0..is_changed.len()).rev() {
            is_changed[at] |= program.symbols[at].next.is_some_and(|next| is_changed[next.index()]);
        }
    }
    None
}

/// Whether one of the file's own symbols or imports leads to a changed symbol, and the file's entries that do.
fn changed_through_symbols(view: &FileView<'_>, is_changed: &[bool]) -> (bool, Vec<(u32, u32)>) {
    let own_imports = &view.program.imports[view.own.first_import as usize..][..view.facts.imports.len()];
    let has_changed = view.program.symbols_of(view.file).any(|symbol| is_changed[symbol.index()])
        || own_imports.iter().any(|bound| bound.symbol().is_some_and(|symbol| is_changed[symbol.index()]));
    if !has_changed && view.facts.fields.is_empty() {
        return (false, Vec::new());
    }
    let mut entries = Vec::new();
    offers::each_entry(view, |entry, cause| {
        let mut mentions = Mentions { is_changed, has_found: false };
        match cause {
            Cause::Symbol(symbol) => mentions.has_found = is_changed[symbol.index()],
            _ => offers::describe_entry(view, cause, &mut mentions),
        }
        entries.extend(mentions.has_found.then_some(entry));
    });
    (has_changed, entries)
}
