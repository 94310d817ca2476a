//! What the commands that take changes share: their arguments, and telling how a change applied.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::warn;
use crate::api::{AppliedChange, Base, Change, Error, Repair, Result, Status, cache_folder};
use crate::api::{ResultFile, current_repository, read_patch_text};

pub const STANDARD_INPUT: &str = "-";

/// More unplaced hunks than this are counted and not shown.
const UNPLACED_SHOWN: usize = 10;

#[derive(Args)]
pub struct BaseArguments {
    /// The repository, bare or not, or a plain folder [default: the git working tree that holds the current folder,
    /// or else that folder]
    #[arg(long, value_name = "FOLDER")]
    pub repo: Option<PathBuf>,

    /// The revision that patches start from. It need not be checked out [default: the start of a range, else the
    /// folder's files as they stand]
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
}

impl BaseArguments {
    pub fn open(&self, changes: &[&Change]) -> Result<Base> {
        Base::choose(self.repo.as_deref(), self.base.as_deref(), changes)
    }

    pub fn repository(&self) -> PathBuf {
        self.repo.clone().unwrap_or_else(current_repository)
    }

    /// The base of uncommitted work.
    pub fn committed(&self) -> Result<Base> {
        Base::revision(self.repository(), self.base.as_deref().unwrap_or("HEAD"))
    }

    pub fn apply(&self, argument: &Path) -> Result<AppliedChange> {
        let change = read_change(argument)?;
        self.open(&[&change])?.apply(&change)
    }
}

#[derive(Args)]
pub struct CacheArgument {
    /// Do all the work of indexing, and neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
}

impl CacheArgument {
    pub fn folder(&self) -> Option<PathBuf> {
        cache_folder(!self.no_cache)
    }
}

pub fn read_change(argument: &Path) -> Result<Change> {
    const NAME: &str = "standard input";
    if argument != Path::new(STANDARD_INPUT) {
        return Change::named(argument);
    }
    let text =
        read_patch_text(std::io::stdin()).map_err(|error| Error::change(NAME, error, "Give the patch as a file."))?;
    Ok(Change::patch(NAME, text))
}

/// Warns of anything but a change that applied as written.
pub fn tell_application(change: &AppliedChange) {
    let name = change.name();
    let repairs: Vec<_> = change.repairs().iter().map(Repair::to_string).collect();
    if !repairs.is_empty() {
        warn(format_args!("{name}: repaired: {}", repairs.join(", ")));
    }
    match change.status() {
        Status::Empty => warn(format_args!("{name}: changes nothing")),
        Status::Unreadable => warn(format_args!("{name}: holds no unified diff")),
        Status::Partial => {
            change.unplaced().iter().take(UNPLACED_SHOWN).for_each(|part| warn(format_args!("{name}: {part}")));
            let count = change.unplaced().len();
            warn(format_args!("{name}: applies in part; what found no place ({count}) counts only for its file"));
        }
        _ => {}
    }
}

/// Is asked before any work, as the shell may have handed an input to `--html`.
pub fn require_page_path(path: Option<&PathBuf>, inputs: &[&PathBuf]) -> Result<()> {
    path.map_or(Ok(()), |path| ResultFile::Page.require_replaceable(path, inputs))
}

pub fn write_page(path: &Path, page: &str) -> Result<()> {
    let unwritable =
        |cause| Error::output(path.display(), format!("cannot be written ({cause})"), "Give --html another path.");
    std::fs::write(path, page).map_err(unwritable)
}
