//! Reads a file of logs an entry at a time, so that only the calls and their results stay in memory.

use std::cell::Cell;
use std::io::{self, Read};

use serde_json::Value;

use super::draft::Draft;
use super::formats::{self, LISTS};
use crate::evaluation::dataset::records::{Bounded, Fields, JsonStream, parse_object};

/// A log is read until its results reach this size.
const MOST_RESULT_BYTES: usize = 1 << 30;

/// The file is one document, a list of entries, a row for each entry, or a row for each of several logs.
pub fn read(input: impl Read, each: &mut dyn FnMut(Draft)) -> io::Result<()> {
    let is_cut = Cell::new(false);
    let stream = JsonStream::new(UntilCut { input, is_cut: &is_cut });
    let mut reader = Reader { stream, draft: Draft::default(), each, broken_rows: 0, is_cut: false };
    reader.read_all()?;
    reader.is_cut |= is_cut.get();
    reader.end_log();
    Ok(())
}

/// A gzip stream whose writer was killed ends with an error, which would cost all that was read ahead of it. This makes
/// a plain end of it.
struct UntilCut<'c, R> {
    input: R,
    is_cut: &'c Cell<bool>,
}

impl<R: Read> Read for UntilCut<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.input.read(into) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.is_cut.set(true);
                Ok(0)
            }
            outcome => outcome,
        }
    }
}

struct Reader<'r, R> {
    stream: JsonStream<R>,
    draft: Draft,
    each: &'r mut dyn FnMut(Draft),
    broken_rows: usize,
    /// The last thing that was read is not whole.
    is_cut: bool,
}

impl<R: Read> Reader<'_, R> {
    fn read_all(&mut self) -> io::Result<()> {
        let mut has_rows = false;
        while let Some(first) = self.stream.peek_after(b"")? {
            let line = self.stream.line;
            match first {
                _ if self.is_full() => break,
                b'{' if has_rows => {
                    let row = self.stream.next_line()?;
                    self.add_row(row);
                }
                b'{' => {
                    self.read_object()?;
                    has_rows = self.stream.line == line;
                }
                b'[' if !has_rows => self.read_list("")?,
                // Harnesses mix what a program prints as errors into its log.
                _ => _ = self.stream.next_line()?,
            }
        }
        Ok(())
    }

    fn is_full(&mut self) -> bool {
        let is_full = self.draft.bytes > MOST_RESULT_BYTES;
        if is_full {
            self.draft.warn("the log's results are over 1 GiB, so the rest of it is not read");
            self.draft.log.has_holes = true;
        }
        is_full
    }

    /// A broken row that others follow is a hole in the log. The last one only shows that the log was cut off.
    fn parse(&mut self, bytes: Bounded) -> Option<Fields> {
        let fields = bytes.and_then(|bytes| parse_object(&bytes).ok());
        self.broken_rows += usize::from(self.is_cut);
        self.is_cut = fields.is_none();
        fields
    }

    fn add_row(&mut self, bytes: Bounded) {
        if let Some(fields) = self.parse(bytes) {
            self.add_object(fields, false);
        }
    }

    /// `has_list` says that the object's entries have been added already.
    fn add_object(&mut self, fields: Fields, has_list: bool) {
        // A row among the entries of a log is no log of its own, even if it repeats their list.
        if has_list || self.draft.log.format.is_empty() && formats::holds_log(&fields) {
            formats::add_fields(&mut self.draft, &fields);
            self.end_log();
        } else {
            formats::add(&mut self.draft, "", &fields.into());
        }
    }

    fn read_object(&mut self) -> io::Result<()> {
        self.stream.pass(1);
        let (mut fields, mut has_list) = (Fields::new(), false);
        while self.stream.peek_after(b",")? == Some(b'"') && !self.is_full() {
            let key = self
                .stream
                .next_value()?
                .and_then(|key| serde_json::from_slice::<String>(&key).ok())
                .unwrap_or_default();
            if self.stream.peek_after(b":")? == Some(b'[') && LISTS.contains(&key.as_str()) {
                self.draft.header.append(&mut fields);
                self.read_list(&key)?;
                has_list |= !self.draft.log.format.is_empty();
            } else if let Some(value) = self.stream.next_value()?.as_deref().and_then(parse_value) {
                fields.insert(key, value);
            }
        }
        self.is_cut |= self.stream.peek_after(b"")? != Some(b'}');
        if !self.is_cut {
            self.stream.pass(1);
        }
        self.add_object(fields, has_list);
        Ok(())
    }

    fn read_list(&mut self, key: &str) -> io::Result<()> {
        self.stream.pass(1);
        // A line such as `[warning] ...` is no list.
        if key.is_empty() && self.stream.peek_after(b"")? != Some(b'{') {
            return self.stream.next_line().map(drop);
        }
        while self.stream.peek_after(b",")?.is_some_and(|byte| byte != b']') && !self.is_full() {
            let bytes = self.stream.next_value()?;
            match (key, bytes.as_deref().and_then(parse_value)) {
                ("", Some(Value::Object(fields))) => self.add_object(fields, false),
                (_, Some(entry)) => formats::add(&mut self.draft, key, &entry),
                (_, None) => self.broken_rows += usize::from(self.stream.peek_after(b"")?.is_some()),
            }
        }
        match self.stream.peek_after(b"")? {
            Some(_) => self.stream.pass(1),
            None => self.is_cut = true,
        }
        Ok(())
    }

    fn end_log(&mut self) {
        let mut draft = std::mem::take(&mut self.draft);
        if std::mem::take(&mut self.is_cut) {
            draft.warn("the log is cut off, so it is read only as far as it goes");
        }
        if self.broken_rows > 0 {
            draft.warn(&format!(
                "entries that are broken or too long are left out: {}",
                std::mem::take(&mut self.broken_rows)
            ));
            draft.log.has_holes = true;
        }
        // A draft without a format is handed on only for its warnings.
        if !draft.log.format.is_empty() || !draft.log.warnings.is_empty() {
            formats::close(&mut draft);
            (self.each)(draft);
        }
    }
}

/// Python's `NaN` and halves of surrogate pairs are mended only inside an object.
fn parse_value(bytes: &[u8]) -> Option<Value> {
    let mended = || parse_object(&[b"{\"value\":", bytes, b"}"].concat()).ok()?.remove("value");
    serde_json::from_slice(bytes).ok().or_else(mended)
}
