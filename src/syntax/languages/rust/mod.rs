//! What is particular to reading Rust.

mod outline;
mod references;
mod stand_ins;
mod wrapper_macros;

use std::ops::Range;

use crate::base::{Binding, Definition, DefinitionKind, Traits};
use crate::syntax::definitions::{Candidate, CandidateHooks};
use crate::syntax::fingerprint::Layout;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::language::OutlineRules;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};

pub struct Rust;

impl DefinitionHooks for Rust {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    /// Reads Rust's `use`, `mod` and `extern crate`.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        reader.exported = tokens.text(statement.start) == "pub";
        let is_keyword = |&at: &usize| matches!(tokens.text(at), "use" | "mod" | "extern");
        let Some(keyword) = tokens.top_level(statement.clone()).find(is_keyword) else { return };
        match tokens.text(keyword) {
            "mod" => {
                let name = tokens.text(keyword + 1);
                let module = path_attribute(reader, statement.start, keyword).unwrap_or_else(|| format!("self.{name}"));
                reader.add(&module, Binding::Module { alias: Some(name.into()) }, keyword);
            }
            "extern" => reader.read_paths((keyword + 2).min(statement.end)..statement.end, None),
            _ => reader.read_paths(keyword + 1..statement.end, Some("self")),
        }
    }

    fn whole_text(&self, rules: &OutlineRules, tokens: &Tokens) -> String {
        outline::without_wrapper_macros(rules, tokens)
    }
}

impl Layout for Rust {}

/// The file that `#[path = "file"]` names, among the attributes of a `mod` statement.
fn path_attribute(reader: &ImportReader, mut start: usize, keyword: usize) -> Option<String> {
    let tokens = reader.tokens;
    while tokens.kind_before(start) == Kind::CloseSquare {
        start = tokens.mate(start - 1).checked_sub(1)?;
    }
    let is_path = |&at: &usize| tokens.text(at + 1) == "path" && tokens.kind(at + 2) == Kind::Assign;
    tokens.top_level(start..keyword).find(is_path).map(|open| format!("./{}", reader.unquoted(open + 3)))
}

impl CandidateHooks for Rust {
    /// A pattern such as `$receiver:ident.$method:ident()` matches a call, and the macro need not make that call.
    fn add_traits(&self, tokens: &Tokens, candidate: &Candidate, definition: &mut Definition) {
        let opens_call = |at: usize| {
            tokens.kind(at) == Kind::Colon
                && matches!(tokens.text(at + 1), "ident" | "path")
                && tokens.kind(at + 2) == Kind::OpenParen
        };
        if definition.kind == DefinitionKind::Macro && candidate.shape.whole.clone().any(opens_call) {
            definition.traits.add(Traits::TAKES_CALLS_APART);
        }
    }

    /// `pub(crate)`, `pub(super)` and `pub(in path)`.
    fn restricts_visibility(&self, tokens: &Tokens, word: usize) -> bool {
        tokens.kind(word + 1) == Kind::OpenParen && tokens.touches_previous(word + 1)
    }
}
