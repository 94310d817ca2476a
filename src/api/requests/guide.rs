//! Hints for one change, or for each task of a dataset.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::Start;
use super::datasets::{Listener, open_tasks};
use super::locate::listing;
use crate::analysis::guide::{Guide, GuideLevel, GuideOptions};
use crate::analysis::locate::{LocateOptions, Located};
use crate::api::{AppliedChange, ChangeArgument, Repository, Result};
use crate::base::{Role, Roles};
use crate::evaluation::batch::{GuidedDataset, TASKS_HELP, TaskChoice, guess_all, guide_all};
use crate::evaluation::dataset::{Dataset, GuidedCopy};

#[derive(Default, clap::Args, serde::Deserialize)]
#[serde(default)]
pub struct GuideRequest {
    /// A patch file, `-` for standard input, or a git range BASE..HEAD
    #[arg(required_unless_present = "tasks")]
    change: Option<ChangeArgument>,

    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// How much to tell
    #[arg(long, value_enum, default_value_t)]
    level: GuideLevel,

    /// List declarations that are not public, too
    #[arg(long)]
    private: bool,

    /// Leave out doc comments and docstrings
    #[arg(long)]
    no_docs: bool,

    /// List only the declarations, public or not, that the new tests name
    #[arg(long, group = "by_tests")]
    tested: bool,

    /// List what the tests refer to, besides what is public; recommended for datasets
    #[arg(long, group = "by_tests")]
    with_tested: bool,

    /// A patch of tests, where the change itself holds none
    #[arg(long, value_name = "FILE", requires = "by_tests", conflicts_with = "tasks")]
    tests: Option<ChangeArgument>,

    /// The roles to list, separated by commas, or `all` [default: all but test and docs]
    #[arg(long)]
    roles: Option<Roles>,

    /// Keep the text within this many bytes, dropping the least useful detail first
    #[arg(long, value_name = "BYTES")]
    budget: Option<usize>,

    #[arg(long, value_name = "PATH", help = TASKS_HELP, requires = "out", conflicts_with_all = ["change", "repo", "base"])]
    pub tasks: Option<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    pub choice: TaskChoice,

    /// The folder for the dataset's copy
    #[arg(long, value_name = "DIR", requires = "tasks")]
    out: Option<PathBuf>,

    /// Append the files that `locate` finds likely from each task's text, marked as a guess, and use no reference
    #[arg(long, requires = "tasks", conflicts_with_all = ["level", "private", "no_docs", "by_tests", "budget"])]
    from_text: bool,

    /// Guess this many of the best files [default: those that are more likely to be edited than not]
    #[arg(long, value_name = "N", requires = "from_text")]
    top: Option<NonZeroUsize>,
}

impl GuideRequest {
    pub fn run(&self, repository: &Repository) -> Result<(AppliedChange, Guide)> {
        let (options, change) = (self.options()?, self.start.apply(repository, self.change.as_ref())?);
        self.within_budget(change.guide(&options)?).map(|guide| (change, guide))
    }

    pub fn needs_code(&self) -> bool {
        self.level > GuideLevel::Tree
    }

    /// Writes a copy of the dataset. `spell` gives the text that is appended for a guess.
    pub fn run_on_tasks(
        &self,
        cache: Option<PathBuf>,
        spell: fn(&Located) -> String,
        listener: Listener<'_>,
    ) -> Result<GuidedDataset> {
        let read = if self.from_text { Dataset::read_texts } else { Dataset::read };
        let (dataset, clones) = open_tasks(read, &self.tasks, &self.choice, listener)?;
        let [original, out] = [&self.tasks, &self.out].map(|path| path.clone().unwrap_or_default());
        let copy = GuidedCopy::plan(&original, &dataset, &out)?;
        if self.from_text {
            let options = listing(LocateOptions::default(), self.top, &self.roles).cache(cache);
            let options = if self.top.is_some() { options.without_likely() } else { options };
            guess_all((&dataset, &clones), &copy, &options, spell, listener.progress)
        } else {
            let text = |guide| Ok(self.within_budget(guide)?.markdown());
            guide_all((&dataset, &clones), &copy, &self.options()?.cache(cache), text, listener.progress)
        }
    }

    fn options(&self) -> Result<GuideOptions> {
        Ok(GuideOptions::default()
            .level(self.level)
            .private(self.private)
            .docs(!self.no_docs)
            .tested(self.tested)
            .with_tested(self.with_tested)
            .roles(Roles::or(&self.roles, Role::COUNTED).iter().copied())
            .tests(self.tests.as_ref().map(ChangeArgument::patch_text).transpose()?.unwrap_or_default()))
    }

    fn within_budget(&self, guide: Guide) -> Result<Guide> {
        match self.budget {
            Some(bytes) => guide.within(bytes),
            None => Ok(guide),
        }
    }
}
