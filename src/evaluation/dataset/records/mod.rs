//! The rows of a file of JSON Lines, JSON, CSV or Parquet, one at a time.

mod json;
mod json_stream;
mod lenient;
mod parquet;
mod table;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Digest, malformed, spool, unreadable};
use crate::base::text::utf8_reader;
use crate::base::{Error, Result};
pub use json_stream::{Bounded, JsonStream};
pub use lenient::parse_object;

pub type Fields = serde_json::Map<String, Value>;

pub struct Record {
    /// Such as `tasks.jsonl:12`.
    pub place: String,
    /// Its key, in a JSON object of records.
    pub key: Option<String>,
    /// Or why the row is broken.
    pub fields: Result<Fields, String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Json,
    Table,
    Parquet,
}

pub struct RecordFile {
    path: PathBuf,
    file: File,
    format: Format,
    pub digest: Digest,
}

type Each<'e> = &'e mut dyn FnMut(Record) -> Result<()>;

/// Gives a record's new text, if it is to have one.
type Edit<'e> = &'e mut dyn FnMut(&Record) -> Result<Option<String>>;

fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::output("the copy", cause, "Check the free space.")
}

pub fn arrow_refusal(path: &Path) -> Error {
    let advice = "Convert it in Python: datasets.load_from_disk(FOLDER)[\"test\"].to_parquet(\"test.parquet\").";
    Error::dataset(path.display(), "is Arrow, as save_to_disk writes it, and that is not read", advice)
}

impl RecordFile {
    pub fn open(path: &Path) -> Result<Self> {
        let fail = |cause| unreadable(path, cause);
        let mut file = File::open(path).map_err(fail)?;
        // A pipe can be read only once.
        if !file.metadata().map_err(fail)?.is_file() {
            let mut copy = tempfile::tempfile().map_err(spool::failure)?;
            io::copy(&mut file, &mut copy).map_err(fail)?;
            file = copy;
        }
        let digest = Digest::of_file(&mut file).map_err(fail)?;
        let head = head(&file).map_err(fail)?;
        match head[..] {
            [0xff, 0xff, 0xff, 0xff, ..] | [b'A', b'R', b'R', b'O', b'W', b'1', ..] => return Err(arrow_refusal(path)),
            [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
                return Err(Error::dataset(
                    path.display(),
                    "is compressed",
                    "Unpack it, or save it as JSON Lines or CSV.",
                ));
            }
            _ => {}
        }
        let starts_object = |line: &[u8]| line.starts_with(b"{\"");
        let format = match head.trim_ascii_start() {
            [b'P', b'A', b'R', b'1', ..] => Format::Parquet,
            [] | [b'{' | b'[', ..] => Format::Json,
            text if table::header(text).is_none() && text.split(|&byte| byte == b'\n').any(starts_object) => {
                Format::Json
            }
            _ => Format::Table,
        };
        Ok(Self { path: path.to_owned(), file, format, digest })
    }

    pub fn for_each(&self, each: Each<'_>) -> Result<()> {
        match self.format {
            Format::Json => json::read(self, each),
            Format::Table => table::read(self, each),
            Format::Parquet => parquet::read(self, each),
        }
    }

    /// Writes the file again in its format, with one field of text set anew. All else stays.
    pub fn rewrite(&self, name: &str, out: &mut (dyn Write + Send), edit: Edit<'_>) -> Result<()> {
        match self.format {
            Format::Json => json::rewrite(self, name, out, edit),
            Format::Table => table::rewrite(self, name, out, edit),
            Format::Parquet => parquet::rewrite(self, name, out, edit),
        }
    }

    /// Reads the file's text from its start.
    fn reader(&self) -> Result<Box<dyn Read + '_>> {
        (&self.file).rewind().map_err(|cause| self.fault(cause))?;
        Ok(Box::new(utf8_reader(BufReader::with_capacity(HEAD_BYTES, &self.file))))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        malformed(&self.path, cause)
    }

    fn place(&self, line: impl std::fmt::Display) -> String {
        format!("{}:{line}", self.path.display())
    }
}

/// As much of a file's start as is needed to tell its format.
const HEAD_BYTES: usize = 1 << 16;

/// The start of the file's text. The file is left at its start.
fn head(mut file: &File) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.rewind()?;
    utf8_reader(file).take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    file.rewind().map(|()| head)
}

/// The field at a dotted path, which a table may have flattened into one column.
pub fn field<'f>(fields: &'f Fields, path: &str) -> Option<&'f Value> {
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    fields.get(path).or_else(|| field(fields.get(first)?.as_object()?, rest))
}

/// A field that names something: text without its padding, or a number.
pub fn word(fields: &Fields, path: &str) -> Option<String> {
    as_word(field(fields, path)?)
}

/// The first of several names for one fact that the fields have.
pub fn first_word(fields: &Fields, paths: &[&str]) -> Option<String> {
    paths.iter().find_map(|path| word(fields, path))
}

pub fn as_word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// A yes or no, as JSON, a table or a reward spells it. A reward below 1 is a no.
pub fn truth(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(truth) => Some(*truth),
        Value::Number(number) => Some(number.as_f64()? >= 1.0),
        Value::String(text) => match text.trim().to_lowercase().as_str() {
            "yes" => Some(true),
            "no" => Some(false),
            other => truth(&serde_json::from_str(other).ok()?),
        },
        _ => None,
    }
}

/// The id of the task that a row or a report is, or is for.
pub fn task_id(fields: &Fields) -> Option<String> {
    let word = |path| word(fields, path);
    let of_pull_request = || Some(format!("{}/{}:pr-{}", word("org")?, word("repo")?, word("number")?));
    of_pull_request().or_else(|| first_word(fields, &["instance_id", "ds.instance_id"]))
}

impl Record {
    pub fn task_id(&self) -> Option<String> {
        task_id(self.fields.as_ref().ok()?).or_else(|| self.key.clone())
    }
}
