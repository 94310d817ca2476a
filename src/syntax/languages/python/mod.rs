//! What is particular to reading Python, and Cython, which adds to it.

mod cython;
mod fingerprint;
mod malformed;
mod outline;
mod references;

use std::ops::Range;

use crate::base::{Binding, Definition, Visibility};
use crate::syntax::definitions::{Candidate, CandidateHooks};
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::{ImportReader, join_names};
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};
pub use cython::members_of_cdef_blocks;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Python {
    Plain,
    Cython,
}

impl DefinitionHooks for Python {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::StandIns(if *self == Self::Cython { cython::outline::outline } else { outline::outline })
    }

    fn parser_reads_only_outlines(&self) -> bool {
        *self == Self::Cython
    }

    /// Reads Python's `import a.b as c` and `from a import b`, and Cython's `cimport` and `include`.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        if tokens.text(statement.start) == "include" {
            let path = format!("./{}", reader.unquoted(statement.start + 1));
            return reader.add(&path, Binding::Everything, statement.start);
        }
        let is_keyword = |&at: &usize| tokens.kind(at) != Kind::Name && matches!(tokens.text(at), "import" | "cimport");
        let Some(keyword) = statement.clone().find(is_keyword) else { return };
        let module: String = (statement.start + 1..keyword).map(|at| tokens.text(at)).collect();
        let is_bracketed = tokens.kind(keyword + 1) == Kind::OpenParen;
        for part in
            tokens.split_at_commas(if is_bracketed { tokens.inside(keyword + 1) } else { keyword + 1..statement.end })
        {
            let (name, alias) = reader.split_alias(part);
            match tokens.kind(name.start) {
                Kind::Star => reader.add(&module, Binding::Everything, name.start),
                _ if keyword == statement.start => {
                    reader.add(&join_names(tokens, name.clone()), Binding::Module { alias }, name.start)
                }
                _ => reader.add_member(&module, tokens.text(name.start), alias.as_deref(), name.start),
            }
        }
    }

    /// Finds the lines that are indented under no header, that are not indented under one, or that return to no outer
    /// column. Python's tree-sitter grammar lets them pass, though they move functions out of classes.
    fn tolerated_errors(&self, tokens: &Tokens) -> Vec<usize> {
        let mut errors = Vec::new();
        let mut columns = vec![0];
        for line in tokens.logical_lines() {
            let column = tokens.column(line.start);
            let follows_header = tokens.kind_before(line.start) == Kind::Colon;
            let is_deeper = columns.last().is_some_and(|&current| column > current);
            while columns.pop_if(|open| *open > column).is_some() {}
            let is_new_column = columns.last() != Some(&column);
            if is_new_column {
                columns.push(column);
            }
            if is_deeper != follows_header || (is_new_column && !is_deeper) {
                errors.push(line.start);
            }
        }
        errors
    }

    fn malformed_statements(&self, tokens: &Tokens) -> Vec<usize> {
        if *self == Self::Cython { cython::malformed::statements(tokens) } else { malformed::statements(tokens) }
    }
}

impl CandidateHooks for Python {
    fn add_traits(&self, tokens: &Tokens, candidate: &Candidate, definition: &mut Definition) {
        if *self == Self::Cython {
            cython::add_traits(tokens, &candidate.shape, definition);
        }
    }

    /// `_name` is private, but `__name__` is not.
    fn fixed_visibility(&self, definition: &Definition, _is_member: bool) -> Option<Visibility> {
        let name = &definition.name;
        let is_special = name.starts_with("__") && name.ends_with("__");
        (name.starts_with('_') && !is_special).then_some(Visibility::Private)
    }
}
