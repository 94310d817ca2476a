//! Harbor's task folders: LoLBench's, DeepSWE's, and those that the SWE-bench adapter writes.

use std::path::{Path, PathBuf};

use super::records::{Fields, first_word, word};
use super::{Dataset, Digest, Solution, Task, children, name_of, read_inside, read_json_inside, read_text_inside};
use crate::base::Result;

const MANIFEST: &str = "task.toml";
pub const INSTRUCTION: &str = "instruction.md";
/// Where an adapter keeps the row of the dataset that it converts.
pub const ROW: &str = "tests/config.json";
const SOLUTION: &str = "solution/solution.patch";
const HELPERS: &str = "tests/private/eval_helpers.patch";
const TESTS: [&str; 3] = [HELPERS, "tests/private/eval_tests.patch", "tests/test.patch"];
const OMITTED: &str = "tests/private/omitted.patch";

// The names of each fact in the manifest, and then in the row.
const IDS: [&str; 4] = ["metadata.instance_id", "metadata.task_id", "instance_id", "metadata.source_instance_id"];
const REPOS: [&str; 3] = ["metadata.repo", "metadata.repository_url", "repo"];
const BASES: [&str; 3] = ["metadata.base_commit", "metadata.base_commit_hash", "base_commit"];

/// One task's folder, or those in a folder of them.
pub fn find(root: &Path) -> Result<Vec<PathBuf>> {
    if root.join(MANIFEST).exists() {
        return Ok(vec![root.to_owned()]);
    }
    let inner = ["harbor_tasks", "tasks"].map(|name| root.join(name));
    let inner = inner.iter().find(|inner| inner.is_dir() && !inner.join(MANIFEST).exists());
    let mut folders = children(inner.map_or(root, PathBuf::as_path))?;
    folders.retain(|folder| [MANIFEST, INSTRUCTION].iter().any(|name| folder.join(name).exists()));
    Ok(folders)
}

/// Gives the hash of what it read.
pub fn read(folders: &[PathBuf], dataset: &mut Dataset) -> String {
    let mut digest = Digest::default();
    for folder in folders {
        let task = task(folder, dataset, &mut digest).unwrap_or_else(|fault| Err(fault.brief()));
        dataset.add(&folder.display().to_string(), task);
    }
    digest.hex()
}

/// The inner error is the task's fault.
fn task(folder: &Path, dataset: &Dataset, digest: &mut Digest) -> Result<Result<Task, String>> {
    let Some(manifest) = read_text_inside(folder, MANIFEST)? else { return Ok(Err(format!("has no {MANIFEST}"))) };
    digest.add(&manifest);
    let mut fields: Fields = match toml::from_str(&manifest) {
        Ok(fields) => fields,
        Err(error) => return Ok(Err(format!("its {MANIFEST} is broken ({})", error.message()))),
    };
    let mut patch = read_inside(folder, SOLUTION)?;
    if patch.is_none() || first_word(&fields, &REPOS).is_none() || first_word(&fields, &BASES).is_none() {
        fields = read_json_inside(folder, ROW)?.unwrap_or_default().into_iter().chain(fields).collect();
        digest.add(format!("{:?}", [&IDS[..], &REPOS, &BASES].map(|names| first_word(&fields, names))));
    }
    let of_row = |name: &str| fields.get(name)?.as_str().filter(|text| !text.trim().is_empty()).map(Vec::from);
    patch = patch.or_else(|| of_row("patch"));
    if patch.is_none() {
        patch = read_text_inside(folder, "solution/solve.sh")?.and_then(|script| here_document(&script));
    }
    let mut keep = |bytes: Option<Vec<u8>>| {
        digest.add(bytes.as_deref().unwrap_or_default());
        bytes.map(|bytes| dataset.spool.put(bytes)).transpose()
    };
    let patch = keep(patch)?;
    let tests = keep(joined(folder, &TESTS)?.or_else(|| of_row("test_patch")))?;
    let statement = keep(read_text_inside(folder, INSTRUCTION)?.map(String::into_bytes))?;
    let omitted = keep(read_inside(folder, OMITTED)?)?;
    let helpers = keep(read_inside(folder, HELPERS)?)?;
    let task = || {
        let required = |names: &[&str]| first_word(&fields, names).ok_or(format!("its {MANIFEST} has no {}", names[0]));
        let range = || word(&fields, "metadata.merge_commit").map(Solution::Commit);
        let other_names = IDS.iter().chain(&["task.name"]).filter_map(|name| word(&fields, name));
        Ok(Task {
            id: first_word(&fields, &IDS[..3]).unwrap_or_else(|| name_of(folder)),
            repo: repository_name(required(&REPOS)?),
            base: required(&BASES)?,
            solution: patch
                .map(Solution::Patch)
                .or_else(range)
                .or(dataset.without_solution())
                .ok_or(format!("has no {SOLUTION}"))?,
            tests: patch.map(|_| tests.unwrap_or_default()),
            omitted,
            helpers,
            statement,
            test_totals: Default::default(),
            folder: Some(folder.to_owned()),
            aliases: other_names.chain([name_of(folder)]).collect(),
            is_chosen: true,
        })
    };
    Ok(task())
}

/// The patches that are present, one after another.
fn joined(folder: &Path, names: &[&str]) -> Result<Option<Vec<u8>>> {
    let mut all: Option<Vec<u8>> = None;
    for name in names {
        let Some(patch) = read_inside(folder, name)? else { continue };
        let all = all.get_or_insert_default();
        if all.last().is_some_and(|&last| last != b'\n') {
            all.push(b'\n');
        }
        all.extend(patch);
    }
    Ok(all)
}

/// The first here-document of a shell script that holds a diff. The script is never run.
fn here_document(script: &str) -> Option<Vec<u8>> {
    let mut lines = script.split_inclusive('\n');
    loop {
        let (_, opening) = lines.find_map(|line| line.split_once("<<"))?;
        let end = opening.split_whitespace().next()?.trim_matches(['-', '\'', '"']);
        let text: String = lines.by_ref().take_while(|line| line.trim_end() != end).collect();
        if text.contains("\n+++ ") {
            return Some(text.into_bytes());
        }
    }
}

/// `owner/name`, where a URL is given.
fn repository_name(given: String) -> String {
    if !given.contains(':') {
        return given;
    }
    let mut parts = given.trim_end_matches('/').trim_end_matches(".git").rsplit(['/', ':']);
    let (name, owner) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    format!("{owner}/{name}")
}
