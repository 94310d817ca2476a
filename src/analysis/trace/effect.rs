//! What a call does, as far as phases, sight and the replay care. All paths are absolute.

use super::trajectory::{FileEdit, Operation};

/// Stands for the working folder of a log that does not name it.
pub const UNNAMED_FOLDER: &str = "/<start>";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Lists, searches or reads these paths.
    Look(Vec<String>),
    /// Follows a look that shows these files, or those below these folders. A path may have a pattern.
    Read(Vec<String>),
    /// Shows the lines that match a pattern.
    Search,
    /// Keeps a list of things to do.
    Plan,
    /// Shows the uncommitted changes.
    Review,
    /// Runs tests, a build, a linter or the project itself.
    Try,
    Edit(FileEdit),
    /// May change any file below this folder.
    Rewrite(String),
    /// Runs a script whose text names these paths.
    Script {
        paths: Vec<String>,
        access: Access,
        /// It runs the project, and does not only handle text or print a version.
        tries: bool,
    },
    Stash,
    Unstash,
    Submit,
    /// It is not understood, so it may change any file. This and the following are for the replay, and have no phase.
    Unknown,
    /// Changes Git's index or commits, so that Git no longer goes back to the base.
    Stage,
    /// May change the mode of this file.
    ChangeMode(String),
    MakeFolder {
        path: String,
        with_parents: bool,
    },
    /// What follows is right only if this folder exists.
    NeedsFolder(String),
    /// What follows is right only if this folder is in the repository.
    NeedsRepository(String),
    /// Makes another working tree of the repository here.
    Worktree(String),
    /// Runs this Python code.
    Python(String),
    /// Runs the Python script at this path.
    PythonFile(String),
}

impl Effect {
    /// Whether it matters if, and in which folder, it took place.
    pub fn is_change(&self) -> bool {
        use Effect::{ChangeMode, Edit, MakeFolder, PythonFile, Rewrite, Stash, Unstash};
        matches!(self, ChangeMode(_) | Edit(_) | MakeFolder { .. } | PythonFile(_) | Rewrite(_) | Stash | Unstash)
    }

    /// The effects of a tool that makes the folder of a file that it writes.
    pub fn with_its_folder(self) -> Vec<Self> {
        match &self {
            Self::Edit(FileEdit { path, operation: Operation::Write(_) | Operation::CopyFrom(_) }) => {
                vec![Self::MakeFolder { path: join(path, ".."), with_parents: true }, self]
            }
            _ => vec![self],
        }
    }
}

/// What a script does to files, by the look of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    None,
    Reads,
    Writes,
}

/// `path` from `folder`, without `.` and `..`. Nothing is looked up on this machine.
pub fn join(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in if is_absolute(path) { "" } else { folder }.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("/{}", parts.join("/"))
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '~']) || has_drive(path)
}

pub fn has_drive(path: &str) -> bool {
    matches!(path.get(1..3), Some(":\\" | ":/"))
}

/// The part of `path` below `folder`, which is empty for the folder itself.
pub fn below<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}
