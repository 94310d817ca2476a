//! How hard datasets are.

use schemars::JsonSchema;
use serde::Serialize;

use super::{mean, median};

#[derive(Serialize, JsonSchema)]
pub struct Stats {
    /// Of the tasks of all datasets together.
    #[serde(flatten)]
    pub all: Difficulty,
    pub datasets: Vec<DatasetStats>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct DatasetStats {
    pub name: String,
    #[serde(flatten)]
    pub difficulty: Difficulty,
    /// In the dataset's order.
    pub by_task: Vec<TaskStats>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct TaskStats {
    pub instance_id: String,
    pub repo: String,
    #[serde(flatten)]
    pub measures: Measures<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Difficulty {
    pub tasks: usize,
    pub mean: Measures<f64>,
    pub median: Measures<f64>,
    /// The number of tasks behind each mean and median.
    pub n: Measures<usize>,
}

impl Stats {
    pub fn of(datasets: Vec<DatasetStats>) -> Self {
        let mut warnings = Vec::new();
        for dataset in &datasets {
            let place = if datasets.len() > 1 { format!("{}: ", dataset.name) } else { String::new() };
            warnings.extend(dataset.warnings.iter().map(|warning| format!("{place}{warning}")));
        }
        Self { all: Difficulty::of(datasets.iter().flat_map(|dataset| &dataset.by_task)), datasets, warnings }
    }
}

impl Difficulty {
    pub fn of<'t>(tasks: impl Iterator<Item = &'t TaskStats>) -> Self {
        let rows: Vec<_> = tasks.map(|task| task.measures.list()).collect();
        let columns: [Vec<f64>; MEASURES] = std::array::from_fn(|at| rows.iter().filter_map(|row| row[at]).collect());
        let each = |of: fn(Vec<f64>) -> Option<f64>| Measures::from_list(columns.clone().map(of));
        let n = Measures::from_list(columns.each_ref().map(|values| Some(values.len()).filter(|&n| n > 0)));
        Self { tasks: rows.len(), mean: each(|values| mean(values).mean), median: each(median), n }
    }
}

/// Of the reference with its tests. A measure that no task gives is absent.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Measures<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub functions: Option<T>,
    /// The base's lines of code in all programming languages, without comments, docstrings and blank lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repo_code_lines: Option<T>,
    /// All lines of the base's files in the parsed languages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repo_lines: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_mention_rate: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function_mention_rate: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_mention_rate: Option<T>,
    /// The median rank that `locate` gives to the reference's existing files, tests and docs aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_rank: Option<T>,
    /// The share of those files that it ranks among the first ten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_recall_at_10: Option<T>,
}

const MEASURES: usize = 11;

impl<T: Copy> Measures<T> {
    fn fields(&mut self) -> [&mut Option<T>; MEASURES] {
        [
            &mut self.lines,
            &mut self.files,
            &mut self.classes,
            &mut self.functions,
            &mut self.repo_code_lines,
            &mut self.repo_lines,
            &mut self.class_mention_rate,
            &mut self.function_mention_rate,
            &mut self.file_mention_rate,
            &mut self.file_rank,
            &mut self.file_recall_at_10,
        ]
    }

    pub fn list(mut self) -> [Option<T>; MEASURES] {
        self.fields().map(|field| *field)
    }
}

impl<T: Copy + Default> Measures<T> {
    pub fn from_list(list: [Option<T>; MEASURES]) -> Self {
        let mut measures = Self::default();
        measures.fields().into_iter().zip(list).for_each(|(field, value)| *field = value);
        measures
    }
}
