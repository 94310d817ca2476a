//! The files in a folder of results, and the checks that keep other files from being replaced.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::base::{Error, Result, Setting};
use crate::tree::source::real_path;

pub const JOURNAL: &str = ".locscope-journal";
/// The very start of a figure. An editor that saves it puts something else there, so the edited figure is the user's.
pub const FIGURE_MARK: &str = "<!-- Drawn by locscope. -->";

/// It is written only if the summary has what it shows.
#[derive(Clone, Copy)]
pub enum Figure {
    Turns,
    InputTokens,
    OutputTokens,
    Localization,
    ResolvedByLanguage,
    SectionsByLanguage,
    F2pByLanguage,
    P2pByLanguage,
    Failures,
}

impl Figure {
    /// In the order of their declaration, each with its file's name.
    const ALL: [(Self, &str); 9] = [
        (Self::Turns, "figure-turns.svg"),
        (Self::InputTokens, "figure-input-tokens.svg"),
        (Self::OutputTokens, "figure-output-tokens.svg"),
        (Self::Localization, "figure-localization.svg"),
        (Self::ResolvedByLanguage, "figure-resolved-by-language.svg"),
        (Self::SectionsByLanguage, "figure-sections-by-language.svg"),
        (Self::F2pByLanguage, "figure-f2p-by-language.svg"),
        (Self::P2pByLanguage, "figure-p2p-by-language.svg"),
        (Self::Failures, "figure-failures.svg"),
    ];
}

#[derive(Clone, Copy)]
pub enum ResultFile {
    Attempts,
    Csv,
    Markdown,
    Latex,
    Page,
    Summary,
    Figure(Figure),
}

impl ResultFile {
    /// Those that every evaluation writes. The summary goes last, so that it stands only beside its own rows.
    pub const ALL: [Self; 6] = [Self::Attempts, Self::Csv, Self::Markdown, Self::Latex, Self::Page, Self::Summary];

    pub fn figures() -> impl Iterator<Item = Self> {
        Figure::ALL.into_iter().map(|(figure, _)| Self::Figure(figure))
    }

    /// Refuses to replace what is at `path` with a file of this kind, if locscope did not write it or it is an input.
    pub fn require_replaceable(self, path: &Path, inputs: &[&PathBuf]) -> Result<()> {
        let refuse = |cause| Err(Error::output(path.display(), cause, "Choose another output path."));
        // A pipe, a device or an empty file holds nothing that could be lost.
        let is_free = match fs::metadata(path) {
            Ok(found) => !found.is_dir() && found.len() == 0,
            Err(_) => !path.is_symlink(),
        };
        if inputs.iter().any(|input| real_path(input) == real_path(path)) {
            refuse("is an input, and would be replaced by a result")
        } else if is_free || self.is_at(path) {
            Ok(())
        } else {
            refuse("is no result of locscope, and would be replaced")
        }
    }

    /// Whether some release of locscope wrote this kind of file there.
    pub fn is_at(self, path: &Path) -> bool {
        const HEAD_BYTES: u64 = 1 << 10;
        let (mark, within) = match self {
            Self::Attempts => ("{\"schema\":", 16),
            Self::Csv => ("run,tasks,coverage,resolved,", 32),
            Self::Markdown => ("\nMade by locscope ", u64::MAX),
            Self::Latex => ("% Made by locscope ", 32),
            Self::Page => ("<title>locscope report</title>", HEAD_BYTES),
            Self::Summary => ("\"tool\": \"locscope\"", HEAD_BYTES),
            // locscope writes no link, and to open a pipe could block.
            Self::Figure(_) if !path.symlink_metadata().is_ok_and(|found| found.is_file()) => return false,
            Self::Figure(_) => (FIGURE_MARK, FIGURE_MARK.len() as u64),
        };
        let mut head = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(within).read_to_end(&mut head));
        read.is_ok() && memchr::memmem::find(&head, mark.as_bytes()).is_some()
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Attempts => "attempts.jsonl",
            Self::Csv => "summary.csv",
            Self::Markdown => "leaderboard.md",
            Self::Latex => "leaderboard.tex",
            Self::Page => "report.html",
            Self::Summary => "summary.json",
            Self::Figure(figure) => Figure::ALL[figure as usize].1,
        }
    }
}

/// Refuses a folder in which an input, or somebody else's file, bears the name of a result.
pub fn require_own_folder(folder: &Path, inputs: &[&PathBuf]) -> Result<()> {
    let check = |output: ResultFile| output.require_replaceable(&folder.join(output.file_name()), inputs);
    ResultFile::ALL.into_iter().try_for_each(check).map_err(|fault| fault.mended_by(Setting::Output))
}

pub fn unwritable(folder: &Path, cause: io::Error) -> Error {
    Error::output(folder.display(), format!("cannot be written ({cause})"), "Choose an output folder with free space.")
        .mended_by(Setting::Output)
}
