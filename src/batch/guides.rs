//! Guides for all of a dataset's tasks.

use super::{Progress, each_task, guarded, reference};
use crate::dataset::{Dataset, GuidedCopy, Repositories, Task};
use crate::guide::{Guide, GuideOptions};
use crate::model::{Error, Result};
use crate::wire::GuidedJson;

/// `text` turns a guide into what is appended.
pub fn guide_all(
    (dataset, repositories): (&Dataset, &Repositories),
    copy: &GuidedCopy<'_>,
    options: &GuideOptions,
    text: impl Fn(Guide) -> Result<String> + Sync,
    progress: Progress<'_>,
) -> Result<GuidedJson> {
    let guide = |task: &Task| {
        let options = match task.tests {
            Some(tests) => options.clone().tests(dataset.spool.get(tests)?).has_no_tests(),
            None => options.clone(),
        };
        let guide = reference(dataset, repositories, task)?.change().guide(&options)?;
        Ok((guide.warnings.clone(), dataset.spool.put(text(guide)?)?))
    };
    let (mut guides, mut unguided, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    each_task(
        &dataset.tasks,
        progress,
        |task| guarded(task, || guide(task)),
        |task, outcome| {
            match &outcome {
                Ok((faults, _)) => {
                    warnings.extend(faults.iter().map(|it| format!("{}: {}: {}", task.id, it.path, it.message)))
                }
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
        return Err(Error::new("the dataset", "no task could be guided", &warnings[0]));
    }
    copy.write(dataset, &guides)?;
    Ok(GuidedJson { path: copy.path.display().to_string(), guided: guides.len() - unguided.len(), unguided, warnings })
}
