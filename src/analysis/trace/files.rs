//! The files of a replay: the base, and what the edits so far have made of it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::trajectory::Operation;
use super::workspace::Layout;
use super::{envelope, sed};
use crate::base::MOST_FILE_BYTES;
use crate::tree::source::Source;

#[derive(Clone, PartialEq, Eq)]
pub enum State {
    Text(Rc<str>),
    Absent,
    /// It was changed at this turn in a way that cannot be replayed.
    Unknown(usize),
}

/// A key is the path from the repository's top, or the absolute path of a file outside it.
pub struct Files<'f> {
    pub layout: &'f Layout,
    pub source: &'f Source,
    pub changed: BTreeMap<String, State>,
    /// The folders that were made, and whether each is still there.
    pub folders: BTreeMap<String, bool>,
}

impl Files<'_> {
    pub fn base_bytes(&self, key: &str) -> Option<Arc<[u8]>> {
        self.layout.content(self.source, key)
    }

    pub fn state(&self, key: &str, turn: usize) -> State {
        self.changed.get(key).cloned().unwrap_or_else(|| self.base_state(key, turn))
    }

    pub fn base_state(&self, key: &str, turn: usize) -> State {
        match self.base_bytes(key).as_deref().and_then(|bytes| str::from_utf8(bytes).ok()) {
            Some(text) => State::Text(text.into()),
            None if self.layout.file(key).is_some() || key.starts_with('/') => State::Unknown(turn),
            None => State::Absent,
        }
    }

    /// The files below a folder that are in the base or were changed.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.layout.paths_below(folder).chain(keys_below(&self.changed, folder))
    }

    /// `None` if that cannot be told, as of a folder whose files were all deleted.
    pub fn is_folder(&self, key: &str) -> Option<bool> {
        let exists = |path: &str| match self.changed.get(path) {
            None | Some(State::Text(_)) => true,
            Some(State::Absent | State::Unknown(_)) => false,
        };
        if ["", "/tmp"].contains(&key) || self.folders.get(key) == Some(&true) || self.below(key).any(exists) {
            return Some(true);
        }
        (self.below(key).next().is_none() && !self.folders.contains_key(key)).then_some(false)
    }

    /// The files and folders that stand directly in a folder.
    pub fn entries(&self, folder: &str) -> BTreeSet<String> {
        let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
        let entry = |path: &str| path[..path[start..].find('/').map_or(path.len(), |at| start + at)].to_owned();
        self.below(folder).chain(keys_below(&self.folders, folder)).map(entry).filter(|it| !it.is_empty()).collect()
    }

    pub fn remove_tree(&mut self, key: &str) {
        let gone: Vec<_> = self.below(key).map(|path| (path.to_owned(), State::Absent)).collect();
        self.changed.extend(gone);
        let made = keys_below(&self.folders, key).chain(self.folders.contains_key(key).then_some(key));
        let gone: Vec<_> = made.map(|path| (path.to_owned(), false)).collect();
        self.folders.extend(gone);
    }
}

pub fn keys_below<'m, T>(map: &'m BTreeMap<String, T>, folder: &str) -> impl Iterator<Item = &'m str> + use<'m, T> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    map.range(prefix.clone()..).map(|(key, _)| key.as_str()).take_while(move |key| key.starts_with(&prefix))
}

/// `None` if the operation does not fit the text, although its tool reported no failure.
pub fn edited(text: &str, operation: &Operation) -> Option<String> {
    match operation {
        Operation::Append(added) => Some([text, added].concat()),
        Operation::Replace { old, new, everywhere } => {
            // Editors take LF for a file's CRLF.
            let as_in_file = |it: &String| if text.contains(old) { it.clone() } else { it.replace('\n', "\r\n") };
            let (old, new) = (as_in_file(old), as_in_file(new));
            let count = text.matches(&old).count();
            let is_bounded = count.saturating_mul(new.len()) <= MOST_FILE_BYTES;
            (count == 1 || count > 1 && *everywhere && is_bounded).then(|| text.replace(&old, &new))
        }
        Operation::ReplaceEach(pairs) => replace_each(text, pairs),
        Operation::Splice { after, count, text: added } => {
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            let (above, rest) = lines.split_at_checked(*after)?;
            let line_end = if above.last().is_some_and(|line| !line.ends_with('\n')) { "\n" } else { "" };
            Some([above, &[line_end, added], rest.get(*count..).unwrap_or_default()].concat().concat())
        }
        Operation::Chunks(chunks) => envelope::apply(text, chunks),
        Operation::Sed { script, is_extended } => sed::apply(text, script, *is_extended),
        _ => None,
    }
}

/// As Pi does it, which matches with LF and then gives the file its own line ends back.
fn replace_each(text: &str, pairs: &[(String, String)]) -> Option<String> {
    let with_lf = |text: &str| text.replace("\r\n", "\n");
    let (plain, mut places) = (with_lf(text), Vec::new());
    for (old, new) in pairs {
        let old = with_lf(old);
        let mut found = plain.match_indices(&old);
        let (Some((at, _)), None) = (found.next(), found.next()) else { return None };
        places.push((at, at + old.len(), with_lf(new)));
    }
    places.sort();
    let (mut result, mut copied) = (String::new(), 0);
    for (start, end, new) in places {
        result.extend([plain.get(copied..start)?, &new]);
        copied = end;
    }
    result += &plain[copied..];
    let has_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    Some(if has_crlf { result.replace('\n', "\r\n") } else { result })
}
