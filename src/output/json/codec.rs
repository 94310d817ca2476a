//! Writes and reads the files of an evaluation for the journal and for `merge`, which know no JSON types.

use std::io;

use serde_json::Value;

use super::attempt::AttemptRowJson;
use super::document::{Document, SCHEMA};
use super::mirror::{FromInner, IntoInner};
use super::summary::SummaryJson;
use crate::evaluation::batch::{Author, Codec};
use crate::evaluation::model::{AttemptRow, EvalSettings, Provenance, Summary};

pub struct JsonCodec;

impl Codec for JsonCodec {
    fn encode_row(&self, row: &AttemptRow) -> io::Result<Vec<u8>> {
        Ok(serde_json::to_vec(&Document::from(AttemptRowJson::of(row)))?)
    }

    fn decode_row(&self, line: &[u8]) -> io::Result<AttemptRow> {
        Ok(serde_json::from_slice::<Document<AttemptRowJson>>(line)?.body.into_inner())
    }

    fn encode_settings(&self, settings: &EvalSettings) -> String {
        serde_json::json!(settings).to_string()
    }

    fn decode_summary(&self, bytes: &[u8]) -> io::Result<Option<Summary>> {
        let Document::<SummaryJson> { schema, body } = serde_json::from_slice(bytes)?;
        Ok((schema == SCHEMA).then(|| body.into_inner()))
    }

    fn decode_author(&self, summary: &[u8]) -> Option<Author> {
        let summary: Value = serde_json::from_slice(summary).ok()?;
        let text = |field: &str| summary[field].as_str().map(str::to_owned);
        (summary["tool"] == Provenance::TOOL).then(|| Author { version: text("version"), build: text("build") })
    }
}
