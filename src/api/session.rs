//! An agent's session in a working tree: where its work began, and what it need not be told.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{AppliedChange, IndexOptions, Omissions, Repository, Result};
use crate::analysis::omissions::{Omission, Suggestion};
use crate::index::store::{Key, Store};
use crate::tree::source::{GitRepository, repository_around};

pub struct Session {
    repository: Repository,
    /// `None` if there is no cache outside the repository. Then nothing is remembered.
    store: Option<Store>,
    key: Key,
}

/// It holds hashes, and none of the repository's text.
#[derive(Default, Serialize, Deserialize)]
struct Note {
    /// `None` if the session's start was not seen.
    start: Option<String>,
    /// What was amiss before the session began, and the suggestions that it has had.
    known: BTreeSet<u64>,
}

impl Session {
    /// `None` if `folder` lies in no git repository.
    pub fn open(id: &str, folder: &Path, cache: Option<PathBuf>) -> Option<Self> {
        let root = repository_around(folder)?;
        Some(Self {
            key: xxh3_128(&[root.as_os_str().as_encoded_bytes(), id.as_bytes()].join(&0)),
            store: cache.as_deref().and_then(|cache| Store::open(cache, &root).ok()),
            repository: Repository::for_one_question(Some(&root), &IndexOptions::default().cache(cache)),
        })
    }

    /// Notes the commit. A session that `goes_on`, as after a compaction, keeps its first one.
    pub fn start(&self, goes_on: bool) -> Result<()> {
        if goes_on && self.note().start.is_some() {
            return Ok(());
        }
        let start = GitRepository::open(self.repository.root())?.head_id();
        let mut note = Note { start, known: BTreeSet::new() };
        // The commit is kept at once, since there may be no time for the rest.
        self.keep(&note);
        // What the user left unfinished is not the agent's to answer for.
        if let Some((_, found)) = self.omissions(&note)? {
            note.known
                .extend(found.findings.iter().map(finding_key).chain(found.suggestions.iter().map(suggestion_key)));
            self.keep(&note);
        }
        Ok(())
    }

    /// What the session's work forgot, or `None` if there is nothing to tell. Each suggestion is given only once.
    pub fn forgotten(&self) -> Result<Option<(AppliedChange, Omissions)>> {
        let mut note = self.note();
        let Some((change, mut found)) = self.omissions(&note)? else { return Ok(None) };
        found.findings.retain(|finding| !note.known.contains(&finding_key(finding)));
        found.suggestions.retain(|suggestion| !note.known.contains(&suggestion_key(suggestion)));
        if !found.suggestions.is_empty() {
            note.known.extend(found.suggestions.iter().map(suggestion_key));
            self.keep(&note);
        }
        let has_news = !found.findings.is_empty() || !found.suggestions.is_empty();
        Ok(has_news.then_some((change, found)))
    }

    /// `None` if nothing is changed, which needs no index.
    fn omissions(&self, note: &Note) -> Result<Option<(AppliedChange, Omissions)>> {
        let change = match &note.start {
            Some(start) => self.repository.work_since(start)?,
            None => self.repository.work()?,
        };
        if change.changed_files().is_empty() {
            return Ok(None);
        }
        change.omissions(None).map(|found| Some((change, found)))
    }

    fn note(&self) -> Note {
        let bytes = self.store.as_ref().and_then(|store| store.note(self.key));
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    fn keep(&self, note: &Note) {
        if let (Some(store), Ok(bytes)) = (&self.store, serde_json::to_vec(note)) {
            store.put_note(self.key, &bytes);
        }
    }
}

/// The line is left out, since other edits move it.
fn finding_key(finding: &Omission) -> u64 {
    xxh3_64(format!("{}\0{:?}\0{}", finding.path, finding.kind, finding.cause).as_bytes())
}

fn suggestion_key(suggestion: &Suggestion) -> u64 {
    xxh3_64(suggestion.path.as_bytes())
}
