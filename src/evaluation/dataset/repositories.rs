//! Finds the clones of a dataset's repositories, and makes those that are missing when asked to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::{Task, children};
use crate::base::{Error, Result, Setting};
use crate::tree::source::{GitRepository, Source, real_path, stays_inside};

/// An open repository holds caches and mapped packs, so memory would grow with their number if all stayed open.
const KEPT_OPEN: usize = 2;

pub struct Repositories {
    place: PathBuf,
    /// The root of each.
    clones: BTreeMap<String, PathBuf>,
    /// The ones that were last asked for, the latest first. Tasks that follow each other share their caches.
    opened: Mutex<Vec<(PathBuf, GitRepository)>>,
    /// Those that were not found, all in one.
    pub warnings: Vec<String>,
}

impl Repositories {
    /// `place` is a folder of clones, or a template with `{owner}` and `{name}`, as is `clone_from`.
    pub fn find<'t>(place: &Path, tasks: impl IntoIterator<Item = &'t Task>, clone_from: Option<&str>) -> Self {
        let mut found =
            Self { place: place.to_owned(), clones: BTreeMap::new(), opened: Mutex::default(), warnings: Vec::new() };
        let mut missing = Vec::new();
        for repo in tasks.into_iter().map(|task| task.repo.as_str()).collect::<BTreeSet<_>>() {
            let places = places(place, repo);
            let mut present = places.iter().filter_map(|root| folder_in_any_case(root));
            let mut root = present.find(|root| !is_owners_folder(root, repo));
            if let (None, Some(url), Some(new)) = (&root, clone_from, places.first()) {
                root =
                    clone(&fill(url, repo), new).map_err(|fault| found.warnings.push(fault)).ok().map(|()| new.clone());
            }
            match root {
                Some(root) => _ = found.clones.insert(repo.to_owned(), root),
                None => missing.push(repo),
            }
        }
        if !missing.is_empty() {
            found.warnings.push(found.absence(&missing.join(", ")).to_string());
        }
        found
    }

    /// # Errors
    ///
    /// If not one was found.
    pub fn require_some(self) -> Result<Self> {
        if self.clones.is_empty() && !self.warnings.is_empty() {
            return Err(Error::repository(
                "the folder of clones",
                "no task has its repository",
                self.warnings.join(" "),
            )
            .mended_by(Setting::Clones));
        }
        Ok(self)
    }

    pub fn has(&self, task: &Task) -> bool {
        self.clones.contains_key(&task.repo)
    }

    /// Whether the file lies in one of the clones.
    pub fn hold(&self, file: &Path) -> bool {
        let file = real_path(file);
        self.clones.values().any(|root| file.starts_with(real_path(root)))
    }

    pub fn base_of(&self, task: &Task) -> Result<Source> {
        let root = self.clones.get(&task.repo).ok_or_else(|| self.absence(&task.repo))?;
        if task.base == Task::AS_IT_STANDS {
            return Source::open(root, None);
        }
        self.open(root)?.revision(&task.base).map(Source::Revision)
    }

    fn open(&self, root: &Path) -> Result<GitRepository> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let repository = match opened.iter().position(|(known, _)| known == root) {
            Some(at) => opened.remove(at).1,
            None => GitRepository::open(root)?,
        };
        opened.insert(0, (root.to_owned(), repository.clone()));
        opened.truncate(KEPT_OPEN);
        Ok(repository)
    }

    fn absence(&self, repos: &str) -> Error {
        let advice = "Clone each there, or give a clone-from URL that has {owner} and {name}.";
        Error::repository(self.place.display(), format!("holds no clone of {repos}"), advice).mended_by(Setting::Clones)
    }
}

fn owner_and_name(repo: &str) -> (&str, &str) {
    repo.rsplit_once('/').unwrap_or(("", repo))
}

fn fill(template: &str, repo: &str) -> String {
    let (owner, name) = owner_and_name(repo);
    template.replace("{owner}", owner).replace("{name}", name)
}

/// Where a clone may lie. A new one goes to the first place. A name that would lead elsewhere has none.
fn places(place: &Path, repo: &str) -> Vec<PathBuf> {
    let (owner, name) = owner_and_name(repo);
    match place.to_str().filter(|text| text.contains("{name}")) {
        _ if !stays_inside(repo) => Vec::new(),
        Some(template) => vec![fill(template, repo).into()],
        None => {
            let names = [repo.to_owned(), format!("{owner}__{name}"), name.to_owned()];
            names.iter().flat_map(|name| [place.join(name), place.join(format!("{name}.git"))]).collect()
        }
    }
}

/// Datasets often lower-case the names of repositories, and clones keep them as they are.
fn folder_in_any_case(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return Some(path.to_owned());
    }
    let (name, parent) = (path.file_name()?, path.parent()?);
    let parent = if parent == Path::new("") { PathBuf::from(".") } else { folder_in_any_case(parent)? };
    let is_it = |child: &PathBuf| child.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)) && child.is_dir();
    children(&parent).ok()?.into_iter().find(is_it)
}

/// In a clone at `sympy`, the folder `sympy/sympy` is the package and no clone.
fn is_owners_folder(root: &Path, repo: &str) -> bool {
    let is_clone = |folder: &Path| folder.join(".git").exists() || folder.join("objects").is_dir();
    let is_at_full_name = Path::new(&root.as_os_str().to_ascii_lowercase()).ends_with(repo.to_ascii_lowercase());
    is_at_full_name && repo.contains('/') && !is_clone(root) && root.parent().is_some_and(is_clone)
}

/// Bare, so that no file is checked out and no hook or filter runs; and under another name until it is whole.
fn clone(url: &str, destination: &Path) -> Result<(), String> {
    let attempt = || -> std::io::Result<()> {
        let parent = destination.parent().filter(|parent| parent != &"").unwrap_or(Path::new("."));
        std::fs::create_dir_all(parent)?;
        let draft = tempfile::tempdir_in(parent)?;
        let inside = draft.path().join("clone");
        let mut git = Command::new("git");
        git.args(["clone", "--bare", "--quiet", "--template=", "--", url]).arg(&inside);
        let output = git.env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null()).output()?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(std::io::Error::other(said.lines().next().unwrap_or("git failed").to_owned()));
        }
        // Another shard may have come first.
        std::fs::rename(inside, destination).or_else(|cause| if destination.is_dir() { Ok(()) } else { Err(cause) })
    };
    attempt().map_err(|cause| format!("{url}: cannot be cloned ({cause}). Check the URL, and that git is installed."))
}
