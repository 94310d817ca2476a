//! The arguments that `python/locscope` passes. Options come as JSON, with names as the caller spelled them.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::errors::{of_change, of_kind, of_value};
use crate::api::{
    AppliedChange, Base, Change, Choice, EvalSettings, Evaluation, GuideLevel, GuideOptions, LocateMethod,
    LocateOptions, On, Roles, ScoreOptions, ScoreSettings, TaskChoice, cache_folder,
};

/// A patch as bytes, or a range as text.
#[derive(FromPyObject)]
pub enum GivenChange {
    Range(String),
    Patch(pyo3::pybacked::PyBackedBytes),
}

impl GivenChange {
    pub fn read(&self, name: &str) -> PyResult<Change> {
        match self {
            Self::Patch(bytes) => Ok(Change::patch(name, bytes)),
            Self::Range(text) => {
                Change::of_range(text).ok_or_else(|| of_value(format!("{text}: is no range. Give a file as a Path.")))
            }
        }
    }
}

/// The repository and the revision.
pub type Start = (Option<PathBuf>, Option<String>);

pub fn open((repository, revision): &Start, changes: &[&Change]) -> PyResult<Base> {
    Base::choose(repository.as_deref(), revision.as_deref(), changes).map_err(of_kind)
}

pub fn apply(start: &Start, change: &GivenChange) -> PyResult<AppliedChange> {
    let change = change.read("the change")?;
    open(start, &[&change])?.apply(&change).map_err(of_change)
}

/// Goes through a `Value`, so that a message names no column in a text that the caller never saw.
fn from_json<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(of_value)
}

fn roles(names: Option<Vec<String>>) -> PyResult<Roles> {
    match names {
        Some(names) => Roles::named(names.iter().map(String::as_str)).map_err(of_value),
        None => Ok(Roles::default()),
    }
}

#[derive(Deserialize)]
struct ScoreArguments {
    roles: Option<Vec<String>>,
    exclude: Vec<String>,
    ignore_cosmetic: bool,
    outermost: bool,
    strict: bool,
}

impl ScoreArguments {
    fn settings(self) -> PyResult<ScoreSettings> {
        let Self { roles: names, exclude, ignore_cosmetic, outermost, strict } = self;
        let roles = if names.is_some() { roles(names)? } else { Roles::scored() };
        Ok(ScoreSettings { roles: roles.0, exclude, ignore_cosmetic, outermost, strict })
    }
}

pub fn score_options(json: &str, reference_has_no_tests: bool) -> PyResult<ScoreOptions> {
    let options = from_json::<ScoreArguments>(json)?.settings()?.options().map_err(of_kind)?;
    Ok(options.reference_has_no_tests(reference_has_no_tests))
}

#[derive(Deserialize)]
struct LocateArguments {
    top: std::num::NonZeroUsize,
    method: String,
    roles: Option<Vec<String>>,
    cache: bool,
}

pub fn locate_options(json: &str) -> PyResult<LocateOptions> {
    let LocateArguments { top, method, roles: names, cache } = from_json(json)?;
    let options = LocateOptions::default().top(top.get()).method(LocateMethod::named(&method).map_err(of_value)?);
    Ok(options.roles(roles(names)?.0).cache(cache_folder(cache)))
}

#[derive(Deserialize)]
struct GuideArguments {
    level: String,
    private: bool,
    docs: bool,
    tested: bool,
    with_tested: bool,
    roles: Option<Vec<String>>,
    budget: Option<usize>,
    cache: bool,
}

/// Gives the options, and the budget in bytes.
pub fn guide_options(json: &str) -> PyResult<(GuideOptions, Option<usize>)> {
    let given: GuideArguments = from_json(json)?;
    let options = GuideOptions::default()
        .level(GuideLevel::named(&given.level).map_err(of_value)?)
        .private(given.private)
        .docs(given.docs)
        .tested(given.tested)
        .with_tested(given.with_tested)
        .roles(roles(given.roles)?.0)
        .cache(cache_folder(given.cache));
    Ok((options, given.budget))
}

#[derive(Deserialize)]
struct EvaluateArguments {
    tasks: PathBuf,
    repos: PathBuf,
    clone_from: Option<String>,
    runs: Vec<PathBuf>,
    resolved: Vec<PathBuf>,
    traces: Vec<PathBuf>,
    out: PathBuf,
    shard: Option<(usize, usize)>,
    score: ScoreArguments,
    on: String,
    explain: bool,
    seed: u64,
    resamples: usize,
    k: Vec<usize>,
    baseline: Vec<String>,
    only_id: Vec<String>,
    only_repo: Vec<String>,
    only_language: Vec<String>,
}

pub fn evaluation(json: &str, cache: bool) -> PyResult<Evaluation> {
    let given: EvaluateArguments = from_json(json)?;
    let score = given.score.settings()?;
    // A bad glob is a `ValueError`. Once the evaluation has started, it would be a `DatasetError`.
    score.options().map_err(of_kind)?;
    let on = On::named(&given.on).map_err(of_value)?;
    Ok(Evaluation {
        tasks: given.tasks,
        choice: TaskChoice { ids: given.only_id, repos: given.only_repo, languages: given.only_language },
        repos: given.repos,
        clone_from: given.clone_from,
        runs: given.runs,
        resolved: given.resolved,
        traces: given.traces,
        out: given.out,
        shard: given.shard,
        settings: EvalSettings {
            on,
            score,
            explain: given.explain,
            seed: given.seed,
            resamples: given.resamples,
            k: given.k,
            baseline: given.baseline,
        },
        cache: cache_folder(cache),
        found_settings: None,
    })
}
