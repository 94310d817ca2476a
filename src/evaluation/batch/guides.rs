//! Guides for all of a dataset's tasks.

use schemars::JsonSchema;
use serde::Serialize;

use super::each_task::{Progress, each_task, guarded};
use super::locate::{locate_task, remarks};
use super::start::{Start, removed_tests, written_change};
use crate::analysis::guide::{Guide, GuideOptions};
use crate::analysis::locate::{LocateOptions, Located};
use crate::base::{Error, Result};
use crate::evaluation::dataset::{Dataset, GuidedCopy, Repositories, Task};

/// A copy of a dataset, in which each task's text ends with its guide.
#[derive(Serialize, JsonSchema)]
pub struct GuidedDataset {
    pub path: String,
    pub guided: usize,
    /// The ids of the tasks that were copied as they are.
    pub unguided: Vec<String>,
    pub warnings: Vec<String>,
}

/// `text` turns a guide into what is appended.
pub fn guide_all(
    (dataset, repositories): (&Dataset, &Repositories),
    copy: &GuidedCopy<'_>,
    options: &GuideOptions,
    text: impl Fn(Guide) -> Result<String> + Sync,
    progress: Progress<'_>,
) -> Result<GuidedDataset> {
    let guide = |task: &Task| {
        let mut start = Start::with_change(repositories, task, written_change(dataset, task)?)?;
        let options = match (removed_tests(dataset, task, &start.base)?, task.tests) {
            (Some((without_tests, tests)), _) => {
                // The tests can only be laid over a base that lacks them.
                if options.follows_tests() {
                    start.base = without_tests;
                }
                options.clone().tests(tests.spelled_out().into_bytes()).has_no_tests()
            }
            (None, Some(tests)) => options.clone().tests(dataset.spool.get(tests)?).has_no_tests(),
            (None, None) => options.clone(),
        };
        let (reference, warning) = start.reference()?;
        let guide = reference.change().guide(&options)?;
        let of_files = guide.warnings.iter().map(|it| format!("{}: {}", it.path, it.message));
        let warnings: Vec<_> = warning.into_iter().chain(of_files).collect();
        Ok((warnings, text(guide)?))
    };
    append_all((dataset, repositories), copy, guide, progress)
}

/// Like [`guide_all`], with the places that each task's own text suggests.
pub fn guess_all(
    (dataset, repositories): (&Dataset, &Repositories),
    copy: &GuidedCopy<'_>,
    options: &LocateOptions,
    text: impl Fn(&Located) -> String + Sync,
    progress: Progress<'_>,
) -> Result<GuidedDataset> {
    let guess = |task: &Task| locate_task(dataset, repositories, task, options).map(|it| (remarks(&it), text(&it)));
    append_all((dataset, repositories), copy, guess, progress)
}

/// `guide` gives a task's warnings, and what is appended to its text.
fn append_all(
    (dataset, repositories): (&Dataset, &Repositories),
    copy: &GuidedCopy<'_>,
    guide: impl Fn(&Task) -> Result<(Vec<String>, String)> + Sync,
    progress: Progress<'_>,
) -> Result<GuidedDataset> {
    let guide = |task: &Task| guide(task).and_then(|(warnings, text)| Ok((warnings, dataset.spool.put(text)?)));
    let (mut guides, mut unguided, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    each_task(
        &dataset.tasks,
        progress,
        |task| guarded(task, || guide(task)),
        |task, outcome| {
            match &outcome {
                Ok((faults, _)) => warnings.extend(faults.iter().map(|it| format!("{}: {it}", task.id))),
                // The missing clones have been named already, all in one warning.
                Err(_) if !repositories.has(task) => unguided.push(task.id.clone()),
                Err(fault) => {
                    warnings.push(format!("{}: is copied without a guide: {fault}", task.id));
                    unguided.push(task.id.clone());
                }
            }
            guides.push(outcome.ok().map(|(_, text)| text));
            Ok::<_, Error>(())
        },
    )?;
    if unguided.len() == guides.len() {
        return Err(Error::dataset(
            "the dataset",
            "no task could be guided",
            warnings.first().cloned().unwrap_or_default(),
        ));
    }
    let (guided, mut guides) = (guides.len() - unguided.len(), guides.into_iter());
    let of_all: Vec<_> = dataset.tasks.iter().map(|task| if task.is_chosen { guides.next()? } else { None }).collect();
    copy.write(dataset, &of_all)?;
    unguided.extend(dataset.tasks.iter().filter(|task| !task.is_chosen).map(|task| task.id.clone()));
    Ok(GuidedDataset { path: copy.path.display().to_string(), guided, unguided, warnings })
}
