//! A task's gold locations.

use super::each_task::{Progress, each_task};
use super::start::reference_of;
use crate::analysis::footprint::{Edit, Footprint, TouchedDefinition, TouchedFile};
use crate::analysis::task::Application;
use crate::base::{Error, Id, Result, Role};
use crate::evaluation::dataset::{Dataset, Repositories, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoldForm {
    /// The reference's whole footprint, as `oracle` gives it, with an instance_id.
    #[default]
    Locscope,
    /// LocAgent's `file_changes`, without tests and docs.
    Locagent,
}

pub struct GoldRow<'t> {
    pub task: &'t Task,
    pub locations: Result<GoldLocations>,
}

pub enum GoldLocations {
    Footprint(Application, Footprint),
    LocAgent(Vec<LocAgentFile>),
}

pub struct LocAgentFile {
    pub path: String,
    /// Lists of names under LocAgent's keys, such as `edited_entities`, in the order in which they were met.
    pub changes: Vec<(String, Vec<String>)>,
}

/// Hands each task's row to `take`, in the dataset's order.
pub fn gold_rows<E: From<Error>>(
    (dataset, repositories): (&Dataset, &Repositories),
    form: GoldForm,
    progress: Progress<'_>,
    warn: impl Fn(String),
    mut take: impl FnMut(GoldRow<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let locate = |task: &Task| locations(dataset, repositories, task, form);
    each_task(&dataset.tasks, progress, locate, |task, outcome| {
        match &outcome {
            Ok((_, Some(warning))) => warn(format!("{}: {warning}", task.id)),
            // The missing clones have been named already, all in one warning.
            Err(fault) if repositories.has(task) => warn(format!("{}: {fault}", task.id)),
            _ => {}
        }
        // In LocAgent's form, a row without locations would pass for a task that has none.
        if outcome.is_err() && form == GoldForm::Locagent {
            return Ok(());
        }
        take(GoldRow { task, locations: outcome.map(|(locations, _)| locations) })
    })
}

/// Also gives a warning, if the user should know how the reference was found.
fn locations(
    dataset: &Dataset,
    repositories: &Repositories,
    task: &Task,
    form: GoldForm,
) -> Result<(GoldLocations, Option<String>)> {
    let (reference, warning) = reference_of(dataset, repositories, task)?;
    let footprint = reference.footprint();
    let locations = match form {
        GoldForm::Locscope => GoldLocations::Footprint(reference.change().into(), footprint.clone()),
        GoldForm::Locagent => {
            let counts = |file: &&TouchedFile| {
                Role::COUNTED.contains(&file.role) || file.role == Role::Test && task.tests.is_some()
            };
            let neutral = task.neutral_paths(&dataset.spool)?;
            let is_target = |file: &&TouchedFile| file.status != Edit::Added && !neutral.contains(&file.path);
            let files = footprint.files.iter().filter(is_target).filter(counts);
            GoldLocations::LocAgent(files.map(|file| file_change(file, footprint)).collect())
        }
    };
    Ok((locations, warning))
}

/// LocAgent's entities are outermost functions, and its modules are classes and top-level functions.
fn file_change(file: &TouchedFile, footprint: &Footprint) -> LocAgentFile {
    let mut changes: Vec<(String, Vec<String>)> = Vec::new();
    let mut add = |kind: &str, is_new: bool, chain: &str| {
        let key = format!("{}_{kind}", if is_new { "added" } else { "edited" });
        let name = format!("{}:{chain}", file.path);
        match changes.iter_mut().find(|(other, _)| *other == key) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => changes.push((key, vec![name])),
        }
    };
    let is_here = |row: &&TouchedDefinition| row.path == file.path && !row.in_test;
    for class in footprint.classes.iter().filter(is_here) {
        add("modules", class.status == Edit::Added, chain(&class.id, file));
    }
    for function in footprint.functions.iter().filter(is_here) {
        let own = (&function.id, function.status == Edit::Added);
        let (id, is_new) = function.outermost.as_ref().map_or(own, |outer| (&outer.id, outer.is_new));
        add("entities", is_new, chain(id, file));
        if !chain(id, file).contains('.') {
            add("modules", is_new, chain(id, file));
        }
    }
    LocAgentFile { path: file.path.clone(), changes }
}

/// An id without its path, parameter types and suffix.
fn chain<'i>(id: &'i str, file: &TouchedFile) -> &'i str {
    let local = Id::symbol_in(id, &file.path).unwrap_or(id);
    let ends = local.match_indices(['(', '#']).map(|(at, _)| at);
    // A private name of JavaScript starts with `#`.
    &local[..ends.into_iter().find(|&at| at > 0 && !local[..at].ends_with('.')).unwrap_or(local.len())]
}
