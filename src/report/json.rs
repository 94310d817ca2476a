//! The JSON that outside programs read. These types stand apart from the inner ones, as their fields are promised.

use serde::Serialize;

use super::NO_REPOSITORY;
use crate::bench::Bench;
use crate::footprint::{Footprint, TouchedDefinition, TouchedFile};
use crate::guide::{Api, Guide};
use crate::index::IndexSummary;
use crate::model::{DefinitionKind, Diagnostic, Role};
use crate::score::{LeftOut, Level, Score};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<H, B> {
    schema: u32,
    #[serde(flatten)]
    head: H,
    #[serde(flatten)]
    body: B,
}

/// `head` is a struct whose fields, such as `status`, come first.
pub fn oracle_json(head: impl Serialize, footprint: &Footprint) -> impl Serialize {
    let known = |rows| (!footprint.files_only).then(|| convert(rows));
    let body = OracleJson {
        files: convert(&footprint.files),
        functions: known(&footprint.functions),
        classes: known(&footprint.classes),
        note: footprint.files_only.then_some(NO_REPOSITORY),
        warnings: &footprint.warnings,
    };
    Document { schema: SCHEMA, head, body }
}

/// `head` is a struct whose fields, such as `status`, come first.
pub fn score_json(head: impl Serialize, score: &Score) -> impl Serialize {
    let body = ScoreJson {
        folder: Some(&score.folder).into(),
        file: Some(&score.file).into(),
        class: score.class.as_ref().into(),
        function: score.function.as_ref().into(),
        line: score.line.as_ref().into(),
        added: AddedJson {
            file: Some(&score.added.file).into(),
            class: score.added.class.as_ref().into(),
            function: score.added.function.as_ref().into(),
        },
        left_out: convert(&score.left_out),
        note: score.function.is_none().then_some(NO_REPOSITORY),
    };
    Document { schema: SCHEMA, head, body }
}

pub fn guide_json(guide: &Guide) -> impl Serialize {
    let tree = guide.tree.iter().map(|file| FileJson { cosmetic: None, ..file.into() }).collect();
    Document {
        schema: SCHEMA,
        head: (),
        body: GuideJson { tree, apis: convert(&guide.apis), warnings: &guide.warnings },
    }
}

pub fn index_json(summary: &IndexSummary, warnings: &[Diagnostic]) -> impl Serialize {
    #[derive(Serialize)]
    struct Warnings<'a> {
        warnings: &'a [Diagnostic],
    }
    Document { schema: SCHEMA, head: summary, body: Warnings { warnings } }
}

pub fn bench_json(bench: &Bench) -> impl Serialize {
    Document { schema: SCHEMA, head: (), body: bench }
}

fn convert<'a, T, J: From<&'a T>>(rows: &'a [T]) -> Vec<J> {
    rows.iter().map(J::from).collect()
}

#[derive(Serialize)]
struct OracleJson<'a> {
    files: Vec<FileJson<'a>>,
    functions: Option<Vec<DefinitionJson<'a>>>,
    classes: Option<Vec<DefinitionJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    warnings: &'a [Diagnostic],
}

#[derive(Serialize)]
struct FileJson<'a> {
    path: &'a str,
    status: &'static str,
    role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    cosmetic: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    old_path: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_path: Option<&'a str>,
}

impl<'a> From<&'a TouchedFile> for FileJson<'a> {
    fn from(file: &'a TouchedFile) -> Self {
        Self {
            path: &file.path,
            status: file.status.name(),
            role: file.role,
            cosmetic: Some(file.cosmetic),
            old_path: file.old_path.as_deref(),
            new_path: file.new_path.as_deref(),
        }
    }
}

#[derive(Serialize)]
struct DefinitionJson<'a> {
    id: &'a str,
    path: &'a str,
    name: &'a str,
    status: &'static str,
    role: Role,
    cosmetic: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_to: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_from: Option<&'a str>,
}

impl<'a> From<&'a TouchedDefinition> for DefinitionJson<'a> {
    fn from(row: &'a TouchedDefinition) -> Self {
        Self {
            id: &row.id,
            path: &row.path,
            name: &row.name,
            status: row.status.name(),
            role: row.role,
            cosmetic: row.cosmetic,
            base_line: row.base_line,
            line: row.line,
            moved_to: row.moved_to.as_deref(),
            moved_from: row.moved_from.as_deref(),
        }
    }
}

#[derive(Serialize)]
struct ScoreJson<'a> {
    folder: LevelJson<'a>,
    file: LevelJson<'a>,
    class: LevelJson<'a>,
    function: LevelJson<'a>,
    line: LevelJson<'a>,
    added: AddedJson<'a>,
    left_out: Vec<LeftOutJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

#[derive(Serialize)]
struct AddedJson<'a> {
    file: LevelJson<'a>,
    class: LevelJson<'a>,
    function: LevelJson<'a>,
}

/// An unknown level keeps its shape, with null figures and empty lists.
#[derive(Default, Serialize)]
struct LevelJson<'a> {
    precision: Option<f64>,
    recall: Option<f64>,
    f1: Option<f64>,
    hit: &'a [String],
    missed: &'a [String],
    extra: &'a [String],
}

impl<'a> From<Option<&'a Level>> for LevelJson<'a> {
    fn from(level: Option<&'a Level>) -> Self {
        let Some(Level { precision, recall, f1, hit, missed, extra }) = level else { return Self::default() };
        Self { precision: *precision, recall: *recall, f1: *f1, hit, missed, extra }
    }
}

#[derive(Serialize)]
struct LeftOutJson<'a> {
    id: &'a str,
    reason: &'static str,
    in_reference: bool,
    in_candidate: bool,
}

impl<'a> From<&'a LeftOut> for LeftOutJson<'a> {
    fn from(row: &'a LeftOut) -> Self {
        Self { id: &row.id, reason: row.reason.name(), in_reference: row.in_reference, in_candidate: row.in_candidate }
    }
}

#[derive(Serialize)]
struct GuideJson<'a> {
    tree: Vec<FileJson<'a>>,
    apis: Vec<ApiJson<'a>>,
    warnings: &'a [Diagnostic],
}

#[derive(Serialize)]
struct ApiJson<'a> {
    id: &'a str,
    path: &'a str,
    name: &'a str,
    kind: DefinitionKind,
    status: &'static str,
    signature: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    old_signature: Option<&'a str>,
}

impl<'a> From<&'a Api> for ApiJson<'a> {
    fn from(api: &'a Api) -> Self {
        Self {
            id: &api.id,
            path: &api.path,
            name: &api.name,
            kind: api.kind,
            status: api.status.name(),
            signature: &api.signature,
            old_signature: api.old_signature.as_deref(),
        }
    }
}
