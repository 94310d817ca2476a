//! From a path to the logs in it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::draft::Draft;
use super::{formats, stream, subagents};
use crate::analysis::trace::Trajectory;
use crate::base::text::utf8_reader;
use crate::base::{Error, Result};
use crate::evaluation::dataset::records::{Fields, RecordFile};
use crate::evaluation::dataset::{has_extension, unreadable};

impl Trajectory {
    /// Reads an agent's log, gzipped or not. Its format is recognized by its content. A log that is cut off is read as
    /// far as it goes, and its trace has a warning.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is in no known format, or holds several logs.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::choose(path.as_ref(), None)
    }

    /// Reads the log of one task from a file that holds several, such as OpenHands' `output.jsonl`.
    pub fn read_task(path: impl AsRef<Path>, instance_id: &str) -> Result<Self> {
        Self::choose(path.as_ref(), Some(instance_id))
    }

    pub(crate) fn choose(path: &Path, task: Option<&str>) -> Result<Self> {
        let (mut chosen, mut count, mut tasks) = (None, 0, Vec::new());
        let mut warnings = for_each_log(path, &mut |log| {
            if tasks.len() < 10 {
                tasks.extend(log.task.clone());
            }
            if task.is_none() || log.task.as_deref() == task {
                (chosen, count) = (Some(log), count + 1);
            }
        })?;
        let cause = match (chosen, task) {
            (Some(mut log), _) if count == 1 => {
                log.warnings.append(&mut warnings);
                return Ok(log);
            }
            (_, Some(task)) => format!("holds {count} logs of the task {task}"),
            (_, None) => format!("holds {count} logs"),
        };
        Err(Error::dataset(path.display(), cause, "Name the task of one, or score them all as a run.")
            .with_choices(tasks))
    }
}

/// Hands on each log of a file, and gives the warnings that belong to none of them.
///
/// # Errors
///
/// If the file cannot be read, or holds no log.
pub fn for_each_log(path: &Path, each: &mut dyn FnMut(Trajectory)) -> Result<Vec<String>> {
    let (mut count, mut warnings) = (0, Vec::new());
    read_drafts(path, &mut |mut draft| {
        if draft.turns.is_empty() {
            warnings.append(&mut draft.log.warnings);
            warnings.extend((!draft.log.format.is_empty()).then(|| "a log has no response of a model".to_owned()));
        } else {
            count += 1;
            add_other_files(path, &mut draft);
            each(draft.finish());
        }
    })?;
    if count > 0 {
        return Ok(warnings);
    }
    let cause = warnings
        .last()
        .map_or("is no log in a format that locscope reads".to_owned(), |it| format!("has no turn ({it})"));
    let advice = "Give a log of Harbor (ATIF), mini-swe-agent, SWE-agent, OpenHands, Claude Code, Codex, OpenCode, Pi \
                  or Gemini CLI, or a list of OpenAI or Anthropic messages.";
    Err(Error::dataset(path.display(), cause, advice))
}

/// The log that a dataset's row holds beside its other fields.
pub fn log_in_row(fields: &Fields) -> Option<Trajectory> {
    draft_of_row(fields).filter(|draft| !draft.turns.is_empty()).map(Draft::finish)
}

fn draft_of_row(fields: &Fields) -> Option<Draft> {
    let mut draft = formats::holds_log(fields).then(Draft::default)?;
    formats::add_fields(&mut draft, fields);
    formats::close(&mut draft);
    Some(draft)
}

fn read_drafts(path: &Path, each: &mut dyn FnMut(Draft)) -> Result<()> {
    if has_extension(path, &["parquet", "csv", "tsv"]) {
        return RecordFile::open(path)?.for_each(&mut |record| {
            record.fields.iter().filter_map(draft_of_row).for_each(&mut *each);
            Ok(())
        });
    }
    let mut read = || -> io::Result<()> {
        let mut input = BufReader::new(File::open(path)?);
        match input.fill_buf()? {
            [0x1f, 0x8b, ..] => stream::read(utf8_reader(MultiGzDecoder::new(input)), each),
            _ => stream::read(utf8_reader(input), each),
        }
    };
    read().map_err(|cause| unreadable(path, cause))
}

fn add_other_files(path: &Path, draft: &mut Draft) {
    let mut visited = BTreeSet::from_iter(path.canonicalize().ok());
    loop {
        let files: Vec<_> =
            subagents::files_of(path, draft).into_iter().filter(|(file, _)| visited.insert(file.clone())).collect();
        if files.is_empty() {
            return;
        }
        for (file, is_continuation) in files {
            let mut add = |part| {
                if is_continuation {
                    // The total of the first file lacks what follows it.
                    draft.meter.stated_cost = None;
                    draft.absorb(part)
                } else {
                    subagents::adopt(draft, part, subagents::call_of(&file))
                }
            };
            if read_drafts(&file, &mut add).is_err() {
                draft.warn("the log of a subagent cannot be read, so its turns are not counted");
                draft.log.has_holes = true;
            }
        }
    }
}
