//! Guides for Python and Cython.

use std::ops::Range;

use super::cython;
use crate::analysis::guide::hooks::{Block, GuideHooks, ReExport, ReceiverBlock};
use crate::analysis::guide::item::Item;
use crate::base::{Binding, DefinitionKind, Import, Visibility};
use crate::syntax::Parsed;
use crate::syntax::token::{Kind, Tokens};

#[derive(PartialEq, Eq)]
pub enum Python {
    Plain,
    Cython,
}

impl GuideHooks for Python {
    /// The `if __name__ == ...` blocks, which do not run when the module is imported.
    fn hidden_ranges(&self, parsed: &Parsed) -> Vec<Range<u32>> {
        let tokens = &parsed.tokens;
        let mut statements =
            tokens.logical_lines().map(|line| line.start).filter(|&at| tokens.column(at) == 0).peekable();
        let mut ranges = Vec::new();
        while let Some(start) = statements.next() {
            if [0, 1, 2].map(|ahead| tokens.text(start + ahead)) == ["if", "__name__", "=="] {
                let end = statements.peek().map_or(u32::MAX, |&next| tokens.list[next].start);
                ranges.push(tokens.list[start].start..end);
            }
        }
        ranges
    }

    /// Any import can be imported again, but only what `__init__.py` takes from its own package is meant to be.
    fn re_exports(&self, parsed: &Parsed, path: &str) -> Vec<ReExport> {
        if !path.ends_with("__init__.py") {
            return Vec::new();
        }
        let is_from_own_package = |import: &&Import| {
            let package = import.module.split('.').next().unwrap_or_default();
            import.module.starts_with('.') || path.split('/').any(|folder| folder == package)
        };
        let at_top_level = parsed.imports.iter().filter(|import| import.scope.is_none());
        at_top_level.filter(is_from_own_package).filter_map(re_export).collect()
    }

    /// One that has `limit=*` does not repeat the default, so its function must be shown too.
    fn is_prototype(&self, item: Item) -> bool {
        let has_default = || item.shape().parameters.clone().any(|at| item.tokens().kind(at) == Kind::Assign);
        item.kind() == DefinitionKind::Declaration && !has_default()
    }

    fn receiver_blocks(&self, tokens: &Tokens) -> Vec<ReceiverBlock> {
        if *self == Self::Cython { cython::cdef_blocks(tokens) } else { Vec::new() }
    }

    fn signature_suffix(&self, item: Item, spell: &dyn Fn(Range<usize>) -> String) -> String {
        cython::alternatives(item, spell).unwrap_or_default()
    }

    fn enum_around(&self, parent_signature: Option<&str>) -> Option<Block> {
        cython::enum_around(parent_signature)
    }

    /// The value of `Name: TypeAlias = ...` is a type, so the signature shows it.
    fn signature_end(&self, item: Item, _header_end: usize) -> Option<usize> {
        is_type_alias(item).then_some(item.shape().whole.end).or_else(|| cython::colon_of_fused_type(item))
    }

    /// As in `Annotated[int, Check(lambda n: ...)]`.
    fn is_call_in_type(&self, item: Item, bracket: usize) -> bool {
        bracket > item.shape().name.end && item.tokens().kind_before(bracket) == Kind::Name
    }

    /// `lambda a, b:`
    fn lambda_parameters_end(&self, tokens: &Tokens, at: usize, _value_start: usize) -> Option<usize> {
        if tokens.text(at) != "lambda" {
            return None;
        }
        let mut rest = tokens.top_level(at..tokens.len()).take_while(|&next| !tokens.kind(next).is_closer());
        rest.find(|&next| tokens.kind(next) == Kind::Colon)
    }

    fn stub(&self, item: Item, signature: &str) -> Option<String> {
        (is_type_alias(item) || cython::is_c_variable(item)).then(|| signature.to_owned())
    }

    fn docstring<'p>(&self, item: Item<'p>) -> Option<&'p str> {
        let (tokens, first) = (item.tokens(), item.shape().body.start);
        let has_block = item.has_body() && tokens.kind_before(first) == Kind::Colon;
        if !has_block || tokens.kind(first) != Kind::String || !tokens.starts_line(first + 1) {
            return None;
        }
        let literal = tokens.text(first).trim_start_matches(['r', 'u', 'R', 'U']);
        ["\"\"\"", "'''", "\"", "'"].iter().find_map(|quote| literal.strip_prefix(quote)?.strip_suffix(quote))
    }

    /// The quotes are chosen so that nothing in the doc can close them.
    fn docstring_literal(&self, doc: &str) -> Option<String> {
        let prefix = if doc.contains('\\') { "r" } else { "" };
        let doc = doc.replace("\"\"\"", "'''");
        let last_break = if doc.contains('\n') || doc.ends_with(['"', '\\']) { "\n" } else { "" };
        Some(format!("{prefix}\"\"\"{doc}{last_break}\"\"\""))
    }

    /// An underscore only asks other code to keep away.
    fn can_reach(&self, _from: &str, _path: &str, _visibility: Visibility) -> bool {
        true
    }
}

fn is_type_alias(item: Item) -> bool {
    item.kind() == DefinitionKind::Variable
        && item.tokens().text(item.shape().declared_type.end.wrapping_sub(1)) == "TypeAlias"
}

fn re_export(import: &Import) -> Option<ReExport> {
    let module = &import.module;
    let (name, statement) = match &import.binding {
        Binding::Member { name, alias } if name == alias => (alias.to_string(), format!("from {module} import {name}")),
        Binding::Member { name, alias } => (alias.to_string(), format!("from {module} import {name} as {alias}")),
        Binding::Everything => (format!("{module}.*"), format!("from {module} import *")),
        Binding::Module { alias: Some(alias) } => (alias.to_string(), format!("import {module} as {alias}")),
        _ => return None,
    };
    Some(ReExport { name, statement })
}
