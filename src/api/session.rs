//! An agent's session in a working tree: where its work began, and what it need not be told.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{AppliedChange, IndexOptions, Omissions, Repository, Result};
use crate::analysis::omissions::{Omission, Suggestion};
use crate::base::occurrences;
use crate::index::store::{Key, Store};
use crate::tree::source::{GitRepository, repository_around};

const NO_CACHE: &str = "the cache has no folder, so the session's start is not kept. Set LOCSCOPE_CACHE.";

pub struct Session {
    repository: Repository,
    /// Or why there is no cache outside the repository. Then nothing is remembered.
    store: Result<Store, String>,
    key: Key,
}

/// It holds hashes, and none of the repository's text.
#[derive(Default, Serialize, Deserialize)]
struct Note {
    /// `None` if the session's start was not seen.
    start: Option<String>,
    /// How often each thing was broken before the session began.
    broken: BTreeMap<u64, usize>,
    /// The files that it need not have suggested: those that it has had, and those that were due before it began.
    suggested: BTreeSet<u64>,
}

impl Session {
    /// In the repository that holds `folder`, and then in those further out in which the session began, since an agent
    /// may stop in a submodule. Empty if `folder` lies in no git repository.
    pub fn around(id: &str, folder: &Path, cache: Option<&Path>) -> Vec<Self> {
        let roots = std::iter::successors(repository_around(folder), |inner| repository_around(inner.parent()?));
        let open = |root: PathBuf| Self {
            key: xxh3_128(&[root.as_os_str().as_encoded_bytes(), id.as_bytes()].join(&0)),
            store: cache.ok_or(NO_CACHE.to_owned()).and_then(|cache| Store::open(cache, &root)),
            repository: Repository::for_one_question(
                Some(&root),
                &IndexOptions::default().cache(cache.map(Path::to_owned)),
            ),
        };
        let mut sessions = roots.map(open);
        let innermost = sessions.next();
        innermost.into_iter().chain(sessions.filter(|outer| outer.note().start.is_some())).collect()
    }

    /// Notes the commit.
    pub fn start(&self) -> Result<()> {
        let mut note = Note { start: GitRepository::open(self.repository.root())?.head_id(), ..Note::default() };
        // The commit is kept at once, since there may be no time for the rest.
        self.keep(&note);
        // What the user left unfinished is not the agent's to answer for.
        if let Some((_, found)) = self.omissions(&note)? {
            note.broken = occurrences(found.findings.iter().map(finding_key));
            note.suggested.extend(found.suggestions.iter().map(suggestion_key));
            self.keep(&note);
        }
        Ok(())
    }

    /// What the session's work forgot, or `None` if there is nothing to tell. Each suggestion is given only once.
    pub fn forgotten(&self) -> Result<Option<(AppliedChange, Omissions)>> {
        let mut note = self.note();
        let Some((change, mut found)) = self.omissions(&note)? else { return Ok(None) };
        let broken = occurrences(found.findings.iter().map(finding_key));
        found.findings.retain(|finding| broken.get(&finding_key(finding)) > note.broken.get(&finding_key(finding)));
        found.suggestions.retain(|suggestion| !note.suggested.contains(&suggestion_key(suggestion)));
        if !found.suggestions.is_empty() {
            note.suggested.extend(found.suggestions.iter().map(suggestion_key));
            self.keep(&note);
        }
        let has_news = !found.findings.is_empty() || !found.suggestions.is_empty();
        Ok(has_news.then_some((change, found)))
    }

    /// Gives a warning if nothing could be remembered.
    pub fn close(self) -> Option<String> {
        self.store.map_or_else(Some, Store::close)
    }

    /// `None` if nothing is changed, which needs no index.
    fn omissions(&self, note: &Note) -> Result<Option<(AppliedChange, Omissions)>> {
        // The commit may have been rewritten and pruned since.
        let change = match note.start.as_ref().and_then(|start| self.repository.revision(start).ok()) {
            Some(start) => start.work("the session's start")?,
            None => self.repository.work()?,
        };
        if change.changed_files().is_empty() {
            return Ok(None);
        }
        change.omissions(None).map(|found| Some((change, found)))
    }

    fn note(&self) -> Note {
        let bytes = self.store.as_ref().ok().and_then(|store| store.note(self.key));
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    fn keep(&self, note: &Note) {
        if let (Ok(store), Ok(bytes)) = (&self.store, serde_json::to_vec(note)) {
            store.put_note(self.key, &bytes);
        }
    }
}

/// The line is left out, since other edits move it.
fn finding_key(finding: &Omission) -> u64 {
    xxh3_64(format!("{}\0{}\0{}", finding.path, finding.cause, finding.evidence).as_bytes())
}

fn suggestion_key(suggestion: &Suggestion) -> u64 {
    xxh3_64(suggestion.path.as_bytes())
}
