//! Files that changed when the same files were edited before, or when files like the new ones were added.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::super::Edits;
use super::{Lead, Leading, SuggestionKind};
use crate::analysis::locate::question::Knowledge;
use crate::analysis::locate::signal::Tally;
use crate::base::folder_of;

pub fn leads(known: Knowledge<'_>, edits: &Edits) -> Vec<(&'static str, Leading)> {
    let [with_one, with_all] = with_edited_files(known, edits);
    vec![("changes_with_one", with_one), ("changes_with_all", with_all), ("changes_with_new", with_new(known, edits))]
}

/// How often each file changed with one edited file, and how often with them on average.
fn with_edited_files(known: Knowledge<'_>, edits: &Edits) -> [Leading; 2] {
    let Knowledge { corpus, history, .. } = known;
    let code: Vec<_> = edits.files.iter().copied().filter(|&(file, _)| corpus.files[file].is_standard).collect();
    let (shares, mut leads) =
        (history.changed_with(corpus, &code, 0.0), [(); 2].map(|()| Tally::new(corpus.files.len())));
    for file in (0..corpus.files.len()).filter(|&file| corpus.files[file].is_ranked) {
        let Some((greatest, &seed)) = shares.greatest(file) else { continue };
        let path = corpus.path(seed);
        let sentence = format!("was changed by {:.0}% of the recent commits to {path}", 100.0 * greatest);
        let lead = Lead::of_file(SuggestionKind::History, path, sentence);
        for (tally, value) in leads.iter_mut().zip([greatest, shares.sums[file] / code.len() as f32]) {
            tally.add(file, value.sqrt(), lead.clone());
        }
    }
    leads
}

/// For each new file, what changed when others were added beside it. Such a file often registers them.
fn with_new(known: Knowledge<'_>, edits: &Edits) -> Leading {
    let Knowledge { corpus, history, .. } = known;
    let folders: FxHashSet<_> = corpus.files.iter().map(|file| folder_of(&file.entry.path)).collect();
    // A file in a new folder is like those in the folders beside that, so it is known by the folder above.
    let places = |path| [(folder_of(path), false), (folder_of(folder_of(path)), true)];
    let mut precedents = BTreeMap::new();
    for text in edits.code().filter(|text| text.is_new) {
        let place = places(&text.path)[usize::from(!folders.contains(folder_of(&text.path)))];
        precedents.entry(place).or_insert((&text.path, Vec::new()));
    }
    for commit in &history.commits {
        let added = commit.added.iter().filter(|&&file| corpus.files[file].is_standard);
        for place in added.flat_map(|&file| places(corpus.path(file))).collect::<FxHashSet<_>>() {
            precedents.get_mut(&place).into_iter().for_each(|(_, commits)| commits.push(commit));
        }
    }
    let mut tally = Tally::new(corpus.files.len());
    for (path, commits) in precedents.into_values() {
        // One old commit proves little.
        let total = 1.0 + commits.iter().map(|commit| commit.freshness.sqrt()).sum::<f32>();
        let mut shares = BTreeMap::<usize, (f32, usize)>::new();
        for commit in &commits {
            for &file in commit.files.iter().filter(|file| !commit.added.contains(file)) {
                let (share, count) = shares.entry(file).or_default();
                (*share, *count) = (*share + commit.freshness.sqrt() / total, *count + 1);
            }
        }
        for (file, (share, count)) in shares {
            let sentence = format!("was changed by {count} of {} commits that added files like {path}", commits.len());
            tally.add(file, share, Lead::of_file(SuggestionKind::History, path, sentence));
        }
    }
    tally.greatest_only()
}
