//! What C and C++ share. They differ only in their grammar files, their queries and how references are read.

pub mod declarator;
mod definitions;
mod header;
mod made_names;
pub(super) mod marks;
pub(super) mod opened_namespaces;
pub mod outline;
pub(super) mod references;

use std::ops::Range;

use crate::base::Binding;
use crate::syntax::fingerprint::{Builder, Layout};
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::{ImportReader, join_names};
use crate::syntax::language::Language;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};

pub struct CFamily;

impl DefinitionHooks for CFamily {
    /// A `.h` file is C++ if its text shows it.
    fn other_language(&self, path: &str, text: &str) -> Option<&'static Language> {
        if path.ends_with(".h") && header::is_cpp(text) { Language::of_path(".hpp") } else { None }
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::StandIns(outline::outline)
    }

    /// Reads C++'s `using` and namespace aliases. The scan reads `#include`.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        reader.exported = tokens.text(statement.start) == "export";
        let is_keyword = |&at: &usize| matches!(tokens.text(at), "using" | "namespace");
        let Some(keyword) = tokens.top_level(statement.clone()).find(is_keyword) else { return };
        match (tokens.text(keyword), tokens.text(keyword + 1)) {
            ("namespace", alias) => {
                let module = join_names(tokens, keyword + 2..statement.end - 1);
                reader.add_member(&module, tokens.text(statement.end - 1), Some(alias), keyword);
            }
            (_, "namespace") => {
                reader.add(&join_names(tokens, keyword + 2..statement.end), Binding::Everything, keyword)
            }
            _ => reader.read_paths(keyword + 1..statement.end, None),
        }
    }
}

impl Layout for CFamily {
    /// In a macro's call, a last comma adds an empty argument.
    fn is_optional_comma(&self, tokens: &Tokens, at: usize) -> bool {
        tokens.kind(at + 1) == Kind::CloseBrace
    }

    /// A backslash at the end of a `//` comment turns the next line into comment too.
    fn mark(&self, builder: &mut Builder) {
        for (line, _) in builder.comments_with("//") {
            if builder.tokens.text[line.clone()].trim_end().ends_with('\\') {
                builder.keep(line.start, "\\");
            }
        }
    }
}
