//! Reads what `require(...)` imports, and what `module.exports = ...` offers to other files.

use crate::base::{Binding, Expression, Import, Name, NodeId};
use crate::syntax::references::Extractor;
use crate::syntax::token::Kind;

pub const REQUIRE: Name = Name::constant("require");

/// Reads a call of `require`, if its argument is a string.
pub fn required_module(ex: &mut Extractor) -> Option<NodeId> {
    if ex.cursor.ahead(2) != Kind::String {
        return None;
    }
    destructured_imports(ex);
    let import = ex.facts.add_import(Import {
        module: ex.cursor.unquoted(ex.cursor.at + 2).into(),
        binding: Binding::File,
        exported: false,
        scope: ex.facts.definition(),
        line: ex.cursor.tokens.line(ex.cursor.at),
    });
    ex.cursor.at += 1;
    ex.cursor.skip();
    Some(ex.emit(Expression::Module(import)))
}

/// At the top level, `const { a, b: c } = require("x")` imports those names, so that the module can export them again.
fn destructured_imports(ex: &mut Extractor) {
    let (tokens, at) = (ex.cursor.tokens, ex.cursor.at);
    let is_destructured = tokens.kind_before(at) == Kind::Assign && tokens.kind_before(at - 1) == Kind::CloseBrace;
    if !is_destructured
        || ex.facts.definition().is_some()
        || tokens.kind(at + 4) == Kind::Dot
        || !tokens.indentation(tokens.mate(at - 2)).is_empty()
    {
        return;
    }
    for part in tokens.split_at_commas(tokens.inside(tokens.mate(at - 2))) {
        if part.len() == 1 || (part.len() == 3 && tokens.kind(part.start + 1) == Kind::Colon) {
            let binding =
                Binding::Member { name: tokens.text(part.start).into(), alias: tokens.text(part.end - 1).into() };
            let (module, line) = (ex.cursor.unquoted(at + 2).into(), tokens.line(part.start));
            ex.facts.add_import(Import { module, binding, exported: false, scope: None, line });
        }
    }
}

/// Records the exports of the statement that starts here. The cursor stays in place.
pub fn record_exports(ex: &mut Extractor) {
    let (tokens, cursor) = (ex.cursor.tokens, &ex.cursor);
    if cursor.text() != "module" {
        return;
    }
    let (property, assign) = match tokens.string_key(cursor.at + 1) {
        Some(key) => (key, cursor.at + 4),
        None => (tokens.text(cursor.at + 2), cursor.at + 3),
    };
    if property != "exports" || tokens.kind(assign) != Kind::Assign {
        return;
    }
    let value = assign + 1;
    let ends_statement = |at| matches!(cursor.kind(at), Kind::Semicolon | Kind::End) || tokens.starts_line(at);
    match tokens.kind(value) {
        Kind::OpenBrace => {
            for entry in tokens.split_at_commas(tokens.inside(value)) {
                if entry.len() == 3 && tokens.kind(entry.start + 1) == Kind::Colon {
                    export_as(ex, tokens.text(entry.start + 2), ex.cursor.unquoted(entry.start));
                }
            }
        }
        Kind::Name if ends_statement(value + 1) => export_as(ex, tokens.text(value), Import::WHOLE_MODULE),
        Kind::Name if cursor.name_at(value) == REQUIRE && ends_statement(value + 4) => {
            let module = cursor.unquoted(value + 2);
            export(ex, module, Binding::Everything);
        }
        _ => {
            // A function or class with a name of its own comes after the property that holds it.
            let started = ex.pending.definitions().take_while(|(_, shape)| shape.whole.start <= value);
            if let Some((index, _)) = started.last() {
                export_as(ex, &ex.parsed.definitions[index].name, Import::WHOLE_MODULE);
            }
        }
    }
}

fn export_as(ex: &mut Extractor, name: &str, alias: &str) {
    export(ex, "", Binding::Member { name: name.into(), alias: alias.into() });
}

fn export(ex: &mut Extractor, module: &str, binding: Binding) {
    let line = ex.cursor.tokens.line(ex.cursor.at);
    ex.facts.add_import(Import { module: module.into(), binding, exported: true, scope: None, line });
}
