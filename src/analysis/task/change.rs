use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use crate::base::{ChangedFile, Error, Result};
use crate::tree::patch::{self, Patch};
use crate::tree::source::{GitRepository, Revision};

/// A patch or a range of commits, not yet applied to anything.
#[derive(Debug)]
pub struct Change {
    pub(super) name: String,
    pub(super) form: Form,
}

#[derive(Debug)]
pub(super) enum Form {
    Patch(Patch),
    Range(Range),
    /// Both sides of each file, as they were worked out for one base.
    Files(Vec<ChangedFile>),
}

#[derive(Debug)]
pub(super) struct Range {
    base: String,
    head: String,
    /// `BASE...HEAD`, which starts where the two histories part.
    from_merge_base: bool,
}

impl Change {
    /// A unified diff, however it is wrapped or encoded. `name` stands for it in messages.
    pub fn patch(name: impl Into<String>, text: impl AsRef<[u8]>) -> Self {
        Self { name: name.into(), form: Form::Patch(patch::read(text.as_ref())) }
    }

    /// The unified diff in a file.
    pub fn patch_file(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let cause = match std::fs::File::open(&path).and_then(patch::read_file) {
            Ok(patch) => return Ok(Self { name, form: Form::Patch(patch) }),
            Err(error) if error.kind() == ErrorKind::NotFound => "no such file".to_owned(),
            Err(error) => format!("cannot be read ({error})"),
        };
        Err(Error::change(name, cause, "Give a patch file, or a git range such as main..fix."))
    }

    /// Both sides of each file, sorted by path, as they were worked out for one base.
    pub(crate) fn of_files(name: &str, files: Vec<ChangedFile>) -> Self {
        Self { name: name.to_owned(), form: Form::Files(files) }
    }

    /// What differs between two revisions.
    pub fn range(base: &str, head: &str) -> Self {
        let range = Range { base: base.to_owned(), head: head.to_owned(), from_merge_base: false };
        Self { name: format!("{base}..{head}"), form: Form::Range(range) }
    }

    /// What `head` changed since its history parted from that of `base`.
    pub(crate) fn branch(base: &str, head: &str) -> Self {
        let range = Range { base: base.to_owned(), head: head.to_owned(), from_merge_base: true };
        Self { name: format!("{base}...{head}"), form: Form::Range(range) }
    }

    /// A patch file, or else a range as `git diff` spells it: `BASE..HEAD` or `BASE...HEAD`.
    pub fn named(argument: impl AsRef<Path>) -> Result<Self> {
        let path = argument.as_ref();
        match path.to_str().and_then(Self::of_range) {
            Some(range) if !path.exists() => Ok(range),
            _ => Self::patch_file(path),
        }
    }

    pub(crate) fn of_range(text: &str) -> Option<Self> {
        Range::parse(text).map(|range| Self { name: text.to_owned(), form: Form::Range(range) })
    }

    /// One patch after another. A range stays as it is.
    pub(crate) fn followed_by(mut self, next: Self) -> Self {
        if let (Form::Patch(patch), Form::Patch(next)) = (&mut self.form, next.form) {
            patch.commits.extend(next.commits);
        }
        self
    }

    /// A patch's part for some of its paths. A range stays as it is.
    pub(crate) fn only(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        if let Form::Patch(patch) = &mut self.form {
            patch.commits.iter_mut().for_each(|files| files.retain(|file| is_wanted(&file.path)));
        }
        self
    }

    /// The lines and paths that a patch spells out. `None` for a range.
    pub(crate) fn written_size(&self) -> Option<(usize, BTreeSet<&str>)> {
        if let Form::Patch(patch) = &self.form { Some(patch.size()) } else { None }
    }

    /// The revision that a range starts from. `None` for a patch.
    pub(crate) fn start_in(&self, repository: &Path) -> Option<Result<Revision>> {
        self.as_range().map(|range| range.start(&GitRepository::open(repository)?))
    }

    pub(crate) fn is_range(&self) -> bool {
        self.as_range().is_some()
    }

    pub(super) fn as_range(&self) -> Option<&Range> {
        match &self.form {
            Form::Range(range) => Some(range),
            Form::Patch(_) | Form::Files(_) => None,
        }
    }
}

impl Range {
    fn parse(text: &str) -> Option<Self> {
        let (base, head) = text.split_once("...").or_else(|| text.split_once(".."))?;
        // No revision starts or ends with a slash, so `../fix.patch` is a mistyped path.
        if base.ends_with(['/', '\\']) || head.starts_with(['/', '\\']) {
            return None;
        }
        let [base, head] = [base, head].map(|name| if name.is_empty() { "HEAD" } else { name }.to_owned());
        Some(Self { base, head, from_merge_base: text.contains("...") })
    }

    pub(super) fn start(&self, repository: &GitRepository) -> Result<Revision> {
        if self.from_merge_base {
            repository.merge_base(&self.base, &self.head)
        } else {
            repository.revision(&self.base)
        }
    }

    pub(super) fn end(&self, repository: &GitRepository) -> Result<Revision> {
        repository.revision(&self.head)
    }
}
