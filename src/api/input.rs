//! Changes and texts as users give them: in a file, on standard input, or in memory.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, de};

use crate::analysis::task::Change;
use crate::base::text::decode;
use crate::base::{Error, Result};
use crate::tree::patch::read_up_to_limit;

const STANDARD_INPUT: &str = "standard input";

/// A change that has not been read yet. A task's text is given in the same ways, but for a range.
#[derive(Clone, Debug)]
pub enum ChangeArgument {
    /// A word of the command line: a file, `-` for standard input, or a range.
    Word(PathBuf),
    /// Python's text, which never names a file.
    Range(String),
    /// Python's bytes.
    Content(Vec<u8>),
}

impl ChangeArgument {
    pub fn is_piped(&self) -> bool {
        self.path().is_some_and(|path| path == "-")
    }

    pub(super) fn path(&self) -> Option<&PathBuf> {
        if let Self::Word(path) = self { Some(path) } else { None }
    }

    /// `name` stands in messages for a change that has none of its own.
    pub fn read(&self, name: &str) -> Result<Change> {
        match self {
            Self::Word(_) if self.is_piped() => self.patch_text().map(|text| Change::patch(STANDARD_INPUT, text)),
            Self::Word(word) => Change::named(word),
            Self::Range(text) => {
                Change::of_range(text).ok_or_else(|| Error::argument(text, "is no range", "Give a file as a Path."))
            }
            Self::Content(bytes) => Ok(Change::patch(name, bytes)),
        }
    }

    /// No more of a patch than is needed to tell that it is too large.
    pub(super) fn patch_text(&self) -> Result<Vec<u8>> {
        let unread = |cause| Error::change(self.name(), format!("cannot be read ({cause})"), "Give a patch file.");
        self.open().and_then(read_up_to_limit).map_err(unread)
    }

    pub(super) fn task_text(&self) -> Result<String> {
        read_text(&self.name(), self.open(), "Give a file with the task's text.")
    }

    fn name(&self) -> String {
        match self.path() {
            Some(_) if self.is_piped() => STANDARD_INPUT.to_owned(),
            Some(path) => path.display().to_string(),
            None => "the text".to_owned(),
        }
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Word(_) if self.is_piped() => Box::new(io::stdin()),
            Self::Word(path) => Box::new(std::fs::File::open(path)?),
            Self::Range(text) => Box::new(text.as_bytes()),
            Self::Content(bytes) => Box::new(&bytes[..]),
        })
    }
}

impl From<OsString> for ChangeArgument {
    fn from(word: OsString) -> Self {
        Self::Word(word.into())
    }
}

impl<'de> Deserialize<'de> for ChangeArgument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = ChangeArgument;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("a range as text, or a patch as bytes")
            }

            fn visit_str<E>(self, text: &str) -> Result<ChangeArgument, E> {
                Ok(ChangeArgument::Range(text.to_owned()))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<ChangeArgument, E> {
                Ok(ChangeArgument::Content(bytes.to_vec()))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// Reads a file of settings, such as `locscope.toml`.
pub(super) fn read_settings_text(path: &Path) -> Result<String> {
    read_text(&path.to_string_lossy(), std::fs::File::open(path), "Check the path of the settings.")
}

/// `advice` is for an input that cannot be read.
pub(super) fn read_text(name: &str, input: io::Result<impl Read>, advice: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let outcome = input.and_then(|mut input| input.read_to_end(&mut bytes));
    outcome.map_err(|error| Error::argument(name, format!("cannot be read ({error})"), advice))?;
    Ok(decode(&bytes).ok_or_else(|| Error::argument(name, "is not text", "Save it as UTF-8."))?.text.into_owned())
}
