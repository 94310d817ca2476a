//! Reads one file. Whatever goes wrong with it is reported, and stops no other.

use std::panic::catch_unwind;

use crate::extract::{self, references, text};
use crate::language::Language;
use crate::model::{Diagnostic, Problem};
use crate::resolve::{Manifest, SourceFile};
use crate::source::{Entry, Source};

pub fn source_file(source: &Source, entry: &Entry, warnings: &mut Vec<Diagnostic>) -> Option<SourceFile> {
    let bytes = source.read(entry).map_err(|fault| warnings.push(fault)).ok()?;
    let mut warn = |problem, message| warnings.push(Diagnostic::new(&entry.path, problem, message));
    let Some(decoded) = text::decode(&bytes) else {
        warn(Problem::Binary, "is binary, so it is left out");
        return None;
    };
    if decoded.guessed {
        warn(Problem::Encoding, "is not UTF-8, so it is read as Latin-1");
    }
    let extracted = catch_unwind(|| {
        let language = Language::of_file(&entry.path, &decoded.text)?;
        let facts = extract::parse(language, &decoded.text).map(references::read);
        Some(facts.map(|facts| SourceFile { path: entry.path.clone(), language, facts }))
    });
    let extracted = extracted.unwrap_or_else(|_| {
        warn(Problem::Unreadable, "is left out, as reading it met a bug in locscope. Please report it");
        None
    });
    extracted?.map_err(|refusal| warnings.push(refusal.diagnostic(&entry.path, "it is left out"))).ok()
}

pub fn manifest(source: &Source, entry: &Entry) -> Result<Manifest, Diagnostic> {
    let bytes = source.read(entry)?;
    let binary = || Diagnostic::new(&entry.path, Problem::Binary, "is binary, so its module settings are not used");
    Ok(Manifest { path: entry.path.clone(), text: text::decode(&bytes).ok_or_else(binary)?.text.into_owned() })
}
