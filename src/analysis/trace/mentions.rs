//! The files whose paths stand in a tool's result.

use super::effect::{Effect, below, join};
use super::session::Event;
use super::shown::LONGEST_PATH;
use super::workspace::{FileId, Workspace};

/// Reads the lines of one result in order, since a listing gives a folder and then the bare names in it.
pub struct Mentions<'m> {
    workspace: &'m Workspace<'m>,
    /// The folders that printed paths may start from, the likeliest first.
    pub folders: Vec<&'m str>,
    /// The folders of the repository that the call lists or searches.
    listed: Vec<&'m str>,
    /// The last heading of `ls -R`.
    heading: Option<String>,
}

impl<'m> Mentions<'m> {
    /// The task's text belongs to no event.
    pub fn new(workspace: &'m Workspace<'m>, event: Option<&'m Event<'_>>) -> Self {
        let looked_at = event.iter().flat_map(|event| &event.effects).flat_map(|effect| match effect {
            Effect::Look(paths) => paths.as_slice(),
            _ => &[],
        });
        let is_folder = |path: &&str| workspace.relative(path).is_some_and(|inside| workspace.layout.is_folder(inside));
        let listed: Vec<_> = looked_at.map(String::as_str).filter(is_folder).take(16).collect();
        let folders = event.map(|event| &*event.folder).into_iter().chain(listed.iter().copied()).collect();
        Self { workspace, folders, listed, heading: None }
    }

    pub fn in_line(&mut self, line: &str, mut take: impl FnMut(FileId)) {
        if let (Some(name), Some(folder)) = (line.strip_suffix(':'), self.folders.first())
            && !self.listed.is_empty()
            && name.len() <= LONGEST_PATH
            && !name.contains(' ')
        {
            self.heading = Some(join(folder, name));
        }
        let is_separator =
            |c: char| !c.is_alphanumeric() && !matches!(c, '/' | '.' | '_' | '-' | '+' | '@' | '~' | '$');
        // In a listing, a name ends its line or stands beside other names. In a search's hit it is only a word.
        let may_list = !self.listed.is_empty() && !line.contains(['(', '=', '"', '\'']);
        if !may_list && memchr::memchr2(b'/', b'.', line.as_bytes()).is_none() {
            return;
        }
        for word in
            line.split(is_separator).filter(|word| word.len() <= LONGEST_PATH).map(|word| word.trim_end_matches('.'))
        {
            let file = match word.contains('/') {
                true => self.workspace.printed(word, &self.folders),
                false if may_list => self.listed_file(word),
                false if word.contains('.') => self.top_file(word),
                false => None,
            };
            file.into_iter().for_each(&mut take);
        }
    }

    fn top_file(&self, name: &str) -> Option<FileId> {
        let layout = self.workspace.layout;
        self.workspace.printed(name, &self.folders[..self.folders.len().min(1)]).or_else(|| layout.file(name))
    }

    fn listed_file(&self, name: &str) -> Option<FileId> {
        let (workspace, layout) = (self.workspace, self.workspace.layout);
        let namesakes = Some(layout.named(name)).filter(|files| !files.is_empty())?;
        let mut folders = self.heading.as_deref().into_iter().chain(self.listed.iter().copied());
        // A drawn tree has only names, so one counts if a single file below the listed folder bears it.
        let only_one_below = || {
            let folder = workspace.relative(self.listed.first()?)?;
            let mut inside =
                namesakes.iter().filter(|&&file| folder.is_empty() || below(folder, layout.path(file)).is_some());
            let first = *inside.next()?;
            (inside.next().is_none() && name.contains('.')).then_some(first)
        };
        folders.find_map(|folder| workspace.file(&join(folder, name))).or_else(only_one_below)
    }
}
