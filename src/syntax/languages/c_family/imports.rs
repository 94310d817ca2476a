//! Reads C++'s `using` and namespace aliases. The scan reads `#include`.

use std::ops::Range;

use crate::base::Binding;
use crate::syntax::imports::{ImportReader, join_names};

pub fn read(reader: &mut ImportReader, statement: Range<usize>) {
    let tokens = reader.tokens;
    reader.exported = tokens.text(statement.start) == "export";
    let is_keyword = |&at: &usize| matches!(tokens.text(at), "using" | "namespace");
    let Some(keyword) = tokens.top_level(statement.clone()).find(is_keyword) else { return };
    match (tokens.text(keyword), tokens.text(keyword + 1)) {
        ("namespace", alias) => {
            let module = join_names(tokens, keyword + 2..statement.end - 1);
            reader.add_member(&module, tokens.text(statement.end - 1), Some(alias), keyword);
        }
        (_, "namespace") => reader.add(&join_names(tokens, keyword + 2..statement.end), Binding::Everything, keyword),
        _ => reader.read_paths(keyword + 1..statement.end, None),
    }
}
