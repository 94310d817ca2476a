//! Parquet, row by row.

use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::file::reader::SerializedFileReader;
use parquet::record::reader::RowIter;
use serde_json::Value;

use super::{Each, Record, RecordFile};
use crate::model::{Error, Result};

/// Rows hold whole patches, so few are decoded at once.
const ROWS_AT_ONCE: usize = 32;

pub fn read(file: &RecordFile, each: Each<'_>) -> Result<()> {
    guarded(file, || {
        let rows = RowIter::from_file_into(Box::new(open(file)?)).with_batch_size(ROWS_AT_ONCE);
        for (number, row) in (1..).zip(rows) {
            let Value::Object(fields) = row.map_err(|cause| damaged(file, cause))?.to_json_value() else { continue };
            each(Record { place: format!("{}, row {number}", file.path.display()), key: None, fields: Ok(fields) })?;
        }
        Ok(())
    })
}

fn open(file: &RecordFile) -> Result<SerializedFileReader<std::fs::File>> {
    let handle = file.file.try_clone().map_err(|cause| file.fault(cause))?;
    SerializedFileReader::new(handle).map_err(|cause| damaged(file, cause))
}

/// The decoder panics on some damaged pages.
fn guarded(file: &RecordFile, work: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(damaged(file, "a page is damaged")))
}

fn damaged(file: &RecordFile, cause: impl std::fmt::Display) -> Error {
    let advice = "Download it again, or save it with Snappy, zstd or gzip.";
    Error::new(file.path.display(), format!("cannot be read as Parquet ({cause})"), advice)
}
