//! Cuts a stream of JSON into its records without parsing it, so that one broken record spoils no other.

use std::io::{self, BufRead};

use super::{Each, Record, RecordFile, lenient};

/// A longer record is passed over. Agents' logs can be this long; no patch is.
const MOST_RECORD_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Lines,
    /// Records one after another, over any number of lines, in a list or not.
    Sequence,
    /// One object, with a record under each key.
    Keyed,
}

pub fn read(file: &RecordFile, each: Each<'_>) -> crate::model::Result<()> {
    let layout = Scanner::new(file.reader()?).layout().map_err(|cause| file.fault(cause))?;
    let mut scanner = Scanner::new(file.reader()?);
    while let Some(piece) = scanner.next_record(layout).map_err(|cause| file.fault(cause))? {
        each(piece.record(file))?;
    }
    Ok(())
}

pub struct Piece {
    line: usize,
    key: Option<String>,
    text: Vec<u8>,
}

impl Piece {
    fn record(&self, file: &RecordFile) -> Record {
        let fields = match self.text.first() {
            _ if self.text.len() > MOST_RECORD_BYTES => Err(format!("is over {} MiB", MOST_RECORD_BYTES >> 20)),
            // An id may lead straight to its patch, or to its ranking.
            Some(b'"' | b'n') if self.key.is_some() => self.under("model_patch"),
            Some(b'[') if self.key.is_some() => self.under("ids"),
            _ => lenient::parse_object(&self.text),
        };
        Record { place: file.place(self.line), key: self.key.clone(), fields }
    }

    fn under(&self, name: &str) -> Result<super::Fields, String> {
        lenient::parse_object(&[format!("{{\"{name}\":").as_bytes(), &self.text, b"}"].concat())
    }
}

struct Scanner<R> {
    reader: R,
    line: usize,
    /// A list or an object of records has been opened, and not closed.
    is_open: bool,
}

impl<R: BufRead> Scanner<R> {
    fn new(reader: R) -> Self {
        Self { reader, line: 1, is_open: false }
    }

    /// Looks at the first value, and only at its keys.
    fn layout(mut self) -> io::Result<Layout> {
        match self.skip(b"")? {
            Some(b'[') => return Ok(Layout::Sequence),
            Some(b'{') => {}
            _ => return Ok(Layout::Lines),
        }
        let first_line = self.line;
        self.reader.consume(1);
        let is_spread = self.skip(b"").map(|_| self.line > first_line)?;
        let of_records = if is_spread { Layout::Sequence } else { Layout::Lines };
        while self.skip(b",")? == Some(b'"') {
            if matches!(&self.value()?[..], b"\"instance_id\"" | b"\"number\"") {
                return Ok(of_records);
            }
            self.skip(b":")?;
            self.value()?;
        }
        let is_alone = self.skip(b"}")?.is_none();
        // A file that was cut short still yields its first records.
        Ok(if is_alone && (is_spread || self.line <= first_line + 1) { Layout::Keyed } else { of_records })
    }

    fn next_record(&mut self, layout: Layout) -> io::Result<Option<Piece>> {
        let (opener, closer) = if layout == Layout::Keyed { (b'{', b'}') } else { (b'[', b']') };
        loop {
            match self.skip(b",")? {
                None if std::mem::take(&mut self.is_open) => {
                    return Ok(Some(Piece { line: self.line, key: None, text: Vec::new() }));
                }
                None => return Ok(None),
                _ if layout == Layout::Lines => break,
                Some(byte) if byte == if self.is_open { closer } else { opener } => self.is_open ^= true,
                Some(_) => break,
            }
            self.reader.consume(1);
        }
        let (line, mut key) = (self.line, None);
        if layout == Layout::Keyed {
            key = serde_json::from_slice(&self.value()?).ok();
            self.skip(b":")?;
        }
        let text = if layout == Layout::Lines {
            self.take(|bytes| memchr::memchr2(b'\n', b'\r', bytes))?
        } else {
            self.value()?
        };
        Ok(Some(Piece { line, key, text }))
    }

    /// Passes over white space and `others`, and gives the next byte.
    fn skip(&mut self, others: &[u8]) -> io::Result<Option<u8>> {
        self.take(|bytes| bytes.iter().position(|byte| !byte.is_ascii_whitespace() && !others.contains(byte)))?;
        Ok(self.reader.fill_buf()?.first().copied())
    }

    /// One value, by its quotes and brackets alone. It takes at least a byte.
    fn value(&mut self) -> io::Result<Vec<u8>> {
        let (mut depth, mut in_string, mut is_escaped, mut has_begun) = (0usize, false, false, false);
        let mut is_over = false;
        self.take(|bytes| {
            bytes.iter().position(|&byte| {
                let ends_word = has_begun && depth == 0 && !in_string && b",:]} \r\n".contains(&byte);
                if is_over || ends_word {
                    return true;
                }
                has_begun = true;
                match byte {
                    _ if is_escaped => is_escaped = false,
                    b'\\' if in_string => is_escaped = true,
                    b'"' => (in_string, is_over) = (!in_string, in_string && depth == 0),
                    _ if in_string => {}
                    b'{' | b'[' => depth += 1,
                    b'}' | b']' => (depth, is_over) = (depth.saturating_sub(1), depth <= 1),
                    _ => {}
                }
                false
            })
        })
    }

    /// Reads up to the place that `end` finds, and keeps one byte more than a record may have.
    fn take(&mut self, mut end: impl FnMut(&[u8]) -> Option<usize>) -> io::Result<Vec<u8>> {
        let mut taken = Vec::new();
        loop {
            let bytes = self.reader.fill_buf()?;
            let found = end(bytes);
            let length = found.unwrap_or(bytes.len());
            self.line += memchr::memchr_iter(b'\n', &bytes[..length]).count();
            taken.extend_from_slice(&bytes[..length.min(MOST_RECORD_BYTES + 1 - taken.len())]);
            self.reader.consume(length);
            if found.is_some() || length == 0 {
                return Ok(taken);
            }
        }
    }
}
