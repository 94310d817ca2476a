//! Reads the two sides of one file as far as each can be read.

use std::rc::Rc;

use super::Damage;
use super::file_text::FileText;
use super::renames::{FilePair, Located};
use super::version::FileVersion;
use crate::base::text::{decode, decode_any};
use crate::base::{Diagnostic, Problem};
use crate::syntax::language::Language;

const BY_CHANGED_LINES: &str = "the definitions that hold changed lines count";

/// A file's text and language on each side. An absent side is empty.
pub type Texts = [(Option<&'static Language>, String); 2];

pub struct FileVersions {
    pub before: Rc<FileVersion>,
    pub after: FileVersion,
    pub reading: Reading,
    pub damage: Damage,
    pub warning: Option<Diagnostic>,
}

/// What the new side can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Its definitions.
    Trusted,
    /// Which lines changed. It is binary, past a limit or has new syntax errors, so its definitions may be wrong.
    LinesOnly,
    /// Nothing: the change does not show it. Every line of the base may have changed.
    Hidden,
}

impl FilePair<'_> {
    /// Fails, with a warning if the file should have been code, where a side has no text.
    pub fn texts(&self) -> Result<Texts, Option<Diagnostic>> {
        Ok([text_of(self.before)?, text_of(self.after)?].map(|(language, text)| (language, text.into_string())))
    }

    /// Fails like [`Self::texts`], but only for the base or a new file. A change cannot hide its edits by spoiling the
    /// new side.
    pub fn versions(&self) -> Result<FileVersions, Option<Diagnostic>> {
        let (language, old) = text_of(self.before)?;
        let (Some(base), Some(changed)) = (self.before, self.after) else {
            return Ok(self.parsed((language, old), text_of(self.after)?));
        };
        let (new, reading, problem, cause) = match (text_of(self.after), changed.bytes()) {
            (Ok(new), _) => return Ok(self.parsed((language, old), new)),
            (Err(_), Some(bytes)) => {
                (FileText::new(decode_any(bytes), bytes), Reading::LinesOnly, Problem::Binary, "makes it binary")
            }
            (Err(_), None) => (FileText::default(), Reading::Hidden, Problem::Unreadable, "does not show its new text"),
        };
        let before = FileVersion::read_base(language, &old).unwrap_or_else(|_| Rc::new(FileVersion::plain(old)));
        let outcome = if reading == Reading::Hidden { "all its lines and definitions count" } else { BY_CHANGED_LINES };
        let warning = Diagnostic::new(base.path, problem, format!("the change {cause}, so {outcome}"));
        Ok(FileVersions {
            before,
            after: FileVersion::plain(new),
            reading,
            damage: Damage::Unreadable,
            warning: Some(warning),
        })
    }

    fn parsed(
        &self,
        (old_language, old): (Option<&'static Language>, FileText),
        (new_language, new): (Option<&'static Language>, FileText),
    ) -> FileVersions {
        let path = self.before.or(self.after).map_or("", |file| file.path);
        let uncounted = "it counts as a file and by its lines, and its classes and functions are not counted";
        let (mut after, mut damage) = (FileVersion::plain(new), self.damage_to_bytes());
        let before = match FileVersion::read_base(old_language, &old) {
            Ok(before) => before,
            // The new side stays plain text too, or else all its definitions would seem to be added.
            Err(refusal) => {
                let (before, warning) = (Rc::new(FileVersion::plain(old)), Some(refusal.diagnostic(path, uncounted)));
                return FileVersions { before, after, reading: Reading::Trusted, damage, warning };
            }
        };
        let is_in_place = self.before.is_some() && self.after.is_some() && !self.is_renamed();
        let warning = match after.parse(new_language) {
            Err(refusal) => {
                damage = Damage::Unreadable;
                Some(refusal.diagnostic(path, if self.before.is_some() { BY_CHANGED_LINES } else { uncounted }))
            }
            Ok(()) if is_in_place && after.errors > before.errors => {
                damage = damage.max(Damage::Syntax);
                Some(broken_syntax(path))
            }
            Ok(()) => None,
        };
        let reading = if warning.is_some() { Reading::LinesOnly } else { Reading::Trusted };
        FileVersions { before, after, reading, damage, warning }
    }

    /// locscope reads past a zero byte or a byte outside UTF-8, but most compilers do not.
    fn damage_to_bytes(&self) -> Damage {
        let is_clean = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
        match (self.before.and_then(Located::bytes), self.after.and_then(Located::bytes)) {
            (Some(before), Some(after)) if !is_clean(after) && is_clean(before) => Damage::Unreadable,
            _ => Damage::None,
        }
    }
}

pub fn broken_syntax(path: &str) -> Diagnostic {
    let message = format!("the change leaves syntax that cannot be read, so {BY_CHANGED_LINES}");
    Diagnostic::new(path, Problem::Syntax, message)
}

pub fn text_of(file: Option<Located>) -> Result<(Option<&'static Language>, FileText), Option<Diagnostic>> {
    let Some(file) = file else { return Ok((None, FileText::default())) };
    let Some(text) = file.bytes().and_then(|bytes| Some(FileText::new(decode(bytes)?, bytes))) else {
        let problem = if file.bytes().is_some() { Problem::Binary } else { Problem::Unreadable };
        let message = "has no text to compare, so its definitions and lines are not counted";
        return Err(Language::of_path(file.path).map(|_| Diagnostic::new(file.path, problem, message)));
    };
    Ok((Language::of_file(file.path, &text), text))
}
