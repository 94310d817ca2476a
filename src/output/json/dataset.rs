//! What `oracle` prints for a whole dataset.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::change::OracleJson;
use crate::evaluation::batch::{GoldLocations, GoldRow, LocAgentFile};
use crate::evaluation::model::Document;
use crate::tree::change::Status;

/// The gold locations of one task.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum GoldJson<'a> {
    /// What the reference touches.
    Footprint {
        #[serde(flatten)]
        task: TaskJson<'a>,
        #[serde(flatten)]
        oracle: Document<OracleJson<'a>>,
    },
    /// With `--format locagent`.
    LocAgent {
        #[serde(flatten)]
        task: TaskJson<'a>,
        file_changes: Vec<FileChangeJson<'a>>,
    },
    /// A task that is at fault. Its status is `error`.
    Failed { instance_id: &'a str, status: Status, error: String },
}

#[derive(Serialize, JsonSchema)]
pub struct TaskJson<'a> {
    instance_id: &'a str,
    repo: &'a str,
    base_commit: &'a str,
}

#[derive(Serialize, JsonSchema)]
pub struct FileChangeJson<'a> {
    file: &'a str,
    /// Names under `edited_modules`, `edited_entities`, `added_modules` and `added_entities`. An empty list is absent.
    #[serde(serialize_with = "as_object")]
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    changes: &'a [(String, Vec<String>)],
}

impl<'a> From<&'a GoldRow<'_>> for GoldJson<'a> {
    fn from(row: &'a GoldRow<'_>) -> Self {
        let task = TaskJson { instance_id: &row.task.id, repo: &row.task.repo, base_commit: &row.task.base };
        match &row.locations {
            Ok(GoldLocations::Footprint(change, footprint)) => {
                Self::Footprint { task, oracle: OracleJson::of(change, footprint).into() }
            }
            Ok(GoldLocations::LocAgent(files)) => {
                let file_change = |file: &'a LocAgentFile| FileChangeJson { file: &file.path, changes: &file.changes };
                Self::LocAgent { task, file_changes: files.iter().map(file_change).collect() }
            }
            Err(fault) => Self::Failed { instance_id: &row.task.id, status: Status::Error, error: fault.to_string() },
        }
    }
}

fn as_object<S: Serializer>(pairs: &[(String, Vec<String>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, names)| (key, names)))
}
