//! The rows that are done, on disk, so that a run can be interrupted and memory does not grow with its rows.
//!
//! The first line says which evaluation it is. Each task adds its rows, and then a line that closes them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::earlier;
use crate::base::{Error, Result, Setting};
use crate::evaluation::folder::{JOURNAL, unwritable};
use crate::evaluation::model::{AttemptRow, Document, Provenance};
use crate::tree::change::Status;

const BUILD: &str = Provenance::BUILD;
const ROWS_AT_ONCE: usize = 64;

pub struct Journal {
    pub folder: PathBuf,
    /// About what another build left in the folder.
    pub warnings: Vec<String>,
    file: File,
    /// Held from a seek to the end of its read, as all threads share the file's position.
    reading: Mutex<()>,
    /// The start and length of each row, by task and run.
    rows: BTreeMap<String, BTreeMap<String, (u64, usize)>>,
}

/// The line after a task's rows. Only the build that wrote it reads it, so its format is no promise.
#[derive(Serialize, Deserialize)]
struct Closing {
    task: String,
    /// Each row's run and length.
    rows: Vec<(String, usize)>,
    checksum: u64,
    /// Another try could give no other rows.
    is_final: bool,
}

impl Journal {
    /// Takes up what an interrupted run of the same evaluation and build left. Another build's rows are set aside.
    pub fn open(folder: &Path, provenance: &Provenance) -> Result<Self> {
        let fail = |cause| unwritable(folder, cause);
        fs::create_dir_all(folder).map_err(fail)?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(folder.join(JOURNAL));
        let file = file.map_err(fail)?;
        let (warnings, reading, rows) = Default::default();
        let mut journal = Self { folder: folder.to_owned(), warnings, file, reading, rows };
        // Some network file systems have no locks.
        if let Err(fs::TryLockError::WouldBlock) = journal.file.try_lock() {
            return Err(Error::output(
                folder.display(),
                "another run is writing here",
                "Give each its own output folder.",
            )
            .mended_by(Setting::Output));
        }
        journal.warnings.extend(earlier::keep_results(folder, provenance).map_err(fail)?);
        journal.keep_if_of_another_build().map_err(fail)?;
        let title = format!("{} {:?} {BUILD}\n", provenance.evaluation, provenance.shard);
        journal.recover(&title).map_err(fail)?;
        Ok(journal)
    }

    fn keep_if_of_another_build(&mut self) -> io::Result<()> {
        let (mut reader, mut text) = (BufReader::new(&self.file), Vec::new());
        reader.read_until(b'\n', &mut text)?;
        let is_own = text.trim_ascii_end().ends_with(BUILD.as_bytes());
        if !is_own && reader.read_to_end(&mut text)? > 0 {
            self.warnings.push(earlier::keep_journal(&self.folder, &text)?);
        }
        self.file.rewind()
    }

    fn recover(&mut self, title: &str) -> io::Result<()> {
        let (mut reader, mut text) = (BufReader::new(&self.file), Vec::new());
        reader.read_until(b'\n', &mut text)?;
        let is_same = std::mem::take(&mut text) == title.as_bytes();
        let mut intact_length = title.len() as u64;
        loop {
            let rows_end = text.len();
            if !is_same || reader.read_until(b'\n', &mut text)? == 0 || !text.ends_with(b"\n") {
                break;
            }
            let Some(closing) = text[rows_end..].strip_prefix(b"#") else { continue };
            let closing = serde_json::from_slice::<Closing>(closing).ok();
            let Some(closing) = closing.filter(|closing| closing.checksum == xxh3_64(&text[..rows_end])) else { break };
            if closing.is_final {
                self.rows.insert(closing.task, byte_ranges(intact_length, closing.rows));
            }
            intact_length += std::mem::take(&mut text).len() as u64;
        }
        self.file.set_len(intact_length)?;
        self.file.rewind()?;
        self.file.write_all(title.as_bytes())
    }

    pub fn holds(&self, task: &str) -> bool {
        self.rows.contains_key(task)
    }

    /// A task that is not pinned, or that met an error, is scored again when the run is resumed.
    pub fn add(&mut self, task: &str, mut rows: Vec<AttemptRow>, is_pinned: bool) -> Result<()> {
        rows.iter_mut().for_each(AttemptRow::shorten_absolute_paths);
        let mut write = || -> io::Result<()> {
            let (mut text, mut lengths) = (Vec::new(), Vec::new());
            for row in &rows {
                let start = text.len();
                text.extend(serde_json::to_vec(&Document::from(row))?);
                text.push(b'\n');
                lengths.push((row.run.clone(), text.len() - start));
            }
            let is_final = is_pinned && rows.iter().all(|row| row.outcome.score.candidate.status != Status::Error);
            let closing = Closing { task: task.to_owned(), rows: lengths, checksum: xxh3_64(&text), is_final };
            writeln!(text, "#{}", serde_json::to_string(&closing)?)?;
            let start = self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(&text)?;
            self.rows.entry(closing.task).or_default().extend(byte_ranges(start, closing.rows));
            Ok(())
        };
        write().map_err(|cause| unwritable(&self.folder, cause))
    }

    /// One run's rows as text, by task.
    pub fn lines(&self, run: &str) -> impl Iterator<Item = io::Result<Vec<u8>>> {
        self.rows.values().filter_map(move |runs| runs.get(run)).map(|&(start, length)| {
            let (mut file, mut line) = (&self.file, vec![0; length]);
            let _reading = self.reading.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut line).map(|()| line)
        })
    }

    /// A few rows at a time are parsed in parallel.
    pub fn read(&self, run: &str) -> impl Iterator<Item = io::Result<AttemptRow>> {
        let parse = |line: io::Result<Vec<u8>>| Ok(serde_json::from_slice::<Document<AttemptRow>>(&line?)?.body);
        let mut lines = self.lines(run);
        let next_rows = move || {
            let some: Vec<_> = lines.by_ref().take(ROWS_AT_ONCE).collect();
            (!some.is_empty()).then(|| some.into_par_iter().map(parse).collect::<Vec<_>>())
        };
        std::iter::from_fn(next_rows).flatten()
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(self.folder.join(JOURNAL))
    }
}

fn byte_ranges(mut start: u64, rows: Vec<(String, usize)>) -> BTreeMap<String, (u64, usize)> {
    let range = |(run, length)| {
        start += length as u64;
        (run, (start - length as u64, length))
    };
    rows.into_iter().map(range).collect()
}
