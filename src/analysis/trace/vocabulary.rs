//! The lists in `vocabulary.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Regex, bytes};
use serde::{Deserialize, Deserializer};

pub static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| toml::from_str(include_str!("vocabulary.toml")).expect("the tests load the vocabulary"));

type Words = Vec<String>;

#[derive(Deserialize)]
pub struct Vocabulary {
    pub tools: Tools,
    pub arguments: Arguments,
    pub results: Results,
    pub programs: Programs,
    pub harmless: Harmless,
    pub scripts: Scripts,
    pub files: Files,
    pub validations: Validations,
    pub claims: Claims,
}

#[derive(Deserialize)]
pub struct Tools {
    pub shell: Words,
    pub script: Words,
    pub continues: Words,
    pub look: Words,
    pub read: Words,
    pub plan: Words,
    pub think: Words,
    pub editor: Words,
    pub edit: Words,
    pub write: Words,
    pub harmless: Words,
    pub envelope: Words,
    pub delegate: Words,
    pub submit: Words,
}

#[derive(Deserialize)]
pub struct Arguments {
    pub command: Words,
    pub folder: Words,
    pub path: Words,
    pub content: Words,
    pub old: Words,
    pub new: Words,
    pub everywhere: Words,
    pub envelope: Words,
}

#[derive(Deserialize)]
pub struct Results {
    pub rejected: Words,
    pub failed: Words,
    pub trouble: Words,
    pub submission_marks: Words,
    #[serde(deserialize_with = "ascii_pattern")]
    pub refused: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub missing: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub hit: bytes::Regex,
}

#[derive(Deserialize)]
pub struct Programs {
    pub wrappers: Words,
    pub shells: Words,
    pub interpreters: Words,
    pub look: Words,
    pub read: Words,
    pub search: Words,
    #[serde(deserialize_with = "pattern")]
    pub matching: Regex,
    pub review: Words,
    pub manuals: Words,
    pub cmdlets: Words,
    pub verify: Words,
    pub install: Words,
    pub rewrite: Words,
    pub reporting_options: Words,
    pub fixers: Words,
    pub fixing_options: Words,
}

#[derive(Deserialize)]
pub struct Harmless {
    pub programs: Words,
    pub checks: Words,
    pub runners: Words,
    pub builders: Words,
    pub goals: Words,
    pub builder_options_with_values: Words,
    pub formatters: Words,
    pub updating_variables: Words,
    pub updating_options: Words,
    pub python_modules: Words,
    pub writing_options: BTreeMap<String, Words>,
    #[serde(deserialize_with = "pattern")]
    pub printing_sed: Regex,
    #[serde(deserialize_with = "pattern")]
    pub writing_awk: Regex,
    #[serde(deserialize_with = "pattern")]
    pub python_import: Regex,
    #[serde(deserialize_with = "pattern")]
    pub writing_python: Regex,
    #[serde(deserialize_with = "pattern")]
    pub plain_powershell: Regex,
}

#[derive(Deserialize)]
pub struct Scripts {
    #[serde(deserialize_with = "pattern")]
    pub writes: Regex,
    #[serde(deserialize_with = "pattern")]
    pub reads: Regex,
    #[serde(deserialize_with = "pattern")]
    pub scratch: Regex,
    pub plain_modules: Words,
    #[serde(deserialize_with = "pattern")]
    pub runs: Regex,
    #[serde(deserialize_with = "pattern")]
    pub asks: Regex,
}

#[derive(Deserialize)]
pub struct Files {
    #[serde(deserialize_with = "pattern")]
    pub task: Regex,
    #[serde(deserialize_with = "pattern")]
    pub task_folder: Regex,
    #[serde(deserialize_with = "pattern")]
    pub document: Regex,
    #[serde(deserialize_with = "pattern")]
    pub notes: Regex,
}

#[derive(Deserialize)]
pub struct Validations {
    #[serde(deserialize_with = "ascii_pattern")]
    pub failed: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub errors: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub passed: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub unfinished: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub closing_status: bytes::Regex,
}

#[derive(Deserialize)]
pub struct Claims {
    #[serde(deserialize_with = "ascii_pattern")]
    pub passed: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub success: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub hedge: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub failed: bytes::Regex,
    #[serde(deserialize_with = "ascii_pattern")]
    pub no_failure: bytes::Regex,
}

/// For long texts, which are searched much faster where a word is one of ASCII.
fn ascii_pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bytes::Regex, D::Error> {
    let pattern = String::deserialize(deserializer)?;
    bytes::RegexBuilder::new(&pattern)
        .unicode(false)
        .multi_line(true)
        .crlf(true)
        .build()
        .map_err(serde::de::Error::custom)
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

pub fn lists(words: &[String], word: &str) -> bool {
    words.iter().any(|listed| listed == word)
}
