//! Ranks the places of a dataset's tasks from their texts, without a look at their references.

use schemars::JsonSchema;
use serde::Serialize;

use super::each_task::{Progress, each_task, guarded};
use super::start::Start;
use crate::analysis::locate::{Likely, LocateOptions, Located};
use crate::analysis::task::Base;
use crate::base::{Error, Result};
use crate::evaluation::dataset::{Dataset, Repositories, Solution, Task, around_guide};

/// A row of a run.
#[derive(Serialize, JsonSchema)]
pub struct LocatedRow {
    pub instance_id: String,
    /// Paths, the likeliest first.
    pub files: Vec<String>,
    /// Ids, the likeliest first.
    pub functions: Vec<String>,
    /// `None` where no chances are calibrated, as for plain BM25.
    pub likely: Option<Likely>,
}

pub fn locate_task(
    dataset: &Dataset,
    repositories: &Repositories,
    task: &Task,
    options: &LocateOptions,
) -> Result<Located> {
    let base = match task.solution {
        // Such a task starts from what is left once its feature is taken out. That tree has no history.
        Solution::Removal(_) => Start::of(dataset, repositories, task)?.base,
        _ => Base::of(repositories.base_of(task)?),
    };
    let statement = task.statement.map(|text| dataset.spool.get(text)).transpose()?.unwrap_or_default();
    let statement = String::from_utf8_lossy(&statement);
    // A guide in the text was made from the reference.
    base.locate(&<[&str; 2]>::from(around_guide(&statement)).concat(), &options.clone().without_evidence())
}

/// What the user should hear about one task's ranking.
pub fn remarks(located: &Located) -> Vec<String> {
    let of_files = located.warnings.iter().map(|it| format!("{}: {}", it.path, it.message));
    located.notes.iter().cloned().chain(of_files).collect()
}

/// Hands each task's row to `take`, in the dataset's order. A task that cannot be ranked has empty lists if its text is
/// the cause, and otherwise no row.
pub fn located_rows<E: From<Error>>(
    (dataset, repositories): (&Dataset, &Repositories),
    options: &LocateOptions,
    progress: Progress<'_>,
    warn: impl Fn(String),
    mut take: impl FnMut(LocatedRow) -> Result<(), E>,
) -> Result<(), E> {
    let mut ranked = 0;
    let locate = |task: &Task| guarded(task, || locate_task(dataset, repositories, task, options));
    each_task(&dataset.tasks, progress, locate, |task, outcome| {
        let mut row = LocatedRow {
            instance_id: task.id.clone(),
            files: Vec::new(),
            functions: Vec::new(),
            likely: options.gives_likely().then(Likely::default),
        };
        match outcome {
            Ok(located) => {
                remarks(&located).into_iter().for_each(|remark| warn(format!("{}: {remark}", task.id)));
                row.files = located.files.into_iter().map(|file| file.path).collect();
                row.functions = located.functions.into_iter().map(|function| function.id).collect();
                row.likely = located.likely;
                ranked += 1;
            }
            // The missing clones have been named already, all in one warning.
            Err(_) if !repositories.has(task) => return Ok(()),
            Err(fault) => {
                warn(format!("{}: {fault}", task.id));
                if fault.kind() != crate::base::ErrorKind::Argument {
                    return Ok(());
                }
            }
        }
        take(row)
    })?;
    if ranked == 0 {
        let advice = "Each needs a text with some word of its code, and a clone that has its base_commit.";
        return Err(Error::dataset("the dataset", "has no task that can be ranked", advice).into());
    }
    Ok(())
}
