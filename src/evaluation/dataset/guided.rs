//! Writes a copy of a dataset in which each task's text ends with its guide.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::harbor_tasks::INSTRUCTION;
use super::records::{Record, RecordFile, task_id};
use super::{Dataset, Digest, Text, children, name_of};
use crate::base::{Error, Result, Setting};

const BEGINNING: &str = "\n\n<!-- locscope guide -->\n";
const END: &str = "<!-- end of locscope guide -->\n";

/// Where a dataset's copy goes. It is checked before any work is done.
pub struct GuidedCopy<'c> {
    original: &'c Path,
    pub path: PathBuf,
}

impl<'c> GuidedCopy<'c> {
    pub fn plan(original: &'c Path, dataset: &Dataset, out: &Path) -> Result<Self> {
        let is_collection =
            original.is_dir() && dataset.tasks.iter().all(|task| task.folder.as_deref() != Some(original));
        let path = if is_collection { out.to_owned() } else { out.join(name_of(original)) };
        let [copy, real] = [&path, original].map(crate::tree::source::real_path);
        if copy.starts_with(&real) || real.starts_with(&copy) {
            return Err(Error::output(
                path.display(),
                "would overlap the dataset, which must stay as it is",
                "Choose another output path.",
            )
            .mended_by(Setting::Output));
        }
        require_own_copy(original, &path)?;
        Ok(Self { original, path })
    }

    /// `guides` has an entry for each task. A task without a guide is copied as it is.
    pub fn write(&self, dataset: &Dataset, guides: &[Option<Text>]) -> Result<()> {
        let guided = |task: usize, statement: Option<&str>| {
            let text = |text: Text| dataset.spool.get(text).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            let own = dataset.tasks[task].statement.map(text).transpose()?.unwrap_or_default();
            Ok(guides[task].map(text).transpose()?.map(|guide| with_guide(statement.unwrap_or(&own), &guide)))
        };
        let fail = |cause| {
            Error::output(self.path.display(), format!("cannot be written ({cause})"), "Choose another output path.")
                .mended_by(Setting::Output)
        };
        let rewrite = |original: &Path, copy: &Path| {
            let file = RecordFile::open(original)?;
            let write = |out: &mut (dyn Write + Send)| {
                file.rewrite("problem_statement", out, &mut |record| {
                    let statement =
                        record.fields.as_ref().ok().and_then(|fields| fields.get("problem_statement")?.as_str());
                    if record.fields.as_ref().is_ok_and(|fields| {
                        fields.get("problem_statement").is_some_and(|it| it.is_array() || it.is_object())
                    }) {
                        return Err(Error::dataset(
                            &record.place,
                            "has a problem_statement that is no text",
                            "Make it a string.",
                        ));
                    }
                    record.task_id().and_then(|id| dataset.find(&id)).map_or(Ok(None), |task| guided(task, statement))
                })
            };
            replace(copy, |out| write(out).map_err(io::Error::other)).map_err(fail)
        };
        if !self.original.is_dir() {
            return rewrite(self.original, &self.path);
        }
        copy_folder(self.original, &self.path).map_err(fail)?;
        for shard in &dataset.shards {
            let copy = self.path.join(shard.strip_prefix(self.original).unwrap_or(shard));
            // Links are copied as links, and one to a folder may lead back into the dataset.
            if !crate::tree::source::real_path(copy.parent().unwrap_or(&copy))
                .starts_with(crate::tree::source::real_path(&self.path))
            {
                return Err(Error::dataset(
                    shard.display(),
                    "lies behind a link",
                    "Give the folder that it leads to as the dataset.",
                )
                .mended_by(Setting::Tasks));
            }
            rewrite(shard, &copy)?;
        }
        for (index, task) in dataset.tasks.iter().enumerate() {
            let inside = task.folder.as_ref().and_then(|folder| folder.strip_prefix(self.original).ok());
            if let Some((inside, text)) = inside.zip(guided(index, None)?) {
                replace(&self.path.join(inside).join(INSTRUCTION), |out| out.write_all(text.as_bytes()))
                    .map_err(fail)?;
            }
        }
        Ok(())
    }
}

/// Refuses to replace a file that is no earlier copy of the original, guided or not.
fn require_own_copy(original: &Path, copy: &Path) -> Result<()> {
    if copy.symlink_metadata().is_err() {
        return Ok(());
    }
    if original.is_dir() && copy.is_dir() && !copy.is_symlink() {
        let mut inside = children(original)?.into_iter().filter(|path| !path.ends_with(".git"));
        return inside.try_for_each(|source| require_own_copy(&source, &copy.join(name_of(&source))));
    }
    let is_own = match fs::read_link(copy) {
        Ok(target) => fs::read_link(original).is_ok_and(|own| own == target),
        Err(_) => is_copy_of(original, copy),
    };
    if is_own {
        return Ok(());
    }
    let cause = "is no copy that locscope made of this dataset, and would be replaced";
    Err(Error::output(copy.display(), cause, "Choose another output path.").mended_by(Setting::Output))
}

fn is_copy_of(original: &Path, copy: &Path) -> bool {
    let has_guide = |text: &str| around_guide(text).0.len() < text.len();
    let bytes = |path| fs::File::open(path).and_then(|mut file| Digest::of_file(&mut file)).map(|it| it.hex()).ok();
    if bytes(copy).is_some_and(|own| Some(own) == bytes(original)) {
        return true;
    }
    if copy.ends_with(INSTRUCTION) {
        return fs::read(copy).is_ok_and(|text| has_guide(&String::from_utf8_lossy(&text)));
    }
    // A file of rows is written anew, so its bytes may differ even if none of its tasks got a guide.
    let rows = |path| {
        let (mut digest, mut is_guided, mut count) = (Digest::default(), false, 0);
        let mut add = |record: Record| {
            let fields = record.fields.unwrap_or_default();
            is_guided |= fields.get("problem_statement").and_then(Value::as_str).is_some_and(has_guide);
            count += usize::from(task_id(&fields).or(record.key).is_some());
            digest.add(Value::Object(fields).to_string());
            Ok(())
        };
        RecordFile::open(path).and_then(|file| file.for_each(&mut add)).ok()?;
        (count > 0).then(|| (digest.hex(), is_guided))
    };
    rows(copy).is_some_and(|(own, is_guided)| is_guided || rows(original).is_some_and(|(other, _)| own == other))
}

/// What stands before a statement's guide, and after it.
pub fn around_guide(statement: &str) -> (&str, &str) {
    let find =
        |mark: &str| [mark.to_owned(), mark.replace('\n', "\r\n")].into_iter().find(|mark| statement.contains(mark));
    let around = || Some((statement.split_once(&find(BEGINNING)?)?.0, statement.rsplit_once(END.trim_end())?.1));
    around().unwrap_or((statement, ""))
}

/// An earlier guide gives way to the new one.
fn with_guide(statement: &str, guide: &str) -> String {
    let (before, after) = around_guide(statement);
    format!(
        "{before}{BEGINNING}{guide}{END}{}",
        after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after)
    )
}

/// By renaming, so that no link at `path` is written through, and no file is left half done.
fn replace(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Unlike a default temporary file, which only its owner may read, this one gets the usual permissions.
    let draft =
        tempfile::Builder::new().prefix(".locscope-draft-").make_in(folder, |path| fs::File::create_new(path))?;
    let mut file = BufWriter::new(draft);
    write(&mut file)?;
    file.into_inner()?.persist(path)?;
    Ok(())
}

/// Links stay links, but for those that lead to a task's folder, whose copy must be its own.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    if to.is_symlink() {
        return Err(io::Error::other(format!("{} is a link", to.display())));
    }
    fs::create_dir_all(to)?;
    for source in children(from).map_err(io::Error::other)?.into_iter().filter(|path| !path.ends_with(".git")) {
        let (target, kind) = (to.join(source.file_name().unwrap_or_default()), source.symlink_metadata()?.file_type());
        if kind.is_dir() || source.join("task.toml").is_file() && !from.join("task.toml").exists() {
            copy_folder(&source, &target)?;
            continue;
        }
        let _ = fs::remove_file(&target);
        if kind.is_file() {
            fs::copy(&source, &target)?;
        } else if kind.is_symlink() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(fs::read_link(&source)?, &target)?;
            #[cfg(windows)]
            std::os::windows::fs::symlink_file(fs::read_link(&source)?, &target)?;
        }
    }
    Ok(())
}
