//! A finished index as the cache holds it. The graph is decoded only when somebody asks for it.

use std::sync::LazyLock;

use bitcode::{Decode, Encode};

use super::{Built, IndexSummary};
use crate::language::Language;
use crate::model::Diagnostic;
use crate::store::Record;

/// It follows the graph, and is followed by the graph's length.
#[derive(Encode, Decode)]
struct Overview {
    summary: IndexSummary,
    /// One for each of the summary's rows.
    languages: Vec<String>,
    warnings: Vec<Diagnostic>,
}

pub fn encode(built: &Built) -> Vec<u8> {
    let languages = built.summary.languages.iter().map(|row| row.language.to_owned()).collect();
    let overview = Overview { summary: built.summary.clone(), languages, warnings: built.warnings.clone() };
    let mut bytes = bitcode::encode(&*built.graph);
    let length = bytes.len();
    bytes.extend(bitcode::encode(&overview));
    bytes.extend(length.to_le_bytes());
    bytes
}

pub fn decode(record: Record) -> Option<Built> {
    let (bytes, length) = record.payload().split_last_chunk()?;
    let length = usize::from_le_bytes(*length);
    let Overview { mut summary, languages, warnings } = bitcode::decode(bytes.get(length..)?).ok()?;
    for (row, name) in summary.languages.iter_mut().zip(languages) {
        row.language = Language::all().iter().find(|language| language.name == name)?.name;
    }
    let graph =
        move || bitcode::decode(&record.payload()[..length]).expect("the checksum shows that this build wrote it");
    Some(Built { graph: LazyLock::new(Box::new(graph)), summary, warnings, cache_warning: None })
}
