//! CSV, with whichever separator the header uses.

use std::io::BufRead;

use csv::{ByteRecord, ReaderBuilder};

use super::{Each, Fields, Record, RecordFile};
use crate::extract::text::decode;
use crate::model::{Error, Result};

/// A title or a `sep=` line may stand above the header.
const MOST_LINES_ABOVE: usize = 10;

/// The number of lines above the header, and its separator.
pub fn header(text: &[u8]) -> Option<(usize, u8)> {
    let names_id = |cell: &[u8]| matches!(&*column_name(cell), "instance_id" | "number");
    let separator = |line: &[u8]| b",;\t|".iter().copied().find(|mark| line.split(|byte| byte == mark).any(names_id));
    let mut lines = text.split(|&byte| byte == b'\n').take(MOST_LINES_ABOVE + 1).enumerate();
    lines.find_map(|(above, line)| Some((above, separator(line)?)))
}

fn column_name(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).trim().trim_matches('"').trim().to_lowercase().replace([' ', '-'], "_")
}

pub fn read(file: &RecordFile, each: Each<'_>) -> Result<()> {
    let mut reader = file.reader()?;
    let Some((above, separator)) = header(reader.fill_buf().map_err(|cause| file.fault(cause))?) else {
        let cause = "is no JSON, no Parquet, and no CSV with an instance_id column";
        return Err(Error::new(file.path.display(), cause, "Give a file in one of those forms."));
    };
    (0..above).try_for_each(|_| reader.skip_until(b'\n').map(drop)).map_err(|cause| file.fault(cause))?;
    let mut table = ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(reader);
    let names: Vec<_> = table.byte_headers().map_err(|cause| file.fault(cause))?.iter().map(column_name).collect();
    for row in table.byte_records() {
        let row = row.map_err(|cause| file.fault(cause))?;
        if !is_blank(row.iter()) {
            let line = row.position().map_or(0, |position| position.line() as usize + above);
            each(Record { place: file.place(line), key: None, fields: fields(&names, &row) })?;
        }
    }
    Ok(())
}

fn is_blank<'c>(mut cells: impl Iterator<Item = &'c [u8]>) -> bool {
    cells.all(|cell| cell.trim_ascii().is_empty())
}

fn fields(names: &[String], row: &ByteRecord) -> Result<Fields, String> {
    if !is_blank(row.iter().skip(names.len())) {
        return Err(format!("has {} cells, where the header has {}", row.len(), names.len()));
    }
    let text = |cell| decode(cell).map_or_else(|| String::from_utf8_lossy(cell), |decoded| decoded.text);
    Ok(names.iter().cloned().zip(row.iter().map(|cell| text(cell).into())).collect())
}
