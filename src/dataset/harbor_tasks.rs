//! Harbor's task folders, as LoLBench lays them out.

use std::path::{Path, PathBuf};

use super::{Dataset, Digest, Solution, Task, children, name_of, read_inside, read_text_inside};
use crate::model::Result;

const MANIFEST: &str = "task.toml";
pub const INSTRUCTION: &str = "instruction.md";

/// Reads one task's folder or a folder of them, and gives the hash of what it read.
pub fn read(root: &Path, dataset: &mut Dataset) -> Result<String> {
    let mut digest = Digest::default();
    for folder in task_folders(root)? {
        let task = task(&folder, dataset, &mut digest).unwrap_or_else(|fault| Err(fault.brief()));
        dataset.add(&folder.display().to_string(), task);
    }
    Ok(digest.hex())
}

fn task_folders(root: &Path) -> Result<Vec<PathBuf>> {
    if root.join(MANIFEST).exists() {
        return Ok(vec![root.to_owned()]);
    }
    let inner = root.join("harbor_tasks");
    let mut folders = children(if inner.is_dir() { &inner } else { root })?;
    folders.retain(|folder| [MANIFEST, INSTRUCTION].iter().any(|name| folder.join(name).exists()));
    Ok(folders)
}

fn task(folder: &Path, dataset: &Dataset, digest: &mut Digest) -> Result<Result<Task, String>> {
    let Some(manifest) = read_text_inside(folder, MANIFEST)? else { return Ok(Err(format!("has no {MANIFEST}"))) };
    digest.add(&manifest);
    let mut keep = |bytes: Option<Vec<u8>>| {
        digest.add(bytes.as_deref().unwrap_or_default());
        bytes.map(|bytes| dataset.spool.put(bytes)).transpose()
    };
    let patch = keep(read_inside(folder, "solution/solution.patch")?)?;
    let tests = keep(read_inside(folder, "tests/private/eval_tests.patch")?)?;
    let statement = keep(read_text_inside(folder, INSTRUCTION)?.map(String::into_bytes))?;
    let task = || {
        let manifest: toml::Table =
            toml::from_str(&manifest).map_err(|error| format!("its {MANIFEST} is broken ({})", error.message()))?;
        let word = |table: &str, key: &str| Some(manifest.get(table)?.get(key)?.as_str()?.trim().to_owned());
        let required = |key| word("metadata", key).ok_or_else(|| format!("its {MANIFEST} has no metadata.{key}"));
        let range = || word("metadata", "merge_commit").map(Solution::Commit);
        Ok(Task {
            id: word("metadata", "instance_id").unwrap_or_else(|| name_of(folder)),
            repo: required("repo")?,
            base: required("base_commit")?,
            solution: patch.map(Solution::Patch).or_else(range).ok_or("has no solution/solution.patch")?,
            tests: patch.map(|_| tests.unwrap_or_default()),
            statement,
            folder: Some(folder.to_owned()),
            aliases: word("task", "name").into_iter().chain([name_of(folder)]).collect(),
        })
    };
    Ok(task())
}
